#pragma once

#include <optional>
#include <string_view>

namespace adjutant {

/// A file compiled into the program, by its path below resources/, such as "rules/ww2.toml".
std::optional<std::string_view> resource(std::string_view path);

}  // namespace adjutant
