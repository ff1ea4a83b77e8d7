#include "core/scenario/problems.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/book/book_file.h"
#include "core/model/limits.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant {
namespace {

constexpr std::size_t most_problems = 50;

bool is_blank(std::string_view name) {
    return name.find_first_not_of(" \t") == std::string_view::npos;
}

bool is_color(std::string_view color) {
    const std::string text = lowered(color);
    if (!text.starts_with('#')) return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    return (text.size() == 7 || text.size() == 4) && text.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
}

int stands_in(const StandsPlan& plan) {
    const int* count = std::get_if<int>(&plan);
    return count != nullptr ? *count : std::get<Stands>(plan).total();
}

template <class Specs>
std::vector<std::string> keys_in(const Specs& specs) {
    std::vector<std::string> keys;
    keys.reserve(specs.size());
    for (const auto& spec : specs) keys.emplace_back(spec.key);
    return keys;
}

/// The house rule that a refusal names first.
std::string house_rule_in(std::string_view message, std::span<const RuleSetting> settings) {
    std::size_t earliest = std::string_view::npos;
    std::string key;
    for (const RuleSetting& setting : settings) {
        const std::size_t at = message.find(setting.key);
        if (at == std::string_view::npos || at > earliest) continue;
        if (at < earliest || setting.key.size() > key.size()) key = setting.key;
        earliest = at;
    }
    return key;
}

class FaultFinder {
public:
    FaultFinder(const Scenario& scenario, const Position& empty)
        : scenario_(scenario), rules_(declaration_of(*empty.rules)), table_(empty.battle.table) {}

    std::vector<Problem> run() {
        if (is_blank(scenario_.title)) report({}, "title", "The scenario has no title. Give it one.");
        for (std::size_t i = 0; i < scenario_.terrain.size(); ++i) check_terrain({.terrain = i}, scenario_.terrain[i]);
        for (const Side side : both_sides) check_side(side);
        int units = 0;
        for_each_unit(scenario_, [&](const Place& place, const UnitPlan& unit) {
            if (++units == limits::units + 1) {
                report(place, "", "A battle may have {} units at most. Remove some.", with_commas(limits::units));
            }
            if (faults_.size() < most_problems) check_unit(place, unit);
        });
        return std::move(faults_);
    }

private:
    template <class... Values>
    void report(const Place& place, std::string_view key, fmt::format_string<Values...> text, Values&&... values) {
        if (faults_.size() == most_problems) return;
        faults_.push_back({place, std::string(key), fmt::format(text, std::forward<Values>(values)...)});
    }

    bool is_off_table(Point point) const { return !Box{{}, {table_.width, table_.depth}}.holds(point); }

    void check_terrain(const Place& place, const Terrain& terrain) {
        const int fewest = may_be_path(terrain.kind) ? 2 : 3;
        if (count_of(terrain.outline) >= fewest) return;
        report(place, "outline", "The outline of this {} needs {} points or more.", key_of(terrain_keys, terrain.kind),
               fewest);
    }

    void check_name(const Place& place, std::string_view what, const std::string& name, std::set<std::string>& taken) {
        if (is_blank(name)) {
            report(place, "name", "A {} has no name. Give it one.", what);
        } else if (!taken.insert(name).second) {
            report(place, "name", "There is already a {} named \"{}\". Give each its own name.", what, name);
        }
    }

    void check_side(Side side) {
        const SidePlan& plan = scenario_.sides[side];
        check_name({.side = side}, "side", plan.name, side_names_);
        if (!is_color(plan.color)) {
            report({.side = side}, "color", "\"{}\" is not a colour. Write one as \"#2b5797\" or \"navy\".",
                   plan.color);
        }
        if (side == Side::second && plan.baseline && plan.baseline == scenario_.sides.first.baseline) {
            report({.side = side}, "baseline", "Both sides have the same baseline. Give one of them another edge.");
        }
        std::set<std::string> divisions;
        for (std::size_t i = 0; i < plan.divisions.size(); ++i) {
            check_name({.side = side, .division = i}, "division", plan.divisions[i].name, divisions);
        }
        std::set<std::string> brigades;
        for (std::size_t i = 0; i < plan.brigades.size() && faults_.size() < most_problems; ++i) {
            const Place place{.side = side, .brigade = i};
            check_name(place, "brigade", plan.brigades[i].name, brigades);
            check_brigade(place, plan.brigades[i], divisions);
        }
    }

    void check_brigade(const Place& place, const BrigadePlan& brigade, const std::set<std::string>& divisions) {
        if (!brigade.division.empty() && !divisions.contains(brigade.division)) {
            const std::vector<std::string> names(divisions.begin(), divisions.end());
            report(place, "division", "This side has no division \"{}\". {}", brigade.division,
                   names.empty() ? "Add it under [[side.division]]." : did_you_mean(brigade.division, names));
        }
        if (brigade.late && brigade.enters && is_off_table(*brigade.enters)) {
            report(place, "enters", "{} would come on off the table, which is {} by {}. Move the place.", brigade.name,
                   to_text(table_.width), to_text(table_.depth));
        }
        check_gauge(place, "officers", brigade.officers);
        check_gauge(place, "efficiency", brigade.efficiency);
        if (brigade.commander_with &&
            std::ranges::find(brigade.units, brigade.commander_with, &UnitPlan::number) == brigade.units.end()) {
            report(place, "commander_with", "{} has no unit {} for its commander to be with. Name one of its own.",
                   brigade.name, brigade.commander_with->value);
        }
    }

    void check_gauge(const Place& place, std::string_view key, std::optional<int> value) {
        if (!value) return;
        const CounterSpec* counter = rules_.counter(Owner::brigade, key);
        if (counter == nullptr) {
            report(place, key, "The {} rules have no \"{}\". Remove it.", rules_.key, key);
        } else if (*value > counter->most) {
            report(place, key, "\"{}\" may be {} at most. Lower it, or raise the limit by a house rule.", key,
                   counter->most);
        }
    }

    void check_unit(const Place& place, const UnitPlan& unit) {
        if (is_blank(unit.name)) report(place, "name", "A unit has no name. Give it one.");
        if (unit.number) {
            const auto [holder, fresh] = numbers_.emplace(*unit.number, &unit);
            if (!fresh) {
                report(place, "number", "Number {} already belongs to {}. Give {} another.", unit.number->value,
                       holder->second->name, unit.name);
            }
        }
        check_type(place, unit);
        check_stands(place, "stands", unit.stands);
        check_stands(place, "stands_lost", unit.stands_lost);
        if (unit.stands && stands_in(*unit.stands) == 0) {
            report(place, "stands", "{} has no stands. Give it one or more, or remove it.", unit.name);
        }
        if (unit.markers.value_or(0) > 0 && !rules_.uses_markers) {
            report(place, "markers", "The {} rules have no markers. Take them off {}.", rules_.key, unit.name);
        }
        if (!unit.player.empty() && place.brigade)
            report(place, "player", "{} is in a brigade, whose player commands it. Take its own away.", unit.name);
        if (unit.hidden && !rules_.hides_units) {
            report(place, "hidden", "The {} rules hide no units. Show {}, or put it in reserve.", rules_.key,
                   unit.name);
        }
        if (unit.at && is_off_table(*unit.at)) {
            report(place, "at", "{} is off the table, which is {} by {}. Move it on.", unit.name, to_text(table_.width),
                   to_text(table_.depth));
        }
        if (unit.reserves) check_reserves(place, *unit.reserves);
        for (const Stat& stat : unit.stats) {
            if (std::ranges::count(rules_.stats, stat.name) > 0) continue;
            report(place, "stats." + stat.name, "The {} rules have no stat \"{}\". {}", rules_.key, excerpt(stat.name),
                   rules_.stats.empty() ? "Remove it." : did_you_mean(stat.name, rules_.stats));
        }
    }

    void check_type(const Place& place, const UnitPlan& unit) {
        const TypeSpec* type = rules_.type(unit.type);
        if (type == nullptr) {
            report(place, "type", "The {} rules have no type \"{}\". {}", rules_.key, excerpt(unit.type),
                   did_you_mean(unit.type, keys_in(rules_.types)));
            return;
        }
        std::map<std::string, std::string> states = unit.states;
        if (unit.formation) states["formation"] = key_of(formation_keys, *unit.formation);
        for (const auto& [name, value] : states) {
            std::vector<std::string> values;
            if (const CounterSpec* state = rules_.state(name)) {
                values.assign(state->values.begin(), state->values.end());
            } else if (name == "formation") {
                for (const Formation each : type->formations) values.emplace_back(key_of(formation_keys, each));
            }
            if (values.empty()) {
                report(place, "states", "The {} rules have no state \"{}\". Remove it.", rules_.key, excerpt(name));
            } else if (std::ranges::count(values, folded(value), folded) == 0) {
                report(place, name == "formation" ? name : "states", "A unit of type {} has no {} \"{}\". Use {}.",
                       unit.type, name, excerpt(value), joined(values, " or "));
            }
        }
    }

    void check_stands(const Place& place, std::string_view key, const std::optional<StandsPlan>& stands) {
        if (stands && std::holds_alternative<Stands>(*stands) && !rules_.mixed_stands) {
            report(place, key, "The {} rules do not mix stands. Give \"{}\" as one number.", rules_.key, key);
        }
    }

    void check_reserves(const Place& place, std::span<const ReserveLine> reserves) {
        for (const ReserveLine& line : reserves) {
            if (std::ranges::find(rules_.situations, line.situation, &SituationSpec::key) != rules_.situations.end()) {
                continue;
            }
            report(
                place, "reserves." + line.situation, "The {} rules have no reserve points for \"{}\". {}", rules_.key,
                excerpt(line.situation),
                rules_.situations.empty() ? "Remove them." : did_you_mean(line.situation, keys_in(rules_.situations)));
            return;
        }
    }

    const Scenario& scenario_;
    const Declaration& rules_;
    Size table_;
    std::set<std::string> side_names_;
    std::map<UnitNumber, const UnitPlan*> numbers_;
    std::vector<Problem> faults_;
};

}  // namespace

Position empty_table(const Scenario& scenario) {
    return muster({.title = scenario.title,
                   .rules = scenario.rules,
                   .table = scenario.table,
                   .base = scenario.base,
                   .house_rules = scenario.house_rules,
                   .sides = {{.name = "First"}, {.name = "Second"}}});
}

std::vector<Problem> faults_of(const Scenario& scenario) {
    std::vector<std::string> keys(rule_set_keys().begin(), rule_set_keys().end());
    if (!book::is_rule_book(scenario.rules) && std::ranges::find(keys, scenario.rules) == keys.end()) {
        keys.insert(keys.end(), book::built_in_books().begin(), book::built_in_books().end());
        return {{{},
                 "rules",
                 fmt::format("There are no rules \"{}\". {}", excerpt(scenario.rules),
                             did_you_mean(scenario.rules, keys))}};
    }
    try {
        const Position empty = empty_table(scenario);
        const std::vector<Problem> faults = FaultFinder(scenario, empty).run();
        return faults.empty() ? script_faults(scenario) : faults;
    } catch (const InputError& error) {
        return {{{}, "house_rules." + house_rule_in(error.what(), scenario.house_rules), error.what()}};
    }
}

}  // namespace adjutant
