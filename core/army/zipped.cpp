#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <orcus/sax_parser.hpp>
#include <orcus/zip_archive.hpp>
#include <orcus/zip_archive_stream.hpp>
#include <utility>

#include "core/army/formats.h"
#include "core/text/errors.h"

// orcus unzips and parses the XML, and the cells are picked out here: its own spreadsheet filters have no limits on
// size, and in ODS they drop repeated rows and the text that a formula gives.
namespace adjutant::army {
namespace {

using Attributes = std::map<std::string, std::string, std::less<>>;

/// Names are given without their namespace.
struct XmlVisitor {
    std::function<void(std::string_view name, Attributes& attributes)> open;
    std::function<void(std::string_view name)> close = [](std::string_view /*name*/) {};
    std::function<void(std::string_view text)> text = [](std::string_view /*text*/) {};
};

class XmlHandler : public orcus::sax_handler {
public:
    explicit XmlHandler(const XmlVisitor& visitor) : visitor_(visitor) {}

    void attribute(const orcus::sax::parser_attribute& found) {
        constexpr std::size_t most_attributes = 200;
        if (attributes_.size() < most_attributes) attributes_[std::string(found.name)] = found.value;
    }
    void start_element(const orcus::sax::parser_element& element) {
        ++depth_;
        visitor_.open(element.name, attributes_);
        attributes_.clear();
    }
    void end_element(const orcus::sax::parser_element& element) {
        --depth_;
        visitor_.close(element.name);
    }
    void characters(std::string_view text, bool /*transient*/) { visitor_.text(text); }
    bool complete() const { return depth_ == 0; }

private:
    const XmlVisitor& visitor_;
    Attributes attributes_;
    int depth_ = 0;
};

/// orcus allocates whatever size the archive's directory claims, so the claims are added up first.
std::size_t claimed_size(std::string_view zip) {
    const auto field = [&](std::size_t at, std::size_t width) {
        std::size_t value = 0;
        for (std::size_t i = width; i-- > 0;) value = value << 8U | static_cast<unsigned char>(zip.at(at + i));
        return value;
    };
    const std::size_t end = zip.rfind("PK\5\6");
    if (end == std::string_view::npos) throw orcus::zip_error("no directory");
    std::size_t total = 0;
    for (std::size_t at = field(end + 16, 4); zip.substr(at).starts_with("PK\1\2");) {
        total += std::max(field(at + 20, 4), field(at + 24, 4));
        at += 46 + field(at + 28, 2) + field(at + 30, 2) + field(at + 32, 2);
    }
    return total;
}

class Package {
public:
    explicit Package(std::string_view bytes)
        : stream_(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()), archive_(&stream_) {
        archive_.load();
    }

    /// Returns false if there is no such part.
    bool visit(std::string_view part, const XmlVisitor& visitor) const {
        std::vector<unsigned char> buffer;
        if (!archive_.read_file_entry(part, buffer)) return false;
        const std::size_t size = static_cast<std::size_t>(std::ranges::find(buffer, 0) - buffer.begin());
        // The parser peeks a few bytes past the end of a text that is cut off.
        buffer.resize(size + 16);
        XmlHandler handler(visitor);
        orcus::sax_parser<XmlHandler>(reinterpret_cast<const char*>(buffer.data()), size, handler).parse();
        if (!handler.complete()) throw orcus::zip_error("cut off");
        return true;
    }

private:
    orcus::zip_archive_stream_blob stream_;
    orcus::zip_archive archive_;
};

std::size_t count_from(std::string_view digits, std::size_t otherwise) {
    std::uint32_t count = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc() ? count : otherwise;
}

/// Gathers what the <v> and <t> elements of XLSX hold, but not the <t> of a guide to pronunciation.
struct XlsxText {
    void open(std::string_view name) {
        phonetic = phonetic || name == "rPh";
        wanted = !phonetic && (name == "t" || name == "v");
    }
    void close(std::string_view name) {
        phonetic = phonetic && name != "rPh";
        wanted = false;
    }
    void add(std::string_view more) {
        if (wanted) text += more;
    }
    std::string take() {
        constexpr std::string_view carriage_return = "_x000D_";
        for (std::size_t at = 0; (at = text.find(carriage_return, at)) != std::string::npos;) {
            text.replace(at, carriage_return.size(), carriage_return.size(), ' ');
        }
        return std::exchange(text, {});
    }

    std::string text;
    bool wanted = false;
    bool phonetic = false;
};

std::vector<std::string> shared_strings(const Package& package, const std::string& part,
                                        const WorkbookBuilder& builder) {
    std::vector<std::string> strings;
    XlsxText text;
    package.visit(part, {[&](std::string_view name, Attributes& /*attributes*/) { text.open(name); },
                         [&](std::string_view name) {
                             text.close(name);
                             if (name == "si") strings.push_back(text.take());
                             if (strings.size() > most_cells) builder.refuse("has too many cells. Split it.");
                         },
                         [&](std::string_view more) { text.add(more); }});
    return strings;
}

void read_xlsx_sheet(const Package& package, const std::string& part, const std::vector<std::string>& strings,
                     WorkbookBuilder& builder) {
    std::size_t row = 0;  // From 1, as in the file.
    std::size_t column = 0;
    bool shared = false;
    XlsxText text;
    const auto open = [&](std::string_view name, Attributes& attributes) {
        text.open(name);
        if (name == "row") {
            row = count_from(attributes["r"], row + 1);
            column = 0;
        } else if (name == "c") {
            column = column_from(attributes["r"]).value_or(column);
            shared = attributes["t"] == "s";
        }
    };
    const auto close = [&](std::string_view name) {
        text.close(name);
        if (name != "c") return;
        const std::string value = text.take();
        builder.put(row - 1, column++,
                    shared && !value.empty() ? strings.at(count_from(value, strings.size())) : value);
    };
    if (!package.visit(part, {open, close, [&](std::string_view more) { text.add(more); }})) {
        throw orcus::zip_error("a sheet is missing");
    }
}

bool read_xlsx(const Package& package, WorkbookBuilder& builder) {
    Attributes parts;
    std::string strings_part;
    package.visit("xl/_rels/workbook.xml.rels", {[&](std::string_view /*name*/, Attributes& link) {
                      const std::string& target = link["Target"];
                      const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
                      if (link["Type"].ends_with("/sharedStrings")) strings_part = part;
                      if (link["Type"].ends_with("/worksheet") && parts.size() < most_rows) parts[link["Id"]] = part;
                  }});
    const std::vector<std::string> strings = shared_strings(package, strings_part, builder);
    return package.visit("xl/workbook.xml", {[&](std::string_view name, Attributes& sheet) {
                             if (name != "sheet" || !parts.contains(sheet["id"])) return;
                             const std::string part = parts[sheet["id"]];
                             std::erase_if(parts, [&](const auto& entry) { return entry.second == part; });
                             builder.begin_sheet(sheet["name"]);
                             read_xlsx_sheet(package, part, strings, builder);
                         }});
}

class OdsReader {
public:
    explicit OdsReader(WorkbookBuilder& builder) : builder_(builder) {}

    void open(std::string_view name, Attributes& attributes) {
        if (name == "table") {
            builder_.begin_sheet(attributes["name"]);
            row_ = 0;
        } else if (name == "table-row") {
            rows_ = count_from(attributes["number-rows-repeated"], 1);
            column_ = 0;
        } else if (is_cell(name)) {
            columns_ = count_from(attributes["number-columns-repeated"], 1);
            number_ = attributes["value"];
            text_.clear();
        } else if (name == "annotation") {
            in_comment_ = true;
        } else if (name == "p" || name == "s" || name == "tab" || name == "line-break") {
            add(" ");
        }
    }

    void close(std::string_view name) {
        if (name == "annotation") in_comment_ = false;
        if (name == "table-row") row_ += rows_;
        if (!is_cell(name)) return;
        // A number's value is free of the separators that its text is shown with.
        const std::string& cell = number_.empty() ? text_ : number_;
        const bool blank = cell.find_first_not_of(" \t\r\n") == std::string::npos;
        for (std::size_t n = 0; !blank && n < rows_ * columns_; ++n) {
            builder_.put(row_ + n / columns_, column_ + n % columns_, cell);
        }
        column_ += columns_;
    }

    void add(std::string_view more) {
        if (!in_comment_) text_ += more;
    }

private:
    static bool is_cell(std::string_view name) { return name == "table-cell" || name == "covered-table-cell"; }

    WorkbookBuilder& builder_;
    std::size_t row_ = 0;
    std::size_t rows_ = 1;
    std::size_t column_ = 0;
    std::size_t columns_ = 1;
    std::string number_;
    std::string text_;
    bool in_comment_ = false;
};

bool read_ods(const Package& package, WorkbookBuilder& builder) {
    OdsReader reader(builder);
    return package.visit("content.xml",
                         {std::bind_front(&OdsReader::open, &reader), std::bind_front(&OdsReader::close, &reader),
                          std::bind_front(&OdsReader::add, &reader)});
}

}  // namespace

void read_zipped(std::string_view bytes, WorkbookBuilder& builder) {
    try {
        if (claimed_size(bytes) > most_unzipped_bytes) {
            builder.refuse(fmt::format("unzips to more than the limit of {} MB. Copy the list to a file of its own.",
                                       most_unzipped_bytes >> 20U));
        }
        const Package package(bytes);
        if (!read_xlsx(package, builder) && !read_ods(package, builder)) {
            builder.refuse("is a zip file, but not a spreadsheet. Save the list as XLSX, ODS or CSV.");
        }
    } catch (const InputError&) {
        throw;
    } catch (const std::exception&) {
        builder.refuse("is cut off or damaged. Save it again from the spreadsheet.");
    }
}

}  // namespace adjutant::army
