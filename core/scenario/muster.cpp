#include "core/scenario/muster.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/engine/counter_access.h"
#include "core/engine/new_unit.h"
#include "core/engine/rule_set.h"
#include "core/engine/script/events.h"
#include "core/engine/script/goals.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

constexpr Size usual_table{inches(108), inches(60)};

/// A plain count takes the mix of `pattern`, as nearly as it can.
Stands stands_from(const StandsPlan& plan, const Stands& pattern) {
    if (const auto* mix = std::get_if<Stands>(&plan)) return *mix;
    const int count = std::get<int>(plan);
    Stands stands;
    StandKind commonest = StandKind::infantry;
    for (const StandKind kind : stand_kinds) {
        stands[kind] = pattern[kind] * count / std::max(1, pattern.total());
        if (pattern[kind] > pattern[commonest]) commonest = kind;
    }
    stands[commonest] += count - stands.total();
    return stands;
}

void set_strength(Unit& unit, const UnitPlan& plan, const TypeSpec& type) {
    if (plan.stands_lost) unit.lost = stands_from(*plan.stands_lost, type.stands);
    if (plan.stands) {
        unit.stands = stands_from(*plan.stands, type.stands);
    } else {
        for (const StandKind kind : stand_kinds) unit.stands[kind] = std::max(0, unit.stands[kind] - unit.lost[kind]);
    }
    unit.figures = plan.figures.value_or(type.figures * unit.stands.total() / std::max(1, type.stands.total()));
}

void muster_unit(Battle& battle, const Declaration& rules, const UnitPlan& plan, Side side,
                 std::optional<BrigadeId> brigade) {
    const TypeSpec* type = rules.type(plan.type);
    if (type == nullptr) {
        std::vector<std::string> known;
        known.reserve(rules.types.size());
        for (const TypeSpec& each : rules.types) known.push_back(each.key);
        throw InputError(fmt::format("{} has the type \"{}\", which the {} rules do not have. Use one of: {}.",
                                     plan.name, plan.type, rules.key, joined(known, ", ")));
    }
    Unit& unit = recruit(battle, *type, side, brigade);
    unit.name = plan.name;
    unit.number = plan.number.value_or(UnitNumber());
    set_strength(unit, plan, *type);
    unit.formation = plan.formation.value_or(unit.formation);
    unit.markers = plan.markers.value_or(0);
    unit.hidden = plan.hidden && rules.hides_units;
    unit.presence = unit.stands.total() == 0 ? Presence::gone : plan.reserve ? Presence::reserve : Presence::on_table;
    unit.placed = plan.at.has_value();
    unit.pose = {plan.at.value_or(Point{}), plan.facing.value_or(facing_from(battle[side].baseline))};
    unit.grade = plan.grade.value_or(Grade::regular);
    if (plan.reserves) unit.reserves = *plan.reserves;
    unit.stats = plan.stats;
    unit.player = plan.player;
    for (const CounterSpec& state : rules.counters) {
        if (state.values.empty()) continue;
        const auto given = plan.states.find(std::string(state.key.substr(state_prefix.size())));
        const std::string_view word = given != plan.states.end() ? given->second
                                      : plan.formation           ? key_of(formation_keys, *plan.formation)
                                                                 : "";
        const auto value = std::ranges::find(state.values, folded(word), folded);
        set_state(unit, state, value == state.values.end() ? 0 : static_cast<int>(value - state.values.begin()));
    }
}

DivisionId find_division(Battle& battle, Side side, const std::string& name) {
    for (const Division& division : battle.divisions) {
        if (division.side == side && division.name == name) return division.id;
    }
    if (!name.empty()) {
        throw InputError(
            fmt::format("{} has no division called \"{}\". Add it, or correct the name.", battle[side].name, name));
    }
    const DivisionId id = battle.divisions.next_id();
    battle.divisions.push_back(
        {.id = id, .side = side, .commander = battle[side].commander, .rating = battle[side].rating});
    return id;
}

void muster_side(Battle& battle, const Declaration& rules, const SidePlan& plan, Side side) {
    for (const DivisionPlan& division : plan.divisions) {
        battle.divisions.push_back(
            {battle.divisions.next_id(), side, division.name, division.commander, division.rating.value_or(0)});
    }
    if (plan.divisions.empty()) find_division(battle, side, "");
    for (const BrigadePlan& brigade : plan.brigades) {
        const BrigadeId id = battle.brigades.next_id();
        const DivisionId division = find_division(battle, side, brigade.division);
        battle.brigades.push_back({id, side, division, brigade.name, brigade.commander, brigade.player, id.value});
        if (brigade.late) battle[id].arrives = brigade.arrives.value_or(0);
        for (const UnitPlan& unit : brigade.units) {
            muster_unit(battle, rules, unit, side, id);
            if (brigade.late && battle.units.back().on_table()) battle.units.back().presence = Presence::reserve;
        }
    }
    for (const UnitPlan& unit : plan.units) muster_unit(battle, rules, unit, side, std::nullopt);
}

/// The mean position of a side's units that have one.
std::optional<Point> centre_of_side(const SidePlan& side) {
    long long x = 0;
    long long y = 0;
    int count = 0;
    const auto add = [&](const std::vector<UnitPlan>& units) {
        for (const UnitPlan& unit : units) {
            if (!unit.at) continue;
            x += unit.at->x.hundredths;
            y += unit.at->y.hundredths;
            ++count;
        }
    };
    for (const BrigadePlan& brigade : side.brigades) add(brigade.units);
    add(side.units);
    if (count == 0) return std::nullopt;
    return Point{{static_cast<int>(x / count)}, {static_cast<int>(y / count)}};
}

Edge opposite(Edge edge) {
    return static_cast<Edge>((static_cast<int>(edge) + 2) % 4);
}

/// Its own if it names one, or else the edge behind it as it looks at the enemy.
Edge baseline_of(const Scenario& scenario, Side side) {
    const SidePlan& own = scenario.sides[side];
    const SidePlan& enemy = scenario.sides[enemy_of(side)];
    if (own.baseline) return *own.baseline;
    if (enemy.baseline) return opposite(*enemy.baseline);
    const auto ours = centre_of_side(own);
    const auto theirs = centre_of_side(enemy);
    if (!ours || !theirs || ours == theirs) return side == Side::first ? Edge::north : Edge::south;
    const int east = (ours->x - theirs->x).hundredths;
    const int south = (ours->y - theirs->y).hundredths;
    if (std::abs(east) > std::abs(south)) return east > 0 ? Edge::east : Edge::west;
    return south > 0 ? Edge::south : Edge::north;
}

/// Numbers of one length, so that each is complete as soon as it is typed. Where there is room, each brigade has a
/// ten of its own.
void give_out_numbers(Battle& battle) {
    std::set<int> taken;
    for (const Unit& unit : battle.units) {
        if (unit.number.value != 0 && !taken.insert(unit.number.value).second) {
            throw InputError(fmt::format("Two units have the number {}. Give each its own.", unit.number.value));
        }
    }
    const auto new_group = [&](const Unit& unit) {
        if (unit.id.value == 0) return false;
        const Unit& previous = battle[UnitId(unit.id.value - 1)];
        return previous.brigade != unit.brigade || previous.side != unit.side;
    };
    const auto after = [&](int last, const Unit& unit, bool by_tens) {
        int number = by_tens && new_group(unit) ? (last / 10 + 1) * 10 + 1 : last + 1;
        while (taken.contains(number)) ++number;
        return number;
    };
    int last = 10;
    for (const Unit& unit : battle.units) {
        if (unit.number.value == 0) last = after(last, unit, true);
    }
    const bool by_tens = last < 100;
    last = battle.units.size() < 90 ? 10 : battle.units.size() < 900 ? 100 : 1000;
    for (Unit& unit : battle.units) {
        if (unit.number.value != 0) continue;
        last = after(last, unit, by_tens);
        unit.number = UnitNumber(last);
    }
}

/// A brigade that an event brings on starts off the table. If that is a secret, the enemy does not know of it.
void hold_back_for_events(Battle& battle) {
    for (const ScriptEvent& event : battle.events) {
        const std::optional<BrigadeId> brigade = brigade_brought_by(battle, event);
        if (!brigade) continue;
        if (battle[*brigade].arrives == 0) battle[*brigade].arrives = by_event;
        for (Unit& unit : battle.units) {
            if (unit.brigade != brigade || unit.has_left()) continue;
            unit.presence = Presence::reserve;
            unit.hidden = event.secret_of == unit.side;
        }
    }
}

/// Abreast, and facing into the table if `middle` is at an edge.
void line_up_to_enter(Battle& battle, BrigadeId brigade, Point middle) {
    const Edge edge = nearest_edge(battle, middle);
    const Facing facing =
        facing_from(distance_to_edge(battle, middle, edge) <= inches(6) ? edge : battle[battle[brigade].side].baseline);
    const std::vector<UnitId> units = units_where(battle, [&](const Unit& unit) { return unit.brigade == brigade; });
    const auto frontage = [&](UnitId id) { return size_of(battle, battle[id]).width + inches(1); };
    Length across;
    for (const UnitId id : units) across = across - frontage(id) / 2;
    for (const UnitId id : units) {
        const Point at = advanced(middle, facing.turned(90), across + frontage(id) / 2);
        battle[id].enters = {kept_on_table(battle, at, size_of(battle, battle[id]).depth / 2 + inches(1) / 2), facing};
        across = across + frontage(id);
    }
}

}  // namespace

Position muster(const Scenario& scenario) {
    const auto rules = make_rules(scenario.rules, scenario.house_rules);
    const RuleValues& values = rules->values();
    Battle battle{.title = scenario.title,
                  .rules = scenario.rules,
                  .briefing = scenario.briefing,
                  .victory = scenario.victory,
                  .table = scenario.table.value_or(usual_table),
                  .base = scenario.base.value_or(Size{values.length("base.width"), values.length("base.depth")}),
                  .last_bound = values.number(last_bound_key),
                  .goals = scenario.goals,
                  .events = scenario.events,
                  .reminders = scenario.reminders,
                  .cards = scenario.cards,
                  .armies_break = scenario.armies_break,
                  .measure = scenario.measure};
    set_rule_values(battle, values.settings());
    battle.terrain.assign(scenario.terrain.begin(), scenario.terrain.end());
    for (const Goal& goal : battle.goals) {
        if (const auto place = goal.kind == GoalKind::hold ? find_terrain(battle, goal.terrain) : std::nullopt)
            battle.terrain[*place].objective = true;
    }
    index_terrain(battle);
    for (const Side side : both_sides) {
        const SidePlan& plan = scenario.sides[side];
        const std::string color = !plan.color.empty() ? plan.color : side == Side::first ? "#2b579a" : "#b5402f";
        battle[side] = {plan.name, plan.commander, plan.rating.value_or(0),
                        color,     plan.briefing,  baseline_of(scenario, side)};
        muster_side(battle, rules->declaration(), plan, side);
    }
    give_out_numbers(battle);
    battle.uses_map = std::ranges::any_of(battle.units, &Unit::placed);
    for (Unit& unit : battle.units) rules->fit_out(battle, unit);
    for (const CounterSpec& spec : rules->declaration().counters) {
        for (int index = 0; spec.start != 0 && index < owners_in(battle, spec.owner); ++index)
            counter_of(battle, spec, index) = spec.start;
    }
    hold_back_for_events(battle);
    BrigadeId id;
    for (const Side side : both_sides) {
        for (const BrigadePlan& plan : scenario.sides[side].brigades) {
            rules->equip(battle, battle[id], plan);
            if (plan.late && plan.enters) line_up_to_enter(battle, id, *plan.enters);
            ++id.value;
        }
    }
    for (Unit& unit : battle.units) {
        if (unit.presence == Presence::reserve && unit.placed && !unit.enters) unit.enters = unit.pose;
    }
    for (const DeckSpec& deck : rules->declaration().decks) {
        battle.decks.emplace_back();
        for (const CardSpec& card : deck.cards) battle.decks.back().left.push_back(card.count);
    }
    return {std::move(battle), rules};
}

}  // namespace adjutant
