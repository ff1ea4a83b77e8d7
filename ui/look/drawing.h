#pragma once

#include <QColor>
#include <QRectF>
#include <QStringList>
#include <functional>
#include <variant>
#include <vector>

class QPainter;

namespace adjutant::ui {

/// A drawing's unit is a quarter of a millimetre on paper, and a pixel on a screen at ordinary size.
constexpr double mm(double millimetres) {
    return millimetres * 4;
}

/// The serif face is for names and for running text on paper.
enum class Face : std::uint8_t { sans, serif, italic };

struct Type {
    double size = 13;
    QColor color = Qt::black;
    bool bold = false;
    Qt::AlignmentFlag align = Qt::AlignLeft;
    Face face = Face::sans;

    double line_height() const { return size * (face == Face::sans ? 1.36 : 1.2); }
    double width_of(const QString& text) const;
    /// Broken between words, or inside a word that is itself too long. Nothing is ever cut.
    QStringList wrap(const QString& text, double width) const;
    /// Made smaller, if need be, so that `text` goes on one line.
    Type fitted(const QString& text, double width) const;
    /// Made smaller, if need be, so that `text` wraps within `room` with its words whole.
    Type fitted(const QString& text, QSizeF room) const;
    Type aligned(Qt::AlignmentFlag to) const { return {size, color, bold, to, face}; }
};

inline Type serif(double size, const QColor& color, Face face = Face::serif) {
    return {size, color, false, Qt::AlignLeft, face};
}

/// A place on a drawing that can be clicked or explained.
struct Spot {
    QRectF area;
    QString name;
    std::function<void()> click;
    QString tip;
};

/// A drawing whose size is known before it is painted, so that the same layout serves a screen and a page.
class Drawing {
public:
    using Painting = std::function<void(QPainter&, const QRectF&)>;

    explicit Drawing(double width = 0) : width_(width) {}

    double width() const { return width_; }
    /// How far down anything has been drawn.
    double height() const { return height_; }
    void reach(double y) { height_ = std::max(height_, y); }
    void skip(double gap) { height_ += gap; }

    /// Wraps `text` from `at`, and returns the y below it.
    double text(QPointF at, double width, const QString& text, const Type& type);
    /// One line, in the middle of the area's height, made smaller if it is too long.
    void label(const QRectF& area, const QString& text, const Type& type);
    /// An invalid colour is not drawn.
    void box(const QRectF& area, const QColor& fill, const QColor& edge = {}, double radius = 0, double pen = 1);
    void line(QPointF from, QPointF to, const QColor& color, double pen = 1);
    void painting(const QRectF& area, Painting paint);
    void spot(Spot spot) { spots_.push_back(std::move(spot)); }
    void place(const Drawing& other, QPointF at);

    /// Below all that is there, after `gap`. Nothing is added for what is empty.
    void add(const QString& text, const Type& type, double gap = 0);
    void add(const Drawing& other, double gap = 0);

    /// Paints what falls within `visible`, or everything.
    void paint(QPainter& painter, const QRectF& visible = {}) const;
    const std::vector<Spot>& spots() const { return spots_; }
    /// Every line of text, for a screen reader.
    QString words() const;

private:
    struct Words {
        QString text;
        Type type;
    };
    struct Box {
        QColor fill;
        QColor edge;
        double radius;
        double pen;
    };
    struct Line {
        QColor color;
        double pen;
    };
    struct Mark {
        QRectF area;
        std::variant<Words, Box, Line, Painting> what;
    };

    double width_;
    double height_ = 0;
    std::vector<Mark> marks_;
    std::vector<Spot> spots_;
};

/// Drawings from left to right, starting a new row whenever `width` is full.
Drawing flowed(const std::vector<Drawing>& parts, double width, QSizeF gap);
/// The same, with the parts of each row level at their middles.
Drawing flowed_on_middle(const std::vector<Drawing>& parts, double width, QSizeF gap);

}  // namespace adjutant::ui
