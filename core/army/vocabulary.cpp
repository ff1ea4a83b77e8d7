#include "core/army/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <sstream>
#include <tuple>

#include "core/model/resources.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::army {
namespace {

using Words = std::vector<std::string>;

struct ArmWords {
    Symbol symbol;
    std::string prefer;
    std::string words;  ///< The name of a list, as is `alone`.
    std::string alone;
};

struct Vocabulary {
    /// For each entry, as its words between spaces, the lists that have it.
    std::map<std::string, std::vector<std::string>> lists;
    std::vector<ArmWords> arms;
};

Vocabulary read_vocabulary() {
    constexpr std::string_view file = "words/army-lists.toml";
    constexpr std::array<std::string_view, 5> symbols{"foot", "light_foot", "horse", "gun", "tank"};
    const toml::table document = parse_toml(resource(file).value(), file);
    Vocabulary read;
    const auto add_list = [&](const std::string& name, const std::string& entries) {
        std::istringstream in(entries);
        // A type may be in the plural, or joined to "Regiment" as in German.
        const bool is_type = name == "words.commander" || name.find('.') == std::string::npos;
        for (std::string entry; std::getline(in, entry, ',');) {
            const std::string words = joined(words_of(entry), " ");
            read.lists[words].push_back(name);
            if (!is_type || words.size() < 3) continue;
            for (const char* ending : {"s", "regiment", "bataillon"}) read.lists[words + ending].push_back(name);
        }
        return name;
    };
    for (const TomlValue& table : TomlValue(document, "word list", file).entries()) {
        if (table.key() != "type") {
            for (const TomlValue& list : table.entries())
                add_list(fmt::format("{}.{}", table.key(), list.key()), list.prose());
            continue;
        }
        for (const TomlValue& arm : table.list(100, "[[type]]")) {
            const std::string name = std::to_string(read.arms.size());
            read.arms.push_back({static_cast<Symbol>(arm["arm"].choice(symbols)), arm.name_at("prefer"),
                                 add_list(name, arm["words"].prose()),
                                 add_list(name + ".alone", arm.prose_at("alone"))});
        }
    }
    return read;
}

const Vocabulary& list_words() {
    static const Vocabulary read = read_vocabulary();
    return read;
}

bool starts_with_entry(std::string_view list, std::span<const std::string> words) {
    constexpr std::size_t longest_entry = 4;
    for (std::size_t count = 1; count <= std::min(words.size(), longest_entry); ++count) {
        if (is_listed(list, joined(words.first(count), " "))) return true;
    }
    return false;
}

bool has_entry(std::string_view list, std::span<const std::string> words) {
    while (!words.empty() && !starts_with_entry(list, words)) words = words.subspan(1);
    return !words.empty();
}

const ArmWords* arm_in(const Words& words) {
    const auto arm = std::ranges::find_if(list_words().arms, [&](const ArmWords& each) {
        return has_entry(each.words, words) || is_listed(each.alone, joined(words, " "));
    });
    return arm == list_words().arms.end() ? nullptr : &*arm;
}

/// Whether what follows the first mark is all groups of three digits, with the same mark between.
bool in_thousands(std::string_view digits) {
    const std::size_t first = digits.find_first_of(".,");
    if (first == 0 || first > 3 || (digits.size() - first) % 4 != 0) return false;
    for (std::size_t i = first; i < digits.size(); ++i) {
        if ((i - first) % 4 == 0 ? digits[i] != digits[first] : digits[i] < '0' || digits[i] > '9') return false;
    }
    return true;
}

}  // namespace

std::vector<std::string> words_of(std::string_view text) {
    constexpr std::size_t longest_read = 200;
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string spaced;
    for (const char letter : text.substr(0, longest_read)) {
        if (letter >= 'A' && letter <= 'Z' && !spaced.empty() && is_small(spaced.back())) spaced += ' ';
        spaced += letter;
    }
    Words words(1);
    for (const char letter : folded(spaced)) {
        if (is_small(letter) || (letter >= '0' && letter <= '9') || letter == '#' ||
            static_cast<unsigned char>(letter) >= 0x80) {
            words.back() += letter;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

std::span<const std::string> lists_with(const std::string& entry) {
    const auto found = list_words().lists.find(entry);
    return found == list_words().lists.end() ? std::span<const std::string>() : found->second;
}

bool is_listed(std::string_view list, const std::string& entry) {
    return std::ranges::count(lists_with(entry), list) > 0;
}

bool says(std::string_view list, std::string_view text) {
    return has_entry(list, words_of(text));
}

bool begins_with(std::string_view list, std::string_view text) {
    return starts_with_entry(list, words_of(text));
}

std::optional<std::size_t> level_named(std::string_view text) {
    constexpr std::array lists{"levels.side", "levels.corps", "levels.division", "levels.brigade"};
    const Words words = words_of(text);
    for (std::size_t level = lists.size(); level-- > 0;) {
        if (has_entry(lists[level], words)) return level;
    }
    return std::nullopt;
}

std::optional<Grade> grade_meant(std::string_view text) {
    const std::string said = joined(words_of(text), " ");
    for (const std::string_view key : grade_keys) {
        if (is_listed("grades." + std::string(key), said)) return from_key<Grade>(grade_keys, key);
    }
    return std::nullopt;
}

bool names_an_arm(std::string_view text) {
    return arm_in(words_of(text)) != nullptr;
}

bool looks_like_troops(std::string_view text) {
    const Words words = words_of(text);
    if (words.empty()) return false;
    // The number of "1/95th" is its second word.
    const std::string& number = words[words.size() > 1 && text.find('/') < 3 ? 1 : 0];
    const std::size_t digits = number.find_first_not_of("0123456789");
    return arm_in(words) != nullptr || has_entry("words.units", words) ||
           (digits > 0 && digits < 4 && among(number.substr(digits), "st nd rd th d e er re ere eme o"));
}

bool is_total(std::string_view label) {
    const Words words = words_of(label);
    // The Sum Rifles are a unit, and "Brigade sum" is not.
    const bool sum = std::ranges::count(words, "sum") > 0 && (words.size() == 1 || level_named(label));
    return sum ||
           (!words.empty() && (is_listed("words.totals", words.front()) || is_listed("words.totals", words.back())));
}

std::optional<Role> size_named(std::string_view word) {
    for (const std::string& list : lists_with(joined(words_of(word), " "))) {
        if (list.starts_with("sizes.")) return from_key<Role>(role_keys, list.substr(list.find('.') + 1));
    }
    return std::nullopt;
}

bool among(std::string_view word, std::string_view vocabulary) {
    for (std::size_t at = 0; !word.empty() && (at = vocabulary.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || vocabulary[at - 1] == ' ') && (end == vocabulary.size() || vocabulary[end] == ' ')) return true;
    }
    return false;
}

std::optional<int> count_in(std::string_view text) {
    constexpr double largest = 1e8;
    std::string digits = lowered(text.substr(0, 40));
    for (const std::string_view noise : {"approx.", "approx", "about", "ca.", "c.", "~", "men", "guns", "pieces",
                                         "hommes", "mann", "hombres", "’", "'", " "}) {
        for (std::size_t at = 0; (at = digits.find(noise)) != std::string::npos;) digits.erase(at, noise.size());
    }
    const std::size_t last_mark = digits.find_last_of(".,");
    if (last_mark != std::string::npos) {
        const char mark = digits[last_mark];
        // Men come whole, so three digits after the only kind of mark are thousands.
        const bool whole = in_thousands(digits);
        if (!whole && digits.find_first_of(".,") != last_mark && !in_thousands(digits.substr(0, last_mark)))
            return std::nullopt;
        std::erase(digits, whole ? mark : mark == '.' ? ',' : '.');
        std::ranges::replace(digits, ',', '.');
    }
    std::istringstream in(digits);
    in.imbue(std::locale::classic());
    double value = 0;
    if (!(in >> value) || !in.eof() || value < 0 || value > largest) return std::nullopt;
    return static_cast<int>(std::lround(value));
}

const TypeSpec* type_meant(std::string_view text, const Declaration& rules) {
    const std::vector<std::string> words = words_of(text);
    const ArmWords* arm = arm_in(words);
    const auto is_said = [&](const std::string& part) {
        return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(part); });
    };
    // The best type has the very words of the text, or else is of its arm, or else has the most of its own words said.
    const auto merit = [&](const TypeSpec& type) {
        const std::vector<std::string> parts = words_of(type.key);
        const std::size_t said = std::ranges::all_of(parts, is_said) ? 2 * parts.size() : 0;
        const std::size_t preferred = arm != nullptr && arm->prefer == type.key ? 3 : 0;
        const bool same_arm = arm != nullptr && type.symbol == arm->symbol;
        const bool near_arm = arm != nullptr && arm->symbol == Symbol::light_foot && type.symbol == Symbol::foot;
        return std::tuple(parts == words, same_arm, std::max(said, preferred), near_arm);
    };
    const auto best = std::ranges::max_element(rules.types, {}, merit);
    return best == rules.types.end() || merit(*best) == std::tuple(false, false, 0U, false) ? nullptr : &*best;
}

}  // namespace adjutant::army
