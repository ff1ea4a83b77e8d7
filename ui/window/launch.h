#pragma once

#include <filesystem>
#include <optional>

#include "ui/look/host.h"

namespace adjutant::ui {

/// Runs the window until it is closed, and returns the exit status. `open` is as for Host::open().
int run_window(int& argc, char** argv, BattleFiles& files, const std::optional<std::filesystem::path>& open,
               const Plugins& plugins = {});

}  // namespace adjutant::ui
