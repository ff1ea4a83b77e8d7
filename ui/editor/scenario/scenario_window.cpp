#include "ui/editor/scenario/scenario_window.h"

#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <algorithm>
#include <utility>

#include "core/army/army_list.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/saving.h"
#include "ui/editor/scenario/backdrop.h"
#include "ui/editor/scenario/drawing_board.h"
#include "ui/editor/scenario/scenario_form.h"
#include "ui/look/dialogs.h"
#include "ui/look/host.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

ScenarioWindow::ScenarioWindow(Host& host, Scenario scenario)
    : EditorShell(host.widget(), {"Scenario editor", "scenario", FileKind::scenario, "Scenarios (*.toml)",
                                  "Start the battle", nullptr}),
      host_(host),
      draft_(std::move(scenario)) {
    add_tools();
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(8);
    splitter->addWidget(outline_panel());
    splitter->addWidget(map_panel());
    splitter->addWidget(form());
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({290, 700, qRound(320 * look().text_scale)});
    auto* panels = new QVBoxLayout;
    panels->addWidget(splitter);
    assemble(draft_, panels, {1360, 800});
}

void ScenarioWindow::start_with(Scenario scenario) {
    board_->set_pen({});
    draft_.start_over(std::move(scenario));
}

void ScenarioWindow::load(const std::string& text, const std::filesystem::path& file) {
    std::string book_note;
    start_with(read_scenario(text, path_text(file), file.parent_path(), &book_note));
    tell_encoding(this, book_note);
}

QWidget* ScenarioWindow::make_form() {
    use_measure(scenario().measure, this);
    return form_for(draft_);
}

void ScenarioWindow::refresh(News news) {
    use_measure(scenario().measure, this);
    if (news == News::selected) return;
    show_problems();
    if (std::exchange(backdrop_, scenario().backdrop + scenario().picture) == backdrop_) return;
    board_->set_backdrop({});
    if (!backdrop_.empty()) attempt(this, "Picture", [this] { board_->set_backdrop(picture()); });
}

void ScenarioWindow::show_problems() {
    std::vector<Problem> found = faults_of(scenario());
    try {
        if (check_ && found.empty()) check_(scenario());
    } catch (const InputError& error) {
        found.push_back({{}, "", error.what()});
    }
    const bool playable = found.empty();
    if (playable && !only_armies_) found = warnings_about(scenario());
    ProblemList::Lines lines;
    for (const Problem& problem : found)
        lines.push_back({problem.text, !playable, [this, place = problem.place] { draft_.select(place); }});
    if (lines.empty()) lines.push_back({"No problems. It is ready to play."});
    problems()->show_lines(std::move(lines));
}

QImage ScenarioWindow::picture() const {
    if (!scenario().picture.empty()) return unpacked_picture(scenario().picture);
    return read_backdrop(file().parent_path() / path_from(scenario().backdrop));
}

void ScenarioWindow::take_picture_in() {
    if (scenario().backdrop.empty() || !scenario().picture.empty()) return;
    try {
        draft_.adjust([this](Scenario& edited) {
            edited.picture = packed_picture(picture());
            edited.backdrop.clear();
        });
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it was reported on opening, and its path is kept.
    }
}

void ScenarioWindow::require_sound() {
    const std::vector<Problem> faults = faults_of(scenario());
    if (faults.empty()) return;
    draft_.select(faults.front().place);
    throw InputError(faults.front().text);
}

void ScenarioWindow::require_playable() {
    require_sound();
    for (const Side side : both_sides) {
        if (std::ranges::count(draft_.battle().units, side, &Unit::side) > 0) continue;
        draft_.select({.side = side});
        throw InputError(scenario().sides[side].name + " has no units. Add a brigade, or import an army list.");
    }
}

void ScenarioWindow::prepare_to_save() {
    require_sound();
    take_picture_in();
    // A scenario past one of the reader's limits is refused now, and not when it is next wanted.
    read_scenario(file_text(), "The scenario");
}

void ScenarioWindow::export_list() {
    attempt(this, "Export", [this] {
        require_sound();
        const auto list = ask_where_to_save(this, "Export the army list", file_stem(scenario().title), "CSV (*.csv)");
        if (list) say(saved_as(*list, write_keeping_old(*list, army::export_list(scenario()))));
    });
}

void ScenarioWindow::hand_back(QWidget* borrower, const QString& caption, std::function<void(const Scenario&)> check,
                               std::function<void(const Scenario&)> take) {
    setParent(borrower, Qt::Window);
    check_ = std::move(check);
    only_armies_ = !check_;
    lend(caption, [this, take = std::move(take)] { take(scenario()); });
    show_problems();
    new_menu().parentWidget()->hide();
    show();
}

void ScenarioWindow::use() {
    if (!save_for_play(host_)) return;
    host_.start_battle(scenario());
    close();
}

}  // namespace adjutant::ui::editor
