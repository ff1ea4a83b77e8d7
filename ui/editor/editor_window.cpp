#include "ui/editor/editor_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QVBoxLayout>
#include <algorithm>
#include <utility>

#include "core/army/army_list.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "ui/editor/backdrop.h"
#include "ui/editor/controls.h"
#include "ui/editor/drawing_board.h"
#include "ui/editor/form.h"
#include "ui/editor/house_rules_dialog.h"
#include "ui/editor/import_dialog.h"
#include "ui/look/dialogs.h"
#include "ui/look/host.h"
#include "ui/look/own_files.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

EditorWindow::EditorWindow(Host& host, SafeCopy::Work work) : EditorWindow(host, std::move(work), nullptr) {}

EditorWindow::EditorWindow(Host& host, SafeCopy::Work work, std::unique_ptr<SafeCopy> safe_copy)
    : QWidget(host.widget(), Qt::Window),
      host_(host),
      draft_(std::move(work.scenario)),
      file_(std::move(work.file)),
      saved_(safe_copy ? std::nullopt : std::optional(draft_.scenario())),
      safe_copy_(safe_copy ? std::move(safe_copy) : std::make_unique<SafeCopy>()),
      form_(new QScrollArea) {
    name_widget(this, "Scenario editor");
    setAttribute(Qt::WA_DeleteOnClose);
    name_widget(form_, "Form");
    form_->setWidgetResizable(true);
    form_->setBackgroundRole(QPalette::Base);
    auto* panels = new QSplitter;
    panels->setChildrenCollapsible(false);
    panels->setHandleWidth(8);
    panels->addWidget(outline_panel());
    panels->addWidget(map_panel());
    panels->addWidget(form_);
    panels->setStretchFactor(1, 1);
    panels->setSizes({290, 700, qRound(320 * look().text_scale)});
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(tool_row());
    layout->addWidget(panels, 1);
    size_window(this, {1360, 800});
    draft_.listen([this](Draft::News news) { refresh(news); });
    refresh(Draft::News::changed);
    if (!saved_) status_->setText("Recovered your unsaved work");
}

void EditorWindow::refresh(Draft::News news) {
    if (news != Draft::News::typed) {
        // The keyboard stays on the control that it was on, and the form where it was scrolled to.
        const QWidget* focus = QApplication::focusWidget();
        const QString focused = form_->isAncestorOf(focus) ? focus->objectName() : QString();
        const int scrolled = news == Draft::News::changed ? form_->verticalScrollBar()->value() : 0;
        replace_page(form_, form_for(draft_));
        form_->verticalScrollBar()->setValue(scrolled);
        if (auto* again = focused.isEmpty() ? nullptr : form_->findChild<QWidget*>(focused)) again->setFocus();
    }
    if (news == Draft::News::selected) return;
    undo_->setEnabled(draft_.can_undo());
    redo_->setEnabled(draft_.can_redo());
    keep_safe();
    show_problems();
    show_backdrop();
}

void EditorWindow::keep_safe() {
    setWindowTitle(qs(scenario().title) + " – Scenario editor");
    if (saved_ == scenario()) {
        safe_copy_->discard();
        status_->setText(file_ ? "Saved as " + from_path(file_->filename()) : "");
        return;
    }
    try {
        safe_copy_->keep({scenario(), file_});
        status_->setText("Not saved yet");
    } catch (const StorageError& error) {
        status_->setText(qs(error.what()));
    }
}

void EditorWindow::show_problems() {
    problems_ = faults_of(scenario());
    try {
        if (check_ && problems_.empty()) check_(scenario());
    } catch (const InputError& error) {
        problems_.push_back({{}, "", error.what()});
    }
    const bool playable = problems_.empty();
    if (playable && (!take_ || check_)) problems_ = doubts_about(scenario());
    const QSignalBlocker quiet(problem_list_);
    problem_list_->clear();
    for (const Problem& problem : problems_) {
        auto* item = new QListWidgetItem(shown(problem.text), problem_list_);
        if (!playable) item->setForeground(theme().warning);
    }
    if (problems_.empty()) problem_list_->addItem("No problems. It is ready to play.");
}

void EditorWindow::show_backdrop() {
    if (std::exchange(backdrop_, scenario().backdrop + scenario().picture) == backdrop_) return;
    board_->set_backdrop({});
    if (!backdrop_.empty()) attempt(this, "Picture", [this] { board_->set_backdrop(picture()); });
}

QImage EditorWindow::picture() const {
    if (!scenario().picture.empty()) return unpacked_picture(scenario().picture);
    return read_backdrop((file_ ? file_->parent_path() : std::filesystem::path()) / path_from(scenario().backdrop));
}

void EditorWindow::take_picture_in() {
    if (scenario().backdrop.empty() || !scenario().picture.empty()) return;
    try {
        draft_.adjust({}, Draft::News::changed, [this](Scenario& edited) {
            edited.picture = packed_picture(picture());
            edited.backdrop.clear();
        });
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it was reported on opening, and its path is kept.
    }
}

bool EditorWindow::settle_unsaved() {
    if (saved_ == scenario()) return true;
    return settle_changes(this, "Scenario editor", "Save the changes to this scenario?",
                          [this] { return save(false); });
}

bool EditorWindow::settle_borrowed() {
    if (lent_ == scenario()) return true;
    return settle_changes(
        this, "Scenario editor", "Use the changes that you have made?", [this] { return give_back(); }, Keeping::uses);
}

void EditorWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(take_ ? settle_borrowed() : settle_unsaved());
    if (event->isAccepted()) safe_copy_->discard();
}

void EditorWindow::begin(const std::function<SafeCopy::Work()>& make) {
    attempt(this, "Scenario editor", [&] {
        SafeCopy::Work work = make();
        if (!settle_unsaved()) return;
        file_ = std::move(work.file);
        saved_ = work.scenario;
        board_->set_pen({});
        draft_.start_over(std::move(work.scenario));
    });
}

void EditorWindow::require_sound() {
    const std::vector<Problem> faults = faults_of(scenario());
    if (faults.empty()) return;
    draft_.select(faults.front().place);
    throw InputError(faults.front().text);
}

void EditorWindow::require_playable() {
    require_sound();
    for (const Side side : both_sides) {
        if (std::ranges::count(draft_.battle().units, side, &Unit::side) > 0) continue;
        draft_.select({.side = side});
        throw InputError(scenario().sides[side].name + " has no units. Add a brigade, or import an army list.");
    }
}

bool EditorWindow::save(bool ask_where) {
    attempt(this, "Not saved", [&] {
        require_sound();
        const auto file = file_ && !ask_where ? file_
                                              : ask_where_to_save(this, "Save the scenario",
                                                                  file_stem(scenario().title), "Scenarios (*.toml)");
        if (!file) return;
        take_picture_in();
        const std::string text = write_scenario(scenario());
        // A scenario past one of the reader's limits is refused now, and not when it is next wanted.
        read_scenario(text, path_text(*file));
        write_file(*file, QByteArray::fromStdString(text));
        remember_own_file(*file);
        file_ = file;
        saved_ = scenario();
        keep_safe();
    });
    return saved_ == scenario();
}

void EditorWindow::import_list() {
    (new ImportDialog(this, draft_))->open();
}

void EditorWindow::export_list() {
    attempt(this, "Export", [this] {
        require_sound();
        const auto file = ask_where_to_save(this, "Export the army list", file_stem(scenario().title), "CSV (*.csv)");
        if (file) write_file(*file, QByteArray::fromStdString(army::export_list(scenario())));
    });
}

void EditorWindow::edit_house_rules() {
    open_house_rules(this, scenario().rules, scenario().house_rules, [this](const std::vector<RuleSetting>& settings) {
        draft_.adjust({}, Draft::News::changed, [&](Scenario& edited) { edited.house_rules = settings; });
    });
}

void EditorWindow::hand_back(const QString& caption, std::function<void(const Scenario&)> check,
                             std::function<void(const Scenario&)> take) {
    check_ = std::move(check);
    take_ = std::move(take);
    lent_ = scenario();
    show_problems();
    findChild<QPushButton*>("New")->hide();
    findChild<QPushButton*>("Start the battle")->setText(as_caption(caption));
}

bool EditorWindow::give_back() {
    return attempt(this, "Not ready", [this] {
        require_playable();
        take_(scenario());
        lent_ = scenario();
    });
}

void EditorWindow::start_battle() {
    if (take_) {
        if (give_back()) close();
        return;
    }
    const bool ready = attempt(this, "Not ready", [this] {
        require_playable();
        if (!file_ && saved_ != scenario()) file_ = host_.new_file(scenario().title, ".toml");
    });
    if (!ready || (saved_ != scenario() && !save(false))) return;
    host_.start_battle(scenario());
    close();
}

}  // namespace adjutant::ui::editor
