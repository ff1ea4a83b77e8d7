#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/text/text_file.h"
#include "core/toml/toml_reader.h"

namespace adjutant {

/// What a file's `rules` comes to: the key of a rule set, or the whole text of a rule book that is built in, written
/// out in the file, or in another file. A path is from `folder`, and without one is refused. Throws InputError.
Decoded rules_named(const TomlValue& value, const std::optional<std::filesystem::path>& folder);

/// The value to write for `rules`, with any rule book in it whole.
std::string rules_toml(const std::string& rules);

}  // namespace adjutant
