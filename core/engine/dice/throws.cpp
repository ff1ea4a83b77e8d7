#include "core/engine/dice/throws.h"

#include <algorithm>
#include <cmath>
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

Outcome read_sum(const Sum& sum, std::span<const int> faces) {
    const auto split = faces.begin() + sum.own.dice;
    return {std::reduce(faces.begin(), split), std::reduce(split, faces.end())};
}

Handful dice_in(const Sum& sum) {
    const int sides = sum.enemy ? sum.enemy->sides : sum.own.sides;
    return {sum.own.dice + (sum.enemy ? sum.enemy->dice : 0),
            std::max(sum.own.sides, sides),
            sum.own.dice,
            {sum.own.sides, sides}};
}

Outcome read_pool(const Pool& pool, std::span<const int> faces) {
    Outcome all;
    for (const int face : faces) {
        const Outcome die = read_die(pool, face);
        all = {all.first + die.first, all.second + die.second};
    }
    return all;
}

bool pool_could_be(const Pool& pool, Outcome outcome) {
    if (pool.is_plain()) return outcome.first <= pool.dice;
    std::vector<Branch> branches;
    list_branches(pool, branches);
    return std::ranges::count(branches, outcome, &Branch::outcome) > 0;
}

bool sum_could_be(const Sum& sum, Outcome outcome) {
    if (outcome.first < 0) {
        const std::size_t line = line_of(sum, outcome);
        return outcome.second == 0 && line < sum.lines.size() && sum.lines[line].callable &&
               line_chances(sum)[line] > 0;
    }
    const auto gives = [](const Sum::Hand& hand, int faces) {
        return faces >= hand.dice && faces <= hand.dice * hand.sides;
    };
    return gives(sum.own, outcome.first) && gives(sum.enemy.value_or(Sum::Hand{}), outcome.second);
}

}  // namespace

bool Handful::shows(std::span<const int> faces) const {
    for (std::size_t die = 0; die < faces.size(); ++die) {
        if (faces[die] < 1 || faces[die] > sides_of(die)) return false;
    }
    return count_of(faces) == dice;
}

double adjusted(double value, std::span<const Adjustment> adjustments) {
    constexpr double beyond = 1e6;
    for (const auto [how, by] : adjustments) {
        if (how == Adjustment::How::add) value += by;
        if (how == Adjustment::How::times) value *= by;
        if (how == Adjustment::How::halve_down) value = rounded_down(std::ldexp(value, -rounded_down(by)));
        if (how == Adjustment::How::halve_up) value = -rounded_down(std::ldexp(-value, -rounded_down(by)));
        value = std::clamp(value, -beyond, beyond);
    }
    return value;
}

int rounded_down(double value) {
    constexpr double hair = 1e-9;
    constexpr double beyond = 100'000;
    return static_cast<int>(std::floor(std::clamp(value, -beyond, beyond) + hair));
}

Outcome read_die(const Pool& pool, int face) {
    const bool top = face == pool.sides && (pool.notes == Pool::Notes::tops || pool.notes == Pool::Notes::both);
    const bool one = face == 1 && pool.notes >= Pool::Notes::ones;
    return {(pool.hits(face) ? 1 : 0) + (pool.extra_on > 0 && face >= pool.extra_on ? 1 : 0),
            top && pool.notes == Pool::Notes::both ? Pool::per_top
            : top || one                           ? 1
                                                   : 0};
}

Outcome totals_of(const Sum& sum, Outcome outcome) {
    if (outcome.first >= 0) return {sum.own.total(outcome.first), sum.enemy ? sum.enemy->total(outcome.second) : 0};
    std::vector<Branch> branches;
    list_branches(sum, branches);
    std::erase_if(branches, [&](const Branch& each) { return line_of(sum, each.outcome) != line_of(sum, outcome); });
    return totals_of(sum, std::ranges::max(branches, {}, &Branch::chance).outcome);
}

int score_of(const Sum& sum, Outcome outcome) {
    const Outcome totals = totals_of(sum, outcome);
    return totals.first - totals.second;
}

std::size_t line_of(const Sum& sum, Outcome outcome) {
    if (outcome.first < 0) return static_cast<std::size_t>(-1 - outcome.first);
    const auto [own, theirs] = totals_of(sum, outcome);
    if (sum.line_for) return sum.line_for(own, theirs);
    const int score = own - theirs;
    std::size_t line = 0;
    while (line + 1 < sum.lines.size() && score > sum.lines[line].up_to) ++line;
    return line;
}

std::vector<double> line_chances(const Sum& sum) {
    std::vector<Branch> branches;
    list_branches(sum, branches);
    std::vector<double> chances(sum.lines.size());
    for (const Branch& branch : branches) chances[line_of(sum, branch.outcome)] += branch.chance;
    return chances;
}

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
            [](const Sum& sum) { return dice_in(sum); },
        },
        what);
}

std::optional<Outcome> read_dice(const Throw& what, std::span<const int> faces) {
    using Read = std::optional<Outcome>;
    return std::visit(Overloaded{
                          [&](const Test& test) -> Read { return Outcome{faces[0] <= test.level ? 1 : 0}; },
                          [&](const Pool& pool) -> Read { return read_pool(pool, faces); },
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
                          [&](const Sum& sum) -> Read { return read_sum(sum, faces); },
                      },
                      what);
}

std::optional<Outcome> foregone(const Throw& what) {
    if (const auto* test = std::get_if<Test>(&what)) {
        if (test->level >= 100 || test->level <= 0) return Outcome{test->level > 0 ? 1 : 0};
    } else if (const auto* pool = std::get_if<Pool>(&what)) {
        if (pool->dice == 0) return Outcome{};
        if (pool->high && pool->is_plain() && pool->faces_that_hit() % pool->sides == 0)
            return Outcome{pool->faces_that_hit() == 0 ? 0 : pool->dice};
    } else if (const auto* sum = std::get_if<Sum>(&what)) {
        if (dice_in(*sum).dice == 0) return Outcome{};
    } else if (const auto* dice = std::get_if<HitDice>(&what)) {
        if (dice->first == 0 && dice->second == 0) return Outcome{};
    }
    return std::nullopt;
}

bool possible(const Throw& what, Outcome outcome) {
    const int first = outcome.first;
    const int second = outcome.second;
    if ((first < 0 && !std::holds_alternative<Sum>(what)) || second < 0) return false;
    return std::visit(
        Overloaded{
            [&](const Test&) { return first <= 1; },
            [&](const Pool& pool) { return pool_could_be(pool, outcome); },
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
            [&](const Sum& sum) { return sum_could_be(sum, outcome); },
        },
        what);
}

}  // namespace adjutant
