#pragma once

#include <QTimer>
#include <functional>
#include <future>

#include "core/desk/desk.h"
#include "core/history/session.h"

namespace adjutant::ui {

/// Has the veteran review its plan on another thread, so that the window goes on answering.
class Thinker {
public:
    /// Both must outlive it.
    Thinker(const Session& session, const Desk& desk);

    /// Call it whenever the desk has changed. It starts on the desk's thought, if there is one.
    void follow_desk();

    /// On the window's thread, and only for a plan that the desk is still waiting for.
    std::function<void(const Order&)> on_plan;

private:
    void collect();

    const Session& session_;
    const Desk& desk_;
    Battle thought_about_;
    std::future<Order> plan_;
    QTimer poll_;
};

}  // namespace adjutant::ui
