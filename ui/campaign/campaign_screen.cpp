#include "ui/campaign/campaign_screen.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedLayout>
#include <QTabBar>
#include <algorithm>

#include "core/text/errors.h"
#include "ui/campaign/campaign_dialogs.h"
#include "ui/desk/ribbon.h"
#include "ui/look/column.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/host.h"
#include "ui/look/text.h"
#include "ui/look/typed_key.h"
#include "ui/window/battle_screen.h"

namespace adjutant::ui {

CampaignScreen::CampaignScreen(Host& host, campaign::CampaignFiles& files, campaign::Campaign played)
    : host_(host),
      files_(files),
      campaign_(std::move(played)),
      view_(view_of(campaign_, Viewer::everyone())),
      stack_(new QStackedLayout(this)),
      ribbon_(new DrawingView("Views", &Theme::ribbon, {16, 0, 8, 0})),
      forces_(new DrawingView("Forces", &Theme::panel, {10, 12, 14, 10})),
      tabs_(new QTabBar),
      page_(new DrawingView("Campaign page", &Theme::ground, {4, 4, 16, 2})),
      desk_(new QScrollArea),
      desk_body_(new Column),
      desk_card_(new Column(desk_body_)),
      menu_(new QMenu(this)) {
    setWindowTitle(qs(campaign_.theatre().title));
    setAutoFillBackground(true);
    setFocusPolicy(Qt::StrongFocus);
    lay_out();
    make_menu();
}

CampaignScreen::~CampaignScreen() = default;

void CampaignScreen::lay_out() {
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName("Views of the campaign");
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    for (const char* name : {"Map", "Dispatches", "Rosters", "Battles", "Charts"}) {
        const int index = tabs_->addTab(name);
        tabs_->setTabToolTip(index, "F" + QString::number(index + 2));
    }
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        page_->refresh();
        page_->verticalScrollBar()->setValue(0);
    });
    ribbon_->set_layout([this](QSizeF room) { return ribbon(room); });
    page_->set_layout([this](QSizeF room) { return page(room); });
    desk_->setObjectName("Campaign desk");
    desk_->setAccessibleName(desk_->objectName());
    desk_->setWidget(desk_body_);
    desk_->setFrameShape(QFrame::NoFrame);
    desk_->setFocusPolicy(Qt::NoFocus);
    desk_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    desk_->viewport()->setBackgroundRole(QPalette::Base);
    desk_body_->setAutoFillBackground(false);
    desk_card_->make_card();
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
    across->addWidget(desk_);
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
    desk_->setFixedWidth(std::min(qRound(372 * zoom), width() * 31 / 100));
    for (DrawingView* part : {ribbon_, forces_, page_}) part->set_zoom(zoom);
    fill_desk();
}

void CampaignScreen::make_menu() {
    menu_->setAccessibleName("Menu");
    for (const Side side : both_sides) {
        QAction* action = menu_->addAction(as_caption("The computer commands: " + situation().name(side)), this,
                                           [this, side](bool on) { act([&] { campaign_.set_computer(side, on); }); });
        action->setCheckable(true);
        connect(menu_, &QMenu::aboutToShow, action,
                [this, action, side] { action->setChecked(view_.sides[side].computer); });
    }
    menu_->addSeparator();
    menu_->addAction("Save a copy…", this, [this] { offer_save_as(false); });
    menu_->addAction("Go on in another file…", this, [this] { offer_save_as(true); });
    menu_->addSeparator();
    menu_->addAction("The campaign's rules", this, [this] { open_campaign_rules(this, campaign_.theatre()); });
    add_look_actions(*menu_);
    menu_->addSeparator();
    menu_->addActions(host_.widget()->actions());
}

void CampaignScreen::save_as(const std::filesystem::path& file, bool go_on_there) {
    std::unique_ptr<campaign::CampaignJournal> journal = files_.create(file, campaign_.saved());
    if (go_on_there) {
        campaign_.continue_in(std::move(journal));
        unsaved_ = false;
    }
    announce((go_on_there ? "The campaign now goes on in " : "A copy is in ") + from_path(file.filename()) + '.');
}

bool CampaignScreen::offer_save_as(bool go_on_there) {
    const auto file = ask_where_to_save(this, "Save the campaign", file_stem(campaign_.theatre().title) + " copy",
                                        "Campaigns (*.campaign)", Replacing::refused);
    return file && attempt(this, "The campaign was not saved", [&] { save_as(*file, go_on_there); });
}

bool CampaignScreen::act(const std::function<void()>& work) {
    trouble_.clear();
    notice_.clear();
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
    refresh();
    return trouble_.isEmpty();
}

void CampaignScreen::refresh() {
    view_ = view_of(campaign_, view_.viewer);
    if (!chosen()) {
        chosen_.reset();
        choose_next(1);
    }
    for (DrawingView* part : {ribbon_, forces_, page_}) part->refresh();
    fill_desk();
}

void CampaignScreen::turn_to(Viewer viewer) {
    view_.viewer = viewer;
    chosen_.reset();
    cursor_.reset();
    typed_.clear();
    announce({});
}

bool CampaignScreen::may_travel(int steps) const {
    const int step = campaign_.head() + std::max(steps, 0);
    if (step < 1 || step >= count_of(campaign_.records())) return false;
    // A side takes back its own orders, and nobody but the umpire takes back another's.
    const std::optional<Side> by = campaign_.records()[static_cast<std::size_t>(step)].by;
    return view_.viewer == Viewer::umpire() || by == view_.viewer.side();
}

void CampaignScreen::travel(int steps) {
    act([&] {
        if (!may_travel(steps)) {
            throw InputError(
                view_.viewer == Viewer::umpire()
                    ? "There is no step there."
                    : "There is no step there that this view may change. The umpire's view can change any.");
        }
        if (steps < 0 && !may_take_back_battle()) return;
        const campaign::State left = campaign_.state();
        campaign_.go_to(campaign_.head() + steps);
        notice_ = steps > 0 ? "Restored " + qs(step_text(campaign_.theatre(), left, campaign_.state())) + '.'
                            : "Took back " + qs(step_text(campaign_.theatre(), campaign_.state(), left)) +
                                  ". Redo restores it, until you do something else.";
    });
}

Drawing CampaignScreen::ribbon(QSizeF room) {
    const double middle = room.height() / 2;
    const QColor bright(0xf4f2ec);
    const QColor dim = blend(bright, theme().ribbon, 0.35);
    Drawing drawing(room.width());
    drawing.label({0, middle - 21, 240, 22}, windowTitle(), {16, bright, true});
    const QString turn =
        "Turn " + QString::number(view_.turn) + " of " + QString::number(campaign_.theatre().rules.turns);
    drawing.label({0, middle, 240, 17},
                  (view_.verdict.empty() ? turn : "Finished") + " · " + situation().name(campaign::invader) +
                      " score " + QString::number(view_.score),
                  {12, dim});

    double right = room.width();
    const QString state = unsaved_ ? "Not saved" : "Saved";
    const auto if_may = [this](int steps) {
        return may_travel(steps) ? std::function<void()>([this, steps] { travel(steps); }) : nullptr;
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
        const bool lit = viewer == view_.viewer;
        drawing.box(pill, lit ? theme().accent : blend(theme().ribbon, bright, 0.1), {}, 14);
        drawing.label(pill.adjusted(8, 0, -8, 0), name, {13, lit ? QColor(0x1d2129) : bright, lit, Qt::AlignHCenter});
        drawing.spot({pill, name, [this, to = viewer] { turn_to(to); }});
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
    default: break;
    }
    Drawing drawing(room.width());
    for (int turn = view_.dispatch_turn(); turn >= 0; --turn)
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

void CampaignScreen::keyPressEvent(QKeyEvent* event) {
    if (battle_) return event->ignore();
    if (event->matches(QKeySequence::Undo)) return travel(-1);
    if (event->matches(QKeySequence::Redo) || event->keyCombination() == (Qt::CTRL | Qt::Key_Y)) return travel(1);
    const bool control = event->modifiers().testFlag(Qt::ControlModifier);
    if (event->key() == (control ? Qt::Key_M : Qt::Key_F10)) return menu_->popup(mapToGlobal(desk_->pos()));
    if (event->key() == Qt::Key_F1) return open_campaign_rules(this, campaign_.theatre());
    if (const int tab = event->key() - (control ? Qt::Key_1 : Qt::Key_F2); tab >= 0 && tab < tabs_->count())
        return tabs_->setCurrentIndex(tab);
    if (ordering() && take_order_key(*event)) return;
    // Shift alone is ignored, as keyboards differ in which signs need it.
    const bool chord = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    const char letter = typed_key(*event).value_or(' ');
    const int code = event->key() == Qt::Key_Enter    ? Qt::Key_Return
                     : letter >= 'A' && letter <= 'Z' ? letter
                                                      : event->key();
    const QKeyCombination key(chord ? event->modifiers() & ~Qt::KeypadModifier : Qt::NoModifier,
                              static_cast<Qt::Key>(code));
    const Card now = card();
    for (const std::vector<Command>& commands : {now.commands, now.lesser_commands, standing_commands()}) {
        const auto found = std::ranges::find(commands, key, &Command::key);
        if (found != commands.end()) return found->run();
    }
    const bool up = event->key() == (control ? Qt::Key_Up : Qt::Key_PageUp);
    if (!up && event->key() != (control ? Qt::Key_Down : Qt::Key_PageDown)) return event->ignore();
    page_->verticalScrollBar()->triggerAction(up ? QScrollBar::SliderPageStepSub : QScrollBar::SliderPageStepAdd);
}

}  // namespace adjutant::ui
