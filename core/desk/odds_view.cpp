#include "core/desk/odds_view.h"

#include <fmt/core.h>

#include "core/odds/enumerate.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// A key press should not wait for more than this many branches.
constexpr int desk_budget = 150'000;

OddsView hits_view(const Distribution& hits, Side firer) {
    constexpr int most_bars = 8;
    if (hits.chance.size() <= 2)
        return {"The chances", {{"Hits", hits.of(1), firer}, {"Misses", hits.of(0)}}, hits.estimate};
    OddsView view{"Chance of each number of hits", {}, hits.estimate};
    double below = 0;
    for (int count = 0; count < count_of(hits.chance); ++count) {
        const bool last = count == most_bars - 1 && count + 1 < count_of(hits.chance);
        view.shares.push_back(
            {last ? fmt::format("{}+ hits", count) : counted(count, "hit"), last ? 1 - below : hits.of(count)});
        if (last) break;
        below += hits.of(count);
    }
    return view;
}

OddsView winner_view(const Distribution& winners, Side attacker, const Battle& battle) {
    OddsView view{"Chance to win, from here", {}, winners.estimate};
    view.shares.push_back({battle[attacker].name, winners.of(static_cast<int>(Winner::attacker)), attacker});
    if (const double nobody = winners.of(static_cast<int>(Winner::nobody)); nobody > 0)
        view.shares.push_back({"Neither", nobody});
    view.shares.push_back(
        {battle[enemy_of(attacker)].name, winners.of(static_cast<int>(Winner::defender)), enemy_of(attacker)});
    return view;
}

}  // namespace

std::optional<OddsView> odds_view(const Attempt& so_far) {
    if (!so_far.question) return std::nullopt;
    const std::optional<Throw>& dice = so_far.question->dice;
    if (const auto& forecast = so_far.page.forecast) {
        const SoFar thrown = forecast->under_way ? SoFar{so_far.page.since_forecast, dice ? &*dice : nullptr} : SoFar{};
        const Distribution results = enumerate(forecast->trial, thrown, desk_budget);
        return forecast->of == Forecast::Of::hits ? hits_view(results, forecast->side)
                                                  : winner_view(results, forecast->side, so_far.battle);
    }
    const Test* test = dice ? std::get_if<Test>(&*dice) : nullptr;
    if (test == nullptr) return std::nullopt;
    const Distribution results = enumerate([&](Chance& chance) { return chance.test({}, *test) ? 1 : 0; });
    return OddsView{"The chances",
                    {{capitalized(test->passed), results.of(1), so_far.question->side},
                     {capitalized(test->failed), results.of(0)}}};
}

}  // namespace adjutant
