#pragma once

#include <span>
#include <string>
#include <string_view>

namespace adjutant {

/// Put before a CSV file's text, it tells Excel that the file is UTF-8.
inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Whether a spreadsheet would run this cell as a formula. A plain signed number is not one.
bool looks_like_formula(std::string_view cell);

/// One record with its line end. A cell that looks like a formula gets an apostrophe, and so stays text.
std::string csv_line(std::span<const std::string> cells);

}  // namespace adjutant
