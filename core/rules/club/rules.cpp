#include "core/rules/club/rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/rules/club/result_worth.h"
#include "core/text/wording.h"

namespace adjutant::club {
namespace {

bool takes_from_zone(const book::BoundRow& row) {
    return std::ranges::count(row.unit.amounts, book::Does::from_zone, &book::BoundAmount::does) > 0;
}

Rules::PerAction about_action(const book::Action& action, const BoundAction& bound) {
    const bool pool = action.kind == book::ThrowKind::pool;
    Rules::PerAction about{.brings_back = !bound.reach && std::ranges::any_of(bound.rows, takes_from_zone),
                           .condition = bound.when ? bound.when->in_words() : "",
                           .which_unit = capitalized(action.name) + ": which unit?",
                           .verb = action.role == Role::fire    ? "fires on"
                                   : action.role == Role::melee ? "fights"
                                   : bound.reach                ? fmt::format("takes “{}” against", action.name)
                                                                : fmt::format("throws for “{}”", action.name),
                           .example = pool                                  ? "hits 2"
                                      : action.kind == book::ThrowKind::sum ? "4"
                                                                            : "5-2"};
    // A line would part a word that has digits in it.
    for (const book::Fact& fact : action.ask)
        about.fact_words.push_back(
            fact.key.find_first_of("0123456789") == std::string::npos ? lowered(fact.key) : book::key_from(fact.key));
    return about;
}

Rules::PerPhase about_phase(const Rules& rules, std::size_t phase) {
    Rules::PerPhase about{.acts = {phase == rules.move_phase, false}};
    std::vector<std::string> choices{phase == rules.move_phase ? "move" : ""};
    std::vector<std::string> sentences{phase == rules.move_phase ? "The active side moves." : ""};
    for (std::size_t deck = 0; deck < rules.decks.size(); ++deck) {
        if (rules.decks[deck].phase == phase)
            sentences.push_back(fmt::format("Draw from the {} deck.", rules.book.decks[deck].name));
    }
    for (BookAction which = 0; which < rules.actions.size(); ++which) {
        const book::Action& action = rules.book.actions[which];
        if (rules.actions[which].phase != phase || action.by == book::TakenBy::call) continue;
        about.book_actions.push_back(which);
        about.acts.first = about.acts.first || action.by != book::TakenBy::other;
        about.acts.second = about.acts.second || action.by != book::TakenBy::active;
        choices.push_back(action.name);
        constexpr std::array whose{"the active side", "the other side", "both sides"};
        sentences.push_back(fmt::format("{}{}, by {}.", capitalized(action.name), action.must ? " must be taken" : "",
                                        whose[static_cast<std::size_t>(action.by)]));
    }
    about.title = joined(choices, ", or ");
    about.help = joined(sentences, " ");
    if (about.title.empty()) about.title = rules.book.phases[phase];
    if (about.help.empty()) about.help = "The rule book has nothing to throw for in this phase.";
    return about;
}

/// The key of its role if that is free in its phase, or else a letter of its name, or else any that the desk can spare.
char hotkey_for(const book::Action& action, const std::string& in_phase, const std::string& in_book) {
    constexpr std::string_view spare = "FATRBDGHJPQSXZ";
    std::string wanted(action.role == Role::none ? "" : spare.substr(static_cast<std::size_t>(action.role) - 1, 1));
    for (const char letter : lowered(action.name)) {
        if (letter >= 'a' && letter <= 'z') wanted += static_cast<char>(letter - 'a' + 'A');
    }
    wanted += spare;
    for (const std::string* taken : {&in_book, &in_phase}) {
        for (const char key : wanted) {
            if (spare.find(key) != std::string_view::npos && taken->find(key) == std::string::npos) return key;
        }
    }
    return 0;
}

void declare_actions(Declaration& declaration, const Rules& rules) {
    constexpr std::array<std::string_view, 5> role_verbs{"", "fire", "melee", "test", "rally"};
    std::vector<std::string> keys_in_phase(rules.per_phase.size());
    std::string keys_in_book;
    for (BookAction which = 0; which < rules.actions.size(); ++which) {
        const book::Action& action = rules.book.actions[which];
        const BoundAction& bound = rules.actions[which];
        const Rules::PerAction& about = rules.per_action[which];
        const char key = hotkey_for(action, keys_in_phase[bound.phase], keys_in_book);
        keys_in_phase[bound.phase] += key;
        keys_in_book += key;
        const bool is_called_test = bound.called && action.role == Role::morale && !bound.when;
        declaration.actions.push_back(
            {.key = bound.key,
             .hotkey = key,
             .label = action.name,
             .needs = bound.reach ? Needs::unit_and_target : Needs::own_unit,
             .which_unit = about.which_unit,
             .which_target = "Against whom?",
             .verb = about.verb,
             .line = {.example = about.example, .also = key_of(role_verbs, action.role)},
             .compelled = action.by == book::TakenBy::call || is_called_test || (action.must && !bound.reach),
             .fires = action.role == Role::fire});
        if (action.role == Role::fire && declaration.fire_action == act::move)
            declaration.fire_action = action_of(which);
    }
}

DeckSpec deck_spec(const book::Deck& deck) {
    constexpr std::string_view keys = "123456789ABDEFGHJMPQ";
    static_assert(keys.size() == book::most::cards);
    DeckSpec spec{deck.name, deck.name};
    for (const book::Card& card : deck.cards) {
        const std::string effect = !card.text.empty()     ? card.text
                                   : !card.action.empty() ? "Calls for " + card.action + "."
                                   : card.stop            ? "No more cards are drawn."
                                                          : "Nothing happens.";
        spec.cards.push_back({card.title, "", effect, card.count, {}, keys[spec.cards.size()]});
    }
    return spec;
}

}  // namespace

Rules::Rules(book::BoundBook bound, const RuleValues& values, Watcher told)
    : BoundBook(std::move(bound)),
      slow(values.flag("move.rough_halves") ? rough_ground : Ground{}),
      all_round(values.flag("fire.all_round")),
      last_bound(values.number(last_bound_key)),
      break_percent(values.number("end.break_percent")),
      objective_points(values.number("end.objective_points")),
      unit_points(values.number("end.unit_points")),
      watcher(std::move(told)) {
    require_playable(std::min(values.length("base.width"), values.length("base.depth")) > Length{},
                     "a stand has no size. Raise base.width and base.depth.");
    for (std::size_t track = 0; track < tracks.size(); ++track) {
        per_track.push_back({first_track_slot + track, "track." + book.tracks[track].key, lowered(tracks[track].label),
                             worth_of_a_box(*this, track)});
    }
    for (BookAction which = 0; which < actions.size(); ++which) {
        per_action.push_back(about_action(book.actions[which], actions[which]));
        if (!morale_test && book.actions[which].role == Role::morale && !actions[which].reach) morale_test = which;
    }
    for (std::size_t phase = 0; phase < book.phases.size(); ++phase) {
        per_phase.push_back(about_phase(*this, phase));
        for (int bit = 1; const BookAction which : per_phase.back().book_actions) {
            if (book.actions[which].must) per_action[which].bit = bit *= 2;
        }
    }
}

std::size_t Rules::type_of(const Unit& unit) const {
    return static_cast<std::size_t>(std::ranges::find(book.types, unit.type, &book::Type::key) - book.types.begin());
}

const char* topic_of(Role role) {
    return std::array{"Actions", "Fire", "Melee", "Morale", "Rally"}[static_cast<std::size_t>(role)];
}

Declaration declare_rules(const Rules& rules) {
    const book::Book& book = rules.book;
    Declaration declaration{
        .key = "club",
        .name = book.title,
        .credit = book.credit.empty() ? std::string_view("A club's own rules") : book.credit,
        .zone = book.zone,
        .phases = {{"set-up", "Set-up",
                    "Lay out the table and hand round the data sheets. Drag any counter to where its figures stand.",
                    "Forces"}},
        .actions = {{"move", 'M', "Move", Needs::unit_and_place, "Who moves?", "", "", {"", "12"}},
                    {"enter", 'E', "March on", Needs::own_unit, "Who comes on?", "", "comes on"},
                    {.key = "card", .label = "Draw a card", .line = {"", "1"}, .compelled = true}},
        .counters = {declared(moved, {.key = "moved"}), declared(foe, {.key = "foe", .holds = Holds::unit}),
                     declared(acted, {.key = "acted"}), declared(called, {.key = "called"}),
                     declared(drawing, {.key = "drawing"})},
        .fire_action = act::move,
        .stats = rules.stats,
        .tests_on_d100 = false};
    for (std::size_t phase = 0; phase < book.phases.size(); ++phase) {
        declaration.phases.push_back({rules.phase_keys[phase], book.phases[phase], rules.per_phase[phase].help,
                                      phase == rules.move_phase ? "Moving" : "Phases"});
    }
    declare_actions(declaration, rules);
    for (std::size_t index = 0; index < book.tracks.size(); ++index) {
        const book::Track& track = book.tracks[index];
        declaration.counters.push_back(
            {.owner = std::array{Owner::unit, Owner::brigade, Owner::side}[static_cast<std::size_t>(track.of)],
             .slot = rules.per_track[index].slot,
             .key = rules.per_track[index].counter_key,
             .label = rules.tracks[index].label,
             .most = track.most,
             .shown = Shown::as_number,
             .full = track.most,
             .start = track.start});
    }
    for (const book::Deck& deck : book.decks) declaration.decks.push_back(deck_spec(deck));
    for (const book::Type& type : book.types)
        declaration.types.push_back({type.key, type.symbol, {{type.stands}}, 0, {formations_for(type.symbol).front()}});
    for (std::size_t place = 0; place < 3; ++place)
        declaration.standard_brigade.push_back(book.types[place % book.types.size()].key);
    return declaration;
}

}  // namespace adjutant::club
