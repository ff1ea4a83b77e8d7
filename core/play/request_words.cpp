#include <fmt/format.h>

#include <algorithm>

#include "core/play/request.h"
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

}  // namespace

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
                return counted(outcome.first, "hit") + " from " + counted(pool.dice, "die", "dice") +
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
    if (request.form == Request::Form::length) return to_text(Length{values[0]});
    return request.form == Request::Form::number ? with_commas(values[0]) : fmt::format("{}", fmt::join(values, ", "));
}

}  // namespace adjutant
