#include "core/play/game/format_1_answers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace adjutant {
namespace {

constexpr std::string_view side_mark = " | side ";

/// Part of how format 1 worded each question that is not a throw. "{}" is the number of its subject.
constexpr auto old_wordings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"advance", "take the ground?"},
    {"again", "test again, at"},
    {"again", "does he try again"},
    {"bid", "{} commits how much"},
    {"cover", "Where does {} stand?"},
    {"distance", "How far is {} from"},
    {"distance", "How far does he ride"},
    {"flees", "which regiment, of the lowest"},
    {"for", "for how many actions"},
    {"formation", "the new formation of"},
    {"from", "Which side of"},
    {"going", "How does {} move?"},
    {"hidden", "Is {} hidden in"},
    {"hide", "hide which regiment"},
    {"holder", "Who holds"},
    {"late", "which brigade is late"},
    {"name", " to test ("},
    {"no-bid", "no reserve applies"},
    {"pivot", "Must {} pivot"},
    {"play", "play your card"},
    {"point", "point at which feature"},
    {"range", "The range from"},
    {"reserve", "which reserve does {} use"},
    {"ridge", "Does {} stand on a ridge"},
    {"stay", "stay where it shot"},
    {"stays", "Does {} stay on the table"},
    {"support", "who marches to support"},
    {"support", "who supports"},
    {"surrender", "Who gives up"},
    {"touches", "does {} touch either"},
    {"with", "Who else is linked"},
    {"within", "Who else is within"},
});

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
            [](const Sum&) { return std::string(); },
            [](const Pairing& pairs) {
                return fmt::format("pairs {} against {}", fmt::join(pairs.first, " "), fmt::join(pairs.second, " "));
            },
        },
        dice);
}

}  // namespace

bool is_from_format_1(const Answer& answer) {
    return answer.key.find(side_mark) != std::string::npos;
}

Format1Answers::Format1Answers(std::span<const Answer> answers, const Order& order) : target_(order.target) {
    for (const Answer& answer : answers) {
        // "WORDING | side 1 | NUMBERS", and then " | 2" if it was asked again.
        const std::size_t mark = answer.key.rfind(side_mark);
        const std::size_t numbers = mark + side_mark.size() + 4;
        if (mark == std::string::npos || numbers > answer.key.size()) continue;
        old_.push_back({answer.key.substr(0, mark),
                        answer.key[mark + side_mark.size()] == '1' ? Side::first : Side::second,
                        answer.key.substr(numbers, answer.key.find(" | ", numbers) - numbers), answer});
    }
}

std::optional<Answer> Format1Answers::take(const Request& request, const Battle& battle) {
    using Form = Request::Form;
    if (old_.empty()) return std::nullopt;
    if (request.has_detail()) return Answer{request.key, Source::detail, {}, {}, old_[0].answer.seat};

    const auto is_for_it = [&](const Old& old) {
        if (old.taken || (old.side != request.side && request.word != "cover")) return false;
        if (request.form == Form::dice) return old.numbers == numbers_of(request.dice);
        if (request.nature == Ask::Nature::ruling)
            return old.numbers == fmt::format("ask {}", static_cast<int>(request.form));
        if (request.nature == Ask::Nature::assumed && request.form == Form::number)
            return old.numbers == fmt::format("from {}", request.advised[0]) &&
                   old.wording.ends_with(request.what.substr(request.what.rfind(' ') + 1));
        return std::ranges::any_of(old_wordings, [&](const auto& entry) {
            return entry.first == request.word &&
                   old.wording.find(fmt::format(fmt::runtime(entry.second),
                                                request.about.value_or(UnitNumber()).value)) != std::string::npos;
        });
    };
    const auto found = std::ranges::find_if(old_, is_for_it);
    if (found == old_.end()) {
        // Range and cover were one choice, which went through every cover at each range in turn.
        if (request.word != "range" || request.choices.empty() || !target_) return std::nullopt;
        const auto both =
            std::ranges::find(old_, fmt::format("Where does {} stand?", battle[*target_].number.value), &Old::wording);
        if (both == old_.end() || both->answer.values.size() != 1) return std::nullopt;
        const auto band = static_cast<std::size_t>(both->answer.values[0] / (battle.rules == "napoleonic" ? 3 : 2));
        if (band >= request.choices.size()) return std::nullopt;
        return Answer{request.key, Source::player, {request.choices[band].value}, {}, both->answer.seat};
    }
    found->taken = true;
    Answer answer = found->answer;
    answer.key = request.key;
    for (int& value : answer.values) {
        if (request.word == "cover") value %= count_of(request.choices);
        if ((request.form == Form::unit || request.form == Form::units) && battle.units.has(UnitId(value)))
            value = battle[UnitId(value)].number.value;
    }
    return answer;
}

bool Format1Answers::passed_over(const Request& request) const {
    return request.nature == Ask::Nature::decision && request.likely &&
           std::ranges::any_of(old_, [](const Old& old) { return !old.taken && old.numbers != "offer"; });
}

}  // namespace adjutant
