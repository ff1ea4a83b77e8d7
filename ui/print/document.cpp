#include "ui/print/document.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>
#include <map>
#include <memory>
#include <ostream>

#include "ui/look/text.h"
#include "ui/review/picture.h"

namespace adjutant::ui {
namespace {

/// Tables with the same headings line up.
using ColumnsByHeadings = std::map<std::vector<std::string>, Columns>;

ColumnsByHeadings columns_of(const Document& document, double width) {
    std::map<std::vector<std::string>, std::vector<Grid>> alike;
    for (const auto& block : document.blocks) {
        if (const auto* table = std::get_if<Grid>(&block)) {
            // A sample of so many sizes the columns as well as all would, and a cell that is wider wraps.
            if (std::vector<Grid>& tables = alike[table->columns]; tables.size() < 60) tables.push_back(*table);
        }
    }
    ColumnsByHeadings columns;
    for (const auto& [headings, tables] : alike) columns.try_emplace(headings, tables, width, 12, true);
    return columns;
}

/// What is carried from one block to the next.
struct Setting {
    ColumnsByHeadings columns;
    Drawing waiting;  ///< Headings wait for what follows them, so that none is left at the foot of a page.
};

struct Typesetter {
    Pager& pager;
    const ColumnsByHeadings& columns;
    Drawing& waiting;
    const Theme& colors = pager.colors();

    void start(double first_height) {
        if (waiting.height() <= 0) return;
        pager.need(waiting.height() + first_height + mm(8));
        pager.add(std::exchange(waiting, Drawing(pager.width())), mm(5));
    }

    void operator()(const Document::Heading& heading) {
        const Dress& dress = pager.look().of(heading.side);
        if (heading.level == 1) {
            start(0);
            pager.turn_for(heading.side ? reader_of(*heading.side) : "the game master");
            return pager.add(banner(heading.text, heading.subtitle, {}, pager.width(), dress));
        }
        waiting.add(heading.text, serif(heading.level == 2 ? 27 : 22, dress.ink()), waiting.height() > 0 ? mm(1) : 0);
        if (heading.level == 2)
            waiting.line({0, waiting.height()}, {pager.width(), waiting.height()}, colors.accent, 0.9);
    }

    void operator()(const Document::Paragraph& paragraph) {
        start(mm(16));
        pager.add(paragraph.text,
                  paragraph.voice == Voice::quiet ? Type{11, colors.muted}
                                                  : serif(paragraph.voice == Voice::strong ? 22 : 17, colors.ink),
                  mm(1.5));
    }

    void operator()(const Grid& table) {
        start(mm(25));
        pager.add(table, columns.at(table.columns), mm(3));
    }

    void operator()(const Document::Pictures& pictures) {
        constexpr double gap = mm(2);
        const auto across =
            static_cast<std::size_t>(std::max(1.0, (pager.width() + gap) / (pictures.drawings.front().width() + gap)));
        for (std::size_t first = 0; first < pictures.drawings.size(); first += across) {
            Drawing row;
            double x = 0;
            for (std::size_t i = first; i < std::min(first + across, pictures.drawings.size()); ++i) {
                row.place(pictures.drawings[i], {x, 0});
                x += pictures.drawings[i].width() + gap;
            }
            // One that nearly fits is made smaller, so as not to leave the foot of the page empty.
            const double room = (pager.room() - waiting.height() - mm(27)) / row.height();
            const double factor = across == 1 && room > 0.72 ? std::min(room, 1.0) : 1;
            Drawing whole(x - gap);
            whole.place(row, {});
            Drawing centred(pager.width());
            centred.place(scaled(std::move(whole), factor),
                          {across == 1 ? (pager.width() - (x - gap) * factor) / 2 : 0, 0});
            // A picture that stands alone keeps the first lines about it on its page.
            start(centred.height() + (across == 1 ? mm(18) : 0));
            pager.add(centred, gap);
        }
    }

    void operator()(const Document::Photograph& photograph) {
        QByteArray bytes = photograph.file();
        QBuffer buffer(&bytes);
        const QSize pixels = QImageReader(&buffer).size();
        if (pixels.isEmpty()) return;
        const QSizeF size = QSizeF(pixels).scaled(mm(140), mm(95), Qt::KeepAspectRatio);
        Drawing drawing(size.width());
        drawing.painting({{}, size}, [file = photograph.file, plain = pager.look().neutral.plain](QPainter& painter,
                                                                                                  const QRectF& area) {
            const QImage picture = QImage::fromData(file());
            painter.drawImage(area, plain ? picture.convertToFormat(QImage::Format_Grayscale8) : picture);
        });
        (*this)(Document::Pictures{{drawing}});
    }
};

using Block = decltype(Document::blocks)::value_type;

/// Makes the map of a briefing smaller, if that keeps its last lines from running onto a second page.
void fit_one_page(std::span<Block> part, const Pager& pager, const ColumnsByHeadings& columns) {
    constexpr std::size_t most_on_a_page = 16;
    auto* map = part.size() > 1 && part.size() <= most_on_a_page ? std::get_if<Document::Pictures>(&part[1]) : nullptr;
    if (map == nullptr) return;
    const Drawing whole = map->drawings.front();
    for (const double factor : {1.0, 0.9, 0.8, 0.72}) {
        map->drawings.front() = scaled(whole, factor);
        Pager trial = pager.blank();
        Drawing waiting(pager.width());
        for (const Block& block : part) std::visit(Typesetter{trial, columns, waiting}, block);
        if (trial.pages_begun() == 1) return;
    }
    map->drawings.front() = whole;
}

bool starts_page(const Block& block) {
    const auto* heading = std::get_if<Document::Heading>(&block);
    return heading != nullptr && heading->level == 1;
}

struct HtmlWriter {
    QString html;

    void element(const QString& tag, const QString& text, const QString& attributes = {}) {
        html += '<' + tag + attributes + '>' + text.toHtmlEscaped().replace('\n', "<br>") + "</" + tag + ">\n";
    }

    void image(const QString& kind, const QByteArray& file, const QString& about) {
        html += "<img alt=\"" + about.toHtmlEscaped() + "\" src=\"data:image/" + kind + ";base64," + file.toBase64() +
                "\">\n";
    }

    void operator()(const Document::Heading& heading) {
        element('h' + QString::number(heading.level), heading.text);
        if (!heading.subtitle.isEmpty()) (*this)(Document::Paragraph{heading.subtitle, Voice::quiet});
    }

    void operator()(const Document::Paragraph& paragraph) {
        element("p", paragraph.text,
                paragraph.voice == Voice::quiet    ? " class=\"quiet\""
                : paragraph.voice == Voice::strong ? " class=\"strong\""
                                                   : "");
    }

    void operator()(const Grid& table) {
        html += "<table>\n";
        if (!table.title.empty()) element("caption", shown(table.title));
        html += "<tr>";
        for (const std::string& column : table.columns) element("th", shown(column));
        for (const auto& row : table.rows) {
            html += "</tr>\n<tr>";
            for (const std::string& cell : row) element("td", shown(cell));
        }
        html += "</tr>\n</table>\n";
    }

    void operator()(const Document::Pictures& pictures) {
        html += "<figure>\n";
        for (const Drawing& drawing : pictures.drawings) image("svg+xml", svg_of(drawing), pictures.about);
        html += "</figure>\n";
    }

    void operator()(const Document::Photograph& photograph) {
        html += "<figure>\n";
        const QByteArray file = photograph.file();
        image(file.startsWith("\x89PNG") ? "png" : "jpeg", file, "The game master's photograph");
        html += "</figure>\n";
    }
};

constexpr const char* html_style = R"(<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 "Noto Sans", "Segoe UI", sans-serif; color: #20242c; background: #fff; max-width: 790px;
       margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; }
h1, h2, h3 { font-family: "EB Garamond", Garamond, Georgia, serif; }
h1 { border-bottom: 3px solid #c28b1c; margin-bottom: 0.2em; }
h2 { border-bottom: 1px solid #ccc; margin-top: 1.6em; }
.quiet { color: #555; font-size: 14px; }
.strong { font-size: 19px; font-weight: bold; }
table { border-collapse: collapse; width: 100%; margin: 1em 0; font-size: 14px; }
caption { text-align: left; font-weight: bold; }
th, td { text-align: left; padding: 2px 8px; }
th { color: #555; font-size: 12px; vertical-align: bottom; }
tr:nth-of-type(even) { background: #f3efe3; }
figure { margin: 1em 0; text-align: center; }
img { max-width: 100%; vertical-align: top; }
</style>
)";

}  // namespace

void Document::say(const QString& text, Paragraph::Voice voice) {
    if (!text.trimmed().isEmpty()) blocks.emplace_back(Paragraph{text.trimmed(), voice});
}

void Document::table(Grid grid) {
    if (!grid.rows.empty()) blocks.emplace_back(std::move(grid));
}

void Document::pictures(std::vector<Drawing> drawings, const QString& about) {
    if (!drawings.empty()) blocks.emplace_back(Pictures{std::move(drawings), about});
}

void plan_document(Pieces& pieces, Document document, double page_width) {
    const auto state = std::make_shared<Setting>(Setting{columns_of(document, page_width), Drawing(page_width)});
    const auto blocks = std::make_shared<std::vector<Block>>(std::move(document.blocks));
    for (auto block = blocks->begin(); block != blocks->end(); ++block) {
        pieces.emplace_back([state, blocks, block](Pager& pager) {
            if (starts_page(*block))
                fit_one_page({block, std::find_if(block + 1, blocks->end(), starts_page)}, pager, state->columns);
            std::visit(Typesetter{pager, state->columns, state->waiting}, *block);
        });
    }
    pieces.emplace_back([state](Pager& pager) { Typesetter{pager, state->columns, state->waiting}.start(0); });
}

void write_html(std::ostream& out, const Document& document, const QString& title) {
    HtmlWriter writer{"<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"};
    writer.element("title", title.simplified());
    writer.html += QString(html_style) + "</head>\n<body>\n";
    for (const auto& block : document.blocks) {
        std::visit(writer, block);
        out << std::exchange(writer.html, {}).toStdString();
    }
    out << writer.html.toStdString() << "</body>\n</html>\n";
}

}  // namespace adjutant::ui
