#pragma once

#include <string>
#include <vector>

#include "core/report/trends.h"

// The battle told in sentences, from its events. Nothing is said that the record does not hold.
namespace adjutant {

/// "The French won in bound 6." and why, or how far an unfinished battle has come.
std::string verdict_account(const BattleView& view);

/// A paragraph on the bound that led from one milestone to the next.
std::string bound_account(const Session& session, const Milestone& before, const Milestone& after, Viewer viewer);

struct TurningPoint {
    int step = 0;
    std::string when;
    std::string text;
};

/// The few steps that cost most or went furthest against the odds, oldest first.
std::vector<TurningPoint> turning_points(const Session& session, Viewer viewer);

}  // namespace adjutant
