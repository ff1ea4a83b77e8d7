#include "ui/campaign/campaign_screen.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenu>
#include <QScrollBar>
#include <QStackedLayout>
#include <QTabBar>
#include <algorithm>

#include "core/campaign/desk/phone_site.h"
#include "core/text/errors.h"
#include "ui/campaign/campaign_dialogs.h"
#include "ui/desk/desk_panel.h"
#include "ui/desk/ribbon.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/host.h"
#include "ui/look/text.h"
#include "ui/phone/phones_dialog.h"
#include "ui/window/battle_screen.h"

namespace adjutant::ui {

CampaignScreen::CampaignScreen(Host& host, campaign::CampaignFiles& files, campaign::Campaign played)
    : host_(host),
      files_(files),
      campaign_(std::move(played)),
      desk_(campaign_,
            {[this](campaign::MeetingId id) { open_battle(id); }, [this](campaign::MeetingId id) { type_result(id); },
             [this](campaign::MeetingId id) { edit_table(id); }}),
      stack_(new QStackedLayout(this)),
      ribbon_(new DrawingView("Views", &Theme::ribbon, {16, 0, 8, 0})),
      forces_(new DrawingView("Forces", &Theme::panel, {10, 12, 14, 10})),
      tabs_(new QTabBar),
      page_(new DrawingView("Campaign page", &Theme::ground, {4, 4, 16, 2})),
      panel_(new DeskPanel),
      menu_(new QMenu(this)) {
    setWindowTitle(qs(campaign_.theatre().title));
    setAutoFillBackground(true);
    lay_out();
    wire_desk();
    make_menu();
    auto* watch = new QTimer(this);
    connect(watch, &QTimer::timeout, this, [this] { follow_file(); });
    watch->start(std::chrono::seconds(1));
    setFocusProxy(panel_);
}

CampaignScreen::~CampaignScreen() = default;

void CampaignScreen::lay_out() {
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName("Views of the campaign");
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    for (const char* name : {"Map", "Dispatches", "Rosters", "Battles", "Charts", "Log"}) {
        const int index = tabs_->addTab(name);
        tabs_->setTabToolTip(index, "F" + QString::number(index + 2));
    }
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        page_->refresh();
        page_->verticalScrollBar()->setValue(0);
    });
    ribbon_->set_layout([this](QSizeF room) { return ribbon(room); });
    page_->set_layout([this](QSizeF room) { return page(room); });
    forces_->set_layout([this](QSizeF room) {
        Drawing drawing = force_list(situation(), room.width(), pointing());
        const Drawing key = map_key(situation(), room.width(), theme());
        drawing.add(key, std::max(10.0, room.height() - drawing.height() - key.height() - 1));
        return drawing;
    });

    auto* middle = new QVBoxLayout;
    middle->setContentsMargins(12, 4, 0, 4);
    middle->addWidget(tabs_);
    middle->addWidget(page_, 1);
    auto* across = new QHBoxLayout;
    across->addWidget(forces_);
    across->addLayout(middle, 1);
    across->addWidget(panel_);
    auto* board = new QWidget;
    auto* whole = new QVBoxLayout(board);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addWidget(ribbon_);
    whole->addLayout(across, 1);
    stack_->addWidget(board);
}

void CampaignScreen::rescale() {
    const double zoom = std::clamp(std::min(width() / 1366.0, height() / 700.0), 0.8, 1.25) * look().text_scale;
    ribbon_->setFixedHeight(qRound(52 * zoom));
    forces_->setFixedWidth(std::min(qRound(262 * zoom), width() * 22 / 100));
    panel_->setFixedWidth(std::min(qRound(372 * zoom), width() * 31 / 100));
    for (DrawingView* part : {ribbon_, forces_, page_}) part->set_zoom(zoom);
    panel_->set_zoom(zoom);
}

void CampaignScreen::make_menu() {
    menu_->setAccessibleName("Menu");
    for (const Side side : both_sides) {
        QAction* action = menu_->addAction(
            as_caption("The computer commands: " + situation().name(side)), this, [this, side](bool on) {
                act([&] {
                    desk_.enter_line(side_word(campaign_.theatre(), side) + (on ? " computer on" : " computer off"));
                });
            });
        action->setCheckable(true);
        connect(menu_, &QMenu::aboutToShow, action,
                [this, action, side] { action->setChecked(view().sides[side].computer); });
    }
    menu_->addAction("Players' phones…", this, [this] { open_phones(); });
    menu_->addSeparator();
    menu_->addAction("Print the history…", this,
                     [this] { open_paper_preview(this, history_paper(situation()), windowTitle()); });
    menu_->addAction("Save the history…", this, [this] { save_history(); });
    menu_->addSeparator();
    menu_->addAction("Save a copy…", this, [this] { offer_save_as(false); });
    menu_->addAction("Go on in another file…", this, [this] { offer_save_as(true); });
    menu_->addSeparator();
    menu_->addAction("The campaign's rules", this, [this] { open_campaign_rules(this, campaign_.theatre()); });
    add_look_actions(*menu_);
    menu_->addSeparator();
    menu_->addActions(host_.widget()->actions());
}

void CampaignScreen::open_phones() {
    auto* dialog =
        new PhonesDialog([this] { return campaign_site(campaign_, laptop_codes()); }, phones_, view().viewer, this);
    dialog->on_started = [this] {
        phones_->follow_file = [this] { return follow_file(); };
        phones_->on_trouble = [this](const std::string& trouble) { announce(qs(trouble)); };
        phones_->on_played = [this] {
            // The umpire's phone may have settled the battle that is on the screen.
            if (battle_ && !replay_ && campaign_.head() != battle_head_) close_battle();
            desk_.follow();
            refresh();
        };
    };
    dialog->open();
}

void CampaignScreen::save_as(const std::filesystem::path& file, bool go_on_there) {
    std::unique_ptr<campaign::CampaignJournal> journal = files_.create(file, campaign_.whole());
    if (go_on_there) {
        campaign_.move_to(std::move(journal));
        unsaved_ = false;
    }
    announce((go_on_there ? "The campaign now goes on in " : "A copy is in ") + from_path(file.filename()) + '.');
}

bool CampaignScreen::offer_save_as(bool go_on_there) {
    const auto file = ask_where_to_save(this, "Save the campaign", file_stem(campaign_.theatre().title) + " copy",
                                        "Campaigns (*.campaign)", Replacing::refused);
    return file && attempt(this, "The campaign was not saved", [&] { save_as(*file, go_on_there); });
}

bool CampaignScreen::follow_file() {
    try {
        if (!campaign_.changed_file()) return false;
        // Its session is about to go.
        if (battle_) close_battle();
        if (!campaign::follow_file(campaign_, files_)) return false;
    } catch (const InputError&) {
        // The next write is refused, and says why.
        return false;
    }
    desk_.follow();
    announce("Another program has written to this campaign, and this is how it now stands.");
    return true;
}

bool CampaignScreen::act(const std::function<void()>& work) {
    trouble_.clear();
    const int head = campaign_.head();
    try {
        work();
        // The warning about the file stays until something has been written again.
        if (campaign_.head() != head) unsaved_ = false;
    } catch (const StorageError& error) {
        unsaved_ = true;
        trouble_ = "That was not saved, so it was not done. " + qs(error.what());
    } catch (const std::exception& error) {
        trouble_ = qs(error.what());
    }
    if (phones_) phones_->changed();
    refresh();
    return trouble_.isEmpty();
}

void CampaignScreen::refresh() {
    for (DrawingView* part : {ribbon_, forces_, page_}) part->refresh();
    fill_desk();
}

void CampaignScreen::announce(const QString& notice) {
    act([&] { desk_.announce(notice.toStdString()); });
}

void CampaignScreen::travel(int steps) {
    act([&] {
        if (steps > 0 || !desk_.may_travel(steps) || may_take_back_battle()) desk_.travel(steps);
    });
}

Drawing CampaignScreen::ribbon(QSizeF room) {
    const double middle = room.height() / 2;
    const QColor bright(0xf4f2ec);
    const QColor dim = blend(bright, theme().ribbon, 0.35);
    Drawing drawing(room.width());
    drawing.label({0, middle - 21, 240, 22}, windowTitle(), {16, bright, true});
    const QString turn =
        "Turn " + QString::number(view().turn) + " of " + QString::number(campaign_.theatre().rules.turns);
    drawing.label({0, middle, 240, 17},
                  (view().verdict.empty() ? turn : "Finished") + " · " + situation().name(campaign::invader) +
                      " score " + QString::number(view().score),
                  {12, dim});

    double right = room.width();
    const QString state = unsaved_ ? "Not saved" : "Saved";
    const auto if_may = [this](int steps) {
        return desk_.may_travel(steps) ? std::function<void()>([this, steps] { travel(steps); }) : nullptr;
    };
    for (const RibbonButton& button :
         {RibbonButton{state}, RibbonButton{"Menu", "Ctrl+M", [this] { menu_->popup(QCursor::pos()); }},
          RibbonButton{"Redo", "Ctrl+Y", if_may(1)}, RibbonButton{"Undo", "Ctrl+Z", if_may(-1)}}) {
        const bool alarm = unsaved_ && button.caption == state;
        const Type type{13, alarm ? QColor(0xff9d8f) : button.click ? bright : dim, alarm, Qt::AlignHCenter};
        const QRectF area(right - type.width_of(button.caption) - 20, middle - 14, type.width_of(button.caption) + 20,
                          28);
        drawing.label(area, button.caption, type);
        drawing.spot({area, button.caption, button.click, button.tip});
        right = area.left();
    }
    const std::array<std::pair<QString, Viewer>, 4> views{{{"No secrets", Viewer::everyone()},
                                                           {situation().name(Side::first), Viewer::of(Side::first)},
                                                           {situation().name(Side::second), Viewer::of(Side::second)},
                                                           {"Umpire", Viewer::umpire()}}};
    QRectF pill(258, middle - 14, std::min(112.0, (right - 258) / 4 - 6), 28);
    for (const auto& [name, viewer] : views) {
        const bool lit = viewer == view().viewer;
        drawing.box(pill, lit ? theme().accent : blend(theme().ribbon, bright, 0.1), {}, 14);
        drawing.label(pill.adjusted(8, 0, -8, 0), name, {13, lit ? QColor(0x1d2129) : bright, lit, Qt::AlignHCenter});
        drawing.spot({pill, name, [this, to = viewer] { act([&] { desk_.set_viewer(to); }); }});
        pill.translate(pill.width() + 6, 0);
    }
    return drawing;
}

Drawing CampaignScreen::page(QSizeF room) {
    switch (tabs_->currentIndex()) {
    case map_tab: return campaign_map(situation(), room, theme(), pointing());
    case rosters_tab: return rosters_drawing(situation(), room.width());
    case battles_tab: return battles_page(room.width());
    case charts_tab: return charts_drawing(situation(), room);
    case log_tab: return log_drawing(log_of(campaign_, view().viewer), room.width());
    default: break;
    }
    Drawing drawing(room.width());
    for (int turn = view().dispatch_turn(); turn >= 0; --turn)
        drawing.add(dispatch_drawing(situation(), turn, room.width()), drawing.height() > 0 ? 16 : 6);
    return drawing;
}

bool CampaignScreen::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == look_changed) rescale();
    return QWidget::event(event);
}

void CampaignScreen::closeEvent(QCloseEvent* event) {
    event->setAccepted(!campaign_.file_has_gone() ||
                       may_close_without_file(this, "campaign", [this] { return offer_save_as(true); }));
}

}  // namespace adjutant::ui
