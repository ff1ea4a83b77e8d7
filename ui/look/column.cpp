#include "ui/look/column.h"

#include <QAccessible>
#include <QLabel>
#include <QPaintEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <tuple>

#include "ui/look/look.h"

namespace adjutant::ui {

/// A chart, which a screen reader knows by its words.
class Column::Picture : public QLabel {
public:
    using QLabel::QLabel;

    void show_drawing(const Drawing& drawing, double zoom) {
        drawing_ = drawing;
        zoom_ = zoom;
        setAccessibleName(drawing.words());
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        painter.scale(zoom_, zoom_);
        drawing_.paint(painter, painter.transform().inverted().mapRect(QRectF(event->rect())));
    }

private:
    Drawing drawing_;
    double zoom_ = 1;
};

Column::Column(QWidget* parent) : QWidget(parent) {}

void Column::begin(double width, double zoom, QMarginsF margins) {
    width_ = width;
    zoom_ = zoom;
    margins_ = margins;
    y_ = margins.top();
    used_.clear();
    rules_.clear();
}

void Column::end() {
    resize(qRound(width_ * zoom_), static_cast<int>(std::ceil(reach() * zoom_)));
    update();
    if (used_ == last_used_) return;
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (std::ranges::count(used_, child) == 0) child->hide();
    }
    QWidget* before = nullptr;
    for (QWidget* widget : used_) {
        widget->raise();
        widget->show();
        if ((widget->focusPolicy() & Qt::TabFocus) == 0) continue;
        if (before != nullptr) setTabOrder(before, widget);
        before = widget;
    }
    last_used_ = used_;
}

template <class Widget>
Widget& Column::take(std::vector<Widget*>& pool) {
    const auto free = std::ranges::find_if(pool, [this](Widget* each) { return std::ranges::count(used_, each) == 0; });
    Widget* widget = free != pool.end() ? *free : pool.emplace_back(new Widget(this));
    used_.push_back(widget);
    return *widget;
}

QLabel& Column::label_of(const QString& text, const Type& type) {
    QLabel& label = take(labels_);
    label.setTextFormat(Qt::PlainText);
    label.setWordWrap(true);
    label.setForegroundRole(QPalette::WindowText);
    label.setAlignment(type.align | Qt::AlignTop);
    if (const QFont font = typeface(type.size * zoom_, type.bold); font != label.font()) label.setFont(font);
    if (label.palette().color(QPalette::WindowText) != type.color) {
        QPalette palette;
        palette.setColor(QPalette::WindowText, type.color);
        label.setPalette(palette);
    }
    label.setText(text);
    return label;
}

double Column::height_of(const QLabel& label, double width) const {
    return label.heightForWidth(qRound(width * zoom_)) / zoom_;
}

void Column::put(QWidget& widget, const QRectF& area) {
    widget.setGeometry(qRound((area.x() + margins_.left()) * zoom_), qRound(area.y() * zoom_),
                       qRound(area.width() * zoom_), static_cast<int>(std::ceil(area.height() * zoom_)));
    y_ = std::max(y_, area.bottom());
}

QLabel* Column::text(const QString& text, const Type& type, double gap, double indent) {
    if (text.isEmpty()) return nullptr;
    QLabel& label = label_of(text, type);
    put(label, {indent, y_ + gap, room() - indent, height_of(label, room() - indent)});
    return &label;
}

void Column::caption(const QString& text, double gap) {
    this->text(text.toUpper(), {11, theme().muted, true}, gap);
}

void Column::row(const QString& label, const Type& type, const QString& value, const Type& value_type, bool ruled) {
    if (ruled) rules_.push_back(y_ + 1);
    const double top = y_ + (ruled ? 2 : 1);
    QLabel& left = label_of(label, type);
    QLabel& right = label_of(value, value_type.aligned(Qt::AlignRight));
    const double most = std::max(room() * 0.55, room() - type.width_of(label) - 16);
    const double taken = std::min((right.fontMetrics().horizontalAdvance(value) + 3) / zoom_, most);
    put(left, {0, top, room() - taken - 6, height_of(left, room() - taken - 6)});
    put(right, {room() - taken, top, taken, height_of(right, taken)});
}

void Column::picture(const Drawing& drawing, double gap) {
    if (drawing.height() <= 0) return;
    Picture& picture = take(pictures_);
    picture.show_drawing(drawing, zoom_);
    put(picture, {0, y_ + gap, room() + 1, drawing.height() + 1});
}

void Column::buttons(std::vector<ButtonFace> faces, double gap) {
    if (faces.empty()) return;
    QPointF at(0, y_ + gap);
    for (ButtonFace& face : faces) {
        const QSizeF size(face.drawing.width(), face.drawing.height());
        if (at.x() > 0 && at.x() + size.width() > room() + 0.01) at = {0, y_ + 2};
        DrawnButton& button = take(buttons_);
        button.show_face(std::move(face), zoom_);
        put(button, {at, size});
        at.rx() += size.width() + button_space;
    }
}

void Column::field(QWidget& widget, double height, double gap, const QString& beside, double bleed) {
    const Type type{14, theme().ink, true};
    const bool on_its_line = !beside.isEmpty() && type.width_of(beside) < room() * 0.45;
    const double left = on_its_line ? type.width_of(beside) + 12 : -bleed;
    if (!on_its_line && text(beside, type, gap) != nullptr) gap = 3;
    const double top = y_ + gap;
    if (on_its_line) put(label_of(beside, type), {0, top + (height - type.line_height()) / 2, left - 4, 20});
    used_.push_back(&widget);
    put(widget, {left, top, room() + bleed - left, height});
}

bool Column::if_it_fits(double limit, const std::function<void()>& add) {
    const std::tuple before(y_, used_, rules_);
    add();
    if (reach() <= limit) return true;
    std::tie(y_, used_, rules_) = before;
    return false;
}

void Column::paintEvent(QPaintEvent* /*event*/) {
    Drawing drawing(width_);
    if (is_card_) drawing.box({1, 1, width_ - 2, reach() - 2}, theme().card, theme().accent, 9, 1.5);
    for (const double y : rules_) drawing.line({margins_.left(), y}, {width_ - margins_.right(), y}, theme().rule);
    QPainter painter(this);
    painter.scale(zoom_, zoom_);
    drawing.paint(painter);
}

void announce_question(Column& card, const QString& question) {
    card.setAccessibleName(question);
    QAccessibleEvent alert(&card, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

}  // namespace adjutant::ui
