#include "ui/window/main_window.h"

#include <QCloseEvent>
#include <QCoreApplication>
#include <QDate>
#include <QMenu>
#include <QRandomGenerator>
#include <QStackedLayout>
#include <QTimer>

#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/wording.h"
#include "ui/desk/ribbon.h"
#include "ui/look/dialogs.h"
#include "ui/look/own_files.h"
#include "ui/look/text.h"
#include "ui/window/battle_screen.h"
#include "ui/window/reading.h"
#include "ui/window/start_screen.h"

namespace adjutant::ui {

MainWindow::MainWindow(BattleFiles& files, Plugins plugins, std::filesystem::path folder)
    : files_(files),
      plugins_(std::move(plugins)),
      folder_(folder.empty() ? documents_folder() : std::move(folder)),
      stack_(new QStackedLayout(this)) {
    setMinimumSize(760, 440);
    resize(1366, 768);
    addAction("Open", QKeySequence::Open, this, later([this] { offer_open(); }));
    addAction("Close", Qt::CTRL | Qt::Key_W, this, later([this] { show_start(); }));
    addAction("Quit", Qt::CTRL | Qt::Key_Q, this, [this] { close(); });
}

MainWindow::~MainWindow() {
    close_battle();
}

std::function<void()> MainWindow::later(std::function<void()> work) {
    return [this, work = std::move(work)] { QTimer::singleShot(0, this, work); };
}

void MainWindow::showEvent(QShowEvent* /*event*/) {
    if (!battle_ && !guest_ && !start_) show_start();
}

bool MainWindow::may_leave() {
    QCloseEvent event;
    if (QWidget* screen = guest_ ? guest_.get() : battle_.get()) QCoreApplication::sendEvent(screen, &event);
    return event.isAccepted();
}

void MainWindow::changeEvent(QEvent* event) {
    // An editor may have saved a file meanwhile.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && start_ && start_->isVisible())
        start_->show_own(own_files(folder_));
    QWidget::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(may_leave());
}

void MainWindow::show_start() {
    if (!may_leave()) return;
    close_battle();
    if (!start_) {
        start_ = new StartScreen([this](const QString& file_or_key) { open(to_path(file_or_key)); });
        for (const Entry& entry : plugins_.entries) {
            if (!entry.about.empty())
                start_->add_lead(qs(entry.label), qs(entry.about), [this, &entry] { run(entry); });
        }
        start_->add_lead("New here? Play a guided first bound", "About ten minutes, with no figures needed.",
                         [this] { begin_guided(); });
        start_->add_entry("Open a file…", [this] { offer_open(); });
        start_->add_entry("The manual", [this] { open_manual(this, "first-evening.md"); });
        start_->add_heading("Your own games");
        for (const Entry& entry : plugins_.entries) {
            if (!entry.needs_battle && entry.about.empty())
                start_->add_entry(qs(entry.label), [this, &entry] { run(entry); });
        }
        auto* more = new QMenu(start_);
        add_look_actions(*more);
        more->addSeparator();
        more->addAction("The keys", this, [this] { open_manual(this, "keys.md"); });
        more->addAction("About Adjutant", this, [this] { open_about(this); });
        start_->add_heading("Settings");
        start_->add_entry("Appearance and help", [more] { more->popup(QCursor::pos()); });
        stack_->addWidget(start_);
    }
    setWindowTitle("Adjutant");
    stack_->setCurrentWidget(start_);
    start_->refresh(own_files(folder_));
}

void MainWindow::run(const Entry& entry) {
    attempt(this, qs(entry.label), [&] { entry.run(*this); });
}

void MainWindow::offer_open() {
    QString endings = "*.battle *.toml";
    for (const Opener& opener : plugins_.openers) endings += " *" + qs(opener.extension);
    const auto file = ask_what_to_open(this, "Open", "Battles, campaigns and scenarios (" + endings + ')', folder_);
    if (file) open(*file);
}

void MainWindow::open(const std::filesystem::path& file_or_key) {
    if (!may_leave()) return;
    attempt(this, "That cannot be opened", [&] {
        const FileKind kind = kind_to_open(file_or_key).value_or(FileKind::scenario);
        for (const Opener& opener : plugins_.openers) {
            if (usual_ending(kind) != opener.extension) continue;
            opener.open(*this, file_or_key);
            return remember_file({from_path(absolute(file_or_key)),
                                  guest_ ? guest_->windowTitle() : from_path(file_or_key.stem()),
                                  kind == FileKind::rule_book ? "Rule book"
                                  : kind == FileKind::theatre ? "Campaign map"
                                                              : "Campaign"});
        }
        if (kind != FileKind::battle) {
            LoadedScenario loaded = load_scenario(file_or_key);
            tell_encoding(this, loaded.note);
            if (is_regular_file(file_or_key)) remember_own_file(file_or_key);
            return begin(loaded.scenario, std::move(loaded.text));
        }
        OpenedBattle opened = files_.open(file_or_key);
        play(std::make_unique<Session>(std::move(opened.saved), std::move(opened.journal)), absolute(file_or_key));
    });
}

void MainWindow::start_battle(const Scenario& scenario) {
    if (!may_leave()) return;
    attempt(this, "The battle cannot be started", [&] { begin(scenario, write_scenario(scenario)); });
}

std::filesystem::path MainWindow::new_file(const std::string& title, const std::string& extension) const {
    std::error_code error;
    create_directories(folder_, error);
    if (error) {
        throw StorageError("Cannot make the folder " + from_path(folder_).toStdString() + ": " + error.message() +
                           ". Check that your documents folder can be written to.");
    }
    const QString stem = file_stem(title) + ' ' + QDate::currentDate().toString(Qt::ISODate);
    for (int count = 1;; ++count) {
        std::filesystem::path file =
            folder_ / to_path(stem + (count == 1 ? "" : " (" + QString::number(count) + ")") + qs(extension));
        if (!exists(file, error)) return file;
    }
}

void MainWindow::begin_guided() {
    attempt(this, "The guided bound cannot be started", [this] {
        begin(read_scenario(Guide::scenario_text(), "the guide"), std::string(Guide::scenario_text()), true);
    });
}

void MainWindow::begin(const Scenario& scenario, std::string text, bool guided) {
    SavedBattle saved =
        begin_battle(scenario, std::move(text), guided ? Guide::seed : QRandomGenerator::global()->generate());
    const std::filesystem::path file = new_file(scenario.title, ".battle");
    std::unique_ptr<Journal> journal = files_.create(file, saved);
    play(std::make_unique<Session>(std::move(saved), std::move(journal)), file);
    guided ? battle_->start_guide() : battle_->ask_player_setup();
}

void MainWindow::play(std::unique_ptr<Session> session, const std::filesystem::path& file) {
    auto screen = std::make_unique<BattleScreen>(*session, files_);
    close_battle();
    session_ = std::move(session);
    battle_ = std::move(screen);
    file_ = file;
    remember();
    // Kept current, because a crash gives no chance to note where the battle stood.
    battle_->on_changed = [this, noted = standing_text(battle_->view())]() mutable {
        const QString now = standing_text(battle_->view());
        if (std::exchange(noted, now) != now) remember();
    };
    battle_->on_moved = [this](const std::filesystem::path& to) {
        file_ = to;
        remember();
    };
    QMenu& menu = battle_->menu();
    menu.addSeparator();
    QMenu* others = plugins_.entries.empty() ? nullptr : menu.addMenu("Scenarios and campaigns");
    for (const Entry& entry : plugins_.entries) {
        QAction* action = others->addAction(as_caption(qs(entry.label)), this, later([this, &entry] { run(entry); }));
        // What is given the battle is given its secrets too.
        connect(others, &QMenu::aboutToShow, action, [this, action, &entry] {
            action->setEnabled(!entry.needs_battle || battle_->desk().viewer() == Viewer::umpire());
        });
    }
    menu.addActions(actions());
    stack_->addWidget(battle_.get());
    stack_->setCurrentWidget(battle_.get());
    battle_->setFocus();
}

void MainWindow::remember() {
    const BattleView view = view_of(session_->battle(), session_->rules(), Viewer::everyone());
    remember_file({from_path(file_), qs(view.title), standing_text(view)});
    setWindowTitle(from_path(file_.stem()) + " – Adjutant");
}

void MainWindow::show_screen(std::unique_ptr<QWidget> screen) {
    close_battle();
    guest_ = std::move(screen);
    stack_->addWidget(guest_.get());
    stack_->setCurrentWidget(guest_.get());
    setWindowTitle(guest_->windowTitle() + " – Adjutant");
    guest_->setFocus();
}

void MainWindow::close_battle() {
    guest_.reset();
    if (!battle_) return;
    remember();
    battle_.reset();
    session_.reset();
    file_.clear();
}

}  // namespace adjutant::ui
