#pragma once

#include "core/engine/counter_access.h"
#include "core/engine/odds_case.h"
#include "core/engine/rule_set.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/rules/common/reading.h"

// The mechanisms of "Common to all five".
namespace adjutant {

/// The numbers that every rules file has.
struct Common {
    explicit Common(const RuleBook& book);

    Length fall_back;
    int best_up_to;
    int middle_up_to;
    int last_bound;
};

/// 0 for the best of three results, 1 for the middle and 2 for the worst.
std::size_t by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<Phrase, 3>& results);

/// One of three numbers, best first. `pattern` words each.
int by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<int, 3>& values,
              const char* pattern);

bool ratings_undiced(const Battle& battle);

/// Dices for each commander who has no rating yet. `pattern` words a rating.
void dice_for_ratings(Step& step, const Common& common, const std::array<int, 3>& ratings, const char* pattern);

/// Takes from a pool. An order that was forced may find it empty.
inline void spend(int& pool, int amount = 1) {
    pool = std::max(0, pool - amount);
}

/// Puts every card back.
void reshuffle(Deck& deck, const DeckSpec& spec);

/// Draws one of the cards that are left. There must be one.
CardId draw_card(Step& step, const Why& why, DeckId id, const DeckSpec& spec);

/// One for each full block of points, and the remainder's share of a block as the chance of one more.
int points_to_dice(Chance& chance, Side side, std::optional<UnitId> unit, int points, int block,
                   const char* noun = "die");

/// A side in a contest.
struct Contestant {
    int stands = 0;
    int factor = 0;
};

/// A side with no stands left loses without a throw.
Winner contest(Chance& chance, Side attacker, Contestant attack, Contestant defence, const char* detail);

/// The attacker's chance in percent, for the computer to weigh a fight by. The factors may be in any scale.
int rough_chance(int attack, int defence);

/// The units on each side of a fight, lead unit first.
struct Parties {
    std::vector<UnitId> attackers;
    std::vector<UnitId> defenders;

    std::vector<UnitId>& of(Winner party) { return party == Winner::attacker ? attackers : defenders; }
    std::vector<UnitId>& against(Winner party) { return party == Winner::attacker ? defenders : attackers; }
    bool has(UnitId unit) const;
    std::vector<UnitId> all() const;
};

/// Starts a page headed "11, 12 against 51, 52".
void begin_fight(Step& step, const char* topic, const Parties& parties);
/// Starts a page, and a line of the log, that says "11 fires on 51".
void begin_shot(Step& step, const Unit& firer, const Unit& target, const char* topic = "Fire");
void record_win(Step& step, const Unit& lead);

void move_to(Step& step, Unit& unit, std::optional<Pose> to);
/// Moves the unit up against its target.
void close_with(Step& step, Unit& unit, const Unit& target);
/// Turns the unit to its target, in rules where turning is free.
void face(Step& step, Unit& unit, const Unit& target);
/// Away from `enemy`, or else the nearest. A unit that leaves the table is gone.
void fall_back(Step& step, Unit& unit, const Unit* enemy, Length length);
/// `how` finishes the sentence "23 …".
void leave_field(Step& step, Unit& unit, const char* how);
/// Puts a reserve or a re-formed unit on its baseline.
void come_on(Step& step, Unit& unit);

/// The enemy in view that the unit touches on the map.
const Unit* touched_by(const Battle& battle, const Unit& unit);

/// Makes `foe` agree with the map, where there is one. A contact that nobody was seen to make is the active side's.
void link_contacts(Battle& battle, Counter<Unit> foe);

/// The order to fight the first contact that a unit of `side` has made.
std::optional<Order> first_contact(const Battle& battle, Side side, Counter<Unit> foe, ActionId action);

/// Clears a counter on every unit.
void reset_all(Battle& battle, Counter<Unit> counter);

/// The first unit of `side` on the table on which `counter` is set.
const Unit* first_with(const Battle& battle, Side side, Counter<Unit> counter);

Ruling must_be_on_table(const Unit& unit);
Ruling must_belong_to(const Unit& unit, Side side);
/// Refuses with "23 has `done`" if the counter is set.
Ruling must_not_have(const Unit& unit, Counter<Unit> counter, const char* done);
Ruling must_be_in_reserve(const Battle& battle, const Unit& unit);
/// How far the unit would go to reach `to`, with each inch counted twice if it meets `slow` ground.
Length cost_of_move(const Battle& battle, const Unit& unit, Point to, Ground slow);
/// How many actions of `each` a move of this cost takes.
inline int actions_to_cover(Length cost, Length each) {
    return (cost - slack + each - Length{1}).hundredths / each.hundredths;
}
Ruling must_reach(const Battle& battle, const Unit& unit, Point to, Ground slow, Length allowance);
Ruling must_keep_off(const Battle& battle, const Unit& unit, Pose to, Length keep_off);
/// A town has room for `usual` friendly units, unless the scenario says otherwise.
Ruling must_have_room(const Battle& battle, const Unit& unit, Point to, int usual);
/// Range and sight, where the map knows them.
Ruling must_have_shot(const Battle& battle, const Unit& firer, const Unit& target, Length range);
Ruling must_be_within(const Battle& battle, const Unit& unit, const Unit& target, Length reach);

/// Asks for a formation other than its own, unless the order names one.
Formation formation_ordered(Step& step, const Order& order, std::span<const Formation> formations);

void take_formation(Step& step, Unit& unit, Formation formation);

/// The order that carries a formation without asking.
Order formation_order(ActionId action, UnitId unit, Formation formation);

/// The odds of one test.
Experiment test_experiment(int level);

/// The odds of a shot that hits once or not at all.
Experiment shot_experiment(int chance_to_hit);

/// Throws InputError unless the unit can fire.
void require_fire(const Unit& unit, bool can_fire);

/// The menu of a phase in which `order` must come next.
Menu leading_to(Side side, Order order, std::vector<ActionId> also = {}, bool queued = false);

int objectives_held(const Battle& battle, Side side);

/// Whoever has broken loses, and it is a draw if both have. `why` finishes the sentence "The French …", in the past
/// tense.
std::optional<Verdict> verdict_by_breaking(const Battle& battle, PerSide<bool> broken, const char* why);

/// The higher score wins. `what` heads the scores: "Objectives held".
Verdict verdict_by_score(const Battle& battle, PerSide<int> score, const char* what);

}  // namespace adjutant
