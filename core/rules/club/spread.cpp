// The exact chance of each way that an action's throw can come out.
#include <algorithm>
#include <map>

#include "core/rules/club/throwing.h"

namespace adjutant::club {
namespace {

using Chances = std::map<std::pair<int, int>, double>;  ///< By hits, and what is noted.

template <class Next>
Chances followed_by(const Chances& so_far, Next next) {
    Chances all;
    for (const auto& [before, chance] : so_far)
        next(before.first, before.second,
             [&, chance = chance](int hits, int noted, double share) { all[{hits, noted}] += chance * share; });
    return all;
}

/// Each hit is thrown for again, and those that make the number are kept, or else are taken off.
Chances thinned(const Chances& hits, int sides, std::optional<int> needed, bool kept) {
    if (!needed) return hits;
    std::vector<Branch> branches;
    return followed_by(hits, [&](int count, int noted, const auto& add) {
        list_branches(Pool{count, sides, *needed, true}, branches);
        for (const Branch& made : branches)
            add(kept ? made.outcome.first : count - made.outcome.first, noted, made.chance);
    });
}

Chances chances_of(const Throwing::Hand& hand) {
    Chances all{{{0, 0}, 1}};
    std::vector<Branch> branches;
    for (const Throwing::Volley& volley : hand.volleys) {
        Chances own;
        for (Pool pool = volley.pool; const int percent : {100 - volley.odd, volley.odd}) {
            if (percent == 0) continue;
            list_branches(pool, branches);
            for (const Branch& each : branches)
                own[{each.outcome.first, each.outcome.second}] += each.chance * (percent / 100.0);
            ++pool.dice;
        }
        own = thinned(thinned(own, volley.pool.sides, volley.wound_on, true), volley.pool.sides, volley.save_on, false);
        all = followed_by(all, [&](int hits, int noted, const auto& add) {
            for (const auto& [more, chance] : own) add(hits + more.first, noted + more.second, chance);
        });
    }
    return all;
}

std::vector<Share> shares_of(const Throwing& throwing) {
    const std::vector<book::BoundRow>& rows = throwing.rows.action->rows;
    std::map<std::tuple<int, std::optional<std::size_t>, Thrown>, Share> merged;
    const auto add = [&](const Thrown& thrown, double chance) {
        const std::optional<std::size_t> row = throwing.rows.row_of(thrown);
        const bool needs_throw = row && rows[*row].needs_throw;
        const int score = row && rows[*row].again && !needs_throw ? 0 : thrown.score();
        merged.try_emplace({score, row, needs_throw ? thrown : Thrown{}}, Share{thrown, row}).first->second.chance +=
            chance;
    };
    if (throwing.hands.empty()) {
        std::vector<Branch> branches;
        list_branches(throwing.sum, branches);
        for (const Branch& branch : branches) {
            const Outcome totals = totals_of(throwing.sum, branch.outcome);
            add({totals.first, totals.second}, branch.chance);
        }
    } else {
        const Chances theirs = throwing.hands.size() > 1 ? chances_of(throwing.hands[1]) : Chances{{{0, 0}, 1}};
        for (const auto& [own, chance] : chances_of(throwing.hands[0])) {
            for (const auto& [other, share] : theirs)
                add(scored(throwing, {own.first, own.second}, {other.first}), chance * share);
        }
    }
    std::vector<Share> shares;
    std::vector<Share> rethrows;
    double standing = 0;
    for (const auto& [key, share] : merged) {
        const bool is_rethrow = share.row && rows[*share.row].is_rethrow();
        (is_rethrow ? rethrows : shares).push_back(share);
        standing += is_rethrow ? 0 : share.chance;
    }
    for (Share& share : shares) share.chance /= rethrows.empty() ? 1 : standing;
    return shares.empty() ? rethrows : shares;
}

/// Every number that the odds depend on.
std::vector<double> numbers_of(const Throwing& throwing) {
    std::vector<double> all;
    const auto add = [&](auto... numbers) { (all.push_back(static_cast<double>(numbers)), ...); };
    const auto add_all = [&](std::span<const Adjustment> adjustments) {
        add(adjustments.size());
        for (const auto [how, by] : adjustments) add(static_cast<int>(how), by);
    };
    for (const Sum::Hand* hand : {&throwing.sum.own, throwing.sum.enemy ? &*throwing.sum.enemy : &throwing.sum.own}) {
        add(hand->dice, hand->sides, hand->times, hand->add);
        add_all(hand->then);
    }
    for (const Throwing::Hand& hand : throwing.hands) {
        add(hand.volleys.size());
        for (const auto& [pool, odd, wound_on, save_on] : hand.volleys)
            add(pool.dice, pool.sides, pool.hits_on, pool.extra_on, odd, wound_on.value_or(0),
                save_on.value_or(pool.sides + 1));
        add_all(hand.on_score);
    }
    for (const auto& [from, to] : throwing.rows.spans) add(from, to);
    for (const Given& each : throwing.rows.known) add(each.value);
    return all;
}

}  // namespace

std::shared_ptr<const std::vector<Share>> spread_of(const Throwing& throwing) {
    // The computer weighs the same few throws again and again.
    constexpr std::size_t most_kept = 2'000;
    thread_local std::map<std::tuple<int, const BoundAction*, std::vector<double>>,
                          std::shared_ptr<const std::vector<Share>>>
        kept;
    if (kept.size() == most_kept) kept.clear();
    auto& shares = kept[{throwing.serial, throwing.rows.action, numbers_of(throwing)}];
    if (!shares) shares = std::make_shared<const std::vector<Share>>(shares_of(throwing));
    return shares;
}

bool can_end(const Throwing& throwing) {
    const std::optional<std::size_t> row = spread_of(throwing)->front().row;
    return !row || !throwing.rows.action->rows[*row].is_rethrow();
}

}  // namespace adjutant::club
