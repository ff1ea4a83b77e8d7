#include "ui/look/manual.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDialog>
#include <QDirIterator>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

/// Markdown comes in with cramped headings and heavy tables.
void dress_page(QTextDocument& page) {
    page.setDocumentMargin(16);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            QTextImageFormat picture = part.fragment().charFormat().toImageFormat();
            if (!picture.isValid()) continue;
            constexpr int picture_width = 680;
            picture.setWidth(picture_width);
            QTextCursor cursor(block);
            cursor.setPosition(part.fragment().position() + 1, QTextCursor::KeepAnchor);
            cursor.setCharFormat(picture);
            break;
        }
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() < 2) continue;
        format.setTopMargin(18);
        format.setBottomMargin(4);
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (!table) continue;
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setBorderBrush(theme().rule);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setCellPadding(4);
        table->setFormat(format);
    }
}

struct ManualPage {
    QString name;  ///< "rules/ww2.md".
    QString title;
    QString text;
};

/// By title, but with the first evening first, and the pages for programmers last.
std::vector<ManualPage> manual_pages() {
    std::vector<ManualPage> pages;
    for (QDirIterator files(":/docs", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        QFile file(files.next());
        const QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
        pages.push_back({file.fileName().remove(":/docs/"), text.section('\n', 0, 0).remove("# "), text.simplified()});
    }
    std::ranges::sort(pages, {}, [](const ManualPage& page) {
        const bool about_code = page.name == "architecture.md" || page.name == "fuzzing.md";
        return std::tuple(page.name != "first-evening.md", about_code, page.title);
    });
    return pages;
}

void list_pages(QListWidget& list, const std::vector<ManualPage>& pages, const QString& sought) {
    list.clear();
    for (const ManualPage& page : pages) {
        const qsizetype times = page.text.count(sought, Qt::CaseInsensitive);
        if (times == 0) continue;
        auto* item = new QListWidgetItem(page.title + (sought.isEmpty() ? "" : QString(" (%1)").arg(times)), &list);
        item->setData(Qt::UserRole, page.name);
    }
    if (list.count() == 0) (new QListWidgetItem("No page has those words.", &list))->setFlags({});
}

}  // namespace

QDialog* reading_window(QWidget* parent, const QString& title, QWidget* content, QSize size) {
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    dialog->setObjectName(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* row = new QHBoxLayout;
    row->addStretch();
    add_button(row, "Close", [dialog] { dialog->close(); })->setDefault(true);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(content, 1);
    column->addLayout(row);
    content->setFocus();
    dialog->resize((size * look().text_scale).boundedTo(dialog->screen()->availableSize() * 0.9));
    dialog->show();
    return dialog;
}

QWidget* open_manual(QWidget* parent, const QString& page, const QString& topic) {
    auto* browser = new QTextBrowser;
    browser->setAccessibleName("Manual");
    browser->setOpenLinks(false);
    const auto turn_to = [browser](const QUrl& url) {
        const QUrl target = browser->source().resolved(url);
        if (target.scheme() != "qrc" || !QFile::exists(':' + target.path())) return;
        browser->setSource(target, QTextDocument::MarkdownResource);
        dress_page(*browser->document());
    };
    QObject::connect(browser, &QTextBrowser::anchorClicked, browser, turn_to);
    turn_to(QUrl("qrc:/docs/" + page));
    auto* search = new QLineEdit;
    search->setPlaceholderText("Search the manual");
    search->setObjectName(search->placeholderText());
    search->setAccessibleName(search->placeholderText());
    auto* list = new QListWidget;
    list->setObjectName("Pages");
    list->setAccessibleName(list->objectName());
    list->setWordWrap(true);
    const auto find_next = [browser, search] {
        if (browser->find(search->text().simplified())) return;
        browser->moveCursor(QTextCursor::Start);
        browser->find(search->text().simplified());
    };
    const std::vector<ManualPage> pages = manual_pages();
    list_pages(*list, pages, {});
    QObject::connect(search, &QLineEdit::textChanged, list,
                     [list, pages](const QString& text) { list_pages(*list, pages, text.simplified()); });
    QObject::connect(list, &QListWidget::currentItemChanged, browser,
                     [turn_to, find_next](const QListWidgetItem* item) {
                         if (item == nullptr) return;
                         turn_to(QUrl("qrc:/docs/" + item->data(Qt::UserRole).toString()));
                         find_next();
                     });
    auto* both = new QWidget;
    auto* grid = new QGridLayout(both);
    grid->setContentsMargins({});
    grid->addWidget(search, 0, 0);
    grid->addWidget(list, 2, 0);
    grid->addWidget(browser, 0, 1, 3, 1);
    grid->setColumnStretch(1, 1);
    auto* row = new QHBoxLayout;
    grid->addLayout(row, 1, 0);
    QPushButton* next = add_button(
        row, "Find the next", [list, find_next] { list->currentRow() < 0 ? list->setCurrentRow(0) : find_next(); });
    both->setFocusProxy(browser);
    QDialog* dialog = reading_window(parent, "Manual", both, {1040, 660});
    QObject::connect(search, &QLineEdit::textChanged, next,
                     [next](const QString& text) { next->setDefault(!text.isEmpty()); });
    for (QTextBlock block = browser->document()->begin(); block.isValid(); block = block.next()) {
        if (topic.isEmpty() || block.blockFormat().headingLevel() == 0 ||
            !block.text().startsWith(topic, Qt::CaseInsensitive))
            continue;
        // From the end, so that the heading comes to rest at the top.
        browser->moveCursor(QTextCursor::End);
        browser->setTextCursor(QTextCursor(block));
        break;
    }
    return dialog;
}

}  // namespace adjutant::ui
