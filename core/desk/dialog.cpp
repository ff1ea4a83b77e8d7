#include "core/desk/dialog.h"

#include <algorithm>

#include "core/text/wording.h"

namespace adjutant {
namespace {

std::string key_name(char key) {
    switch (key) {
    case keys::enter: return "Enter";
    case keys::backspace: return "Backspace";
    case keys::escape: return "Esc";
    case keys::space: return "Space";
    default: return {key};
    }
}

}  // namespace

void Dialog::bind(char key, std::string_view label, Action action, std::vector<KeyHint>* shown) {
    if (action_for(key) != nullptr) return;
    bindings_.emplace_back(key, std::move(action));
    if (shown != nullptr) shown->push_back({key_name(key), capitalized(label), {key}});
}

void Dialog::rebind(char key, Action action) {
    const auto found = std::ranges::find(bindings_, key, &std::pair<char, Action>::first);
    if (found != bindings_.end()) found->second = std::move(action);
}

void Dialog::numbered(std::string_view label, Action action, std::optional<int> own) {
    numbered_.push_back(
        {own.value_or(static_cast<int>(numbered_.size()) + 1), std::move(action), prompt.choices.size()});
    const std::string number = std::to_string(numbered_.back().number);
    prompt.choices.push_back({number, capitalized(label), number});
}

void Dialog::finish_numbered() {
    if (numbered_.empty()) return;
    std::vector<int> numbers(numbered_.size());
    std::ranges::transform(numbered_, numbers.begin(), &Numbered::number);
    for (const Numbered& each : numbered_) {
        if (each.number * 10 <= numbers.back()) prompt.choices[each.hint].presses += keys::enter;
    }
    if (numbers.back() > 9) prompt.entry_label = "Number";
    read = [numbers](Typed typed) { return read_one_of(typed, numbers, "choice"); };
    accept = [offered = std::move(numbered_)](const std::vector<int>& values) {
        std::ranges::find(offered, values[0], &Numbered::number)->action();
    };
    numbered_.clear();
}

const Dialog::Action* Dialog::action_for(char key) const {
    const auto found = std::ranges::find(bindings_, key, &std::pair<char, Action>::first);
    return found == bindings_.end() ? nullptr : &found->second;
}

}  // namespace adjutant
