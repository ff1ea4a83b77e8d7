#include "core/text/saving.h"

#include <fcntl.h>
#include <fmt/format.h>
#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <thread>

#include "core/text/errors.h"
#include "core/text/text_file.h"

namespace adjutant {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_start = ".adjutant-";
constexpr std::string_view scratch_end = ".part";

#ifdef _WIN32
// Windows cannot open a folder to lock it, so only its age shows that a scratch file is a dead writer's.
constexpr std::chrono::hours abandoned_after(24);
// Nor can it replace a file that is open, as one is for a moment after each write in a folder that is synced.
constexpr int tries_to_replace = 40;
constexpr std::string_view not_in_names = R"(:*?"<>|)";

int open_to_sync(const fs::path& path) {
    return _wopen(path.c_str(), _O_RDWR);
}
int sync_handle(int handle) {
    return _commit(handle);
}
bool lock_folder(int /*handle*/, bool /*alone*/) {
    return true;
}
#else
constexpr auto abandoned_after = fs::file_time_type::duration::min();
constexpr int tries_to_replace = 1;
constexpr std::string_view not_in_names;

int open_to_sync(const fs::path& path) {
    return open(path.c_str(), O_RDONLY | O_CLOEXEC);
}
int sync_handle(int handle) {
    return fsync(handle);
}
bool lock_folder(int handle, bool alone) {
    return flock(handle, (alone ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0;
}
#endif

fs::path folder_of(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

bool is_taken(const fs::path& file) {
    std::error_code error;
    return fs::exists(fs::symlink_status(file, error));
}

[[noreturn]] void refuse_writing(const fs::path& file, int code) {
    const bool full = code == ENOSPC || code == EFBIG;
    throw StorageError(fmt::format("{} could not be written: {}. Choose another folder.", path_text(file),
                                   full ? "the disk is full" : std::generic_category().message(code)));
}

void sync_draft(const fs::path& draft, const fs::path& file) {
    const int handle = open_to_sync(draft);
    const int code = handle >= 0 && sync_handle(handle) == 0 ? 0 : errno;
    if (handle >= 0) close(handle);
    if (code != 0) refuse_writing(file, code);
}

void clear_scratch_files(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = path_text(entry->path().filename());
        std::error_code kept;
        if (name.starts_with(scratch_start) && name.find(scratch_end) != std::string::npos &&
            fs::file_time_type::clock::now() - fs::last_write_time(entry->path(), kept) > abandoned_after)
            fs::remove(entry->path(), kept);
    }
}

void fill_draft(const ScratchFile& draft, const fs::path& file, const std::function<void(std::ostream&)>& fill) {
    errno = 0;
    std::ofstream out(draft.path(), std::ios::binary);
    if (out) fill(out);
    out.close();
    if (!out) refuse_writing(file, errno == 0 ? EIO : errno);
}

/// Follows a link, so that the file behind it is replaced and not the link.
fs::path file_to_replace(const fs::path& file) {
    std::error_code error;
    if (!fs::exists(file, error)) return file;
    if (!fs::is_regular_file(file, error))
        throw StorageError(fmt::format("{} is a folder or a device. Name an ordinary file.", path_text(file)));
    if (is_marked_read_only(file))
        throw StorageError(fmt::format("{} is read-only. Choose another name.", path_text(file)));
    return fs::is_symlink(file, error) ? fs::canonical(file) : file;
}

}  // namespace

void require_absent(const fs::path& file) {
    if (!is_taken(file)) return;
    throw InputError(fmt::format("{} already exists, and is never overwritten. Choose another name.", path_text(file)));
}

bool is_marked_read_only(const fs::path& file) {
    constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code error;
    return (fs::status(file, error).permissions() & any_write) == fs::perms::none;
}

fs::path free_name_beside(const fs::path& file, std::string_view remark) {
    for (int copy = 1;; ++copy) {
        fs::path name = file.parent_path() / file.stem();
        name += fmt::format(" ({}{})", remark, copy == 1 ? "" : fmt::format(" {}", copy));
        name += file.extension();
        if (!is_taken(name)) return name;
    }
}

fs::path scratch_beside(const fs::path& file) {
    if (const std::string name = path_text(file.filename()); name.find_first_of(not_in_names) != std::string::npos)
        throw InputError(fmt::format("{} cannot be a file's name here. Leave out any of {}", name, not_in_names));
    std::random_device device;
    const unsigned high = device();
    return file.parent_path() / fmt::format("{}{:08x}{:08x}{}", scratch_start, high, device(), scratch_end);
}

ScratchFile::ScratchFile(const fs::path& beside)
    : path_(scratch_beside(beside)), folder_(open_to_sync(folder_of(beside))) {
    // Every writer shares the lock, so one that can have it alone knows that any scratch file is a dead writer's.
    if (lock_folder(folder_, true)) clear_scratch_files(folder_of(beside));
    constexpr int most_tries = 200;
    for (int tries = 0; tries < most_tries && !lock_folder(folder_, false) && errno == EWOULDBLOCK; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

ScratchFile::~ScratchFile() {
    std::error_code error;
    fs::remove(path_, error);
    if (folder_ >= 0) close(folder_);
}

void ScratchFile::publish_as(const fs::path& file) const {
    require_absent(file);
    sync_draft(path_, file);
    // A link never replaces a file that has appeared meanwhile. Memory sticks have no links, and get a rename.
    std::error_code error;
    fs::create_hard_link(path_, file, error);
    if (error) {
        require_absent(file);
        publish_over(file);
        return;
    }
    fs::remove(path_, error);
    if (folder_ >= 0) sync_handle(folder_);
}

void ScratchFile::publish_over(const fs::path& file) const {
    sync_draft(path_, file);
    std::error_code error;
    if (const fs::file_status old = fs::status(file, error); !error) fs::permissions(path_, old.permissions(), error);
    fs::rename(path_, file, error);
    for (int tries = 1; error && tries < tries_to_replace; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        fs::rename(path_, file, error);
    }
    if (error && tries_to_replace > 1 && is_taken(file))
        throw StorageError(
            fmt::format("{} is open in another program. Close it there, or choose another name.", path_text(file)));
    if (error) refuse_writing(file, error.default_error_condition().value());
    // Some file systems cannot sync a folder, and the file is in place by now, so a failure here is no error.
    if (folder_ >= 0) sync_handle(folder_);
}

void write_bytes(const fs::path& file, std::string_view bytes) {
    write_stream(file, OldFile::dropped, [bytes](std::ostream& out) { out << bytes; });
}

std::optional<fs::path> write_keeping_old(const fs::path& file, std::string_view bytes) {
    return write_stream(file, OldFile::kept, [bytes](std::ostream& out) { out << bytes; });
}

std::optional<fs::path> write_stream(const fs::path& file, OldFile old,
                                     const std::function<void(std::ostream&)>& fill) {
    const fs::path target = file_to_replace(file);
    const ScratchFile draft(target);
    fill_draft(draft, file, fill);
    std::optional<fs::path> kept;
    std::error_code error;
    if (old == OldFile::kept && is_taken(target) && fs::file_size(target, error) > 0 &&
        !same_bytes(target, draft.path())) {
        std::ifstream in(target, std::ios::binary);
        if (!in)
            throw InputError(fmt::format("{} cannot be read. Check that you have permission to.", path_text(target)));
        kept = free_name_beside(target, "replaced");
        const ScratchFile copy(target);
        fill_draft(copy, *kept, [&in](std::ostream& out) { out << in.rdbuf(); });
        // Copying one stream to another stops at a failed write without a word.
        if (fs::file_size(copy.path(), error) != fs::file_size(target, error))
            refuse_writing(*kept, errno == 0 ? EIO : errno);
        copy.publish_as(*kept);
    }
    try {
        draft.publish_over(target);
    } catch (const StorageError&) {
        if (kept) fs::remove(*kept, error);
        throw;
    }
    return kept;
}

bool same_bytes(const fs::path& one, const fs::path& other) {
    using Bytes = std::istreambuf_iterator<char>;
    std::error_code error;
    if (!fs::is_regular_file(one, error) || !fs::is_regular_file(other, error)) return false;
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    return first && second && std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

}  // namespace adjutant
