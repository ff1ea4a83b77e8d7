#pragma once

#include <QAbstractScrollArea>
#include <functional>

#include "ui/look/drawing.h"
#include "ui/look/look.h"

namespace adjutant::ui {

class DrawnButton;

/// Shows a drawing, which it asks for again whenever its room or the look changes, and scrolls it if it is too tall.
/// Each spot that can be clicked gets a real button.
class DrawingView : public QAbstractScrollArea {
public:
    /// Lays a drawing out for so much room, in the drawing's own units.
    using Layout = std::function<Drawing(QSizeF room)>;

    DrawingView(const QString& name, QColor Theme::* background, QMarginsF margins, QWidget* parent = nullptr);

    void set_layout(Layout layout);
    void set_zoom(double zoom);
    double zoom() const { return zoom_; }
    /// Lets it shrink to this share of its zoom before it scrolls.
    void set_least_zoom(double share) { least_zoom_ = share; }
    /// Lays out again now, or when next shown.
    void refresh();

    const Drawing& drawing() const { return drawing_; }
    /// Where the spot with this name lies in the viewport, or an empty rectangle.
    QRect spot_area(const QString& name) const;
    void scroll_to(const QString& spot_name);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    void scrollContentsBy(int dx, int dy) override;

private:
    QTransform to_viewport() const;
    void place_buttons();

    QColor Theme::* background_;
    QMarginsF margins_;
    Layout layout_;
    Drawing drawing_;
    double zoom_ = 1;
    double least_zoom_ = 1;
    double scale_ = 1;
    std::vector<DrawnButton*> buttons_;
};

}  // namespace adjutant::ui
