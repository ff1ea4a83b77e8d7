// Reads an OpenDocument spreadsheet.
#include <set>

#include "core/army/package.h"
#include "core/army/vocabulary.h"

namespace adjutant::army {
namespace {

/// The cell's own paragraphs, without the comments and drawings that are anchored in it.
std::string ods_text(pugi::xml_node cell) {
    std::string text;
    for (pugi::xml_node node = cell.first_child(); !node.empty();) {
        const std::string_view name = local_name(node.name());
        const bool is_paragraph = name == "p" || name == "h";
        const bool skipped = is_paragraph != (node.parent() == cell) || name == "annotation" || name == "frame";
        if (!skipped) text += is_paragraph || among(name, "s tab line-break") ? " " : node.value();
        node = next_in(cell, node, skipped);
    }
    return text;
}

struct Merge {
    std::size_t row;
    std::size_t column;
    std::size_t rows;
};

void read_ods_row(pugi::xml_node line, std::size_t first, std::size_t rows, std::vector<Merge>& merges,
                  WorkbookBuilder& builder) {
    std::size_t column = 0;
    bool filled = false;
    for (const pugi::xml_node cell : line.children()) {
        if (!among(local_name(cell.name()), "table-cell covered-table-cell")) continue;
        const std::size_t columns = count_from(attribute_of(cell, "number-columns-repeated"), 1);
        std::string text = ods_text(cell);
        auto put = &WorkbookBuilder::put;
        const auto says_error = [](pugi::xml_attribute each) {
            return local_name(each.name()) == "value-type" && std::string_view(each.value()) == "error";
        };
        if (!cell.find_attribute(says_error).empty()) {
            put = &WorkbookBuilder::put_error;
        } else if (const std::string_view date = attribute_of(cell, "date-value"); !date.empty()) {
            put = &WorkbookBuilder::put_date;
            text = date.substr(0, date.find('T'));
        } else if (!attribute_of(cell, "time-value").empty()) {
            put = &WorkbookBuilder::put_date;
        } else if (const std::string_view number = attribute_of(cell, "value");
                   !number.empty() && !text.starts_with(" #")) {
            put = &WorkbookBuilder::put_number;
            text = number;
        }
        if (text.find_first_not_of(" \t\r\n") != std::string::npos) {
            filled = filled || columns > 0;
            for (std::size_t n = 0; n < rows * columns; ++n)
                (builder.*put)(first + n / columns, column + n % columns, text);
            if (const std::size_t spanned = count_from(attribute_of(cell, "number-rows-spanned"), 1); spanned > 1)
                merges.push_back({first, column, spanned});
        }
        column += columns;
    }
    if (!filled || !among(attribute_of(line, "visibility"), "collapse filter")) return;
    for (std::size_t row = first; row < first + rows; ++row) builder.hide_row(row);
}

}  // namespace

bool read_ods(const Package& package, WorkbookBuilder& builder) {
    const pugi::xml_document content = package.part("content.xml");
    if (content.document_element().empty()) return false;
    std::set<std::string_view> hidden_styles;
    for (const pugi::xml_node style : elements_in(content, "table-properties")) {
        if (attribute_of(style, "display") == "false") hidden_styles.insert(attribute_of(style.parent(), "name"));
    }
    for (const pugi::xml_node table : elements_in(content, "table")) {
        builder.begin_sheet(attribute_of(table, "name"), hidden_styles.contains(attribute_of(table, "style-name")));
        std::size_t row = 0;
        std::vector<Merge> merges;
        for (const pugi::xml_node line : elements_in(table, "table-row")) {
            const std::size_t rows = count_from(attribute_of(line, "number-rows-repeated"), 1);
            read_ods_row(line, row, rows, merges, builder);
            row += rows;
        }
        for (const Merge& merge : merges) builder.merge_down(merge.row, merge.column, merge.rows);
    }
    return true;
}

}  // namespace adjutant::army
