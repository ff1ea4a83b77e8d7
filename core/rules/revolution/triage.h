#pragma once

#include "core/engine/describer.h"
#include "core/rules/revolution/rules.h"

// How near a side is to breaking, and where its help should go. The review and the computer both read this.
namespace adjutant::revolution {

Margin margin_of(const Battle& battle, const Rules& rules, Side side);

}  // namespace adjutant::revolution
