#include "core/rules/ww2/break_risk.h"

#include <fmt/format.h>

#include "core/rules/common/describing.h"
#include "core/rules/common/zone.h"
#include "core/text/sentences.h"

namespace adjutant::ww2 {
namespace {

int untried_stands(const Unit& unit) {
    int untried = 0;
    for (const StandKind kind : stand_kinds) untried += std::max(0, unit.in_zone[kind] - unit[tried(kind)]);
    return unit.has_left() ? 0 : untried;
}

/// "a tank stand, for fire of 70 in place of 40".
std::string gain_by_repair(const Rules& rules, const Unit& unit) {
    const StandKind kind = *stand_to_repair(unit, 0);
    Stands repaired = unit.stands;
    ++repaired[kind];
    return fmt::format("{} {} stand takes its fire from {} to {}", kind == StandKind::tank ? "a" : "an",
                       key_of(stand_keys, kind), firepower(rules, unit.stands), firepower(rules, repaired));
}

}  // namespace

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    if (!battle.armies_break) return out_of_danger;
    const auto [out, dead, all] = wastage_of(battle, side);
    return {all == dead ? 0 : (all - dead) * rules.withdraw_percent / 100 + 1 - out, "stand"};
}

std::vector<UnitId> waiting_for_repair(const Battle& battle, Scope scope) {
    return units_where(battle,
                       [&](const Unit& unit) { return scope.includes(battle, unit) && untried_stands(unit) > 0; });
}

const Unit* next_to_repair(const Battle& battle, Scope scope) {
    const std::vector<UnitId> waiting = waiting_for_repair(battle, scope);
    return waiting.empty() ? nullptr : &weakest_of(battle, waiting);
}

double chance_to_hold(const Battle& battle, const Rules& rules, Side side) {
    std::vector<int> levels;
    for (const UnitId id : waiting_for_repair(battle, {side})) {
        levels.insert(levels.end(), static_cast<std::size_t>(untried_stands(battle[id])),
                      rules.repair_chance + rules.common.for_grade(battle[id]));
    }
    std::ranges::sort(levels, std::greater());
    levels.resize(static_cast<std::size_t>(std::min(count_of(levels), battle[side][special_actions])));
    return chance_of_passing(1 - margin_of(battle, rules, side).count, levels);
}

Triage triage_of(const Battle& battle, const Rules& rules, Side side) {
    Triage triage = triage_by_stands(battle, side);
    for (const Unit* unit : rank_waiting(triage, battle, waiting_for_repair(battle, {side})))
        triage.stakes[unit->brigade].note =
            fmt::format("first to repair: {}, where {}", unit->name, gain_by_repair(rules, *unit));
    const Unit* first = next_to_repair(battle, {side});
    if (first == nullptr) {
        triage.advice = "No stand is waiting for a try at repair.";
        return triage;
    }
    triage.stakes[first->brigade].advised = true;
    triage.advice = fmt::format("Repair {} first, which needs {}: it has {} of {} left, and {}.",
                                with_article(first->name), rules.repair_chance, spelled(first->stands.total(), "stand"),
                                spelled(first->full_strength()), gain_by_repair(rules, *first));
    if (const int margin = margin_of(battle, rules, side).count; margin <= 0) {
        triage.advice += fmt::format(" The side withdraws unless it repairs {}", spelled(1 - margin, "stand"));
        triage.advice += battle[side][special_actions] == 0
                             ? "."
                             : fmt::format(": the chance is {}, if every action goes on that.",
                                           percent_text(chance_to_hold(battle, rules, side)));
    }
    return triage;
}

}  // namespace adjutant::ww2
