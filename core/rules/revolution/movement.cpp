// Moves, changes of formation, and their control tests.
#include "core/rules/revolution/rules.h"

namespace adjutant::revolution {
namespace {

/// The control tests that a move needs.
struct Hazards {
    bool wheels = false;
    bool rough = false;
};

Hazards hazards_on_map(const Battle& battle, const Unit& unit, Pose to) {
    constexpr int straight_enough = 3;
    const auto [aside, ahead] = relative_to(unit.pose, to.at);
    const bool straight = std::abs(unit.pose.facing.turn_to(to.facing)) <= straight_enough && ahead >= -slack &&
                          std::max(aside, -aside) <= slack * 2;
    return {!straight,
            !within(unit.pose.at, to.at, slack) && passes_through(battle, unit.pose.at, to.at, rough_ground)};
}

Hazards observe_hazards(Step& step, const Unit& unit, std::optional<Pose> to) {
    static const std::array<Option, 4> kinds{{{0, "straight ahead, in the open", 0, "straight"},
                                              {1, "it wheels, or goes aside", 0, "wheeling"},
                                              {2, "straight, in rough ground", 0, "rough"},
                                              {3, "it wheels, in rough ground", 0, "wheeling-in-rough"}}};
    const Hazards seen = to ? hazards_on_map(step.battle(), unit, *to) : Hazards{};
    const int kind = step.observe({{"going", unit.id}, unit.side, {"How does {} move?", unit.id}}, kinds,
                                  (seen.wheels ? 1 : 0) + (seen.rough ? 2 : 0), {to.has_value()});
    return {kind % 2 == 1 && unit.formation != Formation::column, kind >= 2};
}

/// The last point on the way that is still short of the rough ground.
Point edge_of_rough(const Battle& battle, Point from, Point to) {
    const Length whole = distance(from, to);
    Length clear;
    for (Length blocked = whole; blocked - clear > slack;) {
        const Length middle = (clear + blocked) / 2;
        (passes_through(battle, from, along(from, to, middle, whole), rough_ground) ? blocked : clear) = middle;
    }
    return along(from, to, clear, whole);
}

Length formation_cost(const Rules& rules, const Unit& unit) {
    return rules.types.of(unit).move * rules.move.formation_percent / 100;
}

void halt(const Rules& rules, Unit& unit) {
    unit[moved] = unit[reformed] = 1;
    unit[move_spent] = rules.types.of(unit).move.hundredths;
}

bool in_hand(Step& step, const Rules& rules, const Unit& unit, const char* what, const char* on_failure) {
    step.begin("Control tests", {"{}", Named{unit.id}}, {unit.id});
    const int level = control_level(rules, unit);
    if (level != rules.control) step.work("Base", rules.control);
    show_grade(step, rules.common, unit);
    step.total("Control test", level);
    return step.chance().test({{"control", unit.id}, unit.side, {what, unit.id}, unit.id},
                              {level, "passes", on_failure});
}

}  // namespace

int control_level(const Rules& rules, const Unit& unit) {
    return rules.control + rules.common.for_grade(unit);
}

Length move_left(const Rules& rules, const Unit& unit) {
    return unit[moved] != 0 ? Length{} : std::max(Length{}, rules.types.of(unit).move - Length{unit[move_spent]});
}

bool in_contact(const Battle& battle, const Unit& unit) {
    return unit[foe] != 0 || (believed(battle, unit) && touched_by(battle, unit) != nullptr) ||
           std::ranges::any_of(
               battle.units, [&](const Unit& other) { return other[foe] == as_counter(unit.id) && other.on_table(); });
}

Ruling check_mover(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (Ruling ruling = must_be_on_table(unit)) return ruling;
    if (battle.phase != phases::cavalry) return must_belong_to(unit, battle.active);
    if (Ruling ruling = must_belong_to(unit, enemy_of(battle.active))) return ruling;
    if (rules.types.of(unit).arm != Arm::cavalry) return Refusal{"Only cavalry moves now."};
    if (in_contact(battle, unit)) return Refusal{{"{} may not leave its contact.", unit.id}};
    return std::nullopt;
}

Ruling check_move(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = check_mover(battle, rules, unit)) return ruling;
    if (Ruling ruling = must_not_have(unit, moved, "moved, or halted")) return ruling;
    if (!order.to) return std::nullopt;
    if (Ruling ruling = must_reach(battle, unit, order.to->at, {}, move_left(rules, unit))) return ruling;
    return must_all_have_room(battle, order, rules.move.house_holds);
}

Ruling check_formation(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (Ruling ruling = check_mover(battle, rules, unit)) return ruling;
    if (Ruling ruling = must_not_have(unit, reformed, "changed formation, or halted")) return ruling;
    if (Length{unit[move_spent]} + formation_cost(rules, unit) > rules.types.of(unit).move + slack) {
        return Refusal{{"A change of formation takes {} of the move, and {} has gone too far.",
                        formation_cost(rules, unit), unit.id}};
    }
    return std::nullopt;
}

void move_unit(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& unit = battle[*order.unit];
    std::optional<Pose> to = order.to;
    step.begin("Control tests", {"{}", Named{unit.id}}, {unit.id});
    const Hazards hazards = observe_hazards(step, unit, to);
    if (hazards.wheels && !in_hand(step, rules, unit, "{} tests to wheel", "does not move")) {
        halt(rules, unit);
        step.move(unit.id, "stay where it stood");
        return;
    }
    const bool halts = hazards.rough && !in_hand(step, rules, unit, "{} tests to cross rough ground", "fails");
    if (halts) {
        halt(rules, unit);
        if (to) to->at = edge_of_rough(battle, unit.pose.at, to->at);
        step.move(unit.id, "stop at the rough ground");
    }
    const Point from = unit.pose.at;
    if (to && !halts) unit[move_spent] += distance(from, to->at).hundredths;
    unit[moved] = 1;
    if (to || !halts) move_to(step, unit, to, order.ahead);
    if (halts && !(to && within(from, to->at, slack))) step.tell({"{} halts at the rough ground", unit.id});
    note_contact(step, unit, foe, from);
}

void change_formation(Step& step, const Rules& rules, Unit& unit, Formation formation) {
    if (!in_hand(step, rules, unit, "{} tests to change formation", "halts as it was")) {
        halt(rules, unit);
        step.move(unit.id, "stay as it was");
        return;
    }
    unit[reformed] = 1;
    unit[move_spent] += formation_cost(rules, unit).hundredths;
    take_formation(step, unit, formation);
}

}  // namespace adjutant::revolution
