#include "core/play/questions/odds_view.h"

#include <fmt/format.h>

#include "core/odds/enumerate.h"
#include "core/text/wording.h"

#include <algorithm>
#include <bitset>

namespace adjutant {
namespace {

/// A key press should not wait for more than this many branches.
constexpr int desk_budget = 150'000;

/// Repeats the throws that have been made since a forecast, and passes on the rest.
class Resumed final : public Chance {
public:
    struct Known {
        std::string_view word;
        std::optional<UnitId> about;
        std::optional<Outcome> outcome;
        const Throw* overruled = nullptr;  ///< One that is still to be made, as the game master may have altered it.
    };

    Resumed(std::span<const Known> known, bool begun, Chance& rest) : known_(known), begun_(begun), rest_(rest) {}

    Outcome resolve(const Why& why, const Throw& what) override {
        const Known* known = find(why);
        if (known != nullptr && known->outcome) return *known->outcome;
        return rest_.resolve(why, known != nullptr && known->overruled != nullptr ? *known->overruled : what);
    }

    Outcome add_up(const Why& why, const Tally& /*what*/, const Throws& throws) override {
        const Known* known = find(why);
        return known != nullptr && known->outcome ? *known->outcome : throws(*this);
    }

    std::optional<std::size_t> by_odds(const Why& why, const Odds& chances) override {
        const auto used = used_;
        const bool under_way = begun_ && find(why) != nullptr;
        used_ = used;
        return under_way ? std::nullopt : rest_.by_odds(why, chances);
    }

private:
    const Known* find(const Why& why) {
        for (std::size_t i = 0; i < std::min(known_.size(), used_.size()); ++i) {
            const Known& known = known_[i];
            if (used_[i] || known.word != why.topic.word || (known.about && why.topic.subject != *known.about))
                continue;
            used_[i] = true;
            return &known;
        }
        return nullptr;
    }

    std::span<const Known> known_;
    bool begun_;  ///< Something has been thrown, or overruled.
    std::bitset<256> used_;
    Chance& rest_;
};

std::vector<Resumed::Known> known_since(const Attempt& so_far, std::size_t from) {
    std::vector<Resumed::Known> known;
    const auto add = [&](const Request& request, std::optional<Outcome> outcome) {
        if (!request.is_throw()) return;
        known.push_back({request.word, request.about ? find_unit(so_far.battle, *request.about) : std::nullopt, outcome,
                         request.form == Request::Form::dice ? &request.dice : nullptr});
    };
    // A tally that was thrown in full is repeated throw by throw, since what follows may depend on how it came about.
    for (const Settled& each : std::span(so_far.settled).subspan(from))
        add(each.request, each.answer && goes_into_detail(each.request, *each.answer) ? std::nullopt : each.outcome);
    for (const Waiting& each : so_far.waiting) add(each.request, std::nullopt);
    return known;
}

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

OddsView results_view(const Distribution& results, std::span<const std::string> names) {
    OddsView view{"The chances", {}, results.estimate};
    for (int result = 0; result < count_of(names); ++result) {
        if (results.of(result) > 0)
            view.shares.push_back({capitalized(names[static_cast<std::size_t>(result)]), results.of(result)});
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

std::optional<OddsView> odds_view(const Attempt& so_far, const Waiting& waiting) {
    if (const auto& forecast = waiting.forecast) {
        const auto known =
            forecast->under_way ? known_since(so_far, waiting.forecast_from) : std::vector<Resumed::Known>();
        const bool begun = std::ranges::any_of(std::span(so_far.settled).subspan(waiting.forecast_from),
                                               [](const Settled& each) { return each.answer || each.outcome; });
        const Distribution results = enumerate(
            [&](Chance& chance) {
                Resumed resumed(known, begun, chance);
                return forecast->trial(resumed);
            },
            desk_budget);
        if (forecast->of == Forecast::Of::result) return results_view(results, forecast->results);
        return forecast->of == Forecast::Of::hits ? hits_view(results, forecast->side)
                                                  : winner_view(results, forecast->side, so_far.battle);
    }
    const Test* test = waiting.request.form == Request::Form::dice ? std::get_if<Test>(&waiting.request.dice) : nullptr;
    if (test == nullptr) return std::nullopt;
    const Distribution results = enumerate([&](Chance& chance) { return chance.test({}, *test) ? 1 : 0; });
    return OddsView{
        "The chances",
        {{capitalized(test->passed), results.of(1), waiting.request.side}, {capitalized(test->failed), results.of(0)}}};
}

}  // namespace adjutant
