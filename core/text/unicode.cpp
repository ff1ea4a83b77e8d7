#include "core/text/unicode.h"

#include <unicode/locid.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>

namespace adjutant {
namespace {

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

icu::UnicodeString to_icu(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string from_icu(const icu::UnicodeString& letters) {
    std::string text;
    return letters.toUTF8String(text);
}

/// Takes off accents, also those such as the stroke of Ł that Unicode does not treat as one.
const icu::Transliterator& to_plain_letters() {
    static const std::unique_ptr<const icu::Transliterator> plain = [] {
        UErrorCode status = U_ZERO_ERROR;
        return std::unique_ptr<const icu::Transliterator>(
            icu::Transliterator::createInstance(u"Latin-ASCII", UTRANS_FORWARD, status));
    }();
    if (!plain) throw std::runtime_error("ICU's data is missing. Install the library again.");
    return *plain;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string lowered(std::string_view text) {
    return from_icu(to_icu(text).toLower(icu::Locale::getRoot()));
}

std::string capitalized(std::string_view text) {
    icu::UnicodeString letters = to_icu(text);
    if (!text.empty()) letters.replace(0, letters.moveIndex32(0, 1), u_totitle(letters.char32At(0)));
    return from_icu(letters);
}

std::string folded(std::string_view name) {
    icu::UnicodeString letters = to_icu(name);
    // The transliterator is slow, and has nothing to do in most names.
    if (!is_ascii(name)) to_plain_letters().transliterate(letters);
    std::string key = from_icu(letters.foldCase());
    if (key.size() > 1 && key.ends_with('.')) key.pop_back();
    return key;
}

std::string on_one_line(std::string_view text) {
    constexpr UChar32 wide_to_narrow = -0xFEE0;
    const icu::UnicodeString letters = to_icu(text);
    icu::UnicodeString line;
    for (std::int32_t at = 0; at < letters.length(); at = letters.moveIndex32(at, 1)) {
        const UChar32 letter = letters.char32At(at);
        const bool blank = u_isUWhiteSpace(letter) != 0 || u_charType(letter) == U_CONTROL_CHAR || letter == 0x200B ||
                           letter == 0xFEFF;
        if (!blank) {
            const bool wide = letter > 0xFF00 && letter < 0xFF5F && u_isalnum(letter) != 0;
            line.append(wide ? letter + wide_to_narrow : letter);
        } else if (line.length() > 0 && line.charAt(line.length() - 1) != u' ') {
            line.append(u' ');
        }
    }
    return from_icu(line.trim());
}

}  // namespace adjutant
