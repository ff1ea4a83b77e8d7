#include "ui/look/drawn_button.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>

#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {

DrawnButton::DrawnButton(QWidget* parent) : QAbstractButton(parent) {
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QAbstractButton::clicked, this, [this] {
        // A copy, because the click may give the button another face.
        const std::function<void()> click = face_.click;
        if (click) click();
    });
}

void DrawnButton::show_face(ButtonFace face, double zoom) {
    face_ = std::move(face);
    zoom_ = zoom;
    setObjectName(face_.name);
    if (accessibleName() != face_.name) setAccessibleName(face_.name);
    setToolTip(face_.tip.isEmpty() ? QString() : as_tooltip(face_.tip));
    setCheckable(face_.ticks);
    setChecked(false);
    setEnabled(face_.click != nullptr);
    update();
}

void DrawnButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.save();
    painter.scale(zoom_, zoom_);
    face_.drawing.paint(painter);
    painter.restore();
    if (!isEnabled() || !(underMouse() || hasFocus())) return;
    QColor wash = theme().accent;
    wash.setAlpha(40);
    painter.setBrush(wash);
    painter.setPen(hasFocus() ? QPen(theme().accent, 2) : QPen(Qt::NoPen));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 5, 5);
}

void DrawnButton::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? click() : QAbstractButton::keyPressEvent(event);
}

ButtonFace key_face(const QString& key, const QString& label, double most, KeyRank rank, std::function<void()> click) {
    const Theme& colors = theme();
    const bool answer = rank != KeyRank::other;
    const Type cap{answer ? 12.0 : 11.0, colors.ink, true, Qt::AlignHCenter};
    const Type words{answer ? 14.0 : 12.0, answer ? colors.ink : colors.muted};
    const double least = answer ? 22 : 20;
    const double wide = key.size() == 1 ? least : std::clamp(cap.width_of(key) + 10, least, std::max(least, most / 2));
    const QRectF box(1, 1, wide, answer ? 21 : 18);
    const double left = box.right() + 6;
    const double after = rank == KeyRank::likely_answer ? cap.width_of("Enter") + 16 : 0;
    Drawing drawing(std::min(most, left + words.width_of(label) + 3 + after));
    drawing.box(box, colors.panel, blend(colors.rule, colors.muted, 0.5), 4);
    drawing.label(box, key, cap);
    drawing.text({left, box.center().y() - words.line_height() / 2}, drawing.width() - left - after - 1, label, words);
    if (after > 0) {
        const QRectF enter(drawing.width() - after + 4, 1, after - 6, box.height());
        drawing.box(enter, colors.lit, colors.accent, 4);
        drawing.label(enter, "Enter", cap);
    }
    drawing.skip(1);
    return {label, std::move(drawing), std::move(click), "Key: " + key};
}

}  // namespace adjutant::ui
