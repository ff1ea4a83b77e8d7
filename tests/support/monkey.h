#pragma once

#include <algorithm>

#include "core/desk/desk.h"
#include "core/engine/dice/dice.h"

namespace adjutant::testing {

/// Chooses keys from what the desk shows, as a restless game master might.
class Monkey {
public:
    /// A `reckless` one also names any unit, insists, corrects, overrules and undoes.
    Monkey(std::uint64_t seed, bool reckless) : dice_(seed), reckless_(reckless) {}

    /// The keys of one answer.
    std::string answer(const Prompt& prompt, const Battle& battle) {
        const int whim = dice_.roll(100);
        if (prompt.title == "The rules say no") return reckless_ && whim < 70 ? "y" : "\x1b";
        if (reckless_ && whim <= 12) return std::string(1, "ccooou\bzmfahrtgbe"[dice_.any_of(17)]);
        if (prompt.moving) return std::to_string(dice_.roll(9)) + (whim % 3 == 0 ? ",30\n" : "\n");
        if (prompt.wants_unit && !battle.units.empty() && whim > 40) {
            const bool any = prompt.candidates.empty() || (reckless_ && whim > 80);
            if (!any || reckless_)
                return number(any ? battle[UnitId(dice_.any_of(battle.units.size()))].number
                                  : prompt.candidates[dice_.any_of(prompt.candidates.size())]);
        }
        const bool throws = std::ranges::count(prompt.keys, "Space", &KeyHint::name) > 0;
        if (prompt.choices.empty() || (throws && whim % 2 == 0))
            return throws ? " " : reckless_ && whim % 2 == 0 ? "1\n" : "\x1b";
        return prompt.choices[dice_.any_of(prompt.choices.size())].presses;
    }

    void play(Desk& desk, const Battle& battle) {
        if (desk.prompt().wants_text) {
            desk.submit_text("O'Neil & {} %1");
            return;
        }
        for (const char key : answer(desk.prompt(), battle)) desk.press(key);
    }

private:
    static std::string number(UnitNumber unit) { return std::to_string(unit.value); }

    Dice dice_;
    bool reckless_;
};

}  // namespace adjutant::testing
