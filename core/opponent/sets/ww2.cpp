// How the computer plays the Second World War rules.
#include "core/opponent/sets/tactician.h"

#include "core/model/obstacles.h"
#include "core/opponent/common/goal_moves.h"
#include "core/rules/ww2/break_risk.h"

namespace adjutant::ww2 {
namespace {

// What a veteran weighs besides its move network.
constexpr int for_holder = 5;          ///< Added to a shot at an objective.
constexpr int for_each_lost = 6;       ///< In percent, for each stand that the target lacks.
constexpr int for_last_stand = 33;     ///< And for the last of a garrison.
constexpr int points_for_holder = 30;  ///< Added to the fire of one, as a target for victory points.
constexpr int mends_holder = 50;       ///< Added to the price of a repair.
constexpr int mends_guns = 15;
constexpr int mends_to_hold = 320;  ///< When the side is about to withdraw.

/// So many at a time, which keeps the cost of an order the same in an army of any size.
constexpr int battalions_weighed = 9;

int chance_against(const Rules& rules, const Unit& unit, const Unit& enemy) {
    if (unit.stands.total() == 1 && enemy.stands.total() > 1) return 0;
    const int edge = std::min(100, firepower(rules, unit.stands)) - std::min(100, firepower(rules, enemy.stands));
    return rough_chance(unit.stands.total() * 100 + edge, enemy.stands.total() * 100 - edge);
}

std::optional<Advice> advice_in(const std::optional<Rated>& rated) {
    return rated ? std::optional(rated->advice) : std::nullopt;
}

/// What a special action is worth, on the scale of best_shot().
struct Prices {
    int assault = 300;
    int objective = 200;  ///< A move into one that is not ours.
    int repair = 100;
    int reserve = 150;
    int contact = 20;  ///< A move into it.
    int march = 20;
    int escape = 250;  ///< A move by one that is to leave the table.
};

constexpr Prices veteran_prices{
    .assault = 214, .objective = 155, .repair = 57, .reserve = 150, .contact = 31, .march = 12};

bool has_guns(const Unit& unit) {
    return unit.stands[StandKind::artillery] * 2 > unit.stands.total();
}

struct Tactician : TacticianOf<Rules> {
    static constexpr Style style{.assault_bounds = 5,
                                 .massing = 0,
                                 .abreast = 6,
                                 .defence = Style::Defence::closes_up,
                                 .trials = 24,
                                 .pace = 11};

    Manner manner_of(const Unit& unit) const {
        return {.action = act::move,
                .allowance = rules.move.distance,
                .slow = slow_ground,
                .stand_off = longest_range(battle, rules, unit),
                .town_room = rules.move.town_holds,
                .supports = has_guns(unit),
                .turns_to_fire = true,
                .network = "ww2",
                .chooser = chooser,
                .move_left = [&](const Unit& mate) { return mate[moved] != 0 ? Length{} : rules.move.distance; },
                .fire =
                    [&](const Unit& firer, Length range, Ground ground) {
                        return chance_to_hit(
                            rules, firer.stands,
                            {range, has_guns(firer) && on_ridge(battle, firer), ground.has_any(cover_ground)});
                    },
                .threat =
                    [&](const Unit& enemy, Ground /*ground*/) {
                        return has_guns(enemy) ? Threat{}
                                               : Threat{rules.move.distance, chance_against(rules, enemy, unit)};
                    },
                .vigour = [&](const Unit& each) { return vigour_of(each); }};
    }

    /// With `may_assault`, the side will have an action left to pay for a contact.
    std::optional<Advice> advise_move(const Unit& unit, bool may_assault) const {
        if (unit[moved] != 0 || (has_guns(unit) && on_ridge(battle, unit) && !exit_for(battle, unit)))
            return std::nullopt;
        Manner manner = manner_of(unit);
        const auto appetite = [&](const Unit& enemy) { return chance_against(rules, unit, enemy); };
        if (!has_guns(unit) && may_assault && unit[fought] == 0) manner.appetite = std::cref(appetite);
        return plan_move(battle, unit, manner, Nearest(battle, unit.side, unit.pose.at));
    }

    /// The best shot, worth as much as its chance to hit beats the chance of the reply.
    std::optional<Rated> best_shot(const Unit& unit) const {
        if (check_fire(battle, rules, {act::fire, unit.id})) return std::nullopt;
        const auto chances = [&](const Unit& enemy) {
            const Length range = gap(battle, unit, enemy);
            const int reply =
                chance_to_hit(rules, enemy.stands,
                              {range, on_ridge(battle, enemy), ground_of(battle, unit).has_any(cover_ground), true});
            return std::pair(
                chance_to_hit(rules, unit.stands,
                              {range, on_ridge(battle, unit), ground_of(battle, enemy).has_any(cover_ground)}),
                battle.phase == phases::artillery ? 0 : reply);
        };
        const auto worth = [&](const Unit& enemy) {
            const auto [hit, reply] = chances(enemy);
            if (hit == 0) return 0;
            const bool holds = in_objective(battle, enemy);
            if (!is_veteran(battle, unit.side)) return hit - reply + (holds ? 10 : 0);
            const int stands = enemy.stands.total();
            const int percent =
                100 + for_each_lost * (enemy.full_strength() - stands) + (holds && stands == 1 ? for_last_stand : 0);
            return hit * percent / 100 - reply * 11 / 10 + (holds ? for_holder : 0);
        };
        const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), worth, [&](UnitId enemy) {
            return !check_fire(battle, rules, {act::fire, unit.id, enemy});
        });
        if (!target) return std::nullopt;
        const auto [hit, reply] = chances(battle[target->unit]);
        return Rated{{{act::fire, unit.id, target->unit},
                      reply == 0 ? Phrase{"it hits on {}, with no reply", hit}
                                 : Phrase{"it hits on {}, against a reply of {} at most", hit, reply}},
                     target->worth};
    }

    std::optional<Advice> advise_assault(const Unit& unit) const {
        const Unit* enemy = unit[fought] == 0 && !has_guns(unit) ? touched_by(battle, unit) : nullptr;
        if (enemy == nullptr) return std::nullopt;
        const int chance = chance_against(rules, unit, *enemy);
        constexpr int once_committed = 6;
        const auto appetite = [&](const Unit& each) { return &each == enemy ? chance : 0; };
        if (!enemy_to_attack(battle, unit, manner_of(unit), Nearest(battle, unit.side, unit.pose.at), appetite,
                             once_committed))
            return std::nullopt;
        return Advice{{act::assault, unit.id, enemy->id}, {"it has about {} chances in 100", chance}};
    }

    bool could_reach_objective(const Unit& unit) const {
        bool could = false;
        each_feature_near(battle, Box{unit.pose.at, unit.pose.at}.grown(with_road_bonus(battle, rules.move.distance)),
                          [&](TerrainId id) {
                              could =
                                  could || (battle.terrain[id].objective && battle.terrain[id].held_by != unit.side);
                          });
        return could;
    }

    /// Planning a move is dear, so that is left undone if it could not be worth more than `to_beat`.
    std::optional<Rated> best_action(const Unit& unit, const Prices& prices, int to_beat) const {
        if (auto attack = advise_assault(unit)) return Rated{std::move(*attack), prices.assault};
        std::optional<Rated> best = best_shot(unit);
        const bool escapes = exit_for(battle, unit).has_value();
        const int most = escapes                       ? prices.escape
                         : could_reach_objective(unit) ? prices.objective
                                                       : std::max(prices.contact, prices.march);
        if (most <= std::max(to_beat, best ? best->worth : 0)) return best;
        std::optional<Advice> move = advise_move(unit, battle[unit.side][special_actions] >= 2);
        if (!move) return best;
        const Pose to = *move->order.to;
        const std::optional<TerrainId> objective = objective_under(battle, to.at);
        const bool touches = enemy_near(battle, unit, to, slack + Length{1}) != nullptr;
        const int worth = escapes && !within(unit.pose.at, to.at, inches(2))             ? prices.escape
                          : objective && battle.terrain[*objective].held_by != unit.side ? prices.objective
                          : touches                                                      ? prices.contact
                          : within(unit.pose.at, to.at, inches(3))                       ? 0
                                                                                         : prices.march;
        if (worth > (best ? best->worth : 0)) best = Rated{std::move(*move), worth};
        return best;
    }

    /// A veteran mends a garrison first, and then whoever is nearest to the enemy.
    std::optional<Rated> best_repair(Scope scope, int price) const {
        if (!is_veteran(battle, scope.side)) {
            const Unit* weakest = next_to_repair(battle, scope);
            if (weakest == nullptr || check_repair(battle, {act::repair, weakest->id})) return std::nullopt;
            return Rated{{{act::repair, weakest->id}, "it is the weakest that has a stand waiting"}, price};
        }
        std::vector<UnitId> waiting = waiting_for_repair(battle, scope);
        if (waiting.empty()) return std::nullopt;
        waiting.resize(std::min<std::size_t>(waiting.size(), battalions_weighed));
        const auto need = [&](const Unit& unit) {
            const Unit* enemy = unit.on_table() ? nearest_enemy(battle, unit.side, unit.pose.at) : nullptr;
            if (enemy == nullptr) return 10;
            return (has_guns(unit) ? mends_guns : 0) + (in_objective(battle, unit) ? mends_holder : 0) -
                   distance(unit.pose.at, enemy->pose.at).whole_inches();
        };
        const Order order{act::repair, best_of(battle, waiting, need)};
        if (check_repair(battle, order)) return std::nullopt;
        const int urgency = margin_of(battle, rules, scope.side).count <= 1 ? mends_to_hold : 0;
        return Rated{{order, "it is needed most"}, std::max(1, price + need(battle[*order.unit]) + urgency)};
    }

    std::optional<Advice> advise_action(Scope scope) const {
        const int left = battle[scope.side][special_actions];
        // The last to act is the only one that can have just come on, or be waiting to pay for its contact.
        if (battle.last_actor) {
            const Unit& last = battle[*battle.last_actor];
            if (last.on_table() && last.placed && scope.includes(battle, last)) {
                if (auto move = last[just_arrived] != 0 ? advise_move(last, left > 0) : std::nullopt) return move;
                if (auto attack = left > 0 ? advise_assault(last) : std::nullopt) return attack;
            }
        }
        if (left == 0) return std::nullopt;
        const Prices prices = is_veteran(battle, scope.side) ? veteran_prices : Prices{};
        const std::optional<Rated> repair = best_repair(scope, prices.repair);
        int to_beat = repair ? repair->worth - 1 : 0;
        const std::optional<Rated> best = best_advice(battle, scope, battalions_weighed, [&](const Unit& unit) {
            // A battalion with nothing to do counts too, or the end of a phase would weigh them all for every order.
            const Rated rated = best_action(unit, prices, to_beat).value_or(Rated{});
            to_beat = std::max(to_beat, rated.worth);
            return std::optional(rated);
        });
        const int worth = best ? best->worth : 0;
        if (repair && worth < repair->worth) return repair->advice;
        if (auto reserve = worth < prices.reserve ? bring_on_reserve(battle, scope, act::reserve) : std::nullopt)
            return reserve;
        if (worth > 0) return best->advice;
        return first_advice(battle, scope, [&](const Unit& unit) { return advice_in(best_action(unit, prices, 0)); });
    }

    std::optional<Advice> advise_points(Scope scope) const {
        const std::vector<UnitId> targets =
            units_where(battle, [&](const Unit& unit) { return unit.side != scope.side && unit.on_table(); });
        if (scope.own_brigades_only || targets.empty() || check_points(battle, rules, battle[targets[0]]))
            return std::nullopt;
        const UnitId target = best_of(battle, targets, [&](const Unit& unit) {
            return firepower(rules, unit.stands) +
                   (in_objective(battle, unit) ? (is_veteran(battle, scope.side) ? points_for_holder : 50) : 0);
        });
        return Advice{{act::use_points, target}, "it is the enemy that matters most"};
    }

    int vigour_of(const Unit& unit) const {
        return 10 * unit.stands.total() + firepower(rules, unit.stands) + 8 * unit.in_zone.total();
    }

    std::optional<Advice> advise(Scope scope) const {
        switch (battle.phase.value) {
        case phases::move.value:
            return first_advice(battle, scope, [&](const Unit& unit) { return advise_move(unit, true); });
        case phases::artillery.value:
            return first_advice(battle, scope, [&](const Unit& unit) { return advice_in(best_shot(unit)); });
        case phases::actions.value: return advise_action(scope);
        case phases::victory.value: return advise_points(scope);
        default: return std::nullopt;
        }
    }

    std::optional<Decision> decide(const Why& why, const Ask& ask) const {
        if (!is_asked_to(why, "support")) return std::nullopt;
        // A beaten support retreats too, so guns stay out of it, and so does a veteran's garrison.
        const auto worth = [&](const Unit& unit) {
            const bool needed = has_guns(unit) || (is_veteran(battle, unit.side) && in_objective(battle, unit));
            return needed ? 0 : firepower(rules, unit.stands);
        };
        const UnitId best = best_of(battle, ask.units, worth);
        return unit_or_none(worth(battle[best]) > 0 ? std::optional(best) : std::nullopt,
                            "the strongest that is near enough");
    }
};

}  // namespace

const Tactics tactics = tactics_by<Tactician>();

}  // namespace adjutant::ww2
