#include "core/text/wording.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <vector>

namespace adjutant {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string with_commas(long long number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = digits.size(); end > sign + 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::optional<double> printed_number(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    for (const std::string_view mark : {" ", "+", "%", "\"", "″", "”", "''", "in", " "}) {
        while (text.ends_with(mark)) text.remove_suffix(mark.size());
    }
    double sign = 1;
    for (const std::string_view mark : {"+", "-", "−", "–", "—"}) {
        if (!text.starts_with(mark)) continue;
        text.remove_prefix(mark.size());
        if (mark != "+") sign = -1;
        if (text.empty()) return 0;
        break;
    }
    std::string digits(text);
    if (digits.ends_with("½")) digits.replace(digits.find("½"), std::string::npos, ".5");
    // "1,000" is a thousand to some and one to others.
    if (const std::size_t comma = digits.find(','); comma != std::string::npos && digits.size() - comma != 4)
        digits[comma] = '.';
    double value = 0;
    const char* const end = digits.data() + digits.size();
    const auto read = std::from_chars(digits.data(), end, value, std::chars_format::fixed);
    const bool whole =
        read.ec == std::errc() && read.ptr == end && digits.find_first_not_of("0123456789.") == std::string::npos;
    return whole ? std::optional(value == 0 ? 0 : sign * value) : std::nullopt;
}

std::string ordinal(int number) {
    const int last = number / 10 % 10 == 1 ? 0 : number % 10;
    return std::to_string(number) + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

std::string counted(int count, std::string_view singular, std::string_view plural) {
    const std::string start = with_commas(count) + ' ';
    if (count == 1) return start + std::string(singular);
    return start + (plural.empty() ? std::string(singular) + 's' : std::string(plural));
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (part.empty()) continue;
        if (!text.empty()) text += separator;
        text += part;
    }
    return text;
}

std::string key_in_words(std::string_view key) {
    std::string words;
    for (const char letter : capitalized(key))
        words += letter == '.' ? ": " : std::string(1, letter == '_' ? ' ' : letter);
    return words;
}

std::string rule_subject(std::string_view key) {
    const bool of_type = key.starts_with("types.");
    std::string words(key.substr(of_type ? key.find('.') + 1 : 0));
    const std::size_t stop = words.find('.');
    std::ranges::replace_if(words, [](char letter) { return letter == '.' || letter == '_'; }, ' ');
    if (stop == std::string::npos) return "the rule “" + words + "”";
    return of_type ? "the " + words.substr(stop + 1) + " of " + words.substr(0, stop)
                   : "the " + words.substr(0, stop) + " rule “" + words.substr(stop + 1) + "”";
}

std::string side_subject(const std::string& name) {
    // Spelling does not tell a people from a place: "German" and "Japan", "Saxons" and "Texas".
    constexpr std::string_view plural_as_they_are =
        " French British English Scottish Irish Welsh Spanish Portuguese Dutch Swiss Swedish Danish Polish Finnish "
        "Turkish Japanese Chinese Union Axis Allies ";
    constexpr std::string_view take_an_s =
        " American Austrian Bavarian Burgundian Canadian Confederate Federal German Hessian Italian Jacobite "
        "Lancastrian Lithuanian Loyalist Mexican Norman Ottoman Patriot Prussian Rebel Roman Royalist Russian Saxon "
        "Soviet Viking Yorkist Zulu ";
    const auto listed = [](std::string_view words, const std::string& word) {
        return words.find(' ' + word + ' ') != std::string_view::npos;
    };
    if (name.find(' ') != std::string::npos || name.ends_with("ia")) return name;
    if (name == "Allied") return "the Allies";
    if (listed(take_an_s, name)) return "the " + name + 's';
    if (listed(plural_as_they_are, name) || (name.ends_with('s') && listed(take_an_s, name.substr(0, name.size() - 1))))
        return "the " + name;
    return "the " + name + " side";
}

std::string nearest_word(std::string_view word, std::span<const std::string> candidates) {
    constexpr std::size_t longest_compared = 80;
    const std::string wanted = lowered(word.substr(0, longest_compared));
    const auto nearest = std::ranges::min_element(candidates, {}, [&](const std::string& candidate) {
        return edit_distance(wanted, lowered(std::string_view(candidate).substr(0, longest_compared)));
    });
    return nearest == candidates.end() ? std::string() : *nearest;
}

std::string numbered_name(int number, std::string_view name) {
    const bool runs_on = !name.empty() && name.front() >= '0' && name.front() <= '9';
    return fmt::format("{} {}{}", number, runs_on ? "· " : "", name);
}

}  // namespace adjutant
