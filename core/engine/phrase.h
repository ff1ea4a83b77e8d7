#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "core/model/battle.h"

namespace adjutant {

/// A unit by number and name: "21 1st Armenians". A bare UnitId is its number alone.
struct Named {
    UnitId unit;
};

/// A side within a sentence: "the French". A bare Side is its name alone. No verb may depend on its number.
struct The {
    Side side = Side::first;
};

/// "1 marker", "2 markers".
struct Count {
    int count = 0;
    const char* singular = "";
    const char* plural = "";
};

struct Ordinal {
    int number = 0;
};

using Word = std::variant<std::monostate, int, UnitId, Named, std::span<const UnitId>, BrigadeId, DivisionId, TerrainId,
                          Side, The, Length, Count, Ordinal, std::string_view>;

/// A sentence that is only put together if somebody reads it, so that simulation builds no strings. It owns
/// nothing: whatever its words point to must outlive it.
struct Phrase {
    const char* pattern = "";  ///< Ours, never a user's, with a `{}` for each word.
    std::array<Word, 5> words;

    Phrase() = default;
    /// The words are assigned, since g++ clears the whole array before an initializer, which slows the exact odds.
    template <class... Words>
    Phrase(const char* text, const Words&... parts) : pattern(text) {
        static_assert(sizeof...(Words) <= std::tuple_size_v<decltype(words)>);
        [[maybe_unused]] auto* next = words.data();
        ((*next++ = Word(parts)), ...);
    }

    bool empty() const { return *pattern == '\0'; }
};

std::string render(const Phrase& phrase, const Battle& battle);

/// For a story, which gives a unit's name the first time and then only its number. Adds to `introduced`.
std::string render(const Phrase& phrase, const Battle& battle, std::vector<UnitId>& introduced);

/// The side whose hidden unit, or wholly hidden brigade, the phrase names, if it names one.
std::optional<Side> gives_away(const Phrase& phrase, const Battle& battle);

/// Its name, or else its kind and its place in the list.
std::string terrain_name(const Battle& battle, TerrainId feature);

}  // namespace adjutant
