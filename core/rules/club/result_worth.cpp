#include "core/rules/club/result_worth.h"

#include <algorithm>

#include "core/engine/rule_fault.h"
#include "core/model/limits.h"

namespace adjutant::club {
namespace {

using book::Does;

constexpr double a_unit = 100;
constexpr double for_the_zone = 0.7;  ///< Of a stand that is lost for good.
constexpr double for_falling_back = 8;
constexpr double for_a_state = 10;
constexpr double for_a_turn = 3;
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

/// Calls `visit(amount, weight)` for each effect of an action. The weight is above 0 on a target and in a test, and
/// below it in a rally.
template <class Visit>
void each_sign_of_harm(const book::BoundBook& bound, Visit visit) {
    for (BookAction which = 0; which < bound.actions.size(); ++which) {
        const Role role = bound.book.actions[which].role;
        for (const book::BoundRow& row : bound.actions[which].rows) {
            row.each_consequence([&](const book::BoundConsequence& each) {
                for (const book::BoundAmount& amount : each.target.amounts) visit(amount, 3);
                for (const book::BoundAmount& amount : each.unit.amounts)
                    visit(amount, role == Role::rally ? -2 : role == Role::morale ? 1 : 0);
            });
        }
    }
}

double worth_of_amount(const Scene& scene, const book::BoundAmount& amount, Party party) {
    const Unit& unit = scene.party(party);
    const int count = scene.sure(amount.formula);
    const auto now = [&](Name::Is is) {
        return rounded_down(scene.value({is, party, is == Name::Is::stands ? 0 : amount.track}));
    };
    const double a_stand = a_unit / std::max(1, unit.full_strength());
    switch (amount.does) {
    case Does::stands: return a_stand * std::clamp(count, -std::max(0, now(Name::Is::stands)), unit.lost.total());
    case Does::to_zone: return -a_stand * for_the_zone * std::clamp(count, 0, unit.stands.total());
    case Does::from_zone: return a_stand * std::clamp(count, 0, unit.in_zone.total());
    case Does::fall_back: return count > 0 ? -for_falling_back : 0;
    case Does::spent: return count > 0 && activation::stage_of(unit) == activation::Stage::waiting ? -for_a_turn : 0;
    case Does::state: {
        const std::vector<double>& worths = scene.rules.per_state[amount.track].worths;
        return worths[static_cast<std::size_t>(count)] -
               worths[std::min(static_cast<std::size_t>(now(Name::Is::state)), worths.size() - 1)];
    }
    case Does::track: break;
    default: return 0;
    }
    if (track_of(scene.battle, scene.rules, amount.track, unit) == nullptr) return 0;
    const int most = scene.rules.book.tracks[amount.track].most;
    const int before = now(Name::Is::track);
    const int after = std::clamp(before + count, 0, most);
    const book::BoundTrack& track = scene.rules.tracks[amount.track];
    const double at_the_end = after == before ? 0
                              : after == most ? rough_worth(track.full)
                              : after == 0    ? rough_worth(track.empty)
                                              : 0;
    return (after - before) * scene.rules.per_track[amount.track].box_worth + at_the_end / 2;
}

std::optional<double> average_worth(const Scene& scene, BookAction which, int links);

/// To the one that they fall on. `links` is how much further a chain is followed.
double worth_to(Party party, const Scene& scene, const book::BoundConsequence& all, int links) {
    if (party == Party::target && scene.target == nullptr) return 0;
    const BoundEffects& effects = all.on(party);
    const Unit& unit = scene.party(party);
    const double whole = a_unit * (1 + unit.stands.total()) / (1 + unit.full_strength());
    if (effects.leaves) return -whole;
    double worth = 0;
    for (const book::BoundAmount& amount : effects.amounts) worth += worth_of_amount(scene, amount, party);
    if (effects.then && links > 0) {
        const Unit* other = scene.rules.actions[*effects.then].reach ? &scene.party(other_than(party)) : nullptr;
        const std::vector<Given> given = passed_on(given_after(scene, all), party);
        worth += average_worth({scene.battle, scene.rules, unit, other, given}, *effects.then, links - 1).value_or(0);
    }
    return std::max(worth, -whole);
}

double worth_to_actor(const Scene& scene, const book::BoundConsequence& all, int links) {
    return worth_to(Party::unit, scene, all, links) - worth_to(Party::target, scene, all, links);
}

double worth_of_row(const Scene& scene, const book::BoundRow& row, int links) {
    return worth_to_actor(scene, row, links) +
           (row.choose.empty() ? 0 : worth_to_actor(scene, row.choose[choosing_in(scene, row).best], links));
}

std::optional<double> average_worth(const Scene& scene, BookAction which, int links) try {
    const BoundAction& action = scene.rules.actions[which];
    if (!scene.holds(action.when)) return std::nullopt;
    double worth = 0;
    for (const auto& [thrown, row, chance] : likely_rows(scene, which))
        worth += chance * worth_of_row(scene.scoring(thrown), action.rows[*row], links);
    return worth;
} catch (const RuleFault&) {
    return std::nullopt;
}

constexpr int links_followed = 2;

bool gives_ground(const BoundEffects& effects) {
    return effects.leaves || effects.has(Does::fall_back);
}

/// Of what a test does however it comes out, such as clearing the track that called for it.
double worth_of_every_result(const Scene& scene, const BoundAction& action, const Throwing& throwing,
                             const book::BoundRow& row) {
    if (action.rows.size() < 2 ||
        std::ranges::any_of(*spread_of(throwing), [](const Share& share) { return !share.row; }))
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
            worth += worth_of_amount(scene, amount, Party::unit);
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
    for (const Rules::PerState& state : rules.per_state)
        worth += state.worths[static_cast<std::size_t>(unit.counters.slots[state.slot])];
    return worth - retreats * for_falling_back;
}

double worth_of_a_box(const book::BoundBook& bound, std::size_t track) {
    const book::Track& written = bound.book.tracks[track];
    const double rise = rough_worth(bound.tracks[track].full) - rough_worth(bound.tracks[track].empty);
    int signs = 0;
    each_sign_of_harm(bound, [&](const book::BoundAmount& amount, int weight) {
        const bool adds = amount.formula.constant().value_or(amount.formula.terms[0].sign) > 0;
        if (amount.does == Does::track && amount.track == track) signs += adds ? weight : -weight;
    });
    const double sign = rise < 0 || (rise == 0 && signs > 0) ? -1 : 1;
    // One that no enemy touches is a store, such as ammunition, and is there to be spent. It is worth nothing in itself
    // if it does not keep.
    constexpr double next_to_nothing = 0.01;
    const double span = rise != 0 || signs != 0  ? for_a_track + std::abs(rise) / 2
                        : written.clears.empty() ? for_a_track / 6
                                                 : next_to_nothing;
    return sign * span / written.most;
}

std::vector<double> worths_of_state(const book::BoundBook& bound, std::size_t state) {
    std::vector<double> signs(bound.book.states[state].values.size());
    each_sign_of_harm(bound, [&](const book::BoundAmount& amount, int weight) {
        if (amount.does == Does::state && amount.track == state)
            signs[static_cast<std::size_t>(*amount.formula.constant())] += weight;
    });
    for (double& each : signs) each = each > 0 && &each != signs.data() ? -for_a_state : 0;
    return signs;
}

std::vector<Share> likely_rows(const Scene& scene, BookAction which) {
    struct Sums {
        double chance = 0;
        std::array<double, 4> thrown{};
    };
    std::vector<Sums> sums(scene.rules.actions[which].rows.size());
    const auto shares = spread_of(throwing_for(scene, which));
    for (const auto& [thrown, row, chance] : *shares) {
        if (!row) continue;
        sums[*row].chance += chance;
        for (std::size_t i = 0; const int number : {thrown.score(), thrown.theirs, thrown.tops, thrown.ones})
            sums[*row].thrown[i++] += chance * number;
    }
    std::vector<Share> rows;
    for (std::size_t row = 0; row < sums.size(); ++row) {
        const auto mean = [&](std::size_t i) { return rounded_down(sums[row].thrown[i] / sums[row].chance + 0.5); };
        if (sums[row].chance > 0)
            rows.push_back({{mean(0) + mean(1), mean(1), mean(2), mean(3)}, row, sums[row].chance});
    }
    return rows;
}

std::vector<Given> given_after(const Scene& scene, const book::BoundConsequence& effects) {
    std::vector<Given> given;
    for (const Party party : {Party::unit, Party::target}) {
        const auto shift = [&](const Name& name, int by, int most) {
            given.push_back({name, std::clamp<double>(scene.value(name) + by, 0, most)});
        };
        for (const book::BoundAmount& amount : effects.on(party).amounts) {
            const int count = scene.sure(amount.formula);
            if (amount.does == Does::state)
                given.push_back({{Name::Is::state, party, amount.track}, static_cast<double>(count)});
            if (amount.does == Does::track)
                shift({Name::Is::track, party, amount.track}, count, scene.rules.book.tracks[amount.track].most);
            if (amount.does == Does::advance)
                given.insert(given.end(), {{{Name::Is::distance}, 0}, {{Name::Is::charged, party}, 1}});
            if (amount.does != Does::stands || count >= 0) continue;
            shift({Name::Is::stands, party}, count, limits::stands);
            shift({Name::Is::lost, party}, -count, limits::stands);
        }
    }
    given.insert(given.end(), scene.given.begin(), scene.given.end());
    return given;
}

Choosing choosing_in(const Scene& scene, const book::BoundRow& row) {
    double lead = 0;
    std::vector<double> worths;
    worths.reserve(row.choose.size());
    for (const book::BoundConsequence& choice : row.choose)
        lead += worths.emplace_back(worth_to_actor(scene, choice, 0));
    const bool only_target = std::ranges::all_of(row.choose, [](const auto& choice) { return choice.unit.empty(); });
    const bool only_unit = std::ranges::all_of(row.choose, [](const auto& choice) { return choice.target.empty(); });
    const bool theirs = !only_unit && (only_target || lead > 0);
    return {theirs ? Party::target : Party::unit,
            static_cast<std::size_t>((theirs ? std::ranges::min_element(worths) : std::ranges::max_element(worths)) -
                                     worths.begin())};
}

double worth_of_share(const Scene& scene, BookAction which, const Share& share) {
    return share.row
               ? worth_of_row(scene.scoring(share.thrown), scene.rules.actions[which].rows[*share.row], links_followed)
               : 0;
}

std::optional<double> expected_worth(const Scene& scene, BookAction which) {
    return average_worth(scene, which, links_followed);
}

bool passes(const Scene& scene, BookAction which, const Throwing& throwing, const Share& share) {
    const double worth = worth_of_share(scene, which, share);
    if (scene.rules.book.actions[which].role != Role::morale) return worth > 0;
    if (!share.row) return true;
    const BoundAction& action = scene.rules.actions[which];
    const book::BoundRow& row = action.rows[*share.row];
    return !row.ends_turn && !row.unit.has(Does::spent) && worth >= worth_of_every_result(scene, action, throwing, row);
}

std::optional<Winner> winner_by_throw(const Scene& scene, BookAction which, const Share& share) {
    const std::vector<book::BoundRow>& rows = scene.rules.actions[which].rows;
    const book::BoundRow* row = share.row ? &rows[*share.row] : nullptr;
    const bool opposed = scene.rules.book.actions[which].is_two_sided();
    for (const Party loser : {Party::unit, Party::target}) {
        if (row == nullptr) break;
        const Party other = other_than(loser);
        const auto driven = [](const book::BoundRow& each, Party party) {
            return gives_ground(each.on(party)) && !gives_ground(each.on(other_than(party)));
        };
        // An attacker that rebounds whatever it throws has not lost by that.
        const bool gives_way =
            driven(*row, loser) && std::ranges::any_of(rows, [&](const auto& each) { return driven(each, other); });
        const bool alone_suffers =
            opposed && row->on(other).empty() && worth_to(loser, scene.scoring(share.thrown), *row, 0) < 0;
        if (gives_way || alone_suffers) return loser == Party::unit ? Winner::defender : Winner::attacker;
    }
    const int score = share.thrown.score();
    if (!opposed || (score == 0 && row != nullptr && (row->unit.then || row->target.then))) return std::nullopt;
    return score > 0 ? Winner::attacker : score < 0 ? Winner::defender : Winner::nobody;
}

}  // namespace adjutant::club
