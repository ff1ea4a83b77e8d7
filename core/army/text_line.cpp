#include "core/army/text_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/army/row_kinds.h"
#include "core/army/vocabulary.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

constexpr std::size_t nowhere = std::string::npos;

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != nowhere;) text.replace(at, from.size(), to);
}

bool starts_with_digit(std::string_view text) {
    return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

struct Token {
    std::string word;
    std::size_t at = 0;
    bool set_off = false;  ///< Punctuation comes before it, and not only a space.
};

std::vector<Token> tokens_of(const std::string& text) {
    std::vector<Token> tokens;
    bool set_off = false;
    for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
        // A comma belongs to "1,200", and "24figs" is two words.
        end = text.find_first_of(" \t()[];:,", at);
        while (end < text.size() && end > at && text[end] == ',' && starts_with_digit(text.substr(end - 1, 1)) &&
               starts_with_digit(text.substr(end + 1, 1)))
            end = text.find_first_of(" \t()[];:,", end + 1);
        std::string word = text.substr(at, end - at);
        const std::size_t letters = word.find_first_not_of("0123456789");
        if (letters != 0 && letters != nowhere && size_named(word.substr(letters))) word.resize(letters);
        end = at + word.size();
        if (word.empty() || among(word, "- – — = |")) {
            set_off = set_off || text[at] != ' ';
        } else {
            tokens.push_back({word, at, std::exchange(set_off, false)});
        }
    }
    return tokens;
}

/// Without the punctuation that led to whatever has been taken out.
std::string tidy_name(std::string name) {
    for (std::size_t before = 0; before != name.size();) {
        before = name.size();
        name = on_one_line(name);
        for (const std::string_view mark : {",", ";", ":", " -", " –", " —", " =", " |", " of", " "}) {
            for (const std::string_view after : {")", "]", ","})
                replace_all(name, fmt::format("{}{}", mark, after), after);
            for (const std::string_view open : {"(", "["}) replace_all(name, fmt::format("{}{}", open, mark), open);
            if (name.ends_with(mark)) name.erase(name.size() - mark.size());
        }
        for (const std::string_view empty : {"()", "[]"}) replace_all(name, empty, "");
        for (const std::string_view start : {"of ", "- ", ", ", ": "}) {
            if (name.starts_with(start)) name.erase(0, start.size());
        }
        if (name.ends_with(" .")) name.pop_back();
    }
    return name;
}

class DetailTaker {
public:
    explicit DetailTaker(const std::string& text) : text_(text), tokens_(tokens_of(text)), unit_{.name = text} {}

    UnitRow take() {
        for (std::size_t i = 0; i < tokens_.size(); i = std::max(i + 1, taken_to_)) {
            if (!take_grade(i)) take_size(i);
        }
        unit_.name = taken_to_ > 0 ? tidy_name(unit_.name) : on_one_line(text_);
        return unit_;
    }

private:
    std::string word(std::size_t i) const { return i < tokens_.size() ? tokens_[i].word : ""; }
    bool set_off(std::size_t i) const { return i >= tokens_.size() || tokens_[i].set_off; }
    bool ends_part(std::size_t i) const { return set_off(i + 1) || grade_meant(word(i + 1)); }
    std::size_t length(std::size_t first, std::size_t last) const {
        return tokens_[last].at + word(last).size() - tokens_[first].at;
    }
    void take_out(std::size_t first, std::size_t last) {
        unit_.name.replace(tokens_[first].at, length(first, last), length(first, last), ' ');
        taken_to_ = last + 1;
    }

    /// The Green Howards and the Alder Veterans have no grade. It needs two signs of standing apart from the name.
    bool take_grade(std::size_t i) {
        if (i == 0 || !unit_.grade.empty() || !grade_meant(word(i))) return false;
        const std::array signs{set_off(i) || i == taken_to_, word(i) == lowered(word(i)),
                               ends_part(i) || starts_with_digit(word(i + 1))};
        if (std::ranges::count(signs, true) < 2) return false;
        unit_.grade = word(i);
        take_out(i, i);
        return true;
    }

    void take_size(std::size_t first) {
        std::size_t last = among(lowered(word(first)), "c. ca. about approx approx.") ? first + 1 : first;
        if (set_off(first) && !set_off(last + 1) && word(last + 1).size() == 3 && starts_with_digit(word(last + 1)))
            ++last;
        if (last >= tokens_.size()) return;
        const std::string count = text_.substr(tokens_[first].at, length(first, last));
        if (!count_in(count)) return;
        std::optional<Role> role = set_off(last + 1) ? std::nullopt : size_named(word(last + 1));
        if (role) {
            // A "6 Gun Battery" is called so.
            ++last;
            const bool in_name = !ends_part(last) && !starts_with_digit(word(last + 1)) && word(last + 1) != "of";
            if (in_name && role != Role::stands && role != Role::figures) return;
        } else {
            if (first == 0 || !ends_part(last)) return;
            if (first > taken_to_ && set_off(first - 1) && size_named(word(first - 1))) {
                role = size_named(word(--first));
            } else if (!set_off(first) && (count_in(count) < 200 || says("usual.number", word(first - 1)))) {
                return;  // "Hussars Nr. 7" has a number, and no strength.
            }
        }
        std::string& size = role == Role::stands    ? unit_.stands
                            : role == Role::figures ? unit_.figures
                            : role == Role::guns    ? unit_.guns
                                                    : unit_.strength;
        if (!size.empty()) return;
        size = count;
        take_out(first, last);
    }

    const std::string& text_;
    std::vector<Token> tokens_;
    UnitRow unit_;
    std::size_t taken_to_ = 0;
};

}  // namespace

std::string without_markup(std::string text) {
    for (const char* tag : {"[b]", "[/b]", "[i]", "[/i]", "[u]", "[/u]", "[list]", "[/list]"})
        replace_all(text, tag, "");
    for (std::size_t at = 0, end = 0; (at = text.find("[[", at)) != nowhere && (end = text.find("]]", at)) != nowhere;)
        text.erase(end, 2).erase(at, text.find_last_of("[|", end - 1) + 1 - at);
    for (std::size_t at = 0, end = 0; (at = text.find("](", at)) != nowhere && (end = text.find(')', at)) != nowhere;) {
        text.erase(at, end + 1 - at);
        if (const std::size_t open = text.rfind('[', at); open != nowhere) text.erase(open, 1);
    }
    for (const std::string_view mark : {"**", "__", "'''", "''", "`", "*", "_"}) {
        for (std::size_t at = 0, end = 0;
             (at = text.find(mark, at)) != nowhere && (end = text.find(mark, at + mark.size())) != nowhere;) {
            if (mark == "_" && at > 0 && text[at - 1] != ' ') break;
            text.erase(end, mark.size()).erase(at, mark.size());
        }
    }
    return text;
}

TextLine text_line(std::string_view raw) {
    TextLine line;
    for (std::size_t before = 0; before != raw.size();) {
        before = raw.size();
        for (const std::string_view margin : {" ", "\t", "\u00A0", "- ", "+ ", "> ", "•", "◦", "· ", "– ", "[*]"}) {
            if (!raw.starts_with(margin)) continue;
            raw.remove_prefix(margin.size());
            line.indent += margin == "\t" ? 8U : margin == " " || margin == "\u00A0" ? 1U : 2U;
        }
        // A wiki's bullets, unless they open emphasis.
        const std::size_t marks = std::min(raw.find_first_not_of("*:"), raw.size());
        if (!raw.substr(marks).starts_with(' ') && raw.find('*', marks) != nowhere) continue;
        raw.remove_prefix(marks);
        line.indent += 2 * marks;
    }
    // "1." counts the lines of a Markdown list, but is part of "1. Husaren".
    if (const std::size_t digits = raw.find_first_not_of("0123456789");
        digits > 0 && digits < 3 && (raw.substr(digits, 2) == ". " || raw.substr(digits, 2) == ") ")) {
        const std::string_view rest = raw.substr(digits + 2);
        if (starts_with_digit(rest) || !(says("words.numbered", rest) || level_named(rest.substr(0, rest.find(' '))))) {
            raw = rest;
            line.indent += 2;
        }
    }
    const std::size_t marks = std::min(raw.find_first_not_of("#="), raw.size());
    if (marks > 0 && marks < raw.size() && (marks > 1 || !starts_with_digit(raw.substr(1)))) {
        line.rank = marks;
        raw = raw.substr(marks, raw.find_last_not_of("#= ") + 1 - marks);
    }
    std::string text = without_markup(std::string(raw));
    const std::string whole = on_one_line(raw);
    line.stressed = (whole.starts_with("**") && whole.ends_with("**")) ||
                    (whole.starts_with("[b]") && whole.ends_with(']')) ||
                    (whole.starts_with("'''") && whole.ends_with("'''"));
    for (std::size_t at = 0; (at = text.find("   ", at)) != nowhere;) text[at] = '\t';
    replace_all(text, "（", "(");
    replace_all(text, "）", ")");
    std::vector<std::string> parts;
    for (std::size_t at = 0; at <= text.size(); at = std::min(text.find('\t', at), text.size()) + 1)
        parts.push_back(on_one_line(text.substr(at, text.find('\t', at) - at)));
    line.text = joined(parts, "\t");
    if (line.text.ends_with(':')) {
        line.text.pop_back();
        line.stressed = true;
    }
    return line;
}

UnitRow unit_in(const std::string& text) {
    return DetailTaker(text).take();
}

std::vector<UnitRow> units_in(const std::string& text, bool after_formation) {
    std::vector<std::string> parts;  // Cut at each comma or semicolon outside brackets that a name follows.
    int depth = 0;
    for (std::size_t at = 0, from = 0; at <= text.size(); ++at) {
        depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
        if (at < text.size() && (depth > 0 || !among(text.substr(at, 1), ", ;") || text[at + 1] != ' ')) continue;
        const std::string part = text.substr(from, at - from);
        if (parts.empty() || unit_in("x" + part).name != "x") parts.emplace_back();
        parts.back() += part;
        from = at;
    }
    std::vector<UnitRow> units{unit_in(parts[0])};
    std::string open = parts[0];
    for (const std::string& part : std::span(parts).subspan(1)) {
        const UnitRow next = unit_in(part.substr(2));
        const bool titled = after_formation && next.name != lowered(next.name) && !is_commander(next);
        // "2nd Battalion, 9th Foot" is one.
        const bool unfinished =
            words_of(open).size() == 2 && says("words.battalion", open) && !says("words.battalion", part);
        if (units.back().is_sized() ? next.is_sized() || titled : titled && !unfinished) {
            open = part.substr(2);
            units.push_back(next);
        } else {
            units.back() = unit_in(open += part);
        }
    }
    return units;
}

}  // namespace adjutant::army
