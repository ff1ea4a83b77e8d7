#pragma once

#include "core/desk/dialog.h"
#include "core/play/questions/controls.h"

namespace adjutant {

/// Feeds keys to one dialog after another. A battle's desk and a campaign's differ only in the dialogs that they build.
class Keyboard {
public:
    Keyboard() = default;
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    virtual ~Keyboard() = default;

    const Prompt& prompt() const { return dialog_.prompt; }
    void press(char key);
    void submit_text(std::string_view text);
    /// Does something that may write, and then shows whatever comes next, even if the write failed.
    void act(const std::function<void()>& action);

protected:
    using Reply = std::function<void(Answer)>;

    virtual void perform(const std::function<void()>& action) { action(); }
    /// Builds `dialog_` afresh.
    virtual void refresh() = 0;

    void type(char key, bool waits = false);
    /// `known` must last as long as the dialog.
    void show_controls(const Controls& controls, const Battle& known, const Reply& reply);

    Dialog dialog_;
    std::string warning_;
    std::string note_;
    /// The target that was taken unasked, and then the other enemies: the next keys may be meant for that question.
    std::vector<std::string> unasked_targets_;

private:
    void show_entry(const Entry& entry, const Battle& known, const Reply& reply);
    bool names_a_target(char key);

    bool needed_no_enter_ = false;  ///< The last key finished a throw or an amount, and Enter may follow from habit.
    bool waits_for_enter_ = false;  ///< The next key is the keypad's.
    bool typing_faces_ = false;
};

}  // namespace adjutant
