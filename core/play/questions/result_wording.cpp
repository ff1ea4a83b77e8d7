// Throws and answers in words.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/play/questions/request.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// " (3 7 against 9 2)", where the second side's dice start at `split`. A great handful is left out.
std::string faces_text(std::span<const int> faces, std::size_t split) {
    constexpr std::size_t most_shown = 24;
    if (faces.empty() || faces.size() > most_shown) return {};
    if (split == faces.size()) return fmt::format(" ({})", fmt::join(faces, " "));
    return fmt::format(" ({} against {})", fmt::join(faces.first(split), " "), fmt::join(faces.subspan(split), " "));
}

/// " × 3 − 1".
std::string modifiers_of(const Sum::Hand& hand) {
    std::string words = (hand.times == 1 ? "" : fmt::format(" × {}", hand.times)) +
                        (hand.add == 0 ? "" : fmt::format(" {} {}", hand.add < 0 ? "−" : "+", std::abs(hand.add)));
    for (const auto [how, by] : hand.then) {
        words += how == Adjustment::How::add     ? fmt::format(", {} {:g}", by < 0 ? "−" : "+", std::abs(by))
                 : how == Adjustment::How::times ? fmt::format(", × {:g}", by)
                                                 : fmt::format(", ÷ {:g}", std::ldexp(1, rounded_down(by)));
    }
    return words;
}

/// "7 (4 3) + 5 = 12".
std::string total_in_words(const Sum::Hand& hand, int thrown, std::span<const int> faces) {
    const std::string modifiers = modifiers_of(hand);
    return fmt::format("{}{}{}", thrown, faces.size() > 1 ? faces_text(faces, faces.size()) : "",
                       modifiers.empty() ? "" : fmt::format("{} = {}", modifiers, hand.total(thrown)));
}

}  // namespace

std::string hand_in_words(const Sum::Hand& hand) {
    if (hand.dice == 0) return std::to_string(hand.total(0));
    return fmt::format("{}d{}{}", hand.dice == 1 ? "" : std::to_string(hand.dice), hand.sides, modifiers_of(hand));
}

std::string result_in_words(const Request& request, Outcome outcome, std::span<const int> faces, const Battle& battle) {
    const std::string& first = battle[request.side].name;
    const std::string& second = battle[enemy_of(request.side)].name;
    const std::string threw = faces.empty() ? "" : fmt::format("threw {}, ", faces[0]);
    const auto label = [&] { return request.choices[static_cast<std::size_t>(outcome.first)].label; };
    if (request.form == Request::Form::tally) {
        return request.both_score
                   ? fmt::format("{} {}, {} {}", first, counted(outcome.first, "hit"), second, outcome.second)
                   : counted(outcome.first, "hit");
    }
    return std::visit(
        Overloaded{
            [&](const Test& test) {
                const std::string result = outcome.first > 1    ? counted(outcome.first, "hit")
                                           : outcome.first == 1 ? test.passed
                                                                : test.failed;
                if (foregone(test)) return fmt::format("no throw at {}: {}", test.level, result);
                return fmt::format("{}needed {}: {}", threw, test.level, result);
            },
            [&](const Pool& pool) {
                const bool one_face = pool.notes == Pool::Notes::tops || pool.notes == Pool::Notes::ones;
                return counted(outcome.first, pool.noun()) + " from " + counted(pool.dice, "die", "dice") +
                       (one_face && faces.empty() ? fmt::format(", with {} showing {}", outcome.second,
                                                                pool.notes == Pool::Notes::tops ? pool.sides : 1)
                                                  : "") +
                       faces_text(faces, faces.size());
            },
            [&](const Contest& contest) {
                const auto product = [&](std::size_t i, int factor) {
                    return faces.empty() ? fmt::format("×{}", factor)
                                         : fmt::format("{} × {} = {}", faces[i], factor, faces[i] * factor);
                };
                return fmt::format("{} {}, {} {}: won by {}", first, product(0, contest.first), second,
                                   product(1, contest.second), side_subject(outcome.first == 1 ? first : second));
            },
            [&](const Bands&) { return threw + label(); },
            [&](const Pile&) { return label(); },
            [&](const Sum& sum) {
                const std::string& line = request.choices[line_of(sum, outcome)].label;
                if (outcome.first < 0) return line;
                const std::size_t split = std::min(faces.size(), static_cast<std::size_t>(sum.own.dice));
                const std::string own = total_in_words(sum.own, outcome.first, faces.first(split));
                if (!sum.enemy) return fmt::format("threw {}: {}", own, line);
                return fmt::format("{} {}, {} {}: {}", first, own, second,
                                   total_in_words(*sum.enemy, outcome.second, faces.subspan(split)), line);
            },
            [&](const HitDice&) {
                return fmt::format("{} {}, {} {}", first, counted(outcome.first, "hit"), second, outcome.second) +
                       faces_text(faces, faces.size() / 2);
            },
            [&](const Pairing& pairing) {
                return fmt::format("{} {}, {} {}", first, counted(outcome.first, "pair"), second, outcome.second) +
                       faces_text(faces, pairing.first.size());
            },
        },
        request.dice);
}

std::string reply_in_words(const Request& request, std::span<const int> values) {
    if (values.empty()) return "none";
    if (const auto choice = std::ranges::find(request.choices, values[0], &Choice::value);
        choice != request.choices.end())
        return choice->label;
    if (request.form == Request::Form::length) return to_text(Length{values[0]}, request.measure);
    return request.form == Request::Form::number ? with_commas(values[0]) : fmt::format("{}", fmt::join(values, ", "));
}

}  // namespace adjutant
