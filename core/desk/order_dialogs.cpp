// The desk's dialogs for giving an order: the phase's menu, the unit, its target or its move.
#include <fmt/format.h>

#include <algorithm>

#include <map>
#include "core/desk/desk.h"
#include "core/desk/fitted_move.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/script/goals.h"
#include "core/engine/sequence.h"
#include "core/model/fall_back.h"
#include "core/opponent/commander.h"
#include "core/opponent/common/order_list.h"
#include "core/play/game/legal_orders.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/review.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

bool lacks_something(const Order& order, const Battle& battle, Needs needs) {
    if (needs == Needs::nothing) return false;
    if (!order.unit) return true;
    return (needs == Needs::unit_and_target && !order.target) ||
           (needs == Needs::unit_and_place && !order.to && mapped(battle, battle[*order.unit]));
}

std::string advice_in_words(const Advice& advice, const Battle& battle, const RuleSet& rules) {
    const std::string order = order_in_words(advice.order, battle, rules.declaration());
    return advice.reason.empty() ? order + "." : fmt::format("{}: {}.", order, render(advice.reason, battle));
}

}  // namespace

void Desk::give(const Order& wanted, Pilot pilot) {
    FittedMove fitted = fitted_move(wanted, battle(), rules());
    const Order order = std::move(fitted.order);
    note_ = order.action == actions::place && !dialog_.puts_right
                ? "This only puts the sketch right, and is no move. Undo takes it back."
                : std::move(fitted.note);
    reset();
    picked_.reset();
    // If it is queried, this heads the reason.
    dialog_.prompt.heading = order_in_words(order, battle(), rules().declaration());
    const bool given = submit({commands::Begin{order, {}, pilot}}, [this, order, pilot] {
        Order forced = order;
        forced.forced = true;
        submit({commands::Begin{forced, {}, pilot}});
    });
    if (given) bring_on_sisters(order);
}

/// A late brigade comes on as one, unless each unit costs its side something. Undo takes them all back.
void Desk::bring_on_sisters(const Order& order) {
    if (!order.unit || is_overrule(order.action) || !session().open().empty()) return;
    const Unit& first = battle()[*order.unit];
    if (first.presence != Presence::reserve || !first.brigade ||
        std::ranges::count(session().steps().back().changes, "side", &Change::part) > 0)
        return;
    for (const Unit& unit : battle().units) {
        if (unit.brigade == first.brigade && unit.presence == Presence::reserve && unit.id != first.id)
            game_.submit(automatic_seat(),
                         {commands::Begin{{order.action, find_unit(session().battle(), unit.number)}}});
    }
}

void Desk::compose(const Order& order) {
    if (order.unit) {
        if (const Ruling ruling = judge_action(battle(), rules(), order); ruling && ruling->firm) {
            warning_ = render(ruling->why, battle());
            return;
        }
    }
    const Needs needs = rules().declaration().actions[order.action].needs;
    const std::vector<UnitId> targets = order.unit && !order.target && needs == Needs::unit_and_target
                                            ? legal_units(battle(), rules(), order)
                                            : std::vector<UnitId>();
    if (targets.size() == 1) {
        unasked_targets_ = {std::to_string(battle()[targets[0]].number.value)};
        for (const Unit& enemy : battle().units) {
            if (enemy.side == battle()[targets[0]].side && enemy.in_view())
                unasked_targets_.push_back(std::to_string(enemy.number.value));
        }
        give({order.action, order.unit, targets[0]});
    } else if (lacks_something(order, battle(), needs)) {
        detour([this, order] { show_draft(order); });
    } else {
        give(order);
    }
}

void Desk::show_draft(const Order& order) {
    const ActionSpec& spec = rules().declaration().actions[order.action];
    Prompt& prompt = dialog_.prompt;
    if (spec.label != prompt.section) prompt.heading = spec.label;
    if (order.unit) {
        const Unit& unit = battle()[*order.unit];
        prompt.heading = render({"{} {}…", Named{unit.id}, spec.verb.empty() ? "moves" : spec.verb}, battle());
        prompt.side = unit.side;
        prompt.involved = {unit.number};
        if (unit.hidden) dialog_.secret_of = unit.side;
        if (const Ruling ruling = judge_action(battle(), rules(), order)) prompt.detail = render(ruling->why, battle());
        if (spec.needs == Needs::unit_and_place) {
            show_move(order);
            return;
        }
    }
    prompt.title = order.unit ? spec.which_target : spec.which_unit;
    prompt.word = order.unit ? "target" : "unit";
    if (order.action == rules().declaration().zone_action) offer_attempts(order.action);
    list_units(useful_units(battle(), rules(), order));
    ask_for_unit([this, order](UnitId unit) {
        Order with = order;
        (order.unit ? with.target : with.unit) = unit;
        compose(with);
    });
}

void Desk::show_move(const Order& order) {
    const Unit& unit = battle()[*order.unit];
    Prompt& prompt = dialog_.prompt;
    dialog_.puts_right = order.action == actions::place;
    const Length allowance = rules().allowance(battle(), unit);
    prompt.title = dialog_.puts_right     ? "Where does it stand?"
                   : allowance > Length{} ? "How far? Up to " + to_text(allowance)
                                          : "It has no move left";
    if (prompt.detail.empty())
        prompt.detail = "Drag its counter, or give the distance ahead. “6L45” turns 45° left first.";
    prompt.word = "move";
    prompt.entry_label = "Ahead";
    dialog_.takes_length = true;
    prompt.moving = prompt.ghost_of = unit.number;
    const auto moved = [this, order](const std::vector<int>& values) {
        Order ahead = order;
        ahead.ahead = Length{values[0]};
        ahead.turn = values[1];
        return aimed(ahead, battle());
    };
    dialog_.read = [this](Typed typed) { return read_move(typed, battle().measure); };
    dialog_.preview = [this, moved](const Reading& reading) {
        dialog_.prompt.ghost = reading.values.empty() ? std::nullopt : moved(reading.values).to;
    };
    dialog_.accept = [this, moved](const std::vector<int>& values) { give(moved(values)); };
    const auto offer = [&](char key, const char* label, Pose to) {
        dialog_.choice(key, label, [this, order, to] { give({.action = order.action, .unit = order.unit, .to = to}); });
    };
    if (const std::optional<Pose> charge = charge_pose(battle(), unit))
        offer('A', dialog_.puts_right ? "Into contact" : "To charge distance", *charge);
    offer('B', "Fall back", fall_back_pose(unit));
}

Pose Desk::fall_back_pose(const Unit& unit) const {
    return adjutant::fall_back_pose(battle(), unit, way_back(battle(), unit, nullptr),
                                    {rules().values().length(fall_back_key)});
}

void Desk::offer_actions(const Menu& menu, bool as_choices) {
    const Declaration& declared = rules().declaration();
    const auto show = as_choices ? &Dialog::choice : &Dialog::key;
    for (const ActionId action : menu.actions) {
        const ActionSpec& spec = declared.actions[action];
        if (spec.needs != Needs::nothing && legal_units(battle(), rules(), {action}).empty()) continue;
        // Space does the same.
        if (battle().app_cards && menu.on_space && menu.on_space->action == action) continue;
        (dialog_.*(spec.gives_up ? &Dialog::key : show))(spec.hotkey, spec.label,
                                                         [this, action] { compose({action}); });
    }

    const PhaseId next = phase_after(declared, battle().phase, battle().active);
    const Order finish = end_of_turn(battle(), rules());
    const std::string next_phase =
        declared.phases.has(next) ? fmt::format("Next phase: {}", declared.phases[next].name) : "End the half-bound";
    const std::string label = !menu.passes_on.empty()     ? render(menu.passes_on, battle())
                              : finish.value == hand_over ? "Over to " + battle()[enemy_of(menu.side)].name
                                                          : next_phase;
    const auto go_on = [this, finish] { give(finish); };
    if (!menu.passes_on.empty() && !menu.in_hand && !computer_plays(battle()))
        dialog_.key('>', "end the phase for both sides", [this] { give({actions::next}); });
    if (!dialog_.prompt.orders.empty()) {
        // One N too many must not cost the computer its turn.
        dialog_.quiet_key('N', [this] { warning_ = "The computer still has orders. To pass over them, type :next"; });
    } else {
        menu.leading || menu.on_space ? dialog_.quiet_key('N', go_on) : (dialog_.*show)('N', label, go_on);
    }
    // Any other order can be begun too, and is queried when it is complete.
    for (ActionId action(actions::first_own); declared.actions.has(action); ++action.value) {
        const ActionSpec& spec = declared.actions[action];
        if (spec.hotkey != 0 && spec.needs != Needs::nothing)
            dialog_.quiet_key(spec.hotkey, [this, action] { compose({action}); });
    }
}

void Desk::offer_suggestion(const Menu& menu) {
    if (!seat_.viewer.knows(menu.side) || !battle().uses_map) return;
    if (!suggesting_) return dialog_.key('?', "suggest", [this] { suggesting_ = true; });
    const Advice advice = advice_by_plan(battle(), rules(), {menu.side}).value_or(end_of_phase());
    const Order& order = advice.order;
    Prompt& prompt = dialog_.prompt;
    prompt.advice = "Suggested: " + advice_in_words(advice, battle(), rules());
    for (const auto id : {order.unit, order.target}) {
        if (id && !battle()[*id].hidden) prompt.involved.push_back(battle()[*id].number);
    }
    if (order.to) {
        prompt.ghost = order.to;
        prompt.ghost_of = battle()[*order.unit].number;
    }
    dialog_.choice(keys::space, "Carry it out", [this, order] { give(order); });
}

void Desk::show_menu(const Menu& menu) {
    if (show_computers_turn(menu)) return;
    Prompt& prompt = dialog_.prompt;
    const std::string title = render(menu.title, battle());
    if (!menu.both_sides) prompt.side = menu.side;
    prompt.title = menu.both_sides ? capitalized(title) : fmt::format("{}: {}", battle()[menu.side].name, title);
    prompt.detail = menu.detail.empty() ? std::string(rules().declaration().phases[battle().phase].help)
                                        : render(menu.detail, battle());
    prompt.word = "order";
    const std::optional<ActionId> post = rules().declaration().post_action;
    if (post && std::ranges::count(menu.actions, *post) > 0 && !legal_units(battle(), rules(), {*post}).empty())
        prompt.detail =
            joined(std::array{prompt.detail, review_of(session(), seat_.viewer).sides[menu.side].advice}, "\n");
    if (!menu.leading) offer_suggestion(menu);
    if (menu.on_space) {
        const std::string_view label = rules().declaration().actions[menu.on_space->action].label;
        dialog_.choice(keys::space, fmt::format("{}{}", label, battle().app_cards ? "" : ", by the app"),
                       [this, order = *menu.on_space] { give(order, pilots::all_dice); });
    }
    const bool tries_stands = !menu.actions.empty() && menu.actions[0] == rules().declaration().zone_action;
    if (tries_stands) offer_attempts(menu.actions[0]);
    offer_actions(menu, !battle()[menu.side].computer);
    const Needs needs = menu.actions.empty() ? Needs::nothing : rules().declaration().actions[menu.actions[0]].needs;
    if (needs == Needs::nothing || needs == Needs::any_unit) return;
    const Order first{menu.actions[0]};
    // Each unit that can do something, with the first thing that it can.
    std::map<UnitId, ActionId> starts;
    for (const ActionId action : std::span(menu.actions).first(menu.by_unit ? menu.actions.size() : 1)) {
        for (const UnitId unit : useful_units(battle(), rules(), {action})) starts.emplace(unit, action);
    }
    for (const auto& [unit, action] : starts) {
        if (const Side side = battle()[unit].side; side == menu.side || !battle()[side].computer) list_units({unit});
    }
    ask_for_unit([this, first, starts](UnitId unit) {
        compose({.action = starts.contains(unit) ? starts.at(unit) : first.action, .unit = unit});
    });
    const bool one_kind = !menu.by_unit || menu.actions.size() == 1 || needs == Needs::unit_and_place;
    prompt.entry_label = one_kind ? rules().declaration().actions[first.action].which_unit : "Which unit?";
}

void Desk::show_verdict() {
    const Verdict& verdict = *battle().verdict;
    Prompt& prompt = dialog_.prompt;
    prompt.section = "The verdict";
    prompt.topic = "The end";
    prompt.side = verdict.winner;
    prompt.title = verdict.winner ? "Victory: " + battle()[*verdict.winner].name : "A draw";
    prompt.detail = verdict.reason;
    prompt.read_back = plans_told(session().steps(), session().battle(), rules().declaration());
    const auto score = [this](Side side) { return score_in(battle(), rules(), side); };
    // A side that breaks or gives up loses however the score stands, and showing it would contradict the verdict.
    if (verdict.winner && score(*verdict.winner) < score(enemy_of(*verdict.winner)) + (has_goals(battle()) ? 1 : 0))
        return;
    prompt.heading = score_label_in(battle(), rules());
    for (const Side side : both_sides) {
        prompt.working.push_back({battle()[side].name, with_commas(score(side)), side == verdict.winner});
    }
}

}  // namespace adjutant
