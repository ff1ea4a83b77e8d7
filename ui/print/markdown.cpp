// A document as Markdown, with its pictures in a folder beside it.

#include <QRegularExpression>
#include <QUrl>

#include "core/text/errors.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/print/document.h"
#include "ui/review/picture.h"

namespace adjutant::ui {
namespace {

/// So that no name or note is read as markup, in the middle of a line or at its start.
QString markdown_escaped(QString text) {
    static const QRegularExpression special(R"(([\\`*_\[\]<>|&#~$]))");
    static const QRegularExpression opening(R"(^(\d+(?=[.)]( |$))|(?=[-+=])))");
    return text.replace(special, R"(\\1)").replace(opening, R"(\1\)");
}

struct MarkdownWriter {
    QString folder;
    QStringList blocks;
    std::vector<std::pair<QString, QByteArray>> pictures;

    void picture(const QString& about, const char* ending, const QByteArray& file) {
        const QString name = QString("picture-%1.%2").arg(pictures.size() + 1, 2, 10, QChar('0')).arg(ending);
        pictures.emplace_back(name, file);
        blocks << "![" + markdown_escaped(about.simplified()) + "](" + QUrl::toPercentEncoding(folder) + '/' + name +
                      ')';
    }

    void operator()(const Document::Heading& heading) {
        blocks << QString(heading.level, '#') + ' ' + markdown_escaped(heading.text.simplified());
    }

    void operator()(const Document::Paragraph& paragraph) {
        const char* emphasis = paragraph.voice == Voice::strong ? "**" : paragraph.voice == Voice::quiet ? "*" : "";
        for (const QString& line : paragraph.text.split('\n')) {
            if (!line.trimmed().isEmpty()) blocks << emphasis + markdown_escaped(line.trimmed()) + emphasis;
        }
    }

    void operator()(const Grid& table) {
        const auto row_of = [](const std::vector<std::string>& cells) {
            QString row = "|";
            for (const std::string& cell : cells) row += ' ' + markdown_escaped(shown(cell).simplified()) + " |";
            return row;
        };
        if (!table.title.empty()) blocks << "**" + markdown_escaped(shown(table.title).simplified()) + "**";
        QStringList rows{row_of(table.columns), '|' + QString("---|").repeated(count_of(table.columns))};
        for (const auto& row : table.rows) rows << row_of(row);
        blocks << rows.join('\n');
    }

    void operator()(const Document::Pictures& block) {
        constexpr std::size_t most_together = 16;
        for (std::size_t first = 0; first < block.drawings.size(); first += most_together) {
            const std::span some =
                std::span(block.drawings).subspan(first, std::min(most_together, block.drawings.size() - first));
            picture(block.about, "png",
                    png_of(some.size() == 1 ? some.front()
                                            : flowed({some.begin(), some.end()}, Document::width, {mm(2), mm(2)})));
        }
    }

    void operator()(const Document::Photograph& photograph) {
        picture("The game master's photograph", photograph.file.startsWith("\x89PNG") ? "png" : "jpg", photograph.file);
    }
};

}  // namespace

void write_markdown(const Document& document, const std::filesystem::path& file) {
    MarkdownWriter writer{from_path(file.stem()) + "-pictures"};
    for (const auto& block : document.blocks) std::visit(writer, block);
    const std::filesystem::path folder = file.parent_path() / to_path(writer.folder);
    if (std::error_code error; !writer.pictures.empty() && !std::filesystem::create_directory(folder, error) && error) {
        throw StorageError(("Cannot make the folder " + from_path(folder) + " for the pictures: ").toStdString() +
                           error.message() + ". Choose another name or place.");
    }
    for (const auto& [name, bytes] : writer.pictures) write_file(folder / to_path(name), bytes);
    write_file(file, (writer.blocks.join("\n\n") + '\n').toUtf8());
}

}  // namespace adjutant::ui
