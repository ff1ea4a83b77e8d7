#include "core/text/file_kind.h"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "core/text/errors.h"
#include "core/text/saving.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

struct KindOfFile {
    std::string_view noun;
    std::string_view endings;  ///< The usual one first, and a space after each.
};

constexpr std::array<KindOfFile, 12> kinds_of_file{{
    {"a battle", ".battle "},
    {"a campaign", ".campaign "},
    {"a scenario", ".toml "},
    {"a rule book", ".rules.toml "},
    {"a campaign's map and forces", ".campaign.toml "},
    {"CSV text", ".csv "},
    {"a PDF", ".pdf "},
    {"a web page", ".html .htm "},
    {"Markdown", ".md "},
    {"a workbook or a document", ".xlsx .xlsm .ods .numbers .docx .odt .rtf "},
    {"a workbook or a document", ".xls .doc "},
    {"something else", ".tsv .json .xml .zip .png .jpg .jpeg .gif .bmp .svg .db .sqlite "},
}};

const KindOfFile& about(FileKind kind) {
    return kinds_of_file[static_cast<std::size_t>(kind)];
}

std::string ending_of(const std::filesystem::path& file) {
    return lowered(path_text(file.extension()));
}

FileKind kind_of_text(const std::filesystem::path& file, std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    text = lowered(text);
    const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
    if (text.starts_with("<!doctypehtml") || text.starts_with("<html")) return FileKind::web_page;
    // House rules have no sides, and a campaign's set-up has forces.
    if (has("[[side")) return has("[[side.force") ? FileKind::theatre : FileKind::scenario;
    if (has("phases=") && has("title=")) return FileKind::rule_book;
    const std::optional<FileKind> named = kind_by_name(file);
    if (named == FileKind::scenario) return has("title=") ? FileKind::scenario : FileKind::other;
    if (named == FileKind::csv || named == FileKind::markdown || named == FileKind::web_page) return *named;
    return text.starts_with("side,") ? FileKind::csv : FileKind::other;
}

}  // namespace

std::optional<std::string> first_bytes(const std::filesystem::path& file, std::size_t count) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
    std::ifstream in(file, std::ios::binary);
    if (!in) return std::nullopt;
    std::string bytes(count, '\0');
    in.read(bytes.data(), static_cast<std::streamsize>(count));
    bytes.resize(static_cast<std::size_t>(in.gcount()));
    return bytes;
}

std::optional<FileKind> kind_by_name(const std::filesystem::path& file) {
    if (!file.has_extension()) return std::nullopt;
    for (std::size_t i = 0; i < kinds_of_file.size(); ++i) {
        if (kinds_of_file[i].endings.find(ending_of(file) + ' ') != std::string_view::npos)
            return static_cast<FileKind>(i);
    }
    return std::nullopt;
}

std::optional<std::int32_t> database_id(std::string_view bytes) {
    constexpr std::string_view sqlite = "SQLite format 3";
    constexpr std::size_t application_id_at = 68;
    if (bytes.empty() || !sqlite.starts_with(bytes.substr(0, sqlite.size()))) return std::nullopt;
    std::uint32_t id = 0;
    for (const char byte : bytes.substr(std::min(application_id_at, bytes.size()), 4))
        id = id << 8U | static_cast<unsigned char>(byte);
    return static_cast<std::int32_t>(id);
}

std::optional<FileKind> kind_by_signature(std::string_view bytes) {
    if (bytes.starts_with("%PDF")) return FileKind::pdf;
    if (bytes.starts_with("PK\x03\x04")) return FileKind::workbook;
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) return FileKind::old_workbook;
    const std::optional<std::int32_t> id = database_id(bytes);
    if (!id) return std::nullopt;
    return id == battle_file_id ? FileKind::battle : id == campaign_file_id ? FileKind::campaign : FileKind::other;
}

std::optional<FileKind> kind_of(const std::filesystem::path& file) {
    constexpr std::size_t enough = std::size_t{1} << 20U;
    std::error_code error;
    if (!std::filesystem::exists(file, error)) return std::nullopt;
    std::optional<std::string> start = first_bytes(file, enough);
    if (!start) return FileKind::other;
    if (start->empty()) return std::nullopt;
    if (const std::optional<FileKind> marked = kind_by_signature(*start)) return marked;
    // The last letter may have been cut in two.
    if (start->size() == enough) start->resize(start->find_last_of("\n =") + 1);
    try {
        return kind_of_text(file, decoded(*start, "").text);
    } catch (const InputError&) {
        return FileKind::other;
    }
}

std::optional<FileKind> kind_to_open(const std::filesystem::path& file) {
    const std::optional<FileKind> held = kind_of(file);
    const bool ours = held && *held <= FileKind::theatre;
    return ours ? held : kind_by_name(file);
}

std::string_view usual_ending(FileKind kind) {
    return about(kind).endings.substr(0, about(kind).endings.find(' '));
}

void require_replaceable(const std::filesystem::path& file, FileKind kind) {
    const std::string name = path_text(file);
    const std::string_view noun = about(kind).noun;
    std::error_code error;
    if (std::filesystem::is_regular_file(file, error)) {
        if (const std::optional<FileKind> held = kind_of(file); held && held != kind) {
            throw InputError(fmt::format("{} holds {}, and {} would destroy it. Choose another name.", name,
                                         about(*held).noun, noun));
        }
        if (is_marked_read_only(file)) throw InputError(fmt::format("{} is read-only. Choose another name.", name));
    }
    const FileKind named_as = kind == FileKind::rule_book || kind == FileKind::theatre ? FileKind::scenario : kind;
    const bool is_text = named_as == FileKind::scenario || kind == FileKind::csv || kind == FileKind::markdown;
    if (kind_by_name(file).value_or(named_as) != named_as || (ending_of(file) == ".txt" && !is_text)) {
        throw InputError(fmt::format("This writes {}, and {} is the name of another kind of file. End it in {}.", noun,
                                     name, usual_ending(kind)));
    }
}

}  // namespace adjutant
