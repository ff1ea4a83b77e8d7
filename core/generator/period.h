#pragma once

#include <string>
#include <vector>

#include "core/engine/dice/dice.h"
#include "core/scenario/scenario.h"

namespace adjutant::generator {

/// The names and the troops that suit some rules: see resources/words/generator.toml.
struct Period {
    PerSide<SidePlan> sides;
    int units = 0;
    std::vector<UnitPlan> troops;
    std::string unattached;
    std::vector<std::string> leaders;  ///< The types of a rule book that an army has only one of.
    std::vector<int> leans;
    std::vector<std::string> starts;
    std::vector<std::string> ends;
    std::vector<std::string> heights;
    std::vector<std::string> woods;
    std::vector<std::string> rivers;
};

Period period_of(std::string_view rules);

// A compiler may work out a call's arguments in any order, so each of these gets a statement of its own.

inline int between(Dice& dice, int least, int most) {
    return least + dice.roll(most - least + 1) - 1;
}

inline bool one_in(Dice& dice, int count) {
    return dice.roll(count) == 1;
}

template <class T>
void shuffle_by(Dice& dice, std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[dice.any_of(left)]);
}

}  // namespace adjutant::generator
