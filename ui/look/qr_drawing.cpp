#include "ui/look/qr_drawing.h"

#include <QImage>
#include <QPainter>
#include <qrcodegen/qrcodegen.hpp>

namespace adjutant::ui {

Drawing qr_drawing(const QString& text, double width) {
    constexpr int margin = 4;
    // A PDF reader smooths a picture that it must enlarge much.
    constexpr int dots = 8;
    const qrcodegen::QrCode code =
        qrcodegen::QrCode::encodeText(text.toUtf8().constData(), qrcodegen::QrCode::Ecc::LOW);
    QImage image(code.getSize() + 2 * margin, code.getSize() + 2 * margin, QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            image.setPixelColor(x, y, code.getModule(x - margin, y - margin) ? Qt::black : Qt::white);
    }
    Drawing drawing(width);
    drawing.painting({0, 0, width, width},
                     [image = image.scaled(image.size() * dots)](QPainter& painter, const QRectF& area) {
                         painter.drawImage(area, image);
                     });
    return drawing;
}

}  // namespace adjutant::ui
