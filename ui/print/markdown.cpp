// A document as Markdown, with its pictures in a folder beside it.

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QUrl>

#include "core/text/errors.h"
#include "core/text/saving.h"
#include "core/text/text_file.h"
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

std::filesystem::path pictures_folder(const std::filesystem::path& report) {
    return report.parent_path() / report.stem().concat("-pictures");
}

QByteArray link_to(const std::filesystem::path& folder) {
    return QUrl::toPercentEncoding(from_path(folder.filename())) + '/';
}

QByteArray contents_of(const QString& file) {
    return QByteArray::fromStdString(read_bytes(to_path(file), std::size_t{1} << 28U));
}

bool hold_the_same(const QDir& one, const QDir& other) {
    const QStringList names = one.entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    return names == other.entryList(QDir::AllEntries | QDir::NoDotAndDotDot) &&
           std::ranges::all_of(names, [&](const QString& name) {
               return same_bytes(to_path(one.filePath(name)), to_path(other.filePath(name)));
           });
}

/// Keeps the report under another name, and its pictures in that name's folder. Copies that were kept before, when the
/// pictures did not change, follow them there. Returns the kept report, or the folder if it has none.
std::filesystem::path set_report_aside(const std::filesystem::path& report) {
    const std::filesystem::path folder = pictures_folder(report);
    const std::filesystem::path kept = free_name_beside(report, "replaced");
    std::filesystem::path aside = pictures_folder(kept);
    while (exists(aside)) aside += "-old";
    const QDir parent(from_path(report.parent_path()));
    for (const QFileInfo& each : parent.entryInfoList({"*.md"}, QDir::Files)) {
        const bool is_report = each == QFileInfo(from_path(report));
        if (!is_report && !each.fileName().startsWith(from_path(report.stem()) + " (replaced")) continue;
        QByteArray text = contents_of(each.filePath());
        if (!is_report && !text.contains(link_to(folder))) continue;
        for (const char* opening : {"(", "(./", "\""})
            text.replace(opening + link_to(folder), opening + link_to(aside));
        write_file(is_report ? kept : to_path(each.filePath()), text);
    }
    rename(folder, aside);
    return exists(kept) ? kept : aside;
}

struct MarkdownWriter {
    QString link;
    std::filesystem::path folder;
    QStringList blocks;
    int pictures = 0;

    void picture(const QString& about, const char* ending, const QByteArray& file) {
        const QString name = QString("picture-%1.%2").arg(++pictures, 2, 10, QChar('0')).arg(ending);
        write_file(folder / to_path(name), file);
        blocks << "![" + markdown_escaped(about.simplified()) + "](" + link + name + ')';
    }

    void operator()(const Document::Heading& heading) {
        blocks << QString(heading.level, '#') + ' ' + markdown_escaped(heading.text.simplified());
        (*this)(Document::Paragraph{heading.subtitle, Voice::quiet});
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
        const QByteArray file = photograph.file();
        picture("The game master's photograph", file.startsWith("\x89PNG") ? "png" : "jpg", file);
    }
};

}  // namespace

std::optional<std::filesystem::path> write_markdown(const Document& document, const std::filesystem::path& file) {
    const std::filesystem::path folder = pictures_folder(file);
    // The new pictures are all on the disk before any old one is moved.
    const QTemporaryDir scratch(from_path(std::filesystem::absolute(scratch_beside(file))) + "XXXXXX");
    if (!scratch.isValid() || !QDir(scratch.path()).mkdir("pictures")) {
        throw StorageError("Cannot make the folder " + path_text(folder) +
                           " for the pictures. Choose another name or place.");
    }
    const std::filesystem::path fresh = to_path(scratch.filePath("pictures"));
    MarkdownWriter writer{link_to(folder), fresh};
    for (const auto& block : document.blocks) std::visit(writer, block);
    const QByteArray text = (writer.blocks.join("\n\n") + '\n').toUtf8();
    if (hold_the_same(from_path(folder), from_path(fresh))) return write_keeping_old(file, text.toStdString());
    auto kept = exists(folder) ? std::optional(set_report_aside(file)) : std::nullopt;
    if (writer.pictures > 0) rename(fresh, folder);
    if (!kept) return write_keeping_old(file, text.toStdString());
    write_file(file, text);
    return kept;
}

}  // namespace adjutant::ui
