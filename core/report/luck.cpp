#include "core/report/luck.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numbers>

#include "core/text/wording.h"

namespace adjutant {
namespace {

std::string luck_verdict(const Tally& all) {
    // Below this the bell curve is a poor guide to a sum of throws.
    constexpr double least_variance = 4;
    if (all.throws == 0) return "No throws yet.";
    if (all.variance < least_variance)
        return fmt::format("Only {}: too few to tell luck by.", counted(all.throws, "throw"));
    const double deviation = all.deviation();
    if (std::abs(deviation) < 1) return "Ordinary dice: about two battles in three fall this near to the odds.";
    const double one_in = 2 / std::erfc(std::abs(deviation) / std::numbers::sqrt2);
    const std::string how_often =
        one_in > 1000 ? "fewer than one battle in 1,000" : fmt::format("about one battle in {:.0f}", one_in);
    const bool good = deviation > 0;
    return fmt::format("{} {}: chance alone gives dice at least this {} in {}.",
                       std::abs(deviation) < 2 ? "A little" : "Decidedly", good ? "lucky" : "unlucky",
                       good ? "good" : "bad", how_often);
}

}  // namespace

double Tally::deviation() const {
    return variance > 0 ? (score - expected) / std::sqrt(variance) : 0;
}

Luck luck_of(std::span<const StepRecord> steps, Side side, Viewer viewer) {
    Luck luck{.kinds = {{"Tests passed"}, {"Hits scored"}, {"Contests won"}}, .all = {"All throws"}};
    for (const StepRecord& step : steps) {
        for (const ThrowRecord& thrown : step.throws) {
            if (thrown.variance <= 0 || (thrown.secret && !viewer.knows(thrown.side))) continue;
            // A contest is recorded once, and what one side wins the other loses.
            const bool contest = thrown.kind == "contest";
            const bool own = thrown.side == side;
            if (!own && !contest) continue;
            for (Tally* tally : {&luck.kinds[contest ? 2 : thrown.kind == "hits" ? 1 : 0], &luck.all}) {
                ++tally->throws;
                tally->score += own ? thrown.score : 1 - thrown.score;
                tally->expected += own ? thrown.expected : 1 - thrown.expected;
                tally->variance += thrown.variance;
            }
        }
    }
    std::erase_if(luck.kinds, [](const Tally& tally) { return tally.throws == 0; });
    luck.verdict = luck_verdict(luck.all);
    return luck;
}

}  // namespace adjutant
