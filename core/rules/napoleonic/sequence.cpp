// The rule set itself: what may be done in each phase, and the verdict.
#include "core/engine/unit_plan.h"
#include "core/rules/common/rule_set_of.h"
#include "core/rules/napoleonic/break_risk.h"
#include "core/rules/napoleonic/napoleonic.h"
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {
namespace {

Menu set_up_menu(const Battle& battle, const Rules& rules) {
    if (ratings_undiced(battle)) return leading_to(battle.active, {act::dice_ratings});
    for (const Side side : both_sides) {
        if (rules.reserves.diced && battle[side][reserves_diced] == 0)
            return leading_to(side, {.action = act::dice_reserves, .value = static_cast<int>(side)});
    }
    return to_both_sides({battle.active, "ready to begin"});
}

Menu markers_menu(const Battle& battle, const Rules& rules) {
    for (const Division& division : battle.divisions) {
        if (division[call_due] != 0)
            return leading_to(division.side, {.action = act::call_officer, .value = division.id.value}, {}, true);
    }
    const bool has_vacancy = std::ranges::any_of(battle.brigades, [&](const Brigade& brigade) {
        return brigade.side == battle.active && brigade[officers] < rules.staff.most &&
               battle[brigade.division][officers_held] > 0;
    });
    if (!has_vacancy)
        return {battle.active, "markers are off",
                "No reserve officer can be posted now. Any that have come are held for later."};
    return {battle.active,
            "post a reserve officer",
            "Pick any unit of the brigade that is to have him, or hold him for later.",
            {act::post}};
}

Menu fire_menu(const Battle& battle) {
    if (battle[dealt] == 0) return leading_to(battle.active, {act::deal});
    for (const Side side : both_sides) {
        const int left = battle[side][volleys];
        if (left == 0) continue;
        return {.side = side,
                .title = left == all_units ? Phrase{"all units may fire"} : Phrase{"{} may fire", Count{left, "unit"}},
                .detail = "Click the firer, and then its target, or type their numbers.",
                .actions = {act::fire, act::draw_fire},
                .on_space = Order{act::draw_fire}};
    }
    if (has_ended(battle.decks[fire_deck], end_of_fire)) return to_both_sides({battle.active, "firing has stopped"});
    return leading_to(battle.active, {act::draw_fire});
}

Menu status_menu(const Battle& battle) {
    for (const Side side : starting_with(battle.active)) {
        if (const Unit* unit = first_with(battle, side, must_test))
            return leading_to(side, {act::test, unit->id}, {act::test}, true);
    }
    if (has_ended(battle.decks[status_deck], CardId(static_cast<int>(StatusCard::end))))
        return to_both_sides({battle.active, "the half-bound is over"});
    return leading_to(battle.active, {act::draw_status});
}

void remove_markers(Step& step) {
    Battle& battle = step.battle();
    std::vector<UnitId> cleared;
    for (Unit& unit : battle.units) {
        if (unit.side != battle.active || unit.markers == 0 || unit.has_left()) continue;
        unit.markers = 0;
        cleared.push_back(unit.id);
    }
    if (!cleared.empty()) step.tell({"The markers come off {}", std::span<const UnitId>(cleared)});
}

class Napoleonic final : public RuleSetOf<Rules> {
public:
    using RuleSetOf::RuleSetOf;

    void equip(Battle& /*battle*/, Brigade& brigade, const BrigadePlan& plan) const override {
        brigade[officers] = std::clamp(plan.officers.value_or(rules.staff.officers), 0, most_officers);
    }

    Menu menu(const Battle& battle) const override {
        const Side active = battle.active;
        switch (battle.phase.value) {
        case phases::markers.value: return markers_menu(battle, rules);
        case phases::move.value: return {active, "move", {}, {act::move, act::formation, act::enter, act::post}};
        case phases::fire.value: return fire_menu(battle);
        case phases::close.value:
            return {active,
                    {"units within {} may close", rules.move.stop_short},
                    "Click the unit, and then its enemy, or type their numbers.",
                    {act::close, act::melee}};
        case phases::melee.value: {
            const std::optional<Order> melee = first_contact(battle, active, foe, act::melee);
            if (!melee) return to_both_sides({active, "no melee is left to fight"});
            return {.side = active, .title = "fight another melee", .actions = {act::melee}, .leading = melee};
        }
        case phases::status.value: return status_menu(battle);
        default: return set_up_menu(battle, rules);
        }
    }

    std::vector<Order> also_due(const Battle& battle) const override {
        return battle.phase == phases::melee ? all_contacts(battle, foe, act::melee)
                                             : orders_for_each(battle, battle.active, must_test, act::test);
    }

    Ruling check(const Battle& battle, const Order& order) const override {
        switch (order.action.value) {
        case actions::next.value:
            return menu(battle).on_space ? Ruling(Refusal{"Cards are drawn until End of Phase comes up."})
                                         : std::nullopt;
        case act::post.value: return check_post(battle, rules, battle[*order.unit]);
        case act::move.value: return check_move(battle, rules, order);
        case act::formation.value: return check_action_left(battle, rules, battle[*order.unit]);
        case act::enter.value: return must_be_in_reserve(battle, battle[*order.unit]);
        case act::fire.value: return check_fire(battle, rules, order);
        case act::close.value: return check_close(battle, rules, order);
        case act::melee.value: return check_melee(battle, rules, order);
        case act::test.value: return check_test(battle[*order.unit]);
        case act::call_officer.value:
            return battle.divisions.has(DivisionId(order.value)) ? Ruling()
                                                                 : Refusal{"There is no such division.", true};
        default: return std::nullopt;
        }
    }

    void perform(Step& step, const Order& order) const override {
        Battle& battle = step.battle();
        switch (order.action.value) {
        case act::dice_ratings.value: dice_for_ratings(step, rules.common, rules.ratings, "MC {}"); break;
        case act::dice_reserves.value: dice_reserves(step, rules, order.value == 0 ? Side::first : Side::second); break;
        case act::call_officer.value: call_officer(step, rules, battle[DivisionId(order.value)]); break;
        case act::post.value: post_officer(step, battle[*order.unit]); break;
        case act::move.value: move_unit(step, rules, order); break;
        case act::formation.value:
            take_formation(step, battle[*order.unit],
                           formation_ordered(step, order, declaration().type(battle[*order.unit].type)->formations));
            ++battle[*order.unit][actions_used];
            break;
        case act::enter.value: come_on(step, battle[*order.unit]); break;
        case act::deal.value: deal_fire_cards(step, rules); break;
        case act::draw_fire.value: draw_fire_card(step, rules, declaration().decks[fire_deck]); break;
        case act::fire.value: fire_volley(step, rules, order); break;
        case act::close.value: close(step, order); break;
        case act::melee.value: fight_melee(step, rules, order); break;
        case act::draw_status.value: draw_status_card(step, rules, declaration().decks[status_deck]); break;
        default: test_morale(step, rules, battle[*order.unit]);
        }
    }

    void enter_phase(Step& step) const override {
        Battle& battle = step.battle();
        for (Unit& unit : battle.units) {
            const int closed_with = battle.phase == phases::melee ? unit[foe] : 0;
            unit.counters = {};
            unit[foe] = closed_with;
        }
        if (battle.phase == phases::markers) remove_markers(step);
        for (Division& division : battle.divisions) {
            division[call_due] =
                battle.phase == phases::markers && division.side == battle.active && rules.staff.reserve_officers > 0
                    ? 1
                    : 0;
        }
        for (const Side side : both_sides) battle[side][volleys] = 0;
        if (battle.phase == phases::fire) {
            battle[dealt] = battle.sides.first[fire_cards] = battle.sides.second[fire_cards] = 0;
            reshuffle(battle, fire_deck, declaration().decks[fire_deck]);
        }
        if (battle.phase == phases::status || battle.phase == phases::markers)
            reshuffle(battle, status_deck, declaration().decks[status_deck]);
    }

    void leave_phase(Step& step) const override {
        if (ratings_undiced(step.battle())) dice_for_ratings(step, rules.common, rules.ratings, "MC {}");
    }

    std::optional<Verdict> verdict(const Battle& battle, bool time_up) const override {
        if (battle.active == Side::first) return std::nullopt;
        if (auto verdict =
                verdict_by_breaking(battle, broken_sides(battle, rules), "had too many brigades spent or gone"))
            return verdict;
        if (!time_up) return std::nullopt;
        return verdict_by_score(battle, {score_of(battle, rules, Side::first), score_of(battle, rules, Side::second)},
                                "Points for objectives and officers");
    }

    void corrected(Step& step, const Battle& before) const override {
        Battle& battle = step.battle();
        for (Brigade& brigade : battle.brigades)
            spend(brigade[officers_lost], brigade[officers] - before[brigade.id][officers]);
        if (battle.decks[fire_deck] != before.decks[fire_deck])
            battle.sides.first[volleys] = battle.sides.second[volleys] = 0;
        if (battle.decks[status_deck] != before.decks[status_deck]) reset_all(battle, must_test);
    }

    Length allowance(const Battle& /*battle*/, const Unit& unit) const override { return move_left(rules, unit); }
    Experiment experiment(const Battle& battle, const OddsCase& odds) const override {
        return experiment_for(battle, rules, odds);
    }

private:
    static Ruling check_test(const Unit& unit) {
        if (Ruling ruling = must_be_on_table(unit)) return ruling;
        if (unit[must_test] == 0) return Refusal{{"No card has made {} test.", unit.id}};

        return std::nullopt;
    }
};

}  // namespace

int score_of(const Battle& battle, const Rules& rules, Side side) {
    int score = objectives_held(battle, side) * rules.end.objective_points;
    for (const Brigade& brigade : battle.brigades) {
        if (brigade.side != side) score += brigade[officers_lost] * rules.end.officer_points;
    }
    return score;
}

std::shared_ptr<const RuleSet> make_rule_set(const RuleValues& values) {
    return std::make_shared<Napoleonic>(values);
}

}  // namespace adjutant::napoleonic
