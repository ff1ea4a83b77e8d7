#include "core/play/questions/question.h"

#include <algorithm>
#include <memory>
#include <ranges>

#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/play/game/authority.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// A card can call for hundreds of tests, and more come into view as these are taken.
constexpr std::size_t most_due = 40;

class Asker {
public:
    Asker(const Session& session, const Seat& seat) : session_(session), seat_(seat) {
        if (seat.viewer != Viewer::umpire())
            known_ = known_to(session.battle(), session.rules().declaration(), seat.viewer);
    }

    const Battle& known() const { return known_ ? *known_ : session_.battle(); }

    /// `open` is null for an order that is only due.
    void add(Run run, const OpenStep* open) {
        run = seated(std::move(run), session_, seat_);
        const auto so_far = std::make_shared<const Attempt>(
            open != nullptr ? attempt_open(session_, *open, run)
                            : attempt_anyway(session_.position(), session_.saved().seed, run));
        const std::optional<Order> order = translated(run.order, session_.battle(), known());
        Question question{
            .step = run.id, .order = order.value_or(Order{}), .occurrence = occurrence_of(session_, run.order)};
        question.order.forced = false;
        if (!order) return add_veil(std::move(question), session_.battle()[*run.order.unit].side);

        if (so_far->waiting.empty()) {
            const bool own = open != nullptr ? open->seat == seat_.name
                                             : run.order.unit && seat_.commands(session_.battle()[*run.order.unit]);
            if (!own && !seat_.is_umpire()) return;
            question.kind = so_far->objection ? Question::Kind::blocked : Question::Kind::ready;
            if (so_far->objection)
                question.request.detail = seat_.viewer.may_see(so_far->objection->secret_of)
                                              ? so_far->objection->why
                                              : "The rules do not allow it.";
            if (run.order.unit && session_.battle()[*run.order.unit].hidden)
                question.request.secret_of = session_.battle()[*run.order.unit].side;
            return questions.push_back(std::move(question));
        }
        question.so_far = story_of(so_far->record, seat_.viewer);
        question.notice = open != nullptr ? open->notice : "";
        for (const Settled& each : so_far->settled) {
            if (!seat_.viewer.may_see(each.request.secret_of)) continue;
            question.settled.push_back(as_known(each));
            question.settled.back().fixed =
                each.request.presumed != 0 && !why_fixed(seat_, *so_far, each.request.key).empty();
        }
        question.may_take_back = open != nullptr && answer_to_take_back(seat_, *so_far);
        std::optional<Side> veiled;
        const std::size_t before = questions.size();
        for (const Waiting& waiting : so_far->waiting) {
            const std::optional<Side> keeper =
                waiting.request.secret_of ? waiting.request.secret_of : waiting.page.secret_of;
            if (!seat_.viewer.may_see(keeper)) {
                if (!veiled) veiled = keeper;
            } else if (is_asked(seat_, waiting.request, session_.battle()) ||
                       (seat_.role == Seat::Role::spectator && questions.size() == before)) {
                Question& asked = questions.emplace_back(question);
                asked.request = as_known(waiting.request);
                asked.request.secret_of = keeper;
                asked.page = waiting.page;
                asked.odds = [so_far, &waiting] { return odds_view(*so_far, waiting); };
            }
        }
        if (veiled && questions.size() == before)
            add_veil({.step = question.step, .order = question.order, .occurrence = question.occurrence}, *veiled);
    }

    std::vector<Question> questions;

private:
    void add_veil(Question question, Side keeper) {
        if (seat_.role == Seat::Role::player) return;
        question.kind = Question::Kind::veiled;
        question.request = {.side = keeper, .secret_of = keeper};
        questions.push_back(std::move(question));
    }

    /// With only the units that the viewer knows of, and advice only for his own decisions.
    Request as_known(Request request) const {
        if (request.nature == Ask::Nature::decision && !seat_.viewer.knows(request.side)) {
            request.advised.clear();
            request.reason.clear();
        }
        if (!known_ || (request.form != Request::Form::unit && request.form != Request::Form::units)) return request;
        const auto unknown = [&](auto number) { return !find_unit(*known_, UnitNumber(number)); };
        std::erase_if(request.units, unknown);
        std::erase_if(request.advised, unknown);
        if (request.likely) std::erase_if(*request.likely, unknown);
        return request;
    }

    Settled as_known(Settled settled) const {
        settled.request = as_known(std::move(settled.request));
        if (!settled.answer && settled.request.form == Request::Form::units)
            settled.value = reply_in_words(settled.request, *settled.request.likely);
        settled.within.reset();
        return settled;
    }

    const Session& session_;
    const Seat& seat_;
    std::optional<Battle> known_;
};

}  // namespace

Run seated(Run run, const Session& session, const Seat& seat) {
    run.seat = seat;
    run.asks_for_show = !session.saved().seat_tokens.empty();
    return run;
}

Run run_of(const Session& session, const OpenStep& step, const Seat& seat) {
    return seated({step.id, read_order(step.order, session.battle(), session.rules().declaration()), step.answers},
                  session, seat);
}

Attempt attempt_open(const Session& session, const OpenStep& step, Run& run) {
    const bool stands = is_umpires(step.seat) || run.order.forced;
    return stands ? attempt_anyway(session.position(), session.saved().seed, run)
                  : attempt(session.position(), session.saved().seed, run);
}

int occurrence_of(const Session& session, const Order& order) {
    const Battle& battle = session.battle();
    const Declaration& names = session.rules().declaration();
    const std::string text = order_text(order, names);
    // A phase of many thousand steps need not be read through for every key.
    constexpr std::size_t furthest = 500;
    int times = 0;
    for (const StepRecord& step : session.steps() | std::views::reverse | std::views::take(furthest)) {
        if (step.bound != battle.bound || step.active != battle.active || step.phase != names.phases[battle.phase].key)
            break;
        if (step.order == text) ++times;
    }
    return times;
}

std::vector<Question> questions_for(const Session& session, const Seat& seat) {
    Asker asker(session, seat);
    std::vector<Order> begun;
    for (const OpenStep& step : session.open()) {
        begun.push_back(run_of(session, step).order);
        begun.back().forced = false;
        asker.add(run_of(session, step), &step);
    }
    const std::size_t of_open_steps = asker.questions.size();
    for (const Order& due : due_orders(asker.known(), session.rules())) {
        const Order order = *translated(due, asker.known(), session.battle());
        if (std::ranges::count(begun, order) == 0 && asker.questions.size() < of_open_steps + most_due)
            asker.add({.order = order}, nullptr);
    }
    return std::move(asker.questions);
}

}  // namespace adjutant
