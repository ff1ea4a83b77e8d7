#include "ui/desk/thinker.h"

namespace adjutant::ui {

void Thinker::follow_desk() {
    // A new step would throw away those that can be redone, so then it waits to be asked.
    if (task_.running() || desk_.can_redo() || !desk_.thought()) return;
    task_.start(desk_.thought(), [this, about = session_.battle()](const std::shared_future<Order>& plan) {
        if (desk_.thought() && !desk_.can_redo() && session_.battle() == about) return on_plan(plan.get());
        follow_desk();
    });
}

}  // namespace adjutant::ui
