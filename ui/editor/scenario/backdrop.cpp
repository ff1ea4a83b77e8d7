#include "ui/editor/scenario/backdrop.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

// Qt itself refuses a picture that would take more than 256 MB.
QImage read_backdrop(const std::filesystem::path& file) {
    constexpr QSize largest(1800, 1800);
    require_file(file);
    QImageReader reader(from_path(file));
    reader.setAutoTransform(true);
    if (reader.size().boundedTo(largest) != reader.size())
        reader.setScaledSize(reader.size().scaled(largest, Qt::KeepAspectRatio));
    QImage picture = reader.read();
    if (picture.isNull()) {
        throw InputError(path_text(file) + " cannot be shown: " + reader.errorString().toStdString() +
                         ". Choose another picture.");
    }
    return picture;
}

std::string packed_picture(const QImage& picture) {
    constexpr qsizetype line = 120;
    // JPEG has no transparency, and would show black through it.
    QImage opaque(picture.size(), QImage::Format_RGB32);
    opaque.fill(Qt::white);
    QPainter(&opaque).drawImage(0, 0, picture);
    QBuffer jpeg;
    if (!opaque.save(&jpeg, "JPEG", 80)) throw InputError("The picture cannot be stored. Choose another.");
    const QByteArray letters = jpeg.data().toBase64();
    std::string text;
    for (qsizetype at = 0; at < letters.size(); at += line) text += letters.mid(at, line).toStdString() + '\n';
    return text;
}

QImage unpacked_picture(const std::string& text) {
    QImage picture = QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(text)), "JPEG");
    if (picture.isNull()) throw InputError("The picture in this scenario is damaged. Remove it, and choose it again.");
    return picture;
}

}  // namespace adjutant::ui::editor
