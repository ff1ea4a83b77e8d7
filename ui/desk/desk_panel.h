#pragma once

#include <set>

#include "ui/desk/prompt_drawing.h"
#include "ui/look/drawing_view.h"

class QLineEdit;

namespace adjutant::ui {

/// Shows the one next question, and has the keyboard.
class DeskPanel : public DrawingView {
public:
    explicit DeskPanel(QWidget* parent = nullptr);

    Press on_press;
    Pick on_pick;
    std::function<void(const std::string&)> on_text;
    /// Offered each key first. Returns true if it took it.
    std::function<bool(const QKeyEvent&)> on_key;

    /// `view` must last until the next call.
    void show_prompt(Prompt prompt, const BattleView& view, std::vector<std::string> last_result);
    const Prompt& prompt() const { return prompt_; }

protected:
    void moved() override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool /*next*/) override { return false; }

private:
    Drawing lay_out(QSizeF room);
    Drawing checklist(double width);

    Prompt prompt_;
    const BattleView* view_ = nullptr;
    std::vector<std::string> last_result_;
    std::set<std::size_t> ticked_;
    QLineEdit* text_;
};

}  // namespace adjutant::ui
