#include "ui/print/pager.h"

#include <QFontMetricsF>
#include <QPageSize>
#include <QPainter>
#include <memory>

#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr double footer_height = mm(6);

}  // namespace

Pager::Pager(Paper paper) : paper_(paper) {
    const QSizeF sheet = page_size_of(paper).size(QPageSize::Millimeter);
    size_ = {mm(sheet.width()) - 2 * page_margin, mm(sheet.height()) - 2 * page_margin - footer_height};
    pages_.emplace_back(width());
}

void Pager::turn() {
    if (pages_.back().height() > 0) pages_.emplace_back(width());
}

void Pager::need(double room) {
    if (room > this->room() + 0.01) turn();
}

void Pager::add(const Drawing& drawing, double gap) {
    need(drawing.height() + gap);
    Drawing& page = pages_.back();
    if (drawing.height() > height() + 0.01) return page.add(scaled(drawing, height() / drawing.height()));
    page.add(drawing, page.height() > 0 ? gap : 0);
}

void Pager::add(const QString& text, const Type& type, double gap) {
    for (const QString& line : type.wrap(text, width())) {
        Drawing drawing(width());
        drawing.label({0, 0, width(), type.line_height() * (line.isEmpty() ? 0.5 : 1)}, line, type);
        add(drawing, std::exchange(gap, 0));
    }
}

void Pager::add(const Grid& table, const Columns& columns, double gap) {
    if (table.rows.empty()) return;
    const Theme& colors = paper_theme();

    Drawing heading(width());
    heading.add(shown(table.title), {13, colors.ink, true});
    heading.add(columns.heading(table, colors), 2);
    std::vector<Drawing> rows;
    double all_rows = 0;
    for (std::size_t index = 0; index < table.rows.size(); ++index)
        all_rows += rows.emplace_back(columns.row(table, index, colors)).height();
    // A short table stays whole, and a long one is not begun for a row or two.
    need(gap + heading.height() + (all_rows < mm(35) ? all_rows : mm(20)));
    for (const Drawing& row : rows) {
        if (&row == rows.data() || row.height() > room()) {
            need(gap + heading.height() + row.height());
            add(heading, gap);
        }
        add(row);
    }
}

Drawing Pager::page(int number, const QString& footer, const QString& folio) const {
    const Type small{9, paper_theme().muted};
    const QRectF foot(0, height() + footer_height - 14, width(), 13);
    Drawing page = pages_[static_cast<std::size_t>(number - 1)];
    page.label(foot, QFontMetricsF(typeface(small.size)).elidedText(footer, Qt::ElideMiddle, width() - mm(30)), small);
    page.label(foot, folio, small.aligned(Qt::AlignRight));
    return page;
}

Drawing scaled(Drawing drawing, double factor) {
    if (qFuzzyCompare(factor, 1)) return drawing;
    Drawing resized(drawing.width() * factor);
    const QRectF whole(0, 0, resized.width(), drawing.height() * factor);
    resized.painting(whole, [inner = std::make_shared<const Drawing>(std::move(drawing)), factor](QPainter& painter,
                                                                                                  const QRectF& area) {
        painter.translate(area.topLeft());
        painter.scale(factor, factor);
        inner->paint(painter);
    });
    return resized;
}

QPageSize page_size_of(Paper paper) {
    return QPageSize(paper == Paper::a4 ? QPageSize::A4 : QPageSize::Letter);
}

}  // namespace adjutant::ui
