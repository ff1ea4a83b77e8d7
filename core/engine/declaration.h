#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/unit.h"

// What a rule set tells the window, the store and the printer about itself. Keys are written to battle files, and
// cards are written by position, so both may be added to and never changed.
namespace adjutant {

struct PhaseSpec {
    std::string_view key;
    std::string_view name;
    std::string_view help;   ///< The phase in a sentence or two, without any number that a house rule could change.
    std::string_view topic;  ///< The heading of the rule page that covers it.
};

/// What an order needs besides its action.
enum class Needs : std::uint8_t {
    nothing,
    own_unit,
    enemy_unit,
    any_unit,
    unit_and_target,
    unit_and_place,  ///< Without the map, only the unit.
};

/// What an order's value names.
enum class Names : std::uint8_t { nothing, side, division, brigade, formation, stand };

/// How an action is written in a line.
struct LineSpec {
    std::string_view verb;     ///< Its key, if empty. The key always serves too.
    std::string_view example;  ///< What may follow its units: "hits 2".
    Names value = Names::nothing;
    std::string_view also;  ///< Another verb for it.
};

struct ActionSpec {
    std::string_view key;
    char hotkey = 0;
    std::string_view label;
    Needs needs = Needs::nothing;
    std::string_view which_unit;    ///< "Who fires?"
    std::string_view which_target;  ///< "At whom?"
    std::string_view verb;          ///< "fires on", for the computer's orders.
    LineSpec line;
    bool compelled = false;  ///< Nobody chooses it: it is done because the rules call for it.
    bool gives_up = false;
    bool fires = false;  ///< It is fire, in rules that have more kinds of it than their `fire_action`.
};

enum class Owner : std::uint8_t { unit, brigade, division, side, battle };

enum class Shown : std::uint8_t { never, as_number, as_pips, when_set };

/// What a counter's value stands for, so that a file's values can be checked.
enum class Holds : std::uint8_t { number, unit };

struct CounterSpec {
    Owner owner = Owner::unit;
    std::size_t slot = 0;
    std::string_view key;
    std::string_view label;  ///< A counter with a label can be corrected by the game master.
    int most = 1;
    Shown shown = Shown::never;
    int full = 0;  ///< What a gauge of it reads when full.
    char hotkey = 0;
    std::string_view event;  ///< The kind of event that a correction of it records.
    bool secret = false;
    Holds holds = Holds::number;  ///< A unit is held as its id plus one, and none as 0.
    std::string_view out_of;      ///< Its owner's counter that says what `full` is just now, where that varies.
    int start = 0;
    std::span<const std::string> values;  ///< For a unit's state, what each of its numbers is called.
};

/// What a state's key begins with.
inline constexpr std::string_view state_prefix = "state.";

struct CardSpec {
    std::string title;   ///< "3 units fire", "Butcher's bill".
    std::string face;    ///< A few characters for large type: "3", "End". May be empty.
    std::string effect;  ///< "units fire", "every unit with 2 or more markers tests".
    int count = 0;       ///< How many a printed deck has.
    std::optional<Side> side;
    char key = 0;  ///< What is pressed to say that it was drawn. It is printed on the card.
};

struct DeckSpec {
    std::string_view key;
    std::string_view name;
    List<CardId, CardSpec> cards;
    bool secret = false;  ///< Dealt face down, a card to each side in turn.
};

enum class Symbol : std::uint8_t { foot, light_foot, horse, gun, tank };

struct TypeSpec {
    std::string key;
    Symbol symbol = Symbol::foot;
    Stands stands;
    int figures = 0;
    std::vector<Formation> formations;  ///< It starts in the first.
    std::vector<ReserveLine> reserves;
};

/// When a line of reserve Combat Points may be used.
struct SituationSpec {
    std::string_view key;
    std::string_view label;
};

/// One part of a melee, as it is listed while the melee is fought. The first is who is in it.
struct MeleePartSpec {
    std::string_view label;
    std::vector<std::string_view> words;  ///< Of its questions.
    std::string_view told_by;             ///< The word of those whose answers are shown beside it.
};

enum class TurnOrder : std::uint8_t { alternate, draw, until_fail };

/// A phase in which the units act one at a time. See activation.h.
struct Activation {
    PhaseId phase;
    TurnOrder order = TurnOrder::alternate;
    bool by_brigade = false;
};

struct Declaration {
    std::string_view key;
    std::string_view name;
    std::string_view credit;  ///< "After Wally Simon, PW Review, May 1999".
    std::string_view brigade_word = "brigade";
    std::string_view rating_word;  ///< Empty where commanders have no rating.
    std::string_view zone;         ///< "Rally Zone", "Repair Zone", or empty.
    bool mixed_stands = false;
    bool uses_markers = false;
    bool hides_units = false;
    List<PhaseId, PhaseSpec> phases;  ///< Set-up, and then the half-bound.
    List<ActionId, ActionSpec> actions;
    std::optional<ActionId> zone_action;  ///< Tries a stand in the zone.
    std::optional<ActionId> post_action;  ///< Posts a reserve officer to a unit's brigade.
    std::vector<CounterSpec> counters;
    List<DeckId, DeckSpec> decks;
    std::vector<TypeSpec> types;
    std::vector<SituationSpec> situations;
    std::vector<std::string> standard_brigade;  ///< Its units' types.
    ActionId fire_action;
    std::vector<std::string> stats;  ///< Those that a unit may have its own value of.
    bool tests_on_d100 = true;       ///< So a run of them can be listed, and passed or failed together.
    std::vector<MeleePartSpec> melee_parts;
    /// The key of a division's counter. Until all a side's are set, its deployment is its own secret.
    std::string_view deployed_when;
    std::optional<Activation> activation;

    bool is_fire(ActionId id) const { return id == fire_action || actions[id].fires; }

    const TypeSpec* type(std::string_view type_key) const;
    const CounterSpec* counter(Owner owner, std::string_view counter_key) const;
    const CounterSpec* state(std::string_view name) const {
        return counter(Owner::unit, std::string(state_prefix).append(name));
    }
    std::optional<PhaseId> phase(std::string_view phase_key) const;
    std::optional<ActionId> action(std::string_view action_key) const;
};

}  // namespace adjutant
