#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/phrase.h"

namespace adjutant {

/// The actions that every rule set has. Its own follow them.
namespace actions {
inline constexpr ActionId next{0};
inline constexpr ActionId give_up{1};
inline constexpr ActionId correct{2};
inline constexpr ActionId overrule{3};
inline constexpr ActionId place{4};
inline constexpr ActionId setting{5};
inline constexpr ActionId amend{6};  ///< Only marks the log: an amendment is never carried out as an order.
inline constexpr int first_own = 7;
}  // namespace actions

/// For actions::next: where the sides take turns in a phase, only this turn has finished.
inline constexpr int hand_over = 1;

struct Placement {
    UnitId unit;
    Pose to;

    bool operator==(const Placement&) const = default;
};

/// What starts a step.
struct Order {
    ActionId action;
    std::optional<UnitId> unit;
    std::optional<UnitId> target;
    std::optional<Pose> to;
    int value = 0;                  ///< The action's own. Where it would ask a question, 0 leaves that to be asked.
    bool forced = false;            ///< The game master has insisted.
    std::vector<Placement> others;  ///< More units that make the same kind of move in this step.
    std::vector<int> numbers;       ///< For a setting.
    std::vector<RuleSetting> settings;
    std::optional<Length> ahead;  ///< For a move given as "12 ahead". On the map, `to` follows from it.
    int turn = 0;                 ///< Degrees to the right, before it goes ahead.
    bool catches_up = false;      ///< Whatever the rules want done before it is done first, in the same step.
    Plan plan;                    ///< For the setting that adopts one.

    bool operator==(const Order&) const = default;
};

/// Why the rules do not allow an order.
struct Refusal {
    Phrase why;
    bool firm = false;  ///< It makes no sense at all, so it cannot be forced.
};

using Ruling = std::optional<Refusal>;

/// What may be done now.
struct Menu {
    Side side = Side::first;
    Phrase title;
    Phrase detail;
    std::vector<ActionId> actions;  ///< Typing a number starts the first. Those that no unit can take are not shown.
    std::optional<Order> leading;   ///< What must come next. The desk goes straight to its first question.
    bool queued = false;            ///< The leading order is one of a run of tests.
    std::optional<Order> on_space;  ///< One key starts it and lets the app throw.
    bool both_sides = false;        ///< The title is not addressed to `side` alone.
    bool by_unit = false;           ///< Typing a number starts the first action that this unit can take.
    Phrase passes_on;               ///< If set, `hand_over` ends only this turn, which is called so, and not the phase.
    std::optional<UnitId> in_hand;  ///< The unit whose turn that is.
};

/// The menu, with a title that is for the whole table.
inline Menu to_both_sides(Menu menu) {
    menu.both_sides = true;
    return menu;
}

/// The units that advice is asked for.
struct Scope {
    Side side = Side::first;
    bool own_brigades_only = false;  ///< Only the brigades that have been handed to it.

    bool includes(const Battle& battle, const Unit& unit) const {
        return unit.side == side && (!own_brigades_only || computer_commands(battle, unit));
    }
};

}  // namespace adjutant
