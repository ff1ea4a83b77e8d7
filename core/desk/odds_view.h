#pragma once

#include "core/desk/prompt.h"
#include "core/play/attempt.h"

namespace adjutant {

/// The chances from where the step has stopped: of its whole result where the rule forecasts one, and else of the
/// next throw. It uses up no die.
std::optional<OddsView> odds_view(const Attempt& so_far);

}  // namespace adjutant
