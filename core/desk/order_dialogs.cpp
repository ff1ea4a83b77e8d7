#include <fmt/core.h>

#include <algorithm>

#include "core/desk/conversation.h"
#include "core/engine/describer.h"
#include "core/engine/sequence.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

bool lacks_something(const Order& order, const Battle& battle, Needs needs) {
    if (needs == Needs::nothing) return false;
    if (!order.unit) return true;
    return (needs == Needs::unit_and_target && !order.target) ||
           (needs == Needs::unit_and_place && !order.to && mapped(battle, battle[*order.unit]));
}

std::vector<UnitId> legal_units(const Battle& battle, const RuleSet& rules, const Order& order) {
    if (is_overrule(order.action)) return {};
    return units_where(battle, [&](const Unit& unit) {
        Order with = order;
        (order.unit ? with.target : with.unit) = unit.id;
        return !judge_action(battle, rules, with);
    });
}

/// As legal_units(), but without those that would then find no target.
std::vector<UnitId> useful_units(const Battle& battle, const RuleSet& rules, const Order& order) {
    // Trying every pair would slow each key of a huge battle, whose list is too long to be shown anyway.
    constexpr std::size_t most_tried = 100;
    std::vector<UnitId> units = legal_units(battle, rules, order);
    if (order.unit || rules.declaration().actions[order.action].needs != Needs::unit_and_target ||
        units.size() > most_tried)
        return units;
    std::erase_if(units, [&](UnitId id) {
        return std::ranges::none_of(battle.units, [&](const Unit& target) {
            return target.in_view() && !judge_action(battle, rules, {order.action, id, target.id});
        });
    });
    return units;
}

std::string advice_in_words(const Advice& advice, const Battle& battle, const RuleSet& rules) {
    const std::string order = order_in_words(advice.order, battle, rules.declaration());
    return advice.reason.empty() ? order + "." : fmt::format("{}: {}.", order, render(advice.reason, battle));
}

}  // namespace

void Desk::Conversation::give(const Order& order, Pilot pilot) {
    reset();
    const Ruling ruling = judge(battle(), rules(), order);
    const bool leaves_some = order.action == actions::next && !clerk.set_aside().empty();
    if (!ruling && !leaves_some) {
        clerk.start(order, pilot);
        return;
    }
    std::string why = ruling ? render(ruling->why, battle()) : "A step is still set aside, and its dice would be lost.";
    if (ruling && !viewer.may_see(gives_away(ruling->why, battle()))) why = "The rules do not allow that.";
    if (ruling && ruling->firm) {
        warning_ = why;
        return;
    }
    detour([this, order, why, keeper = ruling ? gives_away(ruling->why, battle()) : std::nullopt] {
        dialog_.prompt.heading = order_in_words(order, battle(), rules().declaration());
        dialog_.secret_of = order.unit && battle()[*order.unit].hidden ? battle()[*order.unit].side : keeper;
        show_refusal(why, [this, order] {
            Order forced = order;
            forced.forced = true;
            reset();
            clerk.start(forced);
        });
    });
}

void Desk::Conversation::show_refusal(const std::string& why, const Dialog::Action& anyway) {
    dialog_.prompt.title = "The rules say no";
    dialog_.prompt.detail = why;
    dialog_.choice('Y', "Do it anyway", anyway);
    dialog_.choice(keys::escape, "Leave it", [this] { reset(); });
    dialog_.quiet_key('N', [this] { reset(); });
}

void Desk::Conversation::compose(const Order& order) {
    if (order.unit) {
        if (const Ruling ruling = judge_action(battle(), rules(), order); ruling && ruling->firm) {
            warning_ = render(ruling->why, battle());
            return;
        }
    }
    if (lacks_something(order, battle(), rules().declaration().actions[order.action].needs)) {
        detour([this, order] { show_draft(order); });
    } else {
        give(order);
    }
}

void Desk::Conversation::show_draft(const Order& order) {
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
    list_units(useful_units(battle(), rules(), order));
    ask_for_unit([this, order](UnitId unit) {
        Order with = order;
        (order.unit ? with.target : with.unit) = unit;
        compose(with);
    });
}

void Desk::Conversation::show_move(const Order& order) {
    const Unit& unit = battle()[*order.unit];
    Prompt& prompt = dialog_.prompt;
    dialog_.puts_right = order.action == actions::place;
    const Length allowance = rules().allowance(battle(), unit);
    prompt.title = dialog_.puts_right     ? "Where does it stand?"
                   : allowance > Length{} ? "How far? Up to " + to_text(allowance)
                                          : "It has no move left";
    if (prompt.detail.empty()) prompt.detail = "Type the distance ahead and Enter. “6,-45” turns 45° left first.";
    prompt.entry_label = "Ahead";
    prompt.moving = prompt.ghost_of = unit.number;
    const auto pose_after = [from = unit.pose](const std::vector<int>& values) {
        const Facing facing = from.facing.turned(values[1]);
        return Pose{advanced(from.at, facing, {values[0]}), facing};
    };
    dialog_.read = [this](Typed typed) { return read_move(typed, measure); };
    dialog_.preview = [this, pose_after](const Reading& reading) {
        dialog_.prompt.ghost = reading.values.empty() ? std::nullopt : std::optional(pose_after(reading.values));
    };
    dialog_.accept = [this, order, pose_after](const std::vector<int>& values) {
        Order placed = order;
        placed.to = pose_after(values);
        give(placed);
    };
}

void Desk::Conversation::offer_actions(const Menu& menu, bool as_choices) {
    const Declaration& declared = rules().declaration();
    const auto show = as_choices ? &Dialog::choice : &Dialog::key;
    for (const ActionId action : menu.actions) {
        const ActionSpec& spec = declared.actions[action];
        if (spec.needs != Needs::nothing && legal_units(battle(), rules(), {action}).empty()) continue;
        (dialog_.*(spec.gives_up ? &Dialog::key : show))(spec.hotkey, spec.label,
                                                         [this, action] { compose({action}); });
    }
    for (const Order& aside : clerk.set_aside()) {
        (dialog_.*show)('Z', "Take up: " + order_in_words(aside, battle(), declared),
                        [this, aside] { clerk.start(aside, Pilot::nothing); });
    }
    const PhaseId next(battle().phase.value + 1);
    const bool hands_over = computer_plays(battle()) && rules().both_act(battle()) && !battle().second_turn;
    const std::string label = hands_over                  ? "Over to " + battle()[enemy_of(menu.side)].name
                              : declared.phases.has(next) ? fmt::format("Next phase: {}", declared.phases[next].name)
                                                          : "End the half-bound";
    (dialog_.*show)('N', label,
                    [this, hands_over] { give({.action = actions::next, .value = hands_over ? hand_over : 0}); });
    // Any other order can be begun too, and is queried when it is complete.
    for (ActionId action(actions::first_own); declared.actions.has(action); ++action.value) {
        const ActionSpec& spec = declared.actions[action];
        if (spec.hotkey != 0 && spec.needs != Needs::nothing)
            dialog_.quiet_key(spec.hotkey, [this, action] { compose({action}); });
    }
}

void Desk::Conversation::offer_advice(const Menu& menu) {
    const bool whole_side = battle()[menu.side].computer;
    std::optional<Advice> advice;
    if (!whole_side && computer_plays(battle())) advice = rules().advise(battle(), {menu.side, true});
    if (advice && !advice->order.unit) advice.reset();
    const bool ordered = whole_side || advice.has_value();
    const bool may_suggest = !ordered && viewer.knows(menu.side) && battle().uses_map;
    if (whole_side || (may_suggest && suggesting_)) advice = computer_order(battle(), rules(), menu);
    if (may_suggest && !advice) dialog_.key('?', "suggest", [this] { suggesting_ = true; });
    if (!advice) return;

    Prompt& prompt = dialog_.prompt;
    const Order order = advice->order;
    prompt.advice = (ordered ? "" : "Suggested: ") + advice_in_words(*advice, battle(), rules());
    if (whole_side) {
        prompt.side = menu.side;
        prompt.title = battle()[menu.side].name + ": the computer's order";
    }
    for (const auto id : {order.unit, order.target}) {
        if (id && !battle()[*id].hidden) prompt.involved.push_back(battle()[*id].number);
    }
    if (order.to) {
        prompt.ghost = order.to;
        prompt.ghost_of = battle()[*order.unit].number;
    }
    dialog_.choice(keys::space, "Carry it out", [this, order] { clerk.start(order); });
}

void Desk::Conversation::show_menu(const Menu& menu) {
    const std::vector<Order> aside = clerk.set_aside();
    if (menu.leading && std::ranges::count(aside, *menu.leading) == 0) {
        show_step({*menu.leading}, false);
        if (viewer.may_see(dialog_.secret_of)) offer_actions(menu, false);
        return;
    }
    Prompt& prompt = dialog_.prompt;
    const std::string title = render(menu.title, battle());
    if (!menu.both_sides) prompt.side = menu.side;
    prompt.title = menu.both_sides ? capitalized(title) : fmt::format("{}: {}", battle()[menu.side].name, title);
    prompt.detail = menu.detail.empty() ? std::string(rules().declaration().phases[battle().phase].help)
                                        : render(menu.detail, battle());
    if (!menu.leading) offer_advice(menu);
    if (menu.on_space) {
        const std::string_view label = rules().declaration().actions[menu.on_space->action].label;
        dialog_.choice(keys::space, fmt::format("{}, by the app", label),
                       [this, order = *menu.on_space] { give(order, Pilot::all_dice); });
    }
    offer_actions(menu, !battle()[menu.side].computer);
    const Needs needs = menu.actions.empty() ? Needs::nothing : rules().declaration().actions[menu.actions[0]].needs;
    if (needs == Needs::nothing || needs == Needs::any_unit) return;
    const Order first{menu.actions[0]};
    list_units(useful_units(battle(), rules(), first));
    ask_for_unit([this, first](UnitId unit) { compose({.action = first.action, .unit = unit}); });
    prompt.entry_label = rules().declaration().actions[first.action].which_unit;
}

void Desk::Conversation::show_verdict() {
    const Verdict& verdict = *battle().verdict;
    Prompt& prompt = dialog_.prompt;
    prompt.section = "The verdict";
    prompt.topic = "The end";
    prompt.side = verdict.winner;
    prompt.title = verdict.winner ? "Victory: " + battle()[*verdict.winner].name : "A draw";
    prompt.detail = verdict.reason;
    const Describer& describer = rules().describer();
    // A side that breaks or gives up loses however the score stands, and showing it would contradict the verdict.
    if (verdict.winner &&
        describer.score(battle(), *verdict.winner) < describer.score(battle(), enemy_of(*verdict.winner)))
        return;
    prompt.heading = describer.score_label();
    for (const Side side : both_sides) {
        prompt.working.push_back(
            {battle()[side].name, with_commas(describer.score(battle(), side)), side == verdict.winner});
    }
}

}  // namespace adjutant
