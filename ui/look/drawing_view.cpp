#include "ui/look/drawing_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <ranges>

#include "ui/look/drawn_button.h"
#include "ui/look/text.h"

namespace adjutant::ui {

DrawingView::DrawingView(const QString& name, QColor Theme::* background, QMarginsF margins, QWidget* parent)
    : QAbstractScrollArea(parent), background_(background), margins_(margins) {
    setAccessibleName(name);
    setObjectName(name);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumSize(1, 1);
    verticalScrollBar()->setSingleStep(24);

    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
}

void DrawingView::set_layout(Layout layout) {
    layout_ = std::move(layout);
    refresh();
}

void DrawingView::set_zoom(double zoom) {
    if (qFuzzyCompare(zoom, zoom_)) return;
    zoom_ = zoom;
    refresh();
}

void DrawingView::refresh() {
    if (!layout_ || !isVisible()) return;
    // The scroll bar takes its room from the margin, so that its coming and going changes no line.
    const auto overflow = [&] { return (drawing_.height() + margins_.top() + margins_.bottom()) * scale_ - height(); };
    scale_ = zoom_;
    while (true) {
        drawing_ = layout_((QSizeF(size()) / scale_).shrunkBy(margins_));
        if (overflow() < 1 || scale_ <= zoom_ * least_zoom_) break;
        scale_ = std::max(zoom_ * least_zoom_, scale_ * 0.92);
    }
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(overflow())));
    verticalScrollBar()->setPageStep(height());
    setAccessibleDescription(drawing_.words());
    viewport()->update();
    place_buttons();
}

QTransform DrawingView::to_viewport() const {
    return QTransform::fromTranslate(0, -verticalScrollBar()->value())
        .scale(scale_, scale_)
        .translate(margins_.left(), margins_.top());
}

QRect DrawingView::spot_area(const QString& name) const {
    const auto found = std::ranges::find(drawing_.spots(), name, &Spot::name);
    return found == drawing_.spots().end() ? QRect() : to_viewport().mapRect(found->area).toRect();
}

void DrawingView::scroll_to(const QString& spot_name) {
    const QRect area = spot_area(spot_name);
    if (area.isEmpty()) return;
    const int down = std::min(std::max(0, area.bottom() + 6 - height()), area.top() - 6);
    verticalScrollBar()->setValue(verticalScrollBar()->value() + down);
}

void DrawingView::place_buttons() {
    std::size_t used = 0;
    for (const Spot& spot : drawing_.spots()) {
        if (!spot.click) continue;
        if (used == buttons_.size()) buttons_.push_back(new DrawnButton(viewport()));
        DrawnButton& button = *buttons_[used++];
        button.show_face({spot.name, Drawing(), spot.click, spot.tip}, scale_);
        button.setGeometry(to_viewport().mapRect(spot.area).toRect());
        button.show();
    }
    for (DrawnButton* spare : buttons_ | std::views::drop(used)) spare->hide();
}

bool DrawingView::event(QEvent* event) {
    if (event->type() == look_changed || event->type() == QEvent::Show) refresh();
    return QAbstractScrollArea::event(event);
}

bool DrawingView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip;
    for (const Spot& spot : drawing_.spots()) {
        if (!spot.tip.isEmpty() && to_viewport().mapRect(spot.area).contains(help->pos())) tip = as_tooltip(spot.tip);
    }
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
}

void DrawingView::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme().*background_);
    painter.setTransform(to_viewport());
    drawing_.paint(painter, to_viewport().inverted().mapRect(QRectF(event->rect())));
}

void DrawingView::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void DrawingView::scrollContentsBy(int /*dx*/, int /*dy*/) {
    viewport()->update();
    place_buttons();
}

}  // namespace adjutant::ui
