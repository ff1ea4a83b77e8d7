#pragma once

#include "core/play/questions/request.h"
#include "core/play/questions/typed_entry.h"

// What a request is called, and every way to answer it. A new kind of question is added here, and nowhere else.
namespace adjutant {

/// An answer that takes one press.
struct Button {
    enum class Role : std::uint8_t {
        answer,
        count,   ///< One of a run of numbers, which could be typed instead.
        likely,  ///< What goes without saying. Enter gives it.
        helper,  ///< Leaves it to the app, or asks for it a throw at a time.
    };

    std::string label;
    char key = 0;  ///< A desk numbers an answer that has none.
    Source source = Source::player;
    std::vector<int> values;
    Role role = Role::answer;
    std::string meaning;  ///< Of a count: "2 hits".

    Answer answer() const { return {.source = source, .values = values}; }
};

/// An answer that is typed.
struct Entry {
    enum class Kind : std::uint8_t { counts, dice, number, length, unit, units, text };

    struct Range {
        std::string label;
        int least = 0;
        int most = 0;
        int step = 1;
        int start = 0;
    };

    Kind kind = Kind::number;
    std::string label;
    std::vector<Range> ranges;  ///< One for each count, or that of a number or a length.
    Handful dice;
    std::vector<UnitNumber> units;  ///< Those that the rules allow.

    Answer answer(std::vector<int> values) const;
};

inline constexpr std::array<std::string_view, 7> entry_keys{"counts", "dice",  "number", "length",
                                                            "unit",   "units", "text"};

struct Controls {
    std::string title;
    std::string detail;
    std::string counted;  ///< What the run of counts counts: "How many hits?"
    std::vector<Button> buttons;
    std::vector<Entry> entries;  ///< The usual one first.
};

/// `known` is the battle as the viewer knows it.
Controls controls_for(const Request& request, const Battle& known);

/// Reads what has been typed into any entry but text.
Reading read_entry(const Entry& entry, Typed typed, const Battle& known);

}  // namespace adjutant
