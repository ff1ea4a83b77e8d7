#include "core/desk/dialog.h"

#include <algorithm>
#include <numeric>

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

void Dialog::numbered(std::string_view label, Action action) {
    numbered_.push_back(std::move(action));
    numbered_hints_.push_back(prompt.choices.size());
    const std::string number = std::to_string(numbered_.size());
    prompt.choices.push_back({number, capitalized(label), number});
}

void Dialog::finish_numbered() {
    if (numbered_.empty()) return;
    std::vector<int> numbers(numbered_.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    for (std::size_t i = 0; (i + 1) * 10 <= numbered_.size(); ++i)
        prompt.choices[numbered_hints_[i]].presses += keys::enter;
    if (numbered_.size() > 9) prompt.entry_label = "Number";
    read = [numbers](Typed typed) { return read_one_of(typed, numbers, "choice"); };
    accept = [actions = std::move(numbered_)](const std::vector<int>& values) {
        actions[static_cast<std::size_t>(values[0] - 1)]();
    };
    numbered_.clear();
}

const Dialog::Action* Dialog::action_for(char key) const {
    const auto found = std::ranges::find(bindings_, key, &std::pair<char, Action>::first);
    return found == bindings_.end() ? nullptr : &found->second;
}

}  // namespace adjutant
