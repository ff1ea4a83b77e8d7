#include "core/engine/throws.h"

#include <algorithm>
#include <numeric>

namespace adjutant {
namespace {

constexpr int d10 = 10;

int pairs_in(const Pairing& pairing) {
    return std::min(count_of(pairing.first), count_of(pairing.second));
}

Outcome read_hit_dice(HitDice dice, std::span<const int> faces) {
    const std::size_t rounds = faces.size() / 2;
    Outcome hits;
    for (std::size_t i = 0; i < rounds; ++i) {
        const int lead = faces[i] - faces[rounds + i];
        const bool first_blocks = static_cast<int>(i) >= dice.first;
        const bool second_blocks = static_cast<int>(i) >= dice.second;
        if (!first_blocks && (lead > 0 || (lead == 0 && second_blocks))) ++hits.first;
        if (!second_blocks && (lead < 0 || (lead == 0 && first_blocks))) ++hits.second;
    }
    return hits;
}

std::optional<Outcome> read_pairs(const Pairing& pairing, std::span<const int> faces) {
    const auto pairs = static_cast<std::size_t>(pairs_in(pairing));
    const auto best = [&](const std::vector<int>& modifiers, std::size_t offset, std::size_t pair) {
        int highest = faces[offset + pair] + modifiers[pair];
        for (std::size_t i = pair; i < modifiers.size(); i += pairs)
            highest = std::max(highest, faces[offset + i] + modifiers[i]);
        return highest;
    };
    Outcome won;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const int lead = best(pairing.first, 0, pair) - best(pairing.second, pairing.first.size(), pair);
        if (lead != 0) ++(lead > 0 ? won.first : won.second);
    }
    return won.first == won.second ? std::nullopt : std::optional(won);
}

int card_at(const Pile& pile, int place) {
    int card = 0;
    for (const int weight : pile.weights) {
        place -= weight;
        if (place <= 0) break;
        ++card;
    }
    return card;
}

}  // namespace

Handful dice_for(const Throw& what) {
    return std::visit(
        Overloaded{
            [](const Test&) { return Handful{1, 100}; },
            [](const Pool& pool) { return Handful{pool.dice, pool.sides}; },
            [](const Contest&) { return Handful{2, d10}; },
            [](const Bands&) { return Handful{1, 100}; },
            [](const Pile& pile) { return Handful{1, std::reduce(pile.weights.begin(), pile.weights.end())}; },
            [](const HitDice& dice) { return Handful{2 * std::max(dice.first, dice.second), d10}; },
            [](const Pairing& pairing) { return Handful{count_of(pairing.first) + count_of(pairing.second), d10}; },
        },
        what);
}

std::optional<Outcome> read_dice(const Throw& what, std::span<const int> faces) {
    using Read = std::optional<Outcome>;
    return std::visit(Overloaded{
                          [&](const Test& test) -> Read { return Outcome{faces[0] <= test.level ? 1 : 0}; },
                          [&](const Pool& pool) -> Read {
                              return Outcome{static_cast<int>(
                                  std::ranges::count_if(faces, [&](int face) { return face <= pool.hits_on; }))};
                          },
                          [&](const Contest& contest) -> Read {
                              const int lead = faces[0] * contest.first - faces[1] * contest.second;
                              return lead == 0 ? Read() : Outcome{lead > 0 ? 1 : 0};
                          },
                          [&](const Bands& table) -> Read {
                              const auto band = std::find_if(table.bands.begin(), table.bands.end() - 1,
                                                             [&](const Band& each) { return faces[0] <= each.up_to; });
                              return Outcome{static_cast<int>(band - table.bands.begin())};
                          },
                          [&](const Pile& pile) -> Read { return Outcome{card_at(pile, faces[0])}; },
                          [&](const HitDice& dice) -> Read { return read_hit_dice(dice, faces); },
                          [&](const Pairing& pairing) -> Read { return read_pairs(pairing, faces); },
                      },
                      what);
}

std::optional<Outcome> foregone(const Throw& what) {
    if (const auto* test = std::get_if<Test>(&what)) {
        if (test->level >= 100 || test->level <= 0) return Outcome{test->level > 0 ? 1 : 0};
    } else if (const auto* pool = std::get_if<Pool>(&what)) {
        if (pool->dice == 0) return Outcome{};
    } else if (const auto* dice = std::get_if<HitDice>(&what)) {
        if (dice->first == 0 && dice->second == 0) return Outcome{};
    }
    return std::nullopt;
}

bool possible(const Throw& what, Outcome outcome) {
    const int first = outcome.first;
    const int second = outcome.second;
    if (first < 0 || second < 0) return false;
    return std::visit(
        Overloaded{
            [&](const Test&) { return first <= 1; },
            [&](const Pool& pool) { return first <= pool.dice; },
            [&](const Contest&) { return first <= 1; },
            [&](const Bands& table) { return first < count_of(table.bands); },
            [&](const Pile& pile) {
                return first < count_of(pile.weights) && pile.weights[static_cast<std::size_t>(first)] > 0;
            },
            [&](const HitDice& dice) {
                return first <= dice.first && second <= dice.second &&
                       first + second <= std::max(dice.first, dice.second);
            },
            [&](const Pairing& pairing) { return first != second && first <= pairs_in(pairing) - second; },
        },
        what);
}

}  // namespace adjutant
