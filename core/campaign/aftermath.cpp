#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/campaign/turn.h"
#include "core/engine/dice.h"
#include "core/text/wording.h"

namespace adjutant::campaign {

void TurnRules::recover(const Meeting& meeting, Contingent& part) {
    const Rules& rules = theatre_.rules;
    const Side side = side_of(part.force);
    const int chance = !meeting.winner          ? rules.draw_recovers
                       : meeting.winner == side ? rules.winner_recovers
                                                : rules.loser_recovers;
    Force& force = state_.forces[part.force];
    Dice dice(seed_, stream_for(Purpose::recovery, state_.turn, part.force.value));
    for (Troop& troop : part.troops) {
        for (int stand = 0; stand < troop.lost; ++stand) troop.returned += dice.roll(100) <= chance ? 1 : 0;
        force.stands[static_cast<std::size_t>(troop.regiment)] -= troop.lost - troop.returned;
        force.lost += troop.lost - troop.returned;
    }
    const int lost = part.total(&Troop::lost);
    // The enemy saw what fell on the table, and not what came back.
    force.seen = {force.at, state_.turn, part.total(&Troop::stands) - lost};
    if (lost == 0) return;
    tell(side, fmt::format("{} lost {} on the field and got {} back. It has {}.", name(part.force),
                           counted(lost, "stand"), part.total(&Troop::returned), force.strength()));
    if (force.strength() > 0) return;
    remove(part.force, Fate::destroyed);
    tell({}, fmt::format("{} has been destroyed.", name(part.force)));
}

std::optional<Square> TurnRules::refuge(Side side, const Path& fled) const {
    const Square from = fled.back();
    Path free = country_.steps_from(from);
    std::erase_if(free, [&](Square to) { return among(fled, to) || !forces_at(to, enemy_of(side)).empty(); });
    if (free.empty()) return std::nullopt;
    const int homeward = side == invader ? -1 : 1;
    return std::ranges::max(free, {}, [&](Square to) {
        return std::tuple(to.y * homeward, squares_between(to, fled.front()), country_.road_joins(from, to),
                          to.x == from.x);
    });
}

void TurnRules::retire(ForceId id, int squares) {
    Force& force = state_.forces[id];
    Path fled{force.at};
    while (count_of(fled) <= squares) {
        const std::optional<Square> next = refuge(side_of(id), fled);
        if (!next) break;
        fled.push_back(*next);
    }
    if (fled.size() == 1) {
        remove(id, Fate::surrendered);
        tell({}, fmt::format("{} had no way out, and surrendered.", name(id)));
        return;
    }
    force.at = force.seen->at = fled.back();
    tell({}, fmt::format("{} fell back {} to {}.", name(id), counted(count_of(fled) - 1, "square"),
                         country_.place(force.at)));
}

void TurnRules::settle(MeetingId id, const Result& result, Settled how) {
    Meeting& meeting = state_.meetings[id];
    meeting.settled = how;
    meeting.winner = result.winner;
    meeting.broke = result.broke && result.winner;
    meeting.table.clear();
    const Side retiring = meeting.winner ? enemy_of(*meeting.winner) : invader;
    PerSide<int> fallen;
    for (Contingent& part : meeting.contingents) {
        for (Troop& troop : part.troops) {
            troop.lost = result.lost.contains(troop.number) ? result.lost.at(troop.number) : 0;
            fallen[side_of(part.force)] += troop.lost;
        }
    }
    tell({},
         fmt::format("The battle at {} was {}{}. Stands lost on the field: {} {}, {} {}.", country_.place(meeting.at),
                     meeting.winner ? "won by the " + theatre_.names[*meeting.winner] + " side" : "drawn",
                     meeting.broke ? ", and the loser was forced to withdraw" : "", theatre_.names.first, fallen.first,
                     theatre_.names.second, fallen.second));
    for (Contingent& part : meeting.contingents) recover(meeting, part);
    for (const Contingent& part : meeting.contingents) {
        if (side_of(part.force) == retiring && part.arrival != Arrival::neighbour && state_.forces[part.force].on_map())
            retire(part.force, meeting.broke ? theatre_.rules.broken_retires : theatre_.rules.beaten_retires);
    }
    take_towns();
    if (std::ranges::none_of(state_.meetings, &Meeting::open)) end_turn();
}

}  // namespace adjutant::campaign
