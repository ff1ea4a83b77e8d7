#include "ui/look/drawing.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>
#include <algorithm>
#include <map>

#include "ui/look/look.h"

namespace adjutant::ui {
namespace {

constexpr double smallest_type = 3;

struct Fount {
    QFont font;
    QFontMetricsF metrics;
};

const Fount& face_of(const Type& type) {
    // Never destroyed, because fonts must not be released after the application has gone.
    static auto& faces = *new std::map<std::tuple<int, bool, Face>, Fount>;
    const std::tuple key{qRound(type.size), type.bold, type.face};
    auto found = faces.find(key);
    if (found == faces.end()) {
        QFont font = typeface(type.size, type.bold);
        if (type.face != Face::sans)
            font.setFamilies({"EB Garamond 12", "EB Garamond", "Garamond", "Georgia", "Noto Serif"});
        font.setItalic(type.face == Face::italic);
        found = faces.emplace(key, Fount{font, QFontMetricsF(font)}).first;
    }
    return found->second;
}

void wrap_paragraph(QStringList& lines, const QString& paragraph, const Type& type, double width) {
    if (type.width_of(paragraph) <= width + 0.01) {
        lines << paragraph;
        return;
    }
    QTextLayout layout(paragraph, face_of(type).font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines << paragraph.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
}

void paint_words(QPainter& painter, const QRectF& area, const QString& text, const Type& type) {
    double x = area.left();
    if (type.align != Qt::AlignLeft) x += (area.width() - type.width_of(text)) / (type.align == Qt::AlignRight ? 1 : 2);
    painter.setFont(face_of(type).font);
    painter.setPen(type.color);
    painter.drawText(QPointF(x, area.center().y() + type.size * (type.face == Face::sans ? 0.36 : 0.27)), text);
}

/// A part that is lower than its row is dropped by `sink` of the difference.
Drawing in_rows(const std::vector<Drawing>& parts, double width, QSizeF gap, double sink) {
    Drawing drawing(width);
    for (auto first = parts.begin(), end = first; first != parts.end(); first = end) {
        double height = 0;
        for (double x = 0; end != parts.end() && (end == first || x + end->width() <= width + 0.01); ++end) {
            x += end->width() + gap.width();
            height = std::max(height, end->height());
        }
        const double top = first == parts.begin() ? 0 : drawing.height() + gap.height();
        for (double x = 0; const Drawing& part : std::ranges::subrange(first, end)) {
            drawing.place(part, {x, top + (height - part.height()) * sink});
            x += part.width() + gap.width();
        }
    }
    return drawing;
}

}  // namespace

double Type::width_of(const QString& text) const {
    return face_of(*this).metrics.horizontalAdvance(text);
}

QStringList Type::wrap(const QString& text, double width) const {
    QStringList lines;
    if (text.isEmpty()) return lines;
    for (QString paragraph : text.split('\n')) wrap_paragraph(lines, paragraph.replace('\t', ' '), *this, width);
    return lines;
}

Type Type::fitted(const QString& text, double width) const {
    Type type = *this;
    while (type.size > smallest_type && type.width_of(text) > width + 0.01) type.size -= 1;
    return type;
}

Type Type::fitted(const QString& text, QSizeF room) const {
    constexpr qsizetype longest_word = 16;
    Type type = *this;
    for (const QString& word : text.simplified().split(' ')) type = type.fitted(word.left(longest_word), room.width());
    const auto height = [&] { return static_cast<double>(type.wrap(text, room.width()).size()) * type.line_height(); };
    while (type.size > smallest_type && height() > room.height()) type.size -= 1;
    return type;
}

double Drawing::text(QPointF at, double width, const QString& text, const Type& type) {
    for (const QString& line : type.wrap(text, width)) {
        marks_.push_back({QRectF(at, QSizeF(width, type.line_height())), Words{line, type}});
        at.ry() += type.line_height();
    }
    reach(at.y());
    return at.y();
}

void Drawing::label(const QRectF& area, const QString& text, const Type& type) {
    if (!text.isEmpty()) marks_.push_back({area, Words{text, type.fitted(text, area.width())}});
    reach(area.bottom());
}

void Drawing::box(const QRectF& area, const QColor& fill, const QColor& edge, double radius, double pen) {
    marks_.push_back({area, Box{fill, edge, radius, pen}});
    reach(area.bottom());
}

void Drawing::line(QPointF from, QPointF to, const QColor& color, double pen) {
    marks_.push_back({QRectF(from, to), Line{color, pen}});
    reach(std::max(from.y(), to.y()));
}

void Drawing::painting(const QRectF& area, Painting paint) {
    marks_.push_back({area, std::move(paint)});
    reach(area.bottom());
}

void Drawing::place(const Drawing& other, QPointF at) {
    for (const Mark& mark : other.marks_) marks_.push_back({mark.area.translated(at), mark.what});
    for (Spot spot : other.spots_) {
        spot.area.translate(at);
        spots_.push_back(std::move(spot));
    }
    reach(at.y() + other.height_);
}

void Drawing::add(const QString& text, const Type& type, double gap) {
    if (!text.isEmpty()) this->text({0, height_ + gap}, width_, text, type);
}

void Drawing::add(const Drawing& other, double gap) {
    if (other.height_ > 0) place(other, {0, height_ + gap});
}

void Drawing::paint(QPainter& painter, const QRectF& visible) const {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    for (const auto& [area, what] : marks_) {
        if (visible.isValid() && !visible.intersects(area.normalized().adjusted(-4, -4, 4, 4))) continue;
        if (const auto* words = std::get_if<Words>(&what)) {
            paint_words(painter, area, words->text, words->type);
        } else if (const auto* box = std::get_if<Box>(&what)) {
            painter.setBrush(box->fill.isValid() ? QBrush(box->fill) : QBrush());
            painter.setPen(box->edge.isValid() ? QPen(box->edge, box->pen) : QPen(Qt::NoPen));
            painter.drawRoundedRect(area, box->radius, box->radius);
        } else if (const auto* line = std::get_if<Line>(&what)) {
            painter.setPen(QPen(line->color, line->pen, Qt::SolidLine, Qt::FlatCap));
            painter.drawLine(area.topLeft(), area.bottomRight());
        } else {
            painter.save();
            std::get<Painting>(what)(painter, area);
            painter.restore();
        }
    }
    painter.restore();
}

QString Drawing::words() const {
    QStringList lines;
    for (const Mark& mark : marks_) {
        if (const auto* words = std::get_if<Words>(&mark.what)) lines << words->text;
    }
    return lines.join(' ');
}

Drawing flowed(const std::vector<Drawing>& parts, double width, QSizeF gap) {
    return in_rows(parts, width, gap, 0);
}

Drawing flowed_on_middle(const std::vector<Drawing>& parts, double width, QSizeF gap) {
    return in_rows(parts, width, gap, 0.5);
}

}  // namespace adjutant::ui
