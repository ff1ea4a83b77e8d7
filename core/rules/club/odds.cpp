// The cases whose odds can be asked of a rule book.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/book/scope.h"
#include "core/engine/odds_case.h"
#include "core/rules/club/chain.h"
#include "core/rules/club/result_worth.h"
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

/// By any name that the action's formulas could use, or the target's side of a fact as "target.FACT".
void add_given(std::vector<Given>& given, const Rules& rules, BookAction which, const Stat& stat) {
    const book::Action& action = rules.book.actions[which];
    const book::Scope scope(rules.book, &action);
    constexpr std::string_view theirs = "target.";
    const book::Scope::Entry* entry = scope.find(stat.name);
    const bool turned = entry == nullptr && stat.name.starts_with(theirs) && action.is_two_sided();
    if (turned) entry = scope.find(stat.name.substr(theirs.size()));
    if (entry == nullptr || entry->name.is_thrown() || entry->name.is == Name::Is::chart)
        throw InputError(fmt::format("\"{}\" has no fact \"{}\". Did you mean \"{}\"?", action.name, excerpt(stat.name),
                                     nearest_word(stat.name, scope.names())));
    const Name name = turned ? entry->name.turned() : entry->name;
    if (name.is == Name::Is::in_state) {
        given.insert(given.begin(), {{Name::Is::state, name.party, name.index},
                                     stat.value != 0   ? name.value
                                     : name.value == 0 ? 1.0
                                                       : 0.0});
        return;
    }
    given.insert(given.begin(), {name, stat.value});
    if (name.is == Name::Is::rear && stat.value != 0) given.insert(given.begin(), {{Name::Is::flank, name.party}, 1});
}

/// Numbers each thing that a trial comes to, as it first comes up.
Experiment of_results(std::function<std::pair<int, std::string>(Chance&)> trial) {
    const auto met = std::make_shared<std::vector<std::pair<int, std::string>>>();
    return {.trial =
                [met, trial = std::move(trial)](Chance& chance) {
                    const std::pair result = trial(chance);
                    const auto place = static_cast<int>(std::ranges::find(*met, result) - met->begin());
                    if (place == count_of(*met)) met->push_back(result);
                    return place;
                },
            .result = [met](int place) { return (*met)[static_cast<std::size_t>(place)]; }};
}

/// What an action could do to its target, with the actions that it calls for, apart from tests.
struct Menace {
    bool stands = false;
    std::set<std::size_t> tracks;
    std::set<std::pair<BookAction, Party>> followed;

    void add(const Rules& rules, BookAction which, Party victim) {
        if (rules.book.actions[which].role == Role::morale || !followed.emplace(which, victim).second) return;
        for (const book::BoundRow& row : rules.actions[which].rows) {
            row.each_consequence([&](const book::BoundConsequence& each) {
                for (const book::BoundAmount& amount : each.on(victim).amounts) {
                    if (amount.does == book::Does::track) tracks.insert(amount.track);
                    stands = stands || amount.does == book::Does::stands || amount.does == book::Does::to_zone;
                }
                if (each.on(victim).then) add(rules, *each.on(victim).then, Party::unit);
                if (each.on(other_than(victim)).then) add(rules, *each.on(other_than(victim)).then, Party::target);
            });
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
    const BoundAction& action = rules.actions[which];
    if ((odds.units.size() > 1 && !action.joins) ||
        (odds.targets.size() > 1 && (!action.joins || !rules.book.actions[which].is_two_sided())))
        throw InputError(
            fmt::format("No friend may join that side in \"{}\". Name one unit.", rules.book.actions[which].name));
    for (const Stat& stat : odds.given) add_given(given, rules, which, stat);

    const auto scene =
        [&battle, &rules, &unit, target,
         kept = std::make_shared<std::pair<std::vector<Given>, Parties>>(given, Parties{odds.units, odds.targets})] {
            return Scene{battle, rules, unit, target, kept->first, target != nullptr ? &kept->second : nullptr};
        };
    const Throwing throwing = throwing_for(scene(), which);
    const auto upshot = [scene, which](Chance& chance) { return try_action(scene(), which, chance); };
    // Where a row does something before the dice are thrown again, the next throw may have other numbers.
    const bool changes =
        std::ranges::any_of(action.rows, [](const book::BoundRow& row) { return row.again && !row.is_rethrow(); });
    const auto last_throw = [=](Chance& chance) {
        if (changes) return try_action(scene(), which, chance, Following::own_throws).last;
        const Thrown thrown = throw_to_the_end(chance, throwing);
        return Share{thrown, throwing.rows.row_of(thrown)};
    };
    if (odds.kind == OddsKind::melee)
        return {[upshot](Chance& chance) { return static_cast<int>(upshot(chance).winner); }};
    if (odds.kind == OddsKind::morale) {
        if (changes || std::ranges::any_of(action.rows, [](const auto& row) { return row.unit.then.has_value(); }))
            return {[upshot](Chance& chance) { return upshot(chance).harmed ? 0 : 1; }};
        return {[=](Chance& chance) { return passes(scene(), which, throwing, last_throw(chance)) ? 1 : 0; }};
    }
    if (odds.kind == OddsKind::fire) {
        if (throwing.hands.size() == 1) return {[last_throw](Chance& chance) { return last_throw(chance).thrown.own; }};
        const std::optional<std::size_t> track = track_of_hits(rules, which);
        Experiment experiment{[upshot, track](Chance& chance) {
            const Upshot came = upshot(chance);
            return track ? came.boxes[*track] : came.stands;
        }};
        if (!track) {
            experiment.result = [](int count) { return std::pair(count, counted(count, "stand") + " taken off"); };
        } else if (const std::string& noun = rules.per_track[*track].noun; noun != "hits") {
            experiment.result = [noun](int count) { return std::pair(count, fmt::format("{} {}", count, noun)); };
        }
        return experiment;
    }
    if (odds.told != Told::scores) {
        return of_results([scene, which, whose = odds.told == Told::unit ? 0U : 1U](Chance& chance) {
            return std::pair(0, try_action(scene(), which, chance, Following::everything_in_words).fates[whose]);
        });
    }
    return of_results([last_throw, &action](Chance& chance) {
        const Share share = last_throw(chance);
        return std::pair(share.thrown.score(), share.row ? action.rows[*share.row].label : "no effect");
    });
}

}  // namespace adjutant::club
