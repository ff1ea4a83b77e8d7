#pragma once

#include "core/engine/step.h"

namespace adjutant {

/// Puts a reserve or a re-formed unit on the table: where the scenario says, or else on its baseline.
void come_on(Step& step, Unit& unit);

/// The unit leaves the table by its own choice, and is no loss.
void march_off(Step& step, Unit& unit, Edge edge);

}  // namespace adjutant
