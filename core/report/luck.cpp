#include "core/report/luck.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/text/wording.h"

namespace adjutant {
namespace {

std::string luck_verdict(const Fortune& all) {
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

double Fortune::deviation() const {
    return variance > 0 ? (score - expected) / std::sqrt(variance) : 0;
}

Luck luck_of(std::span<const StepRecord> steps, Side side, Viewer viewer) {
    Luck luck{.kinds = {{"Morale tests"}, {"Other tests"}, {"Throws to hit"}, {"Saves"}, {"Contests"}, {"Paired dice"}},
              .all = {"All throws"}};
    constexpr std::array<std::string_view, 6> kinds{"morale", "test", "hits", "saves", "contest", "pairs"};
    for (const StepRecord& step : steps) {
        for (const ThrowRecord& thrown : step.throws) {
            const std::string_view word = thrown.what.ends_with("tests morale") ? kinds[0] : thrown.kind;
            const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, word) - kinds.begin());
            if (kind == kinds.size() || thrown.variance <= 0 || (thrown.secret && !viewer.knows(thrown.side))) continue;
            // Where both sides throw together it is recorded once, and what one wins the other loses.
            const bool own = thrown.side == side;
            const int stake = thrown.kind == "contest" ? 1 : 0;
            if (!own && thrown.kind != "contest" && thrown.kind != "pairs") continue;
            for (Fortune* tally : {&luck.kinds[kind], &luck.all}) {
                ++tally->throws;
                tally->score += own ? thrown.score : stake - thrown.score;
                tally->expected += own ? thrown.expected : stake - thrown.expected;
                tally->variance += thrown.variance;
            }
        }
    }
    const auto of = [&](std::size_t kind) { return std::pair(luck.kinds[kind].score, luck.kinds[kind].throws); };
    for (const std::size_t kind : {0U, 1U})
        luck.kinds[kind].result = fmt::format("{} passed of {}", of(kind).first, of(kind).second);
    luck.kinds[2].result =
        fmt::format("{} from {} of dice", counted(of(2).first, "hit"), counted(of(2).second, "handful"));
    luck.kinds[3].result =
        fmt::format("{} from {} of dice", counted(of(3).first, "save"), counted(of(3).second, "handful"));
    luck.kinds[4].result = fmt::format("{} won of {}", of(4).first, of(4).second);
    luck.kinds[5].result = fmt::format("a margin of {} over {}", of(5).first, counted(of(5).second, "throw"));
    std::erase_if(luck.kinds, [](const Fortune& tally) { return tally.throws == 0; });
    luck.verdict = luck_verdict(luck.all);
    return luck;
}

}  // namespace adjutant
