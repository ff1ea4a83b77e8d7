#include "core/campaign/rules/thrower.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/engine/dice/dice.h"

namespace adjutant::campaign {

std::uint64_t stream_for(int turn, std::string_view key) {
    auto stream = static_cast<std::uint64_t>(turn);
    for (const char letter : key) stream = (stream ^ static_cast<unsigned char>(letter)) * 0x100000001B3U + 1;
    return stream;
}

Outcome Thrower::resolve(const Why& why, const Throw& what) {
    if (const std::optional<Outcome> certain = foregone(what)) return *certain;
    Request request{.key = fmt::format("{} {}", why.topic.word, why.topic.subject.index), .word = why.topic.word};
    request.side = why.side;
    request.what = render(why.what, named_);
    request.detail = why.detail;
    request.form = Request::Form::dice;
    request.dice = what;

    const auto given = std::ranges::find(given_, request.key, &Answer::key);
    Answer answer{request.key, asks_ ? Source::detail : Source::app};
    // An answer stops fitting if an earlier throw is overruled, and that changes how many dice this one has.
    if (given != given_.end() &&
        (given->source == Source::app || given->source == Source::detail || outcome_of(request, *given)))
        answer = *given;
    if (answer.source == Source::detail) {
        question = std::move(request);
        throw Unanswered{};
    }
    if (answer.source == Source::app) {
        Dice dice(seed_, stream_for(turn_, request.key));
        dice.resolve(why, what);
        answer.values = dice.faces();
    }
    const Outcome outcome = *outcome_of(request, answer);
    working.push_back({request.what, result_in_words(request, outcome, faces_of(request, answer), named_)});
    answers.push_back(std::move(answer));
    return outcome;
}

}  // namespace adjutant::campaign
