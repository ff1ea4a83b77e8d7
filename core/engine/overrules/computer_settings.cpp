#include "core/engine/overrules/computer_settings.h"

#include <algorithm>

#include "core/engine/overrules/overrules.h"

namespace adjutant {
namespace {

constexpr std::size_t numbers_a_task = 7;

/// In place of a duty, it marks the numbers of the intent that goes with the task before them.
constexpr int intent_mark = duty_keys.size();

Pose pose_in(std::span<const int> numbers) {
    return {{{numbers[4]}, {numbers[5]}}, Facing(numbers[6])};
}

std::optional<Assignment> assignment_in(std::span<const int> numbers, const Battle& battle, Side side) {
    const UnitId unit(numbers[0]);
    const TerrainId ground(numbers[2]);
    if (!battle.units.has(unit) || battle[unit].side != side || numbers[1] < 0 || numbers[1] >= count_of(duty_keys))
        return std::nullopt;
    return Assignment{unit,
                      {static_cast<Duty>(numbers[1]), pose_in(numbers),
                       battle.terrain.has(ground) ? std::optional(ground) : std::nullopt, numbers[3]}};
}

void take_intent(std::span<const int> numbers, Battle& battle, Side side) {
    const UnitId id(numbers[0]);
    const UnitId target(numbers[2]);
    if (!battle.units.has(id) || battle[id].side != side || !battle[id].task) return;
    const bool attacks = battle.units.has(target) && battle[target].side != side;
    battle[id].task->intent =
        Intent{numbers[3], battle[id].pose.at, {pose_in(numbers), attacks ? std::optional(target) : std::nullopt}};
}

void tell_task(Step& step, const Unit& unit, const Task& task) {
    const Battle& battle = step.battle();
    const Word who = unit.brigade ? Word(*unit.brigade) : Word(Named{unit.id});
    const Word ground = task.ground ? Word(*task.ground) : Word(std::string_view("the enemy to its front"));
    const char* pattern = "{0} is to stay in reserve";
    if (task.duty == Duty::attack)
        pattern = task.presses_in > battle.bound ? "{0} is to stand off from {1}, and attack in bound {2}"
                                                 : "{0} is to attack {1}";
    if (task.duty == Duty::hold) pattern = task.ground ? "{0} is to hold {1}" : "{0} is to hold its ground";
    if (task.duty == Duty::screen) pattern = task.ground ? "{0} is to screen the flank of {1}" : "{0} is to screen {1}";
    step.tell({pattern, who, ground, task.presses_in}, unit.side);
}

bool same_in_words(const Task& a, const Task& b, int bound) {
    return a.duty == b.duty && a.ground == b.ground && std::max(a.presses_in, bound) == std::max(b.presses_in, bound);
}

}  // namespace

Order plan_order(Side side, const Plan& plan) {
    std::vector<int> numbers{static_cast<int>(side)};
    const auto add = [&](UnitId unit, int kind, int object, int time, Pose pose) {
        numbers.insert(numbers.end(), {unit.value, kind, object, time, pose.at.x.hundredths, pose.at.y.hundredths,
                                       pose.facing.degrees()});
    };
    for (const auto& [unit, task] : plan) {
        add(unit, static_cast<int>(task.duty), task.ground ? task.ground->value : -1, task.presses_in, task.post);
        if (!task.intent) continue;
        const Move& move = task.intent->move;
        add(unit, intent_mark, move.target ? move.target->value : -1, task.intent->half_bound, move.to);
    }
    return setting_order(Setting::plan, std::move(numbers));
}

Order glance_order(std::span<const UnitId> units) {
    Order order = setting_order(Setting::glance, {});
    for (const UnitId id : units) order.numbers.push_back(id.value);
    return order;
}

void adopt_plan(Step& step, std::span<const int> numbers) {
    if (numbers.empty()) return;
    Battle& battle = step.battle();
    const Side side = numbers[0] == 0 ? Side::first : Side::second;
    step.tell({"The computer reviews its plan for {}", The{side}});
    if (battle[side].planned_in == 0) step.tell({"Its temper is {}", key_of(temper_keys, battle[side].temper)}, side);
    battle[side].planned_in = battle.bound;
    std::optional<BrigadeId> told;
    for (numbers = numbers.subspan(1); numbers.size() >= numbers_a_task; numbers = numbers.subspan(numbers_a_task)) {
        if (numbers[1] == intent_mark) take_intent(numbers, battle, side);
        const std::optional<Assignment> given = assignment_in(numbers, battle, side);
        if (!given) continue;
        Unit& unit = battle[given->unit];
        const bool is_news = !unit.task || !same_in_words(*unit.task, given->task, battle.bound);
        if (is_news && (!unit.brigade || unit.brigade != told)) {
            tell_task(step, unit, given->task);
            told = unit.brigade;
        }
        unit.task = given->task;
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
