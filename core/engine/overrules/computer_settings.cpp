#include "core/engine/overrules/computer_settings.h"

#include <algorithm>

#include "core/engine/overrules/overrules.h"

namespace adjutant {
namespace {

/// Without whatever the battle does not have, and with its intent starting from where the unit stands.
Task task_for(const Unit& unit, Task task, const Battle& battle) {
    if (task.ground && !battle.terrain.has(*task.ground)) task.ground.reset();
    if (!task.intent) return task;
    task.intent->from = unit.pose.at;
    std::optional<UnitId>& target = task.intent->move.target;
    if (target && (!battle.units.has(*target) || battle[*target].side == unit.side)) target.reset();
    return task;
}

void tell_task(Step& step, const Unit& unit, const Task& task) {
    const Battle& battle = step.battle();
    const Word who = unit.brigade ? Word(*unit.brigade) : Word(Named{unit.id});
    const Word ground = task.ground ? Word(*task.ground) : Word(std::string_view("the enemy to its front"));
    const auto way_out = std::ranges::find_if(battle.goals, [&](const Goal& goal) {
        return goal.side == unit.side && goal.kind == GoalKind::exit && goal.wins && goal.numbers.empty();
    });
    if (way_out != battle.goals.end())
        return step.tell({"Orders for {}: make for the {} edge", who, key_of(edge_keys, way_out->edge)}, unit.side);
    const char* pattern = "Orders for {0}: stay in reserve";
    if (task.duty == Duty::attack)
        pattern = task.presses_in > battle.bound ? "Orders for {0}: move on {1}, and press the attack from bound {2}"
                                                 : "Orders for {0}: attack {1}";
    if (task.duty == Duty::hold) pattern = task.ground ? "Orders for {0}: hold {1}" : "Orders for {0}: hold its ground";
    if (task.duty == Duty::screen)
        pattern = task.ground ? "Orders for {0}: screen the flank of {1}" : "Orders for {0}: screen {1}";
    step.tell({pattern, who, ground, task.presses_in}, unit.side);
}

bool same_in_words(const Task& a, const Task& b, int bound) {
    return a.duty == b.duty && a.ground == b.ground && std::max(a.presses_in, bound) == std::max(b.presses_in, bound);
}

}  // namespace

Order plan_order(Side side, Plan plan) {
    Order order = setting_order(Setting::plan, {static_cast<int>(side)});
    order.plan = std::move(plan);
    return order;
}

Order glance_order(std::span<const UnitId> units) {
    Order order = setting_order(Setting::glance, {});
    for (const UnitId id : units) order.numbers.push_back(id.value);
    return order;
}

void adopt_plan(Step& step, Side side, const Plan& plan) {
    Battle& battle = step.battle();
    step.tell({"The computer reviews its plan for {}", The{side}});
    if (battle[side].planned_in == 0) step.tell({"Its temper is {}", key_of(temper_keys, battle[side].temper)}, side);
    battle[side].planned_in = battle.bound;
    std::optional<BrigadeId> told;
    for (const auto& [id, given] : plan) {
        if (!battle.units.has(id) || battle[id].side != side) continue;
        Unit& unit = battle[id];
        const Task task = task_for(unit, given, battle);
        const bool is_news = !unit.task || !same_in_words(*unit.task, task, battle.bound);
        if (is_news && (!unit.brigade || unit.brigade != told)) {
            tell_task(step, unit, task);
            told = unit.brigade;
        }
        unit.task = task;
    }
}

void take_glance(Step& step, std::span<const int> units) {
    Battle& battle = step.battle();
    if (units.empty() || !std::ranges::all_of(units, [&](int id) { return battle.units.has(UnitId(id)); })) return;
    const Unit& lead = battle[UnitId(units[0])];
    Ask which{.kind = Ask::Kind::unit, .nature = Ask::Nature::fact, .units = units_where(battle, [&](const Unit& unit) {
                                                                        return unit.side != lead.side && unit.in_view();
                                                                    })};
    if (which.units.empty()) return;
    const bool still_there = lead.glance && battle[lead.glance->nearest].in_view();
    which.advised = {still_there ? lead.glance->nearest.value : which.units[0].value};
    const Word who = lead.brigade && units.size() > 1 ? Word(*lead.brigade) : Word(Named{lead.id});
    const UnitId nearest(
        step.players().ask({{"nearest", lead.id}, lead.side, {"Which enemy is nearest to {}?", who}}, which).values[0]);
    const Length range =
        step.measure({{"distance", lead.id}, lead.side, {"About how far is {} from {}?", Named{nearest}, who}},
                     lead.glance ? lead.glance->range : inches(24), {});
    step.tell({"{} is about {} from {}, its nearest enemy", who, range, nearest});
    for (const int id : units) battle[UnitId(id)].glance = Glance{nearest, range, half_bound_of(battle)};
}

void set_level(Step& step, Side side, int level) {
    if (level < 0 || level >= count_of(level_keys)) return;
    Battle& battle = step.battle();
    battle[side].level = static_cast<Level>(level);
    battle[side].planned_in = 0;
    for (Unit& unit : battle.units) {
        if (unit.side == side) unit.task.reset();
    }
    step.tell({"For {} the computer is a {}", The{side}, key_of(level_keys, *battle[side].level)});
}

void set_temper(Step& step, Side side, int temper) {
    if (temper < 0 || temper > diced_temper) return;
    Army& army = step.battle()[side];
    army.planned_in = 0;
    if (temper != diced_temper) {
        army.temper = static_cast<Temper>(temper);
        step.tell({"For {} the computer is {}", The{side}, key_of(temper_keys, army.temper)});
        return;
    }
    step.tell({"For {} the computer's temper is diced in secret", The{side}});
    army.temper = static_cast<Temper>(
        step.chance().band({.topic = {"temper", side}, .side = side, .what = "the computer's temper", .secret = true},
                           {{33, "cautious"}, {66, "steady"}, {100, "rash"}}));
}

void reckon_move(Battle& battle, Unit& unit, Length toward) {
    const auto reckon = [&](Glance& glance) { glance.range = std::max(Length{}, glance.range - toward); };
    if (unit.glance) {
        reckon(*unit.glance);
        unit.glance->charged = unit.glance->range == Length{};
    }
    for (Unit& other : battle.units) {
        if (other.glance && other.glance->nearest == unit.id) reckon(*other.glance);
    }
}

}  // namespace adjutant
