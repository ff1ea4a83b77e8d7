#include "core/rules/club/result_worth.h"

#include <algorithm>

#include "core/engine/rule_fault.h"

namespace adjutant::club {
namespace {

using book::Does;

constexpr double a_unit = 100;
constexpr double for_the_zone = 0.7;  ///< Of a stand that is lost for good.
constexpr double for_falling_back = 8;
constexpr double for_a_track = 30;  ///< From end to end, besides what happens there.

/// Without looking at any unit.
double rough_worth(const BoundEffects& effects) {
    constexpr double a_stand = 25;
    double worth = (effects.leaves ? -a_unit : 0) + (effects.then ? -for_falling_back : 0);
    for (const book::BoundAmount& amount : effects.amounts) {
        const int count = amount.formula.constant().value_or(amount.does == Does::stands ? -1 : 1);
        if (amount.does == Does::fall_back) worth -= for_falling_back;
        if (amount.does == Does::stands || amount.does == Does::from_zone) worth += a_stand * count;
        if (amount.does == Does::to_zone) worth -= a_stand * count;
    }
    return std::max(worth, -a_unit);
}

/// Above 0 if actions mostly add to it on their targets and in tests, and take it off in rallies.
int signs_of_harm(const book::BoundBook& bound, std::size_t track) {
    int signs = 0;
    const auto count = [&](const BoundEffects& effects, int weight) {
        for (const book::BoundAmount& amount : effects.amounts) {
            const bool adds = amount.formula.constant().value_or(amount.formula.terms[0].sign) > 0;
            if (amount.does == Does::track && amount.track == track) signs += adds ? weight : -weight;
        }
    };
    for (BookAction which = 0; which < bound.actions.size(); ++which) {
        const Role role = bound.book.actions[which].role;
        for (const book::BoundRow& row : bound.actions[which].rows) {
            count(row.target, 3);
            count(row.unit, role == Role::rally ? -2 : role == Role::morale ? 1 : 0);
        }
    }
    return signs;
}

double worth_of_amount(const Scene& scene, const book::BoundAmount& amount, const Unit& unit) {
    const int count = scene.sure(amount.formula);
    const double a_stand = a_unit / std::max(1, unit.full_strength());
    switch (amount.does) {
    case Does::stands: return a_stand * std::clamp(count, -unit.stands.total(), unit.lost.total());
    case Does::to_zone: return -a_stand * for_the_zone * std::clamp(count, 0, unit.stands.total());
    case Does::from_zone: return a_stand * std::clamp(count, 0, unit.in_zone.total());
    case Does::fall_back: return count > 0 ? -for_falling_back : 0;
    case Does::track: break;
    }
    const int* now = track_of(scene.battle, scene.rules, amount.track, unit);
    if (now == nullptr) return 0;
    const int most = scene.rules.book.tracks[amount.track].most;
    const int after = std::clamp(*now + count, 0, most);
    const book::BoundTrack& track = scene.rules.tracks[amount.track];
    const double at_the_end = after == *now   ? 0
                              : after == most ? rough_worth(track.full)
                              : after == 0    ? rough_worth(track.empty)
                                              : 0;
    return (after - *now) * scene.rules.per_track[amount.track].box_worth + at_the_end / 2;
}

std::optional<double> average_worth(const Scene& scene, BookAction which, int links);

/// To the one that they fall on. `links` is how much further a chain is followed.
double worth_of_effects(const Scene& scene, const BoundEffects& effects, Party party, int links) {
    if (party == Party::target && scene.target == nullptr) return 0;
    const Unit& unit = scene.party(party);
    const double whole = a_unit * (1 + unit.stands.total()) / (1 + unit.full_strength());
    if (effects.leaves) return -whole;
    double worth = 0;
    for (const book::BoundAmount& amount : effects.amounts) worth += worth_of_amount(scene, amount, unit);
    if (effects.then && links > 0) {
        const Unit* other = scene.rules.actions[*effects.then].reach ? &scene.party(other_than(party)) : nullptr;
        worth += average_worth({scene.battle, scene.rules, unit, other}, *effects.then, links - 1).value_or(0);
    }
    return std::max(worth, -whole);
}

double worth_of_row(const Scene& scene, const book::BoundRow& row, int links) {
    return worth_of_effects(scene, row.unit, Party::unit, links) -
           worth_of_effects(scene, row.target, Party::target, links);
}

std::optional<double> average_worth(const Scene& scene, BookAction which, int links) try {
    const BoundAction& action = scene.rules.actions[which];
    if (!scene.holds(action.when)) return std::nullopt;
    const Throwing throwing = throwing_for(scene, which);
    const auto shares = spread_of(throwing);
    // Each row is weighed once, at its middling score.
    std::vector<std::pair<double, double>> chance_and_score(action.rows.size());
    for (const auto [score, chance] : *shares) {
        const std::optional<std::size_t> row = throwing.row_of(score);
        if (!row) continue;
        chance_and_score[*row].first += chance;
        chance_and_score[*row].second += chance * score;
    }
    double worth = 0;
    for (std::size_t row = 0; row < action.rows.size(); ++row) {
        const auto [chance, scores] = chance_and_score[row];
        if (chance > 0)
            worth += chance *
                     worth_of_row(scene.scoring(book::rounded_down(scores / chance + 0.5)), action.rows[row], links);
    }
    return worth;
} catch (const RuleFault&) {
    return std::nullopt;
}

constexpr int links_followed = 2;

bool gives_ground(const BoundEffects& effects) {
    return effects.leaves || std::ranges::count(effects.amounts, Does::fall_back, &book::BoundAmount::does) > 0;
}

/// Of what a test does however it comes out, such as clearing the track that called for it.
double worth_of_every_result(const Scene& scene, const BoundAction& action, const Throwing& throwing,
                             const book::BoundRow& row) {
    if (action.rows.size() < 2 || std::ranges::any_of(throwing.bands, [](const auto& band) { return !band.row; }))
        return 0;
    double worth = 0;
    for (const book::BoundAmount& amount : row.unit.amounts) {
        const auto same = [&](const book::BoundAmount& other) {
            return other.does == amount.does && other.track == amount.track &&
                   other.formula.constant() == amount.formula.constant();
        };
        const auto has_it = [&](const book::BoundRow& other) {
            return other.unit.leaves || std::ranges::any_of(other.unit.amounts, same);
        };
        if (amount.does == Does::track && amount.formula.constant() < 0 && amount.formula.names.empty() &&
            std::ranges::all_of(action.rows, has_it))
            worth += worth_of_amount(scene, amount, scene.unit);
    }
    return worth;
}

}  // namespace

double worth_of_unit(const Battle& battle, const Rules& rules, const Unit& unit, int retreats) {
    double worth =
        a_unit * (1 + unit.stands.total() + (1 - for_the_zone) * unit.in_zone.total()) / (1 + unit.full_strength());
    for (std::size_t track = 0; track < rules.tracks.size(); ++track) {
        const int* now = track_of(battle, rules, track, unit);
        if (now != nullptr) worth += (*now - rules.book.tracks[track].start) * rules.per_track[track].box_worth;
    }
    return worth - retreats * for_falling_back;
}

double worth_of_a_box(const book::BoundBook& bound, std::size_t track) {
    const book::Track& written = bound.book.tracks[track];
    const double rise = rough_worth(bound.tracks[track].full) - rough_worth(bound.tracks[track].empty);
    const int signs = signs_of_harm(bound, track);
    const double sign = rise < 0 || (rise == 0 && signs > 0) ? -1 : 1;
    // One that no enemy touches is a store, such as ammunition, and is there to be spent.
    const double span = rise == 0 && signs == 0 ? for_a_track / 6 : for_a_track + std::abs(rise) / 2;
    return sign * span / written.most;
}

double worth_of_score(const Scene& scene, BookAction which, const Throwing& throwing, int score) {
    const std::optional<std::size_t> row = throwing.row_of(score);
    return row ? worth_of_row(scene.scoring(score), scene.rules.actions[which].rows[*row], links_followed) : 0;
}

std::optional<double> expected_worth(const Scene& scene, BookAction which) {
    return average_worth(scene, which, links_followed);
}

bool passes(const Scene& scene, BookAction which, const Throwing& throwing, int score) {
    const double worth = worth_of_score(scene, which, throwing, score);
    if (scene.rules.book.actions[which].role != Role::morale) return worth > 0;
    const BoundAction& action = scene.rules.actions[which];
    const std::optional<std::size_t> row = throwing.row_of(score);
    return !row || worth >= worth_of_every_result(scene, action, throwing, action.rows[*row]);
}

std::optional<Winner> winner_by_score(const Scene& scene, BookAction which, const Throwing& throwing, int score) {
    const std::vector<book::BoundRow>& rows = scene.rules.actions[which].rows;
    const std::optional<std::size_t> place = throwing.row_of(score);
    const book::BoundRow* row = place ? &rows[*place] : nullptr;
    const bool opposed = throwing.sum.enemy.has_value();
    for (const Party loser : {Party::unit, Party::target}) {
        if (row == nullptr) break;
        const Party other = other_than(loser);
        const auto driven = [](const book::BoundRow& each, Party party) {
            return gives_ground(each.on(party)) && !gives_ground(each.on(other_than(party)));
        };
        // An attacker that rebounds whatever it throws has not lost by that.
        const bool gives_way =
            driven(*row, loser) && std::ranges::any_of(rows, [&](const auto& each) { return driven(each, other); });
        const BoundEffects& others = row->on(other);
        const bool alone_suffers = opposed && others.amounts.empty() && !others.leaves && !others.then &&
                                   worth_of_effects(scene.scoring(score), row->on(loser), loser, 0) < 0;
        if (gives_way || alone_suffers) return loser == Party::unit ? Winner::defender : Winner::attacker;
    }
    if (!opposed || (score == 0 && row != nullptr && (row->unit.then || row->target.then))) return std::nullopt;
    return score > 0 ? Winner::attacker : score < 0 ? Winner::defender : Winner::nobody;
}

}  // namespace adjutant::club
