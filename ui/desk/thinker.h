#pragma once

#include <functional>

#include "core/desk/desk.h"
#include "core/history/session.h"
#include "ui/look/background_task.h"

namespace adjutant::ui {

/// Has the veteran review its plan on another thread, so that the window goes on answering.
class Thinker {
public:
    /// Both must outlive it.
    Thinker(const Session& session, const Desk& desk) : session_(session), desk_(desk) {}

    /// Call it whenever the desk has changed. It starts on the desk's thought, if there is one.
    void follow_desk();

    /// On the window's thread, and only for a plan that the desk is still waiting for.
    std::function<void(const Order&)> on_plan;

private:
    const Session& session_;
    const Desk& desk_;
    BackgroundTask task_;
};

}  // namespace adjutant::ui
