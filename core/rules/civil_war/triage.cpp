#include "core/rules/civil_war/triage.h"

#include "core/rules/common/describing.h"

namespace adjutant::civil_war {

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    int all = 0;
    int gone = 0;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !rules.is_regiment(unit)) continue;
        ++all;
        if (unit.presence == Presence::gone) ++gone;
    }
    return margin_by_share(battle, side, gone, all, rules.withdraw_percent, "regiment");
}

}  // namespace adjutant::civil_war
