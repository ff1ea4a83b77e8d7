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

// The medieval rules: their numbers, what they keep in a battle, and their mechanisms. A division is a Brigade.
namespace adjutant::medieval {

enum class Arm : std::uint8_t { foot, cavalry, missile };

struct Type {
    std::string key;
    Arm arm = Arm::foot;
    Length move;
    bool armoured = false;
    std::vector<int> strikes;  ///< Its row of chart 1, in the order of the types.
};

struct Rules {
    explicit Rules(const RuleValues& values);

    bool is_missile(const Unit& unit) const { return types.of(unit).arm == Arm::missile; }
    int place_of(const Unit& unit) const { return static_cast<int>(&types.of(unit) - types.data()); }

    Common common;
    Types<Type> types;
    int efficiency;
    std::array<int, 3> command_points;
    std::array<int, 3> command_cost;
    struct {
        Length advance, range;
        int run_back, chance, penalty, cost;
    } missile;
    struct {
        int base, cost;
    } morale;
    struct {
        int advantage, least, most;
    } melee;
    struct {
        int both_strike, attacker_alone, attacker_pays, defender_alone, defender_pays, neither;
    } losses;
    struct {
        int lost_percent, objective_points;
    } end;
};

Declaration declare_rules(const RuleValues& values, const Rules& rules);

namespace phases {
inline constexpr PhaseId command{1}, move{2}, missiles{3}, morale{4}, melee{5};
}

namespace act {
inline constexpr ActionId dice_pools = own_action(0), order = own_action(1), move = own_action(2),
                          enter = own_action(3), shoot = own_action(4), test = own_action(5), melee = own_action(6);
}

inline constexpr int most_efficiency = 200;

inline constexpr Counter<Unit> moved{0}, shot{1}, tests_due{2}, foe{3}, fought{4};
inline constexpr Counter<Brigade> efficiency{0}, full_efficiency{1}, ordered{2};
inline constexpr Counter<Army> command_points{0}, sat_out{1};
inline constexpr Counter<Battle> pools_due{0};

// command.cpp
bool has_commander(const Rules& rules, const Unit& unit);
int divisions_ordered(const Battle& battle);
void begin_command(Battle& battle);
void dice_pools(Step& step, const Rules& rules);
Ruling check_order(const Battle& battle, const Unit& unit);
/// Dices what each ordered division cost.
void pay_for_orders(Step& step, const Rules& rules);
void lose_efficiency(Step& step, const Rules& rules, const Unit& unit, int points, const char* cause);
/// A division at zero leaves the field, and one with no units left is at zero.
void settle_divisions(Step& step);

// missiles.cpp
int chance_to_hit(const Rules& rules, const Unit& target, bool in_cover);
int morale_level(const Battle& battle, const Rules& rules, const Unit& unit);
Ruling check_shot(const Battle& battle, const Rules& rules, const Order& order);
void shoot(Step& step, const Rules& rules, const Order& order);
void test_morale(Step& step, const Rules& rules, Unit& unit);

// melee.cpp
/// A melee, as far as the dice care. The attacker is first.
struct Clash {
    Side side = Side::first;
    PerSide<UnitId> units;
    PerSide<int> chances;
    PerSide<int> stands;
};
Clash clash_of(const Rules& rules, const Unit& attacker, const Unit& defender, Aspect aspect, Ground ground);
/// Chart 2: the Efficiency Points that each loses.
PerSide<int> chart_two(const Rules& rules, PerSide<bool> strikes, PerSide<int> stands);
std::function<int(Chance&)> melee_trial(const Rules& rules, const Clash& clash);
Ruling check_melee(const Battle& battle, const Rules& rules, const Order& order);
void fight_melee(Step& step, const Rules& rules, const Order& order);

// sheets.cpp
/// The rows of chart 1 for these types.
Grid chart_one_rows(const Rules& rules, std::span<const int> rows);
Grid chart_two_grid(const Rules& rules);
std::unique_ptr<Describer> make_describer(const Rules& rules);

Length move_left(const Battle& battle, const Rules& rules, const Unit& unit);
int score_of(const Battle& battle, const Rules& rules, Side side);

}  // namespace adjutant::medieval
