#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/scenario/scenario.h"

class QLockFile;

namespace adjutant::ui::editor {

/// Unsaved work, kept on disk so that it outlives a crash. While this object lives, no other editor takes it.
class SafeCopy {
public:
    struct Work {
        Scenario scenario;
        std::optional<std::filesystem::path> file;  ///< Where it was last saved or opened from.
    };

    SafeCopy();
    ~SafeCopy();
    SafeCopy(const SafeCopy&) = delete;
    SafeCopy& operator=(const SafeCopy&) = delete;

    /// Takes over the work of an editor that never closed, if there is any.
    std::optional<Work> recover();
    /// Throws StorageError.
    void keep(const Work& work);
    void discard();

private:
    bool claim(const std::filesystem::path& path);

    std::filesystem::path path_;
    std::unique_ptr<QLockFile> lock_;
};

}  // namespace adjutant::ui::editor
