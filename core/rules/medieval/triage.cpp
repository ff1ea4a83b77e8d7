#include "core/rules/medieval/triage.h"

#include "core/rules/common/describing.h"

namespace adjutant::medieval {

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    int all = 0;
    int gone = 0;
    for (const Brigade& division : battle.brigades) {
        if (division.side != side) continue;
        ++all;
        if (division[efficiency] == 0) ++gone;
    }
    return margin_by_share(battle, side, gone, all, rules.end.lost_percent, "division");
}

}  // namespace adjutant::medieval
