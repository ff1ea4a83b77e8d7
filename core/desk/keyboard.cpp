#include "core/desk/keyboard.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace adjutant {
namespace {

bool is_typed(char key) {
    return (key >= '0' && key <= '9') || key == '.' || key == ',' || key == '-';
}

}  // namespace

void Keyboard::act(const std::function<void()>& action) {
    warning_.clear();
    note_.clear();
    unasked_targets_.clear();
    needed_no_enter_ = typing_faces_ = false;
    try {
        perform(action);
    } catch (...) {
        refresh();
        throw;
    }
    refresh();
}

void Keyboard::press(char key) {
    if (key >= 'a' && key <= 'z') key = static_cast<char>(key - 'a' + 'A');
    std::string& entry = dialog_.prompt.entry;
    if (key == keys::afresh) {
        entry.clear();
        return unasked_targets_.clear();
    }
    if (key == keys::clicked) {
        waits_for_enter_ = true;
        return unasked_targets_.clear();
    }
    const bool waits = std::exchange(waits_for_enter_, false);
    if (key == keys::confirm) {
        key = keys::enter;
        needed_no_enter_ = false;
    }
    if (names_a_target(key)) return;
    if (std::exchange(needed_no_enter_, false) && key == keys::enter && entry.empty() && dialog_.action_for(key)) {
        dialog_.prompt.notice = "That needed no Enter. Press it again to answer this question.";
        return;
    }
    // In the middle of an entry a space parts two numbers, and never has the app answer.
    if (key == keys::space && !entry.empty() && dialog_.read) return dialog_.takes_length ? void() : type(',');
    const bool turns = dialog_.prompt.moving && (key == 'L' || key == 'R');
    const bool editing =
        turns ||
        (!entry.empty() && (key == keys::enter || key == keys::backspace || key == keys::escape || is_typed(key)));
    const Dialog::Action* bound = editing ? nullptr : dialog_.action_for(key);
    if (bound != nullptr) {
        // A copy, because the dialog that holds it is about to be replaced.
        act(Dialog::Action(*bound));
    } else if (dialog_.on_any_other_key) {
        act(Dialog::Action(dialog_.on_any_other_key));
    } else if (dialog_.read && (editing || is_typed(key))) {
        type(key, waits);
    } else if (key != keys::enter && key != keys::escape) {
        // Enter is often pressed from habit, after an entry that did not need it.
        dialog_.prompt.warning = "That key does nothing here.";
    }
}

/// Holds back digits that begin an enemy's number, so that they answer nothing. The whole number is then dropped if it
/// is the target's, and otherwise refused, unless it would also do as the whole answer to this question.
bool Keyboard::names_a_target(char key) {
    std::string& entry = dialog_.prompt.entry;
    const std::string typed = entry + key;
    const auto named = std::ranges::find_if(unasked_targets_, [&](const std::string& number) {
        if (!number.starts_with(typed)) return false;
        if (number == unasked_targets_.front() || !dialog_.read) return true;
        return dialog_.read({std::string_view(number).substr(0, number.size() - 1)}).state !=
               Reading::State::unfinished;
    });
    if (named == unasked_targets_.end()) {
        unasked_targets_.clear();
        return false;
    }
    entry = typed;
    if (entry != *named) return true;
    if (named != unasked_targets_.begin())
        dialog_.prompt.warning =
            fmt::format("The target is {}, the only one that the rules allow, and not {}. Esc cancels.",
                        unasked_targets_.front(), entry);
    entry.clear();
    unasked_targets_.clear();
    return true;
}

void Keyboard::type(char key, bool waits) {
    Prompt& prompt = dialog_.prompt;
    prompt.warning.clear();
    if (key == keys::backspace) {
        prompt.entry.pop_back();
    } else if (key == keys::escape) {
        prompt.entry.clear();
    } else if (key != keys::enter) {
        prompt.entry += key;
    }
    const Reading reading = dialog_.read({prompt.entry, key == keys::enter});
    if (reading.state == Reading::State::complete && !waits) {
        const bool is_result = !prompt.wants_unit && !prompt.entry_label.empty();
        act([accept = dialog_.accept, &reading] { accept(reading.values); });
        needed_no_enter_ = is_result && key != keys::enter;
        return;
    }
    if (reading.state == Reading::State::wrong) {
        prompt.warning = reading.why;
        prompt.entry.clear();
    }
    if (dialog_.preview) dialog_.preview(reading);
}

void Keyboard::submit_text(std::string_view text) {
    if (dialog_.on_text) act([on_text = dialog_.on_text, text] { on_text(text); });
}

}  // namespace adjutant
