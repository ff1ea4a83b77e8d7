#include "core/rules/napoleonic/officer_risk.h"

#include <cmath>
#include <numeric>

namespace adjutant::napoleonic {
namespace {

// These are fitted to computer play, and docs/performance.md says how well.
/// Of the volleys that the cards allow, those that find a target.
constexpr double fire_share = 0.5;
/// The chance that a unit with the odds on its side closes, and what is left of that against cover.
constexpr double boldness = 0.35;
constexpr double cover_boldness = 0.4;
/// What a brigade on its last officer is still exposed to, if it has a move in which to draw off.
constexpr double draws_off = 0.5;
/// No unit closes at less than this chance in 100.
constexpr int least_odds = 35;
/// What reserves and supports add to each side of a melee.
constexpr int usual_bid = 750;
/// How much nearer the armies are after the side's own move.
constexpr int advance = 14;
/// The chance that a unit leads a melee in a half-bound that the map, if there is one, does not foretell.
constexpr double unforeseen_melee = 0.05;
/// How often the enemy names a unit for its thin staff, or at random, and not for its low morale.
constexpr double whim = 0.4;
/// The guesses err together, which makes small risks larger and large ones smaller. So the odds are raised to a power
/// and scaled, the more so when the enemy's whole half-bound is still to come.
constexpr std::pair doubt_of_one_half{0.89, 0.85};
constexpr std::pair doubt_of_two_halves{0.715, 0.61};

/// With this `chance`, `points` are thrown as Casualty Dice at a unit with these markers.
template <class Markers>
void add_dice(Markers& markers, double chance, int points, int block, double hit) {
    Markers hit_at = markers;
    for (int left = std::min(points, block * 20); left > 0; left -= block) {
        const double scores = hit * std::min(left, block) / block;
        for (std::size_t count = hit_at.size() - 1; count > 0; --count) {
            const double moved = hit_at[count - 1] * scores;
            hit_at[count] += moved;
            hit_at[count - 1] -= moved;
        }
    }
    for (std::size_t count = 0; count < markers.size(); ++count)
        markers[count] += (hit_at[count] - markers[count]) * chance;
}

template <class Staffs>
void risk_officer(Staffs& staffs, std::size_t staff, double chance) {
    staffs[staff - 1] += staffs[staff] * chance;
    staffs[staff] *= 1 - chance;
}

double to_the_power(double base, int power) {
    double product = 1;
    for (; power > 0; --power) product *= base;
    return product;
}

std::size_t level_step(int level) {
    return static_cast<std::size_t>(std::clamp(level / 5, 0, 31));
}

/// How many of its `shooters` a side can expect the Fire Deck to let fire.
double volleys_expected(const Battle& battle, const Rules& rules, Side side, int shooters) {
    const Deck& deck = battle.decks[fire_deck];
    const auto first = static_cast<std::size_t>(side == Side::first ? 0 : fire_kinds);
    std::array<int, 2 * fire_kinds + 1> whole{};
    std::copy_n(deck.left.begin(), whole.size(), whole.begin());
    for (const CardId card : deck.drawn) ++whole[card.index()];
    double volleys_in_all = 0;
    int cards = 0;
    for (int kind = 0; kind < fire_kinds; ++kind) {
        const int count = whole[first + static_cast<std::size_t>(kind)];
        volleys_in_all += count * (kind == fire_kinds - 1 ? shooters : std::min(shooters, kind + 1));
        cards += count;
    }
    return volleys_in_all / std::max(cards, 1) * rules.fire.cards[1] / (1 + whole[end_of_fire.index()]);
}

}  // namespace

OfficerRisk::OfficerRisk(const Battle& battle, const Rules& rules, Side side, int more)
    : battle_(battle), rules_(rules), side_(side), more_(more) {
    Half now{battle.active, battle.phase, true, List<UnitId, Prospect>(battle.units.size())};
    for (const Unit& unit : battle.units) {
        if (unit.side != side && unit.in_view()) enemies_.push_back(unit.id);
        if (unit.side != side || !unit.on_table()) continue;
        own_.push_back(unit.id);
        now.prospects[unit.id].markers[std::min(static_cast<std::size_t>(unit.markers), Markers().size() - 1)] = 1;
        if (unit.brigade)
            ++units_by_staff_[static_cast<std::size_t>(std::min(officers_of(battle, unit), most_officers))];
    }
    std::ranges::sort(own_, {}, [&battle](UnitId id) { return std::pair(battle[id].brigade, id); });
    foresee(std::move(now));
    const bool last = battle.active == Side::second && battle.bound >= battle.last_bound;
    if (battle.active == side && !last) foresee({enemy_of(side), phases::markers, false, halves_.front().prospects});
}

std::span<const UnitId> OfficerRisk::members_of(const Brigade& brigade) const {
    return std::ranges::equal_range(own_, std::optional(brigade.id), {},
                                    [this](UnitId id) { return battle_[id].brigade; });
}

void OfficerRisk::foresee(Half half) {
    for (const UnitId id : own_) half.prospects[id].beaten = 0;
    if (half.from < phases::fire || (half.from == phases::fire && !has_ended(battle_.decks[fire_deck], end_of_fire)))
        expect_fire(half);
    if (half.from <= phases::melee) expect_melees(half);
    for (const UnitId id : own_) {
        if (half.under_way && battle_[id][tested] + battle_[id][must_test] != 0) continue;
        count_levels(half.levels, half, id, officers_of(battle_, battle_[id]), 1);
        half.marked += 1 - half.prospects[id].markers[0];
    }
    half.cards = cards_to_come(half);
    halves_.push_back(std::move(half));
}

bool OfficerRisk::may_move() const {
    return battle_.active == side_ && battle_.phase <= phases::move;
}

bool OfficerRisk::is_shaken(const Unit& unit) const {
    return unit.brigade && officers_of(battle_, unit) + (unit.side == side_ ? more_ : 0) <= 1;
}

double OfficerRisk::exposure(const Unit& unit) const {
    return may_move() && is_shaken(unit) ? draws_off : 1;
}

void OfficerRisk::expect_fire(Half& half) const {
    struct Aimed {
        UnitId target;
        double share;
        int points;
        int hits_on;
    };
    std::vector<Aimed> aims;
    int shooters = 0;
    int all_points = 0;
    for (const UnitId id : enemies_) {
        const Unit& enemy = battle_[id];
        const Type& type = rules_.types.of(enemy);
        if (type.fire.close == 0 || (half.under_way && enemy[fired] != 0)) continue;
        if (!mapped(battle_, enemy)) {
            ++shooters;
            all_points += fire_points(rules_, enemy, type.fire.range);
            continue;
        }
        const bool marches = half.from <= phases::move && (half.active == side_ || type.arm != Arm::artillery);
        const Length reach = type.fire.range + (marches ? type.move * rules_.move.actions : inches(2));
        const std::size_t first = aims.size();
        double all = 0;
        for (const Unit* target : Nearest(battle_, enemy.side, enemy.pose.at)) {
            if (!within(enemy.pose.at, target->pose.at, reach)) break;
            const int face = hits_on(rules_, ground_of(battle_, *target));
            // The nearer and the more shaken that a unit is, the likelier it is to be the target.
            const double appeal = face * std::clamp(140.0 - morale_level(battle_, rules_, *target), 10.0, 130.0) /
                                  static_cast<double>(1 + aims.size() - first);
            const Length range = std::min(type.fire.range, distance(enemy.pose.at, target->pose.at));
            aims.push_back({target->id, appeal, fire_points(rules_, enemy, range), face});
            all += appeal;
        }
        for (Aimed& aim : std::span(aims).subspan(first)) aim.share /= std::max(all, 1.0);
        if (aims.size() > first) ++shooters;
    }
    if (shooters == 0) return;
    for (const UnitId id : battle_.uses_map ? std::span<const UnitId>() : own_) {
        const Ground ground = battle_[id].said_to_be_in ? Ground{*battle_[id].said_to_be_in} : Ground();
        aims.push_back({id, 1.0 * shooters / count_of(own_), all_points / shooters, hits_on(rules_, ground)});
    }
    const double fires =
        fire_share * std::min(1.0, volleys_expected(battle_, rules_, enemy_of(side_), shooters) / shooters);
    for (const Aimed& aim : aims) {
        add_dice(half.prospects[aim.target].markers, std::min(1.0, fires * aim.share * exposure(battle_[aim.target])),
                 aim.points, rules_.fire.block, 1.0 * aim.hits_on / rules_.casualty_die.sides);
    }
}

void OfficerRisk::expect_melees(Half& half) const {
    const double hit = std::min(1.0, 1.0 * rules_.casualty_die.hits_on / rules_.casualty_die.sides);
    const auto force = [this](const Unit& unit) {
        Force made = force_of(battle_, rules_, {&unit.id, 1});
        made.points += usual_bid;
        return made;
    };
    const auto fight = [&](UnitId unit, const Force& own, const Force& enemy, double chance) {
        Prospect& prospect = half.prospects[unit];
        prospect.beaten += (1 - prospect.beaten) * chance * likely_chance(rules_, enemy, own) / 100;
        add_dice(prospect.markers, chance, enemy.points, rules_.melee.block, hit);
    };
    for (const UnitId id : own_) {
        const Unit& unit = battle_[id];
        if (const auto other = unit_in(unit[foe]); other && half.under_way) {
            fight(id, force(unit), force(battle_[*other]), 1);
        } else if (half.from <= phases::close && !enemies_.empty()) {
            fight(id, force(unit), force(battle_[enemies_.front()]), unforeseen_melee * (battle_.uses_map ? 1 : 2));
        }
    }
    if (half.from > phases::close) return;
    const bool attacking = half.active == side_;
    for (const UnitId id : attacking ? own_ : enemies_) {
        const Unit& unit = battle_[id];
        const Type& type = rules_.types.of(unit);
        if (!mapped(battle_, unit) || type.arm == Arm::artillery || is_shaken(unit)) continue;
        const Unit* target = Nearest(battle_, unit.side, unit.pose.at).first();
        const Length reach = rules_.move.stop_short * 2 + (half.under_way ? Length{} : inches(advance)) +
                             (half.from <= phases::move ? type.move * rules_.move.actions : Length{});
        if (target == nullptr || (half.under_way && unit[foe] + (*target)[foe] != 0) ||
            !within(unit.pose.at, target->pose.at, reach))
            continue;
        const Force attack = force(unit);
        const Force defence = force(*target);
        const double closes = std::clamp((likely_chance(rules_, attack, defence) - least_odds) / 40.0, 0.0, 1.0) *
                              boldness * (ground_of(battle_, *target).has_any(cover_ground) ? cover_boldness : 1);
        attacking ? fight(id, attack, defence, closes) : fight(target->id, defence, attack, closes * exposure(*target));
    }
}

void OfficerRisk::count_levels(Levels& levels, const Half& half, UnitId unit, int staff, double weight) const {
    for (int markers = 0; const double chance : half.prospects[unit].markers) {
        if (chance != 0)
            levels[static_cast<std::size_t>(std::min(markers, 2))]
                  [level_step(morale_level(rules_, staff, markers) + rules_.common.for_grade(battle_[unit]))] +=
                chance * weight;
        ++markers;
    }
}

OfficerRisk::Cards OfficerRisk::cards_to_come(const Half& half) const {
    const Deck& deck = battle_.decks[status_deck];
    const bool begun = half.from == phases::status;
    if (begun && has_ended(deck, CardId(static_cast<int>(StatusCard::end)))) return {};
    const auto cards = [&](StatusCard kind) {
        const CardId card(static_cast<int>(kind));
        return deck.left[card.index()] + (begun ? 0 : static_cast<int>(std::ranges::count(deck.drawn, card)));
    };
    const int three = cards(StatusCard::three_at_most);
    const bool three_is_all = half.marked < 3.5;
    const int picks = cards(StatusCard::point_the_finger);
    return {.for_marked = cards(half.active == side_ ? StatusCard::attack_falters : StatusCard::line_wavers) +
                          (three_is_all ? three : 0),
            .for_mauled = cards(StatusCard::butchers_bill),
            .for_three = three_is_all ? 0 : three,
            .for_thinnest = cards(StatusCard::thin_staff),
            .picks = picks,
            .marked_picks = picks + 2 * cards(StatusCard::point_twice) + cards(StatusCard::worst_hit),
            .ends = cards(StatusCard::end)};
}

OfficerRisk::Ranking OfficerRisk::rank(const Half& half, const Brigade& brigade, int staff) const {
    const bool begun = half.from == phases::status;
    Ranking ranking{.levels = half.levels};
    std::array by_staff = units_by_staff_;
    for (const UnitId id : members_of(brigade)) {
        --by_staff[static_cast<std::size_t>(std::min(brigade[officers], most_officers))];
        ++by_staff[static_cast<std::size_t>(staff)];
        if (begun && battle_[id][tested] != 0) continue;
        ranking.units.push_back(id);
        if (begun && battle_[id][must_test] != 0) continue;
        count_levels(ranking.levels, half, id, brigade[officers], -1);
        count_levels(ranking.levels, half, id, staff, 1);
    }
    for (std::size_t kind = 0; kind < ranking.levels.size(); ++kind)
        std::exclusive_scan(ranking.levels[kind].begin(), ranking.levels[kind].end(), ranking.below[kind].begin(), 0.0);
    const bool thinnest = staff > 0 && std::reduce(by_staff.begin() + 1, by_staff.begin() + staff) == 0;
    ranking.share_of_whims = 1.0 / std::max(1, thinnest ? by_staff[static_cast<std::size_t>(staff)] : count_of(own_));
    if (thinnest && by_staff[0] == 0) ranking.share_of_thinnest = ranking.share_of_whims;
    return ranking;
}

void OfficerRisk::take_tests(Staffs& staffs, const Half& half, const Ranking& ranking, int staff, Draw draw) const {
    const Cards& cards = half.cards;
    const double spared_clean = to_the_power(1 - draw.share * ranking.share_of_thinnest, cards.for_thinnest) *
                                to_the_power(1 - draw.share * whim * ranking.share_of_whims, cards.picks);
    const double spared_marked =
        spared_clean * to_the_power(1 - draw.share * 3 / std::max(3.0, half.marked), cards.for_three);
    // The enemy names the units with the lowest morale, of those that no other card has caught.
    Markers tests{};
    for (int markers = 0; double& chance : tests) {
        chance = 1;
        if (markers < draw.all_test_from) {
            const std::size_t step = level_step(morale_level(rules_, staff, markers));
            double below = 0;
            double level_with = 0;
            for (int kind = markers > 0 ? 1 : 0; kind < std::min(3, draw.all_test_from); ++kind) {
                const double rivals = kind > 0 && markers == 0 ? spared_marked / 2 : 1;
                below += ranking.below[static_cast<std::size_t>(kind)][step] * rivals;
                level_with += ranking.levels[static_cast<std::size_t>(kind)][step] * rivals;
            }
            const double named =
                (draw.share * (markers > 0 ? cards.marked_picks : cards.picks) - below) / std::max(1.0, level_with);
            chance -= (1 - std::clamp(named, 0.0, 1.0)) * (markers > 0 ? spared_marked : spared_clean);
        }
        ++markers;
    }
    for (const UnitId id : ranking.units) {
        const bool due = half.from == phases::status && battle_[id][must_test] != 0;
        double chance = 0;
        double markers = 0;
        for (std::size_t count = 0; count < tests.size(); ++count) {
            const double tested_so = half.prospects[id].markers[count] * (due ? 1 : tests[count]);
            chance += tested_so;
            markers += tested_so * static_cast<double>(count);
        }
        for (int left = 1; left <= staff && chance > 0; ++left) {
            const double level = morale_level(rules_, left, 0) + rules_.common.for_grade(battle_[id]) -
                                 rules_.morale.marker_penalty * markers / chance;
            risk_officer(staffs, static_cast<std::size_t>(left), chance * std::clamp(1 - level / 100, 0.0, 1.0));
        }
    }
}

// How much of the deck is drawn depends on where End of Phase lies, and one card can make a whole brigade test. So
// losses come in runs, and the phase is worked out for three depths of the deck, with and without such a card.
OfficerRisk::Staffs OfficerRisk::after_status(const Staffs& before, const Half& half, const Brigade& brigade,
                                              int staff) const {
    const Ranking ranking = rank(half, brigade, staff);
    Staffs after{};
    double all_weights = 0;
    for (const auto& [share, width] : {std::pair{0.113, 5}, {0.5, 8}, {0.887, 5}}) {
        const double marked_spared = to_the_power(1 - share, half.cards.for_marked);
        const double mauled_spared = marked_spared * to_the_power(1 - share, half.cards.for_mauled);
        for (const auto& [from, chance] : {std::pair{1, 1 - marked_spared},
                                           {2, marked_spared - mauled_spared},
                                           {count_of(Markers()), mauled_spared}}) {
            const double weight = chance * width * to_the_power(1 - share, half.cards.ends - 1);
            Staffs staffs = before;
            take_tests(staffs, half, ranking, staff, {share, from});
            for (std::size_t left = 0; left < after.size(); ++left) after[left] += staffs[left] * weight;
            all_weights += weight;
        }
    }
    for (double& chance : after) chance /= all_weights;
    return after;
}

double OfficerRisk::chance_spent(const Brigade& brigade) const {
    const int staff = std::min(brigade[officers], most_officers) + more_;
    Staffs staffs{};
    staffs[static_cast<std::size_t>(staff)] = 1;
    for (const Half& half : halves_) {
        for (const UnitId id : members_of(brigade)) {
            for (int left = 1; left <= staff; ++left)
                risk_officer(staffs, static_cast<std::size_t>(left), half.prospects[id].beaten);
        }
        staffs = after_status(staffs, half, brigade, staff);
    }
    const auto [power, scale] = battle_.active == side_ ? doubt_of_two_halves : doubt_of_one_half;
    const double spent = scale * std::pow(staffs[0], power);
    return spent / (spent + std::pow(std::max(0.0, 1 - staffs[0]), power));
}

}  // namespace adjutant::napoleonic
