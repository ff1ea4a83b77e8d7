// The rule set itself: what may be done in each phase, and the verdict.
#include "core/engine/sequence.h"

#include <fmt/format.h>

#include <utility>

#include "core/book/book_file.h"
#include "core/engine/counter_access.h"
#include "core/model/limits.h"
#include "core/model/resources.h"
#include "core/rules/club/rules.h"
#include "core/rules/common/fights.h"
#include "core/rules/common/moving.h"
#include "core/rules/common/refusals.h"
#include "core/rules/common/turns.h"
#include "core/rules/common/verdicts.h"

namespace adjutant::club {
namespace {

class Club final : public RuleSet {
public:
    Club(const RuleValues& values, std::unique_ptr<Rules> rules)
        : RuleSet(values, declare_rules(*rules)),
          kept_(std::move(rules)),
          rules_(*kept_),
          describer_(make_describer(rules_)) {
        kept_->declared = &declaration();
    }

    void fit_out(const Battle& /*battle*/, Unit& unit) const override {
        for (const CounterSpec& spec : declaration().counters) {
            if (spec.owner == Owner::unit && spec.values.empty()) unit.counters.slots[spec.slot] = spec.start;
        }
    }

    Menu menu(const Battle& battle) const override {
        if (battle.phase == set_up_phase) return to_both_sides({battle.active, "ready to begin"});
        if (const Unit* unit = rules_.grants_moves ? unit_to_move(battle) : nullptr) {
            return {.side = unit->side,
                    .title = {"{} may move up to {}", unit->id, move_left(battle, rules_, *unit)},
                    .detail = "Move it now, or it stays where it is.",
                    .actions = {act::move},
                    .passes_on = {"{} stays where it is", unit->id},
                    .in_hand = unit->id};
        }
        const Rules::PerPhase& phase = rules_.per_phase[battle.phase.index() - 1];
        const bool others_turn = phase.acts.second && (battle.second_turn || !phase.acts.first);
        Menu menu{.side = others_turn ? enemy_of(battle.active) : battle.active,
                  .title = {"{}", std::string_view(phase.title)},
                  .both_sides = both_act(battle) && !computer_plays(battle),
                  .by_unit = true};
        const bool activates = rules_.activates(battle);
        const bool moves = activates || Rules::in_phase(battle, rules_.move_phase);
        if (moves) menu.actions.push_back(act::move);
        for (const BookAction which : phase.book_actions) menu.actions.push_back(action_of(which));
        if (moves) menu.actions.push_back(act::enter);
        if (activates) activation::head_menu(battle, declaration(), menu);

        if (std::vector<Order> due = due_actions(battle, rules_, false); !due.empty()) {
            menu.side = battle[*due[0].unit].side;
            menu.leading = std::move(due[0]);
        } else if (battle[drawing] != 0 && !rules_.decks.empty()) {
            menu.leading = Order{act::card};
        } else if (activation::draw_is_due(battle, declaration())) {
            menu.leading = Order{act::token};
        }
        return menu;
    }

    bool both_act(const Battle& battle) const override {
        return battle.phase != set_up_phase &&
               rules_.per_phase[battle.phase.index() - 1].acts == PerSide<bool>{true, true};
    }

    std::vector<Order> also_due(const Battle& battle) const override { return due_actions(battle, rules_, true); }

    Ruling check(const Battle& battle, const Order& order) const override {
        if (order.action == act::card && rules_.decks.empty()) return Refusal{"These rules have no cards.", true};
        if (order.action == act::token && !rules_.activates(battle))
            return Refusal{"No token is drawn in this phase.", true};
        if (!order.unit || order.action == actions::next || order.action == act::card || order.action == act::token)
            return std::nullopt;
        const Unit& unit = battle[*order.unit];
        if (order.action == act::move) return check_move(battle, rules_, order);
        if (order.action != act::enter) return check_action(battle, rules_, order);
        return unit.presence == Presence::reserve && !due_in(battle, unit) ? check_turn(battle, rules_, unit)
                                                                           : must_be_in_reserve(battle, unit);
    }

    void perform(Step& step, const Order& order) const override {
        Battle& battle = step.battle();
        if (order.action == act::card) return draw_next_card(step, rules_, declaration());
        if (order.action == act::token) return activation::draw(step, declaration());
        Unit& unit = battle[*order.unit];
        const bool activates = rules_.activates(battle);
        const bool takes_turn =
            activates && (activation::unit_in_hand(battle) != nullptr || (unit[may_move] == 0 && unit[called] == 0));
        const bool moves = order.action == act::move || order.action == act::enter;
        if (activates && moves && unit[may_move] == 0) activation::activate(step, declaration(), unit);
        if (order.action == act::enter) {
            come_on(step, unit);
        } else if (moves) {
            move(step, unit, order);
        } else {
            take_action(step, rules_, order);
        }
        if (activates) end_activations(battle, takes_turn);
    }

    void pass_on(Step& step) const override {
        Battle& battle = step.battle();
        const Unit* first = unit_to_move(battle);
        if (first == nullptr) return activation::pass_on(step, declaration());
        battle[first->id][may_move] = 0;
        if (mapped(battle, *first)) step.tell({"{} stays where it is", first->id});
        if (rules_.activates(battle)) end_activations(battle, activation::unit_in_hand(battle) != nullptr);
    }

    void enter_phase(Step& step) const override {
        Battle& battle = step.battle();
        const bool shared = activation::is_shared(declaration(), battle.phase);
        const bool moves = Rules::in_phase(battle, rules_.move_phase) ||
                           (rules_.activates(battle) && rules_.move_phase > rules_.activation_phase);
        activation::reset(battle);
        for (Unit& unit : battle.units) {
            unit[acted] = unit[called] = unit[may_move] = 0;
            if (moves && (shared || unit.side == battle.active)) unit[moved] = 0;
            if (Rules::in_phase(battle, 0)) unit[foe] = 0;
        }
        drop_broken_contacts(battle, foe);
        for (std::size_t track = 0; track < rules_.tracks.size(); ++track) {
            if (!rules_.tracks[track].clears || !Rules::in_phase(battle, *rules_.tracks[track].clears)) continue;
            clear(step, track, battle.active);
            if (shared) clear(step, track, enemy_of(battle.active));
        }
        open_decks(battle, rules_, declaration());
    }

    std::optional<Verdict> verdict(const Battle& battle, bool time_up) const override {
        if (auto verdict = verdict_by_breaking(battle, broken_sides(battle, rules_), "broke, with too many units gone"))
            return verdict;
        if (!time_up) return std::nullopt;
        return verdict_by_score(
            battle, {points_of(battle, rules_, Side::first), points_of(battle, rules_, Side::second)}, "Points");
    }

    void corrected(Step& step, const Battle& before) const override {
        for (const Unit& was : before.units) {
            if (was.side == activation::acting_side(before, declaration()))
                note_contact(step, step.battle()[was.id], foe, was.pose.at);
        }
    }

    Length allowance(const Battle& battle, const Unit& unit) const override { return move_left(battle, rules_, unit); }
    Experiment experiment(const Battle& battle, const OddsCase& odds) const override {
        return experiment_for(battle, rules_, odds);
    }
    const Rules& rules() const { return rules_; }
    const Describer& describer() const override { return *describer_; }

private:
    void move(Step& step, Unit& unit, const Order& order) const {
        const Point from = unit.pose.at;
        unit[moved] = 1;
        const bool was_let = std::exchange(unit[may_move], 0) > 0;
        move_to(step, unit, order.to, order.ahead);
        note_contact(step, unit, foe, from);
        if (was_let) drop_broken_contacts(step.battle(), foe);
        // A move out of turn is itself a reaction, or the enemy's doing.
        if (!was_let || unit.side == activation::acting_side(step.battle(), declaration()))
            offer_reactions_to_move(step, rules_, unit);
    }

    /// A unit's activation is over once it has taken its action, and whatever that has left it to do.
    void end_activations(Battle& battle, bool was_in_hand) const {
        const std::vector<Order> due = due_actions(battle, rules_, true);
        for (Unit& unit : battle.units) {
            if (activation::stage_of(unit) == activation::Stage::in_hand && (unit[acted] & 1) != 0 &&
                unit_to_move(battle) == nullptr && std::ranges::count(due, unit.id, &Order::unit) == 0)
                unit[activation::stage] = static_cast<int>(activation::Stage::spent);
        }
        activation::settle(battle, declaration(), was_in_hand);
    }

    /// Puts the side's tracks back to where they start.
    void clear(Step& step, std::size_t track, Side side) const {
        Battle& battle = step.battle();
        const book::Track& written = rules_.book.tracks[track];
        const std::string_view noun = rules_.per_track[track].noun;
        bool any = false;
        for (const Unit& unit : battle.units) {
            int* value = unit.side == side && !unit.has_left() ? track_of(battle, rules_, track, unit) : nullptr;
            if (value == nullptr || *value == written.start) continue;
            *value = written.start;
            any = true;
            if (written.of == book::Keeper::unit) step.move(unit.id, track_job(rules_, track, *value));
        }
        if (any) step.tell({"{}: {} goes back to {}", side, noun, written.start});
    }

    std::unique_ptr<Rules> kept_;
    const Rules& rules_;
    std::unique_ptr<Describer> describer_;
};

}  // namespace

const Rules& rules_of(const RuleSet& set) {
    return static_cast<const Club&>(set).rules();
}

std::shared_ptr<const RuleSet> make_rule_set(std::string_view book_text, std::span<const RuleSetting> settings,
                                             Watcher watcher) {
    std::vector<book::Problem> none;
    book::BoundBook bound = book::bind_book(book::read_book(book_text, "The rule book"), none);
    constexpr std::string_view from_the_book = R"(
last_bound = {{ value = {}, origin = "D", min = 1, max = {}, help = "The last bound." }}
break_percent = {{ value = {}, origin = "D", min = 1, help = "A side breaks on losing this share of its units." }}
)";
    RuleValues values = RuleValues::parse(
        std::string(resource("rules/common.toml").value()) + std::string(resource("rules/club.toml").value()) +
        fmt::format(from_the_book, bound.book.last_bound, limits::bounds, bound.book.break_percent));
    values.lay_over(settings);
    return std::make_shared<Club>(values, std::make_unique<Rules>(std::move(bound), values, std::move(watcher)));
}

}  // namespace adjutant::club
