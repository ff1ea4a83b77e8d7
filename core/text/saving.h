#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string_view>

// The one way in which a file is made: whole or not at all, and on the disk before anyone is told so.
namespace adjutant {

/// Throws InputError if anything has that name.
void require_absent(const std::filesystem::path& file);

/// By its permissions, which hold for a file that is already open and for an administrator too.
bool is_marked_read_only(const std::filesystem::path& file);

/// A name that is free, such as "Easton (replaced).toml" or "Easton (replaced 2).toml".
std::filesystem::path free_name_beside(const std::filesystem::path& file, std::string_view remark);

/// A name beside `file` that no other writer will pick. Throws InputError if the system allows no such file.
std::filesystem::path scratch_beside(const std::filesystem::path& file);

/// A name under which to build a file. Whatever has it is removed at the end, or after a kill by the next one that is
/// made in that folder.
class ScratchFile {
public:
    explicit ScratchFile(const std::filesystem::path& beside);
    ~ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Gives the finished file its name, all at once. Throws InputError if that is taken, and otherwise StorageError.
    void publish_as(const std::filesystem::path& file) const;
    /// The same, in place of any file that has the name. Throws StorageError.
    void publish_over(const std::filesystem::path& file) const;

private:
    std::filesystem::path path_;
    int folder_;  ///< Held open and locked, which tells other writers that this one is alive.
};

/// Replaces the file whole, or leaves it as it was and throws StorageError.
void write_bytes(const std::filesystem::path& file, std::string_view bytes);

/// As write_bytes(), but a file that held something else is kept beside it. Returns where.
std::optional<std::filesystem::path> write_keeping_old(const std::filesystem::path& file, std::string_view bytes);

enum class OldFile : std::uint8_t { dropped, kept };

/// Either of those, for a file that is too large to hold. If `fill` throws, nothing is written.
std::optional<std::filesystem::path> write_stream(const std::filesystem::path& file, OldFile old,
                                                  const std::function<void(std::ostream&)>& fill);

/// Whether both can be read, and hold the same.
bool same_bytes(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace adjutant
