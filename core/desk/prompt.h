#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/opponent/common/order_list.h"
#include "core/play/game/last_result.h"
#include "core/play/questions/melee_parts.h"
#include "core/view/battle_view.h"
#include "core/view/jobs.h"
#include "core/view/sheet.h"

namespace adjutant {

/// Keys that are not printable. Every other key is its character, in either case.
namespace keys {
inline constexpr char enter = '\n';
inline constexpr char backspace = '\b';
inline constexpr char escape = '\x1b';
inline constexpr char space = ' ';
/// Begins what a button types, so that nothing that was typed before it runs into that.
inline constexpr char afresh = '\x01';
/// Enter from a button, which is never one that was pressed from habit.
inline constexpr char confirm = '\r';
/// Comes before a digit of the keypad. That waits for its Enter, which would otherwise be another button when clicked.
inline constexpr char clicked = '\x03';
}  // namespace keys

/// A key that applies now. A click on it is the same as pressing each of `presses`.
struct KeyHint {
    std::string name;  ///< "P", "Enter", "12".
    std::string label;
    std::string presses;

    bool operator==(const KeyHint&) const = default;
};

/// One of several tests that can be taken in any order.
struct ListRow {
    UnitNumber unit;
    std::string name;
    std::string needs;
    char fails = 0;  ///< The key that says that it failed, if it has one.

    bool operator==(const ListRow&) const = default;
};

/// The one next question, with all that the desk shows around it, from top to bottom.
struct Prompt {
    std::string section;               ///< "Melee".
    std::vector<std::string> notices;  ///< The scenario's events and reminders.
    std::string heading;               ///< "11, 12 against 51, 52". May be empty.
    std::vector<WorkingLine> working;
    std::vector<Grid> charts;
    std::optional<OddsView> odds;
    std::vector<std::string> so_far;  ///< The story of this step, oldest first.
    std::vector<MeleePart> form;
    std::vector<KeyHint> facts;  ///< What has been presumed, each with the key that changes it.
    std::string notice;          ///< What another step has changed in this one, or the desk in the last move.

    std::optional<Side> side;      ///< Who is asked.
    std::string title;             ///< "French: throw 15 dice".
    std::string detail;            ///< "Ten-sided. Each 1 to 4 is a hit."
    std::string advice;            ///< The computer's suggestion, with its reason.
    std::vector<OrderRow> orders;  ///< The computer's own, for this phase.
    std::string entry_label;       ///< Empty when nothing is to be typed.
    std::string entry;             ///< What has been typed so far.
    std::string placeholder;       ///< The likely answer, which Enter accepts.
    bool wants_text = false;       ///< Free text: edit it in a real text field, and pass it to Desk::submit_text().
    std::string warning;           ///< Why the last key or order was refused.
    std::vector<KeyHint> counts;   ///< Every count that could be typed, where they are few.
    std::vector<KeyHint> choices;  ///< The answers to this question. There may be a hundred.
    std::vector<KeyHint> keys;     ///< The other keys that apply.

    std::vector<ListRow> list;    ///< A click on a row is a click on its unit.
    std::vector<KeyHint> fights;  ///< The other steps that are open or due.
    bool under_way = false;       ///< An order, a form or a list has been begun and not finished.

    std::vector<JobRow> on_the_table;  ///< All that has not been ticked, oldest first.
    std::vector<std::string> read_back;

    std::vector<UnitNumber> involved;    ///< To light in the roster and on the map.
    std::vector<UnitNumber> candidates;  ///< The legal answers, when a unit is asked for.
    bool wants_unit = false;             ///< A click on a unit answers: see Desk::pick_unit().
    std::optional<UnitNumber> moving;    ///< A place is asked for this unit: see Desk::move_units().
    std::optional<Pose> ghost;           ///< Where what has been typed, or the advice, would put `ghost_of`.
    std::optional<UnitNumber> ghost_of;
    std::vector<Overlay> overlays;
    std::optional<FightResult> result;  ///< It stays until a key or a click goes on.
    std::vector<CardTurned> cards;
    std::string word;   ///< Of its request, or else "order", "unit", "target", "move", "tests" or "result".
    std::string topic;  ///< The heading of the rule page that covers this question.

    bool operator==(const Prompt&) const = default;
};

}  // namespace adjutant
