#include "ui/print/page_preview.h"

#include <QPageSize>
#include <QPainter>
#include <QScrollBar>

#include "ui/print/page_run.h"

namespace adjutant::ui {
namespace {

constexpr int preview_gap = 12;

}  // namespace

PagePreview::PagePreview() {
    setAccessibleName("Preview");
    setObjectName("Preview");
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    for (QScrollBar* bar : {verticalScrollBar(), horizontalScrollBar()}) bar->setSingleStep(40);
}

void PagePreview::show_job(const PageRun* job) {
    job_ = job;
    drawn_.clear();
    catch_up();
    verticalScrollBar()->setValue(0);
}

QSize PagePreview::page_pixels() const {
    const QSizeF sheet = page_size_of(job_ ? job_->paper() : Paper::a4).size(QPageSize::Millimeter);
    return (sheet * (std::max(60, viewport()->width() - 2 * preview_gap) * zoom_ / sheet.width())).toSize();
}

void PagePreview::catch_up() {
    const QSize page = page_pixels();
    const int pages = job_ ? job_->page_count() : 0;
    verticalScrollBar()->setRange(
        0, std::max(0, pages * (page.height() + preview_gap) + preview_gap - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    horizontalScrollBar()->setRange(0, std::max(0, page.width() + 2 * preview_gap - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    // The footers say how many pages there are, once that is known.
    if (job_ && job_->laid_out()) drawn_.clear();
    viewport()->update();
}

void PagePreview::zoom_by(double factor) {
    const double before = std::exchange(zoom_, std::clamp(zoom_ * factor, 0.3, 3.0));
    const int scrolled = qRound(verticalScrollBar()->value() * zoom_ / before);
    drawn_.clear();
    catch_up();
    verticalScrollBar()->setValue(scrolled);
}

QPixmap PagePreview::draw_page(int number) const {
    QPixmap picture(page_pixels() * devicePixelRatioF());
    picture.fill(Qt::white);
    QPainter painter(&picture);
    const double scale = picture.width() / mm(page_size_of(job_->paper()).size(QPageSize::Millimeter).width());
    painter.setTransform(QTransform::fromScale(scale, scale).translate(page_margin, page_margin));
    job_->page(number).paint(painter);
    return picture;
}

void PagePreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), blend(theme().ground, theme().muted, 0.45));
    const QSize page = page_pixels();
    const int pitch = page.height() + preview_gap;
    const int top = verticalScrollBar()->value();
    const int first = top / pitch + 1;
    const int last = std::min(job_ ? job_->page_count() : 0, (top + viewport()->height()) / pitch + 1);
    const int left = std::max(preview_gap, (viewport()->width() - page.width()) / 2) - horizontalScrollBar()->value();
    std::erase_if(drawn_, [&](const auto& kept) { return kept.first < first || kept.first > last; });
    for (int number = first; number <= last; ++number) {
        if (!drawn_.contains(number)) drawn_[number] = draw_page(number);
        painter.drawPixmap(QRect({left, (number - 1) * pitch + preview_gap - top}, page), drawn_[number]);
    }
}

void PagePreview::resizeEvent(QResizeEvent* /*event*/) {
    drawn_.clear();
    catch_up();
}

}  // namespace adjutant::ui
