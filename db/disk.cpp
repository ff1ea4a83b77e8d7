#include "db/disk.h"

#include <fmt/core.h>

#include <fstream>
#include <optional>

#include "core/text/errors.h"
#include "core/text/text_file.h"

namespace adjutant::db {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_database = std::uintmax_t{1} << 30U;

constexpr std::string_view magic = "SQLite format 3";
constexpr std::size_t header_bytes = 100;

/// As much of it as there is, or nothing if the file cannot be opened.
std::optional<std::string> header_of(const fs::path& file) {
    std::ifstream in(file, std::ios::binary);
    if (!in) return std::nullopt;
    std::string header(header_bytes, '\0');
    in.read(header.data(), header_bytes);
    header.resize(static_cast<std::size_t>(in.gcount()));
    return header;
}

bool is_taken(const fs::path& file) {
    std::error_code error;
    return fs::exists(fs::symlink_status(file, error));
}

}  // namespace

void require_absent(const fs::path& file) {
    if (!is_taken(file)) return;
    throw InputError(fmt::format("{} already exists, and is never overwritten. Choose another name.", path_text(file)));
}

bool is_database(const fs::path& file) {
    std::error_code error;
    return fs::is_regular_file(file, error) && header_of(file).value_or("").starts_with(magic);
}

void require_header(const fs::path& file, std::int32_t application_id, std::string_view noun) {
    constexpr std::size_t application_id_at = 68;
    const auto refuse = [&](std::string_view fault) {
        throw InputError(fmt::format("{} {}. Choose another {} file.", path_text(file), fault, noun));
    };
    require_file(file);
    const std::optional<std::string> read = header_of(file);
    if (!read) refuse("cannot be read for lack of permission");
    const std::string_view header = *read;
    if (header.empty()) refuse("is empty");
    if (!header.starts_with(magic.substr(0, header.size()))) refuse(fmt::format("is not a {} file", noun));
    if (header.size() < header_bytes) refuse("is cut off");
    std::uint32_t id = 0;
    for (const char byte : header.substr(application_id_at, 4)) id = id << 8U | static_cast<unsigned char>(byte);
    if (id != static_cast<std::uint32_t>(application_id)) refuse(fmt::format("is a database, but not a {} file", noun));
    std::error_code error;
    if (fs::file_size(file, error) > largest_database && !error) refuse("is larger than the limit of 1 GB");
}

bool is_marked_read_only(const fs::path& file) {
    constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code error;
    return (fs::status(file, error).permissions() & any_write) == fs::perms::none;
}

fs::path backup_name(const fs::path& file, int version) {
    for (int copy = 1;; ++copy) {
        fs::path name = file.parent_path() / file.stem();
        name += fmt::format(" (format {} backup{})", version, copy == 1 ? "" : fmt::format(" {}", copy));
        name += file.extension();
        if (!is_taken(name)) return name;
    }
}

ScratchFile::ScratchFile(const fs::path& beside) : path_(scratch_beside(beside)) {}

ScratchFile::~ScratchFile() {
    std::error_code error;
    fs::remove(path_, error);
}

void ScratchFile::publish_as(const fs::path& file) const {
    require_absent(file);
    std::error_code error;
    // SQLite would roll a journal left by an earlier file of this name into the new one.
    fs::remove(fs::path(file) += "-journal", error);
    // A link never replaces a file that has appeared meanwhile. Memory sticks have no links, and get a rename.
    fs::create_hard_link(path_, file, error);
    if (!error) {
        fs::remove(path_, error);
        return;
    }
    require_absent(file);
    fs::rename(path_, file, error);
    if (error) {
        throw StorageError(
            fmt::format("{} could not be made: {}. Choose another name.", path_text(file), error.message()));
    }
}

}  // namespace adjutant::db
