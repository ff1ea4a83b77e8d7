#include "core/campaign/wording.h"

#include <fmt/core.h>

#include "core/text/wording.h"

namespace adjutant::campaign {

std::string doing_text(const Theatre& theatre, const ForceView& force) {
    if (force.seen_in) return force.seen_in == 0 ? "Seen at the start" : fmt::format("Seen in turn {}", *force.seen_in);
    if (force.fate == Fate::left) return "Left by the south edge";
    if (!force.on_map()) return force.fate == Fate::destroyed ? "Destroyed" : "Surrendered";
    if (force.fighting) return "In battle";
    const std::string apart = force.orders.supports ? "" : ", keeping out of battles nearby";
    if (force.route.empty()) return "Holds" + apart;
    return fmt::format("{}: {}{}",
                       force.orders.leaves ? "Off the south edge" : "To " + theatre.country.place(*force.orders.to),
                       counted(count_of(force.route), "turn"), apart);
}

std::vector<std::string> dispatch_lines(const Theatre& theatre, const View& view, int turn) {
    std::vector<std::string> lines;
    if (turn == 0 && !theatre.briefing.empty()) lines.push_back(theatre.briefing);
    for (const News& line : view.news) {
        const bool marked = line.secret_of && !view.viewer.side();
        if (line.turn == turn) lines.push_back((marked ? theatre.names[*line.secret_of] + ": " : "") + line.text);
    }
    if (lines.empty()) lines.emplace_back("There is nothing to report.");
    return lines;
}

std::string dispatch_title(const Theatre& theatre, const View& view, int turn) {
    const std::optional<Side> side = view.viewer.side();
    return fmt::format("{} dispatch, {}",
                       side                              ? theatre.names[*side]
                       : view.viewer == Viewer::umpire() ? "Umpire's"
                                                         : "Public",
                       turn == 0 ? "before turn 1" : fmt::format("turn {}", turn));
}

std::string forces_title(const Theatre& theatre, const View& view, Side side) {
    return theatre.names[side] + (view.viewer.knows(side) ? " forces" : " forces, as last seen");
}

std::string score_text(const Theatre& theatre, const View& view) {
    if (!view.verdict.empty()) return view.verdict;
    return fmt::format("{} score: {}. It needs {} to draw and {} to win.", theatre.names[invader], view.score,
                       theatre.rules.draw, theatre.rules.win);
}

std::string dispatch_text(const Theatre& theatre, const View& view) {
    std::string text = fmt::format("{}\n{}\n\n", theatre.title, dispatch_title(theatre, view, view.dispatch_turn()));
    for (const std::string& line : dispatch_lines(theatre, view, view.dispatch_turn())) text += "- " + line + '\n';
    for (const Side side : both_sides) {
        if (!view.sides[side].forces.empty()) text += '\n' + forces_title(theatre, view, side) + '\n';
        for (const ForceView& force : view.sides[side].forces) {
            text += fmt::format("- {}{}, {}. {}.\n", force.name,
                                force.on_map() ? " at " + theatre.country.place(force.at) : "",
                                counted(force.stands, "stand"), doing_text(theatre, force));
        }
    }
    return text + '\n' + score_text(theatre, view);
}

std::string step_text(const Theatre& theatre, const State& before, const State& after) {
    for (const MeetingId id : ids_of(before.meetings)) {
        if (!after.meetings.has(id) || before.meetings[id] == after.meetings[id]) continue;
        const Meeting& meeting = after.meetings[id];
        return fmt::format("the {} the battle at {}",
                           !meeting.open() ? "result of"
                           : meeting.fight ? "start of"
                                           : "edited table for",
                           theatre.country.place(meeting.at));
    }
    if (before.turn != after.turn || before.stage != after.stage)
        return fmt::format("the marches of turn {}", before.turn);
    std::vector<ForceId> ordered = ids_of(before.forces);
    std::erase_if(ordered, [&](ForceId id) { return before.forces[id].orders == after.forces[id].orders; });
    if (ordered.size() == 1) return "the orders for " + theatre.forces[ordered.front()].name;
    if (!ordered.empty()) return "the suggested orders";
    if (before.computer != after.computer) return "the change of who commands";
    return after.sealed.first > before.sealed.first || after.sealed.second > before.sealed.second
               ? "the sealing of the orders"
               : "the unsealing of the orders";
}

std::vector<std::pair<std::string, std::string>> rules_text(const Theatre& theatre) {
    const Rules& rules = theatre.rules;
    const std::string& north = theatre.names[invader];
    return {
        {"Winning",
         fmt::format("After {} the {} side scores {} for each depot burnt, {} for each town held and {} for each force "
                     "that left by the south edge. It wins on {} or more, and loses on less than {}.",
                     counted(rules.turns, "turn"), north, rules.depot_points, rules.town_points, rules.exit_points,
                     rules.win, rules.draw)},
        {"Marching",
         "Orders are secret and are carried out together. A force moves one square a turn, or two along a road, and "
         "crosses a river only by a road. Its orders stand until it arrives or fights."},
        {"Towns and depots",
         fmt::format(
             "A town belongs to the last side that stood in it. A depot burns when a {} force spends a whole "
             "turn on it without marching or fighting. A force that rests in a friendly town regains {} a turn.",
             north, counted(rules.rest, "stand"))},
        {"Sighting",
         fmt::format("An enemy is seen on {}% at one square, {}% at two and {}% at three. The last sighting is kept, "
                     "and its counter fades and shows a question mark.",
                     rules.sight[0], rules.sight[1], rules.sight[2])},
        {"Meeting",
         fmt::format("Enemies that share a square stop and fight, and those that swap squares fight in the {} one. "
                     "Further forces in the square come late, and those in the next square may come from bound {}.",
                     theatre.names[defender], rules.neighbour_bound)},
        {"After a battle",
         fmt::format("Each lost stand returns on {}% for the winner, {}% for the loser and {}% after a draw. The loser "
                     "retires {}, or {} if he was forced to withdraw, and surrenders if he cannot. After a draw the {} "
                     "side retires.",
                     rules.winner_recovers, rules.loser_recovers, rules.draw_recovers,
                     counted(rules.beaten_retires, "square"), rules.broken_retires, north)},
        {"Whose rules these are",
         "Wally Simon gives the frame: the forces, their aims, the umpire, and lasting losses smaller than those on "
         "the table. The rules and numbers above are not his."}};
}

}  // namespace adjutant::campaign
