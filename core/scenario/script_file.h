#pragma once

#include "core/scenario/scenario.h"
#include "core/toml/toml_reader.h"

namespace adjutant {

/// Reads the goals, events, reminders and cards of a scenario whose sides have been read.
void read_script(const TomlValue& top, Scenario& scenario);

/// The side that `key` names, if the table has that key.
std::optional<Side> read_side_at(const TomlValue& table, std::string_view key, const Scenario& scenario);

}  // namespace adjutant
