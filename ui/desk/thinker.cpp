#include "ui/desk/thinker.h"

#include <chrono>

namespace adjutant::ui {

Thinker::Thinker(const Session& session, const Desk& desk) : session_(session), desk_(desk) {
    poll_.setInterval(std::chrono::milliseconds(20));
    QObject::connect(&poll_, &QTimer::timeout, &poll_, [this] { collect(); });
}

void Thinker::follow_desk() {
    // A new step would throw away those that can be redone, so then it waits to be asked.
    if (plan_.valid() || desk_.can_redo() || !desk_.thought()) return;
    thought_about_ = session_.battle();
    plan_ = std::async(std::launch::async, desk_.thought());
    poll_.start();
}

void Thinker::collect() {
    if (plan_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    poll_.stop();
    const Order plan = plan_.get();
    if (desk_.thought() && !desk_.can_redo() && session_.battle() == thought_about_) return on_plan(plan);
    follow_desk();
}

}  // namespace adjutant::ui
