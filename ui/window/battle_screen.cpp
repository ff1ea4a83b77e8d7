#include "ui/window/battle_screen.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>
#include <algorithm>

#include "core/engine/sequence.h"
#include "core/play/game/finishing.h"
#include "core/play/game/last_result.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/text/wording.h"
#include "ui/desk/desk_panel.h"
#include "ui/desk/roster.h"
#include "ui/desk/sheets_view.h"
#include "ui/desk/standing.h"
#include "ui/desk/step_dialog.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/phone/phone_server.h"
#include "ui/review/officer_tab.h"
#include "ui/review/review_tab.h"
#include "ui/window/players_screen.h"
#include "ui/window/table_tab.h"

namespace adjutant::ui {
namespace {

bool has_officers(const Declaration& rules) {
    return std::ranges::any_of(rules.counters, [](const CounterSpec& counter) {
        return counter.owner == Owner::brigade && !counter.event.empty();
    });
}

}  // namespace

BattleScreen::BattleScreen(Session& session, BattleFiles& files, QWidget* parent)
    : QWidget(parent),
      session_(session),
      files_(files),
      desk_(session),
      ribbon_(new DrawingView("Phases", &Theme::ribbon, {16, 0, 16, 0})),
      banner_(new DrawingView("Notice", &Theme::ground, {})),
      score_(new DrawingView("Score", &Theme::ground, {})),
      roster_(new Roster),
      second_roster_(new Roster),
      tabs_(new QTabBar),
      tools_(new DrawingView("Map tools", &Theme::ground, {})),
      pages_(new QStackedWidget),
      panel_(new DeskPanel),
      table_(new TableTab(session, desk_)) {
    setAutoFillBackground(true);
    lay_out();
    make_menu();
    wire();
    refresh();
    setFocusProxy(panel_);
    panel_->setFocus();
}

BattleScreen::~BattleScreen() {
    delete players_;
}

void BattleScreen::lay_out() {
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName("Views of the battle");
    tabs_->setFocusPolicy(Qt::TabFocus);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    for (const char* name :
         {"Map", "Data sheets", has_officers(declaration_of(session_.rules())) ? "Officers" : "Losses", "Review"}) {
        const int index = tabs_->addTab(name);
        tabs_->setTabToolTip(index, "Ctrl+" + QString::number(index + 1));
    }
    pages_->addWidget(table_);
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    tools_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* heading = new QHBoxLayout;
    heading->addWidget(tabs_);
    heading->addWidget(tools_, 1);
    auto* middle = new QVBoxLayout;
    middle->setContentsMargins(12, 6, 12, 6);
    middle->setSpacing(4);
    // Not across the desk, whose buttons must stay where they are.
    middle->addWidget(banner_);
    middle->addWidget(score_);
    middle->addLayout(heading);
    middle->addWidget(pages_, 1);
    auto* across = new QHBoxLayout;
    across->addWidget(roster_);
    across->addWidget(second_roster_);
    second_roster_->setObjectName("Second order of battle");
    across->addLayout(middle, 1);
    across->addWidget(panel_);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->setSizeConstraint(QLayout::SetNoConstraint);
    whole->addWidget(ribbon_);
    whole->addLayout(across, 1);
    setMinimumSize(760, 440);
}

void BattleScreen::wire() {
    auto* watch = new QTimer(this);
    connect(watch, &QTimer::timeout, this, [this] { follow_file(); });
    watch->start(std::chrono::seconds(1));
    thinker_.on_plan = [this](const Order& plan) { act([&] { desk_.adopt(plan); }); };
    ribbon_->set_layout([this](QSizeF room) { return ribbon(room); });
    banner_->set_layout([this](QSizeF room) { return banner(room.width()); });
    score_->set_layout([this](QSizeF room) { return score_drawing(view_, room); });
    tools_->set_layout([this](QSizeF room) { return tools(room); });
    panel_->on_press = [this](const std::string& keys) { press(keys); };
    panel_->on_open_step = [this](StepId step) { open_step(step); };
    panel_->on_text = [this](const std::string& text) { act([&] { desk_.submit_text(text); }); };
    panel_->on_tick = [this](const JobRow& row) { act([&] { desk_.tick(row); }); };
    panel_->line().completions = [this](const std::string& typed) { return desk_.completions(typed); };
    panel_->line().on_line = [this](const std::string& line) {
        bool taken = false;
        act([&] { taken = desk_.enter_line(line); });
        return taken;
    };
    panel_->on_key = [this](const QKeyEvent& key) { return offer_key(key); };
    panel_->on_pick = roster_->on_pick = second_roster_->on_pick =
        table_->map().on_pick = [this](UnitNumber unit) { pick(unit); };
    roster_->on_look_up = second_roster_->on_look_up =
        table_->map().on_look_up = [this](UnitNumber unit) { look_up(unit); };
    table_->map().on_move = [this](const std::vector<UnitMove>& moves) { act([&] { desk_.move_units(moves); }); };
    table_->on_try_stand = [this](UnitNumber unit, StandKind kind) { act([&] { desk_.try_stand(unit, kind); }); };
    table_->log().on_go_to = [this](int head) { act([&] { desk_.go_to(head); }); };
    table_->log().on_open = [this](StepId step) { open_step(step); };
    table_->log().on_leave = [this] { panel_->setFocus(); };
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        refresh_tab();
        if (!tabs_->hasFocus()) panel_->setFocus();
    });
}

bool BattleScreen::follow_file() {
    try {
        // A campaign follows its own file, and a dialog may be holding on to the steps.
        if (on_save_as || findChild<QDialog*>() != nullptr || !adjutant::follow_file(session_, files_)) return false;
    } catch (const InputError&) {
        // The next write is refused, and says why.
        return false;
    }
    notice_ = "Another program has written to this battle, and this is how it now stands.";
    desk_.start_afresh();
    refresh();
    if (phones_) phones_->changed();
    if (on_changed) on_changed();
    return true;
}

bool BattleScreen::act(const std::function<void()>& work) {
    // It was meant for the battle as that was.
    if (follow_file()) return false;
    const int cursor = session_.cursor();
    const std::vector<OpenStep> pending = session_.open();
    bool done = false;
    notice_.clear();
    try {
        work();
        done = true;
        // A warning about the file stays until something has been written again.
        if (trouble_ && (!trouble_->of_file || cursor != session_.cursor() || pending != session_.open()))
            trouble_.reset();
    } catch (const StorageError& error) {
        trouble_ = {"That was not saved, so it was not done. The battle is as it was. " + qs(error.what()), true};
    } catch (const std::exception& error) {
        trouble_ = {qs(error.what())};
    }
    panel_->setFocus();
    refresh();
    if (const std::optional<UnitNumber> unit = desk_.take_look_up()) look_up(*unit);
    if (phones_) phones_->changed();
    if (on_changed) on_changed();
    return done;
}

/// Leaves the keyboard where it is, and waits for a counter that is being dragged to be put down.
void BattleScreen::follow_phones() {
    if (QGuiApplication::mouseButtons() != Qt::NoButton)
        return QTimer::singleShot(std::chrono::milliseconds(100), this, [this] { follow_phones(); });
    desk_.catch_up();
    refresh();
    if (on_changed) on_changed();
}

void BattleScreen::save_as(const std::filesystem::path& file, bool go_on_there) {
    std::unique_ptr<Journal> journal = files_.create(file, session_.saved());
    if (go_on_there) {
        session_.continue_in(std::move(journal));
        trouble_.reset();
    }
    notice_ = (go_on_there ? "The battle now goes on in " : "A copy is in ") + from_path(file.filename()) + '.';
    refresh();
    if (go_on_there && on_moved) on_moved(file);
}

void BattleScreen::refresh() {
    if (std::exchange(viewer_, desk_.viewer()) != viewer_) {
        for (const QPointer<QWidget>& window : std::exchange(private_windows_, {})) {
            if (window) window->close();
        }
    }
    use_measure_of(session_.battle(), this);
    view_ = view_of(session_.battle(), session_.rules(), viewer_);
    const Prompt& prompt = desk_.prompt();
    Prompt asked = prompt;
    const TableTalk& talk = session_.saved().talk;
    if (std::ranges::any_of(talk.finished,
                            [&](const auto& said) { return said.second == turn_name(session_.battle()); }))
        asked.notice =
            "Not yet finished: " +
            joined(still_playing(talk, session_.battle(), menu_of(session_.battle(), session_.rules())), ", ") + '.';
    std::ranges::copy(window_keys(), std::back_inserter(asked.keys));
    // After an undo the step before is no news, and the desk is saying what to put back. A verdict says itself.
    panel_->fixed_keys = fixed_keys();
    panel_->show_prompt(std::move(asked), view_,
                        last_result(session_, viewer_, desk_.can_redo() || view_.verdict ? 0 : 1));
    roster_->show_view(view_, prompt);
    if (!second_roster_->isHidden()) second_roster_->show_view(view_, prompt);
    ribbon_->refresh();
    score_->refresh();
    banner_->setFixedHeight(qRound(banner(pages_->width() / banner_->zoom()).height() * banner_->zoom()));
    banner_->refresh();
    if (const QString first = view_.uses_map ? "Map" : "Table"; tabs_->tabText(table_tab) != first)
        tabs_->setTabText(table_tab, first);
    refresh_tab();
    if (players_) players_->refresh(session_, desk_);
    if (!trouble_) thinker_.follow_desk();
}

std::vector<KeyHint> BattleScreen::window_keys() const {
    const auto chord = [](char letter, std::string label) {
        return KeyHint{std::string("Ctrl+") + letter, std::move(label), {chord_sign, letter}};
    };
    if (view_.verdict)
        return {chord('3', tabs_->tabText(officers_tab).toStdString()), chord('4', "Review"), chord('P', "The report")};
    if (view_.phase == set_up_phase) return {chord('B', "Briefings"), chord('P', "Print")};
    return {};
}

std::vector<KeyHint> BattleScreen::fixed_keys() const {
    const auto is_offered = [this](const char* key) {
        return std::ranges::count(desk_.prompt().keys, key, &KeyHint::name) > 0;
    };
    const bool may_go_back = desk_.can_undo() || desk_.prompt().under_way;
    return {{"Backspace", "Back", may_go_back ? "\b" : ""},
            {"U", "Undo", may_go_back ? "U" : ""},
            {"O", "Put right…", is_offered("O") ? "O" : ""},
            {"Ctrl+H", "The rule", {chord_sign, 'H'}}};
}

void BattleScreen::press(const std::string& keys) {
    if (!keys.starts_with(chord_sign)) {
        act([&] {
            for (const char key : keys) desk_.press(key);
        });
        return;
    }
    for (QAction* action : actions()) {
        if (action->shortcuts().contains(QKeySequence(Qt::CTRL | static_cast<Qt::Key>(keys.back())))) action->trigger();
    }
}

void BattleScreen::start_guide() {
    guide_.emplace();
    panel_->add_guide = [this](Column& column) {
        const auto tip = guide_ ? guide_->tip_for(desk_.prompt(), session_.battle(), declaration_of(session_.rules()))
                                : std::nullopt;
        if (!tip) return;
        Drawing words(column.room() - 24);
        words.add(qs(tip->title), {14, Qt::white, true});
        words.add(qs(tip->text), {13, Qt::white}, 2);
        Drawing drawing(column.room());
        drawing.box({0, 0, column.room(), words.height() + 18}, blend(theme().ribbon, Qt::white, 0.06), {}, 9);
        drawing.place(words, {12, 8});
        column.picture(drawing, 8);
        const auto stop = [this] { act([this] { guide_.reset(); }); };
        column.buttons(
            {key_face({}, tip->is_last ? "Close the guide" : "Stop the guide", column.room(), KeyRank::other, stop)},
            2);
    };
    act([this] { desk_.enter_line("set cards app"); });
}

void BattleScreen::refresh_tab() {
    const auto bring = [this](auto* page) {
        if (pages_->indexOf(page) < 0) {
            pages_->addWidget(page);
            page->set_zoom(zoom_);
        }
        pages_->setCurrentWidget(page);
    };
    tools_->refresh();
    switch (tabs_->currentIndex()) {
    case sheets_tab:
        if (!sheets_) {
            sheets_ = new SheetsView;
            add_button(sheets_->tools(), "Print…", [this] { open_print(Printout::sheets); });
        }
        bring(sheets_);
        return sheets_->show_position(session_.position(), view_, viewer_);
    case officers_tab:
        if (!officers_) {
            officers_ = new OfficerTab;
            officers_->on_post = [this](BrigadeId brigade) { act([&] { desk_.post_officer(brigade); }); };
            officers_->on_reorder = [this](const std::vector<BrigadeId>& order) {
                act([&] { desk_.set_priorities(order); });
            };
            officers_->on_print = [this] { open_print(Printout::review); };
        }
        bring(officers_);
        return officers_->show_review(review_of(session_, viewer_), liveries_of(view_));
    case review_tab:
        if (!review_) {
            review_ = new ReviewTab(session_, [this](const std::function<void()>& work) { return act(work); });
            review_->on_report = [this] { open_print(Printout::report); };
        }
        bring(review_);
        return review_->refresh(viewer_);
    default: bring(table_); return table_->refresh(view_, viewer_);
    }
}

void BattleScreen::open_tab(Tab tab) {
    tabs_->setCurrentIndex(tab);
}

void BattleScreen::pick(UnitNumber unit) {
    if (tabs_->currentIndex() == sheets_tab) sheets_->look_up(unit);
    if (desk_.prompt().wants_unit || desk_.prompt().result) {
        act([&] { desk_.pick_unit(unit); });
    } else {
        table_->map().select(unit);
        panel_->setFocus();
    }
}

void BattleScreen::look_up(UnitNumber unit) {
    open_tab(sheets_tab);
    sheets_->look_up(unit);
}

void BattleScreen::open_step(StepId step) {
    attempt(this, "That step cannot be opened", [&] {
        auto* dialog = new StepDialog(session_, step, viewer_, this);
        dialog->on_amend = [this](const Amendment& amendment) { act([&] { desk_.amend(amendment); }); };
        dialog->on_go_back = [this, step] { act([&] { desk_.go_to(session_.cursor_after(step)); }); };
        keep_private(dialog);
        dialog->open();
    });
}

bool BattleScreen::offer_key(const QKeyEvent& key) {
    const bool steers = (key.key() >= Qt::Key_Home && key.key() <= Qt::Key_PageDown) ||
                        (key.text().size() == 1 && QStringLiteral("*<>").contains(key.text()));
    if (view_.uses_map && desk_.prompt().moving && steers) open_tab(table_tab);
    switch (tabs_->currentIndex()) {
    case table_tab: return view_.uses_map && table_->map().take_key(key);
    case officers_tab: return officers_->take_key(key);
    case review_tab: return review_->take_key(key);
    default: return false;
    }
}

void BattleScreen::rescale() {
    // It is drawn for 1366 by 768, and keeps its proportions a little way either side of that.
    const double fit = std::min(width() / 1366.0, height() / 700.0);
    zoom_ = std::clamp(std::round(fit * 20) / 20, 0.85, 1.25) * look().text_scale;
    const int for_desk = std::min(qRound(352 * zoom_), width() * 2 / 5);
    const int for_roster = qRound((width() < 1200 * zoom_ ? 216 : 250) * zoom_);
    ribbon_->setFixedHeight(qRound(52 * zoom_));
    panel_->setFixedWidth(for_desk);
    roster_->setFixedWidth(for_roster);
    roster_->setVisible(width() - for_desk - for_roster >= 380);
    const bool has_two = width() - for_desk - 2 * for_roster >= 640 * zoom_;
    second_roster_->setFixedWidth(for_roster);
    second_roster_->setVisible(has_two);
    second_roster_->keep_to(Side::second);
    roster_->keep_to(has_two ? std::optional(Side::first) : std::nullopt);
    for (Roster* roster : {roster_, second_roster_}) {
        roster->set_zoom(zoom_);
        if (!roster->isHidden()) roster->show_view(view_, desk_.prompt());
    }
    for (DrawingView* view : std::initializer_list<DrawingView*>{ribbon_, banner_, score_, tools_})
        view->set_zoom(zoom_);
    score_->setFixedHeight(qRound(23 * zoom_));
    panel_->set_zoom(zoom_);
    table_->set_zoom(zoom_);
    if (sheets_) sheets_->set_zoom(zoom_);
    if (officers_) officers_->set_zoom(zoom_);
    if (review_) review_->set_zoom(zoom_);
    const int middle = width() - for_desk - (roster_->isHidden() ? 0 : for_roster * (has_two ? 2 : 1)) - 24;
    banner_->setFixedHeight(qRound(banner(middle / zoom_).height() * zoom_));
}

bool BattleScreen::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == look_changed) rescale();
    if (event->type() == look_changed) refresh();
    if (event->type() == QEvent::Show && !event->spontaneous()) roster_->show_view(view_, desk_.prompt());
    if (event->type() == QEvent::Hide && !event->spontaneous() && players_) toggle_players_screen();
    return QWidget::event(event);
}

void BattleScreen::keyPressEvent(QKeyEvent* event) {
    // Finishing in any text field hands the keyboard back.
    const bool finished =
        event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    finished ? panel_->setFocus() : QWidget::keyPressEvent(event);
}

}  // namespace adjutant::ui
