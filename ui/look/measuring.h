#pragma once

#include <string>
#include <vector>

#include "core/model/battle.h"

class QWidget;

// The measure that lengths are shown in. Each window has its own, which is in force whenever it or any child of it has
// an event to handle.
namespace adjutant::ui {

Measure measure_in_force();
/// Those that only look like lengths. None is ever dropped, because the log keeps a unit's old name.
const std::vector<std::string>& spared_names();

void use_measure(Measure measure, const QWidget* window);
/// Without a window it lasts until the next event.
void use_measure_of(const Battle& battle, const QWidget* window = nullptr);

}  // namespace adjutant::ui
