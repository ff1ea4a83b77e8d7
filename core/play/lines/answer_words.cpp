// Answers as a line gives them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/play/lines/clauses.h"

namespace adjutant {
namespace {

std::vector<Choice> result_choices(const Request& request, const Battle* battle = nullptr) {
    const auto name = [&](Side side) { return battle != nullptr ? (*battle)[side].name : ""; };
    if (request.word == "winner" && !std::holds_alternative<Sum>(request.dice))
        return {{1, name(request.side), "attacker"}, {0, name(enemy_of(request.side)), "defender"}};
    if (request.form == Request::Form::tally)
        return request.both_score ? std::vector<Choice>() : std::vector<Choice>{{1, "", "hit"}, {0, "", "miss"}};
    if (const auto* test = std::get_if<Test>(&request.dice)) {
        if (test->counts) return {{1, "yes", "hit"}, {0, "no", "miss"}};
        return {{1, "passes", "pass"}, {0, "fails", "fail"}};
    }
    std::vector<Choice> choices = request.choices;
    if (std::holds_alternative<Bands>(request.dice)) {
        for (Choice& band : choices)
            band.word = choices.size() == 3
                            ? std::array{"best", "middle", "worst"}[static_cast<std::size_t>(band.value)]
                            : std::string(1, static_cast<char>('a' + band.value));
    }
    return choices;
}

std::optional<ValueRead> read_throw(const Request& request, std::vector<int> numbers, bool listed, bool as_faces) {
    const auto outcome = [&](std::size_t count) {
        return ValueRead{{{}, Source::outcome, {numbers[0], count > 1 ? numbers[1] : 0}}, 0, count};
    };
    if (request.both_score && !as_faces && (!listed || request.form == Request::Form::tally))
        return numbers.size() == 2 ? std::optional(outcome(2)) : std::nullopt;
    if (notes_faces(request) && !as_faces) {
        if (!listed) return numbers.size() > 1 ? std::optional(outcome(2)) : std::nullopt;
    } else if (is_counted(request) && !as_faces) {
        return outcome(1);
    }
    // Where there is nothing to throw, the dice are for whatever comes next.
    if (request.form == Request::Form::dice && dice_for(request.dice).dice == 0) return std::nullopt;
    if (const auto* sum = std::get_if<Sum>(&request.dice)) {
        const auto dice = static_cast<std::size_t>(dice_for(request.dice).dice);
        const std::size_t totals = sum->enemy ? 2 : 1;
        // One number a side is what its dice came to, and more are the dice themselves.
        if (numbers.size() == totals && dice != totals)
            return numbers[0] < 0 ? std::nullopt : std::optional(outcome(totals));
    }
    if (std::holds_alternative<Pile>(request.dice)) {
        const auto card = std::ranges::find(request.choices, '0' + numbers[0], &Choice::key);
        return card == request.choices.end() ? std::nullopt
                                             : std::optional(ValueRead{{{}, Source::outcome, {card->value, 0}}, 0, 1});
    }
    const Handful handful = dice_for(request.dice);
    if (handful.sides == 100 && handful.dice == 1) numbers.resize(1);
    for (std::size_t die = 0; die < numbers.size(); ++die) {
        if (numbers[die] == 0 && handful.sides_of(die) % 10 == 0) numbers[die] = handful.sides_of(die);
    }
    const std::size_t count = numbers.size();
    return ValueRead{{{}, Source::dice, std::move(numbers)}, 0, count};
}

}  // namespace

bool is_counted(const Request& request) {
    const auto* test = std::get_if<Test>(&request.dice);
    const auto* pool = std::get_if<Pool>(&request.dice);
    return request.form == Request::Form::tally || (test != nullptr && test->counts) || (pool != nullptr && pool->high);
}

std::optional<ValueRead> read_value(const Request& request, const Battle& battle, std::span<const LineWord> words,
                                    std::size_t numbers_taken, bool as_faces) {
    using Form = Request::Form;
    if (words.empty()) return std::nullopt;
    const LineWord& word = words[0];
    const auto reply = [](std::vector<int> values, std::size_t count) {
        return ValueRead{{{}, Source::player, std::move(values)}, count};
    };
    if (request.form == Form::text)
        return word.quoted ? ValueRead{{.text = word.typed}, 1} : ValueRead{{.text = line_from(words)}, words.size()};

    std::vector<int> numbers;
    for (const std::string& digits : std::span(word.numbers).subspan(numbers_taken)) {
        if (const auto number = whole_number_in(digits)) numbers.push_back(*number);
    }
    if (numbers.size() + numbers_taken != word.numbers.size()) numbers.clear();
    if (request.is_throw()) {
        if (!numbers.empty()) return read_throw(request, std::move(numbers), word.listed, as_faces);
        const auto match = as_faces ? std::nullopt : match_choice(words, result_choices(request, &battle));
        return match ? std::optional(ValueRead{{{}, Source::outcome, {match->value, 0}}, match->words}) : std::nullopt;
    }
    if (numbers_taken > 0 && request.form != Form::unit) return std::nullopt;
    const bool none = word.text == "none" || word.text == "nobody";
    switch (request.form) {
    case Form::unit: {
        if (none && request.may_decline) return reply({}, 1);
        // A unit of the other side is left for that side's question.
        const auto id = numbers.empty() ? std::nullopt : find_unit(battle, UnitNumber(numbers[0]));
        if (!id || battle[*id].hidden ? numbers.empty() : battle[*id].side != request.units_of) return std::nullopt;
        return ValueRead{{{}, Source::player, {numbers[0]}}, 0, 1};
    }
    case Form::units: return none || !numbers.empty() ? std::optional(reply(numbers, 1)) : std::nullopt;
    case Form::number: {
        std::string digits = word.text;
        std::erase(digits, ',');
        const auto number = whole_number_in(digits);
        const bool nudged = request.nudges && (digits.starts_with('+') || digits.starts_with('-'));
        return number ? std::optional(reply({*number + (nudged ? request.advised[0] : 0)}, 1)) : std::nullopt;
    }
    case Form::length:
        if (const auto length = length_in(word.text, battle.measure)) return reply({length->hundredths}, 1);
        [[fallthrough]];
    default: {
        const auto match = match_choice(words, request.choices);
        return match ? std::optional(reply({match->value}, match->words)) : std::nullopt;
    }
    }
}

std::string write_value(const Settled& settled, Measure measure) {
    using Form = Request::Form;
    const Request& request = settled.request;
    if (request.is_throw()) {
        if (!settled.outcome) return {};
        const Outcome outcome = *settled.outcome;
        const std::span<const int> faces = settled.answer ? faces_of(request, *settled.answer) : std::span<const int>();
        if (notes_faces(request) && faces.size() > 1) return fmt::format("{}", fmt::join(faces, ","));
        if (request.both_score || notes_faces(request)) return fmt::format("{}-{}", outcome.first, outcome.second);
        if (is_counted(request)) return std::to_string(outcome.first);
        if (std::holds_alternative<Pool>(request.dice)) return fmt::format("{}", fmt::join(faces, ","));
        if (const auto* sum = std::get_if<Sum>(&request.dice); sum != nullptr && outcome.first >= 0) {
            if (!faces.empty() || foregone(*sum)) return fmt::format("{}", fmt::join(faces, ","));
            return sum->enemy ? fmt::format("{}-{}", outcome.first, outcome.second) : std::to_string(outcome.first);
        }
        const bool by_face =
            faces.size() == 1 && request.word != "winner" && !std::holds_alternative<Pile>(request.dice);
        return by_face ? std::to_string(faces[0]) : word_for(outcome.first, result_choices(request));
    }
    if (request.form == Form::text) return line_from(std::array{LineWord{.typed = settled.value, .quoted = true}});
    const std::span<const int> values = settled.values();
    if (values.empty()) return "none";
    if (request.form == Form::choice) return word_for(values[0], request.choices);
    if (request.form != Form::length) return fmt::format("{}", fmt::join(values, ","));
    const auto band = std::ranges::find(request.choices, values[0], &Choice::value);
    return band != request.choices.end() && !band->word.empty() ? band->word : number_in({values[0]}, measure);
}

std::vector<std::string> value_words(const Request& request) {
    if (request.form != Request::Form::choice && (request.form != Request::Form::dice || is_counted(request)))
        return {};
    const std::vector<Choice> choices = request.is_throw() ? result_choices(request) : request.choices;
    const auto* pile = request.is_throw() ? std::get_if<Pile>(&request.dice) : nullptr;
    std::vector<std::string> words;
    for (const Choice& choice : choices) {
        if (pile == nullptr || pile->weights[static_cast<std::size_t>(choice.value)] > 0)
            words.push_back(word_for(choice.value, choices));
    }
    return words;
}

}  // namespace adjutant
