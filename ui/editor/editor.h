#pragma once

#include <vector>

#include "ui/look/host.h"

namespace adjutant::ui {

/// The ways into the scenario editor, from the start screen and from a battle.
std::vector<Entry> editor_entries();

}  // namespace adjutant::ui
