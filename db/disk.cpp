#include "db/disk.h"

#include <fmt/format.h>

#include <optional>

#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/text_file.h"

namespace adjutant::db {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_database = std::uintmax_t{1} << 30U;
constexpr std::size_t header_bytes = 100;

}  // namespace

void require_header(const fs::path& file, std::int32_t application_id, std::string_view noun) {
    const auto refuse = [&](std::string_view fault) {
        throw InputError(fmt::format("{} {}. Choose another {} file.", path_text(file), fault, noun));
    };
    require_file(file);
    const std::optional<std::string> read = first_bytes(file, header_bytes);
    if (!read) refuse("cannot be read for lack of permission");
    const std::string_view header = *read;
    if (header.empty()) refuse("is empty");
    const std::optional<std::int32_t> id = database_id(header);
    if (!id) refuse(fmt::format("is not a {} file", noun));
    if (header.size() < header_bytes) refuse("is cut off");
    if (id != application_id) refuse(fmt::format("is a database, but not a {} file", noun));
    std::error_code error;
    if (fs::file_size(file, error) > largest_database && !error) refuse("is larger than the limit of 1 GB");
}

fs::path backup_name(const fs::path& file, int version) {
    return free_name_beside(file, fmt::format("format {} backup", version));
}

void clear_name(const fs::path& file) {
    require_absent(file);
    std::error_code error;
    fs::remove(fs::path(file) += "-journal", error);
}

}  // namespace adjutant::db
