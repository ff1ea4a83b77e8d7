#pragma once

#include <QWidget>

#include "ui/look/drawn_button.h"

class QLabel;

namespace adjutant::ui {

/// Labels, buttons and fields from the top down, in the order that a screen reader meets them. It is filled afresh
/// after every key, so each filling reuses the widgets of the last. Sizes are in a Drawing's units.
class Column : public QWidget {
public:
    explicit Column(QWidget* parent = nullptr);

    /// Draws it as the card that holds a question.
    void make_card() { is_card_ = true; }

    void begin(double width, double zoom, QMarginsF margins = {});
    /// Hides what this filling did not use, and takes the size of the rest.
    void end();

    /// The room between the margins.
    double room() const { return width_ - margins_.left() - margins_.right(); }
    /// Its height, were it to end here.
    double reach() const { return y_ + margins_.bottom(); }

    // Each goes below all that is there, after `gap`. Nothing is added for what is empty.
    QLabel* text(const QString& text, const Type& type, double gap = 0, double indent = 0);
    void caption(const QString& text, double gap = 0);
    /// A label, with its value on the right.
    void row(const QString& label, const Type& type, const QString& value, const Type& value_type, bool ruled = false);
    void picture(const Drawing& drawing, double gap = 0);
    /// From left to right, `button_space` apart, and then on the next row.
    void buttons(std::vector<ButtonFace> faces, double gap = 0);
    static constexpr double button_space = 3;
    /// The width at which so many buttons fill a row.
    double share(int across) const { return (room() + button_space) / across - button_space; }
    /// A child of its own. `beside` labels it, and `bleed` lets it reach so far into the margins.
    void field(QWidget& widget, double height, double gap = 0, const QString& beside = {}, double bleed = 0);

    /// Fills in what `add` adds only if the whole then reaches no further than `limit`.
    bool if_it_fits(double limit, const std::function<void()>& add);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    class Picture;

    template <class Widget>
    Widget& take(std::vector<Widget*>& pool);
    QLabel& label_of(const QString& text, const Type& type);
    double height_of(const QLabel& label, double width) const;
    void put(QWidget& widget, const QRectF& area);

    std::vector<QLabel*> labels_;
    std::vector<Picture*> pictures_;
    std::vector<DrawnButton*> buttons_;
    std::vector<QWidget*> used_;
    std::vector<QWidget*> last_used_;
    std::vector<double> rules_;
    QMarginsF margins_;
    double width_ = 0;
    double zoom_ = 1;
    double y_ = 0;
    bool is_card_ = false;
};

/// Has a screen reader say the question that a card now holds.
void announce_question(Column& card, const QString& question);

}  // namespace adjutant::ui
