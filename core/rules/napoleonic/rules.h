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

// The Napoleonic rules: their numbers, what they keep in a battle, and their mechanisms.
namespace adjutant::napoleonic {

enum class Arm : std::uint8_t { line, light, cavalry, artillery };

/// When a line of reserve Combat Points applies, in the order of `situations`.
enum class Situation : std::uint8_t {
    against_line,
    against_cavalry,
    against_column,
    square,
    column,
    receiving,
    holding_ground,
    woods,
    holding_town,
    guns,
    flank
};

inline constexpr std::array<SituationSpec, 11> situations{{
    {"against_line", "Contacting infantry in line"},
    {"against_cavalry", "Against cavalry"},
    {"against_column", "Against column, lights or guns"},
    {"square", "In square against cavalry"},
    {"column", "Attacking in column"},
    {"receiving", "In line, receiving infantry"},
    {"holding_ground", "Holding a town, works or crest"},
    {"woods", "Fighting in woods"},
    {"holding_town", "Holding a town"},
    {"guns", "Defending the guns' front"},
    {"flank", "Attacking flank or rear"},
}};

Situation situation_of(const ReserveLine& line);

struct Type {
    std::string key;
    Arm arm = Arm::line;
    Length move;
    int melee = 0;
    Firepower fire;

    bool is_infantry() const { return arm == Arm::line || arm == Arm::light; }
};

enum class StatusCard : std::uint8_t {
    attack_falters,
    line_wavers,
    butchers_bill,
    point_the_finger,
    point_twice,
    worst_hit,
    three_at_most,
    thin_staff,
    lull,
    end
};

/// Each side's kinds of fire card, and then the one that ends the phase.
inline constexpr int fire_kinds = 4;
inline constexpr CardId end_of_fire{2 * fire_kinds};
inline constexpr int most_officers = 12;
inline constexpr int all_units = 9'999;

struct Rules {
    explicit Rules(const RuleValues& values);

    Common common;
    Types<Type> types;
    struct {
        int officers, most, reserve_officers;
        bool spent_brigade_leaves;
    } staff;
    std::array<int, 3> ratings;
    struct {
        int actions;
        Length stop_short;
    } move;
    struct {
        int block, column_percent, woods_hits_on, town_hits_on;
        std::array<int, 3> cards;
    } fire;
    struct {
        int sides, hits_on;
    } casualty_die;
    struct {
        int block, support_ladder, least_multiplier;
        Length support_march;
    } melee;
    struct {
        bool diced;
        int swing;
    } reserves;
    struct {
        int base, officer_bonus, marker_penalty;
    } morale;
    struct {
        int broken_percent, objective_points, officer_points;
    } end;
};

Declaration declare_rules(const RuleValues& values, const Rules& rules);

namespace phases {
inline constexpr PhaseId markers{1}, move{2}, fire{3}, close{4}, melee{5}, status{6};
}

namespace act {
inline constexpr ActionId dice_ratings = own_action(0), dice_reserves = own_action(1), call_officer = own_action(2),
                          post = own_action(3), move = own_action(4), formation = own_action(5), enter = own_action(6),
                          deal = own_action(7), draw_fire = own_action(8), fire = own_action(9), close = own_action(10),
                          melee = own_action(11), draw_status = own_action(12), test = own_action(13);
}

inline constexpr DeckId fire_deck{0}, status_deck{1};

inline constexpr Counter<Unit> actions_used{0}, fired{1}, foe{2}, fought{3}, must_test{4}, tested{5};
inline constexpr Counter<Brigade> officers{0}, officers_lost{1};
inline constexpr Counter<Division> officers_held{0}, call_due{1};
inline constexpr Counter<Army> fire_cards{0}, volleys{1}, reserves_diced{2};
inline constexpr Counter<Battle> dealt{0};

// officers.cpp
int officers_of(const Battle& battle, const Unit& unit);
bool is_spent(const Battle& battle, const Unit& unit);
int morale_level(const Rules& rules, int staff, int markers);
int morale_level(const Battle& battle, const Rules& rules, const Unit& unit);
void test_morale(Step& step, const Rules& rules, Unit& unit);
/// After a failed test or a lost melee, takes the unit off if its brigade is spent.
void leave_if_spent(Step& step, const Rules& rules, Unit& unit);
void lose_officer(Step& step, const Unit& unit, const char* cause);
void call_officer(Step& step, const Rules& rules, Division& division);
void post_officer(Step& step, const Unit& unit);
Ruling check_post(const Battle& battle, const Rules& rules, const Unit& unit);

// movement.cpp
Ground slow_ground(const Type& type);
Length move_left(const Rules& rules, const Unit& unit);
Ruling check_move(const Battle& battle, const Rules& rules, const Order& order);
Ruling check_action_left(const Battle& battle, const Rules& rules, const Unit& unit);
void move_unit(Step& step, const Rules& rules, const Order& order);

// fire.cpp
struct Volley {
    Side side = Side::first;
    UnitId firer;
    UnitId target;
    int points = 0;
    int hits_on = 0;
};
int fire_points(const Rules& rules, const Unit& unit, Length range);
int hits_on(const Rules& rules, Ground target_ground);
/// Points become Casualty Dice, and each that shows `hits_on` or less is a hit.
int throw_casualties(Chance& chance, const Rules& rules, const Why& why, Blocks dice, int hits_on);
int throw_volley(Chance& chance, const Rules& rules, const Volley& volley);
int cards_in_fire_deck(const Battle& battle, Side side);
bool has_ended(const Deck& deck, CardId end_card);
void deal_fire_cards(Step& step, const Rules& rules);
void draw_fire_card(Step& step, const Rules& rules, const DeckSpec& spec);
Ruling check_can_fire(const Rules& rules, const Unit& unit);
Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order);
void fire_volley(Step& step, const Rules& rules, const Order& order);

// melee.cpp
/// One side of a melee, as far as the dice care.
struct Force {
    Side side = Side::first;
    UnitId lead;
    int points = 0;
    int stands = 0;
    int markers = 0;
};
int multiplier(const Rules& rules, int staff);
Force force_of(const Battle& battle, const Rules& rules, std::span<const UnitId> units);
struct Fight {
    int attacker_hits = 0;
    int defender_hits = 0;
    Winner winner = Winner::nobody;
};
Fight throw_melee(Chance& chance, const Rules& rules, const Force& attack, const Force& defence);
/// The melee's dice as a trial, which returns the Winner.
std::function<int(Chance&)> melee_trial(const Rules& rules, const Force& attack, const Force& defence);
/// The chance in percent that `own` wins, by the hits that each can expect.
int likely_chance(const Rules& rules, const Force& own, const Force& enemy);
Ruling check_close(const Battle& battle, const Rules& rules, const Order& order);
void close(Step& step, const Order& order);
Ruling check_melee(const Battle& battle, const Rules& rules, const Order& order);
/// The gap between the unit and the nearer of the two lead units, by the map.
Length from_leads(const Battle& battle, const Unit& unit, const Parties& parties);
void fight_melee(Step& step, const Rules& rules, const Order& order);

// reserves.cpp
/// How the lead units meet.
struct Meeting {
    UnitId attacker;
    UnitId defender;
    Aspect aspect = Aspect::front;
    Ground ground;  ///< The defender's.
};
/// What is at stake in a bid.
struct Bidding {
    Force own;
    Force enemy;
};
/// The line with the most points left that applies to the unit in this melee, or null.
const ReserveLine* best_reserve(const Battle& battle, const Rules& rules, const Unit& unit, const Meeting& meeting);
void dice_reserves(Step& step, const Rules& rules, Side side);
/// Both sides bid in secret. Returns the points committed, the attacker's first.
PerSide<int> bid_reserves(Step& step, const Rules& rules, const Parties& parties, bool from_map);

// status.cpp
void draw_status_card(Step& step, const Rules& rules, const DeckSpec& spec);

// sheets.cpp
std::unique_ptr<Describer> make_describer(const Rules& rules);

// odds.cpp
Experiment experiment_for(const Battle& battle, const Rules& rules, const OddsCase& odds);

// sequence.cpp
int score_of(const Battle& battle, const Rules& rules, Side side);

}  // namespace adjutant::napoleonic
