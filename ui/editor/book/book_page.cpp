#include "ui/editor/book/book_page.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>

#include "core/text/unicode.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

namespace {

/// What may go before a name in a formula that is still shown in words.
constexpr auto prefixes =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"", ""}, {"2 * ", "twice "}, {"-", "minus "}});

std::string in_a_box(const std::string& formula, const book::Scope& scope) {
    for (const auto& [sign, words] : prefixes) {
        const book::Scope::Entry* entry = formula.starts_with(sign) ? scope.find(formula.substr(sign.size())) : nullptr;
        if (entry != nullptr) return std::string(words) + entry->caption;
    }
    return formula;
}

std::string from_a_box(const std::string& typed, const book::Scope& scope) {
    const std::string wanted = lowered(typed);
    for (const auto& [sign, words] : prefixes) {
        for (const book::Scope::Entry& entry :
             wanted.starts_with(words) ? std::span(scope.entries()) : std::span<const book::Scope::Entry>()) {
            if (lowered(entry.caption) == wanted.substr(words.size())) return std::string(sign) + entry.text;
        }
    }
    return typed;
}

QIcon arrow_icon() {
    QPixmap picture(64, 64);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().muted);
    painter.drawPolygon(QPolygonF({{16, 24}, {48, 24}, {32, 42}}));
    return picture;
}

}  // namespace

BookPage::BookPage(BookDraft& draft) : draft_(draft), layout_(new QFormLayout) {
    auto* column = new QVBoxLayout(this);
    column->addLayout(layout_);
    column->addStretch(1);
    layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    layout_->setVerticalSpacing(4);
    layout_->setHorizontalSpacing(8);
    const book::Place& place = draft.selected();
    follow_draft();
    switch (place.part) {
    case book::Part::top: fill_first_page(*this); break;
    case book::Part::track: fill_track_page(*this, place.index); break;
    case book::Part::type: fill_type_page(*this, place.index); break;
    case book::Part::action: fill_action_page(*this, place.index); break;
    case book::Part::deck: fill_deck_page(*this, place.index); break;
    case book::Part::state: fill_state_page(*this, place.index); break;
    case book::Part::chart: fill_chart_page(*this, place.index); break;
    }
}

void BookPage::change(const Change& change, bool anew) {
    anew ? draft_.adjust(change) : draft_.typing<bool>([&](book::Book& book, bool /*done*/) { change(book); })(true);
}

void BookPage::follow_draft() {
    shown_ = draft_.book();
    const book::Place& selected = draft_.selected();
    scope_.emplace(shown_, selected.part == book::Part::action ? &shown_.actions[selected.index] : nullptr);
    for (const std::function<void()>& follow : followers_) follow();
    for (const auto& [path, control] : paths_) {
        const book::Place place{selected.part, selected.index, path};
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

void BookPage::row(const QString& label, const Line& controls) {
    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    bool fills = false;
    for (QWidget* control : controls) {
        if (control == nullptr) continue;
        const bool grows = control->maximumWidth() == QWIDGETSIZE_MAX &&
                           (control->inherits("QLineEdit") || control->inherits("QAbstractScrollArea"));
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

QWidget* BookPage::amount(const QString& name, const std::string& path, const Field& field, const QString& hint) {
    return amount(
        name, path, [this, field] { return field(shown_); },
        [field](book::Book& book, const std::string& typed) { field(book) = typed; }, hint);
}

QWidget* BookPage::amount(const QString& name, const std::string& path, const std::function<std::string()>& value,
                          const Setter<std::string>& set, const QString& hint) {
    const auto as_formula = [this, set](book::Book& book, const std::string& typed) {
        set(book, from_a_box(typed, scope()));
    };
    auto* box = static_cast<QLineEdit*>(text(name, path, "", as_formula, hint));
    followers_.emplace_back([this, box, value] {
        if (box->hasFocus() || from_a_box(box->text().trimmed().toStdString(), scope()) == value()) return;
        box->setText(qs(in_a_box(value(), scope())));
        box->setCursorPosition(0);
    });
    followers_.back()();
    auto* picks = new QMenu(box);
    name_widget(picks, "Pick " + name.toLower());
    connect(picks, &QMenu::aboutToShow, picks, [this, picks, set, in_result = path.starts_with("result")] {
        picks->clear();
        std::array<QMenu*, 2> lists{picks->addMenu("Its own"), picks->addMenu("The target's")};
        for (const book::Scope::Entry& entry : scope().entries()) {
            if (entry.is_flag || !entry.offered || (entry.name.is_thrown() && !in_result)) continue;
            QMenu* list = entry.text.starts_with("unit.")     ? lists[0]
                          : entry.text.starts_with("target.") ? lists[1]
                                                              : picks;
            for (const auto& [sign, words] : std::span(prefixes).first(
                     entry.name.is_thrown() && entry.name.is <= book::Name::Is::theirs ? prefixes.size() : 1)) {
                const std::string text = std::string(sign) + entry.text;
                list->addAction(as_caption(qs(capitalized(in_a_box(text, scope())))), this,
                                [this, set, text] { change([&](book::Book& book) { set(book, text); }); });
            }
        }
        lists[1]->menuAction()->setVisible(!lists[1]->isEmpty());
    });
    QAction* pick = box->addAction(arrow_icon(), QLineEdit::TrailingPosition);
    pick->setToolTip("Pick a stat, a chart or the like");
    connect(pick, &QAction::triggered, picks,
            [box, picks] { picks->popup(box->mapToGlobal(box->rect().bottomLeft())); });
    return box;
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

QWidget* BookPage::menu(const QString& name, const std::string& path, const Offers& offers) {
    QComboBox* box =
        choice_box(name, {}, -1, [this, offers](int index) { change(offers()[static_cast<std::size_t>(index)].take); });
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaxVisibleItems(24);
    followers_.emplace_back([box, offers] {
        const QSignalBlocker quiet(box);
        box->clear();
        for (const Offer& offer : offers()) {
            box->addItem(offer.caption);
            if (offer.chosen) box->setCurrentIndex(box->count() - 1);
        }
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 30);
    });
    followers_.back()();
    return blamed_for(path, box);
}

QWidget* BookPage::adder(const QString& name, const QString& caption, const Offers& offers) {
    QWidget* box = menu(name, "", [caption, offers] {
        std::vector<Offer> all = offers();
        all.insert(all.begin(), {caption, [](book::Book& /*book*/) {}, true});
        return all;
    });
    return narrow(box, static_cast<int>(caption.size()) + 2);
}

QWidget* BookPage::one_of(const QString& name, const std::string& path,
                          const std::function<std::vector<std::string>(const book::Book&)>& names, const Field& field,
                          const QString& none) {
    return menu(name, path, [this, names, field, none] {
        std::vector<std::string> all = names(shown_);
        const std::string now = book::key_from(field(shown_));
        if (!none.isEmpty()) all.insert(all.begin(), "");
        if (std::ranges::count(all, now, book::key_from) == 0) all.push_back(field(shown_));
        std::vector<Offer> offers;
        offers.reserve(all.size());
        for (const std::string& each : all)
            offers.push_back({each.empty() ? none : qs(each), [field, each](book::Book& book) { field(book) = each; },
                              book::key_from(each) == now});
        return offers;
    });
}

QWidget* BookPage::tick(const QString& name, const QString& caption, bool value, const Setter<bool>& set) {
    return tick_box(name, caption, value,
                    [this, set](bool ticked) { draft_.adjust([&](book::Book& book) { set(book, ticked); }); });
}

QWidget* BookPage::button(const QString& name, const QString& caption, const Change& change) {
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

std::vector<std::string> phase_names(const book::Book& book) {
    return book.phases;
}

std::vector<std::string> action_names(const book::Book& book) {
    std::vector<std::string> names;
    std::ranges::transform(book.actions, std::back_inserter(names), &book::Action::name);
    return names;
}

}  // namespace adjutant::ui::editor
