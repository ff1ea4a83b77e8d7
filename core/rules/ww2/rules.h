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

// The Second World War rules: their numbers, what they keep in a battle, and their mechanisms.
namespace adjutant::ww2 {

struct Weapon {
    int chance = 0;
    Length range;
};

struct Rules {
    explicit Rules(const RuleValues& values);

    const Weapon& weapon(StandKind kind) const { return weapons[static_cast<std::size_t>(kind)]; }

    Common common;
    std::array<Weapon, 3> weapons;
    struct {
        Length distance, pull_back;
        int town_holds;
    } move;
    struct {
        int cover_penalty, least, return_percent;
    } fire;
    struct {
        std::array<int, 3> fewer;
        int least;
    } actions;
    struct {
        int chance;
        Length reach;
    } support;
    int repair_chance;
    struct {
        int stand, cost, middle, worst;
    } victory_points;
    int withdraw_percent;
};

Declaration declare_rules(const RuleValues& values, const Rules& rules);

namespace phases {
inline constexpr PhaseId move{1}, artillery{2}, actions{3}, victory{4};
}

namespace act {
inline constexpr ActionId move = own_action(0), fire = own_action(1), dice_actions = own_action(2),
                          assault = own_action(3), repair = own_action(4), reserve = own_action(5),
                          use_points = own_action(6);
}

inline constexpr Counter<Unit> moved{0}, fought{1}, just_arrived{2};
inline constexpr Counter<Army> special_actions{0}, victory_points{1}, points_used{2}, actions_granted{3};
inline constexpr Counter<Battle> actions_diced{0};

/// How many of its stands of this kind have had their try at repair in this phase.
constexpr Counter<Unit> tried(StandKind kind) {
    return {3 + static_cast<std::size_t>(kind)};
}

inline constexpr Ground slow_ground{TerrainKind::woods};

// fire.cpp
/// How a battalion is placed to shoot.
struct Aim {
    Length range;
    bool from_ridge = false;
    bool sheltered = false;  ///< The target is.
    bool reply = false;
};
bool on_ridge(const Battle& battle, const Unit& unit);
/// The sum over the stands that are in range.
int firepower(const Rules& rules, const Stands& stands, Length range = {}, bool from_ridge = false);
int chance_to_hit(const Rules& rules, const Stands& stands, const Aim& aim);
Length longest_range(const Battle& battle, const Rules& rules, const Unit& unit);
/// Sends stands to the zone, and scores them for the enemy.
int lose_stands(Step& step, const Rules& rules, Unit& unit, int count, const char* cause, bool by_last_throw = true);
Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order);
void fire(Step& step, const Rules& rules, const Order& order);

// assault.cpp
/// The assault's dice as a trial, which returns the Winner.
std::function<int(Chance&)> assault_trial(const Battle& battle, const Rules& rules, const Parties& parties);
void assault(Step& step, const Rules& rules, const Order& order);
void pull_back_contacts(Step& step, const Rules& rules);

// actions.cpp
Ruling must_have_action(const Battle& battle, const Unit& unit);
int battalions_counted(const Battle& battle, Side side);
void dice_for_actions(Step& step, const Rules& rules);
/// The kind of stand that an order to repair means: the one named, or else the strongest that has not been tried.
std::optional<StandKind> stand_to_repair(const Unit& unit, int named);
Ruling check_repair(const Battle& battle, const Order& order);
void repair(Step& step, const Rules& rules, const Order& order);
Ruling check_points(const Battle& battle, const Rules& rules, const Unit& target);
void use_points(Step& step, const Rules& rules, Unit& target);

std::unique_ptr<Describer> make_describer(const Rules& rules);

}  // namespace adjutant::ww2
