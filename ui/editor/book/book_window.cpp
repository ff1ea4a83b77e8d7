#include "ui/editor/book/book_window.h"

#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <algorithm>

#include "core/book/book_file.h"
#include "core/book/editing.h"
#include "core/book/starter.h"
#include "core/opponent/simulate/book_trial.h"
#include "core/text/errors.h"
#include "core/text/wording.h"
#include "ui/editor/book/book_page.h"
#include "ui/editor/book/odds_panel.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

struct KindOfPart {
    book::Part part;
    const char* heading;
    const char* adding;
};

constexpr std::array<KindOfPart, 6> kinds_of_part{{{book::Part::type, "Types of unit", "A type of unit"},
                                                   {book::Part::track, "Tracks", "A track"},
                                                   {book::Part::state, "States", "A state, such as formation"},
                                                   {book::Part::chart, "Charts", "A chart"},
                                                   {book::Part::action, "Actions", "An action"},
                                                   {book::Part::deck, "Decks", "A deck of cards"}}};

QString name_of_part(const book::Book& rules, const book::Place& place) {
    switch (place.part) {
    case book::Part::track: return qs(label_of(rules.tracks[place.index]));
    case book::Part::type: return key_as_words(rules.types[place.index].key);
    case book::Part::action: return qs(rules.actions[place.index].name);
    case book::Part::deck: return qs(rules.decks[place.index].name);
    case book::Part::state: return key_as_words(rules.states[place.index].key);
    case book::Part::chart: return key_as_words(rules.charts[place.index].key);
    default: return "Title, phases and the end";
    }
}

/// Throws InputError for a text that could not be shown whole.
book::Book whole_book(const std::string& text, std::string_view source) {
    book::Reading reading = book::read_leniently(text, source);
    if (!reading.whole) throw InputError(reading.faults.front());
    return std::move(reading.book);
}

book::Book built_in_book(std::string_view key) {
    return whole_book(book::load_book_text(key), key);
}

ProblemList::Lines findings_of(const BookTrial& trial) {
    ProblemList::Lines lines;
    for (const std::string& fault : trial.faults) lines.push_back({fault, true});
    for (const std::string& warning : trial.warnings) lines.push_back({warning});
    if (lines.empty())
        lines.push_back({"No problems. Every action occurred in " + counted(trial.battles, "trial battle") + '.'});
    return lines;
}

}  // namespace

BookWindow::BookWindow(QWidget* parent, Take make_scenario)
    : BookWindow(parent, book::starter_book({}), std::move(make_scenario)) {}

BookWindow::BookWindow(QWidget* parent, const book::Book& book, const QString& caption, Take take)
    : BookWindow(parent, book, std::move(take)) {
    lend(caption, [this, lent = book] {
        if (draft_.book() != lent) use();
    });
}

BookWindow::BookWindow(QWidget* parent, book::Book book, Take take)
    : EditorShell(parent, {"Rule book", "rule book", FileKind::rule_book, "Rule books (*.toml)", "Make a scenario",
                           "rule-books.md"}),
      draft_(std::move(book)),
      take_(std::move(take)),
      odds_(new OddsPanel(draft_)),
      outline_(new QListWidget) {
    new_menu().addAction("From a few questions", this,
                         [this] { begin([this] { draft_.start_over(book::starter_book({})); }); });
    new_menu().addAction("Blank", this, [this] { begin([this] { draft_.start_over(book::blank_book()); }); });
    for (const std::string_view key : book::built_in_books()) {
        const book::Book ours = built_in_book(key);
        new_menu().addAction("Copy of " + as_caption(qs(ours.title)), this,
                             [this, ours] { begin([&] { draft_.start_over(ours); }); });
    }
    odds_->setFixedWidth(qRound(310 * look().text_scale));
    auto* across = new QHBoxLayout;
    across->setSpacing(10);
    across->addWidget(outline_panel());
    across->addWidget(form(), 1);
    across->addWidget(odds_);
    auto* panels = new QVBoxLayout;
    panels->addLayout(across, 1);
    panels->addWidget(problems());
    assemble(draft_, panels, {1280, 800});
}

void BookWindow::load(const std::string& text, const std::filesystem::path& file) {
    draft_.start_over(whole_book(text, path_text(file)));
}

QWidget* BookWindow::outline_panel() {
    auto* panel = new QWidget;
    panel->setFixedWidth(qRound(210 * look().text_scale));
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    name_widget(outline_, "Contents");
    outline_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(outline_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) draft_.turn_to(places_[static_cast<std::size_t>(row)]);
    });
    column->addWidget(outline_, 1);
    auto* upper = new QHBoxLayout;
    auto* lower = new QHBoxLayout;
    QMenu* adding = add_menu_button(upper, "Add");
    for (const KindOfPart& kind : kinds_of_part) {
        adding->addAction(kind.adding, this, [this, part = kind.part] {
            draft_.edit([part](book::Book& rules) { return add_part(rules, part); });
            if (auto* name = page_->findChild<QWidget*>("Name")) name->setFocus(Qt::TabFocusReason);
        });
    }
    const auto add = [&](QLayout* row, const QString& caption, book::Place (*change)(book::Book&, const book::Place&)) {
        part_buttons_.push_back(add_button(row, caption, [this, change] {
            draft_.edit([&](book::Book& rules) { return change(rules, draft_.selected()); });
        }));
    };
    add(upper, "Duplicate", book::duplicate_part);
    add(lower, "Move up", book::move_part_up);
    add(lower, "Remove", book::remove_part);
    column->addLayout(upper);
    column->addLayout(lower);
    return panel;
}

QWidget* BookWindow::make_form() {
    page_ = new BookPage(draft_);
    return page_;
}

void BookWindow::refresh(News news) {
    if (std::exchange(paged_, draft_.selected()) != draft_.selected()) form()->verticalScrollBar()->setValue(0);
    page_->follow_draft();
    odds_->refresh();
    for (QPushButton* button : part_buttons_) button->setEnabled(draft_.selected().part != book::Part::top);
    show_outline();
    if (news != News::selected) show_problems();
}

void BookWindow::show_outline() {
    // Lines are reused, since a click on one of them may be what led here.
    const QSignalBlocker quiet(outline_);
    places_.clear();
    const auto add = [&](const book::Place& place, const QString& text, bool heading) {
        const int row = count_of(places_);
        if (row == outline_->count()) outline_->addItem(QString());
        QListWidgetItem& item = *outline_->item(row);
        const bool at_fault = std::ranges::any_of(draft_.problems(), [&](const book::Problem& problem) {
            return problem.place.part == place.part && problem.place.index == place.index;
        });
        item.setText(text);
        item.setFont(typeface((heading ? 12 : 13) * look().text_scale, heading));
        item.setFlags(heading ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        item.setData(Qt::ForegroundRole, heading    ? QVariant(theme().muted)
                                         : at_fault ? QVariant(theme().warning)
                                                    : QVariant());
        item.setTextAlignment(heading ? Qt::AlignBottom | Qt::AlignLeft : Qt::AlignVCenter | Qt::AlignLeft);
        item.setSizeHint({0, qRound((heading ? 28 : 22) * look().text_scale)});
        if (!heading && place == draft_.selected()) outline_->setCurrentRow(row);
        places_.push_back(place);
    };
    add({}, name_of_part(book(), {}), false);
    for (const KindOfPart& kind : kinds_of_part) {
        if (parts_in(book(), kind.part) > 0) add({kind.part}, kind.heading, true);
        for (book::Place place{kind.part}; place.index < parts_in(book(), kind.part); ++place.index)
            add(place, "  " + name_of_part(book(), place), false);
    }
    while (outline_->count() > count_of(places_)) delete outline_->takeItem(outline_->count() - 1);
}

void BookWindow::show_problems() {
    ProblemList::Lines lines;
    for (const book::Problem& problem : draft_.problems())
        lines.push_back({problem.text, true, [this, place = problem.place] { draft_.turn_to(place); }});
    if (!lines.empty()) return problems()->show_lines(std::move(lines));
    problems()->show_lines(
        {{"No problems. Playing some trial battles…"}},
        [text = file_text()](const std::atomic<bool>& /*stale*/) { return findings_of(try_book(text)); });
}

/// A book with problems may be saved to be finished later, unless it would not open again as it is.
void BookWindow::prepare_to_save() {
    try {
        whole_book(file_text(), "The rule book");
    } catch (const InputError&) {
        require_playable();
        throw;
    }
}

void BookWindow::require_playable() {
    if (draft_.problems().empty()) return;
    const book::Problem first = draft_.problems().front();
    draft_.turn_to(first.place);
    throw InputError(first.text);
}

}  // namespace adjutant::ui::editor
