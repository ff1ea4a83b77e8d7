#include "ui/editor/book/book_page.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>

#include "core/book/bound_book.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

BookPage::BookPage(BookDraft& draft) : draft_(draft), layout_(new QFormLayout) {
    auto* column = new QVBoxLayout(this);
    column->addLayout(layout_);
    column->addStretch(1);
    layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    layout_->setVerticalSpacing(4);
    layout_->setHorizontalSpacing(8);
    const book::Place& place = draft.selected();
    switch (place.part) {
    case book::Part::top: fill_first_page(*this); break;
    case book::Part::track: fill_track_page(*this, place.index); break;
    case book::Part::type: fill_type_page(*this, place.index); break;
    case book::Part::action: fill_action_page(*this, place.index); break;
    case book::Part::deck: fill_deck_page(*this, place.index); break;
    }
}

void BookPage::mark_problems() {
    for (const auto& [path, control] : paths_) {
        const book::Place place{draft_.selected().part, draft_.selected().index, path};
        const auto problem = std::ranges::find(draft_.problems(), place, &book::Problem::place);
        const bool at_fault = problem != draft_.problems().end();
        control->setToolTip(at_fault ? as_tooltip(qs(problem->text)) : "");
        const QString style =
            at_fault ? "QLineEdit, QComboBox, QSpinBox { border: 2px solid " + theme().warning.name() + " }" : "";
        if (control->styleSheet() != style) control->setStyleSheet(style);
    }
}

void BookPage::heading(const QString& text, const QString& help) {
    QLabel* label = heading_label(text);
    if (layout_->rowCount() > 0) label->setContentsMargins(0, 10, 0, 0);
    layout_->addRow(label);
    if (!help.isEmpty()) layout_->addRow(muted_label(help));
}

void BookPage::row(const QString& label, std::initializer_list<QWidget*> controls) {
    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    bool fills = false;
    for (QWidget* control : controls) {
        if (control == nullptr) continue;
        const bool grows = control->maximumWidth() == QWIDGETSIZE_MAX &&
                           (control->inherits("QLineEdit") || control->inherits("QPlainTextEdit"));
        line->addWidget(control, grows ? 1 : 0);
        fills = fills || grows;
    }
    if (!fills) line->addStretch(1);
    layout_->addRow(plain_label(label), line);
}

QWidget* BookPage::blamed_for(const std::string& path, QWidget* control) {
    if (!path.empty()) paths_.emplace_back(path, control);
    return control;
}

QWidget* BookPage::text(const QString& name, const std::string& path, const std::string& value,
                        const Setter<std::string>& set, const QString& hint) {
    QLineEdit* box = name_box(name, qs(value), draft_.typing(set));
    box->setPlaceholderText(hint);
    return blamed_for(path, box);
}

QWidget* BookPage::prose(const QString& name, const std::string& value, const Setter<std::string>& set) {
    return prose_box(name, qs(value), 5, draft_.typing(set));
}

QWidget* BookPage::count(const QString& name, const std::string& path, int value, int least, int most,
                         const Setter<int>& set) {
    return blamed_for(path, number_box(name, value, least, most, draft_.typing(set)));
}

QWidget* BookPage::length(const QString& name, Length value, const Setter<Length>& set) {
    return length_box(name, value, {}, inches(book::most::inches), draft_.typing(set));
}

QWidget* BookPage::choice(const QString& name, const QStringList& choices, std::size_t chosen,
                          const Setter<std::size_t>& set) {
    QComboBox* box = choice_box(name, choices, static_cast<int>(chosen), [this, set](int index) {
        draft_.adjust([&](book::Book& book) { set(book, static_cast<std::size_t>(index)); });
    });
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return box;
}

QWidget* BookPage::one_of(const QString& name, const std::string& path, std::vector<std::string> names,
                          const std::string& value, const Setter<std::string>& set, const QString& none) {
    if (!none.isEmpty()) names.insert(names.begin(), "");
    auto chosen = std::ranges::find(names, book::key_from(value), book::key_from);
    if (chosen == names.end()) chosen = names.insert(chosen, value);
    QStringList captions;
    for (const std::string& each : names) captions << (each.empty() ? none : qs(each));
    return blamed_for(path, choice(name, captions, static_cast<std::size_t>(chosen - names.begin()),
                                   [names, set](book::Book& book, std::size_t index) { set(book, names[index]); }));
}

QWidget* BookPage::tick(const QString& name, const QString& caption, bool value, const Setter<bool>& set) {
    return tick_box(name, caption, value,
                    [this, set](bool ticked) { draft_.adjust([&](book::Book& book) { set(book, ticked); }); });
}

QWidget* BookPage::button(const QString& name, const QString& caption, const std::function<void(book::Book&)>& change) {
    auto* button = new QPushButton(caption);
    name_widget(button, name);
    button->setToolTip(as_tooltip(name));
    if (caption.size() == 1) {
        button->setStyleSheet("padding: 3px 0");
        narrow(button, 2);
    }
    connect(button, &QPushButton::clicked, button, [this, change] { draft_.adjust(change); });
    return button;
}

QWidget* narrow(QWidget* control, int letters) {
    control->setFixedWidth(qRound((14 + 8 * letters) * look().text_scale));
    return control;
}

std::vector<std::string> action_names(const book::Book& book) {
    std::vector<std::string> names;
    std::ranges::transform(book.actions, std::back_inserter(names), &book::Action::name);
    return names;
}

}  // namespace adjutant::ui::editor
