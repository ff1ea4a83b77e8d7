#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/text/unicode.h"

// Users' files as bytes and as text. All text inside the program is UTF-8 with plain line feeds.
namespace adjutant {

namespace limits {
inline constexpr std::size_t text_bytes = std::size_t{16} << 20U;
}

std::string path_text(const std::filesystem::path& path);
std::filesystem::path path_from(std::string_view utf8);

/// Throws InputError unless `file` is an ordinary file that exists.
void require_file(const std::filesystem::path& file);

/// Throws InputError if it cannot be read or holds more than `most` bytes.
std::string read_bytes(const std::filesystem::path& file, std::size_t most);

struct Decoded {
    std::string text;
    std::string note;  ///< If it was not plainly Unicode: which encoding was used, and how to change that.
};

/// The one place where bytes become text. They are read in `encoding`, or else as Unicode or Windows-1252. Any line
/// end becomes a line feed. Throws InputError, naming `source`, for what is not text or is too long.
Decoded decoded(std::string_view bytes, std::string_view source, std::string_view encoding = {});
Decoded read_text(const std::filesystem::path& file);

/// The start of `text`, short enough to quote in a message.
std::string excerpt(std::string_view text);

}  // namespace adjutant
