#include "core/text/sentences.h"

#include <array>
#include <cmath>

#include "core/text/wording.h"

namespace adjutant {

std::string with_article(const std::string& name) {
    if (name.starts_with("The ")) return 't' + name.substr(1);
    const bool definite = std::ranges::any_of(std::array{"'s ", "’s ", " and his ", " and her "},
                                              [&](const char* mark) { return name.find(mark) != std::string::npos; });
    return definite ? name : "the " + name;
}

std::string place_name(const std::string& name) {
    return name.starts_with("The ") || name.find(" of ") != std::string::npos ? with_article(name) : name;
}

std::string in_series(std::vector<std::string> parts) {
    if (parts.size() < 2) return parts.empty() ? "" : parts.front();
    const std::string last = parts.back();
    parts.pop_back();
    return joined(parts, ", ") + " and " + last;
}

std::string as_sentence(const std::string& text) {
    return text.empty() || text.ends_with('.') || text.ends_with('!') ? capitalized(text) : capitalized(text) + '.';
}

std::string spelled(int count, std::string_view singular) {
    constexpr std::array words{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"};
    const auto index = static_cast<std::size_t>(count);
    std::string text = index < words.size() ? words[index] : with_commas(count);
    if (!singular.empty()) text += ' ' + std::string(singular) + (count == 1 ? "" : "s");
    return text;
}

std::string percent_text(double chance) {
    constexpr double rounding = 1e-12;
    const long whole = std::lround(chance * 100);
    if (whole == 0 && chance > rounding) return "<1%";
    if (whole == 100 && chance < 1 - rounding) return ">99%";
    return std::to_string(whole) + '%';
}

}  // namespace adjutant
