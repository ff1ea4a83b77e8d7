#pragma once

#include <string>
#include <vector>

#include "core/scenario/scenario.h"

namespace adjutant {

/// Two equal armies with every type of a sound rule book, facing each other across a village. Each side has one
/// brigade, which begins with a unit of each type in the book's order.
Scenario trial_scenario(const std::string& book_text);

struct BookTrial {
    int battles = 0;
    std::vector<int> thrown;            ///< How often each action was thrown for.
    std::vector<std::string> faults;    ///< Formulas that went wild.
    std::vector<std::string> warnings;  ///< Actions that never occurred.
};

/// Plays some battles of that scenario, partly at random and partly by the computer. One book gives one result.
BookTrial try_book(const std::string& book_text);

}  // namespace adjutant
