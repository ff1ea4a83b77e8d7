#pragma once

#include <string>
#include <vector>

#include "ui/look/drawing.h"

namespace adjutant::ui {

/// Under a caption: the first line, and as many of the last as go into `room`. Empty if not even the first does.
Drawing last_result_drawing(const std::vector<std::string>& lines, QSizeF room, double type_size);

}  // namespace adjutant::ui
