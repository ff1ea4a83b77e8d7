#include "core/rules/civil_war/break_risk.h"

#include <fmt/format.h>

#include "core/rules/common/describing.h"
#include "core/text/sentences.h"

namespace adjutant::civil_war {
namespace {

bool is_riding(const Battle& battle, Side side) {
    return std::ranges::any_of(
        battle.divisions, [side](const Division& division) { return division.side == side && division[riding] != 0; });
}

/// A commander rated 50 or less adds as many markers as he takes off. During the ride, he must be able to get there.
std::vector<UnitId> worth_a_visit(const Battle& battle, const Rules& rules, Scope scope) {
    const bool under_way = is_riding(battle, scope.side);
    return units_where(battle, [&](const Unit& unit) {
        return unit.markers > 0 && scope.includes(battle, unit) && unit.in_view() &&
               battle[division_of(battle, unit)].rating > 50 && !(under_way && check_visit(battle, rules, unit));
    });
}

/// The nearest first, which leaves him most of his ride for the rest, and then the most marked.
std::array<int, 4> need_of_visit(const Battle& battle, const Rules& rules, const Unit& unit) {
    return {1, -ride_to(battle, rules, unit).hundredths, unit.markers, -unit.id.value};
}

std::string advice_on_ride(const Battle& battle, const Rules& rules, const Unit& unit) {
    const Division& division = battle[division_of(battle, unit)];
    const Length ride = ride_to(battle, rules, unit);
    return as_sentence(
        fmt::format("{}{} should ride first to {}{}, with {}: he takes one off on {}, and a failure {}",
                    is_riding(battle, unit.side) ? "" : "at the next Rally Phase ",
                    division.commander.empty() ? "the division commander" : division.commander, with_article(unit.name),
                    ride > Length{} ? fmt::format(", {} away", to_text(ride)) : "", spelled(unit.markers, "marker"),
                    division.rating, unit.markers + 1 >= rules.fire.markers_a_stand ? "costs a stand" : "adds one"));
}

}  // namespace

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    int all = 0;
    int gone = 0;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !rules.is_regiment(unit)) continue;
        ++all;
        if (unit.presence == Presence::gone) ++gone;
    }
    return margin_by_share(battle, side, gone, all, rules.withdraw_percent, "regiment");
}

std::optional<UnitId> next_visit(const Battle& battle, const Rules& rules, Scope scope) {
    const std::vector<UnitId> marked = worth_a_visit(battle, rules, scope);
    if (marked.empty()) return std::nullopt;
    return std::ranges::max(marked, {}, [&](UnitId id) { return need_of_visit(battle, rules, battle[id]); });
}

Triage triage_of(const Battle& battle, const Rules& rules, Side side) {
    Triage triage = triage_by_stands(battle, side);
    for (const Division& division : battle.divisions) {
        if (division.side != side) continue;
        const int flees = flight_chance(rules, division[stands_lost] + 1);
        triage.divisions[division.id] =
            spelled(division[stands_lost], "stand") + " lost" +
            (flees > 0 ? fmt::format(", and at the next a regiment flees on {}", std::min(flees, 100)) : "");
    }
    const bool on_the_brink = margin_of(battle, rules, side).count == 1;
    bool marked = false;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !unit.on_table()) continue;
        marked = marked || unit.markers > 0;
        Stake& stake = triage.stakes[unit.brigade];
        stake.decisive = stake.decisive || (on_the_brink && rules.is_regiment(unit));
        const int level = morale_level(battle, rules, unit);
        if (!stake.risks.empty() && stake.risks.front() >= chance_of_failing(level)) continue;
        stake.risks = {chance_of_failing(level)};
        if (unit.markers > 0) stake.risks.push_back(chance_of_failing(level + rules.morale.marker_penalty));
        stake.note = fmt::format("weakest: {}, morale {}", unit.name, level);
    }
    for (const UnitId id : worth_a_visit(battle, rules, {side})) {
        Stake& stake = triage.stakes[battle[id].brigade];
        stake.need = std::max(stake.need, need_of_visit(battle, rules, battle[id]));
    }
    if (const std::optional<UnitId> first = next_visit(battle, rules, {side})) {
        triage.stakes[battle[*first].brigade].advised = true;
        triage.advice = advice_on_ride(battle, rules, battle[*first]);
    } else if (marked) {
        triage.advice =
            "The commander should stay where he is: no marked regiment is in his reach and in the open, or he would "
            "add as many markers as he took off.";
    } else {
        triage.advice = "No regiment has a marker, so the commander need not ride.";
    }
    return triage;
}

}  // namespace adjutant::civil_war
