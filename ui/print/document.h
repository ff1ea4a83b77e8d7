#pragma once

#include <QByteArray>
#include <iosfwd>
#include <variant>

#include "ui/print/pager.h"

namespace adjutant::ui {

/// Running text, tables and pictures, which can be set on pages or written as a web page or Markdown.
struct Document {
    struct Heading {
        QString text;
        int level = 2;             ///< Level 1 starts a page.
        std::optional<Side> side;  ///< Whose colours it has. At level 1 the page is his, and begins a leaf.
        QString subtitle;
    };
    struct Paragraph {
        enum class Voice : std::uint8_t { plain, quiet, strong };

        QString text;
        Voice voice = Voice::plain;
    };
    struct Pictures {
        std::vector<Drawing> drawings;  ///< Side by side, as far as they go.
        QString about;
    };
    struct Photograph {
        std::function<QByteArray()> file;  ///< Fetched whenever it is needed, so that only one is held at a time.
    };

    /// The width for which pictures are drawn. It fits either paper.
    static constexpr double width = mm(190);

    std::vector<std::variant<Heading, Paragraph, Grid, Pictures, Photograph>> blocks;

    void heading(const QString& text, int level = 2, std::optional<Side> side = {}, const QString& subtitle = {}) {
        blocks.emplace_back(Heading{text, level, side, subtitle});
    }
    /// Each of these adds nothing for what is empty.
    void say(const QString& text, Paragraph::Voice voice = Paragraph::Voice::plain);
    void table(Grid grid);
    void pictures(std::vector<Drawing> drawings, const QString& about);
};

using Voice = Document::Paragraph::Voice;

void plan_document(Pieces& pieces, Document document, double page_width);

/// One file that needs no other.
void write_html(std::ostream& out, const Document& document, const QString& title);

/// "Ford.md" has its pictures in the folder "Ford-pictures", and nothing else is left there. A report that it replaces
/// is kept with its own pictures, and it returns where. Throws StorageError.
std::optional<std::filesystem::path> write_markdown(const Document& document, const std::filesystem::path& file);

}  // namespace adjutant::ui
