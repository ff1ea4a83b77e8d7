#include "core/opponent/veteran/plan_review.h"

#include <algorithm>

#include "core/engine/rule_fault.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/opponent/veteran/brigade_plan.h"
#include "core/opponent/veteran/rollouts.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

/// The battle as the side supposes it to be: no hidden enemy, standard data sheets, and a recruit to play against.
Battle imagined_by(const Battle& battle, const Declaration& rules, Side side) {
    Battle imagined = known_to(battle, rules, Viewer::of(side));
    if (!imagined.events.empty()) imagined.settings = battle.settings;
    imagined[enemy_of(side)].level = Level::recruit;
    imagined[side].planned_in = imagined.last_bound;
    for (Unit& unit : imagined.units) {
        if (unit.task) unit.task->intent.reset();
        if (unit.side != side) unit.reserves = rules.type(unit.type)->reserves;
    }
    deploy(imagined);
    keep_ranks(imagined);
    return imagined;
}

Style style_for(Style usual, Temper temper) {
    usual.assault_bounds += static_cast<int>(temper) - static_cast<int>(Temper::steady);
    if (temper == Temper::cautious && usual.defence == Style::Defence::sallies)
        usual.defence = Style::Defence::closes_up;
    return usual;
}

}  // namespace

bool review_is_due(const Battle& battle, Side side) {
    if (!is_veteran(battle, side) || !battle.uses_map || battle.phase == set_up_phase) return false;
    return battle[side].planned_in == 0 || (side == battle.active && battle.bound > battle[side].planned_in);
}

Order review_plan(const Battle& battle, const RuleSet& rules, Side side, bool looks_ahead) {
    Battle imagined = imagined_by(battle, rules.declaration(), side);
    if (battle[side].planned_in == 0 || !plan_still_fits(imagined, side)) {
        const Style style = style_for(tactics_for(rules).style, battle[side].temper);
        for (const auto& [unit, task] : draft_plan(imagined, rules, side, style)) imagined[unit].task = task;
    }
    try {
        if (side == battle.active && looks_ahead) look_ahead(imagined, rules, side);
    } catch (const RuleFault&) {  // NOLINT(bugprone-empty-catch): it is said if the real battle meets it.
    }

    const std::vector<UnitId> real =
        units_where(battle, [&](const Unit& unit) { return knows_of(Viewer::of(side), unit); });
    Plan plan;
    for (const Unit& unit : imagined.units) {
        if (unit.side != side || !unit.task) continue;
        std::optional<Intent>& intent = plan.emplace_back(Assignment{real[unit.id.index()], *unit.task}).task.intent;
        if (intent && intent->move.target) intent->move.target = real[intent->move.target->index()];
    }
    return plan_order(side, plan);
}

}  // namespace adjutant
