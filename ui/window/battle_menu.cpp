// The battle's menu, and the windows that it opens.

#include <QCloseEvent>
#include <QDeadlineTimer>
#include <QMenu>
#include <QProgressDialog>
#include <QTabBar>
#include <QTimer>

#include "core/book/book_file.h"
#include "core/phone/battle_site.h"
#include "core/play/game/book_change.h"
#include "core/text/errors.h"
#include "core/view/story.h"
#include "ui/desk/ribbon.h"
#include "ui/desk/roster.h"
#include "ui/editor/entry_points.h"
#include "ui/editor/house_rules_dialog.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/look/typed_key.h"
#include "ui/phone/phones_dialog.h"
#include "ui/print/print_dialog.h"
#include "ui/review/balance_window.h"
#include "ui/window/battle_screen.h"
#include "ui/window/player_setup_dialog.h"
#include "ui/window/players_screen.h"
#include "ui/window/reading.h"
#include "ui/window/table_tab.h"

namespace adjutant::ui {
namespace {

/// Its keys work anywhere in `owner`, whether or not the menu is open.
QAction* add_command(QMenu& menu, QWidget* owner, const QString& caption, const QList<QKeySequence>& keys,
                     std::function<void()> run) {
    QAction* action = menu.addAction(caption, owner, std::move(run));
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    owner->addAction(action);
    return action;
}

/// A line whose tick is read afresh whenever the menu opens.
QAction* add_switch(QMenu& menu, const QString& caption, const std::function<bool()>& is_on,
                    const std::function<void(bool)>& turn) {
    QAction* action = menu.addAction(caption);
    action->setCheckable(true);
    action->setChecked(is_on());
    QObject::connect(action, &QAction::triggered, action, [=] { turn(!is_on()); });
    QObject::connect(&menu, &QMenu::aboutToShow, action, [=] { action->setChecked(is_on()); });
    return action;
}

template <class Value>
void add_look_choice(QMenu& menu, const QString& caption, Value Look::* choice, Value on, Value off) {
    add_switch(
        menu, caption, [=] { return look().*choice == on; },
        [=](bool wanted) {
            Look chosen = look();
            chosen.*choice = wanted ? on : off;
            set_look(chosen);
        });
}

}  // namespace

void add_look_actions(QMenu& menu) {
    add_look_choice(menu, "Dark theme", &Look::dark, true, false);
    add_look_choice(menu, "Larger text", &Look::text_scale, 1.15, 1.0);
    add_look_choice(menu, "Largest text", &Look::text_scale, 1.3, 1.0);
    add_look_choice(menu, "Centimetres, for new battles", &Look::measure, in_centimetres, Measure());
}

void BattleScreen::make_menu() {
    // Not the first child: Qt 6.4 would then cut the Tab order in two when this widget gets a focus proxy.
    menu_ = new QMenu(this);
    QMenu& menu = *menu_;
    menu.setAccessibleName("Menu");
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }");
    add_command(menu, this, "Undo", {QKeySequence::Undo}, [this] { act([this] { desk_.undo(); }); });
    add_command(menu, this, "Redo", {Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z},
                [this] { act([this] { desk_.redo(); }); });
    add_command(menu, this, "Open or amend a past step", {Qt::CTRL | Qt::Key_L}, [this] {
        open_tab(table_tab);
        table_->log().enter();
    });
    menu.addSeparator();
    add_command(menu, this, "Who is playing…", {}, [this] { ask_player_setup(); });
    add_switch(
        menu, "Ask for every throw", [this] { return desk_.throws_one_by_one(); },
        [this](bool on) { act([&] { desk_.set_throws_one_by_one(on); }); });
    add_switch(
        menu, "Play with the map", [this] { return view_.uses_map; },
        [this](bool on) { act([&] { desk_.use_map(on); }); });
    QMenu* sides = menu.addMenu("Dice and computer play");
    connect(sides, &QMenu::aboutToShow, this, [this, sides] { list_sides(*sides); });
    QMenu& play = *menu.addMenu("Play it out");
    add_command(play, this, "To the end of the phase", {}, [this] { play_out(Span::phase); });
    add_command(play, this, "To the end of the bound", {}, [this] { play_out(Span::bound); });
    add_command(play, this, "To the end of the battle", {}, [this] { play_out(Span::battle); });
    add_command(menu, this, "House rules…", {}, [this] { edit_house_rules(); });
    if (book::is_rule_book(session_.battle().rules)) add_command(menu, this, "Rule book…", {}, [this] { edit_book(); });
    add_command(menu, this, "Briefings", {Qt::CTRL | Qt::Key_B}, [this] { open_briefings(); });
    add_command(menu, this, "Read back the table", {Qt::CTRL | Qt::Key_R, Qt::Key_F9}, [this] { open_read_back(); });
    QAction* balance = add_command(menu, this, "Check the balance from here…", {},
                                   [this] { keep_private(open_balance_window(session_.position(), this)); });
    // The battles that it plays use every secret.
    connect(&menu, &QMenu::aboutToShow, this,
            [this, balance] { balance->setEnabled(viewer_ == Viewer::umpire() && !view_.verdict); });
    menu.addSeparator();
    QMenu& views = *menu.addMenu("What this laptop shows");
    add_command(views, this, "One side's view, or the game master's", {Qt::CTRL | Qt::Key_G, Qt::Key_F6},
                [this] { toggle_own_view(); });
    add_command(views, this, "The other side's view", {Qt::CTRL | Qt::SHIFT | Qt::Key_G, Qt::SHIFT | Qt::Key_F6},
                [this] { show_other_side(); });
    add_command(views, this, "Only what is public", {},
                [this] { act([this] { desk_.set_viewer(Viewer::everyone()); }); });
    add_command(menu, this, "Players' screen", {Qt::CTRL | Qt::Key_E, Qt::Key_F7}, [this] { toggle_players_screen(); });
    add_command(menu, this, "Players' phones…", {Qt::CTRL | Qt::Key_J}, [this] { open_phones(); });
    make_view_menu(*menu.addMenu("View"));
    QMenu& help = *menu.addMenu("Help");
    add_command(help, this, "The rule for this question", {real_control | Qt::Key_H, Qt::Key_F1},
                [this] { open_manual(this, "rules/" + qs(view_.rules) + ".md", qs(desk_.prompt().topic)); });
    add_command(help, this, "The keys", {Qt::CTRL | Qt::Key_K, Qt::SHIFT | Qt::Key_F1},
                [this] { open_manual(this, "keys.md"); });
    add_command(help, this, "The whole manual", {}, [this] { open_manual(this, "first-evening.md"); });
    add_command(help, this, "About Adjutant", {}, [this] { open_about(this); });
    menu.addSeparator();
    add_command(menu, this, "Print…", {Qt::CTRL | Qt::Key_P},
                [this] { open_print(view_.verdict ? Printout::report : Printout::sheets); });
    add_command(menu, this, "Save a copy…", {}, [this] { offer_save_as(false); });
    add_command(menu, this, "Go on in another file…", {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                [this] { offer_save_as(true); });
    QAction* opener = addAction("Menu", this, [this] { open_menu(); });
    opener->setShortcuts({real_control | Qt::Key_M, Qt::Key_F10});
    opener->setShortcutContext(Qt::WidgetWithChildrenShortcut);
}

void BattleScreen::make_view_menu(QMenu& menu) {
    for (const Tab tab : {table_tab, sheets_tab, officers_tab, review_tab}) {
        add_command(menu, this, tabs_->tabText(tab),
                    {Qt::CTRL | Qt::Key(Qt::Key_1 + static_cast<int>(tab)), Qt::Key_F2 + static_cast<int>(tab)},
                    [this, tab] { open_tab(tab); });
    }
    menu.addSeparator();
    add_command(menu, this, "Find a unit", {QKeySequence::Find}, [this] { roster_->find(); });
    add_command(menu, this, "Zoom in", {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
                [this] { table_->map().zoom(zoom_step); });
    add_command(menu, this, "Zoom out", {Qt::CTRL | Qt::Key_Minus}, [this] { table_->map().zoom(1 / zoom_step); });
    add_command(menu, this, "The whole table", {Qt::CTRL | Qt::Key_0}, [this] { table_->map().fit(); });
    tape_ = add_command(menu, this, "Tape measure", {Qt::CTRL | Qt::Key_T, Qt::Key_F8}, [this] {
        table_->map().set_measuring(tape_->isChecked());
        tools_->refresh();
    });
    tape_->setCheckable(true);
    menu.addSeparator();
    add_look_actions(menu);
}

void BattleScreen::list_sides(QMenu& menu) {
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    for (const Side side : both_sides) {
        const QString name = as_caption(qs(view_.sides[side].name));
        add_switch(
            menu, name + ": the app throws the dice", [this, side] { return view_.sides[side].app_dice; },
            [this, side](bool on) { act([&] { desk_.set_app_dice(side, on); }); });
        add_switch(
            menu, name + ": the computer plays", [this, side] { return view_.sides[side].computer; },
            [this, side](bool on) { act([&] { desk_.set_computer(side, on); }); });
        QMenu* manner = menu.addMenu(name + ": the computer is");
        const auto offer = [&](const char* setting, std::string_view word, const QString& caption, bool is_now) {
            const std::string line = "set " + std::string(setting) + " #" + std::to_string(static_cast<int>(side) + 1) +
                                     ' ' + std::string(word);
            add_switch(
                *manner, caption, [is_now] { return is_now; },
                [this, line](bool /*on*/) { act([&] { desk_.enter_line(line); }); });
        };
        const bool recruit = session_.battle()[side].level == Level::recruit;
        offer("level", "recruit", "A recruit", recruit);
        offer("level", "veteran", "A veteran", !recruit);
        manner->addSeparator();
        // None is ticked, since the temper may be a secret.
        for (const std::string_view temper : temper_keys)
            offer("temper", temper, "Make it " + qs(std::string(temper)), false);
        offer("temper", "diced", "Dice for its temper in secret", false);
        QMenu* brigades = menu.addMenu(name + ": the computer plays only");

        for (const BrigadeView& brigade : view_.sides[side].brigades) {
            add_switch(
                *brigades, as_caption(qs(brigade.name)),
                [this, id = brigade.id] { return session_.battle()[id].computer; },
                [this, id = brigade.id](bool on) { act([&] { desk_.set_computer(id, on); }); });
        }
        menu.addSeparator();
    }
}

void BattleScreen::ask_player_setup() {
    PlayerSetup setup = player_setup_of(session_.battle());
    // Few have cut the cards out before their first evening.
    setup.app_cards = setup.app_cards || session_.cursor() == 0;
    if (session_.cursor() == 0 && setup.measure == Measure()) setup.measure = look().measure;
    auto* dialog = new PlayerSetupDialog(view_, std::move(setup), this);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { act([&] { desk_.set_player_setup(dialog->setup()); }); });
    dialog->open();
}

void BattleScreen::play_out(Span span) {
    if (!view_.uses_map &&
        !confirm(this, "The computer will bring the map out, and play from where its counters stand.", "Play it out"))
        return;
    const Moment from = moment_of(session_.battle());
    auto* progress = new QProgressDialog("The computer is playing for both sides.", "Stop", 0, 0, this);
    progress->setWindowTitle("Play it out");
    progress->setWindowModality(Qt::WindowModal);
    progress->setMinimumDuration(400);
    progress->setValue(0);
    auto* timer = new QTimer(progress);
    connect(timer, &QTimer::timeout, progress, [=, this] {
        bool goes_on = !progress->wasCanceled();
        const bool written = act([&] {
            // Several steps to a redraw, which costs far more than they do.
            for (const QDeadlineTimer turn(50); goes_on && !turn.hasExpired();) {
                goes_on = desk_.play_for_everyone();
                const Moment now = moment_of(session_.battle());
                goes_on =
                    goes_on && (span == Span::battle || (span == Span::bound ? now.bound == from.bound : now == from));
            }
        });
        if (written && goes_on) return;
        timer->stop();
        progress->deleteLater();
    });
    timer->start();
}

void BattleScreen::open_menu() {
    menu_->popup(ribbon_->mapToGlobal(ribbon_->rect().bottomRight()) - QPoint(menu_->sizeHint().width(), 0));
}

void BattleScreen::keep_private(QWidget* window) {
    std::erase(private_windows_, nullptr);
    private_windows_.emplace_back(window);
}

void BattleScreen::open_print(Printout what) {
    (new PrintDialog(session_, viewer_, what, this, phones_ ? phones_->codes() : std::vector<SeatCode>()))->open();
}

void BattleScreen::edit_house_rules() {
    open_house_rules(this, session_.battle().rules, session_.battle().settings,
                     [this](const std::vector<RuleSetting>& house_rules) {
                         // A failure is passed on as well, so that the form stays open with what was typed in it.
                         if (!act([&] { desk_.set_house_rules(house_rules); }))
                             throw InputError((trouble_ ? trouble_->text : notice_).toStdString());
                     });
}

void BattleScreen::edit_book() {
    edit_rule_book(this, session_.battle().rules, "Use in this battle", [this](const std::string& text) {
        // What the battle cannot take is for the form to say, and is no trouble of the battle's.
        rule_book_order(session_.position(), text);
        if (!act([&] { desk_.set_rule_book(text); }))
            throw InputError((trouble_ ? trouble_->text : notice_).toStdString());
    });
}

void BattleScreen::open_phones() {
    auto* dialog =
        new PhonesDialog([this] { return phone::battle_site(session_, laptop_codes()); }, phones_, viewer_, this);
    dialog->on_started = [this] {
        phones_->on_played = [this] { follow_phones(); };
        phones_->follow_file = [this] { return follow_file(); };
        phones_->on_trouble = [this](const std::string& trouble) {
            trouble_ = {qs(trouble)};
            refresh();
        };
    };
    dialog->on_print = [this, dialog] {
        dialog->accept();
        open_print(Printout::map);
    };
    keep_private(dialog);
    dialog->open();
}

void BattleScreen::open_briefings() {
    std::vector<Passage> passages{{qs(view_.title), shown(view_.briefing)}};
    for (const Side side : both_sides)
        passages.push_back({qs(view_.sides[side].name), shown(view_.sides[side].briefing)});
    passages.push_back({"How it is won", shown(view_.victory)});
    passages.push_back({qs(view_.rules_name), qs(view_.credit)});
    keep_private(open_passages(this, "Briefings", passages));
}

void BattleScreen::open_read_back() {
    std::vector<Passage> passages;
    for (const std::string& line : read_back(session_.battle(), session_.rules(), viewer_)) {
        passages.push_back({passages.empty() ? standing_text(view_) : QString(), shown(line)});
    }
    keep_private(open_passages(this, "Read-back", passages));
}

void BattleScreen::toggle_players_screen() {
    if (players_) return void(std::exchange(players_, nullptr)->close());
    players_ = new PlayersScreen(*screen());
    players_->refresh(session_, desk_);
    players_->show();
}

void BattleScreen::toggle_own_view() {
    const Viewer next =
        viewer_ == Viewer::umpire() ? Viewer::of(desk_.prompt().side.value_or(view_.active)) : Viewer::umpire();
    act([&] { viewer_ == Viewer::umpire() ? desk_.set_viewer(next) : desk_.hand_to(next); });
}

void BattleScreen::show_other_side() {
    const Side side = viewer_.side().value_or(desk_.prompt().side.value_or(view_.active));
    act([&] { desk_.hand_to(Viewer::of(enemy_of(side))); });
}

bool BattleScreen::offer_save_as(bool go_on_there) {
    if (on_save_as) {
        if (!on_save_as(go_on_there)) return false;
        if (go_on_there) trouble_.reset();
        notice_ = go_on_there ? "It now goes on in the new file." : "The copy is saved.";
        refresh();
        return true;
    }
    const QString title = go_on_there ? "Save elsewhere" : "Save a copy";
    const auto file =
        ask_where_to_save(this, title, file_stem(view_.title) + " copy", "Battle (*.battle)", Replacing::refused);
    return file && attempt(this, "The battle was not saved there", [&] { save_as(*file, go_on_there); });
}

void BattleScreen::closeEvent(QCloseEvent* event) {
    event->setAccepted(!session_.file_has_gone() ||
                       may_close_without_file(this, "battle", [this] { return offer_save_as(true); }));
}

}  // namespace adjutant::ui
