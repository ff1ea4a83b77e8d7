#include "core/play/game/automatic_steps.h"

#include <algorithm>
#include <ranges>

#include "core/engine/overrules/overrules.h"
#include "core/engine/script/events.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/opponent/commander.h"
#include "core/opponent/veteran/plan_review.h"
#include "core/play/game/legal_orders.h"
#include "core/play/game/transaction.h"

namespace adjutant {
namespace {

/// The next step that needs nobody, if there is one.
std::optional<commands::Begin> idle_step(const Session& session) {
    const Battle& battle = session.battle();
    const RuleSet& rules = session.rules();
    if (battle.verdict || !session.open().empty() || card_in_hand(session)) return std::nullopt;
    for (const Order& due : due_orders(battle, rules)) {
        const Attempt unaided =
            attempt(session.position(), session.saved().seed, {.id = next_step_id(session), .order = due, .pilot = {}});
        // A card that the app has turned may leave the players something to decide.
        if (unaided.finished() || (!due.unit && !unaided.record.throws.empty())) return commands::Begin{due};
        if (due.target) return std::nullopt;
    }
    const Menu menu = menu_of(battle, rules);
    if (menu.leading || battle.phase == set_up_phase) return std::nullopt;
    const bool whole_side = battle[menu.side].computer;
    if (computer_plays(battle)) {
        if (whole_side && review_is_due(battle, menu.side)) return std::nullopt;
        const std::optional<Advice> advice = advice_by_plan(battle, rules, {menu.side, !whole_side});
        if (advice && advice->order != menu.on_space) return std::nullopt;
    }
    const bool hands_over = end_of_turn(battle, rules).value == hand_over;
    const bool computer_is_done = whole_side && (!menu.both_sides || hands_over);
    if (!computer_is_done && has_a_choice(battle, rules, menu)) return std::nullopt;
    // A house rule in words may leave something to do that the app knows nothing of.
    if (!menu.on_space && !computer_is_done && !reminders_now(battle, rules.declaration()).empty()) return std::nullopt;
    if (menu.on_space) return battle.app_cards ? std::optional(commands::Begin{*menu.on_space}) : std::nullopt;
    return commands::Begin{{.action = actions::next, .value = hands_over || computer_plays(battle) ? hand_over : 0}};
}

}  // namespace

bool play_step(Game game) {
    const Session& session = game.session();
    const Battle& battle = session.battle();
    if (battle.verdict) return false;

    const Seat seat = computer_seat();
    while (!session.open().empty()) {
        const OpenStep& step = session.open().back();
        const StepId id = step.id;
        // A half-made correction is the game master's, and nobody else can finish it.
        const bool finished = !is_overrule(run_of(session, step).order.action) &&
                              game.submit(seat, {commands::Continue{id, {}, pilots::computer, true}}).accepted();
        if (finished) return true;
        accepted(game.submit(seat, {commands::Drop{id}}));
    }
    const bool needs_map = !battle.uses_map || std::ranges::any_of(battle.units, [](const Unit& unit) {
        return unit.on_table() && !unit.placed;
    });
    const Menu menu = menu_of(battle, session.rules());
    Order order = needs_map ? setting_order(Setting::map, {0, 1}) : computer_order(battle, session.rules(), menu).order;
    // What is due must be done, though an earlier version saw a contact that today's map does not.
    if (order == menu.leading) order.forced = judge(battle, session.rules(), order).has_value();
    accepted(game.submit(seat, {commands::Begin{std::move(order), {}, pilots::computer}}));
    return true;
}

bool play_computers_step(Game& game) {
    const Battle& battle = game.session().battle();
    const RuleSet& rules = game.session().rules();
    const Menu menu = menu_of(battle, rules);
    if (battle.verdict || menu.leading || !computer_plays(battle) || !game.session().open().empty()) return false;
    const bool whole_side = battle[menu.side].computer;
    const bool shares_the_turn = menu.both_sides && !battle[enemy_of(menu.side)].computer;
    std::optional<Order> order;
    if (review_is_due(battle, menu.side)) {
        order = review_plan(battle, rules, menu.side);
    } else if (const auto advice = advice_by_plan(battle, rules, {menu.side, !whole_side})) {
        if (advice->order != menu.on_space || (whole_side && !shares_the_turn)) order = advice->order;
    } else if (whole_side && !shares_the_turn) {
        order = computer_order(battle, rules, menu).order;
    }
    return order && game.submit(computer_seat(), {commands::Begin{*order}}).accepted();
}

std::optional<std::string> card_in_hand(const Session& session) {
    constexpr std::size_t most_corrections = 100;
    for (const StepRecord& step : session.steps() | std::views::reverse | std::views::take(most_corrections)) {
        const auto words = std::ranges::find(step.moves, UnitNumber(), &TableMove::unit);
        if (words != step.moves.end()) return words->text;
        if (!is_overrule(action_of(step.order, session.rules().declaration()))) break;
    }
    return std::nullopt;
}

void move_on(Game& game) {
    // However little there is to do, a whole battle does not pass unseen.
    const int last_bound = game.session().battle().bound + 1;
    while (game.session().battle().bound <= last_bound) {
        const std::optional<commands::Begin> step = idle_step(game.session());
        if (!step || !game.submit(automatic_seat(), {*step}).accepted()) return;
    }
}

}  // namespace adjutant
