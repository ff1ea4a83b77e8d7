#include "core/play/lines/tokenizer.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/model/limits.h"
#include "core/play/game/receipt.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool is_space(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

/// With the signs that phones and word processors put in for plain ones.
std::string plain_signs(std::string_view line) {
    constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"–", "-"}, {"—", "-"}, {"−", "-"}, {"“", "\""}, {"”", "\""}, {"\xC2\xA0", " "}});
    std::string plain(line);
    for (const auto& [fancy, sign] : signs) {
        for (std::size_t at = plain.find(fancy); at != std::string::npos; at = plain.find(fancy, at))
            plain.replace(at, fancy.size(), sign);
    }
    return plain;
}

LineWord word_from(std::string typed) {
    LineWord word{lowered(typed), std::move(typed)};
    const std::string& text = word.text;
    if (text.find_first_not_of("0123456789.,-+") != std::string::npos || std::ranges::none_of(text, is_digit))
        return word;
    word.numbers.emplace_back();
    for (const char letter : text) {
        word.listed = word.listed || letter == ',';
        if (letter == ',' || (letter == '-' && !word.numbers.back().empty())) {
            word.numbers.emplace_back();
        } else {
            word.numbers.back() += letter;
        }
    }
    return word;
}

/// Parts "31fire73", and leaves "1st", "12cm" and "2nd-brigade" whole.
void add_run(std::vector<LineWord>& words, const std::string& run) {
    const auto first = std::ranges::find_if(run, is_letter);
    const auto last = std::find_if_not(first, run.end(), is_letter);
    const std::string before(run.begin(), first);
    const std::string after(last, run.end());
    const bool parts = last - first > 2 && (before.empty() || is_digit(before.back())) &&
                       (after.empty() || is_digit(after.front())) && before.find('#') == std::string::npos;
    if (!parts || (before.empty() && after.empty())) return words.push_back(word_from(run));
    if (!before.empty()) words.push_back(word_from(before));
    words.push_back(word_from({first, last}));
    if (!after.empty()) add_run(words, after);
}

template <class Named>
std::optional<int> only_one(std::span<const Choice> choices, Named named) {
    return std::ranges::count_if(choices, named) == 1 ? std::optional(std::ranges::find_if(choices, named)->value)
                                                      : std::nullopt;
}

}  // namespace

std::vector<LineWord> words_of(std::string_view line) {
    if (line.size() > longest_line || !is_utf8(line))
        throw Rejection(Receipt::Status::malformed,
                        fmt::format("A line is UTF-8 text of at most {} bytes.", with_commas(longest_line)));
    const std::string text = plain_signs(line);
    std::vector<LineWord> words;
    for (std::size_t at = 0; at < text.size();) {
        if (is_space(text[at])) {
            ++at;
        } else if (text[at] == '"') {
            std::string quoted;
            // Two quotes together stand for one.
            for (++at; at < text.size(); ++at) {
                const bool is_quote = text[at] == '"';
                if (is_quote) ++at;
                if (is_quote && !text.substr(at).starts_with('"')) break;
                quoted += text[at];
            }
            words.push_back({lowered(quoted), quoted, true});
        } else {
            std::string run;
            while (at < text.size() && !is_space(text[at])) {
                run += text[at++];
                // Spaces beside a comma or a dash between numbers do not part them.
                const std::size_t next = std::min(text.size(), text.find_first_not_of(" \t", at));
                if (next == at || next == text.size()) continue;
                const bool sign_follows = is_digit(run.back()) && (text[next] == ',' || text[next] == '-');
                const bool follows_sign = run.size() > 1 && is_digit(run[run.size() - 2]) &&
                                          (run.back() == ',' || run.back() == '-') && is_digit(text[next]);
                if (sign_follows || follows_sign) at = next;
            }
            // A comma may end a clause.
            while (!run.empty() && (run.back() == ',' || run.back() == ';')) run.pop_back();
            if (!run.empty()) add_run(words, run);
        }
    }
    return words;
}

std::vector<std::string> parts_of(std::string_view text, bool with_signs) {
    const std::string plain = lowered(text);
    std::vector<std::string> parts(1);
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const char letter = plain[i];
        const bool is_sign =
            with_signs && letter == '-' && is_digit(plain[i + 1]) && (i == 0 || is_digit(plain[i - 1]));
        if (is_sign && i > 0) parts.emplace_back();
        if (is_letter(letter) || is_digit(letter) || static_cast<unsigned char>(letter) > 127 || is_sign) {
            parts.back() += letter;
        } else if (letter != '\'' && !parts.back().empty()) {
            parts.emplace_back();
        }
    }
    if (parts.back().empty()) parts.pop_back();
    return parts;
}

std::string line_from(std::span<const LineWord> words) {
    std::vector<std::string> parts;
    for (const LineWord& word : words) {
        std::string& part = parts.emplace_back();
        for (const char letter : word.typed) part.append(word.quoted && letter == '"' ? 2 : 1, letter);
        if (word.quoted) part.insert(0, 1, '"') += '"';
    }
    return joined(parts, " ");
}

std::optional<int> whole_number_in(std::string_view digits) {
    constexpr std::size_t most_digits = 7;
    if (digits.starts_with('+')) digits.remove_prefix(1);
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size() && digits.size() <= most_digits
               ? std::optional(number)
               : std::nullopt;
}

std::optional<Length> length_in(std::string_view text, Measure measure) {
    const bool metric = text.ends_with("cm");
    const std::size_t typed = text.size();
    for (const std::string_view unit : {"cm", "in", "″", "\""}) {
        if (text.ends_with(unit)) text.remove_suffix(unit.size());
    }
    const double to_its_unit = text.size() == typed || metric == measure.metric ? 1 : metric ? 1 / 2.54 : 2.54;
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    const std::size_t point = std::min(text.find_first_of(".,"), text.size());
    const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
    const auto whole = point == 0 && !fraction.empty() ? 0 : whole_number_in(text.substr(0, point));
    if (!whole || *whole < 0 || !std::ranges::all_of(fraction, is_digit)) return std::nullopt;
    const double thousandths = *whole_number_in((std::string(fraction) + "000").substr(0, 3));
    const double measured = (*whole + thousandths / 1000) * to_its_unit;
    if (measured > measure.of(inches(2 * limits::table_inches))) return std::nullopt;
    return measure.length(negative ? -measured : measured);
}

std::optional<Match> match_choice(std::span<const LineWord> words, std::span<const Choice> choices) {
    constexpr std::size_t longest = 8;
    if (words.empty()) return std::nullopt;
    if (words[0].text.starts_with('#')) {
        const int place = whole_number_in(words[0].text.substr(1)).value_or(0);
        if (place >= 1 && place <= count_of(choices))
            return Match{choices[static_cast<std::size_t>(place - 1)].value, 1};
    }
    std::vector<std::vector<std::string>> runs{{}};
    for (const LineWord& word : words.first(std::min(words.size(), longest))) {
        runs.push_back(runs.back());
        std::ranges::copy(parts_of(word.text), std::back_inserter(runs.back()));
    }
    const auto longest_run = [&](const auto& names) -> std::optional<Match> {
        for (std::size_t count = runs.size() - 1; count > 0; --count) {
            if (runs[count].size() == runs[count - 1].size()) continue;
            if (const auto value = only_one(choices, [&](const Choice& choice) { return names(runs[count], choice); }))
                return Match{*value, count};
        }
        return std::nullopt;
    };
    const auto exactly = [](const std::vector<std::string>& typed, const Choice& choice) {
        return joined(typed, "") == joined(parts_of(choice.word), "") ||
               joined(typed, "") == joined(parts_of(choice.label), "");
    };
    const auto in_part = [](const std::vector<std::string>& typed, const Choice& choice) {
        std::vector<std::string> label = parts_of(choice.label);
        return std::ranges::all_of(typed, [&](const std::string& part) {
            const auto found = std::ranges::find_if(
                label, [&](const std::string& own) { return part.size() > 2 ? own.starts_with(part) : own == part; });
            return found != label.end() && (found->clear(), true);
        });
    };
    const std::optional<Match> exact = longest_run(exactly);
    return exact ? exact : longest_run(in_part);
}

std::string word_for(int value, std::span<const Choice> choices) {
    const auto choice = std::ranges::find(choices, value, &Choice::value);
    if (choice == choices.end()) return "#0";
    const std::string word = choice->word.empty() ? joined(parts_of(choice->label), "-") : choice->word;
    const std::vector<LineWord> words = words_of(word);
    const std::optional<Match> match = match_choice(words, choices);
    const bool clear =
        match && match->value == value && match->words == words.size() && words[0].numbers.empty() && word != "anyway";
    return clear ? word : fmt::format("#{}", choice - choices.begin() + 1);
}

std::vector<Choice> side_choices(const Battle& battle) {
    return {{0, battle.sides.first.name}, {1, battle.sides.second.name}};
}

std::vector<Choice> brigade_choices(const Battle& battle) {
    std::vector<Choice> choices;
    choices.reserve(battle.brigades.size());
    for (const Brigade& brigade : battle.brigades) choices.push_back({brigade.id.value, brigade.name});
    return choices;
}

}  // namespace adjutant
