#include "core/rules/revolution/break_risk.h"

#include <fmt/format.h>

#include "core/rules/common/describing.h"
#include "core/rules/common/zone.h"
#include "core/text/sentences.h"

namespace adjutant::revolution {
namespace {

std::vector<UnitId> waiting_to_rally(const Battle& battle, const Rules& rules, Scope scope) {
    return units_where(
        battle, [&](const Unit& unit) { return scope.includes(battle, unit) && !check_rally(battle, rules, unit); });
}

}  // namespace

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    if (!battle.armies_break) return out_of_danger;
    const auto [out, dead, all] = wastage_of(battle, side);
    return {all == 0 ? 0 : all * rules.break_percent / 100 + 1 - out - dead, "stand"};
}

std::vector<UnitId> worth_rallying(const Battle& battle, const Rules& rules, Scope scope, int least_chance) {
    if (rally_level(battle, rules, scope.side) < std::min(least_chance, rules.rally.chance) &&
        margin_of(battle, rules, scope.side).count > 0)
        return {};
    return waiting_to_rally(battle, rules, scope);
}

const Unit* next_to_rally(const Battle& battle, const Rules& rules, Scope scope) {
    constexpr int worth_the_risk = 60;
    const std::vector<UnitId> waiting = worth_rallying(battle, rules, scope, worth_the_risk);
    return waiting.empty() ? nullptr : &weakest_of(battle, waiting);
}

double chance_to_hold(const Battle& battle, const Rules& rules, Side side) {
    std::vector<int> levels;
    for (const UnitId id : waiting_to_rally(battle, rules, {side})) {
        for (int stand = 0; stand < battle[id].in_zone.total(); ++stand)
            levels.push_back(rally_level(battle, rules, side) - rules.rally.ladder * count_of(levels));
    }
    return chance_of_passing(1 - margin_of(battle, rules, side).count, levels);
}

Triage triage_of(const Battle& battle, const Rules& rules, Side side) {
    Triage triage = triage_by_stands(battle, side);
    const std::vector<UnitId> waiting = waiting_to_rally(battle, rules, {side});
    for (const Unit* unit : rank_waiting(triage, battle, waiting)) {
        Stake& stake = triage.stakes[unit->brigade];
        stake.note =
            fmt::format("first to rally: {}, with {} waiting", unit->name, counted(unit->in_zone.total(), "stand"));
        for (const int back : {0, 1})
            stake.risks.push_back(chance_of_failing(morale_level(rules, *unit, stands_missing(*unit) - back)));
    }
    const int level = rally_level(battle, rules, side);
    const Unit* first = next_to_rally(battle, rules, {side});
    if (first == nullptr) {
        triage.advice =
            waiting.empty()
                ? "No stand can be rallied now."
                : fmt::format("Stop rallying: the next attempt needs {}, and a failure loses the stand for good.",
                              level);
        return triage;
    }
    triage.stakes[first->brigade].advised = true;
    triage.advice =
        fmt::format("Rally a stand of {} first, which needs {}: it has {} of {} left.", with_article(first->name),
                    level, spelled(first->stands.total(), "stand"), spelled(first->full_strength()));
    if (const int margin = margin_of(battle, rules, side).count; margin <= 0) {
        triage.advice += fmt::format(" The army breaks unless it rallies {}, and the chance of that is {}.",
                                     spelled(1 - margin, "stand"), percent_text(chance_to_hold(battle, rules, side)));
    }
    return triage;
}

}  // namespace adjutant::revolution
