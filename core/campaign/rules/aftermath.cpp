// What follows a campaign's battle: losses, recovery and retreat.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/campaign/rules/turn.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

/// Deals `stands` lost round the regiments that are in the square, the strongest first.
void share_losses(const Meeting& meeting, Side side, int stands, Result& result) {
    std::vector<const Troop*> troops;
    for (const Contingent& part : meeting.contingents) {
        if (part.side != side || part.arrival == Arrival::neighbour) continue;
        for (const Troop& troop : part.troops) troops.push_back(&troop);
    }
    const auto left = [&](const Troop* troop) { return troop->stands - result.lost[troop->number]; };
    for (; stands > 0; --stands) {
        const Troop* strongest = std::ranges::max(troops, {}, left);
        if (left(strongest) > 0) ++result.lost[strongest->number];
    }
}

std::string outcome_text(const Theatre& theatre, const Meeting& meeting) {
    const std::string place = theatre.country.place(meeting.at);
    const std::string losses = fmt::format("{} {}, {} {}", theatre.name(invader), meeting.total(invader, &Troop::lost),
                                           theatre.name(defender), meeting.total(defender, &Troop::lost));
    if (meeting.fought()) {
        const PerSide<int> officers{meeting.officers_lost(invader), meeting.officers_lost(defender)};
        const std::string staff = officers == PerSide<int>()
                                      ? ""
                                      : fmt::format(" Officers lost: {} {}, {} {}.", theatre.name(invader),
                                                    officers.first, theatre.name(defender), officers.second);
        return fmt::format("The battle at {} was {}{}. Stands lost on the field: {}.{}", place,
                           meeting.winner ? "won by the " + theatre.name(*meeting.winner) + " side" : "drawn",
                           meeting.broke ? ", and the loser was forced to withdraw" : "", losses, staff);
    }
    const Side weaker = enemy_of(*meeting.winner);
    return fmt::format("At {} the {} side {}, with {} stands against {}. Stands lost: {}.", place, theatre.name(weaker),
                       meeting.settled == Settled::refused ? "refused battle" : "was overrun",
                       meeting.total(weaker, &Troop::stands), meeting.total(*meeting.winner, &Troop::stands), losses);
}

}  // namespace

void TurnRules::spare_the_table(MeetingId id) {
    Meeting& meeting = state_.meetings[id];
    const Rules& rules = theatre_.rules;
    const PerSide<int> stands{meeting.total(invader, &Troop::stands), meeting.total(defender, &Troop::stands)};
    if (stands.first == stands.second) return;
    const Side weaker = stands[invader] < stands[defender] ? invader : defender;
    const auto odds_reach = [&](int percent) {
        return percent > 0 && stands[enemy_of(weaker)] * 100 >= stands[weaker] * percent;
    };
    ForceId lead;
    int regiments = 0;
    int exposed = 0;
    for (const Contingent& part : meeting.contingents) {
        if (part.side != weaker || part.arrival == Arrival::neighbour) continue;
        if (part.arrival == Arrival::present) lead = part.force;
        regiments += count_of(part.troops);
        exposed += part.total(&Troop::stands);
    }
    const std::string_view who = name(lead);
    Result result{enemy_of(weaker)};
    if (state_.forces[lead].orders.stance == Stance::withdraw && odds_reach(rules.outnumbered) &&
        refuge(weaker, {meeting.at})) {
        const Why straggling = why("stragglers", lead, {"Stragglers of {}", who}, "A hit is a stand lost.");
        share_losses(meeting, weaker, successes(straggling, regiments, rules.stragglers), result);
        return conclude(meeting, result, Settled::refused);
    }
    if (!odds_reach(rules.hopeless)) return;
    result.broke = true;
    const Why falling = why("overrun", lead, {"{} is overrun", who}, "A hit is a stand lost.");
    share_losses(meeting, weaker, successes(falling, exposed, rules.overrun_loses), result);
    const Why resisting = why("resists", lead, {"{} resists", who}, "A hit is an enemy stand lost.");
    share_losses(meeting, enemy_of(weaker), successes(resisting, exposed, rules.overrun_costs), result);
    conclude(meeting, result, Settled::overrun);
}

int TurnRules::recovery_chance(const Meeting& meeting, Side side) const {
    const Rules& rules = theatre_.rules;
    if (!meeting.fought()) return 0;
    if (!meeting.winner) return rules.draw_recovers;
    return meeting.winner == side ? rules.winner_recovers
           : meeting.broke        ? rules.routed_recovers
                                  : rules.loser_recovers;
}

void TurnRules::recover_stands(const Meeting& meeting, Contingent& part, const Result& result) {
    Force& force = state_.forces[part.force];
    for (Troop& troop : part.troops) {
        const Why returning{.topic = {"returns", UnitId(troop.regiment.value)},
                            .side = part.side,
                            .what = {"Lost stands of {} {}", troop.regiment.value, std::string_view(troop.name)},
                            .detail = "A hit is a stand that returns."};
        troop.returned = successes(returning, troop.lost, recovery_chance(meeting, part.side));
        Regiment& regiment = *force.regiment(troop.regiment);
        const Stands left = result.left.contains(troop.number) ? result.left.at(troop.number) : Stands();
        for (int stand = troop.returned; stand < troop.lost; ++stand) regiment.shed(left);
        regiment.lost += troop.lost - troop.returned;
    }
    const int lost = part.total(&Troop::lost);
    // The enemy saw what fell on the table, and not what came back.
    force.seen = {force.at, state_.turn, part.total(&Troop::stands) - lost};
    if (lost == 0 || !meeting.fought()) return;
    tell(part.side, fmt::format("{} lost {} on the field and got {} back. It has {}.", part.name,
                                counted(lost, "stand"), part.total(&Troop::returned), force.strength()));
}

void TurnRules::recover_officers(const Meeting& meeting, Contingent& part) {
    Force& force = state_.forces[part.force];
    for (StaffPart& staff : part.staffs) {
        if (staff.lost == 0) continue;
        const Why returning{.topic = {"officers", UnitId(part.first_of(staff).value)},
                            .side = part.side,
                            .what = {"Lost officers of {}", std::string_view(staff.brigade)},
                            .detail = "A hit is an officer who returns."};
        staff.returned = successes(returning, staff.lost, recovery_chance(meeting, part.side));
        const int left = force.staff(staff.brigade)->officers -= staff.lost - staff.returned;
        tell(part.side, fmt::format("{} lost {} and got {} back. {}", staff.brigade, counted(staff.lost, "officer"),
                                    staff.returned, left > 0 ? fmt::format("It has {}.", left) : "It has broken up."));
        if (left > 0) continue;
        for (Regiment& each : force.regiments) {
            if (each.brigade == staff.brigade) each.lost += std::exchange(each.stands, {}).total();
        }
    }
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

void TurnRules::conclude(Meeting& meeting, const Result& result, Settled how) {
    meeting.settled = how;
    meeting.winner = result.winner;
    meeting.broke = result.broke && result.winner;
    meeting.table.clear();
    const auto count_in = [](const std::map<UnitNumber, int>& counts, UnitNumber number) {
        return counts.contains(number) ? counts.at(number) : 0;
    };
    for (Contingent& part : meeting.contingents) {
        for (Troop& troop : part.troops) {
            troop.lost = count_in(result.lost, troop.number);
            troop.fled = result.fled.contains(troop.number);
        }
        for (StaffPart& staff : part.staffs) staff.lost = count_in(result.officers, part.first_of(staff));
    }
    tell({}, outcome_text(theatre_, meeting));
    for (Contingent& part : meeting.contingents) {
        recover_stands(meeting, part, result);
        recover_officers(meeting, part);
        if (state_.forces[part.force].strength() > 0) continue;
        remove(part.force, Fate::destroyed);
        tell({}, fmt::format("{} has been destroyed.", part.name));
    }
    const Side retiring = meeting.winner ? enemy_of(*meeting.winner) : invader;
    for (const Contingent& part : meeting.contingents) {
        if (part.side == retiring && part.arrival != Arrival::neighbour && state_.forces[part.force].on_map())
            retire(part.force, meeting.broke ? theatre_.rules.broken_retires : theatre_.rules.beaten_retires);
    }
    take_towns();
}

void TurnRules::settle(MeetingId id, const Result& result, Settled how) {
    conclude(state_.meetings[id], result, how);
    if (std::ranges::none_of(state_.meetings, &Meeting::open)) end_turn();
}

}  // namespace adjutant::campaign
