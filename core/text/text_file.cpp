#include "core/text/text_file.h"

#include <fmt/format.h>
#include <magic.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <memory>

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
    throw InputError(
        fmt::format("{} is not a text file. Check that it is the right file, and if so save it as UTF-8.", source));
}

[[noreturn]] void refuse_size(std::string_view source, std::size_t most) {
    throw InputError(fmt::format("{} is larger than the limit of {} MB. Check that it is the right file, or split it.",
                                 source, most >> 20U));
}

constexpr std::string_view western = "Windows-1252";
constexpr char dos_end_mark = '\x1A';

/// What libmagic calls these bytes, by ICU's name for it.
std::string encoding_of(std::string_view bytes) {
#ifdef _WIN32
    constexpr const char* empty_database = "NUL";
#else
    constexpr const char* empty_database = "/dev/null";
#endif
    constexpr int encoding_alone = MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING);
    const std::unique_ptr<magic_set, void (*)(magic_t)> magic(magic_open(MAGIC_NONE), magic_close);
    if (bytes.ends_with(dos_end_mark)) bytes.remove_suffix(1);
    // Loading NUL clears the flags, so they are set after it.
    const bool ready = magic && magic_load(magic.get(), empty_database) == 0 &&
                       magic_setflags(magic.get(), encoding_alone) == 0 &&
                       magic_setparam(magic.get(), MAGIC_PARAM_ENCODING_MAX, &limits::text_bytes) == 0;
    const char* found = ready ? magic_buffer(magic.get(), bytes.data(), bytes.size()) : nullptr;
    if (found == nullptr) throw std::runtime_error("libmagic is not working. Install the library again.");
    const std::string_view name = found;
    if (name.starts_with("utf-16") || name.starts_with("utf-32")) return found;
    // Windows' ellipsis passes for ASCII. A control character makes any text "binary" or "ebcdic".
    return std::string(name == "iso-8859-1" || name == "unknown-8bit" || name == "us-ascii" ? western : "UTF-8");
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
    const std::string name = encoding.empty() ? encoding_of(bytes) : std::string(encoding);
    const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
    if (U_FAILURE(status) != 0) {
        throw InputError(fmt::format("{} cannot be read as \"{}\". Name its encoding, such as Windows-1250.", source,
                                     excerpt(name)));
    }
    std::string text;
    icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(), status)
        .toUTF8String(text);
    if (text.find('\0') != std::string::npos) refuse_as_not_text(source);
    if (text.find("\uFFFD") != std::string::npos && !is_utf8(bytes)) {
        if (!encoding.empty())
            throw InputError(
                fmt::format("{} is not in the encoding {}. Name another, such as Windows-1250.", source, name));
        if (name == "UTF-8") refuse_as_not_text(source);
    }
    Decoded result;
    if (encoding.empty() && name == western && text != bytes)
        result.note = fmt::format("{} was read as {}. If its accents look wrong, save it as UTF-8.", source, name);
    if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
    if (text.ends_with(dos_end_mark)) text.pop_back();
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
