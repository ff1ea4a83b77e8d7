#include "ui/print/pager.h"

#include <QFontMetricsF>
#include <QPageSize>
#include <QPainter>
#include <memory>

#include "core/scenario/flags.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr double footer_height = mm(6);

QImage flag_picture(const std::string& base64, bool plain) {
    if (base64.empty()) return {};
    QImage read = QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(base64)));
    if (!read.isNull()) read = read.scaled(480, 480, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    QImage picture(read.isNull() ? QSize(60, 40) : read.size(), QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter(&picture).drawImage(0, 0, read);
    if (read.isNull()) QPainter(&picture).drawText(picture.rect(), Qt::AlignCenter, "Picture\ndamaged");
    return plain ? picture.convertToFormat(QImage::Format_Grayscale8) : picture;
}

}  // namespace

PaperLook paper_look(const Session& session, const PrintRequest& request) {
    static const Theme in_colour{0xffffff, 0xffffff, 0x1c1f26, 0x5a5548, 0xcbc5b4, 0xf5f2e8,
                                 0xb98a22, 0xf7e8bd, 0xffffff, 0xa8281c, 0x1c1f26, false};
    const bool plain = request.style == PrintStyle::plain;
    PaperLook look{.one_sided = request.one_sided};
    if (!plain) look.neutral = {in_colour, livery_of(Side::first, QColor(0x33302a)), false};
    const Flags flags = flags_of(session.saved().scenario, session.battle());
    std::map<UnitNumber, QImage> unit_flags;
    for (const auto& [number, flag] : flags.units) {
        if (!flag.empty()) unit_flags[number] = flag_picture(flag, plain);
    }
    for (const Side side : both_sides) {
        Dress& dress = look.sides[side] = look.neutral;
        dress.livery = plain ? paper_liveries()[side] : livery_of(side, side_color(side, session.battle()[side].color));
        dress.neutral = false;
        dress.flag = flag_picture(flags.sides[side], plain);
        dress.unit_flags = unit_flags;
    }
    return look;
}

Pager::Pager(Paper paper, PaperLook look) : paper_(paper), look_(std::move(look)) {
    const QSizeF sheet = page_size_of(paper).size(QPageSize::Millimeter);
    size_ = {mm(sheet.width()) - 2 * page_margin, mm(sheet.height()) - 2 * page_margin - footer_height};
    pages_.emplace_back(width());
}

void Pager::turn() {
    if (pages_.back().height() > 0) pages_.emplace_back(width());
}

void Pager::turn_for(const QString& reader) {
    turn();
    if (std::exchange(reader_, reader) == reader || pages_.size() % 2 == 1 || look_.one_sided) return;
    pages_.back().text({0, height() - 14}, width(),
                       "Left blank, so that on a two-sided printer the next page has a leaf of its own.",
                       {9, colors().muted});
    turn();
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
    const QStringList lines = type.wrap(text, width());
    for (const QString& line : lines) {
        const qsizetype left = lines.size() - (&line - lines.constData());
        if (left == lines.size() || left == 2)
            need(gap + type.line_height() * static_cast<double>(left > 3 ? 2 : left));
        Drawing drawing(width());
        drawing.label({0, 0, width(), type.line_height() * (line.isEmpty() ? 0.5 : 1)}, line, type);
        add(drawing, std::exchange(gap, 0));
    }
}

void Pager::add(const Grid& table, const Columns& columns, double gap) {
    if (table.rows.empty()) return;
    const Theme& colors = this->colors();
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
    const Type small{9, colors().muted};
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
