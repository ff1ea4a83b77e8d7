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
    // A button that is hidden or moved from under the pointer may never be told that it has left.
    const bool pointed_at = underMouse() && rect().contains(mapFromGlobal(QCursor::pos()));
    if (!isEnabled() || !(pointed_at || hasFocus())) return;
    QColor wash = theme().accent;
    wash.setAlpha(40);
    painter.setBrush(wash);
    painter.setPen(hasFocus() ? QPen(theme().accent, 2) : QPen(Qt::NoPen));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 5, 5);
}

void DrawnButton::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? click() : QAbstractButton::keyPressEvent(event);
}

ButtonFace key_face(const QString& key, const QString& label, double most, KeyRank rank, std::function<void()> click,
                    double least) {
    constexpr double padding = 8;
    const Theme& colors = theme();
    const bool is_main = rank == KeyRank::likely_answer;
    const QColor fill = is_main ? side_color(Side::first, "#2f4a73") : colors.panel;
    const Type words{rank == KeyRank::other ? 13.0 : 14.0,
                     is_main ? Qt::white
                     : click ? colors.ink
                             : colors.muted,
                     rank != KeyRank::other, Qt::AlignHCenter};
    const Type cap{10, blend(words.color, fill, 0.3), false, Qt::AlignRight};
    const double for_key = key.isEmpty() ? 0 : cap.width_of(key) + 6;
    Drawing drawing(std::min(most, std::max(least, words.width_of(label) + for_key + 2 * padding + 2)));
    Drawing text(drawing.width() - for_key - 2 * padding);
    text.add(label, words);
    const QRectF box(1, 1, drawing.width() - 2, std::max(rank == KeyRank::other ? 28.0 : 34.0, text.height() + 8));
    drawing.box(box, fill, is_main ? QColor() : blend(colors.rule, colors.muted, 0.5), 6);
    drawing.place(text, {padding, box.center().y() - text.height() / 2});
    drawing.label(box.adjusted(box.width() - for_key - padding, 0, 2 - padding, 0), key, cap);
    drawing.skip(1);
    return {label, std::move(drawing), std::move(click), key.isEmpty() ? "" : "Key: " + key};
}

}  // namespace adjutant::ui
