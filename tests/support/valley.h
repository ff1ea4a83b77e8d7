#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/campaign/campaign.h"
#include "core/campaign/reports/papers.h"
#include "core/campaign/reports/wording.h"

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

/// Its forces are so alike that two would overrun one, so that rule is off unless `more` speaks of it.
inline Campaign valley(const std::vector<std::string>& invaders, const std::vector<std::string>& defenders,
                       std::string_view more = {}, std::uint64_t seed = 1) {
    const char* no_overruns =
        more.find("overrun") == std::string_view::npos ? "\n[house_rules.overrun]\nodds = 0\n" : "";
    return Campaign(begin_campaign(valley_text(invaders, defenders, more) + no_overruns, "valley.toml", seed));
}

inline const Force& force(const Campaign& played, int id) {
    return played.state().forces[ForceId(id)];
}

inline void give(Campaign& played, int id, const March& orders) {
    const Side side = force(played, id).side;
    played.enter(line_of(played.theatre(), played.state(), instructions::Give{side, {{ForceId(id), orders}}}),
                 side_seat(side));
}

/// Sends forces to squares, and carries out the turn.
inline void turn(Campaign& played, const std::map<int, std::string>& marches = {}) {
    for (const auto& [id, square] : marches) give(played, id, {.to = at(square)});
    for (const Side side : both_sides) played.enter("seal", side_seat(side));
    played.enter("next");
}

inline void settle(Campaign& played, const Result& result) {
    played.enter(line_of(played.theatre(), played.state(), {played.next_meeting().value(), Settled::typed, result}));
}

/// The latest dispatch's news, as one text.
inline std::string news_for(const Campaign& played, Viewer viewer) {
    std::string text;
    for (const std::string& line :
         dispatch_lines(played.theatre(), view_of(played, viewer), played.state().dispatch_turn()))
        text += line + '\n';
    return text;
}

/// Every stand that a regiment began with is there, or is accounted for by a meeting, a surrender, rest or a ruling.
inline void expect_stands_accounted_for(const Campaign& played) {
    std::map<UnitNumber, int> fallen;
    for (const Meeting& meeting : played.state().meetings) {
        for (const Contingent& part : meeting.contingents) {
            for (const Troop& troop : part.troops) fallen[troop.regiment] += troop.lost - troop.returned;
        }
    }
    for (const Force& now : played.state().forces) {
        for (const Regiment& each : now.regiments) {
            EXPECT_EQ(each.stands.total(), each.full.total() - each.lost + each.regained + each.ruled);
            // A brigade that breaks up for want of officers also loses its stands.
            const bool only_in_meetings = now.fate != Fate::surrendered && now.staffs.empty();
            EXPECT_TRUE(only_in_meetings ? each.lost == fallen[each.number] : each.lost >= fallen[each.number]);
        }
    }
}

}  // namespace adjutant::campaign
