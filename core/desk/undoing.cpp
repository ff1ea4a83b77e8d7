// Undo, redo and Backspace. What the app did by itself goes with the step that led to it.
#include <algorithm>
#include <utility>

#include "core/desk/desk.h"

namespace adjutant {
namespace {

bool is_automatic(const StepRecord& step) {
    return step.seat == automatic_seat().name;
}

bool has_given_answers(const OpenStep& step) {
    return std::ranges::any_of(step.answers, [](const Answer& answer) { return answer.source != Source::computer; });
}

}  // namespace

bool Desk::undo_drops_step() const {
    const OpenStep* step = in_hand();
    if (step == nullptr || !is_umpires(step->seat) || step->answered_at != session().cursor()) return false;
    return step->seat != automatic_seat().name || has_given_answers(*step);
}

int Desk::cursor_for_undo() const {
    int cursor = std::max(0, session().cursor() - 1);
    while (cursor > 0 && is_automatic(session().saved().steps[static_cast<std::size_t>(cursor)])) --cursor;
    return cursor;
}

void Desk::step_back() {
    picked_.reset();
    submit(undo_drops_step() ? Command{commands::Drop{in_hand()->id}} : Command{commands::GoTo{cursor_for_undo()}});
}

void Desk::step_forward() {
    const std::vector<StepRecord>& steps = session().saved().steps;
    int cursor = session().cursor() + 1;
    while (cursor < count_of(steps) && is_automatic(steps[static_cast<std::size_t>(cursor)])) ++cursor;
    submit({commands::GoTo{cursor}});
}

void Desk::take_back() {
    const OpenStep* step = in_hand();
    if (step != nullptr && (step->seat != automatic_seat().name || has_given_answers(*step))) {
        submit({commands::TakeBack{step->id}});
    } else if (!std::exchange(picked_, std::nullopt)) {
        submit({commands::GoTo{cursor_for_undo(), true}});
    }
}

}  // namespace adjutant
