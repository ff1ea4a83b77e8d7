#include "core/text/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "core/text/errors.h"

namespace adjutant {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

unsigned byte_at(std::string_view bytes, std::size_t position) {
    return static_cast<unsigned char>(bytes[position]);
}

void append_utf8(std::string& text, char32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> lead{0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead[static_cast<std::size_t>(following)] | code >> (6 * following));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80U | (code >> shift & 0x3FU));
    }
}

std::string from_utf16(std::string_view bytes) {
    const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes[0] == '\0';
    const auto unit_at = [&](std::size_t i) -> char32_t {
        if (i + 1 >= bytes.size()) return replacement_character;
        return byte_at(bytes, big_endian ? i : i + 1) << 8U | byte_at(bytes, big_endian ? i + 1 : i);
    };
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        char32_t code = unit_at(i);
        if ((code & 0xFC00U) == 0xD800U && (unit_at(i + 2) & 0xFC00U) == 0xDC00U) {
            i += 2;
            code = 0x10000U + ((code & 0x3FFU) << 10U | (unit_at(i) & 0x3FFU));
        } else if ((code & 0xF800U) == 0xD800U) {
            code = replacement_character;
        }
        append_utf8(text, code);
    }
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    // Where it differs from Latin-1, from 0x80 on.
    constexpr std::u32string_view upper = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const unsigned byte = byte_at(bytes, i);
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : static_cast<char32_t>(byte));
    }
    return text;
}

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

bool is_utf8(std::string_view bytes) {
    constexpr std::array<unsigned, 4> smallest{0, 0x80, 0x800, 0x10000};
    for (std::size_t i = 0; i < bytes.size();) {
        const unsigned lead = byte_at(bytes, i++);
        if (lead < 0x80) continue;
        if (lead < 0xC0 || lead > 0xF4) return false;
        const std::size_t following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        unsigned code = lead & 0x3FU >> following;
        for (std::size_t n = 0; n < following; ++n, ++i) {
            if (i == bytes.size() || (byte_at(bytes, i) & 0xC0U) != 0x80U) return false;
            code = code << 6U | (byte_at(bytes, i) & 0x3FU);
        }
        if (code < smallest[following] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
    }
    return true;
}

bool is_utf16(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
    // Without a mark, it shows by starting with two Latin letters that each have a zero byte.
    const auto zero = [&](std::size_t i) { return bytes[i] == '\0'; };
    return bytes.size() >= 4 && zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3);
}

std::string decoded(std::string_view bytes, std::string_view source) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (bytes.size() > limits::text_bytes) refuse_size(source, limits::text_bytes);
    std::string text = is_utf16(bytes) ? from_utf16(bytes) : std::string(bytes);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (text.find('\0') != std::string::npos) {
        throw InputError(fmt::format("{} is not a text file. Check that it is the right file.", source));
    }
    if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS editors.
    return with_line_feeds(is_utf8(text) ? text : from_windows_1252(text));
}

std::string excerpt(std::string_view text) {
    std::size_t end = std::min(text.size(), std::size_t{60});
    while (end > 0 && end < text.size() && (byte_at(text, end) & 0xC0U) == 0x80U) --end;
    std::string shown(text.substr(0, end));
    std::ranges::replace_if(shown, [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
    return end < text.size() ? shown + "…" : shown;
}

}  // namespace adjutant
