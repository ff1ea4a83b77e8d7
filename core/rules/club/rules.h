#pragma once

#include <memory>

#include "core/book/bound_book.h"
#include "core/engine/activation.h"
#include "core/engine/describer.h"
#include "core/model/field.h"
#include "core/rules/club/club.h"
#include "core/rules/common/reading.h"

// The rule set that plays a club's rule book: what it keeps in a battle, and its mechanisms.
namespace adjutant::club {

using book::BoundAction;
using book::BoundEffects;
using book::Formula;
using book::Name;
using book::Party;
using book::Role;

/// One of the book's actions, by its place there.
using BookAction = std::size_t;

struct Rules : book::BoundBook {
    Rules(book::BoundBook bound, const RuleValues& values, Watcher told);

    std::size_t type_of(const Unit& unit) const;
    /// Whether the battle stands in this one of the book's phases.
    static bool in_phase(const Battle& battle, std::size_t phase) { return battle.phase.index() == phase + 1; }
    bool activates(const Battle& battle) const { return activation::is_on(battle, *declared); }
    const CounterSpec& state_spec(std::size_t state) const { return *declared->state(book.states[state].key); }

    const Declaration* declared = nullptr;  ///< Its rule set's.
    int serial;                             ///< No other has the same.
    Ground slow;
    bool all_round;
    int last_bound;
    int break_percent;
    int objective_points;
    int unit_points;
    Watcher watcher;
    std::optional<BookAction> morale_test;  ///< The first.
    bool has_reactions = false;
    bool grants_moves = false;  ///< Some effect lets a unit move.

    struct PerTrack {
        std::size_t slot = 0;
        std::string counter_key;
        std::string noun;
        double box_worth = 0;  ///< To its keeper, in hundredths of a unit.
    };
    struct PerState {
        std::size_t slot = 0;
        std::string counter_key;
        std::string label;
        std::vector<double> worths;  ///< Of being in each value.
    };
    struct PerAction {
        int bit = 1;  ///< Of `acted`. Those that a unit chooses between share one.
        bool brings_back = false;
        std::string which_unit;
        std::string verb;
        std::string example;
        std::vector<std::string> fact_words;
    };
    struct PerPhase {
        std::vector<BookAction> book_actions;
        PerSide<bool> acts;  ///< The active side first.
        std::string title;
        std::string help;
    };
    std::vector<PerTrack> per_track;
    std::vector<PerState> per_state;
    std::vector<PerAction> per_action;
    std::vector<PerPhase> per_phase;
};

/// It points into `rules`.
Declaration declare_rules(const Rules& rules);

namespace act {
inline constexpr ActionId move = own_action(0), enter = own_action(1), card = own_action(2), token = own_action(3);
inline constexpr int first_of_book = actions::first_own + 4;
}  // namespace act

constexpr ActionId action_of(BookAction which) {
    return ActionId(act::first_of_book + static_cast<int>(which));
}

constexpr BookAction book_action_of(ActionId action) {
    return static_cast<BookAction>(action.value - act::first_of_book);
}

/// `acted` has a bit for what the unit has done in this phase. `called` is one more than the action that a card wants.
inline constexpr Counter<Unit> moved{0}, foe{1}, acted{2}, called{3};
/// The tracks are kept from this slot up, and the states from the last of theirs down.
inline constexpr std::size_t first_track_slot = 4;
/// The inches that a result has let it move now.
inline constexpr Counter<Unit> may_move{first_track_slot + book::most::tracks};
static_assert(may_move.slot < activation::stage.slot);
/// A bit for each deck that has a card still to be drawn in this phase.
inline constexpr Counter<Battle> drawing{0};

/// The track as this unit has it. It is null for a brigade's, if the unit has no brigade.
template <class AnyBattle>
auto* track_of(AnyBattle& battle, const Rules& rules, std::size_t track, const Unit& unit) {
    const std::size_t slot = rules.per_track[track].slot;
    const book::Keeper keeper = rules.book.tracks[track].of;
    return keeper == book::Keeper::unit   ? &battle[unit.id].counters.slots[slot]
           : keeper == book::Keeper::side ? &battle[unit.side].counters.slots[slot]
           : unit.brigade                 ? &battle[*unit.brigade].counters.slots[slot]
                                          : nullptr;
}

/// What to do to a unit's figures when its track has come to this.
Phrase track_job(const Rules& rules, std::size_t track, int value);

/// The heading of the rule page that covers an action of this role.
const char* topic_of(Role role);

// legal_actions.cpp
/// The first unit that a result has let move, which comes before all else.
const Unit* unit_to_move(const Battle& battle);
Length move_left(const Battle& battle, const Rules& rules, const Unit& unit);
/// Whether it is the unit's turn, in a phase of activations.
Ruling check_turn(const Battle& battle, const Rules& rules, const Unit& unit);
Ruling check_move(const Battle& battle, const Rules& rules, const Order& order);
/// Whether the unit, as it stands, could do it to this target. Whose turn it is does not come into it.
Ruling check_means(const Battle& battle, const Rules& rules, BookAction which, const Unit& unit, const Unit* target);
Ruling check_action(const Battle& battle, const Rules& rules, const Order& order);
/// The actions that must be taken now: all of them, or only the first.
std::vector<Order> due_actions(const Battle& battle, const Rules& rules, bool all);

// take_action.cpp
void take_action(Step& step, const Rules& rules, const Order& order);
/// By the book's first morale test that has no target, if it has one.
void test_morale(Step& step, const Rules& rules, const Unit& unit);

// reactions.cpp
/// What a unit's owner weighs when it is offered a reaction.
struct Reacting {
    BookAction which = 0;
    UnitId unit;
    UnitId enemy;
    std::optional<BookAction> against;  ///< The attack that is about to be made on it.
};
/// Returns whether the unit is getting out of the way.
bool offer_reaction(Step& step, const Rules& rules, book::Trigger on, Reacting moment);
/// To the enemies of a unit that has just moved.
void offer_reactions_to_move(Step& step, const Rules& rules, const Unit& unit);

// cards.cpp
void open_decks(Battle& battle, const Rules& rules, const Declaration& declared);
void draw_next_card(Step& step, const Rules& rules, const Declaration& declared);

// odds.cpp
Experiment experiment_for(const Battle& battle, const Rules& rules, const OddsCase& odds);

// sequence.cpp
/// Of a rule set that plays a rule book.
const Rules& rules_of(const RuleSet& set);

// sheets.cpp
Margin margin_of(const Battle& battle, const Rules& rules, Side side);
int points_of(const Battle& battle, const Rules& rules, Side side);
std::unique_ptr<Describer> make_describer(const Rules& rules);

// reference.cpp
Grid results_of(const Rules& rules, BookAction which, bool with_effects);
Grid chart_of(const Rules& rules, const book::Chart& chart);
std::string effects_in_words(const Rules& rules, const BoundEffects& effects);
/// "Throw 6d6, hitting on 5+."
std::string throw_in_words(const Rules& rules, BookAction which);
/// "+1 to hit", "half the dice, rounded up", where `amount` is "+1" or "×2".
std::string change_in_words(book::ThrowKind kind, const book::BoundModifier& modifier, const std::string& amount);
std::string breaking_in_words(const Rules& rules);
std::string ending_in_words(const Rules& rules, int last_bound);
std::vector<ReferenceSection> reference_of(const Rules& rules);

}  // namespace adjutant::club
