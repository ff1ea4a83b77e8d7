#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace adjutant {

/// A number that cannot be mistaken for a number of another kind.
template <class Tag>
struct Id {
    int value = 0;

    constexpr Id() = default;
    constexpr explicit Id(int number) : value(number) {}
    constexpr explicit Id(std::size_t position) : value(static_cast<int>(position)) {}
    constexpr std::size_t index() const { return static_cast<std::size_t>(value); }
    constexpr auto operator<=>(const Id&) const = default;
};

// Positions in a battle's lists. Nothing is ever erased from those, so an id holds for the whole battle.
using UnitId = Id<struct UnitTag>;
using BrigadeId = Id<struct BrigadeTag>;
using DivisionId = Id<struct DivisionTag>;
using TerrainId = Id<struct TerrainTag>;

// Positions in a rule set's declaration.
using PhaseId = Id<struct PhaseTag>;
using ActionId = Id<struct ActionTag>;
using DeckId = Id<struct DeckTag>;
using CardId = Id<struct CardTag>;

/// What the game master calls a unit: on its base, its sheet, the map and the keyboard.
using UnitNumber = Id<struct UnitNumberTag>;

enum class Side : std::uint8_t { first, second };

inline constexpr std::array both_sides{Side::first, Side::second};

constexpr Side enemy_of(Side side) {
    return side == Side::first ? Side::second : Side::first;
}

/// `side`, and then its enemy.
constexpr std::array<Side, 2> starting_with(Side side) {
    return {side, enemy_of(side)};
}

template <class T>
struct PerSide {
    T first{};
    T second{};

    constexpr T& operator[](Side side) { return side == Side::first ? first : second; }
    constexpr const T& operator[](Side side) const { return side == Side::first ? first : second; }
    bool operator==(const PerSide&) const = default;
};

/// A vector that only its own kind of id can index.
template <class Key, class T>
struct List : std::vector<T> {
    using std::vector<T>::vector;

    T& operator[](Key id) { return std::vector<T>::operator[](id.index()); }
    const T& operator[](Key id) const { return std::vector<T>::operator[](id.index()); }
    bool has(Key id) const { return id.value >= 0 && id.index() < this->size(); }
    Key next_id() const { return Key(this->size()); }
};

template <class Container>
constexpr int count_of(const Container& container) {
    return static_cast<int>(container.size());
}

}  // namespace adjutant
