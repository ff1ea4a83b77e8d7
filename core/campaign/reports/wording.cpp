#include "core/campaign/reports/wording.h"

#include <fmt/format.h>

#include "core/campaign/campaign.h"
#include "core/text/wording.h"

namespace adjutant::campaign {

std::string doing_text(const Theatre& theatre, const ForceView& force) {
    if (force.seen_in) return force.seen_in == 0 ? "Seen at the start" : fmt::format("Seen in turn {}", *force.seen_in);
    if (force.fate == Fate::left) return "Left by the south edge";
    if (force.fate == Fate::joined) return "Joined another force";
    if (!force.on_map()) return force.fate == Fate::destroyed ? "Destroyed" : "Surrendered";
    if (force.fighting) return "In battle";
    const March& orders = force.orders;
    std::string text = "Stays";
    if (!force.route.empty()) {
        std::vector<std::string> via;
        via.reserve(orders.via.size());
        for (const Square square : orders.via) via.push_back(name_of(square));
        text = fmt::format(
            "{}{}: {}", orders.leaves ? "Off the south edge" : "To " + theatre.country.place(force.route.back().back()),
            via.empty() ? "" : " via " + joined(via, ", "), counted(count_of(force.route), "turn"));
    }
    if (theatre.rules.has_stances()) text += ". " + stance_text(orders.stance);
    return orders.supports ? text : text + ", keeping out of battles nearby";
}

std::string stance_text(Stance stance) {
    return fmt::format("Will {}{}", key_of(stance_keys, stance), stance == Stance::withdraw ? " if outnumbered" : "");
}

std::string outcome_of(const Theatre& theatre, const Meeting& meeting) {
    constexpr std::array ways{"", "Fought on the table.", "Settled by computer play.", "The result was typed in."};
    if (meeting.open()) return meeting.fight ? "Being fought on the table." : "Still to be fought.";
    if (!meeting.fought()) {
        return fmt::format("The {} side {}.", theatre.name(enemy_of(meeting.winner.value_or(defender))),
                           meeting.settled == Settled::refused ? "refused battle" : "was overrun");
    }
    return fmt::format("{}{}. {}", meeting.winner ? theatre.name(*meeting.winner) + " victory" : "A draw",
                       meeting.broke ? ": the loser was forced to withdraw" : "",
                       ways.at(static_cast<std::size_t>(meeting.settled)));
}

std::vector<std::string> dispatch_lines(const Theatre& theatre, const View& view, int turn) {
    std::vector<std::string> lines;
    if (turn == 0 && !theatre.briefing.empty()) lines.push_back(theatre.briefing);
    for (const News& line : view.news) {
        const bool marked = line.secret_of && !view.viewer.side();
        if (line.turn == turn) lines.push_back((marked ? theatre.name(*line.secret_of) + ": " : "") + line.text);
    }
    if (lines.empty()) lines.emplace_back("There is nothing to report.");
    return lines;
}

std::string dispatch_title(const Theatre& theatre, const View& view, int turn) {
    const std::optional<Side> side = view.viewer.side();
    return fmt::format("{} dispatch, {}",
                       side                              ? theatre.name(*side)
                       : view.viewer == Viewer::umpire() ? "Umpire's"
                                                         : "Public",
                       turn == 0 ? "before turn 1" : fmt::format("turn {}", turn));
}

std::string forces_title(const Theatre& theatre, const View& view, Side side) {
    return theatre.name(side) + (view.viewer.knows(side) ? " forces" : " forces, as last seen");
}

std::string score_text(const Theatre& theatre, const View& view) {
    if (!view.verdict.empty()) return view.verdict;
    return fmt::format("{} score: {}. It needs {} to draw and {} to win.", theatre.name(invader), view.score,
                       theatre.rules.draw, theatre.rules.win);
}

std::string step_text(const Theatre& theatre, const StepRecord& step, const State& before, const State& after) {
    if (step.phase == ruling_phase) return "the umpire's ruling";
    if (before.real_dice != after.real_dice) return "the change of dice";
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
    if (ordered.size() == 1) return "the orders for " + after.forces[ordered.front()].name;
    if (!ordered.empty()) return "the orders for " + counted(count_of(ordered), "force");
    if (before.computer != after.computer) return "the change of who commands";
    return after.sealed.first > before.sealed.first || after.sealed.second > before.sealed.second
               ? "the sealing of the orders"
               : "the unsealing of the orders";
}

std::vector<std::pair<std::string, std::string>> rules_text(const Theatre& theatre) {
    const Rules& rules = theatre.rules;
    const std::string& north = theatre.name(invader);
    std::vector<std::pair<std::string, std::string>> text;
    const auto add = [&](const char* heading, std::string words) { text.emplace_back(heading, std::move(words)); };
    const auto add_more = [&](bool applies, const std::string& words) {
        text.back().second += applies ? ' ' + words : "";
    };
    add("Winning",
        fmt::format("After {} the {} side scores {} for each depot burnt, {} for each town held and {} for "
                    "each force that left by the south edge.",
                    counted(rules.turns, "turn"), north, rules.depot_points, rules.town_points, rules.exit_points));
    add_more(rules.battle_points > 0 || rules.destroyed_points > 0,
             fmt::format("It gains {} for each battle won and {} for each enemy force destroyed, and loses as much for "
                         "each defeat and each force of its own.",
                         rules.battle_points, rules.destroyed_points));
    add_more(true, fmt::format("It wins on {} or more, and loses on less than {}.", rules.win, rules.draw));
    add("Marching",
        "Orders are secret and are carried out together. A force moves one square a turn, or two along a road, and "
        "crosses a river only by a road. It takes the quickest way through its waypoints, and its orders stand until "
        "it arrives or meets the enemy.");
    if (rules.has_stances()) {
        add("Stances",
            fmt::format(
                "A force that attacks fights whatever it meets. One that holds fights where it stands, but halts "
                "short of an enemy in its way. One that withdraws if outnumbered attacks too, but refuses battle "
                "against {}% of its side's stands or more: it retires {}, and each regiment loses a stand on {}%.",
                rules.outnumbered, counted(rules.beaten_retires, "square"), rules.stragglers));
    }
    add("Towns and depots",
        fmt::format(
            "A town belongs to the last side that stood in it. A depot burns when a {} force spends a whole turn "
            "on it without marching or fighting. A force that rests in a friendly town regains {} a turn.",
            north, counted(rules.rest, "stand")));
    add("Sighting", fmt::format("An enemy is seen on {}% at one square, {}% at two and {}% at three. The last sighting "
                                "is kept, and its counter fades and shows a question mark.",
                                rules.sight[0], rules.sight[1], rules.sight[2]));
    add("Meeting",
        fmt::format("Enemies that share a square stop and fight, and those that swap squares fight in the {} one. "
                    "Further forces in the square come late, and those in the next square may come from bound {}, and "
                    "stay in their own square whatever the result.",
                    theatre.name(defender), rules.neighbour_bound));
    add_more(rules.hopeless > 0,
             fmt::format(
                 "A side that stays to face {}% of its stands or more, counting those in the next squares, is overrun, "
                 "with no battle and no points for one: it loses each stand on {}%, each costs the enemy one on {}%, "
                 "and it retires {}.",
                 rules.hopeless, rules.overrun_loses, rules.overrun_costs, counted(rules.broken_retires, "square")));
    add("After a battle",
        fmt::format(
            "Each lost stand returns on {}% for the winner, {}% after a draw, and {}% for the loser, who retires "
            "{}. If he was forced to withdraw they return on {}%, and he retires {}. A force that cannot retire "
            "surrenders. After a draw the {} side retires. Where the rules count officers, they return as "
            "stands do, and a brigade with none breaks up.",
            rules.winner_recovers, rules.draw_recovers, rules.loser_recovers, counted(rules.beaten_retires, "square"),
            rules.routed_recovers, rules.broken_retires, north));
    add("Whose rules these are",
        "Wally Simon gives the frame: the forces, their aims, the umpire, and lasting losses smaller than those on the "
        "table. The rules and numbers above are not his.");
    return text;
}

}  // namespace adjutant::campaign
