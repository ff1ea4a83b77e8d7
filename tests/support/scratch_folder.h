#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "core/text/saving.h"
#include "core/text/text_file.h"

namespace adjutant {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

/// A full disk is made by a limit on the size of a process's files, which Windows lacks.
inline constexpr bool can_fill_the_disk = !on_windows;

/// An empty folder that lasts as long as one test.
class ScratchFolder {
public:
    ScratchFolder() : path_(scratch_beside(std::filesystem::temp_directory_path() / "test").replace_extension()) {
        std::filesystem::create_directory(path_);
    }
    ~ScratchFolder() {
        std::error_code error;
        std::filesystem::remove_all(path_, error);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / path_from(name); }
    std::ptrdiff_t file_count() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

private:
    std::filesystem::path path_;
};

inline std::string bytes_of(const std::filesystem::path& file) {
    return read_bytes(file, std::size_t{1} << 30U);
}

/// The message of the `Error` that `work` must throw.
template <class Error, class Work>
std::string message_of(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    ADD_FAILURE() << "Nothing was thrown.";
    return {};
}

}  // namespace adjutant
