#include "core/play/questions/form.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/play/game/authority.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

std::vector<Presumed> presumed_in(const Question& question, const Battle& known, const Seat& seat) {
    std::vector<Presumed> facts;
    for (const Settled& settled : std::views::reverse(question.settled)) {
        const Request& fact = settled.request;
        if (fact.is_throw() && settled.outcome && settled.answer) break;
        // A secret is shown only with a question that is the same secret, and about the same unit.
        const bool belongs = !fact.secret_of || (fact.secret_of == question.request.secret_of &&
                                                 (!fact.about || fact.about == question.request.about));
        if (fact.presumed == 0 || !belongs || (fact.has_detail() && fact.units.empty()) ||
            !may_report(seat, fact, known))
            continue;
        facts.push_back(
            {fact.key,
             fact.presumed,
             fact.has_detail() ? "Say who is in it" : fmt::format("{}: {}", capitalized(fact.what), settled.value),
             {settled.values().begin(), settled.values().end()},
             fact.secret_of,
             settled.fixed ? Controls() : controls_for(fact, known)});
    }
    std::ranges::reverse(facts);
    return facts;
}

/// A step that asks nothing.
QuestionForm idle_form(const Question& question, const Battle& known, const Declaration& rules) {
    QuestionForm form;
    if (question.kind == Question::Kind::veiled) return form;
    const std::string order = order_in_words(question.order, known, rules);
    if (question.kind == Question::Kind::blocked) {
        form.page.heading = order;
        form.controls = {"This cannot go on", question.request.detail + " It keeps its dice until it is dropped."};
    } else {
        form.controls = {.title = order,
                         .detail = "Nobody needs to throw or decide anything for this.",
                         .buttons = {{"Carry on", ' '}}};
    }
    return form;
}

}  // namespace

std::string person_asked(const Request& request, const Battle& battle) {
    const auto id = request.unit ? find_unit(battle, *request.unit) : std::nullopt;
    if (!id || battle[*id].side != request.side) return battle[request.side].name;
    const std::string& player = battle[*id].brigade ? battle[*battle[*id].brigade].player : battle[*id].player;
    return player.empty() ? battle[request.side].name : player;
}

QuestionForm form_for(const Question& question, const Battle& known, const Declaration& rules, const Seat& seat) {
    if (question.kind != Question::Kind::request) return idle_form(question, known, rules);
    const Request& request = question.request;
    QuestionForm form{.page = question.page,
                      .odds = question.odds(),
                      .so_far = question.so_far,
                      .parts = melee_parts(question, known, rules),
                      .notice = question.notice,
                      .facts = presumed_in(question, known, seat),
                      .controls = controls_for(request, known)};
    std::erase_if(form.page.working, [&](const WorkingLine& line) { return !seat.viewer.may_see(line.secret_of); });
    if (is_left_to_app(seat, request, known)) {
        form.controls.entries.clear();
        form.controls.counted.clear();
        std::erase_if(form.controls.buttons, [](const Button& button) { return !button.values.empty(); });
    }
    // The heading has said it already.
    std::erase(form.so_far, form.page.heading);
    if (request.nature == Ask::Nature::result || request.nature == Ask::Nature::decision) {
        form.side = request.side;
        std::string& title = form.controls.title;
        const std::string person = person_asked(request, known);
        const bool says_whose = title.find(person) != std::string::npos || request.is_shared();
        title = says_whose ? capitalized(title) : fmt::format("{}: {}", person, title);
    }
    return form;
}

}  // namespace adjutant
