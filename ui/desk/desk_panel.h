#pragma once

#include <set>

#include "ui/desk/prompt_figure.h"
#include "ui/look/figure_view.h"

class QLineEdit;

namespace adjutant::ui {

/// Shows the one next question, and has the keyboard.
class DeskPanel : public FigureView {
public:
    explicit DeskPanel(QWidget* parent = nullptr);

    Press on_press;
    std::function<void(const std::string&)> on_text;
    /// Offered each key first. Returns true if it took it.
    std::function<bool(const QKeyEvent&)> on_key;

    /// `on_map` adds the keys that move a counter, when a place is asked for.
    void show_prompt(Prompt prompt, const PerSide<Livery>& liveries, bool on_map);
    const Prompt& prompt() const { return prompt_; }

protected:
    void moved() override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool /*next*/) override { return false; }

private:
    Figure lay_out(QSizeF room);
    Figure checklist(double width);

    Prompt prompt_;
    PerSide<Livery> liveries_;
    bool on_map_ = false;
    std::set<std::size_t> ticked_;
    QLineEdit* text_;
};

}  // namespace adjutant::ui
