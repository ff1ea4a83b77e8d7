#include "core/desk/desk.h"

#include <algorithm>
#include <utility>

#include "core/desk/conversation.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/model/placement.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/game/book_change.h"
#include "core/play/lines/completion.h"
#include "core/play/lines/line.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// The menu's move, if this is the time for these units to make it.
ActionId action_for_drag(const Battle& battle, const RuleSet& rules, UnitId unit) {
    const Menu menu = menu_of(battle, rules);
    for (const ActionId action : menu.actions) {
        if (rules.declaration().actions[action].needs == Needs::unit_and_place && battle[unit].side == menu.side)
            return action;
    }
    return actions::place;
}

}  // namespace

Desk::Desk(Session& session) : conversation_(std::make_unique<Conversation>(session)) {}

Desk::~Desk() = default;

const Prompt& Desk::prompt() const {
    return conversation_->prompt();
}

Prompt Desk::public_prompt() const {
    return conversation_->public_prompt();
}

void Desk::press(char key) {
    conversation_->press(key);
}

void Desk::submit_text(std::string_view text) {
    conversation_->submit_text(text);
}

void Desk::pick_unit(UnitNumber unit) {
    if (const auto id = find_unit(conversation_->battle(), unit)) conversation_->pick_unit(*id);
}

void Desk::move_units(std::span<const UnitMove> moves) {
    Conversation& talk = *conversation_;
    Order order;
    for (const UnitMove& move : moves) {
        const auto id = find_unit(talk.battle(), move.unit);
        if (!id) continue;
        if (order.unit) {
            order.others.push_back({*id, move.to});
        } else {
            order = {.action = actions::place, .unit = id, .to = move.to};
        }
    }
    if (!order.unit) return;
    const bool under_rules = talk.battle().uses_map && !talk.battle()[*order.unit].stale && talk.in_hand() == nullptr &&
                             !talk.putting_right();
    if (under_rules) order.action = action_for_drag(talk.battle(), talk.rules(), *order.unit);
    talk.order_now(order);
}

void Desk::try_stand(UnitNumber unit, StandKind kind) {
    const auto action = conversation_->rules().declaration().zone_action;
    const auto id = find_unit(conversation_->battle(), unit);
    if (action && id) conversation_->order_now({.action = *action, .unit = id, .value = static_cast<int>(kind) + 1});
}

void Desk::post_officer(BrigadeId brigade) {
    const Battle& battle = conversation_->battle();
    const auto action = conversation_->rules().declaration().post_action;
    const auto unit = std::ranges::find(battle.units, brigade, &Unit::brigade);
    if (action && unit != battle.units.end()) conversation_->order_now({.action = *action, .unit = unit->id});
}

bool Desk::enter_line(std::string_view line) {
    bool taken = false;
    conversation_->afresh([&] { taken = conversation_->enter_line(std::string(line)); });
    return taken;
}

std::vector<std::string> Desk::completions(std::string_view typed) const {
    return adjutant::completions(conversation_->session(), conversation_->seat, typed);
}

void Desk::refresh() {
    conversation_->catch_up();
}

bool Desk::can_undo() const {
    return conversation_->session().cursor() > 0 || conversation_->undo_drops_step();
}

bool Desk::can_redo() const {
    const Session& session = conversation_->session();
    return session.cursor() < count_of(session.saved().steps);
}

std::string Desk::undo_label() const {
    const Session& session = conversation_->session();
    if (conversation_->undo_drops_step()) return "The step in hand";
    if (session.cursor() == 0) return {};
    const std::vector<std::string> story =
        story_of(session.saved().steps[static_cast<std::size_t>(conversation_->cursor_for_undo())], viewer());
    return story.empty() ? "The last step" : story.front();
}

void Desk::undo() {
    conversation_->afresh([this] { conversation_->undo(); });
}

void Desk::redo() {
    conversation_->afresh([this] { conversation_->redo(); });
}

void Desk::go_to(int cursor) {
    conversation_->afresh([this, cursor] { conversation_->submit({commands::GoTo{cursor}}); });
}

void Desk::amend(const Amendment& amendment) {
    conversation_->afresh([&] { accepted(conversation_->game.submit(umpire_seat(), {amendment})); });
}

void Desk::tick(JobId job) {
    conversation_->act([this, job] { conversation_->game.submit(conversation_->seat, {commands::Tick{{job}}}); });
}

bool Desk::play_for_everyone() {
    bool played = false;
    conversation_->afresh([&] { played = play_step(conversation_->game); });
    return played;
}

void Desk::set_player_setup(const PlayerSetup& setup) {
    conversation_->afresh([&] {
        for (const std::string& line : lines_for(setup, conversation_->session().battle()))
            conversation_->game.enter(line);
        conversation_->choose_levels();
    });
}

std::function<Order()> Desk::thought() const {
    return conversation_->thought();
}

void Desk::adopt(const Order& plan) {
    conversation_->act([&] { conversation_->adopt(plan); });
}

void Desk::use_map(bool on) {
    conversation_->order_now(setting_order(Setting::map, {0, on ? 1 : 0}));
}

void Desk::set_app_dice(Side side, bool on) {
    conversation_->order_now(setting_order(Setting::app_dice, {static_cast<int>(side), on ? 1 : 0}));
}

void Desk::set_computer(Side side, bool on) {
    conversation_->order_now(setting_order(Setting::computer_side, {static_cast<int>(side), on ? 1 : 0}));
}

void Desk::set_computer(BrigadeId brigade, bool on) {
    conversation_->order_now(setting_order(Setting::computer_brigade, {brigade.value, on ? 1 : 0}));
}

void Desk::set_priorities(std::span<const BrigadeId> first_to_last) {
    Order order = setting_order(Setting::priorities, {});
    for (const BrigadeId id : first_to_last) order.numbers.push_back(id.value);
    conversation_->order_now(order);
}

void Desk::set_house_rules(std::span<const RuleSetting> house_rules) {
    const Battle& battle = conversation_->session().battle();
    const Order order = house_rules_order(battle, house_rules);
    if (order.settings != battle.settings) conversation_->order_now(order);
}

void Desk::set_rule_book(const std::string& book_text) {
    const Position& position = conversation_->session().position();
    if (book_text != position.battle.rules) conversation_->order_now(rule_book_order(position, book_text));
}

Viewer Desk::viewer() const {
    return conversation_->seat.viewer;
}

void Desk::set_viewer(Viewer viewer) {
    conversation_->afresh([this, viewer] { conversation_->set_viewer(viewer); });
}

void Desk::hand_to(Viewer viewer) {
    conversation_->afresh([this, viewer] { conversation_->hand_to(viewer); });
}

bool Desk::throws_one_by_one() const {
    return conversation_->seat.throw_by_throw;
}

void Desk::set_throws_one_by_one(bool on) {
    conversation_->afresh([this, on] { conversation_->seat.throw_by_throw = on; });
}

void Desk::set_measure(Measure measure) {
    conversation_->measure = measure;
}

std::optional<UnitNumber> Desk::take_look_up() {
    return std::exchange(conversation_->looked_up, std::nullopt);
}

std::optional<Pose> Desk::contact_pose(UnitNumber unit, UnitNumber target) const {
    const Battle& battle = conversation_->battle();
    const auto own = find_unit(conversation_->battle(), unit);
    const auto other = find_unit(conversation_->battle(), target);
    if (!own || !other || own == other || !battle[*own].placed || !battle[*other].placed) return std::nullopt;
    return adjutant::contact_pose(battle, battle[*own], battle[*other]);
}

std::optional<Pose> Desk::fall_back_pose(UnitNumber unit) const {
    const Battle& battle = conversation_->battle();
    const auto id = find_unit(conversation_->battle(), unit);
    if (!id || !battle[*id].placed) return std::nullopt;
    return conversation_->fall_back_pose(battle[*id]);
}

}  // namespace adjutant
