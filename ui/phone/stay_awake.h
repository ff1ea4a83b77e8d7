#pragma once

#include <QProcess>

namespace adjutant::ui {

/// Asks the system not to sleep while it lasts: Windows, or a Linux that has systemd.
class StayAwake {
public:
    StayAwake();
    ~StayAwake();
    StayAwake(const StayAwake&) = delete;
    StayAwake& operator=(const StayAwake&) = delete;

private:
    QProcess inhibitor_;
};

}  // namespace adjutant::ui
