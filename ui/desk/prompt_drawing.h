#pragma once

#include "core/desk/prompt.h"
#include "ui/look/parts.h"

// The parts of the desk, from top to bottom.
namespace adjutant::ui {

using Press = std::function<void(const std::string& keys)>;

using Pick = std::function<void(UnitNumber)>;

/// A bar, or a column for each outcome, under its title.
Drawing odds_drawing(const OddsView& odds, double width, const PerSide<Livery>& liveries);

/// The heading, the working, the charts and the odds.
Drawing working_drawing(const Prompt& prompt, double width, const PerSide<Livery>& liveries);

/// As many of the step's last lines as go into `room`.
Drawing so_far_drawing(const Prompt& prompt, QSizeF room);

/// The numbers of the units that may answer, each on its side's plate.
Drawing candidates_drawing(const Prompt& prompt, const BattleView& view, double width, const Pick& pick);

/// The question with its answers, and a spot named "entry" where they are typed. `more_keys` go at its foot.
Drawing question_drawing(const Prompt& prompt, double width, const PerSide<Livery>& liveries, const Press& press,
                         const std::vector<KeyHint>& more_keys = {});

/// The other keys that apply.
Drawing keys_drawing(const std::vector<KeyHint>& keys, double width, const Press& press);

}  // namespace adjutant::ui
