#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// What is done to a database's file without SQLite.
namespace adjutant::db {

/// Throws InputError if anything has that name.
void require_absent(const std::filesystem::path& file);

/// Whether it is an ordinary file that begins as SQLite's do.
bool is_database(const std::filesystem::path& file);

/// Throws InputError unless `file` begins as our kind of database. SQLite would make files beside some foreign ones.
void require_header(const std::filesystem::path& file, std::int32_t application_id, std::string_view noun);

/// By its permissions, which hold for a file that is already open and for an administrator too.
bool is_marked_read_only(const std::filesystem::path& file);

/// A name that is free, such as "Easton (format 1 backup).battle".
std::filesystem::path backup_name(const std::filesystem::path& file, int version);

/// A name under which to build a file. Whatever has it is removed at the end.
class ScratchFile {
public:
    explicit ScratchFile(const std::filesystem::path& beside);
    ~ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Gives the finished file its name, all at once. Throws InputError if that is taken, and otherwise StorageError.
    void publish_as(const std::filesystem::path& file) const;

private:
    std::filesystem::path path_;
};

}  // namespace adjutant::db
