#include "core/desk/clerk.h"

#include <algorithm>

#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// Drops the last answer that was not the computer's own, with all that followed it. False if there is none.
bool drop_last_given(std::vector<Answer>& answers) {
    while (!answers.empty()) {
        const bool given = answers.back().source != sources::computer;
        answers.pop_back();
        if (given) return true;
    }
    return false;
}

}  // namespace

std::optional<Clerk::InHand> Clerk::in_hand() const {
    const auto step = std::ranges::find(session_.pending(), Standing::in_hand, &PendingStep::standing);
    if (step == session_.pending().end()) return std::nullopt;
    return InHand{read_order(step->order, session_.battle(), session_.rules().declaration()), step->answers};
}

std::vector<Order> Clerk::set_aside() const {
    std::vector<Order> orders;
    for (const PendingStep& step : session_.pending()) {
        if (step.standing == Standing::set_aside)
            orders.push_back(read_order(step.order, session_.battle(), session_.rules().declaration()));
    }
    return orders;
}

std::vector<PendingStep> Clerk::others() const {
    std::vector<PendingStep> rest = session_.pending();
    std::erase_if(rest, [](const PendingStep& step) { return step.standing == Standing::in_hand; });
    return rest;
}

PendingStep Clerk::pending(const InHand& step, Standing standing) const {
    return {order_text(step.order, session_.rules().declaration()), step.answers, standing, session_.head()};
}

void Clerk::start(const Order& order, Pilot pilot) {
    std::vector<PendingStep> rest = session_.pending();
    InHand step{order};
    const auto same = std::ranges::find(rest, order_text(order, session_.rules().declaration()), &PendingStep::order);
    if (same != rest.end()) {
        step.answers = std::move(same->answers);
        rest.erase(same);
    }
    for (PendingStep& other : rest) {
        if (other.standing == Standing::in_hand) other.standing = Standing::interrupted;
    }
    run(std::move(step), pilot, std::move(rest));
}

void Clerk::carry_on(InHand step, Pilot pilot) {
    const Menu menu = menu_of(session_.battle(), session_.rules());
    const bool queued = menu.queued && menu.leading == step.order;
    const int head = session_.head();
    run(std::move(step), pilot, others());
    if (session_.head() == head) return;
    if (queued && session_.battle()[menu.side].app_dice) run_queued_tests();
    while (pilot == Pilot::all_dice && session_.battle().phase == set_up_phase && session_.pending().empty()) {
        const std::optional<Order> next = menu_of(session_.battle(), session_.rules()).leading;
        if (!next) return;
        run({*next}, pilot, {});
    }
}

void Clerk::run(InHand step, Pilot pilot, std::vector<PendingStep> rest) {
    Attempt result = attempt(session_, step.order, std::move(step.answers), pilot);
    if (result.question) {
        rest.push_back(pending({step.order, std::move(result.answers)}, Standing::in_hand));
        session_.keep(std::move(rest));
        return;
    }
    const Battle& before = session_.battle();
    // What was half done belongs to its phase.
    if (result.battle.phase != before.phase || result.battle.active != before.active) rest.clear();
    TableChange change{before, result.record.moves};
    session_.commit(std::move(result.record), std::move(result.battle), std::move(rest));
    last_ = std::move(change);
}

void Clerk::run_queued_tests() {
    while (session_.pending().empty()) {
        const Menu menu = menu_of(session_.battle(), session_.rules());
        if (!menu.queued || !session_.battle()[menu.side].app_dice) return;
        TableChange so_far = *last_;
        run({*menu.leading}, Pilot::app_dice, {});
        if (!session_.pending().empty()) return;
        so_far.moves.insert(so_far.moves.end(), last_->moves.begin(), last_->moves.end());
        last_ = std::move(so_far);
    }
}

void Clerk::hold(const InHand& step) {
    std::vector<PendingStep> rest = others();
    const Menu menu = menu_of(session_.battle(), session_.rules());
    if (!step.answers.empty() || menu.leading != step.order) rest.push_back(pending(step, Standing::in_hand));
    session_.keep(std::move(rest));
}

void Clerk::put_aside(const InHand& step) {
    std::vector<PendingStep> rest = others();
    rest.push_back(pending(step, Standing::set_aside));
    session_.keep(std::move(rest));
}

void Clerk::drop() {
    session_.keep(others());
}

void Clerk::take_back() {
    if (auto step = in_hand()) {
        step->answers = attempt(session_, step->order, step->answers, Pilot::nothing).record.answers;
        if (drop_last_given(step->answers)) {
            hold(*step);
        } else {
            drop();
        }
        return;
    }
    if (session_.head() == 0) return;
    const StepRecord& last = session_.steps().back();
    std::vector<PendingStep> reopened{{last.order, last.answers, Standing::in_hand, session_.head() - 1}};
    if (!drop_last_given(reopened[0].answers)) reopened.clear();
    move_head(session_.head() - 1, reopened);
}

bool Clerk::undo_drops_step() const {
    const auto step = std::ranges::find(session_.pending(), Standing::in_hand, &PendingStep::standing);
    return step != session_.pending().end() && step->begun_at == session_.head();
}

void Clerk::undo() {
    if (undo_drops_step()) {
        drop();
    } else {
        go_to(session_.head() - 1);
    }
}

void Clerk::go_to(int head) {
    move_head(head, {});
}

void Clerk::move_head(int head, std::span<const PendingStep> taken_up) {
    const std::vector<StepRecord>& steps = session_.saved().steps;
    head = std::clamp(head, 0, count_of(steps));
    if (head == session_.head()) return;
    TableChange change{session_.battle(), {}, head < session_.head()};
    for (int i = std::min(head, session_.head()); i < std::max(head, session_.head()); ++i) {
        const std::vector<TableMove>& moves = steps[static_cast<std::size_t>(i)].moves;
        change.moves.insert(change.moves.end(), moves.begin(), moves.end());
    }
    session_.go_to(head, taken_up);
    last_ = std::move(change);
}

std::vector<std::string> Clerk::table_jobs(Viewer viewer) const {
    if (!last_) return {};
    return table_changes(last_->before, session_.battle(), session_.rules(), last_->moves, last_->undone, viewer);
}

}  // namespace adjutant
