#pragma once

#include "ui/desk/desk_parts.h"
#include "ui/desk/line_field.h"

class QScrollArea;

namespace adjutant::ui {

/// Shows the one next question, and has the keyboard.
class DeskPanel : public QWidget {
public:
    explicit DeskPanel(QWidget* parent = nullptr);

    Press on_press;
    Pick on_pick;
    std::function<void(const std::string&)> on_text;
    std::function<void(const JobRow&)> on_tick;
    /// Offered each key first. Returns true if it took it.
    std::function<bool(const QKeyEvent&)> on_key;
    /// Drawn under all the rest, if it is given. It scrolls, and never makes the question smaller.
    std::function<Drawing(double width)> afterword;

    /// Always in the same places at the foot. One that has nothing to press is dimmed. The prompt's own are left out.
    std::vector<KeyHint> fixed_keys;
    /// Under the question.
    std::function<void(Column&)> add_guide;
    std::function<void(StepId)> on_open_step;

    /// `view` must last until the next call.
    void show_prompt(Prompt prompt, const BattleView& view, std::vector<std::string> last_result);
    const Prompt& prompt() const { return prompt_; }
    LineField& line() { return *line_; }
    void set_zoom(double zoom);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool has_entry() const { return prompt_.wants_text || !prompt_.entry_label.empty(); }
    bool only_rubs_out(char key);
    void lay_out();
    bool offers_units() const;
    void fill_card(double width, double zoom);
    void fill_foot();
    void fill_entry(double zoom);
    /// Returns whether all that must be seen went into `room`.
    bool fill_body(QSizeF room, double zoom, bool terse);
    bool fill_result(QSizeF room);
    void add_table_jobs(double limit, double last_limit);
    void announce();

    Prompt prompt_;
    const BattleView* view_ = nullptr;
    std::vector<std::string> last_result_;
    double zoom_ = 1;
    bool all_jobs_ = false;
    qsizetype digits_typed_ = 0;  ///< Of the last entry.
    qsizetype backspaces_ = 0;    ///< Since then.
    QScrollArea* scroller_;
    Column* body_;
    Column* card_;
    QLineEdit* entry_;
    Column* foot_;
    LineField* line_;
};

}  // namespace adjutant::ui
