#include "core/play/questions/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/model/limits.h"
#include "core/play/game/authority.h"
#include "core/play/game/receipt.h"
#include "core/text/wording.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

using Form = Request::Form;
using Status = Receipt::Status;

bool gives_outcome(const Request& request, const Answer& answer) {
    // A card stays the card that it was, however the deck has changed since.
    const bool card = request.form == Form::dice && std::holds_alternative<Pile>(request.dice);
    return answer.values.size() == 2 && (card || answer.source == Source::outcome || answer.source == Source::insisted);
}

bool dice_could_give(const Request& request, Outcome outcome) {
    if (request.form == Form::tally) return std::ranges::count(request.branches, outcome, &Branch::outcome) > 0;
    const std::optional<Outcome> certain = foregone(request.dice);
    return certain ? outcome == certain
                   : possible(request.dice, outcome) &&
                         (request.is_shared() || notes_faces(request) || outcome.second == 0);
}

/// Whether a rule could go on with it, whatever the dice could give.
bool makes_sense(const Request& request, Outcome outcome) {
    const Test* test = std::get_if<Test>(&request.dice);
    const bool counted = request.form == Form::tally || (test != nullptr && test->counts) ||
                         std::holds_alternative<Pool>(request.dice) || request.both_score;
    if (!counted) return possible(request.dice, outcome);
    const bool drawn = std::holds_alternative<Pairing>(request.dice) && outcome.first == outcome.second;
    return !drawn && std::min(outcome.first, outcome.second) >= 0 && outcome.first <= limits::markers &&
           outcome.second <= (request.both_score || notes_faces(request) ? limits::markers : 0);
}

/// A name without control characters.
std::string tidy_name(std::string name) {
    std::ranges::replace_if(name, [](unsigned char code) { return code < 0x20U; }, ' ');
    name.erase(0, name.find_first_not_of(' '));
    name.erase(name.find_last_not_of(' ') + 1);
    if (name.size() > limits::name_bytes) {
        throw Rejection(Status::refused, fmt::format("A name is {} bytes at most, and that one is {}. Shorten it.",
                                                     with_commas(limits::name_bytes), with_commas(count_of(name))));
    }
    return name;
}

bool could_join(const Request& request, int number, const Battle& battle) {
    const auto id = find_unit(battle, UnitNumber(number));
    return id && battle[*id].on_table() && battle[*id].side == request.units_of.value_or(battle[*id].side);
}

std::vector<Branch> branches_of(const Request& request) {
    if (request.form != Form::dice) return request.branches;
    std::vector<Branch> listed;
    list_branches(request.dice, listed);
    return listed;
}

std::string why_too_few(const Request& request, Outcome outcome) {
    int least = std::numeric_limits<int>::max();
    for (const Branch& branch : branches_of(request)) least = std::min(least, branch.outcome.first);
    return outcome.first < least ? fmt::format("The least is {}.", least) : "No throw of them comes to it.";
}

Answer vetted_throw(const Request& request, Answer answer, bool insists) {
    const std::string what = capitalized(request.what);
    if (answer.source == Source::dice) {
        const Handful handful = dice_for(request.dice);
        const std::string sides = handful.each.first == handful.each.second
                                      ? std::to_string(handful.sides)
                                      : fmt::format("{} and then of {}", handful.each.first, handful.each.second);
        if (request.form == Form::tally || !handful.shows(answer.values))
            throw Rejection(Status::malformed,
                            fmt::format("{} takes {} of {} sides.", what, counted(handful.dice, "die", "dice"), sides));
        if (!outcome_of(request, answer)) throw Rejection(Status::refused, "That is a tie: throw again.");
        return answer;
    }
    if (answer.values.size() != 2) throw Rejection(Status::malformed, what + " needs a result.");
    const Outcome outcome{answer.values[0], answer.values[1]};
    answer.source = dice_could_give(request, outcome) ? Source::outcome : Source::insisted;
    if (answer.source == Source::outcome) return answer;
    if (std::holds_alternative<Pile>(request.dice)) throw Rejection(Status::refused, "None of those is left to draw.");
    if (!makes_sense(request, outcome)) {
        const bool drawn = request.both_score && outcome.first == outcome.second;
        throw Rejection(Status::refused, drawn ? "That is a tie: throw again." : what + " cannot come to that.");
    }
    if (insists) return answer;
    const Outcome most = most_of(request);
    const Test* test = request.form == Form::dice ? std::get_if<Test>(&request.dice) : nullptr;
    const std::string why =
        test != nullptr && outcome.first <= 1 ? fmt::format("It needs {}, so there is no throw.", test->level)
        : request.both_score ? fmt::format("The most is {} for one side and {} for the other, and not both at once.",
                                           most.first, most.second)
        : outcome.first > most.first ? fmt::format("The most is {}.", most.first)
                                     : why_too_few(request, outcome);
    throw Rejection(Status::queried, fmt::format("{}: the dice could not give that. {}", what, why));
}

}  // namespace

bool Request::is_shared() const {
    const auto* sum = std::get_if<Sum>(&dice);
    return both_score || word == "token" ||
           (form == Form::dice && (std::holds_alternative<Contest>(dice) || (sum != nullptr && sum->enemy)));
}

bool notes_faces(const Request& request) {
    const auto* pool = std::get_if<Pool>(&request.dice);
    return request.form == Form::dice && pool != nullptr && pool->notes != Pool::Notes::nothing;
}

bool goes_into_detail(const Request& request, const Answer& answer) {
    return request.has_detail() && answer.values.empty() && (answer.source == Source::detail || is_apps(answer));
}

std::span<const int> faces_of(const Request& request, const Answer& answer) {
    if (request.form != Form::dice || gives_outcome(request, answer)) return {};
    // Of a handful that has grown smaller, the first dice still count.
    const std::span<const int> faces = answer.values;
    const auto* pool = std::get_if<Pool>(&request.dice);
    return pool != nullptr && pool->dice < count_of(faces) ? faces.first(static_cast<std::size_t>(pool->dice)) : faces;
}

std::optional<Outcome> outcome_of(const Request& request, const Answer& answer) {
    if (gives_outcome(request, answer)) {
        const Outcome outcome{answer.values[0], answer.values[1]};
        const bool allowed =
            answer.source == Source::insisted ? makes_sense(request, outcome) : dice_could_give(request, outcome);
        return allowed ? std::optional(outcome) : std::nullopt;
    }
    if (request.form != Form::dice || answer.source == Source::outcome || answer.source == Source::insisted)
        return std::nullopt;
    const std::span<const int> faces = faces_of(request, answer);
    return dice_for(request.dice).shows(faces) ? read_dice(request.dice, faces) : std::nullopt;
}

bool fits(const Request& request, const Answer& answer, const Battle& battle) {
    const std::vector<int>& values = answer.values;
    if (goes_into_detail(request, answer)) return true;
    switch (request.form) {
    case Form::dice:
    case Form::tally: return outcome_of(request, answer).has_value();
    case Form::choice: return values.size() == 1 && std::ranges::count(request.choices, values[0], &Choice::value) > 0;
    case Form::unit:
        return values.empty() ? request.may_decline : values.size() == 1 && could_join(request, values[0], battle);
    case Form::units:
        return std::ranges::all_of(values, [&](int number) {
            return could_join(request, number, battle) && std::ranges::count(values, number) == 1;
        });
    case Form::text: return true;
    default: return values.size() == 1 && values[0] >= request.least && values[0] <= request.most;
    }
}

Answer vetted(const Request& request, Answer answer, const Battle& battle, const Seat& seat, bool insists) {
    answer.key = request.key;
    answer.seat = seat.name;
    if (answer.source == Source::detail && request.has_detail())
        return {answer.key, Source::detail, {}, {}, answer.seat};
    if (is_left_to_app(seat, request, battle) && (request.is_throw() || !answer.values.empty()))
        throw Rejection(Status::forbidden, fmt::format("The app throws for that: {}.", request.what));
    if (request.is_throw()) return vetted_throw(request, std::move(answer), insists);

    answer.source = request.nature == Ask::Nature::assumed ? Source::overruled : Source::player;
    const std::string what = capitalized(request.what);
    if (request.form == Form::text) return {answer.key, answer.source, {}, tidy_name(answer.text), answer.seat};
    if (request.form == Form::number &&
        (!fits(request, answer, battle) ||
         (request.nature == Ask::Nature::decision && answer.values[0] % request.multiple != 0))) {
        throw Rejection(Status::refused,
                        fmt::format("{} Give a number from {} to {}{}.", what + (what.ends_with('?') ? "" : ":"),
                                    request.least, with_commas(request.most),
                                    request.multiple > 1 ? fmt::format(", in steps of {}", request.multiple) : ""));
    }
    const bool names_units = request.form == Form::unit || request.form == Form::units;
    for (const int number : names_units ? std::span<const int>(answer.values) : std::span<const int>()) {
        const auto id = find_unit(battle, UnitNumber(number));
        if (!id || !knows_of(seat.viewer, battle[*id]))
            throw Rejection(Status::malformed, fmt::format("There is no unit {}.", number));
        if (std::ranges::count(request.units, UnitNumber(number)) > 0) continue;
        if (!could_join(request, number, battle))
            throw Rejection(Status::refused, fmt::format("{} is not on the table, or is on the other side.", number));
        if (!insists)
            throw Rejection(Status::queried,
                            fmt::format("{} is not one of the units that the rules allow here.", number));
        answer.source = Source::insisted;
    }
    if (!fits(request, answer, battle))
        throw Rejection(Status::malformed, fmt::format("That does not answer “{}”.", what));
    return answer;
}

Outcome most_of(const Request& request) {
    Outcome most;
    for (const Branch& branch : branches_of(request))
        most = {std::max(most.first, branch.outcome.first), std::max(most.second, branch.outcome.second)};
    return most;
}

}  // namespace adjutant
