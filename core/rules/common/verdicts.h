#pragma once

#include "core/model/battle.h"

namespace adjutant {

int objectives_held(const Battle& battle, Side side);

/// The sides that can lose no more, by their set's own margin_of().
template <class Rules>
PerSide<bool> broken_sides(const Battle& battle, const Rules& rules) {
    return {margin_of(battle, rules, Side::first).count <= 0, margin_of(battle, rules, Side::second).count <= 0};
}

/// Whoever has broken loses. If both have it names no winner, and verdict_of() lets the score decide. `why` finishes
/// the sentence "The French …", in the past tense.
std::optional<Verdict> verdict_by_breaking(const Battle& battle, PerSide<bool> broken, const char* why);

/// The higher score wins. `what` heads the scores: "Objectives held".
Verdict verdict_by_score(const Battle& battle, PerSide<int> score, const char* what);

}  // namespace adjutant
