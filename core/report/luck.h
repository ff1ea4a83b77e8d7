#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/history/record.h"
#include "core/model/viewer.h"

namespace adjutant {

/// What a side's throws gave, against what their exact odds give.
struct Fortune {
    std::string label;   ///< "Morale tests".
    std::string result;  ///< "28 passed of 40".
    int throws = 0;
    int score = 0;
    double expected = 0;
    double variance = 0;

    /// How many standard deviations the score lies above what chance gives.
    double deviation() const;
};

struct Luck {
    std::vector<Fortune> kinds;  ///< Those that were thrown at all.
    Fortune all;
    std::string verdict;  ///< A sentence that claims no more than the throws show.
};

/// From the throws that the viewer may know.
Luck luck_of(std::span<const StepRecord> steps, Side side, Viewer viewer);

}  // namespace adjutant
