#include "core/play/computer.h"

#include <algorithm>

#include "core/engine/overrules.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/play/attempt.h"

namespace adjutant {

bool play_step(Session& session) {
    const Battle& battle = session.battle();
    if (battle.verdict) return false;
    const Declaration& names = session.rules().declaration();
    std::vector<PendingStep> pending = session.pending();
    // A half-made correction is the game master's, and nobody else can finish it.
    std::erase_if(pending,
                  [&](const PendingStep& step) { return is_overrule(read_order(step.order, battle, names).action); });

    Order order;
    std::vector<Answer> answers;
    if (!pending.empty()) {
        order = read_order(pending.back().order, battle, names);
        answers = std::move(pending.back().answers);
        pending.pop_back();
    } else if (!battle.uses_map ||
               std::ranges::any_of(battle.units, [](const Unit& unit) { return unit.on_table() && !unit.placed; })) {
        order = {.action = actions::setting, .value = static_cast<int>(Setting::map), .numbers = {0, 1}};
    } else {
        order = computer_order(battle, session.rules(), menu_of(battle, session.rules())).order;
    }
    Attempt done = attempt(session, order, std::move(answers), Pilot::everything);
    session.commit(std::move(done.record), std::move(done.battle), std::move(pending));
    return true;
}

}  // namespace adjutant
