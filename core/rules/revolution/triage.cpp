#include "core/rules/revolution/triage.h"

#include "core/rules/common/zone.h"

namespace adjutant::revolution {

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    const auto [out, dead, all] = wastage_of(battle, side);
    return {all == 0 ? 0 : all * rules.break_percent / 100 + 1 - out - dead, "stand"};
}

}  // namespace adjutant::revolution
