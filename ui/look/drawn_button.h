#pragma once

#include <QAbstractButton>

#include "ui/look/drawing.h"

namespace adjutant::ui {

/// What a button looks like, is called and does.
struct ButtonFace {
    QString name;
    Drawing drawing;  ///< Empty where what lies behind the button shows it.
    std::function<void()> click;
    QString tip;
    bool ticks = false;  ///< It is a box that has yet to be ticked.
};

/// A button with a role, a name and a place in the Tab order. A click leaves the keyboard where it is.
class DrawnButton : public QAbstractButton {
public:
    explicit DrawnButton(QWidget* parent);

    void show_face(ButtonFace face, double zoom);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    ButtonFace face_;
    double zoom_ = 1;
};

enum class KeyRank : std::uint8_t { answer, likely_answer, other };

/// A button for a finger, with its key in small type. It is as wide as it needs, from `least` to `most`.
ButtonFace key_face(const QString& key, const QString& label, double most, KeyRank rank, std::function<void()> click,
                    double least = 0);

}  // namespace adjutant::ui
