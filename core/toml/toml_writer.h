#pragma once

#include <span>
#include <string>
#include <string_view>

// Pieces of TOML for people to read. toml++ would sort the keys and print 0.1 as 0.10000000000000001.
namespace adjutant {

/// In quotes, over several lines if it has them.
std::string toml_string(std::string_view text);

/// A dotted key, with quotes round each part that needs them.
std::string toml_key(std::string_view dotted);

/// `pairs` are written already, as "key = value".
std::string inline_table(std::span<const std::string> pairs);

}  // namespace adjutant
