#include "core/rules/club/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "core/book/scope.h"
#include "core/rules/club/result_worth.h"
#include "core/text/wording.h"

namespace adjutant::club {
namespace {

bool takes_from_zone(const book::BoundRow& row) {
    return row.unit.has(book::Does::from_zone);
}

bool grants_a_move(const book::BoundBook& bound) {
    bool grants = false;
    const auto note = [&](const BoundEffects& one, const BoundEffects& other) {
        grants = grants || one.has(book::Does::move) || other.has(book::Does::move);
    };
    for (const book::BoundTrack& track : bound.tracks) note(track.full, track.empty);
    for (const BoundAction& action : bound.actions) {
        for (const book::BoundRow& row : action.rows)
            row.each_consequence([&](const auto& each) { note(each.unit, each.target); });
    }
    return grants;
}

int next_serial() {
    static std::atomic<int> last;
    return ++last;
}

Rules::PerAction about_action(const book::Action& action, const BoundAction& bound) {
    const bool pool = action.kind == book::ThrowKind::pool;
    Rules::PerAction about{.brings_back = !bound.reach && std::ranges::any_of(bound.rows, takes_from_zone),
                           .which_unit = capitalized(action.name) + ": which unit?",
                           .verb = action.role == Role::fire    ? "fires on"
                                   : action.role == Role::melee ? "fights"
                                   : bound.reach                ? fmt::format("takes “{}” against", action.name)
                                   : action.kind == book::ThrowKind::none ? fmt::format("takes “{}”", action.name)
                                                                          : fmt::format("throws for “{}”", action.name),
                           .example = pool                                   ? "hits 2"
                                      : action.kind == book::ThrowKind::none ? ""
                                      : !action.is_two_sided()               ? "4"
                                                                             : "5-2"};
    // A line would part a word that has digits in it.
    for (const book::Fact& fact : action.ask)
        about.fact_words.push_back(fact.key.find_first_of("0123456789") == std::string::npos
                                       ? lowered(book::word_for(fact.key))
                                       : book::key_from(fact.key));
    return about;
}

std::string turns_in_words(const book::Turns& turns) {
    constexpr std::array orders{"The sides take turns to activate a {0}, in one phase for both.",
                                "A token is drawn for each {0} of both sides, and says which side activates one.",
                                "The active side activates one {0} after another, until a result ends its turn."};
    return fmt::format(fmt::runtime(orders[static_cast<std::size_t>(turns.order)]),
                       turns.by_brigade ? "brigade" : "unit") +
           " Each unit may move, and then take one action.";
}

Rules::PerPhase about_phase(const Rules& rules, std::size_t phase) {
    const bool activates = phase == rules.activation_phase;
    const bool moves = activates || phase == rules.move_phase;
    Rules::PerPhase about{.acts = {moves, false}};
    std::vector<std::string> choices{moves ? "move" : ""};
    std::vector<std::string> sentences{activates ? turns_in_words(rules.book.activation)
                                       : moves   ? "The active side moves."
                                                 : ""};
    for (std::size_t deck = 0; deck < rules.decks.size(); ++deck) {
        if (rules.decks[deck].phase == phase)
            sentences.push_back(fmt::format("Draw from the {} deck.", rules.book.decks[deck].name));
    }
    for (BookAction which = 0; which < rules.actions.size(); ++which) {
        const book::Action& action = rules.book.actions[which];
        if (rules.actions[which].phase != phase || !action.is_ordered()) continue;
        about.book_actions.push_back(which);
        about.acts.first = about.acts.first || action.by != book::TakenBy::other;
        about.acts.second = about.acts.second || action.by != book::TakenBy::active;
        choices.push_back(action.name);
        if (activates) continue;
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
        const char key =
            action.by == book::TakenBy::reaction ? '\0' : hotkey_for(action, keys_in_phase[bound.phase], keys_in_book);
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
             .compelled = !action.is_ordered() || is_called_test ||
                          (action.must && !bound.reach && bound.phase != rules.activation_phase),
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
      serial(next_serial()),
      slow(values.flag("move.rough_halves") ? rough_ground : Ground{}),
      all_round(values.flag("fire.all_round")),
      last_bound(values.number(last_bound_key)),
      break_percent(values.number("end.break_percent")),
      objective_points(values.number("end.objective_points")),
      unit_points(values.number("end.unit_points")),
      watcher(std::move(told)),
      has_reactions(std::ranges::count(book.actions, book::TakenBy::reaction, &book::Action::by) > 0),
      grants_moves(grants_a_move(*this)) {
    require_playable(std::min(values.length("base.width"), values.length("base.depth")) > Length{},
                     "a stand has no size. Raise base.width and base.depth.");
    for (std::size_t track = 0; track < tracks.size(); ++track) {
        per_track.push_back({first_track_slot + track, "track." + book.tracks[track].key, lowered(tracks[track].label),
                             worth_of_a_box(*this, track)});
    }
    for (std::size_t state = 0; state < book.states.size(); ++state) {
        const std::string& key = book.states[state].key;
        per_state.push_back({may_move.slot - 1 - state, std::string(state_prefix) + key, key_in_words(key),
                             worths_of_state(*this, state)});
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

Phrase track_job(const Rules& rules, std::size_t track, int value) {
    const std::string_view noun = rules.per_track[track].noun;
    if (rules.book.tracks[track].most > 1) return {"{}: now {}", noun, value};
    return {value > 0 ? "mark it: {}" : "take off its mark: {}", noun};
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
                    {.key = "card", .label = "Draw a card", .line = {"", "1"}, .compelled = true},
                    {.key = "turn_token", .label = "Draw a token", .line = {"token", "1"}, .compelled = true}},
        .counters = {declared(moved, {.key = "moved"}), declared(foe, {.key = "foe", .holds = Holds::unit}),
                     declared(acted, {.key = "acted"}), declared(called, {.key = "called"}),
                     declared(drawing, {.key = "drawing"}), declared(may_move, {.key = "may_move"}),
                     declared(activation::stage, {.key = "stage"}), declared(activation::passes, {.key = "passes"}),
                     declared(activation::turns, {.key = "turns"}), declared(activation::whose, {.key = "whose_turn"})},
        .fire_action = act::move,
        .stats = rules.stats,
        .tests_on_d100 = false};
    for (std::size_t phase = 0; phase < book.phases.size(); ++phase) {
        declaration.phases.push_back({rules.phase_keys[phase], book.phases[phase], rules.per_phase[phase].help,
                                      phase == rules.activation_phase ? "Who acts"
                                      : phase == rules.move_phase     ? "Moving"
                                                                      : "Phases"});
    }
    if (rules.activation_phase)
        declaration.activation = {PhaseId(*rules.activation_phase + 1), book.activation.order,
                                  book.activation.by_brigade};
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
    for (std::size_t index = 0; const Rules::PerState& state : rules.per_state) {
        const std::vector<std::string>& values = book.states[index++].values;
        declaration.counters.push_back({.slot = state.slot,
                                        .key = state.counter_key,
                                        .label = state.label,
                                        .most = count_of(values) - 1,
                                        .values = values});
    }
    for (const book::Deck& deck : book.decks) declaration.decks.push_back(deck_spec(deck));
    for (const book::Type& type : book.types)
        declaration.types.push_back({type.key, type.symbol, {{type.stands}}, 0, {formations_for(type.symbol).front()}});
    for (std::size_t place = 0; place < 3; ++place)
        declaration.standard_brigade.push_back(book.types[place % book.types.size()].key);
    return declaration;
}

}  // namespace adjutant::club
