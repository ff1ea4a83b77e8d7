#pragma once

#include "core/history/session.h"
#include "core/model/viewer.h"
#include "ui/look/drawing.h"

namespace adjutant::ui {

/// The story of the latest step that somebody took, of the last `steps_back`, and then the latest thing that the app
/// did by itself. A new phase is no result.
std::vector<std::string> last_result(const Session& session, Viewer viewer, int steps_back);

/// Under a caption: the first line, and as many of the last as go into `room`. Empty if not even the first does.
Drawing last_result_drawing(const std::vector<std::string>& lines, QSizeF room, double type_size);

}  // namespace adjutant::ui
