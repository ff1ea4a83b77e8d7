#include <fmt/core.h>
#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "core/army/formats.h"
#include "core/model/limits.h"
#include "core/text/text_file.h"

namespace adjutant::army {
namespace {

/// Nothing if the encoding is unknown, or the bytes are not in it.
std::optional<std::string> converted(std::string_view bytes, const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string input(bytes);
    std::string output(4 * input.size(), '\0');
    char* from = input.data();
    char* to = output.data();
    std::size_t unread = input.size();
    std::size_t room = output.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    output.resize(output.size() - room);
    return unread == 0 ? std::optional(std::move(output)) : std::nullopt;
}

std::string detected_encoding(std::string_view bytes) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

bool is_high(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80;
}

/// Whole words of bytes beyond ASCII mean another alphabet. Latin ones have an accent here and there.
bool is_another_alphabet(std::string_view bytes) {
    return !std::ranges::search_n(bytes, 4, true, {}, is_high).empty();
}

/// How many times a sign or a capital stands inside a word, as happens to accents in the wrong encoding.
int oddities_in(std::string_view text) {
    constexpr std::string_view small = "ßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýÿœšžąćęłńśźżčďěňřťůőűăşţ’–—\u00A0";
    constexpr std::string_view capital = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŒŠŽĄĆĘŁŃŚŹŻČĎĚŇŘŤŐŰ“‘„«";
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    int oddities = 0;
    for (std::size_t i = 1; i + 3 < text.size(); ++i) {
        const auto lead = static_cast<unsigned char>(text[i]);
        if (lead < 0xC0) continue;
        const std::string_view letter = text.substr(i, lead < 0xE0 ? 2 : 3);
        if (small.find(letter) != std::string_view::npos) continue;
        const bool after_letter = is_small(text[i - 1]) || (text[i - 1] >= 'A' && text[i - 1] <= 'Z');
        const bool may_begin = capital.find(letter) != std::string_view::npos;
        if (is_small(text[i + letter.size()]) && (after_letter || !may_begin)) ++oddities;
    }
    return oddities;
}

/// uchardet tells alphabets apart well, but a list of names is too little for it to choose among the Latin encodings.
std::string likeliest_encoding(std::string_view bytes) {
    constexpr std::size_t sample_bytes = 1 << 20;
    const std::string_view sample = bytes.substr(0, sample_bytes);
    if (is_another_alphabet(sample)) {
        std::string detected = detected_encoding(sample);
        if (!detected.empty() && converted(bytes, detected)) return detected;
    }
    std::string best = "ISO-8859-1";
    std::optional<int> fewest;
    for (const char* encoding : {"Windows-1252", "Windows-1250", "Macintosh", "CP850"}) {
        const std::optional<std::string> text = converted(sample, encoding);
        if (!text) continue;
        const int oddities = oddities_in(*text);
        if (fewest && oddities >= *fewest) continue;
        best = encoding;
        fewest = oddities;
    }
    return best;
}

}  // namespace

std::string text_in(std::string_view bytes, std::string_view encoding, WorkbookBuilder& builder) {
    // decoded() reads Unicode, and refuses what is too long or is not text.
    const bool needs_no_guess = is_utf16(bytes) || bytes.find('\0') != std::string_view::npos || is_utf8(bytes);
    if (bytes.size() > limits::text_bytes || (encoding.empty() && needs_no_guess))
        return decoded(bytes, builder.source());
    const std::string chosen = encoding.empty() ? likeliest_encoding(bytes) : std::string(encoding);
    const std::optional<std::string> text = converted(bytes, chosen);
    if (!text)
        builder.refuse(fmt::format("cannot be read as \"{}\". Name its encoding, such as Windows-1250.", chosen));
    if (encoding.empty()) {
        builder.note(fmt::format("The text was read as {}. If accents look wrong, save it as UTF-8 or give --encoding.",
                                 chosen));
    }
    return decoded(*text, builder.source());
}

}  // namespace adjutant::army
