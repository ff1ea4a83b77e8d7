#include "core/text/text_file.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "core/text/csv.h"
#include "core/text/errors.h"

namespace adjutant {
namespace {

std::string with_line_feeds(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r') {
            result += text[i];
        } else if (i + 1 == text.size() || text[i + 1] != '\n') {
            result += '\n';
        }
    }
    return result;
}

[[noreturn]] void refuse_as_not_text(std::string_view source) {
    throw InputError(fmt::format("{} is not a text file. Check that it is the right file.", source));
}

[[noreturn]] void refuse_size(std::string_view source, std::size_t most) {
    throw InputError(fmt::format("{} is larger than the limit of {} MB. Check that it is the right file, or split it.",
                                 source, most >> 20U));
}

}  // namespace

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path path_from(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

void require_file(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        throw InputError(fmt::format("There is no file {}. Check its name and folder.", path_text(file)));
    }
    if (error) throw InputError(fmt::format("{} cannot be read: {}.", path_text(file), error.message()));
    if (!is_regular_file(status)) {
        throw InputError(fmt::format("{} is a folder or a device. Name an ordinary file.", path_text(file)));
    }
}

std::string read_bytes(const std::filesystem::path& file, std::size_t most) {
    require_file(file);
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (!error && size > most) refuse_size(path_text(file), most);
    std::ifstream in(file, std::ios::binary);
    std::string bytes(error ? 0 : size, '\0');
    if (error || !in.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        throw InputError(fmt::format("{} cannot be read. Check that you have permission to.", path_text(file)));
    }
    return bytes;
}

Decoded decoded(std::string_view bytes, std::string_view source, std::string_view encoding) {
    if (bytes.size() > limits::text_bytes) refuse_size(source, limits::text_bytes);
    if (bytes.empty()) return {};
    UErrorCode status = U_ZERO_ERROR;
    std::string name(encoding);
    bool certain = true;
    if (name.empty()) {
        const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
        ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
        const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
        if (match == nullptr) refuse_as_not_text(source);
        name = ucsdet_getName(match, &status);
        certain = name.starts_with("UTF-") && ucsdet_getConfidence(match, &status) >= 80;
    }
    const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
    if (U_FAILURE(status) != 0) {
        throw InputError(fmt::format("{} cannot be read as \"{}\". Name its encoding, such as Windows-1250.", source,
                                     excerpt(name)));
    }
    std::string text;
    icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(), status)
        .toUTF8String(text);
    if (text.find('\0') != std::string::npos) refuse_as_not_text(source);
    if (!encoding.empty() && text.find("\uFFFD") != std::string::npos && !is_utf8(bytes)) {
        throw InputError(
            fmt::format("{} is not in the encoding {}. Name another, such as Windows-1250.", source, name));
    }
    Decoded result;
    if (!certain && text != bytes)
        result.note = fmt::format(
            "{} was read as {}. If its accents look wrong, save it as UTF-8 with a byte order mark.", source, name);
    if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
    if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS editors.
    result.text = with_line_feeds(text);
    return result;
}

Decoded read_text(const std::filesystem::path& file) {
    return decoded(read_bytes(file, limits::text_bytes), path_text(file));
}

std::string excerpt(std::string_view text) {
    std::size_t end = std::min(text.size(), std::size_t{60});
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    std::string shown(text.substr(0, end));
    std::ranges::replace_if(shown, [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
    return end < text.size() ? shown + "…" : shown;
}

}  // namespace adjutant
