#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/text/saving.h"

// What is done to a database's file without SQLite.
namespace adjutant::db {

/// Throws InputError unless `file` begins as our kind of database. SQLite would make files beside some foreign ones.
void require_header(const std::filesystem::path& file, std::int32_t application_id, std::string_view noun);

/// A name that is free, such as "Easton (format 1 backup).battle".
std::filesystem::path backup_name(const std::filesystem::path& file, int version);

/// Throws InputError if anything has that name. Removes a journal left by an earlier file of the name, which SQLite
/// would roll into the new one.
void clear_name(const std::filesystem::path& file);

}  // namespace adjutant::db
