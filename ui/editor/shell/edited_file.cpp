#include "ui/editor/shell/edited_file.h"

#include <QCryptographicHash>

#include "core/text/saving.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

QByteArray digest_of(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1);
}

Decoded EditedFile::read(const std::filesystem::path& file) {
    const std::string bytes = read_bytes(file, limits::text_bytes);
    *this = {absolute(file), digest_of(bytes)};
    return decoded(bytes, path_text(file));
}

std::optional<QString> EditedFile::write(QWidget* parent, const std::filesystem::path& file, const std::string& text) {
    std::error_code error;
    const bool known = !seen.isEmpty() && equivalent(file, path, error);
    const bool unchanged = known && digest_of(read_bytes(file, limits::text_bytes)) == seen;
    if (known && !unchanged) {
        const QString question = from_path(file.filename()) +
                                 " has been changed by another program or person since you opened or saved it.\n\n"
                                 "If you save yours, theirs is kept beside it as " +
                                 from_path(free_name_beside(file, "replaced").filename()) + '.';
        if (!confirm(parent, question, "Save mine, and keep both")) return std::nullopt;
    }
    std::optional<std::filesystem::path> kept;
    if (unchanged && ours) {
        write_bytes(file, text);
    } else {
        kept = write_keeping_old(file, text);
    }
    *this = {absolute(file), digest_of(text), true};
    return saved_as(file, kept);
}

}  // namespace adjutant::ui::editor
