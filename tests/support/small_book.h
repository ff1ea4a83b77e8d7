#pragma once

#include "core/book/book_file.h"
#include "core/scenario/rules_key.h"
#include "tests/support/table.h"

namespace adjutant::testing {

/// A rule book with foot, guns and a track of hits, to which a test adds what it is about.
inline std::string small_book(std::string_view rest, std::string_view top = {}) {
    return fmt::format(R"(title = "Small"
phases = ["Move", "Fight", "Rally"]
{}
[track.hits]
most = 5
[type.foot]
symbol = "foot"
stands = 4
move = 6
stats = {{ skill = 2, armour = 5 }}
[type.gun]
symbol = "gun"
stands = 1
move = 3
stats = {{ skill = 0.5 }}
{}
)",
                       top, rest);
}

/// An action of the Fight phase.
inline std::string action(std::string_view name, std::string_view rest) {
    return fmt::format("[[action]]\nname = \"{}\"\nphase = \"Fight\"\n{}\n", name, rest);
}

/// Blue's 11 touches Red's 51. Blue's 12 and gun 13 are 5 inches from Red's 52, which is in a wood, and 53.
inline Scenario fought_by(const std::string& book_text, std::string_view more_of_11 = {}) {
    std::string toml =
        skirmish("BOOK",
                 unit(11, "foot", at(20, 29, 180) + std::string(more_of_11)) + unit(12, "foot", at(40, 24, 180)) +
                     unit(13, "gun", at(60, 24, 180)),
                 unit(51, "foot", at(20, 30, 0)) + unit(52, "foot", at(40, 30, 0)) + unit(53, "foot", at(60, 30, 0)),
                 terrain("woods", 35, 29, 45, 35));
    return read_scenario(toml.replace(toml.find("\"BOOK\""), 6, rules_toml(book_text)), "test");
}

}  // namespace adjutant::testing
