#pragma once

#include <functional>

#include "core/model/nearby.h"
#include "core/opponent/tactics.h"

// What the computer does alike under all the rules. It looks only at units in view, so it knows no secret.
namespace adjutant {

struct Threat {
    Length reach;
    int chance = 0;
};

/// How a unit may move now, and how it likes to fight.
struct Manner {
    ActionId action;
    Length allowance;
    Ground slow;                  ///< Halves the move.
    Length turn_cost;             ///< Of a turn of over 45 degrees.
    Length keep_off;              ///< 0 where units move into contact.
    Length stand_off;             ///< The range at which it is content to shoot, or 0.
    Length waits_at;              ///< How far it keeps from an enemy that it cannot yet attack, or 0.
    int town_room = 0;            ///< How many units a town holds, or 0 for any number.
    bool shaken = false;          ///< It will not advance, and draws off if it can.
    bool supports = false;        ///< Guns and skirmishers, which do not lead an attack.
    bool straight = false;        ///< It would rather not wheel.
    bool turns_to_fire = false;   ///< It need not face the enemy beforehand.
    bool moves_or_fires = false;  ///< What it spends on moving is lost to its fire.
    bool charges = false;         ///< It attacks only by moving into contact.
    /// Its chance in percent of beating this enemy in melee, less any allowance for risk. Without it, it never attacks.
    std::function<int(const Unit&)> appetite;

    // Only a veteran needs the rest.
    std::string_view network;  ///< See network_for(). With none, the unit moves as a recruit's.
    MoveChooser* chooser = nullptr;
    int ahead_on_points = 0;  ///< By how many its side would win if time were up, where the rules keep a score.
    /// How far a friend may still move.
    std::function<Length(const Unit&)> move_left;
    /// The hits, in hundredths, that a unit would score in a half-bound at this range on a target in this ground.
    std::function<int(const Unit& firer, Length range, Ground)> fire;
    /// How far an enemy can come and attack in his half-bound, and his chance against this unit in this ground.
    std::function<Threat(const Unit& enemy, Ground)> threat;
    std::function<int(const Unit&)> vigour;  ///< See Tactics.
};

/// Where the unit should go, or nothing if it is best where it is.
std::optional<Advice> plan_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies);

/// The move that begins an attack, if one is worth making. Its order is empty if the unit is in place already.
std::optional<Advice> plan_attack(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies);

/// What a recruit's unit would do, or with `only_attack` whether it would attack. It may be to stay.
Move obvious_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
                  bool only_attack);

/// Which of the enemies that it has come up to the unit should attack, if any. A recruit adds `zeal` to its chance.
std::optional<UnitId> enemy_to_attack(const Battle& battle, const Unit& unit, Manner manner, const Nearest& enemies,
                                      const std::function<int(const Unit&)>& appetite, int zeal);

/// The least chance at which a recruit attacks `enemy`.
int odds_worth_taking(const Battle& battle, const Unit& enemy);

std::optional<TerrainId> objective_under(const Battle& battle, Point point);

inline bool in_objective(const Battle& battle, const Unit& unit) {
    return objective_under(battle, unit.pose.at).has_value();
}

/// Counts the units of the side that stand in the feature, up to `most`. With `before`, only those earlier in the list.
int units_in(const Battle& battle, Side side, TerrainId feature, int most, std::optional<UnitId> before = {});

/// The units that were mustered with this one, itself among them, whether on the table or not.
std::span<const Unit> mates_of(const Battle& battle, const Unit& unit);

/// The advice of `plan` for the first commanded unit on the table that has any. It starts with the last to act, so
/// that a phase does not weigh the same idle units again and again.
template <class Plan>
std::optional<Advice> first_advice(const Battle& battle, Scope scope, Plan plan) {
    const std::size_t count = battle.units.size();
    std::size_t place = battle.last_actor ? battle.last_actor->index() : 0;
    for (std::size_t tried = 0; tried < count; ++tried, place = place + 1 == count ? 0 : place + 1) {
        const Unit& unit = battle[UnitId(place)];
        if (!scope.includes(battle, unit) || !unit.on_table() || !unit.placed) continue;
        if (std::optional<Advice> advice = plan(unit)) return advice;
    }
    return std::nullopt;
}

struct Rated {
    Advice advice;
    int worth = 0;
};

/// The best that `rate` offers for the next `window` units that it offers anything for. The window keeps the cost of an
/// order the same in an army of any size.
template <class Rate>
std::optional<Rated> best_advice(const Battle& battle, Scope scope, int window, Rate rate) {
    std::optional<Rated> best;
    first_advice(battle, scope, [&](const Unit& unit) -> std::optional<Advice> {
        std::optional<Rated> offer = rate(unit);
        if (!offer) return std::nullopt;
        if (!best || offer->worth > best->worth) best = std::move(offer);
        return --window == 0 ? std::optional(Advice{}) : std::nullopt;
    });
    return best;
}

/// The candidate with the highest `worth`, the earliest on a tie. There must be one.
template <class Worth>
UnitId best_of(const Battle& battle, std::span<const UnitId> candidates, Worth worth) {
    UnitId best = candidates.front();
    auto most = worth(battle[best]);
    for (const UnitId id : candidates.subspan(1)) {
        if (const auto value = worth(battle[id]); value > most) {
            most = value;
            best = id;
        }
    }
    return best;
}

struct Target {
    UnitId unit;
    int worth = 0;
};

/// Of the nearest enemies, the legal one of the greatest `worth`, if that is above 0. `legal` is the dearer test, so
/// it is asked last.
template <class Worth, class Legal>
std::optional<Target> best_target(const Nearest& enemies, Worth worth, Legal legal) {
    std::array<Target, 4> targets{};
    std::size_t count = 0;
    for (const Unit* enemy : enemies) {
        const Target target{enemy->id, worth(*enemy)};
        if (target.worth <= 0) continue;
        std::size_t place = count++;
        for (; place > 0 && targets[place - 1].worth < target.worth; --place) targets[place] = targets[place - 1];
        targets[place] = target;
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (legal(targets[i].unit)) return targets[i];
    }
    return std::nullopt;
}

/// The order to bring on the first commanded unit that is in reserve.
std::optional<Advice> bring_on_reserve(const Battle& battle, Scope scope, ActionId action);

}  // namespace adjutant
