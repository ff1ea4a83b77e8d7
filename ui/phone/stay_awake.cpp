#include "ui/phone/stay_awake.h"

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace adjutant::ui {

#ifdef Q_OS_WIN

StayAwake::StayAwake() {
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
}

StayAwake::~StayAwake() {
    SetThreadExecutionState(ES_CONTINUOUS);
}

#else

StayAwake::StayAwake() {
    // `cat` ends when its input closes, so the lock goes even if Adjutant is killed.
    inhibitor_.start("systemd-inhibit",
                     {"--what=idle:sleep", "--who=Adjutant", "--why=Serving the players' phones", "cat"});
}

StayAwake::~StayAwake() {
    inhibitor_.closeWriteChannel();
    inhibitor_.waitForFinished(1'000);
}

#endif

}  // namespace adjutant::ui
