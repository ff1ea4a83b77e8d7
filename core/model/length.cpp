#include "core/model/length.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace adjutant {
namespace {

constexpr std::string_view inch_mark = "″";

std::string tenths_text(long long tenths) {
    const std::string whole = fmt::format("{}{}", tenths < 0 ? "-" : "", std::abs(tenths) / 10);
    return tenths % 10 == 0 ? whole : fmt::format("{}.{}", whole, std::abs(tenths) % 10);
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Where the number that ends just before `end` begins.
std::size_t number_start(std::string_view text, std::size_t end) {
    constexpr std::size_t most_digits = 8;
    std::size_t start = end;
    const auto skip_digits = [&] {
        while (start > 0 && end - start < most_digits && is_digit(text[start - 1])) --start;
    };
    skip_digits();
    if (start != end && start > 1 && text[start - 1] == '.' && is_digit(text[start - 2])) {
        --start;
        skip_digits();
    }
    return start;
}

/// Not strtod, which reads the decimal point by the user's locale.
double decimal_value(std::string_view digits) {
    double value = 0;
    double scale = 1;
    bool fraction = false;
    for (const char digit : digits) {
        if (digit == '.') {
            fraction = true;
            continue;
        }
        value = value * 10 + (digit - '0');
        if (fraction) scale *= 10;
    }
    return value / scale;
}

bool lies_in_name(std::string_view text, std::size_t at, std::span<const std::string> names) {
    return std::ranges::any_of(names, [&](const std::string& name) {
        const std::size_t start = text.rfind(name, at);
        return start != std::string_view::npos && at < start + name.size();
    });
}

}  // namespace

std::optional<Measure> read_measure(std::string_view text) {
    const bool metric = text.ends_with("cm");
    if (!metric && !text.ends_with("in")) return std::nullopt;
    std::string number(text.substr(0, text.size() - 2));
    if (number.ends_with(' ')) number.pop_back();
    std::ranges::replace(number, ',', '.');
    if (number.size() > 6 || number.find_first_not_of("0123456789.") != std::string::npos ||
        std::ranges::count(number, '.') > 1)
        return std::nullopt;
    const auto thousandths = static_cast<int>(std::lround(decimal_value(number) * 1'000));
    return thousandths >= 100 && thousandths <= 25'000 ? std::optional(Measure{thousandths, metric}) : std::nullopt;
}

std::string to_text(Measure measure) {
    return fmt::format("{:g} {}", measure.thousandths / 1'000.0, measure.metric ? "cm" : "in");
}

std::string to_text(Length length, Measure read_in) {
    return (read_in == Measure() ? tenths_text(std::llround(length.hundredths / 10.0)) : number_in(length, {})) +
           std::string(inch_mark);
}

std::string number_in(Length length, Measure measure) {
    for (double scale = 1;; scale *= 10) {
        const double rounded = std::round(measure.of(length) * scale) / scale;
        if (measure.length(rounded) == length || scale >= 10'000) return fmt::format("{}", rounded);
    }
}

std::string in_measure(std::string_view text, Measure measure, std::span<const std::string> names) {
    if (measure == Measure()) return std::string(text);
    std::string result;
    std::size_t done = 0;
    for (std::size_t mark = text.find(inch_mark); mark != std::string_view::npos;
         mark = text.find(inch_mark, mark + 1)) {
        const std::size_t start = number_start(text, mark);
        if (start == mark || lies_in_name(text, start, names)) continue;
        result += text.substr(done, start - done);
        result +=
            tenths_text(std::llround(decimal_value(text.substr(start, mark - start)) * measure.thousandths / 100));
        result += measure.mark();
        done = mark + inch_mark.size();
    }
    return result + std::string(text.substr(done));
}

bool looks_measured(std::string_view name) {
    return name.find(inch_mark) != std::string_view::npos;
}

}  // namespace adjutant
