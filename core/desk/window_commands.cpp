// What the window asks of the desk directly: clicks, drags, menus and dialogs.
#include <algorithm>
#include <utility>

#include "core/desk/desk.h"
#include "core/engine/activation.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/model/placement.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/game/book_change.h"
#include "core/play/lines/completion.h"
#include "core/play/lines/line.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// The menu's move, if this is the time for these units to make it.
ActionId action_for_drag(const Battle& battle, const RuleSet& rules, UnitId unit) {
    const Menu menu = menu_of(battle, rules);
    const bool in_phase = battle[unit].side == menu.side || activation::is_shared(rules.declaration(), battle.phase);
    for (const ActionId action : menu.actions) {
        if (rules.declaration().actions[action].needs == Needs::unit_and_place && in_phase) return action;
    }
    return actions::place;
}

}  // namespace

void Desk::move_units(std::span<const UnitMove> moves) {
    Order order;
    for (const UnitMove& move : moves) {
        const auto id = find_unit(battle(), move.unit);
        if (!id) continue;
        if (order.unit) {
            order.others.push_back({*id, move.to});
        } else {
            order = {.action = actions::place, .unit = id, .to = move.to};
        }
    }
    if (!order.unit) return;
    const bool under_rules = battle().uses_map &&
                             (!battle()[*order.unit].stale || dialog_.prompt.moving == battle()[*order.unit].number) &&
                             in_hand() == nullptr && !dialog_.puts_right;
    if (under_rules) order.action = action_for_drag(battle(), rules(), *order.unit);
    order_now(order);
}

void Desk::try_stand(UnitNumber unit, StandKind kind) {
    const auto action = rules().declaration().zone_action;
    const auto id = find_unit(battle(), unit);
    if (action && id) order_now({.action = *action, .unit = id, .value = static_cast<int>(kind) + 1});
}

void Desk::post_officer(BrigadeId brigade) {
    const auto action = rules().declaration().post_action;
    const auto unit = std::ranges::find(battle().units, brigade, &Unit::brigade);
    if (action && unit != battle().units.end()) order_now({.action = *action, .unit = unit->id});
}

bool Desk::enter_line(std::string_view line) {
    bool taken = false;
    afresh([&] { taken = submit_line(std::string(line)); });
    // He has just typed the result himself.
    if (std::exchange(unseen_result_, std::nullopt)) refresh();
    return taken;
}

std::vector<std::string> Desk::completions(std::string_view typed) const {
    return adjutant::completions(session(), seat_, typed);
}

bool Desk::can_undo() const {
    return session().cursor() > 0 || undo_drops_step();
}

bool Desk::can_redo() const {
    return session().cursor() < count_of(session().saved().steps);
}

std::string Desk::undo_label() const {
    if (undo_drops_step()) return "The step in hand";
    if (session().cursor() == 0) return {};
    const std::vector<std::string> story =
        story_of(session().saved().steps[static_cast<std::size_t>(cursor_for_undo())], viewer());
    return story.empty() ? "The last step" : story.front();
}

void Desk::undo() {
    afresh([this] { step_back(); });
}

void Desk::redo() {
    afresh([this] { step_forward(); });
}

void Desk::go_to(int cursor) {
    afresh([this, cursor] { submit({commands::GoTo{cursor}}); });
}

void Desk::amend(const Amendment& amendment) {
    afresh([&] {
        Receipt receipt = game_.submit(umpire_seat(), {amendment});
        if (may_hide_from(session().battle(), rules().declaration(), viewer()))
            receipt.why = "That cannot be amended so. The reason may be a secret: the game master's view gives it.";
        accepted(receipt);
    });
}

void Desk::tick(const JobRow& row) {
    act([this, jobs = row.jobs, result = unseen_result_] {
        game_.submit(seat_, {commands::Tick{jobs}});
        unseen_result_ = result;
    });
}

bool Desk::play_for_everyone() {
    bool played = false;
    afresh([&] { played = play_step(game_); });
    return played;
}

void Desk::set_player_setup(const PlayerSetup& setup) {
    afresh([&] {
        for (const std::string& line : lines_for(setup, session().battle())) game_.enter(line);
        choose_levels();
        played_ = true;
    });
}

void Desk::adopt(const Order& plan) {
    act([&] { take_plan(plan); });
}

void Desk::use_map(bool on) {
    order_now(setting_order(Setting::map, {0, on ? 1 : 0}));
}

void Desk::set_app_dice(Side side, bool on) {
    order_now(setting_order(Setting::app_dice, {static_cast<int>(side), on ? 1 : 0}));
}

void Desk::set_computer(Side side, bool on) {
    order_now(setting_order(Setting::computer_side, {static_cast<int>(side), on ? 1 : 0}));
}

void Desk::set_computer(BrigadeId brigade, bool on) {
    order_now(setting_order(Setting::computer_brigade, {brigade.value, on ? 1 : 0}));
}

void Desk::set_priorities(std::span<const BrigadeId> first_to_last) {
    Order order = setting_order(Setting::priorities, {});
    for (const BrigadeId id : first_to_last) order.numbers.push_back(id.value);
    order_now(order);
}

void Desk::set_house_rules(std::span<const RuleSetting> house_rules) {
    const Order order = house_rules_order(session().battle(), house_rules);
    if (order.settings != session().battle().settings) order_now(order);
}

void Desk::set_rule_book(const std::string& book_text) {
    const Position& position = session().position();
    if (book_text != position.battle.rules) order_now(rule_book_order(position, book_text));
}

void Desk::set_viewer(Viewer viewer) {
    afresh([this, viewer] { change_viewer(viewer); });
}

void Desk::hand_to(Viewer viewer) {
    afresh([this, viewer] { pass_laptop(viewer); });
}

void Desk::set_throws_one_by_one(bool on) {
    afresh([this, on] { seat_.throw_by_throw = on; });
}

std::optional<UnitNumber> Desk::take_look_up() {
    return std::exchange(looked_up_, std::nullopt);
}

std::optional<Pose> Desk::contact_pose(UnitNumber unit, UnitNumber target) const {
    const auto own = find_unit(battle(), unit);
    const auto other = find_unit(battle(), target);
    if (!own || !other || own == other || !battle()[*own].placed || !battle()[*other].placed) return std::nullopt;
    return adjutant::contact_pose(battle(), battle()[*own], battle()[*other]);
}

std::optional<Pose> Desk::fall_back_pose(UnitNumber unit) const {
    const auto id = find_unit(battle(), unit);
    if (!id || !battle()[*id].placed) return std::nullopt;
    return fall_back_pose(battle()[*id]);
}

}  // namespace adjutant
