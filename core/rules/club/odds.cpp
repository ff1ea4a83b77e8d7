// The cases whose odds can be asked of a rule book.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/book/scope.h"
#include "core/engine/odds_case.h"
#include "core/rules/club/result_worth.h"
#include "core/rules/club/take_action.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::club {
namespace {

BookAction action_named(const Rules& rules, const std::string& name) {
    std::vector<std::string> names;
    std::ranges::transform(rules.book.actions, std::back_inserter(names), &book::Action::name);
    const auto found = std::ranges::find(names, book::key_from(name), book::key_from);
    if (found != names.end()) return static_cast<BookAction>(found - names.begin());
    throw InputError(fmt::format("The rule book has no action \"{}\". {}", excerpt(name),
                                 names.empty() ? "It has none at all." : did_you_mean(name, names)));
}

/// The first of that role which is open to the unit.
BookAction action_for(const Scene& scene, Role role) {
    for (BookAction which = 0; which < scene.rules.actions.size(); ++which) {
        const BoundAction& action = scene.rules.actions[which];
        if (scene.rules.book.actions[which].role == role && action.reach.has_value() == (scene.target != nullptr) &&
            scene.holds(action.when))
            return which;
    }
    throw InputError(
        fmt::format("Unit {} has no action whose role is {}, as it stands. Ask for one by name, with "
                    "\"odds FILE action NAME\".",
                    scene.unit.number.value, key_of(book::role_keys, role)));
}

/// Any name that the action's formulas could use, or the target's side of a fact as "target.FACT".
Name name_given(const Rules& rules, BookAction which, const std::string& text) {
    const book::Action& action = rules.book.actions[which];
    for (std::size_t fact = 0; fact < action.ask.size(); ++fact) {
        if (text == "target." + action.ask[fact].key) return {Name::Is::fact, Party::target, fact};
    }
    const book::Scope scope(rules.book, &action);
    const std::vector<std::string> names = scope.names();
    if (std::ranges::count(names, text) > 0 && text != "score") return scope.bind(text, "", false, 0, 0).names[0];
    throw InputError(fmt::format("\"{}\" has no fact \"{}\". Did you mean \"{}\"?", action.name, excerpt(text),
                                 nearest_word(text, names)));
}

/// What an action could do to its target, with the actions that it calls for, apart from tests.
struct Menace {
    bool stands = false;
    std::set<std::size_t> tracks;
    std::set<std::pair<BookAction, Party>> followed;

    void add(const Rules& rules, BookAction which, Party victim) {
        if (rules.book.actions[which].role == Role::morale || !followed.emplace(which, victim).second) return;
        for (const book::BoundRow& row : rules.actions[which].rows) {
            for (const book::BoundAmount& amount : row.on(victim).amounts) {
                if (amount.does == book::Does::track) tracks.insert(amount.track);
                stands = stands || amount.does == book::Does::stands || amount.does == book::Does::to_zone;
            }
            if (row.on(victim).then) add(rules, *row.on(victim).then, Party::unit);
            if (row.on(other_than(victim)).then) add(rules, *row.on(other_than(victim)).then, Party::target);
        }
    }
};

/// The track on which fire that is no pool is counted, or none if it is counted in stands.
std::optional<std::size_t> track_of_hits(const Rules& rules, BookAction which) {
    Menace menace;
    menace.add(rules, which, Party::target);
    for (const std::size_t track : menace.tracks) {
        if (lowered(rules.book.tracks[track].key) == "hits") return track;
    }
    if (menace.stands) return std::nullopt;
    if (menace.tracks.size() == 1) return *menace.tracks.begin();
    throw InputError(fmt::format(
        "\"{0}\" does not come to a number of hits. Ask for its results, with: odds FILE action \"{0}\" UNIT TARGET",
        rules.book.actions[which].name));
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
    if (odds.kind == OddsKind::melee)
        given = {{{Name::Is::distance}, 0}, {{Name::Is::engaged}, 1}, {{Name::Is::engaged, Party::target}, 1}};
    if (target != nullptr)
        given.push_back({{Name::Is::cover, Party::target}, odds.ground.has_any(cover_ground) ? 1.0 : 0});
    const BookAction which =
        odds.kind == OddsKind::action
            ? action_named(rules, odds.action)
            : action_for({battle, rules, unit, target, given},
                         std::array{Role::fire, Role::melee, Role::morale}[static_cast<std::size_t>(odds.kind)]);
    if (rules.actions[which].reach.has_value() != (target != nullptr)) {
        throw InputError(
            fmt::format(fmt::runtime(target != nullptr ? "\"{}\" has no target. Name only the unit."
                                                       : "\"{}\" needs a target. Name one after the unit."),
                        rules.book.actions[which].name));
    }
    for (const Stat& stat : odds.given) given.insert(given.begin(), {name_given(rules, which, stat.name), stat.value});

    const Scene scene{battle, rules, unit, target, given};
    const Throwing throwing = throwing_for(scene, which);
    const auto upshot = [&battle, &rules, &unit, target, given, which](Chance& chance) {
        return try_deed({battle, rules, unit, target, given}, which, chance);
    };
    if (odds.kind == OddsKind::melee)
        return {[upshot](Chance& chance) { return static_cast<int>(upshot(chance).winner); }};
    if (odds.kind == OddsKind::morale) {
        if (std::ranges::any_of(rules.actions[which].rows, [](const auto& row) { return row.unit.then.has_value(); }))
            return {[upshot](Chance& chance) { return upshot(chance).harmed ? 0 : 1; }};
        return {[&battle, &rules, &unit, given, which, throwing](Chance& chance) {
            return passes({battle, rules, unit, nullptr, given}, which, throwing, throw_for_score(chance, throwing))
                       ? 1
                       : 0;
        }};
    }
    if (odds.kind == OddsKind::fire) {
        if (throwing.pool) return {[throwing](Chance& chance) { return throw_for_score(chance, throwing); }};
        const std::optional<std::size_t> track = track_of_hits(rules, which);
        Experiment experiment{[upshot, track](Chance& chance) {
            const Upshot came = upshot(chance);
            return track ? came.boxes[*track] : came.stands;
        }};
        if (!track) {
            experiment.result = [](int count) { return counted(count, "stand") + " taken off"; };
        } else if (const std::string& noun = rules.per_track[*track].noun; noun != "hits") {
            experiment.result = [noun](int count) { return fmt::format("{} {}", count, noun); };
        }
        return experiment;
    }
    const auto shares = spread_of(throwing);
    Experiment experiment{.least = shares->front().score};
    experiment.trial = [throwing, least = experiment.least, greatest = shares->back().score](Chance& chance) {
        // The chance of a score may be too small to have been kept.
        return std::clamp(throw_for_score(chance, throwing), least, greatest) - least;
    };
    experiment.result = [&action = rules.actions[which], throwing](int score) {
        const std::optional<std::size_t> row = throwing.row_of(score);
        return row ? action.rows[*row].label : "no effect";
    };
    return experiment;
}

}  // namespace adjutant::club
