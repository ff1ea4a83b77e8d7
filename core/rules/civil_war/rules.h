#pragma once

#include <memory>

#include "core/engine/rule_set.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/rules/common/experiments.h"
#include "core/rules/common/fights.h"
#include "core/rules/common/moving.h"
#include "core/rules/common/reading.h"
#include "core/rules/common/refusals.h"
#include "core/rules/common/throwing.h"
#include "core/rules/common/turns.h"
#include "core/rules/common/verdicts.h"

// The American Civil War rules: their numbers, what they keep in a battle, and their mechanisms.
namespace adjutant::civil_war {

enum class Arm : std::uint8_t { infantry, cavalry, artillery };

struct Type {
    std::string key;
    Arm arm = Arm::infantry;
    Length move;
    int melee = 0;
    Firepower fire;
    Length mounted_move;
    int mounted_melee = 0;
};

struct Rules {
    explicit Rules(const RuleValues& values);

    bool mounted(const Unit& unit) const {
        return types.of(unit).arm == Arm::cavalry && unit.formation != Formation::dismounted;
    }
    bool is_regiment(const Unit& unit) const { return types.of(unit).arm != Arm::artillery; }
    bool can_fire(const Unit& unit) const {
        return !mounted(unit) && unit.formation != Formation::limbered && types.of(unit).fire.close > 0;
    }
    Length move_of(const Unit& unit) const { return mounted(unit) ? types.of(unit).mounted_move : types.of(unit).move; }
    int melee_of(const Unit& unit) const { return mounted(unit) ? types.of(unit).mounted_melee : types.of(unit).melee; }

    Common common;
    Types<Type> types;
    std::array<int, 3> ratings;
    struct {
        int hidden, one_late, arrive_from;
        Length show_within;
    } set_up;
    std::array<int, 3> actions;
    Length stop_short;
    struct {
        int block, cover_percent, markers_a_stand;
    } fire;
    struct {
        int base, stand_penalty, marker_penalty, inch_penalty, named;
    } morale;
    struct {
        int volley_chance, block, cover_bonus;
        std::array<Length, 3> radius;
    } melee;
    struct {
        std::array<Length, 3> length;
        int ladder;
        Length reach;
    } ride;
    struct {
        int from_stand, percent;
    } flight;
    int withdraw_percent;
};

Declaration declare_rules(const RuleValues& values, const Rules& rules);

namespace phases {
inline constexpr PhaseId move{1}, melee{2}, rally{3};
}

namespace act {
inline constexpr ActionId dice_ratings = own_action(0), set_up_throw = own_action(1), general = own_action(2),
                          arrive = own_action(3), dice_actions = own_action(4), fire = own_action(5),
                          move = own_action(6), formation = own_action(7), commander = own_action(8),
                          enter = own_action(9), melee = own_action(10), dice_rally = own_action(11),
                          visit = own_action(12), name = own_action(13), point = own_action(14);
}

inline constexpr Counter<Unit> actions_used{0}, fired{1}, fought{2}, visited{3}, named{4}, moved{5};
inline constexpr Counter<Brigade> commander_with{0}, arrival_due{1}, commander_moved{2};
/// `ride_left` is in hundredths of an inch. `may_be_hidden` is what the enemy can tell from the set-up throw.
inline constexpr Counter<Division> stands_lost{0}, set_up_done{1}, ride_left{2}, riding{3}, may_be_hidden{4};
inline constexpr Counter<Army> actions_each{0}, picks_left{1};
inline constexpr Counter<Battle> diced{0};

// set_up.cpp
void throw_for_set_up(Step& step, const Rules& rules, Division& division);
void test_arrival(Step& step, Brigade& brigade);
void reveal(Step& step, Unit& unit);
/// Shows each hidden regiment that has an enemy near it.
void reveal_the_near(Step& step, const Rules& rules);

// morale.cpp
/// The regiment that the brigade commander is with: his own, or else the nearest to it.
const Unit* commanders_regiment(const Battle& battle, const Rules& rules, const Brigade& brigade);
/// Whether he may join this regiment now.
Ruling check_commander(const Battle& battle, const Unit& unit);
/// 0 without the map.
Length from_commander(const Battle& battle, const Rules& rules, const Unit& unit);
int morale_level(const Rules& rules, const Unit& unit, int stands_missing, int markers, Length to_commander);
int morale_level(const Battle& battle, const Rules& rules, const Unit& unit);
/// Three markers remove a stand, at once.
void add_markers(Step& step, const Rules& rules, Unit& unit, int markers, const char* cause);
void test_morale(Step& step, const Rules& rules, Unit& unit);
/// The pick of a terrain feature, in place of a unit.
void point_at_terrain(Step& step, const Rules& rules, Side side);
int flight_chance(const Rules& rules, int lost);
/// Tests for each stand that the division has lost since it had lost `before`.
void crumble(Step& step, const Rules& rules, const Division& division, int before);

// fire.cpp
int fire_points(const Rules& rules, const Type& type, int stands, int actions, Length range, bool cover);
/// Each full block is a marker, and the rest is the chance of one more.
int throw_markers(Chance& chance, const Rules& rules, Side side, UnitId firer, int points);
int actions_left(const Battle& battle, const Unit& unit);
Ruling check_action_left(const Battle& battle, const Unit& unit);
Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order);
void fire(Step& step, const Rules& rules, const Order& order);

// melee.cpp
int melee_points(const Rules& rules, const Unit& unit, bool holds_cover);
/// A melee among exactly these units.
Experiment melee_experiment(const Battle& battle, const Rules& rules, const Parties& parties, Ground defenders_ground);
Ruling check_melee(const Battle& battle, const Rules& rules, const Order& order);
void fight_melee(Step& step, const Rules& rules, const Order& order);

// ride.cpp
/// Where the division commander stands. Until he is placed, he is in the midst of his division.
std::optional<Point> general_of(const Battle& battle, const Division& division);
/// How far he must ride to reach the unit, by the map.
Length ride_to(const Battle& battle, const Rules& rules, const Unit& unit);
void dice_for_rally(Step& step, const Rules& rules);
Ruling check_visit(const Battle& battle, const Rules& rules, const Unit& unit);
void visit(Step& step, const Rules& rules, const Order& order);

std::unique_ptr<Describer> make_describer(const Rules& rules);
int stands_lost_by(const Battle& battle, Side side);

// decisions.cpp
int actions_fired(Step& step, const Unit& unit, int most);
/// The regiment with the lowest morale. Its owner breaks a tie.
UnitId who_flees(Step& step, const Rules& rules, std::vector<UnitId> regiments);
/// The cover at which `side` points.
TerrainId what_is_pointed_at(Step& step, Side side);
bool tries_again(Step& step, const Unit& unit, int level);
std::optional<UnitId> who_hides(Step& step, const Rules& rules, Side side, std::vector<UnitId> free, int hidden);

}  // namespace adjutant::civil_war
