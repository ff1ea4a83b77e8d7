#include "core/generator/forces.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/army/army_list.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::generator {
namespace {

int size_of(const BrigadePlan& brigade) {
    return count_of(brigade.units);
}

/// For a rule book, which says nothing of how common each type is.
std::vector<UnitPlan> troops_by_symbol(const Declaration& rules, std::span<const std::string> leaders, Dice& dice) {
    using enum Symbol;
    std::vector<UnitPlan> troops;
    for (const Symbol symbol : {foot, foot, light_foot, foot, light_foot, gun, horse, horse, tank, foot, tank, foot}) {
        std::vector<const TypeSpec*> types;
        for (const TypeSpec& type : rules.types) {
            if (type.symbol == symbol &&
                (leaders.size() == rules.types.size() || std::ranges::count(leaders, type.key) == 0))
                types.push_back(&type);
        }
        if (types.empty()) continue;
        std::string name = types[dice.any_of(types.size())]->key;
        troops.push_back({.type = name});
        std::ranges::replace(name, '-', ' ');
        troops.back().name = capitalized(name);
    }
    return troops;
}

void make_fresh(BrigadePlan& brigade) {
    brigade = {.name = brigade.name,
               .division = brigade.division,
               .commander = brigade.commander,
               .player = brigade.player,
               .units = std::move(brigade.units)};
    for (UnitPlan& unit : brigade.units) {
        unit.formation.reset();
        unit.markers.reset();
        unit.at.reset();
        unit.facing.reset();
        unit.hidden = unit.reserve = false;
    }
}

/// The second half of its units, as a brigade of their own.
BrigadePlan split_off(BrigadePlan& brigade, std::span<const BrigadePlan> others) {
    BrigadePlan half{.division = brigade.division};
    for (int number = 1; half.name.empty() || std::ranges::count(others, half.name, &BrigadePlan::name) > 0; ++number)
        half.name = fmt::format("{} Detachment", ordinal(number));
    const auto middle = brigade.units.begin() + (size_of(brigade) + (brigade.name.empty() ? 0 : 1)) / 2;
    half.units.assign(middle, brigade.units.end());
    brigade.units.erase(middle, brigade.units.end());
    for (UnitPlan& unit : half.units) unit.player.clear();
    return half;
}

}  // namespace

OwnForces load_forces(const std::filesystem::path& file, const std::string& rules) {
    if (std::ranges::count(built_in_scenarios(), path_text(file)) > 0 || kind_to_open(file) == FileKind::scenario) {
        LoadedScenario loaded = load_scenario(file);
        return {std::move(loaded.scenario), std::vector(loaded.note.empty() ? 0 : 1, loaded.note)};
    }
    const army::Workbook book = army::load_workbook(file);
    const army::Layout layout = army::find_layout(book, {.rules = rules});
    army::ImportedList list =
        layout.unclear.empty() ? army::import_list(book, layout, {.rules = rules}) : army::ImportedList{};
    if (const std::string unclear = layout.unclear + list.unclear; !unclear.empty()) {
        throw InputError(fmt::format("{} must first be imported as a scenario, where this can be settled: {}",
                                     path_text(file), unclear));
    }
    return {std::move(list.scenario), std::move(list.notes)};
}

int units_of(const SidePlan& side) {
    int units = count_of(side.units);
    for (const BrigadePlan& brigade : side.brigades) units += size_of(brigade);
    return units;
}

PerSide<SidePlan> raise_armies(const Period& period, const Declaration& rules, int units, Dice& dice) {
    PerSide<SidePlan> armies = period.sides;
    const int usual_size = period.troops.empty() ? 3 : std::max(3, count_of(rules.standard_brigade));
    const std::vector<UnitPlan> troops =
        period.troops.empty() ? troops_by_symbol(rules, period.leaders, dice) : period.troops;
    for (const Side side : both_sides) {
        // A small army has a fair sample of them.
        const int round = std::min(units, count_of(troops));
        const int offset = between(dice, 0, count_of(troops) - 1);
        BrigadePlan unattached;
        std::vector<UnitPlan> line;
        for (int count = 0, number = 0; count < units; ++count) {
            UnitPlan unit = troops[static_cast<std::size_t>((count % round * count_of(troops) + offset) / round)];
            number += dice.roll(4);
            unit.name = ordinal(number) + ' ' + unit.name;
            (unit.type == period.unattached ? unattached.units : line).push_back(std::move(unit));
        }
        // The first unit is the last to be left out.
        if (!period.leaders.empty()) line.front() = {.name = capitalized(period.leaders[0]), .type = period.leaders[0]};
        std::vector<BrigadePlan>& brigades = armies[side].brigades;
        brigades.resize(static_cast<std::size_t>(std::max(1, (count_of(line) + usual_size / 2) / usual_size)));
        for (std::size_t i = 0; i < line.size(); ++i)
            brigades[i * brigades.size() / line.size()].units.push_back(line[i]);
        for (int number = 0; BrigadePlan & brigade : brigades)
            brigade.name = fmt::format("{} {}", ordinal(++number), capitalized(rules.brigade_word));
        if (size_of(unattached) > 0) brigades.insert(brigades.begin() + 1, std::move(unattached));
    }
    return armies;
}

PerSide<SidePlan> own_armies(const Scenario& forces, const Period& period, Dice& dice) {
    PerSide<SidePlan> armies = forces.sides;
    for (const Side side : both_sides) {
        SidePlan& army = armies[side];
        shuffle_by(dice, army.brigades);
        army.brigades.insert(army.brigades.begin() + (army.brigades.empty() ? 0 : 1),
                             {.units = std::exchange(army.units, {})});
        std::erase_if(army.brigades, [](const BrigadePlan& brigade) { return brigade.units.empty(); });
        std::ranges::for_each(army.brigades, make_fresh);
        if (army.color.empty()) army.color = side == Side::first ? "#2b579a" : "#b5402f";
    }
    if (units_of(armies.first) > 0 && units_of(armies.second) > 0) return armies;
    SidePlan all = armies[units_of(armies.first) > 0 ? Side::first : Side::second];
    if (units_of(all) < 2) throw InputError("The forces have fewer than two units, so there can be no battle.");
    if (all.brigades.size() == 1) all.brigades.push_back(split_off(all.brigades[0], all.brigades));
    armies = period.sides;
    for (BrigadePlan& brigade : all.brigades) {
        SidePlan& army = armies[units_of(armies.first) <= units_of(armies.second) ? Side::first : Side::second];
        army.divisions = all.divisions;
        army.brigades.push_back(std::move(brigade));
    }
    return armies;
}

SidePlan detachment(SidePlan army, int units, int commands) {
    std::vector<BrigadePlan> all = std::exchange(army.brigades, {});
    std::vector<BrigadePlan>& brigades = army.brigades;
    const auto named = [&] { return count_of(brigades) - std::ranges::count(brigades, "", &BrigadePlan::name); };
    const auto largest = [&]() -> BrigadePlan& { return *std::ranges::max_element(brigades, {}, size_of); };
    for (BrigadePlan& brigade : all) {
        const bool is_wanted = brigade.name.empty() ? units > 3 * commands : named() < commands;
        if (is_wanted || (units_of(army) < units && !brigade.name.empty()))
            brigades.push_back(std::exchange(brigade, {}));
    }
    for (BrigadePlan& brigade : all) {
        if (size_of(brigade) > 0 && units_of(army) < units) brigades.push_back(std::move(brigade));
    }
    while (units_of(army) > units) largest().units.pop_back();
    while (named() < commands && (size_of(largest()) > 1 || named() < count_of(brigades))) {
        BrigadePlan& whole = size_of(largest()) > 1 ? largest() : *std::ranges::find(brigades, "", &BrigadePlan::name);
        brigades.push_back(split_off(whole, brigades));
        std::erase_if(brigades, [](const BrigadePlan& brigade) { return brigade.units.empty(); });
    }
    std::erase_if(brigades, [](const BrigadePlan& brigade) { return brigade.units.empty(); });
    std::erase_if(army.divisions, [&](const DivisionPlan& division) {
        return std::ranges::count(brigades, division.name, &BrigadePlan::division) == 0;
    });
    return army;
}

}  // namespace adjutant::generator
