#include "ui/editor/book/book_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSettings>
#include <algorithm>

#include "core/book/book_file.h"
#include "core/book/editing.h"
#include "core/book/scope.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "ui/editor/book/book_page.h"
#include "ui/editor/book/odds_panel.h"
#include "ui/editor/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/manual.h"
#include "ui/look/own_files.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

constexpr const char* unsaved_book_key = "unsaved_rule_book";

struct Kind {
    book::Part part;
    const char* heading;
    const char* adding;
};

constexpr std::array<Kind, 4> kinds_of_part{{{book::Part::type, "Types of unit", "A type of unit"},
                                             {book::Part::track, "Tracks", "A track"},
                                             {book::Part::action, "Actions", "An action"},
                                             {book::Part::deck, "Decks", "A deck of cards"}}};

QString name_of_part(const book::Book& rules, const book::Place& place) {
    switch (place.part) {
    case book::Part::track: return qs(label_of(rules.tracks[place.index]));
    case book::Part::type: return key_as_words(rules.types[place.index].key);
    case book::Part::action: return qs(rules.actions[place.index].name);
    case book::Part::deck: return qs(rules.decks[place.index].name);
    default: return "Title, phases and the end";
    }
}

}  // namespace

BookWindow::BookWindow(QWidget* parent, book::Book book, Use use, std::optional<std::filesystem::path> file)
    : QWidget(parent, Qt::Window),
      draft_(std::move(book)),
      use_(std::move(use)),
      file_(std::move(file)),
      kept_(draft_.book()),
      lent_(use_.borrowed ? std::optional(kept_) : std::nullopt),
      form_(new QScrollArea),
      odds_(new OddsPanel(draft_)),
      outline_(new QListWidget),
      problems_(new QListWidget),
      status_(muted_label()) {
    name_widget(this, "Rule book");
    setAttribute(Qt::WA_DeleteOnClose);
    if (use_.borrowed) setWindowModality(Qt::WindowModal);
    name_widget(form_, "Page");
    form_->setWidgetResizable(true);
    form_->setBackgroundRole(QPalette::Base);
    odds_->setFixedWidth(qRound(310 * look().text_scale));
    name_widget(problems_, "Problems");
    problems_->setWordWrap(true);
    problems_->setFixedHeight(qRound(76 * look().text_scale));
    connect(problems_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && row < count_of(draft_.problems()))
            draft_.select(book::Place(draft_.problems()[static_cast<std::size_t>(row)].place));
    });
    auto* panels = new QHBoxLayout;
    panels->setSpacing(10);
    panels->addWidget(outline_panel());
    panels->addWidget(form_, 1);
    panels->addWidget(odds_);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(tool_row());
    layout->addLayout(panels, 1);
    layout->addWidget(problems_);
    size_window(this, {1280, 800});
    connect(&trial_timer_, &QTimer::timeout, this, [this] { follow_trial(); });
    draft_.on_change = [this](bool reshaped) { refresh(reshaped); };
    refresh(true);
}

book::Book BookWindow::read(const std::filesystem::path& key_or_file) {
    book::Reading reading = book::read_leniently(book::load_book_text(key_or_file), path_text(key_or_file));
    if (!reading.whole) throw InputError(reading.faults.front());
    return std::move(reading.book);
}

void BookWindow::recover() try {
    const std::string text = QSettings().value(unsaved_book_key).toString().toStdString();
    if (text.empty()) return;
    draft_.start_over(book::read_leniently(text, "Unsaved work").book);
    status_->setText("Recovered your unsaved work");
} catch (const InputError& error) {
    status_->setText(qs(error.what()));
}

QLayout* BookWindow::tool_row() {
    auto* row = new QHBoxLayout;
    QMenu* fresh = add_menu_button(row, "New");
    fresh->addAction("Blank", this, [this] { begin(book::blank_book); });
    for (const std::string_view key : book::built_in_books()) {
        fresh->addAction("Copy of " + as_caption(qs(read(key).title)), this,
                         [this, key] { begin([key] { return read(key); }); });
    }
    with_keys(add_button(row, "Open…",
                         [this] {
                             const auto file = ask_what_to_open(this, "Open a rule book", "Rule books (*.toml)");
                             if (file) begin([&] { return read(*file); }, file);
                         }),
              QKeySequence::Open);
    with_keys(add_button(row, "Save", [this] { save(false); }), QKeySequence::Save);
    add_button(row, "Save as…", [this] { save(true); });
    row->addSpacing(12);
    undo_ = with_keys(add_button(row, "Undo", [this] { draft_.undo(); }), QKeySequence::Undo);
    redo_ = with_keys(add_button(row, "Redo", [this] { draft_.redo(); }), QKeySequence(Qt::CTRL | Qt::Key_Y));
    name_widget(status_, "Status");
    status_->setAlignment(Qt::AlignCenter);
    row->addWidget(status_, 1);
    with_keys(add_button(row, "Help", [this] { open_manual(this, "rule-books.md"); }), Qt::Key_F1);
    make_primary(add_button(row, use_.caption, [this] {
        if (use() && use_.borrowed) close();
    }));
    return row;
}

QWidget* BookWindow::outline_panel() {
    auto* panel = new QWidget;
    panel->setFixedWidth(qRound(210 * look().text_scale));
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    name_widget(outline_, "Contents");
    outline_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(outline_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) draft_.select(places_[static_cast<std::size_t>(row)]);
    });
    column->addWidget(outline_, 1);
    auto* upper = new QHBoxLayout;
    auto* lower = new QHBoxLayout;
    QMenu* adding = add_menu_button(upper, "Add");
    for (const Kind& kind : kinds_of_part) {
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

void BookWindow::refresh(bool reshaped) {
    if (reshaped) {
        // The keyboard stays on the control that it was on, and the page where it was scrolled to.
        const QWidget* focus = QApplication::focusWidget();
        const QString focused = form_->isAncestorOf(focus) ? focus->objectName() : QString();
        const bool same_part = std::exchange(paged_, draft_.selected()) == draft_.selected();
        const int scrolled = same_part ? form_->verticalScrollBar()->value() : 0;
        page_ = new BookPage(draft_);
        replace_page(form_, page_);
        form_->verticalScrollBar()->setValue(scrolled);
        if (auto* again = focused.isEmpty() ? nullptr : page_->findChild<QWidget*>(focused)) again->setFocus();
    }
    page_->mark_problems();
    odds_->refresh();
    undo_->setEnabled(draft_.can_undo());
    redo_->setEnabled(draft_.can_redo());
    for (QPushButton* button : part_buttons_) button->setEnabled(draft_.selected().part != book::Part::top);
    setWindowTitle(qs(book().title) + " – Rule book");
    status_->setText(book() != kept_ ? "Not saved yet" : file_ ? "Saved as " + from_path(file_->filename()) : "");
    if (book() != kept_) QSettings().setValue(unsaved_book_key, qs(write_book(book())));
    show_outline();
    show_problems();
    constexpr int pause_in_typing = 600;
    trial_timer_.start(pause_in_typing);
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
    for (const Kind& kind : kinds_of_part) {
        if (parts_in(book(), kind.part) > 0) add({kind.part}, kind.heading, true);
        for (book::Place place{kind.part}; place.index < parts_in(book(), kind.part); ++place.index)
            add(place, "  " + name_of_part(book(), place), false);
    }
    while (outline_->count() > count_of(places_)) delete outline_->takeItem(outline_->count() - 1);
}

void BookWindow::show_problems() {
    std::vector<std::string> faults;
    std::ranges::transform(draft_.problems(), std::back_inserter(faults), &book::Problem::text);
    const bool tried = faults.empty() && trial_ && tried_ == book();
    if (tried) faults = trial_->faults;
    std::vector<std::string> lines = faults;
    if (tried) std::ranges::copy(trial_->doubts, std::back_inserter(lines));
    if (lines.empty())
        lines.push_back(tried
                            ? "No problems. Every action occurred in " + counted(trial_->battles, "trial battle") + '.'
                            : "No problems. Playing some trial battles…");
    const QSignalBlocker quiet(problems_);
    while (problems_->count() > count_of(lines)) delete problems_->takeItem(problems_->count() - 1);
    for (int row = 0; const std::string& line : lines) {
        if (row == problems_->count()) problems_->addItem(QString());
        problems_->item(row)->setText(qs(line));
        problems_->item(row)->setForeground(row < count_of(faults) ? theme().warning : theme().ink);
        ++row;
    }
    problems_->setCurrentRow(-1);
}

/// The trial battles are played on another thread, one book at a time.
void BookWindow::follow_trial() {
    if (trying_.valid()) {
        if (trying_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        try {
            trial_ = trying_.get();
        } catch (const InputError& error) {
            trial_ = BookTrial{.faults = {error.what()}};
        }
        show_problems();
    }
    if (tried_ == book() || !draft_.problems().empty()) return trial_timer_.stop();
    tried_ = book();
    trial_.reset();
    trying_ = std::async(std::launch::async, try_book, write_book(book()));
}

bool BookWindow::settle_unsaved() {
    if (book() == kept_) return true;
    return settle_changes(this, "Rule book", "Save the changes to this rule book?", [this] { return save(false); });
}

void BookWindow::closeEvent(QCloseEvent* event) {
    if (!lent_) {
        event->setAccepted(settle_unsaved());
    } else if (lent_ != book()) {
        event->setAccepted(settle_changes(
            this, "Rule book", "Use the changes that you have made?", [this] { return use(); }, Keeping::uses));
    }
    if (event->isAccepted() && (draft_.can_undo() || book() != kept_)) QSettings().remove(unsaved_book_key);
}

void BookWindow::begin(const std::function<book::Book()>& make, std::optional<std::filesystem::path> file) {
    attempt(this, "Rule book", [&] {
        book::Book made = make();
        if (!settle_unsaved()) return;
        QSettings().remove(unsaved_book_key);
        file_ = std::move(file);
        kept_ = made;
        draft_.start_over(std::move(made));
    });
}

bool BookWindow::save(bool ask_where) {
    bool saved = false;
    attempt(this, "Not saved", [&] {
        // A book with problems may be saved to be finished later, unless it would not open again as it is.
        const std::string text = write_book(book());
        try {
            const book::Reading reading = book::read_leniently(text, "The rule book");
            if (!reading.whole) throw InputError(reading.faults.front());
        } catch (const InputError& error) {
            throw InputError(draft_.problems().empty() ? error.what() : draft_.problems().front().text);
        }
        const QString name = file_stem(book().title) + ".rules";
        const auto file =
            file_ && !ask_where ? file_ : ask_where_to_save(this, "Save the rule book", name, "Rule books (*.toml)");
        if (!file) return;
        require_replaceable(*file, FileKind::rule_book);
        write_file(*file, QByteArray::fromStdString(text));
        remember_own_file(*file);
        QSettings().remove(unsaved_book_key);
        file_ = file;
        kept_ = book();
        saved = true;
        refresh(false);
    });
    return saved;
}

bool BookWindow::use() {
    return attempt(this, use_.caption, [this] {
        if (!draft_.problems().empty()) {
            const book::Problem first = draft_.problems().front();
            draft_.select(first.place);
            throw InputError(first.text);
        }
        if (lent_ != book()) use_.take(write_book(book()));
        if (lent_) lent_ = book();
    });
}

}  // namespace adjutant::ui::editor
