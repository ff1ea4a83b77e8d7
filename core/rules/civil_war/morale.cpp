// Morale tests, markers, and the crumbling of a division.
#include "core/rules/civil_war/rules.h"

namespace adjutant::civil_war {
namespace {

/// Asks for the distance to the brigade commander, shows the working, and returns the level.
int work_out_morale(Step& step, const Rules& rules, const Unit& unit) {
    const Battle& battle = step.battle();
    step.begin("Morale", {"{}", Named{unit.id}}, {unit.id});
    const Unit* regiment = unit.brigade ? commanders_regiment(battle, rules, battle[*unit.brigade]) : nullptr;
    Length far;
    if (regiment != nullptr && regiment != &unit) {
        far = step.measure({{"distance", unit.id},
                            unit.side,
                            {"From {} to its brigade commander, who is with {}", unit.id, regiment->id}},
                           from_commander(battle, rules, unit), {believed(battle, unit, *regiment), 'R'});
    }
    const int level = morale_level(rules, unit, unit.lost.total(), unit.markers, far);
    step.work("Base", rules.morale.base);
    step.modify({"{}", Count{unit.lost.total(), "missing stand"}}, -rules.morale.stand_penalty * unit.lost.total());
    step.modify({"{}", Count{unit.markers, "marker"}}, -rules.morale.marker_penalty * unit.markers);
    if (regiment != nullptr)
        step.modify({"{} to the commander, with {}", inches(far.whole_inches()), regiment->id},
                    -rules.morale.inch_penalty * far.whole_inches());
    show_grade(step, rules.common, unit);
    step.total("Morale level", level);
    return level;
}

std::vector<UnitId> hidden_in(Step& step, Side owner, TerrainId feature) {
    const Battle& battle = step.battle();
    return units_where(battle, [&](const Unit& unit) {
        if (unit.side != owner || !unit.hidden || !unit.on_table()) return false;
        return step.observe({{"hidden", unit.id}, owner, {"Is {} hidden in {}?", unit.id, feature}},
                            unit.placed && lies_in(battle, feature, unit.pose.at), {unit.placed});
    });
}

}  // namespace

const Unit* commanders_regiment(const Battle& battle, const Rules& rules, const Brigade& brigade) {
    const auto with = unit_in(brigade[commander_with]);
    if (with && battle[*with].in_view() && battle[*with].brigade == brigade.id) return &battle[*with];
    // He keeps to the open if he can, since the distance to him is no secret.
    const auto rank = [&](const Unit& unit) {
        return std::tuple(unit.hidden, !rules.is_regiment(unit),
                          with && !battle[*with].hidden ? remoteness(battle[*with].pose.at, unit.pose.at) : 0);
    };
    const Unit* nearest = nullptr;
    for (const Unit& unit : battle.units) {
        if (unit.brigade == brigade.id && unit.on_table() && (nearest == nullptr || rank(unit) < rank(*nearest)))
            nearest = &unit;
    }
    return nearest;
}

Ruling check_commander(const Battle& battle, const Unit& unit) {
    if (Ruling ruling = must_be_on_table(unit)) return ruling;
    if (!unit.brigade) return Refusal{{"{} is in no brigade.", unit.id}, true};
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    const bool begun = std::ranges::any_of(
        battle.units, [&](const Unit& each) { return each.brigade == unit.brigade && each[actions_used] > 0; });
    if (begun || battle[*unit.brigade][commander_moved] != 0)
        return Refusal{"A brigade commander changes regiment once, at the start of his move."};
    return std::nullopt;
}

Length from_commander(const Battle& battle, const Rules& rules, const Unit& unit) {
    const Unit* regiment =
        unit.brigade && unit.on_table() ? commanders_regiment(battle, rules, battle[*unit.brigade]) : nullptr;
    return regiment != nullptr && regiment != &unit && mapped(battle, unit, *regiment) ? gap(battle, unit, *regiment)
                                                                                       : Length{};
}

int morale_level(const Rules& rules, const Unit& unit, int stands_missing, int markers, Length to_commander) {
    return rules.morale.base + rules.common.for_grade(unit) - rules.morale.stand_penalty * stands_missing -
           rules.morale.marker_penalty * markers - rules.morale.inch_penalty * to_commander.whole_inches();
}

int morale_level(const Battle& battle, const Rules& rules, const Unit& unit) {
    return morale_level(rules, unit, unit.lost.total(), unit.markers, from_commander(battle, rules, unit));
}

void add_markers(Step& step, const Rules& rules, Unit& unit, int markers, const char* cause) {
    if (!unit.on_table()) return;
    take_markers(step, unit, markers);
    const int stands = std::min(unit.stands[StandKind::infantry], unit.markers / rules.fire.markers_a_stand);
    if (stands == 0) return;
    unit.markers -= stands * rules.fire.markers_a_stand;
    unit.stands[StandKind::infantry] -= stands;
    unit.lost[StandKind::infantry] += stands;
    step.battle()[division_of(step.battle(), unit)][stands_lost] += stands;
    step.tell(
        {"{} loses {} for {} of its markers", unit.id, Count{stands, "stand"}, stands * rules.fire.markers_a_stand});
    step.record("stand_lost", unit, -stands, cause, false);
    if (unit.stands.total() > 0) return;
    unit.markers = 0;
    leave_field(step, unit, "is destroyed");
}

void test_morale(Step& step, const Rules& rules, Unit& unit) {
    const int level = work_out_morale(step, rules, unit);
    if (step.chance().test({{"test", unit.id}, unit.side, {"{} tests morale", unit.id}, unit.id}, {level})) return;
    reveal(step, unit);
    add_markers(step, rules, unit, 1, "failed test");
    fall_back(step, unit, nullptr, {rules.common.fall_back});
}

void point_at_terrain(Step& step, const Rules& rules, Side side) {
    Battle& battle = step.battle();
    const TerrainId feature = what_is_pointed_at(step, side);
    step.tell({"Pointed at by {}: {}", The{side}, feature});
    const std::vector<UnitId> hiding = hidden_in(step, enemy_of(side), feature);
    for (const UnitId id : hiding) test_morale(step, rules, battle[id]);
    if (hiding.empty()) {
        // The dice are heard either way, so that silence gives nothing away.
        step.begin("Morale", {});
        step.chance().test(
            {.topic = {"show"}, .side = enemy_of(side), .what = "nobody is there, so throw for show", .secret = true},
            {50, "no matter", "no matter either"});
    }
    if (std::ranges::all_of(hiding, [&](UnitId id) { return battle[id].hidden; })) step.tell("Nothing stirs there");
}

int flight_chance(const Rules& rules, int lost) {
    return lost < rules.flight.from_stand ? 0 : lost * rules.flight.percent;
}

void crumble(Step& step, const Rules& rules, const Division& division, int before) {
    Battle& battle = step.battle();
    for (int lost = std::max(before + 1, rules.flight.from_stand); lost <= division[stands_lost]; ++lost) {
        std::vector<UnitId> regiments = units_where(battle, [&](const Unit& unit) {
            return unit.on_table() && division_of(battle, unit) == division.id && rules.is_regiment(unit);
        });
        if (regiments.empty()) return;
        step.begin("The division crumbles", {"{}: the {} stand is lost", division.side, Ordinal{lost}});
        step.total({"{}% for each stand lost", rules.flight.percent}, flight_chance(rules, lost));
        if (!step.chance().test({{"flight", division.id},
                                 division.side,
                                 {"the test for flight, with {} lost by {}", Count{lost, "stand"}, The{division.side}}},
                                {flight_chance(rules, lost), "one flees", "all stand", false}))
            continue;

        leave_field(step, battle[who_flees(step, rules, std::move(regiments))], "flees the field");
    }
}

}  // namespace adjutant::civil_war
