// Binds the controls of a question to keys.
#include <fmt/format.h>

#include "core/desk/keyboard.h"

namespace adjutant {

void Keyboard::show_entry(const Entry& entry, const Battle& known, const Reply& reply) {
    Prompt& prompt = dialog_.prompt;
    prompt.entry_label = entry.label;
    if (entry.kind == Entry::Kind::text) {
        prompt.wants_text = true;
        dialog_.on_text = [reply](std::string_view text) { reply({.text = std::string(text)}); };
        return;
    }
    dialog_.read = [entry, &known](Typed typed) { return read_entry(entry, typed, known); };
    dialog_.accept = [entry, reply](const std::vector<int>& values) { reply(entry.answer(values)); };
    dialog_.takes_length = entry.kind == Entry::Kind::length;
    dialog_.lists_units = entry.kind == Entry::Kind::units;
    prompt.wants_unit = dialog_.lists_units || entry.kind == Entry::Kind::unit;
    prompt.candidates = entry.units;
    if (prompt.wants_unit)
        dialog_.on_unit = [&known, reply](UnitId unit) { reply({.values = {known[unit].number.value}}); };
    if (dialog_.lists_units && prompt.detail.empty()) prompt.detail = "Click each of them, or type their numbers.";
    if (entry.kind == Entry::Kind::number && entry.ranges[0].step > 1) prompt.entry_label += ", and Enter";
}

void Keyboard::show_controls(const Controls& controls, const Battle& known, const Reply& reply) {
    Prompt& prompt = dialog_.prompt;
    prompt.title = controls.title;
    prompt.detail = controls.detail;
    const bool has_two = controls.entries.size() > 1;
    const bool by_faces = has_two && typing_faces_;
    if (!controls.entries.empty()) show_entry(controls.entries[by_faces ? 1 : 0], known, reply);
    for (const Button& button : controls.buttons) {
        const auto press = [reply, answer = button.answer()] { reply(answer); };
        if (button.role == Button::Role::likely) prompt.placeholder = button.label;
        if (button.role == Button::Role::count) {
            if (by_faces) continue;
            const bool needs_enter = dialog_.read({button.label}).state != Reading::State::complete;
            prompt.counts.push_back(
                {button.label, button.meaning, keys::afresh + button.label + (needs_enter ? "\n" : "")});
        } else if (button.role == Button::Role::helper) {
            dialog_.key(button.key, button.label, press);
        } else if (button.key != 0) {
            dialog_.choice(button.key, button.label, press);
        } else if (controls.entries.empty()) {
            dialog_.numbered(button.label, press);
        }
    }
    if (has_two)
        dialog_.choice('D', by_faces ? "type the count" : "type each die",
                       [this, by_faces] { typing_faces_ = !by_faces; });
}

}  // namespace adjutant
