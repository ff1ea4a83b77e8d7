#pragma once

#include <string>
#include <string_view>

// What ICU knows of letters. All text inside the program is UTF-8.
namespace adjutant {

bool is_utf8(std::string_view bytes);

std::string lowered(std::string_view text);

/// With its first letter a capital.
std::string capitalized(std::string_view text);

/// The same for any two spellings of a name that differ only in case, accents, or the style of their punctuation.
std::string folded(std::string_view name);

/// With single spaces between its words and none around them, and with wide letters and digits made narrow.
std::string on_one_line(std::string_view text);

}  // namespace adjutant
