#pragma once

#include "core/model/battle.h"

namespace adjutant {

int objectives_held(const Battle& battle, Side side);

/// Whoever has broken loses, and it is a draw if both have. `why` finishes the sentence "The French …", in the past
/// tense.
std::optional<Verdict> verdict_by_breaking(const Battle& battle, PerSide<bool> broken, const char* why);

/// The higher score wins. `what` heads the scores: "Objectives held".
Verdict verdict_by_score(const Battle& battle, PerSide<int> score, const char* what);

}  // namespace adjutant
