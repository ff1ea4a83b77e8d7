#include "ui/desk/line_field.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

#include "ui/look/text.h"

namespace adjutant::ui {

LineField::LineField(QWidget* parent)
    : QLineEdit(parent), offered_(new QStringListModel(this)), popup_(new QCompleter(offered_, this)) {
    setObjectName("Line");
    setAccessibleName("A whole action, as a line");
    setPlaceholderText("Press : for a line, as 31 fire 73 hits 2");
    popup_->setWidget(this);
    popup_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(this, &QLineEdit::textEdited, this, [this] { offer(); });
    connect(popup_, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& line) {
        setText(line + ' ');
        offer();
    });
}

void LineField::offer() {
    QStringList lines;
    for (const std::string& line : completions(text().toStdString())) lines << qs(line);
    offered_->setStringList(lines);
    if (lines.isEmpty() || text().isEmpty()) return popup_->popup()->hide();
    popup_->complete();
    popup_->popup()->setCurrentIndex({});
}

bool LineField::take_key(int key) {
    QAbstractItemView& list = *popup_->popup();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool chosen = list.isVisible() && list.currentIndex().isValid();
    if (list.isVisible() && (key == Qt::Key_Tab || (enter && chosen))) {
        setText((chosen ? list.currentIndex().data().toString() : offered_->stringList().front()) + ' ');
        offer();
        return true;
    }
    if (!enter && key != Qt::Key_Escape) return false;
    list.hide();
    if (enter && !text().trimmed().isEmpty() && !on_line(text().toStdString())) {
        setFocus();
        return true;
    }
    clear();
    on_leave();
    return true;
}

bool LineField::event(QEvent* event) {
    if (event->type() != QEvent::KeyPress || !take_key(static_cast<QKeyEvent*>(event)->key()))
        return QLineEdit::event(event);
    event->accept();
    return true;
}

}  // namespace adjutant::ui
