// The rule set itself: what may be done in each phase, and the verdict.
#include "core/engine/unit_plan.h"
#include "core/rules/civil_war/break_risk.h"
#include "core/rules/civil_war/civil_war.h"
#include "core/rules/civil_war/rules.h"
#include "core/rules/common/rule_set_of.h"
#include "core/text/errors.h"

namespace adjutant::civil_war {
namespace {

bool has_cover(const Battle& battle) {
    return std::ranges::any_of(battle.terrain, [](const Terrain& feature) { return cover_ground.has(feature.kind); });
}

Menu set_up_menu(const Battle& battle) {
    if (ratings_undiced(battle)) return leading_to(battle.active, {act::dice_ratings});
    for (const Division& division : battle.divisions) {
        if (division[set_up_done] == 0)
            return leading_to(division.side, {.action = act::set_up_throw, .value = division.id.value}, {}, true);
    }
    return to_both_sides(
        {battle.active, "ready to begin", {}, battle.uses_map ? std::vector{act::general} : std::vector<ActionId>()});
}

Menu move_menu(const Battle& battle) {
    const Side side = battle.active;
    for (const Brigade& brigade : battle.brigades) {
        if (brigade[arrival_due] != 0)
            return leading_to(side, {.action = act::arrive, .value = brigade.id.value}, {}, true);
    }
    if (battle[diced] == 0) return leading_to(side, {act::dice_actions});
    Menu menu{side,
              {"{} for each unit", Count{battle[side][actions_each], "action"}},
              "To fire, type the firer's number and then its target's.",
              {act::fire, act::move, act::formation, act::commander, act::enter}};
    if (!battle.last_actor) menu.actions.push_back(actions::give_up);
    return menu;
}

Menu rally_menu(const Battle& battle) {
    const Side side = battle.active;
    if (battle[diced] == 0) return leading_to(side, {act::dice_rally});
    const int picks = battle[side][picks_left];
    const auto rider =
        std::ranges::find_if(battle.divisions, [](const Division& division) { return division[riding] != 0; });
    Menu menu = to_both_sides({side, "the half-bound is over"});
    if (rider != battle.divisions.end()) {
        menu = {side,
                {"the commander rides, with {} left", Length{(*rider)[ride_left]}},
                {"Pick the regiment that he rides to. When he has finished, name {}.", Count{picks, "enemy unit"}},
                {act::visit}};
    } else if (picks > 0) {
        menu = {side, {"name {} to test", Count{picks, "more enemy unit"}}, "Click it, or type its number."};
    }
    if (picks > 0) menu.actions.push_back(act::name);
    if (picks > 0 && has_cover(battle)) menu.actions.push_back(act::point);
    return menu;
}

/// Naming an enemy ends the ride.
void use_pick(Battle& battle, Side side) {
    spend(battle[side][picks_left]);
    for (Division& division : battle.divisions) division[riding] = 0;
}

class CivilWar final : public RuleSetOf<Rules> {
public:
    using RuleSetOf::RuleSetOf;

    void equip(Battle& battle, Brigade& brigade, const BrigadePlan& plan) const override {
        const auto with = plan.commander_with ? find_unit(battle, *plan.commander_with) : std::nullopt;
        if (plan.commander_with && (!with || battle[*with].brigade != brigade.id)) {
            throw InputError("The commander of " + brigade.name +
                             " is with a unit that is not in his brigade. Correct commander_with.");
        }
        if (with) brigade[commander_with] = as_counter(*with);
    }

    Menu menu(const Battle& battle) const override {
        switch (battle.phase.value) {
        case phases::move.value: return move_menu(battle);
        case phases::melee.value:
            return {battle.active,
                    {"units within {} may close", rules.stop_short},
                    "Click the unit, and then its enemy, or type their numbers.",
                    {act::melee}};
        case phases::rally.value: return rally_menu(battle);
        default: return set_up_menu(battle);
        }
    }

    Ruling check(const Battle& battle, const Order& order) const override {
        switch (order.action.value) {
        case act::set_up_throw.value:
            return battle.divisions.has(DivisionId(order.value)) ? Ruling()
                                                                 : Refusal{"There is no such division.", true};
        case act::arrive.value:
            return battle.brigades.has(BrigadeId(order.value)) ? Ruling() : Refusal{"There is no such brigade.", true};
        case act::general.value:
            return battle[*order.unit].placed && battle[*order.unit].in_view()
                       ? Ruling()
                       : Refusal{"He can only start beside a unit that is on the map.", true};
        case act::fire.value: return check_fire(battle, rules, order);
        case act::move.value: return check_move(battle, battle[*order.unit], order.to);
        case act::formation.value: return check_action_left(battle, battle[*order.unit]);
        case act::commander.value: return check_commander(battle, battle[*order.unit]);
        case act::enter.value:
            if (Ruling ruling = must_be_in_reserve(battle, battle[*order.unit])) return ruling;
            return battle[*order.unit].brigade ? Ruling(Refusal{"A late brigade must pass its test to come on."})
                                               : std::nullopt;
        case act::melee.value: return check_melee(battle, rules, order);
        case act::visit.value: return check_visit(battle, rules, battle[*order.unit]);
        case act::name.value:
            if (Ruling ruling = must_belong_to(battle[*order.unit], enemy_of(battle.active))) return ruling;
            return must_not_have(battle[*order.unit], named, "been named in this phase");
        case act::point.value:
            return has_cover(battle) ? Ruling() : Refusal{"This table has no cover to point at.", true};
        default: return std::nullopt;
        }
    }

    void perform(Step& step, const Order& order) const override {
        Battle& battle = step.battle();
        std::vector<int> lost;
        for (const Division& division : battle.divisions) lost.push_back(division[stands_lost]);
        order.unit ? perform_for(step, order, battle[*order.unit]) : perform_for_side(step, order);
        for (const Division& division : battle.divisions) crumble(step, rules, division, lost[division.id.index()]);
        if (battle.phase != set_up_phase) reveal_the_near(step, rules);
    }

    void enter_phase(Step& step) const override {
        Battle& battle = step.battle();
        battle[diced] = 0;
        for (const Side side : both_sides) battle[side][actions_each] = battle[side][picks_left] = 0;
        for (Division& division : battle.divisions) {
            division[riding] = division[ride_left] = 0;
            if (const auto general = general_of(battle, division)) division.route = {*general};
        }
        for (Brigade& brigade : battle.brigades) {
            brigade[arrival_due] = brigade[commander_moved] = 0;
            const Unit* regiment = commanders_regiment(battle, rules, brigade);
            if (regiment != nullptr && !regiment->hidden) brigade[commander_with] = as_counter(regiment->id);
        }
        for (Unit& unit : battle.units) {
            unit.counters = {};
            if (battle.phase != phases::move || unit.side != battle.active || unit.presence != Presence::reserve ||
                !unit.brigade)
                continue;
            Brigade& brigade = battle[*unit.brigade];
            if (battle.bound >= (brigade.arrives > 0 ? brigade.arrives : rules.set_up.arrive_from))
                brigade[arrival_due] = 1;
        }
    }

    void leave_phase(Step& step) const override {
        if (ratings_undiced(step.battle())) dice_for_ratings(step, rules.common, rules.ratings, "rated {}");
    }

    std::optional<Verdict> verdict(const Battle& battle, bool time_up) const override {
        const PerSide<bool> finished = broken_sides(battle, rules);
        if (finished[enemy_of(battle.active)] || time_up) {
            if (auto verdict = verdict_by_breaking(battle, finished, "had to withdraw, with too many regiments gone"))
                return verdict;
        }
        if (!time_up) return std::nullopt;
        const PerSide<int> held{objectives_held(battle, Side::first), objectives_held(battle, Side::second)};
        if (held.first != held.second) return verdict_by_score(battle, held, "Objectives held");
        return verdict_by_score(battle, {stands_lost_by(battle, Side::second), stands_lost_by(battle, Side::first)},
                                "Enemy stands lost");
    }

    void corrected(Step& step, const Battle& before) const override {
        Battle& battle = step.battle();
        for (Unit& unit : battle.units) {
            if (before.units.has(unit.id))
                spend(battle[division_of(battle, unit)][stands_lost], before[unit.id].lost.total() - unit.lost.total());
            add_markers(step, rules, unit, 0, "correction");
        }
        if (battle.phase != set_up_phase) reveal_the_near(step, rules);
    }

    Length allowance(const Battle& battle, const Unit& unit) const override {
        const bool moving = battle[unit.side][actions_each] > 0;
        return unit.formation == Formation::unlimbered
                   ? Length{}
                   : rules.move_of(unit) * (moving ? actions_left(battle, unit) : std::ranges::max(rules.actions));
    }

    Experiment experiment(const Battle& battle, const OddsCase& odds) const override {
        allow_only(odds, {OddsOption::actions, OddsOption::commander_distance});
        const Unit& unit = battle[odds.units[0]];
        if (odds.kind == OddsKind::melee)
            return melee_experiment(battle, rules, {odds.units, odds.targets}, odds.ground);
        if (odds.kind == OddsKind::morale) {
            return test_experiment(morale_level(rules, unit, unit.lost.total(), unit.markers,
                                                odds.distance.value_or(from_commander(battle, rules, unit))));
        }
        require_fire(unit, rules.can_fire(unit));
        const int actions = odds.actions.value_or(1);
        if (actions < 1 || actions > std::ranges::max(rules.actions)) {
            throw InputError("A unit fires for 1 to " + std::to_string(std::ranges::max(rules.actions)) +
                             " actions. Correct --actions.");
        }
        const int points = fire_points(rules, rules.types.of(unit), unit.stands.total(), actions, *odds.distance,
                                       odds.ground.has_any(cover_ground));
        return {[this, side = unit.side, id = unit.id, points](Chance& chance) {
            return throw_markers(chance, rules, side, id, points);
        }};
    }

private:
    int actions_for(const Battle& battle, const Unit& unit, Pose to) const {
        return actions_to_cover(cost_of_move(battle, unit, to.at, rough_ground), rules.move_of(unit));
    }

    Ruling check_move(const Battle& battle, const Unit& unit, std::optional<Pose> to) const {
        if (Ruling ruling = check_action_left(battle, unit)) return ruling;
        if (!to) return std::nullopt;
        if (unit.formation == Formation::unlimbered && !within(unit.pose.at, to->at, slack))
            return Refusal{"Guns must limber before they move. Change their formation first."};
        if (Ruling ruling =
                must_reach(battle, unit, to->at, rough_ground, rules.move_of(unit) * actions_left(battle, unit)))
            return ruling;
        return must_keep_off(battle, unit, *to, rules.stop_short);
    }

    void perform_for_side(Step& step, const Order& order) const {
        Battle& battle = step.battle();
        switch (order.action.value) {
        case act::dice_ratings.value: dice_for_ratings(step, rules.common, rules.ratings, "rated {}"); break;
        case act::set_up_throw.value: throw_for_set_up(step, rules, battle[DivisionId(order.value)]); break;
        case act::arrive.value: test_arrival(step, battle[BrigadeId(order.value)]); break;
        case act::dice_rally.value: dice_for_rally(step, rules); break;
        case act::point.value:
            use_pick(battle, battle.active);
            point_at_terrain(step, rules, battle.active);
            break;
        default:
            battle[diced] = 1;
            battle[battle.active][actions_each] =
                by_thirds(step.chance(), {{"actions"}, battle.active, {"actions for {}", The{battle.active}}},
                          rules.common, rules.actions, "{} for each unit");
        }
    }

    void perform_for(Step& step, const Order& order, Unit& unit) const {
        Battle& battle = step.battle();
        switch (order.action.value) {
        case act::general.value:
            battle[division_of(battle, unit)].route = {advanced(unit.pose.at, unit.pose.facing.turned(180), inches(2))};
            step.tell({"{} takes post behind {}", division_of(battle, unit), unit.id});
            break;
        case act::move.value:
            reveal(step, unit);
            unit[actions_used] +=
                order.to ? actions_for(battle, unit, *order.to)
                         : std::max(1, actions_to_cover(order.ahead.value_or(Length{}), rules.move_of(unit)));
            unit[moved] = 1;
            move_to(step, unit, order.to, order.ahead);
            break;
        case act::formation.value:
            reveal(step, unit);
            take_formation(step, unit, formation_ordered(step, order, declaration().type(unit.type)->formations));
            ++unit[actions_used];
            break;
        case act::commander.value:
            battle[*unit.brigade][commander_with] = as_counter(unit.id);
            battle[*unit.brigade][commander_moved] = 1;
            step.tell({"The commander of {} joins {}", *unit.brigade, unit.id});
            break;
        case act::name.value:
            use_pick(battle, enemy_of(unit.side));
            unit[named] = 1;
            test_morale(step, rules, unit);
            break;
        case act::enter.value: come_on(step, unit); break;
        case act::fire.value: fire(step, rules, order); break;
        case act::melee.value: fight_melee(step, rules, order); break;
        case act::visit.value: visit(step, rules, order); break;
        default: break;
        }
    }
};

}  // namespace

int stands_lost_by(const Battle& battle, Side side) {
    int lost = 0;
    for (const Division& division : battle.divisions) lost += division.side == side ? division[stands_lost] : 0;
    return lost;
}

std::shared_ptr<const RuleSet> make_rule_set(const RuleValues& values) {
    return std::make_shared<CivilWar>(values);
}

}  // namespace adjutant::civil_war
