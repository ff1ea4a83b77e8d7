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

// The American Revolution rules: their numbers, what they keep in a battle, and their mechanisms.
namespace adjutant::revolution {

enum class Arm : std::uint8_t { infantry, cavalry, artillery };

struct Type {
    std::string key;
    Arm arm = Arm::infantry;
    Length move;
    Firepower fire;
};

struct Rules {
    explicit Rules(const RuleValues& values);

    Common common;
    Types<Type> types;
    struct {
        int formation_percent, house_holds;
    } move;
    int control;
    struct {
        bool simultaneous;
        int replies, pivot_penalty, cover_percent, column_stands, least;
    } fire;
    struct {
        int base, stand_penalty;
    } morale;
    struct {
        int cavalry_bonus, ground_bonus, column_penalty, card_bonus;
    } melee;
    struct {
        int chance, ladder;
    } rally;
    int break_percent;
};

Declaration declare_rules(const RuleValues& values, const Rules& rules);

namespace phases {
inline constexpr PhaseId move{1}, cavalry{2}, fire{3}, morale{4}, melee{5}, rally{6};
}

namespace act {
inline constexpr ActionId deal = own_action(0), move = own_action(1), formation = own_action(2), enter = own_action(3),
                          fire = own_action(4), test = own_action(5), melee = own_action(6), rally = own_action(7);
}

inline constexpr DeckId melee_deck{0};
inline constexpr CardId plus_card{0};

/// `move_spent` is in hundredths of an inch, and `hit` counts the stands lost to this phase's fire.
inline constexpr Counter<Unit> moved{0}, move_spent{1}, reformed{2}, fired{3}, hit{4}, foe{5}, fought{6}, gun_lost{7};
inline constexpr Counter<Army> card_played{0}, rally_tries{1}, shots{2};

// movement.cpp
int control_level(const Rules& rules, const Unit& unit);
Length move_left(const Rules& rules, const Unit& unit);
bool in_contact(const Battle& battle, const Unit& unit);
/// Whether the unit is one that moves in this phase, and is free to.
Ruling check_mover(const Battle& battle, const Rules& rules, const Unit& unit);
Ruling check_move(const Battle& battle, const Rules& rules, const Order& order);
Ruling check_formation(const Battle& battle, const Rules& rules, const Unit& unit);
void move_unit(Step& step, const Rules& rules, const Order& order);
void change_formation(Step& step, const Rules& rules, Unit& unit, Formation formation);

// fire.cpp
struct Volley {
    Side side = Side::first;
    UnitId firer;
    UnitId target;
    int chance = 0;
    std::optional<int> pivots_on;  ///< Its control test, if it must pivot.
};
struct Fired {
    bool pivoted = true;
    int hits = 0;
};
int stands_firing(const Rules& rules, const Unit& unit);
int chance_to_hit(const Rules& rules, const Type& type, int stands, Length range, bool pivots, bool cover);
/// Whether it must pivot: the target is off the strip ahead of it, and it is not in a house.
bool must_pivot(const Battle& battle, const Unit& unit, const Unit& target);
Fired throw_volley(Chance& chance, const Volley& volley);
Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order);
void fire_volley(Step& step, const Rules& rules, const Order& order);

// morale.cpp
int morale_level(const Rules& rules, const Unit& unit, int stands_missing);
int stands_missing(const Unit& unit);
void test_morale(Step& step, const Rules& rules, Unit& unit);
int rally_level(const Battle& battle, const Rules& rules, Side side);
Ruling check_rally(const Battle& battle, const Rules& rules, const Unit& unit);
void rally(Step& step, const Rules& rules, Unit& unit);

// melee.cpp
/// How the lead units meet.
struct Meeting {
    Ground ground;  ///< The defender's.
    Aspect aspect = Aspect::front;
    PerSide<int> cards;  ///< What each side's card adds, the attacker's first.
};
Pairing pairing_for(const Battle& battle, const Rules& rules, const Parties& parties, const Meeting& meeting);
std::function<int(Chance&)> melee_trial(Side attacker, Pairing pairing);
/// What the side's card would add, if it still has one.
std::optional<int> card_in_hand(const Battle& battle, const Rules& rules, Side side);
void deal_cards(Step& step, const Rules& rules, const DeckSpec& spec);
void fight_melee(Step& step, const Rules& rules, const Order& order);

std::unique_ptr<Describer> make_describer(const Rules& rules);

}  // namespace adjutant::revolution
