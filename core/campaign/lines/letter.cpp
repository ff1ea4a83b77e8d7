#include "core/campaign/lines/letter.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <sstream>

#include "core/play/lines/tokenizer.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr std::size_t longest_letter = 1'000'000;
constexpr std::size_t mail_width = 70;

/// Without invisible marks, and with spaces that part a force's mark or a label from what touches it.
std::string spaced_out(const std::string& line) {
    const icu::UnicodeString letters = icu::UnicodeString::fromUTF8(line);
    icu::UnicodeString kept;
    for (std::int32_t at = 0; at < letters.length(); at = letters.moveIndex32(at, 1)) {
        const UChar32 letter = letters.char32At(at);
        if (u_hasBinaryProperty(letter, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) continue;
        const bool ornament = std::u32string_view(U"\"“”*→•").find(static_cast<char32_t>(letter)) != std::string::npos;
        if (ornament || letter == '[') kept.append(u' ');
        if (!ornament) kept.append(letter);
        if (letter == ']' || letter == ':') kept.append(u' ');
    }
    std::string text;
    return on_one_line(kept.toUTF8String(text));
}

}  // namespace

std::optional<int> force_mark(std::string_view word) {
    return word.starts_with('[') && word.ends_with(']') ? whole_number_in(word.substr(1, word.size() - 2))
                                                        : std::nullopt;
}

std::vector<MailWord> mail_words(std::string_view text) {
    std::vector<MailWord> words;
    std::istringstream lines{std::string(text)};
    std::string above;
    int number = 0;
    for (std::string line; std::getline(lines, line); ++number, above = line) {
        line = spaced_out(line);
        const auto is_quote = [](char letter) { return letter == '>' || letter == '|'; };
        auto depth = static_cast<int>(std::ranges::count_if(line.substr(0, line.find_first_not_of(">| ")), is_quote));
        // Some mail wraps a quoted line, and leaves the rest of it unquoted.
        const bool runs_on = above.ends_with(',') || above.size() + std::min(line.find(' '), line.size()) > mail_width;
        if (runs_on && !words.empty() && words.back().line == number - 1) depth = std::max(depth, words.back().depth);
        std::ranges::replace_if(line, is_quote, ' ');
        std::istringstream parts(line);
        for (std::string part; parts >> part;) {
            const std::string key = force_mark(part) || part[0] == '?' ? part : joined(parts_of(folded(part)), "");
            if (!key.empty()) words.push_back({part, key, depth, number});
            if (key.empty() && !words.empty() && words.back().line == number) words.back().text += ' ' + part;
        }
    }
    return words;
}

void require_plain_letter(std::string_view letter) {
    if (letter.size() > longest_letter || !is_utf8(letter))
        throw InputError("That is too long for a letter, or is not text. Give only the message with the form.");
    // A signature or a link outside the form may hold any of these signs.
    const std::size_t begin = letter.find("BEGIN ORDERS");
    std::string_view form = letter.substr(0, letter.rfind("END OF ORDERS"));
    if (begin < form.size()) form.remove_prefix(begin);
    const auto refuse = [](const char* encoding) {
        throw InputError(fmt::format(
            "That letter is still encoded as {}. Open it in a mail program, and copy the text that it shows.",
            encoding));
    };
    for (const char* sign : {"=20", "=\n", "=\r", "=A0", "=C2=", "=E2=", "=0A", "=3D"}) {
        const std::size_t at = form.find(sign);
        if (at != std::string::npos && (at == 0 || form[at - 1] != '=')) refuse("quoted-printable");
    }
    for (const char* sign : {"<br>", "<br/>", "<br />", "</p>", "</div>", "&gt;", "&nbsp;"}) {
        if (form.find(sign) != std::string::npos) refuse("HTML");
    }
    // "BEGIN ORDERS" in base64, at each of the three places where it can start.
    for (const char* sign : {"QkVHSU4gT1JERVJT", "JFR0lOIE9SREVSU", "CRUdJTiBPUkRFUl"}) {
        if (begin != std::string::npos) break;
        std::string unbroken(letter);
        std::erase_if(unbroken, [](char each) { return each == '\r' || each == '\n'; });
        if (unbroken.find(sign) != std::string::npos) refuse("base64");
    }
}

}  // namespace adjutant::campaign
