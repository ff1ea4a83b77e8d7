#include "core/rules/common/verdicts.h"

#include <algorithm>

#include "core/engine/phrase.h"
#include "core/text/wording.h"

namespace adjutant {

int objectives_held(const Battle& battle, Side side) {
    return static_cast<int>(std::ranges::count(battle.terrain_index.objectives, side,
                                               [&](TerrainId id) { return battle.terrain[id].held_by; }));
}

std::optional<Verdict> verdict_by_breaking(const Battle& battle, PerSide<bool> broken, const char* why) {
    if (!broken.first && !broken.second) return std::nullopt;
    if (broken.first && broken.second) return Verdict{std::nullopt, "Both sides broke at once.", true};
    const Side loser = broken.first ? Side::first : Side::second;
    return Verdict{enemy_of(loser), capitalized(side_subject(battle[loser].name)) + ' ' + why + '.', true};
}

Verdict verdict_by_score(const Battle& battle, PerSide<int> score, const char* what) {
    const std::string reason = render(
        {"{}: {} {}, {} {}.", std::string_view(what), Side::first, score.first, Side::second, score.second}, battle);
    if (score.first == score.second) return {std::nullopt, reason};
    return {score.first > score.second ? Side::first : Side::second, reason};
}

}  // namespace adjutant
