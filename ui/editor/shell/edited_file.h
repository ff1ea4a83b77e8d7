#pragma once

#include <QByteArray>
#include <QString>
#include <filesystem>
#include <optional>

#include "core/text/text_file.h"

class QWidget;

namespace adjutant::ui::editor {

QByteArray digest_of(std::string_view bytes);

/// The file that an editor read or last wrote. Saving through it never loses what the editor did not write itself.
struct EditedFile {
    std::filesystem::path path;  ///< Empty if there is none yet.
    QByteArray seen;             ///< The digest of what it held then, if that is known.
    bool ours = false;           ///< It held just what the editor would write, so no comment or layout of anyone's.

    /// Takes this file for its own. Throws InputError.
    Decoded read(const std::filesystem::path& file);

    /// Asks first if the file has changed on the disk, and keeps what it replaces unless that is `ours`. Returns what
    /// to tell the user, or nothing if he would rather not. Throws InputError and StorageError.
    std::optional<QString> write(QWidget* parent, const std::filesystem::path& file, const std::string& text);
};

}  // namespace adjutant::ui::editor
