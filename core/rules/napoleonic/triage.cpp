#include "core/rules/napoleonic/triage.h"

#include "core/rules/common/describing.h"

namespace adjutant::napoleonic {

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    List<BrigadeId, int> units(battle.brigades.size());
    List<BrigadeId, int> staying(battle.brigades.size());
    for (const Unit& unit : battle.units) {
        if (!unit.brigade || unit.side != side) continue;
        ++units[*unit.brigade];
        if (unit.presence != Presence::gone) ++staying[*unit.brigade];
    }
    int all = 0;
    int out = 0;
    for (const Brigade& brigade : battle.brigades) {
        if (units[brigade.id] == 0) continue;
        ++all;
        if (brigade[officers] == 0 || staying[brigade.id] == 0) ++out;
    }
    return margin_by_share(battle, side, out, all, rules.end.broken_percent, "brigade");
}

}  // namespace adjutant::napoleonic
