#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/campaign/campaign.h"
#include "core/campaign/wording.h"

namespace adjutant::campaign {

inline Square at(std::string_view name) {
    return square_named(name).value();
}

/// A small map, with a road down column C that bridges a river in row 4. Each force is two regiments, and is named
/// for its side and its starting square: "U C1".
inline std::string valley_text(const std::vector<std::string>& invaders, const std::vector<std::string>& defenders,
                               std::string_view more = {}) {
    std::string text = R"(title = "Valley"
map = { width = 8, height = 8 }
woods = ["A2"]
hills = ["B2"]
roads = [["C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8"]]
river = [{ name = "Run", squares = ["A4", "B4", "C4", "D4", "E4", "F4", "G4", "H4"] }]
town = [{ name = "Upton", at = "C2" }, { name = "Downton", at = "C7" }]
depot = [{ name = "Store", at = "E2" }]
)";
    for (const auto& [side, squares] : {std::pair("Union", &invaders), std::pair("Confederate", &defenders)}) {
        text += fmt::format("[[side]]\nname = \"{}\"\n", side);
        for (const std::string& square : *squares) {
            text += fmt::format(
                "[[side.force]]\nname = \"{0} {1}\"\nrating = 70\nat = \"{1}\"\n"
                "brigades = [{{ name = \"{1}\", infantry = [\"1st\", \"2nd\"] }}]\n",
                side[0], square);
        }
    }
    return text += more;
}

inline Campaign valley(const std::vector<std::string>& invaders, const std::vector<std::string>& defenders,
                       std::string_view more = {}, std::uint64_t seed = 1) {
    return Campaign(begin_campaign(valley_text(invaders, defenders, more), "valley.toml", seed));
}

inline const Force& force(const Campaign& played, int id) {
    return played.state().forces[ForceId(id)];
}

/// Sends forces to squares, and carries out the turn.
inline void turn(Campaign& played, const std::map<int, std::string>& marches = {}) {
    for (const auto& [id, square] : marches) played.give_orders(ForceId(id), {.to = at(square)});
    for (const Side side : both_sides) played.seal_orders(side);
    played.resolve_turn();
}

inline void settle(Campaign& played, const Result& result) {
    played.settle_as_typed(played.next_meeting().value(), result);
}

}  // namespace adjutant::campaign
