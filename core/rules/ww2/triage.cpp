#include "core/rules/ww2/triage.h"

#include "core/rules/common/zone.h"

namespace adjutant::ww2 {

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    const auto [out, dead, all] = wastage_of(battle, side);
    return {all == dead ? 0 : (all - dead) * rules.withdraw_percent / 100 + 1 - out, "stand"};
}

}  // namespace adjutant::ww2
