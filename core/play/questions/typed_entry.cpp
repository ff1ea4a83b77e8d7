#include "core/play/questions/typed_entry.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/model/ids.h"
#include "core/model/limits.h"

namespace adjutant {
namespace {

using State = Reading::State;

Reading wrong(std::string why) {
    return {State::wrong, {}, std::move(why)};
}

bool digit(char key) {
    return key >= '0' && key <= '9';
}

/// Splits digits into fields. A field ends at a comma, at Enter, or when `ends(place, value, digits)` says so.
template <class Ends>
std::optional<std::vector<int>> fields_of(Typed typed, Ends ends) {
    constexpr int most_digits = 7;
    std::vector<int> values;
    int value = 0;
    int digits = 0;
    const auto close = [&] {
        if (digits > 0) values.push_back(value);
        value = digits = 0;
    };
    for (const char key : typed.text) {
        if (key == ',') {
            close();
            continue;
        }
        if (!digit(key)) return std::nullopt;
        value = value * 10 + (key - '0');
        ++digits;
        if (digits == most_digits || ends(values.size(), value, digits)) close();
    }
    if (typed.entered) close();
    return values;
}

Reading when_all_given(Typed typed, std::vector<int> values, int wanted) {
    if (count_of(values) == wanted) return {State::complete, std::move(values)};
    if (!typed.entered && count_of(values) < wanted) return {};
    if (count_of(values) > wanted)
        return wrong(
            fmt::format("That is too large, or is {} numbers where there should be {}.", values.size(), wanted));
    return wrong(fmt::format("That is {} of {} numbers.", values.size(), wanted));
}

bool starts_another(int value, std::span<const int> known) {
    return std::ranges::any_of(known, [&](int other) {
        while (other / 10 > value) other /= 10;
        return value > 0 && other / 10 == value;
    });
}

std::optional<double> decimal(std::string_view text) {
    constexpr std::size_t longest = 9;
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    if (text.size() > longest || std::ranges::none_of(text, digit) || std::ranges::count(text, '.') > 1)
        return std::nullopt;
    double value = 0;
    double scale = 1;
    bool fraction = false;
    for (const char key : text) {
        if (key == '.') {
            fraction = true;
            continue;
        }
        if (!digit(key)) return std::nullopt;
        value = value * 10 + (key - '0');
        if (fraction) scale *= 10;
    }
    return (negative ? -value : value) / scale;
}

std::optional<Length> length_typed(std::string_view text, Measure measure) {
    std::string number(text);
    // The keypad of many countries has a comma for its decimal point.
    std::ranges::replace(number, ',', '.');
    const auto value = decimal(number);
    if (!value) return std::nullopt;
    return std::abs(*value) <= measure.of(inches(2 * limits::table_inches)) ? std::optional(measure.length(*value))
                                                                            : std::nullopt;
}

}  // namespace

Reading read_faces(Typed typed, int count, int sides) {
    const int width = sides < 10 ? 1 : 2;
    std::string text;
    // Only a 0 can follow the 1 of a ten, so any other digit is the next die.
    for (const char key : typed.text) {
        if (sides == 10 && text.ends_with('1') && key != '0') text += ',';
        text += key;
    }
    auto faces = fields_of({text, typed.entered}, [&](std::size_t /*place*/, int value, int digits) {
        const bool may_be_hundred = sides == 100 && value == 10 && digits == width;
        return (digits >= width && !may_be_hundred) || value * 10 > sides || (value == 0 && sides <= 10);
    });
    if (!faces) return wrong("Type the dice as digits.");
    if (count == 1 && faces->size() > 1)
        return wrong(fmt::format("A die of {} sides cannot show {}.", sides, typed.text));
    for (int& face : *faces) {
        if (face == 0 && (sides == 10 || sides == 100)) face = sides;
        if (face < 1 || face > sides) return wrong(fmt::format("A die of {} sides cannot show {}.", sides, face));
    }
    return when_all_given(typed, std::move(*faces), count);
}

Reading read_counts(Typed typed, std::span<const int> most) {
    const auto limit = [&](std::size_t place) { return place < most.size() ? most[place] : 0; };
    auto counts = fields_of(
        typed, [&](std::size_t place, int value, int /*digits*/) { return value == 0 || value * 10 > limit(place); });
    if (!counts) return wrong("Type the count as digits.");
    for (std::size_t place = 0; place < counts->size(); ++place) {
        if ((*counts)[place] > limit(place))
            return wrong(fmt::format("{} is too many: the most is {}.", (*counts)[place], limit(place)));
    }
    return when_all_given(typed, std::move(*counts), count_of(most));
}

Reading read_some_of(Typed typed, std::span<const int> known, std::string_view what) {
    if (typed.text == "-") return {State::complete};
    auto numbers = fields_of(
        typed, [&](std::size_t /*place*/, int value, int /*digits*/) { return !starts_another(value, known); });
    if (!numbers) return wrong("Type the number as digits.");
    for (const int number : *numbers) {
        if (std::ranges::count(known, number) == 0) return wrong(fmt::format("There is no {} {}.", what, number));
    }
    return {typed.entered ? State::complete : State::unfinished, std::move(*numbers)};
}

Reading read_one_of(Typed typed, std::span<const int> known, std::string_view what) {
    if (!std::ranges::all_of(typed.text, digit)) return wrong("Type the number as digits.");
    Reading reading = read_some_of(typed, known, what);
    if (reading.state == State::wrong) return reading;
    return when_all_given(typed, std::move(reading.values), 1);
}

Reading read_amount(Typed typed, int least, int most, int multiple) {
    if (!std::ranges::all_of(typed.text, digit)) return wrong("Type the number as digits.");
    // A bid may be typed whole or in hundreds, so only Enter can say where it ends.
    const auto amounts = fields_of(typed, [&](std::size_t /*place*/, int value, int /*digits*/) {
        return multiple == 1 && (value == 0 || value * 10 > most);
    });
    if (amounts->empty()) return {};
    const int amount = amounts->front() < multiple ? amounts->front() * multiple : amounts->front();
    if (amount < least || amount > most || amount % multiple != 0) {
        return wrong(fmt::format("{} will not do. Give a number from {} to {}{}.", typed.text, least, most,
                                 multiple > 1 ? fmt::format(", in steps of {}", multiple) : ""));
    }
    return {State::complete, {amount}};
}

Reading read_length(Typed typed, Measure measure, Length most) {
    if (!typed.entered) return {};
    const auto length = length_typed(typed.text, measure);
    if (!length || *length < Length{} || *length > most) return wrong("Type a distance, such as 12 or 7.5.");
    return {State::complete, {length->hundredths}};
}

Reading read_move(Typed typed, Measure measure) {
    const std::size_t letter = typed.text.find_first_of("LR");
    const auto run = letter == 0 ? Length{} : length_typed(typed.text.substr(0, letter), measure);
    auto turn = letter == std::string_view::npos ? 0.0 : decimal(typed.text.substr(letter + 1));
    if (turn && letter != std::string_view::npos && typed.text[letter] == 'L') turn = -*turn;
    if (!run || !turn || std::abs(*turn) > 360) {
        return typed.entered ? wrong("Type the distance ahead, and then L or R and the degrees if it turns.")
                             : Reading{};
    }
    return {typed.entered ? State::complete : State::unfinished, {run->hundredths, static_cast<int>(*turn)}};
}

}  // namespace adjutant
