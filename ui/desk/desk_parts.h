#pragma once

#include "core/desk/prompt.h"
#include "ui/look/column.h"
#include "ui/look/parts.h"

// The parts of the desk, from top to bottom.
namespace adjutant::ui {

using Press = std::function<void(const std::string& keys)>;
using Pick = std::function<void(UnitNumber)>;

/// The heading, the working, the charts and the odds. With `terse`, the working has only its totals.
void add_working(Column& column, const Prompt& prompt, const PerSide<Livery>& liveries, bool terse);
void add_form(Column& column, std::span<const MeleePart> form);
/// The last few lines of a story.
void add_story(Column& column, std::span<const std::string> lines, std::size_t most);

/// A click on one of the window's own keys is passed on as this, and then the key's letter.
inline constexpr char chord_sign = '\x02';

/// `typed` is what stands in the entry, which Enter would then give.
void add_keys(Column& column, std::span<const KeyHint> hints, KeyRank rank, const Press& press, double gap,
              const std::string& typed = {});
/// For whatever is typed and has no buttons of its own.
void add_keypad(Column& column, const Prompt& prompt, const Press& press);
void add_cards(Column& column, const Prompt& prompt, bool terse);
void add_result(Column& column, const FightResult& result, const BattleView& view);
/// A button for each of the few counts that the dice can give.
void add_counts(Column& column, std::span<const KeyHint> counts, const Press& press);
/// A button for each unit that is to throw, with the number that it needs, and one to say that it failed.
void add_list(Column& column, std::span<const ListRow> list, const BattleView& view, const Pick& pick,
              const Press& press);
/// The computer's orders, each under whoever it is for.
void add_orders(Column& column, std::span<const OrderRow> orders);
/// A button for each unit that may answer.
void add_candidates(Column& column, std::vector<UnitNumber> units, const BattleView& view, const Pick& pick);
void add_jobs(Column& column, std::span<const JobRow> jobs, const BattleView& view,
              const std::function<void(const JobRow&)>& tick);

}  // namespace adjutant::ui
