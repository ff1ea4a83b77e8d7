#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/book/scope.h"
#include "core/engine/odds_case.h"
#include "core/rules/club/worth.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::club {
namespace {

Deed deed_named(const Rules& rules, const std::string& name) {
    std::vector<std::string> names;
    std::ranges::transform(rules.book.actions, std::back_inserter(names), &book::Action::name);
    const auto found = std::ranges::find(names, book::key_from(name), book::key_from);
    if (found != names.end()) return static_cast<Deed>(found - names.begin());
    throw InputError(fmt::format("The rule book has no action \"{}\". {}", excerpt(name),
                                 names.empty() ? "It has none at all." : did_you_mean(name, names)));
}

/// The first of that role which is open to the unit.
Deed deed_for(const Scene& scene, Role role) {
    for (Deed deed = 0; deed < scene.rules.actions.size(); ++deed) {
        const BoundAction& action = scene.rules.actions[deed];
        if (scene.rules.book.actions[deed].role == role && action.reach.has_value() == (scene.target != nullptr) &&
            scene.holds(action.when))
            return deed;
    }
    throw InputError(
        fmt::format("Unit {} has no action whose role is {}, as it stands. Ask for one by name, with "
                    "\"odds FILE action NAME\".",
                    scene.unit.number.value, key_of(book::role_keys, role)));
}

/// Any name that the action's formulas could use, or the target's side of a fact as "target.FACT".
Name name_given(const Rules& rules, Deed deed, const std::string& text) {
    const book::Action& action = rules.book.actions[deed];
    for (std::size_t fact = 0; fact < action.ask.size(); ++fact) {
        if (text == "target." + action.ask[fact].key) return {Name::Is::fact, Party::target, fact};
    }
    const book::Scope scope(rules.book, &action);
    const std::vector<std::string> names = scope.names();
    if (std::ranges::count(names, text) > 0 && text != "score") return scope.bind(text, "", false, 0, 0).names[0];
    throw InputError(fmt::format("\"{}\" has no fact \"{}\". Did you mean \"{}\"?", action.name, excerpt(text),
                                 nearest_word(text, names)));
}

}  // namespace

Experiment experiment_for(const Battle& battle, const Rules& rules, const OddsCase& odds) {
    allow_only(odds, {OddsOption::commander_distance});
    if (odds.units.size() > 1 || odds.targets.size() > 1)
        throw InputError("In a club's own rules one unit fights one. Name one on each side.");
    const Unit& unit = battle[odds.units[0]];
    const Unit* target = odds.targets.empty() ? nullptr : &battle[odds.targets[0]];
    std::vector<Given> given;
    if (odds.distance)
        given.push_back({{Name::Is::distance}, *odds.distance <= slack ? 0 : odds.distance->in_inches()});
    if (odds.kind == OddsKind::melee) given = {{{Name::Is::distance}, 0}};
    if (target != nullptr)
        given.push_back({{Name::Is::cover, Party::target}, odds.ground.has_any(cover_ground) ? 1.0 : 0});
    const Deed deed =
        odds.kind == OddsKind::action
            ? deed_named(rules, odds.action)
            : deed_for({battle, rules, unit, target, given},
                       std::array{Role::fire, Role::melee, Role::morale}[static_cast<std::size_t>(odds.kind)]);
    if (rules.actions[deed].reach.has_value() != (target != nullptr)) {
        throw InputError(
            fmt::format(fmt::runtime(target != nullptr ? "\"{}\" has no target. Name only the unit."
                                                       : "\"{}\" needs a target. Name one after the unit."),
                        rules.book.actions[deed].name));
    }
    for (const Stat& stat : odds.given) given.insert(given.begin(), {name_given(rules, deed, stat.name), stat.value});

    const Scene scene{battle, rules, unit, target, given};
    const Throwing throwing = throwing_for(scene, deed);
    const auto shares = spread_of(throwing);
    Experiment experiment{.least = shares->front().score};
    std::vector<int> results(static_cast<std::size_t>(shares->back().score - experiment.least + 1));
    double passing = 0;
    for (const auto [score, chance] : *shares) {
        int& result = results[static_cast<std::size_t>(score - experiment.least)];
        if (odds.kind == OddsKind::action) {
            result = score - experiment.least;
        } else if (odds.kind == OddsKind::melee) {
            result = static_cast<int>(winner_of(scene, deed, throwing, score));
        } else {
            result = throwing.pool && odds.kind == OddsKind::fire ? score
                     : passes(scene, deed, throwing, score)       ? 1
                                                                  : 0;
        }
        if (odds.kind == OddsKind::morale) passing += chance * result;
    }
    experiment.level = static_cast<int>(std::lround(passing * 100));
    experiment.trial = [throwing, results, least = experiment.least](Chance& chance) {
        // The chance of a score may be too small to have been kept.
        const int place = std::clamp(throw_for_score(chance, throwing) - least, 0, count_of(results) - 1);
        return results[static_cast<std::size_t>(place)];
    };
    experiment.result = [&action = rules.actions[deed], throwing](int score) {
        const std::optional<std::size_t> row = throwing.row_of(score);
        return row ? action.rows[*row].label : "no effect";
    };
    return experiment;
}

}  // namespace adjutant::club
