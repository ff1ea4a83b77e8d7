#include "core/play/question.h"

#include <fmt/format.h>

#include <algorithm>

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

std::optional<Outcome> outcome_of(const Throw& dice, const Answer& answer) {
    const std::vector<int>& values = answer.values;
    if (answer.source == sources::outcome) {
        if (values.size() != 2 || !possible(dice, {values[0], values[1]})) return std::nullopt;
        return Outcome{values[0], values[1]};
    }
    const Handful handful = dice_for(dice);
    const auto on_die = [&](int face) { return face >= 1 && face <= handful.sides; };
    if (count_of(values) != handful.dice || !std::ranges::all_of(values, on_die)) return std::nullopt;
    return read_dice(dice, values);
}

bool fits(const Ask& ask, const Answer& answer, const Battle& battle) {
    const std::vector<int>& values = answer.values;
    switch (ask.kind) {
    case Ask::Kind::choice:
        return values.size() == 1 && std::ranges::find(ask.options, values[0], &Option::value) != ask.options.end();
    case Ask::Kind::unit: {
        if (values.size() != 1) return values.empty() && ask.may_decline;
        const UnitId id(values[0]);
        return battle.units.has(id) && battle[id].on_table() && battle[id].side == battle[ask.units.front()].side;
    }
    case Ask::Kind::units:
        return std::ranges::all_of(values, [&](int id) {
            return std::ranges::count(ask.units, UnitId(id)) == 1 && std::ranges::count(values, id) == 1;
        });
    case Ask::Kind::text: return true;
    default: return values.size() == 1 && values[0] >= ask.least && values[0] <= ask.most;
    }
}

std::string numbers_of(const Throw& dice) {
    return std::visit(
        Overloaded{
            [](const Test& test) { return fmt::format("test at {}", test.level); },
            [](const Pool& pool) { return fmt::format("{}d{} on {}", pool.dice, pool.sides, pool.hits_on); },
            [](const Contest& contest) { return fmt::format("x{} against x{}", contest.first, contest.second); },
            [](const Bands& table) {
                std::string text = "bands";
                for (const Band& band : table.bands) text += fmt::format(" {}", band.up_to);
                return text;
            },
            [](const Pile& pile) { return fmt::format("pile {}", fmt::join(pile.weights, " ")); },
            [](const HitDice& hit) { return fmt::format("{} Hit Dice against {}", hit.first, hit.second); },
            [](const Pairing& pairs) {
                return fmt::format("pairs {} against {}", fmt::join(pairs.first, " "), fmt::join(pairs.second, " "));
            },
        },
        dice);
}

std::string result_in_words(const Question& question, Outcome outcome, std::span<const int> faces,
                            const Battle& battle) {
    const std::string& first = battle[question.side].name;
    const std::string& second = battle[enemy_of(question.side)].name;
    const std::string threw = faces.empty() ? "" : fmt::format("threw {}, ", faces[0]);
    const auto label = [&] { return question.labels[static_cast<std::size_t>(outcome.first)]; };
    return std::visit(
        Overloaded{
            [&](const Test& test) {
                const char* result = outcome.first == 1 ? test.passed : test.failed;
                if (foregone(test)) return fmt::format("no throw at {}: {}", test.level, result);
                return fmt::format("{}needed {}: {}", threw, test.level, result);
            },
            [&](const Pool& pool) {
                return counted(outcome.first, "hit") + " from " + counted(pool.dice, "die", "dice") +
                       faces_text(faces, faces.size());
            },
            [&](const Contest& contest) {
                const auto product = [&](std::size_t i, int factor) {
                    return faces.empty() ? fmt::format("×{}", factor) : fmt::format("{} × {}", faces[i], factor);
                };
                return fmt::format("{} against {}: won by {}", product(0, contest.first), product(1, contest.second),
                                   outcome.first == 1 ? first : second);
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
        *question.dice);
}

std::string reply_in_words(const Question& question, std::span<const int> values, const Battle& battle) {
    if (values.empty()) return "none";
    switch (question.ask.kind) {
    case Ask::Kind::choice: {
        const auto option = std::ranges::find(question.ask.options, values[0], &Option::value);
        return question.labels[static_cast<std::size_t>(option - question.ask.options.begin())];
    }
    case Ask::Kind::length: return to_text(Length{values[0]});
    case Ask::Kind::number: return with_commas(values[0]);
    default:
        std::vector<std::string> numbers;
        for (const int id : values) numbers.push_back(render({"{}", UnitId(id)}, battle));
        return joined(numbers, ", ");
    }
}

}  // namespace adjutant
