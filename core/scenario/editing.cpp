#include "core/scenario/editing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/book/book_file.h"
#include "core/engine/script/events.h"
#include "core/engine/script/scenario_cards.h"
#include "core/model/limits.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

template <class Plans>
std::string unused_name(const Plans& plans, const std::string& wanted) {
    std::string name = wanted;
    for (int copy = 2; std::ranges::find(plans, name, &Plans::value_type::name) != plans.end(); ++copy) {
        name = fmt::format("{} ({})", wanted, copy);
    }
    return name;
}

template <class T>
T taken_from(std::vector<T>& list, std::size_t position) {
    T taken = std::move(list[position]);
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(position));
    return taken;
}

template <class T>
std::size_t insert_at(std::vector<T>& list, std::size_t position, T item) {
    position = std::min(position, list.size());
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(position), std::move(item));
    return position;
}

UnitPlan fresh_unit(const SidePlan& side, const std::string& type, std::span<const UnitPlan> also = {}) {
    auto count =
        std::ranges::count(side.units, type, &UnitPlan::type) + std::ranges::count(also, type, &UnitPlan::type);
    for (const BrigadePlan& brigade : side.brigades) count += std::ranges::count(brigade.units, type, &UnitPlan::type);
    return {.name = fmt::format("{} {}", ordinal(static_cast<int>(count) + 1), capitalized(type)), .type = type};
}

/// New units join the map, unless the scenario is one that is played without it.
void place_newcomers(Scenario& scenario, Side side, std::size_t newcomers) {
    std::size_t units = 0;
    bool mapped = false;
    for_each_unit(scenario, [&](const Place& /*place*/, const UnitPlan& unit) {
        ++units;
        mapped = mapped || unit.at;
    });
    if (mapped || units == newcomers) deploy_unplaced(scenario, side);
}

void make_newcomer(UnitPlan& unit) {
    unit.number.reset();
    unit.at.reset();
    unit.facing.reset();
}

UnitPlan take_unit(Scenario& scenario, const Place& place) {
    UnitPlan unit = taken_from(units_at(scenario, place), *place.unit);
    if (place.brigade) {
        std::optional<UnitNumber>& with = scenario.sides[*place.side].brigades[*place.brigade].commander_with;
        if (with == unit.number) with.reset();
    }
    return unit;
}

Place move_brigade(Scenario& scenario, const Place& from, const Place& onto) {
    SidePlan& side = scenario.sides[*onto.side];
    const std::string division = onto.division  ? side.divisions[*onto.division].name
                                 : onto.brigade ? side.brigades[*onto.brigade].division
                                                : "";
    BrigadePlan brigade = taken_from(scenario.sides[*from.side].brigades, *from.brigade);
    brigade.name = unused_name(side.brigades, brigade.name);
    brigade.division = division;
    return {.side = onto.side,
            .brigade = insert_at(side.brigades, onto.brigade.value_or(side.brigades.size()), std::move(brigade))};
}

void convert_unit(UnitPlan& unit, const Declaration& from, const Declaration& to) {
    const TypeSpec* old = from.type(unit.type);
    const TypeSpec* same = to.type(unit.type);
    const auto alike = std::ranges::find(to.types, old != nullptr ? old->symbol : Symbol::foot, &TypeSpec::symbol);
    unit = {.name = unit.name,
            .type = (same != nullptr           ? *same
                     : alike != to.types.end() ? *alike
                                               : to.types.front())
                        .key,
            .number = unit.number,
            .at = unit.at,
            .facing = unit.facing,
            .hidden = unit.hidden && to.hides_units,
            .reserve = unit.reserve,
            .grade = unit.grade};
}

/// What names a phase or a deck that the rules lack goes to the first phase, or the last deck.
void convert_script(Scenario& scenario, const Declaration& to) {
    for (ScriptEvent& event : scenario.events) {
        event.rules.clear();
        event.lasts.reset();
        if (!find_phase(to, event.phase)) event.phase.clear();
    }
    for (Reminder& reminder : scenario.reminders) {
        if (!find_phase(to, reminder.phase)) reminder.phase = to.phases[PhaseId(1)].key;
    }
    if (to.decks.empty()) scenario.cards.clear();
    for (ClubCard& card : scenario.cards) {
        if (std::ranges::none_of(to.decks, [&](const DeckSpec& deck) { return belongs_to(card, deck); }))
            card.deck = to.decks.back().key;
        if (to.type(card.type) == nullptr) card.type.clear();
    }
}

}  // namespace

Scenario blank_scenario(std::string_view rules) {
    return {.title = "New scenario",
            .rules = std::string(rules),
            .sides = {{.name = "Attacker", .baseline = Edge::north}, {.name = "Defender", .baseline = Edge::south}}};
}

bool has_place(const Scenario& scenario, const Place& place) {
    if (place.terrain) return *place.terrain < scenario.terrain.size();
    if (const std::optional<ScriptPart> part = place.script)
        return with_script_list(scenario, part->kind, [&](const auto& list) { return part->index < list.size(); });
    if (!place.side) return true;
    const SidePlan& side = scenario.sides[*place.side];
    if (place.division && *place.division >= side.divisions.size()) return false;
    if (place.brigade && *place.brigade >= side.brigades.size()) return false;
    return !place.unit || *place.unit < units_at(scenario, place).size();
}

Position muster_draft(Scenario scenario) {
    const Position empty = empty_table(scenario);
    const Declaration& rules = declaration_of(*empty.rules);
    std::set<UnitNumber> numbers;
    for_each_unit(scenario, [&](const Place& /*place*/, UnitPlan& unit) {
        if (unit.number && !numbers.insert(*unit.number).second) unit.number.reset();
        if (rules.type(unit.type) == nullptr) unit.type = rules.types.front().key;
    });
    for (const Side side : both_sides) {
        for (BrigadePlan& brigade : scenario.sides[side].brigades) {
            const bool has_escort = std::ranges::count(brigade.units, brigade.commander_with, &UnitPlan::number) > 0;
            brigade = {.name = brigade.name,
                       .commander_with = has_escort ? brigade.commander_with : std::nullopt,
                       .late = brigade.late,
                       .arrives = brigade.arrives,
                       .units = std::move(brigade.units),
                       .enters = brigade.enters};
        }
    }
    return muster(scenario);
}

Place add_standard_brigade(Scenario& scenario, const Place& beside, const Declaration& rules) {
    const Side side = beside.side.value_or(Side::first);
    SidePlan& plan = scenario.sides[side];
    const std::string name =
        fmt::format("{} {}", ordinal(count_of(plan.brigades) + 1), capitalized(rules.brigade_word));
    BrigadePlan brigade{.name = unused_name(plan.brigades, name),
                        .division = beside.division          ? plan.divisions[*beside.division].name
                                    : beside.brigade         ? plan.brigades[*beside.brigade].division
                                    : plan.divisions.empty() ? ""
                                                             : plan.divisions.back().name};
    for (const std::string& type : rules.standard_brigade)
        brigade.units.push_back(fresh_unit(plan, type, brigade.units));
    plan.brigades.push_back(std::move(brigade));
    place_newcomers(scenario, side, rules.standard_brigade.size());
    return {.side = side, .brigade = plan.brigades.size() - 1};
}

Place add_division(Scenario& scenario, Side side) {
    std::vector<DivisionPlan>& divisions = scenario.sides[side].divisions;
    divisions.push_back({.name = unused_name(divisions, ordinal(count_of(divisions) + 1) + " Division")});
    return {.side = side, .division = divisions.size() - 1};
}

Place add_unit(Scenario& scenario, const Place& beside, const Declaration& rules) {
    std::vector<UnitPlan>& units = units_at(scenario, beside);
    units.push_back(
        fresh_unit(scenario.sides[*beside.side], units.empty() ? rules.types.front().key : units.back().type));
    place_newcomers(scenario, *beside.side, 1);
    return {.side = beside.side, .brigade = beside.brigade, .unit = units.size() - 1};
}

Place add_script_part(Scenario& scenario, ScriptKind kind, const Declaration& rules) {
    const int most = kind == ScriptKind::card ? limits::club_cards : limits::script_parts;
    const std::size_t index = with_script_list(scenario, kind, [&](auto& list) {
        if (count_of(list) >= most)
            throw InputError(
                fmt::format("A scenario may have {} at most.", counted(most, std::string(key_of(script_keys, kind)))));
        list.emplace_back();
        return list.size() - 1;
    });
    if (kind == ScriptKind::goal) {
        const auto named = std::ranges::find_if(
            scenario.terrain, [](const Terrain& one) { return !one.name.empty() && !may_be_path(one.kind); });
        scenario.goals.back().kind = named == scenario.terrain.end() ? GoalKind::destroy : GoalKind::hold;
        if (named != scenario.terrain.end()) scenario.goals.back().terrain = named->name;
    }
    if (kind == ScriptKind::reminder) scenario.reminders.back().phase = rules.phases[PhaseId(1)].key;
    if (kind == ScriptKind::card && !rules.decks.empty()) scenario.cards.back().deck = rules.decks.back().key;
    return {.script = {{kind, index}}};
}

Place duplicate_part(Scenario& scenario, const Place& place) {
    Place copy = place;
    if (place.terrain) {
        Terrain terrain = scenario.terrain[*place.terrain];
        for (Point& point : terrain.outline) point = {point.x + inches(3), point.y + inches(3)};
        copy.terrain = insert_at(scenario.terrain, *place.terrain + 1, std::move(terrain));
    } else if (place.unit) {
        UnitPlan unit = units_at(scenario, place)[*place.unit];
        make_newcomer(unit);
        copy.unit = insert_at(units_at(scenario, place), *place.unit + 1, std::move(unit));
        place_newcomers(scenario, *place.side, 1);
    } else if (place.brigade) {
        std::vector<BrigadePlan>& brigades = scenario.sides[*place.side].brigades;
        BrigadePlan brigade = brigades[*place.brigade];
        brigade.name = unused_name(brigades, brigade.name);
        brigade.commander_with.reset();
        std::ranges::for_each(brigade.units, make_newcomer);
        copy.brigade = insert_at(brigades, *place.brigade + 1, std::move(brigade));
        place_newcomers(scenario, *place.side, brigades[*copy.brigade].units.size());
    }
    return copy;
}

Place remove_part(Scenario& scenario, const Place& place) {
    if (place.terrain) {
        taken_from(scenario.terrain, *place.terrain);
    } else if (const std::optional<ScriptPart> part = place.script) {
        with_script_list(scenario, part->kind, [&](auto& list) { taken_from(list, part->index); });
    } else if (place.unit) {
        take_unit(scenario, place);
        return has_place(scenario, place) ? place : Place{.side = place.side, .brigade = place.brigade};
    } else if (place.brigade) {
        taken_from(scenario.sides[*place.side].brigades, *place.brigade);
    } else if (place.division) {
        rename_division(scenario, place, "");
        taken_from(scenario.sides[*place.side].divisions, *place.division);
    }
    return {.side = place.side};
}

Place move_part(Scenario& scenario, const Place& from, const Place& onto) {
    if (!from.side || !onto.side || from == onto) return from;
    if (!from.unit) return from.brigade ? move_brigade(scenario, from, onto) : from;
    UnitPlan unit = take_unit(scenario, from);
    std::vector<UnitPlan>& units = units_at(scenario, onto);
    return {.side = onto.side,
            .brigade = onto.brigade,
            .unit = insert_at(units, onto.unit.value_or(units.size()), std::move(unit))};
}

void rename_division(Scenario& scenario, const Place& place, const std::string& name) {
    SidePlan& side = scenario.sides[*place.side];
    const std::string old = std::exchange(side.divisions[*place.division].name, name);
    for (BrigadePlan& brigade : side.brigades) {
        if (brigade.division == old && !old.empty()) brigade.division = name;
    }
}

void rename_terrain(Scenario& scenario, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(scenario.terrain[index].name, name);
    if (!old.empty() && std::ranges::count(scenario.terrain, old, &Terrain::name) > 0) return;
    for (Goal& goal : scenario.goals) {
        if (goal.kind == GoalKind::hold && goal.terrain == old) goal.terrain = name;
    }
}

void rename_brigade(Scenario& scenario, const Place& place, const std::string& name) {
    std::string& own = scenario.sides[*place.side].brigades[*place.brigade].name;
    const auto is_for_it = [&](const ScriptEvent& event) {
        const bool shared =
            std::ranges::count(scenario.sides[enemy_of(*place.side)].brigades, own, &BrigadePlan::name) > 0;
        return event.brings_on == own && !own.empty() &&
               (!shared || (event.side ? event.side : event.secret_of) == place.side);
    };
    // A blank on the way to a new name would lose the event.
    if (name.empty() && std::ranges::any_of(scenario.events, is_for_it)) return;
    for (ScriptEvent& event : scenario.events) {
        if (is_for_it(event)) event.brings_on = name;
    }
    own = name;
}

void change_rules(Scenario& scenario, std::string_view rules) {
    const auto from = make_rules(scenario.rules, scenario.house_rules);
    const bool same_set = book::is_rule_book(scenario.rules) && book::is_rule_book(rules);
    const auto to = make_rules(rules);
    scenario.rules = rules;
    if (!same_set) scenario.house_rules.clear();
    convert_script(scenario, declaration_of(*to));
    for_each_unit(scenario, [&](const Place& /*place*/, UnitPlan& unit) {
        // Another edition of a rule book leaves a unit all that it still can.
        const Declaration& now = declaration_of(*to);
        if (!same_set || now.type(unit.type) == nullptr) convert_unit(unit, declaration_of(*from), now);
        std::erase_if(unit.stats, [&](const Stat& stat) { return std::ranges::count(now.stats, stat.name) == 0; });
        std::erase_if(unit.states, [&](const auto& state) { return now.state(state.first) == nullptr; });
        if (same_set && now.state("formation") == nullptr) unit.formation.reset();
    });
    for (const Side side : both_sides) {
        for (BrigadePlan& brigade : scenario.sides[side].brigades) {
            brigade.officers.reset();
            brigade.efficiency.reset();
        }
    }
}

void reinforce(Scenario& scenario, Side side, SidePlan forces) {
    std::set<std::optional<UnitNumber>> numbers;
    for_each_unit(scenario, [&](const Place& /*place*/, const UnitPlan& unit) { numbers.insert(unit.number); });
    std::size_t newcomers = 0;
    const auto admit = [&](std::vector<UnitPlan>& units) {
        newcomers += units.size();
        for (UnitPlan& unit : units) {
            if (numbers.contains(unit.number)) unit.number.reset();
        }
    };
    SidePlan& plan = scenario.sides[side];
    for (DivisionPlan& division : forces.divisions) {
        if (std::ranges::count(plan.divisions, division.name, &DivisionPlan::name) == 0)
            plan.divisions.push_back(std::move(division));
    }
    for (BrigadePlan& brigade : forces.brigades) {
        brigade.name = unused_name(plan.brigades, brigade.name);
        admit(brigade.units);
        plan.brigades.push_back(std::move(brigade));
    }
    admit(forces.units);
    plan.units.insert(plan.units.end(), forces.units.begin(), forces.units.end());
    place_newcomers(scenario, side, newcomers);
}

}  // namespace adjutant
