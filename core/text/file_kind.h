#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// What a user's file is, so that it opens whatever it is called and is never replaced by something else.
namespace adjutant {

enum class FileKind : std::uint8_t {
    battle,
    campaign,
    scenario,
    rule_book,
    theatre,  ///< The map and forces from which a campaign begins.
    csv,
    pdf,
    web_page,
    markdown,
    workbook,
    old_workbook,  ///< Or one with a password.
    other
};

/// The first `count` bytes, or as many as there are. Nothing if it is not an ordinary file that can be read.
std::optional<std::string> first_bytes(const std::filesystem::path& file, std::size_t count);

/// By its ending alone. Nothing if it has none that is well known.
std::optional<FileKind> kind_by_name(const std::filesystem::path& file);

inline constexpr std::int32_t battle_file_id = 0x41444A42;    ///< "ADJB"
inline constexpr std::int32_t campaign_file_id = 0x41444A43;  ///< "ADJC"

/// The id of the program that owns a database, as far as `bytes` go. Nothing if they do not begin as SQLite's do.
std::optional<std::int32_t> database_id(std::string_view bytes);

/// By the mark that its first 100 bytes carry. Nothing for text, which has none.
std::optional<FileKind> kind_by_signature(std::string_view bytes);

/// By what it holds, and by its name only where plain text does not say. Nothing if it is missing or empty.
std::optional<FileKind> kind_of(const std::filesystem::path& file);

/// One of our own kinds by what it holds. Anything else goes by its name, to be told what is wrong
/// with it.
std::optional<FileKind> kind_to_open(const std::filesystem::path& file);

/// With its dot.
std::string_view usual_ending(FileKind kind);

/// Throws InputError if the file is read-only, or if its name or what it holds is of another kind.
void require_replaceable(const std::filesystem::path& file, FileKind kind);

}  // namespace adjutant
