#include "core/opponent/simulate/book_trial.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/book/book_file.h"
#include "core/book/slips.h"
#include "core/engine/rule_fault.h"
#include "core/opponent/simulate/simulate.h"
#include "core/rules/catalogue.h"
#include "core/text/wording.h"

namespace adjutant {

Scenario trial_scenario(const std::string& book_text) {
    constexpr int fewest_units = 6;
    const book::Book book = book::read_book(book_text, "The rule book");
    const int types = count_of(book.types);
    const int units = (fewest_units + types - 1) / types * types;
    const int stands = std::ranges::max(book.types, {}, &book::Type::stands).stands;
    const Length frontage = std::min(inches(2 * stands + 2), inches(20));
    const Point centre{frontage * units / 2 + inches(6), inches(24)};
    Scenario scenario{.title = book.title + ": a trial",
                      .rules = book_text,
                      .table = Size{centre.x * 2, centre.y * 2},
                      .sides = {{.name = "Blue", .baseline = Edge::north}, {.name = "Red", .baseline = Edge::south}}};
    const Box box = Box{centre, centre}.grown(inches(4));
    scenario.terrain.push_back({.kind = TerrainKind::town, .name = "The village", .objective = true});
    scenario.terrain[0].outline = {
        box.north_west, {box.south_east.x, box.north_west.y}, box.south_east, {box.north_west.x, box.south_east.y}};
    for (const Side side : both_sides) {
        const bool north = side == Side::first;
        BrigadePlan& brigade = scenario.sides[side].brigades.emplace_back();
        brigade.name = scenario.sides[side].name + " Brigade";
        for (int place = 0; place < units; ++place) {
            const std::string& type = book.types[static_cast<std::size_t>(place % types)].key;
            UnitPlan& unit =
                brigade.units.emplace_back(UnitPlan{.name = ordinal(place / types + 1) + ' ' + type, .type = type});
            unit.at = {inches(6) + frontage * (2 * place + 1) / 2, centre.y + inches(north ? -13 : 13)};
            unit.facing = Facing(north ? 180 : 0);
        }
    }
    return scenario;
}

BookTrial try_book(const std::string& book_text) {
    constexpr int most_battles = 24;
    constexpr int bounds_in_all = 300;
    constexpr int units_in_all = 400;
    const book::Book book = book::read_book(book_text, "The rule book");
    Position start = muster(trial_scenario(book_text));
    start.battle.last_bound = std::min(start.battle.last_bound, bounds_in_all / 10);
    BookTrial trial{
        std::clamp(std::min(bounds_in_all / start.battle.last_bound, units_in_all / count_of(start.battle.units)), 3,
                   most_battles)};
    trial.thrown.resize(book.actions.size());
    const auto rules = watched_rules(book_text, [&](std::size_t action) { ++trial.thrown[action]; });
    bool anyone_moved = false;
    for (int number = 0; number < trial.battles; ++number) {
        Battle battle = start.battle;
        const std::array<std::optional<Side>, 3> at_random{Side::first, Side::second, std::nullopt};
        try {
            play_out(battle, *rules, static_cast<std::uint64_t>(number),
                     at_random[static_cast<std::size_t>(number % 3)]);
            anyone_moved =
                anyone_moved || !std::ranges::equal(battle.units, start.battle.units, {}, &Unit::pose, &Unit::pose);
        } catch (const RuleFault& fault) {
            const std::string text = fmt::format("In a trial battle: {}", fault.what());
            if (std::ranges::count(trial.faults, text) == 0) trial.faults.push_back(text);
        }
    }
    const bool stood_still = !anyone_moved && trial.faults.empty();
    if (stood_still)
        trial.warnings.push_back(
            fmt::format("No unit moved in {}. Check how far a unit may move, and whatever lets it.",
                        counted(trial.battles, "trial battle")));
    for (std::size_t index = 0; index < book.actions.size() && trial.faults.empty(); ++index) {
        const book::Action& action = book.actions[index];
        if (trial.thrown[index] > 0 || (stood_still && !action.reach.empty())) continue;
        trial.warnings.push_back(
            fmt::format("Action \"{}\" never occurred in {}. {}", action.name, counted(trial.battles, "trial battle"),
                        action.by == book::TakenBy::call ? "Check that a result, a track or a card calls for it."
                                                         : "Check its reach, and whether its \"when\" can ever hold."));
    }
    const book::Slips slips = book::slips_in(book_text);
    trial.faults.insert(trial.faults.begin(), slips.faults.begin(), slips.faults.end());
    trial.warnings.insert(trial.warnings.end(), slips.warnings.begin(), slips.warnings.end());
    return trial;
}

}  // namespace adjutant
