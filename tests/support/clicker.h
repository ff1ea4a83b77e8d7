#pragma once

#include <algorithm>
#include <map>
#include <variant>

#include "core/desk/prompt.h"
#include "core/history/session.h"

namespace adjutant {

/// Chooses the next thing to click as a game master with real dice would: a unit, a button, or keys of the keypad.
class Clicker {
public:
    using Keypad = std::vector<std::string>;
    using Click = std::variant<UnitNumber, KeyHint, Keypad>;

    Click next(const Prompt& prompt, const Battle& battle) {
        const auto named = [&](std::string_view key) { return std::ranges::find(prompt.choices, key, &KeyHint::name); };
        const auto offers = [&](std::string_view key) { return named(key) != prompt.choices.end(); };
        const auto any = [this](const auto& list) { return list[turn_++ % list.size()]; };
        if (prompt.word == "order") {
            int& given = given_[{half_bound_of(battle), battle.phase.value, battle.second_turn}];
            if (!prompt.candidates.empty() && given++ < 2) return any(prompt.candidates);
            return offers("N") ? *named("N") : prompt.choices.at(0);
        }
        if (prompt.moving) return Keypad{"2", "Enter"};
        if (!prompt.counts.empty()) return prompt.counts[std::min<std::size_t>(1, prompt.counts.size() - 1)];
        if (offers("P")) return *named("P");
        if (offers("Enter")) return *named("Enter");
        if (prompt.wants_unit && !prompt.candidates.empty()) return any(prompt.candidates);
        if (prompt.entry_label.starts_with("Pairs won") && prompt.warning.empty()) return Keypad{"1", "0", "Enter"};
        const auto answer =
            std::ranges::find_if(prompt.choices, [](const KeyHint& each) { return !each.label.starts_with("Type"); });
        return answer != prompt.choices.end() ? *answer : *std::ranges::find(prompt.keys, "Space", &KeyHint::name);
    }

private:
    std::map<std::tuple<int, int, bool>, int> given_;
    std::size_t turn_ = 0;
};

}  // namespace adjutant
