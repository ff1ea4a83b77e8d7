#include "core/desk/desk.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/desk/conversation.h"
#include "core/engine/overrules.h"
#include "core/engine/sequence.h"
#include "core/model/placement.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

Order setting_order(Setting setting, std::vector<int> numbers) {
    return {.action = actions::setting, .value = static_cast<int>(setting), .numbers = std::move(numbers)};
}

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
    if (const auto id = conversation_->known_unit(unit)) conversation_->pick_unit(*id);
}

void Desk::move_units(std::span<const UnitMove> moves) {
    Conversation& talk = *conversation_;
    Order order;
    for (const UnitMove& move : moves) {
        const auto id = talk.known_unit(move.unit);
        if (!id) continue;
        if (order.unit) {
            order.others.push_back({*id, move.to});
        } else {
            order = {.action = actions::place, .unit = id, .to = move.to};
        }
    }
    if (!order.unit) return;
    const bool under_rules =
        talk.battle().uses_map && !talk.battle()[*order.unit].stale && !talk.clerk.in_hand() && !talk.putting_right();
    if (under_rules) order.action = action_for_drag(talk.battle(), talk.rules(), *order.unit);
    talk.order_now(order);
}

void Desk::try_stand(UnitNumber unit, StandKind kind) {
    const auto action = conversation_->rules().declaration().zone_action;
    const auto id = conversation_->known_unit(unit);
    if (action && id) conversation_->order_now({.action = *action, .unit = id, .value = static_cast<int>(kind) + 1});
}

void Desk::post_officer(BrigadeId brigade) {
    const Battle& battle = conversation_->battle();
    const auto action = conversation_->rules().declaration().post_action;
    const auto unit = std::ranges::find(battle.units, brigade, &Unit::brigade);
    if (action && unit != battle.units.end()) conversation_->order_now({.action = *action, .unit = unit->id});
}

bool Desk::can_undo() const {
    return conversation_->clerk.session().head() > 0 || conversation_->clerk.in_hand();
}

bool Desk::can_redo() const {
    const Session& session = conversation_->clerk.session();
    return session.head() < count_of(session.saved().steps);
}

std::string Desk::undo_label() const {
    const Session& session = conversation_->clerk.session();
    if (conversation_->clerk.undo_drops_step()) return "The step in hand";
    if (session.head() == 0) return {};
    const std::vector<std::string> story = story_of(session.steps().back(), viewer());
    return story.empty() ? "The last step" : story.front();
}

void Desk::undo() {
    conversation_->afresh([this] { conversation_->clerk.undo(); });
}

void Desk::redo() {
    go_to(conversation_->clerk.session().head() + 1);
}

void Desk::go_to(int head) {
    conversation_->afresh([this, head] { conversation_->clerk.go_to(head); });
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
    const Battle& battle = conversation_->battle();
    // The battle's own standard values stay, even if a later release has other defaults.
    const auto standard = make_rules(battle.rules);
    std::vector<RuleSetting> settings = battle.settings;
    std::erase_if(settings, [&](const RuleSetting& old) {
        return old.house || std::ranges::count(house_rules, old.key, &RuleSetting::key) != 0 ||
               standard->book().find(old.key) == nullptr;
    });
    settings.insert(settings.end(), house_rules.begin(), house_rules.end());
    const auto rules = make_rules(battle.rules, settings);
    for (const Unit& unit : battle.units) {
        if (rules->declaration().type(unit.type) != nullptr) continue;
        throw InputError(fmt::format("Unit {} has the type \"{}\", so that type cannot be taken away.",
                                     unit.number.value, unit.type));
    }
    Order order = setting_order(Setting::house_rules, {});
    order.settings = rules->book().settings();
    if (order.settings != battle.settings) conversation_->order_now(order);
}

Viewer Desk::viewer() const {
    return conversation_->viewer;
}

void Desk::set_viewer(Viewer viewer) {
    conversation_->afresh([this, viewer] { conversation_->viewer = viewer; });
}

void Desk::set_measure(Measure measure) {
    conversation_->measure = measure;
}

std::optional<UnitNumber> Desk::take_look_up() {
    return std::exchange(conversation_->looked_up, std::nullopt);
}

std::optional<Pose> Desk::contact_pose(UnitNumber unit, UnitNumber target) const {
    const Battle& battle = conversation_->battle();
    const auto own = conversation_->known_unit(unit);
    const auto other = conversation_->known_unit(target);
    if (!own || !other || own == other || !battle[*own].placed || !battle[*other].placed) return std::nullopt;
    return adjutant::contact_pose(battle, battle[*own], battle[*other]);
}

std::optional<Pose> Desk::fall_back_pose(UnitNumber unit) const {
    const Battle& battle = conversation_->battle();
    const auto id = conversation_->known_unit(unit);
    if (!id || !battle[*id].placed) return std::nullopt;
    return adjutant::fall_back_pose(battle, battle[*id], nullptr, conversation_->rules().book().length(fall_back_key));
}

}  // namespace adjutant
