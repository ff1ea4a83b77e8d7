// Reads an Excel workbook.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <filesystem>
#include <map>

#include "core/army/package.h"
#include "core/text/text_file.h"

namespace adjutant::army {
namespace {

struct Link {
    std::string kind;  ///< "worksheet", "styles".
    std::string part;
};
using Links = std::map<std::string, Link, std::less<>>;

/// The parts that `from` refers to, by their ids. An empty name is the package's own.
Links links_of(const Package& package, const std::string& from) {
    const std::string folder = from.substr(0, from.rfind('/') + 1);
    const pugi::xml_document list = package.part(folder + "_rels/" + from.substr(folder.size()) + ".rels");
    Links links;
    for (const pugi::xml_node link : elements_in(list, "Relationship")) {
        const std::string_view type = attribute_of(link, "Type");
        const std::string target(attribute_of(link, "Target"));
        if (!is_utf8(target)) package.refuse_as_damaged();
        const std::u8string part = path_from(target.starts_with('/') ? target.substr(1) : folder + target)
                                       .lexically_normal()
                                       .generic_u8string();
        links[std::string(attribute_of(link, "Id"))] = {std::string(type.substr(type.rfind('/') + 1)),
                                                        {part.begin(), part.end()}};
    }
    return links;
}

std::string part_of_kind(const Links& links, std::string_view kind) {
    for (const auto& [id, link] : links) {
        if (link.kind == kind) return link.part;
    }
    return {};
}

/// XLSX writes a character that XML cannot hold as _x000B_, and the start of such a text as _x005F_.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at, 7);
        unsigned code = 0;
        const bool escape = rest.size() == 7 && rest.starts_with("_x00") && rest.ends_with('_') &&
                            std::from_chars(&rest[4], &rest[6], code, 16).ptr == &rest[6] && code < 0x80;
        plain += escape ? static_cast<char>(code) : text[at];
        if (escape) at += 6;
    }
    return plain;
}

/// What the <v> and <t> elements hold, but not the <t> of a guide to pronunciation.
std::string xlsx_text(pugi::xml_node holder) {
    std::string text;
    for (pugi::xml_node node = holder.first_child(); !node.empty();) {
        const std::string_view name = local_name(node.name());
        if (name == "t" || name == "v") text += node.text().get();
        node = next_in(holder, node, name == "rPh");
    }
    return unescaped(text);
}

/// Whether a number format has a day, a month, a year or an hour outside its quotes and brackets.
bool shows_date(std::string_view code) {
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '"' || code[at] == '[') {
            at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
        } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
            ++at;
        } else if (std::string_view("dmyhDMYH").find(code[at]) != std::string_view::npos) {
            return true;
        }
    }
    return false;
}

/// For each cell style, whether it shows a number as a date.
std::vector<bool> date_styles(const pugi::xml_document& styles) {
    std::map<std::size_t, bool> own;
    for (const pugi::xml_node format : elements_in(styles, "numFmt"))
        own.emplace(count_from(attribute_of(format, "numFmtId"), 0), shows_date(attribute_of(format, "formatCode")));
    std::vector<bool> dates;
    for (const pugi::xml_node list : elements_in(styles, "cellXfs")) {
        for (const pugi::xml_node style : elements_in(list, "xf")) {
            const std::size_t id = count_from(attribute_of(style, "numFmtId"), 0);
            const bool built_in =
                (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
            dates.push_back(own.contains(id) ? own[id] : built_in);
        }
    }
    return dates;
}

bool is_true(std::string_view flag) {
    return flag == "1" || flag == "true";
}

class XlsxReader {
public:
    XlsxReader(const Package& package, const pugi::xml_document& book, const Links& links, WorkbookBuilder& builder)
        : package_(package), builder_(builder), dates_(date_styles(package.part(part_of_kind(links, "styles")))) {
        const pugi::xml_document strings = package.part(part_of_kind(links, "sharedStrings"));
        for (const pugi::xml_node item : elements_in(strings, "si")) strings_.push_back(xlsx_text(item));
        for (const pugi::xml_node settings : elements_in(book, "workbookPr")) {
            if (is_true(attribute_of(settings, "date1904"))) first_day_ = std::chrono::year(1904) / 1 / 1;
        }
    }

    void read_sheet(const std::string& part) {
        const pugi::xml_document sheet = package_.part(part);
        if (sheet.document_element().empty()) package_.refuse_as_damaged();
        std::size_t row = 0;  // From 1, as in the file.
        for (const pugi::xml_node line : elements_in(sheet, "row")) {
            row = count_from(attribute_of(line, "r"), row + 1);
            std::size_t column = 0;
            for (const pugi::xml_node cell : elements_in(line, "c")) {
                column = column_from(attribute_of(cell, "r")).value_or(column);
                read_cell(cell, row - 1, column++);
            }
            if (is_true(attribute_of(line, "hidden"))) builder_.hide_row(row - 1);
        }
        for (const pugi::xml_node merged : elements_in(sheet, "mergeCell")) {
            const std::string_view range = attribute_of(merged, "ref");
            const auto row_of = [](std::string_view cell) {
                return count_from(cell.substr(std::min(cell.find_first_of("0123456789"), cell.size())), 0);
            };
            const std::size_t first = row_of(range.substr(0, range.find(':')));
            const std::size_t last = row_of(range.substr(range.find(':') + 1));
            if (const auto column = column_from(range); column && first > 0 && last > first)
                builder_.merge_down(first - 1, *column, last - first + 1);
        }
    }

private:
    void read_cell(pugi::xml_node cell, std::size_t row, std::size_t column) {
        const std::string value = xlsx_text(cell);
        if (value.empty()) return;
        const std::string_view type = attribute_of(cell, "t");
        if (type == "e") return builder_.put_error(row, column, value);
        if (type == "d") return builder_.put_date(row, column, value.substr(0, value.find('T')));
        if (type == "s") {
            const std::size_t index = count_from(value, strings_.size());
            if (index >= strings_.size()) package_.refuse_as_damaged();
            return builder_.put(row, column, strings_[index]);
        }
        if (!type.empty() && type != "n") return builder_.put(row, column, value);
        constexpr std::size_t last_day = 2'958'465;
        const std::size_t style = count_from(attribute_of(cell, "s"), 0);
        const std::size_t days = count_from(value, last_day + 1);
        if (style >= dates_.size() || !dates_[style] || days > last_day) return builder_.put_number(row, column, value);
        const std::chrono::year_month_day date(first_day_ + std::chrono::days(static_cast<int>(days)));
        builder_.put_date(row, column,
                          fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                                      static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day())));
    }

    const Package& package_;
    WorkbookBuilder& builder_;
    std::vector<bool> dates_;
    std::vector<std::string> strings_;
    std::chrono::sys_days first_day_ = std::chrono::year(1899) / 12 / 30;
};

}  // namespace

bool read_xlsx(const Package& package, WorkbookBuilder& builder) {
    std::string name = part_of_kind(links_of(package, ""), "officeDocument");
    if (name.empty()) name = "xl/workbook.xml";
    if (name.ends_with(".bin")) return false;
    const pugi::xml_document book = package.part(name);
    if (local_name(book.document_element().name()) != "workbook") return false;
    const Links links = links_of(package, name);
    XlsxReader reader(package, book, links, builder);
    for (const pugi::xml_node sheet : elements_in(book, "sheet")) {
        const auto link = links.find(attribute_of(sheet, "id"));
        if (link == links.end() || link->second.kind != "worksheet") continue;
        const std::string_view state = attribute_of(sheet, "state");
        builder.begin_sheet(attribute_of(sheet, "name"), state == "hidden" || state == "veryHidden");
        reader.read_sheet(link->second.part);
    }
    return true;
}

}  // namespace adjutant::army
