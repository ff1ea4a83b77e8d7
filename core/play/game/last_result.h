#pragma once

#include "core/history/session.h"
#include "core/model/viewer.h"

namespace adjutant {

/// The story of the latest step that somebody took, of the last `steps_back`, and then the latest thing that the app
/// did by itself. A new phase is no result.
std::vector<std::string> last_result(const Session& session, Viewer viewer, int steps_back);

}  // namespace adjutant
