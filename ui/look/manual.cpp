#include "ui/look/manual.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDialog>
#include <QFile>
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
    QDialog* dialog = reading_window(parent, "Manual", browser, {760, 660});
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
