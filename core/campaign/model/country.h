#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::campaign {

/// Counted from 0 at the north-west corner.
struct Square {
    int x = 0;
    int y = 0;

    auto operator<=>(const Square&) const = default;
};

/// "D4".
std::string name_of(Square square);
/// In either letter case. The square may lie off any given map.
std::optional<Square> square_named(std::string_view name);
/// A diagonal counts as one.
int squares_between(Square a, Square b);

using Path = std::vector<Square>;

struct Site {
    std::string name;
    Square at;
    std::string table;  ///< A built-in scenario whose terrain serves for a battle here, or nothing.
};

struct River {
    std::string name;
    Path squares;
};

/// The map, which both sides know.
class Country {
public:
    int width = 0;
    int height = 0;
    Path woods;
    Path hills;
    std::vector<Path> roads;
    std::vector<River> rivers;
    std::vector<Site> towns;
    std::vector<Site> depots;

    /// Works out every march. Call it once the lists above are filled, and before anything below.
    void survey();
    /// Takes these squares out of every road and river, which may part one in two.
    void cut_courses(const std::function<bool(Square)>& is_cut);

    bool holds(Square square) const { return square.x >= 0 && square.y >= 0 && square.x < width && square.y < height; }
    const River* river_at(Square square) const;
    bool road_joins(Square a, Square b) const;
    /// The squares one step away. A river square is entered and left only by a road.
    const Path& steps_from(Square square) const { return steps_[index(square)]; }
    /// Nothing if there is no way.
    std::optional<int> turns_between(Square from, Square to) const;
    /// The squares entered in the first turn of the quickest march: one, or two along a road.
    Path first_march(Square from, Square to) const;
    /// The square of the south edge that is soonest reached.
    std::optional<Square> way_south(Square from) const;
    /// "Easton (F7)", or "D4" where there is no name.
    std::string place(Square square) const;

private:
    std::size_t index(Square square) const;
    void measure_from(Square origin);

    std::vector<Path> by_road_;
    std::vector<Path> steps_;
    std::vector<std::vector<Path>> marches_;
    std::vector<std::vector<int>> turns_;
};

/// Its position in `sites`.
std::optional<std::size_t> site_at(const std::vector<Site>& sites, Square square);

template <class Range, class Value>
bool among(const Range& range, const Value& value) {
    for (const auto& each : range) {
        if (each == value) return true;
    }
    return false;
}

}  // namespace adjutant::campaign
