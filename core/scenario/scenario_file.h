#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/scenario/scenario.h"

namespace adjutant {

struct LoadedScenario {
    Scenario scenario;
    std::string text;  ///< As UTF-8.
};

/// Reads a scenario that muster() will accept. Throws InputError, naming `source` and the line.
Scenario read_scenario(std::string_view toml_text, std::string_view source);

/// TOML that reads back as the same scenario.
std::string write_scenario(const Scenario& scenario);

std::span<const std::string_view> built_in_scenarios();

/// A built-in key, or else a file. Throws InputError.
LoadedScenario load_scenario(const std::filesystem::path& key_or_file);

}  // namespace adjutant
