#pragma once

#include <memory>

#include "ui/editor/shell/edited_file.h"
#include "ui/editor/shell/undo_history.h"

class QLockFile;

namespace adjutant::ui::editor {

/// Unsaved work with its undo history, kept on disk so that it outlives a crash. While this object lives, no other
/// editor takes it.
class RecoveryFile {
public:
    struct Work {
        std::vector<std::string> texts;
        std::size_t now = 0;
        EditedFile file;
        QByteArray saved;  ///< The digest of the text that was opened or last saved.
    };

    /// `kind` is "scenario", "rule_book" or "campaign", and is written to the disk.
    explicit RecoveryFile(QString kind);
    ~RecoveryFile();
    RecoveryFile(const RecoveryFile&) = delete;
    RecoveryFile& operator=(const RecoveryFile&) = delete;

    /// Gives `take` the newest work of an editor that never closed. If that throws InputError, the work stays where it
    /// is and the next is tried.
    void recover(const std::function<void(const Work&)>& take);
    /// Throws StorageError.
    void keep(const UndoHistory& history, const EditedFile& file, const QByteArray& saved);
    void discard();

private:
    bool claim(const QString& path);
    void claim_new_name();
    void adopt_release_1_setting();

    QString kind_;
    std::filesystem::path path_;
    std::unique_ptr<QLockFile> lock_;
};

}  // namespace adjutant::ui::editor
