#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "core/desk/prompt.h"
#include "core/engine/rule_set.h"
#include "core/history/session.h"

namespace adjutant::testing {

/// An order that is given so many times in one phase of each half-bound.
struct Habit {
    std::string_view phase;
    std::array<int, 2> times;
    std::string_view key = {};  ///< None for the phase's usual order.
};

struct Effort {
    int prompts = 0;  ///< Each unit, target, fact, result and list of tests on its own.
    int keys = 0;
};

/// Plays one bound without the map, giving the result of every throw: one hit, and a failure for every third test.
class Typist {
public:
    Typist(const Session& session, std::function<const Prompt&()> prompt, std::function<void(char)> press)
        : session_(session), prompt_(std::move(prompt)), press_(std::move(press)) {}

    Effort play_bound(std::span<const Habit> habits) {
        for (const int bound = battle().bound; battle().bound == bound && !battle().verdict;) {
            if (effort_.prompts > 999) throw std::logic_error("The typist is stuck at: " + prompt_().title);
            offers("N") != offers("Space") && !offers("Y") ? give_order(habits) : answer();
        }
        return effort_;
    }

private:
    const Battle& battle() const { return session_.battle(); }
    bool offers(std::string_view key) const { return std::ranges::count(prompt_().choices, key, &KeyHint::name) > 0; }
    bool fails() { return ++tests_ % 3 == 0; }

    void type(std::string_view typed) {
        const std::string keys(typed);
        for (const char key : keys) press_(key);
        const bool wants_enter = !prompt_().entry.empty();
        if (wants_enter) press_(keys::enter);
        effort_.keys += count_of(keys) + (wants_enter ? 1 : 0);
        ++effort_.prompts;
    }

    void name_unit() {
        const std::vector<UnitNumber>& units = prompt_().candidates;
        type(std::to_string(units[named_++ % units.size()].value));
    }

    void give_order(std::span<const Habit> habits) {
        const std::string_view phase = session_.rules().declaration().phases[battle().phase].key;
        const auto half = static_cast<std::size_t>(battle().active);
        for (const Habit& habit : habits) {
            int& given = given_[{&habit, half}];
            if (habit.phase != phase || given == habit.times[half]) continue;
            if (habit.key.empty() ? prompt_().candidates.empty() : !offers(habit.key)) continue;
            ++given;
            return habit.key.empty() ? name_unit() : type(std::string(habit.key));
        }
        type(offers("Space") ? " " : "N");
    }

    void take_tests() {
        std::string keys;
        for (const ListRow& row : prompt_().list) keys += fails() ? std::string(1, row.fails) : "";
        type(keys.size() < prompt_().list.size() ? keys + 'P' : keys);
    }

    /// One of each side, from the lead units' own brigades.
    std::string supports() const {
        std::string numbers;
        for (const UnitNumber lead : prompt_().involved) {
            const auto sister = std::ranges::find_if(battle().units, [&](const Unit& unit) {
                return unit.number != lead && unit.brigade == battle()[*find_unit(battle(), lead)].brigade;
            });
            numbers += std::to_string(sister->number.value);
        }
        return numbers;
    }

    void answer() {
        const Prompt& prompt = prompt_();
        const auto says = [&](std::string_view words) { return prompt.title.find(words) != std::string::npos; };
        if (prompt.result) return type(" ");
        if (says("in support?") && battle().rules == "napoleonic") return type(supports());
        if (says("commits how much")) return type("2");
        if (!prompt.list.empty() && says("due")) return take_tests();
        if (prompt.wants_unit && !prompt.candidates.empty() && !offers("Enter")) return name_unit();
        if (offers("P")) return type(says("morale") && fails() ? "F" : "P");
        if (offers("Enter")) return type("\n");
        if (prompt.entry_label.starts_with("Hits by")) return type("11");
        if (prompt.entry_label.starts_with("Pairs won")) return type("10");
        if (prompt.entry_label == "Hits") return type("1");
        type(prompt.choices.at(0).presses);
    }

    const Session& session_;
    std::function<const Prompt&()> prompt_;
    std::function<void(char)> press_;
    Effort effort_;
    std::map<std::pair<const Habit*, std::size_t>, int> given_;
    std::size_t named_ = 0;
    int tests_ = 0;
};

}  // namespace adjutant::testing
