// Opens, edits and closes a campaign's battles.
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QStackedLayout>
#include <QTimer>
#include <algorithm>
#include <ranges>

#include "core/campaign/rules/battlefield.h"
#include "core/text/wording.h"
#include "ui/campaign/campaign_dialogs.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/editor/scenario/scenario_window.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/host.h"
#include "ui/look/text.h"
#include "ui/window/battle_screen.h"

namespace adjutant::ui {

void CampaignScreen::type_result(campaign::MeetingId id) {
    campaign::Result so_far;
    if (const Session* session = campaign_.battle_of(id)) so_far = result_of(view().meetings[id], session->position());
    open_result_form(this, situation(), view().meetings[id], so_far, [this, id](const campaign::Result& result) {
        const campaign::instructions::Settle typed{id, campaign::Settled::typed, result};
        act([&] { desk_.enter_line(line_of(campaign_.theatre(), campaign_.state(), typed)); });
        return trouble_.isEmpty() ? qs(desk_.prompt().warning) : trouble_;
    });
}

Drawing CampaignScreen::battles_page(double width) {
    Drawing drawing(width);
    if (view().meetings.empty()) drawing.add("No forces have met yet.", {14, theme().muted});
    const std::vector<campaign::MeetingId> ids = campaign::ids_of(view().meetings);
    for (const campaign::MeetingId id : std::views::reverse(ids)) {
        const campaign::Meeting& met = view().meetings[id];
        const double top = drawing.height() + (id == ids.back() ? 4 : 16);
        drawing.place(meeting_drawing(situation(), met, width - 140), {0, top});
        if (!met.fight) continue;
        const QRectF button(width - 130, top, 130, 26);
        drawing.box(button, theme().panel, theme().rule, 5);
        drawing.label(button, "Open the battle", {13, theme().ink, false, Qt::AlignHCenter});
        drawing.spot(
            {button, "Open battle " + QString::number(id.value + 1), [this, id] { act([&] { open_battle(id); }); }});
    }
    return drawing;
}

bool CampaignScreen::may_take_back_battle() {
    for (const campaign::MeetingId id : campaign_.open_meetings()) {
        const campaign::Meeting& met = campaign_.state().meetings[id];
        if (met.fight != campaign::FightId(campaign_.head()) || campaign_.battle_of(id)->head() == 0) continue;
        return confirm(this,
                       qs("This takes back the whole battle at " + campaign_.theatre().country.place(met.at) +
                          ", with its " + counted(campaign_.battle_of(id)->head(), "step") +
                          ". It is lost for good as soon as you do anything but redo."),
                       "Take back the battle");
    }
    return true;
}

void CampaignScreen::edit_table(campaign::MeetingId id) {
    auto* window = new editor::ScenarioWindow(host_, campaign_.table_of(id));
    const auto check = [this, id](const Scenario& scenario) {
        require_same_troops(campaign_.theatre(), campaign_.state().meetings[id], scenario);
    };
    window->hand_back(this, "Use this table", check, [this, id](const Scenario& scenario) {
        campaign_.set_table(id, scenario);
        announce({});
    });
}

void CampaignScreen::open_battle(campaign::MeetingId id) {
    const bool live = view().meetings[id].open();
    const bool fresh = !view().meetings[id].fight;
    if (!live) replay_ = std::make_unique<Session>(campaign_.battle_of(id)->saved());
    Session* session = live ? &campaign_.fight(id) : replay_.get();
    battle_head_ = campaign_.head();

    battle_ = std::make_unique<QWidget>();
    auto* screen = new BattleScreen(*session, host_.files());
    // From the event loop, as it destroys the button that asked for it.
    const auto leave = [this, id](bool carry) {
        QTimer::singleShot(0, this, [this, id, carry] {
            if (!battle_) return;
            close_battle();
            const campaign::instructions::Settle fought{id, campaign::Settled::on_table};
            if (carry) act([&] { desk_.enter_line(line_of(campaign_.theatre(), campaign_.state(), fought)); });
        });
    };
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(12, 2, 12, 2);
    bar->setSpacing(8);
    QLabel* whereabouts = plain_label(live ? "This battle is kept in the campaign's file."
                                           : "This battle has been settled. Nothing that you do here is kept.");
    bar->addWidget(whereabouts, 1);
    screen->on_moved = [whereabouts](const std::filesystem::path& file) {
        whereabouts->setText("This battle now goes on in " + from_path(file.filename()) + ".");
    };
    if (live) screen->on_save_as = [this](bool go_on_there) { return offer_save_as(go_on_there); };
    add_button(bar, "Back to the campaign", [leave] { leave(false); });
    QPushButton* carry = add_button(bar, "Carry the result back", [leave] { leave(true); });
    editor::make_primary(carry);
    screen->menu().addSeparator();
    screen->menu().addAction("Back to the campaign", screen, [leave] { leave(false); });
    screen->on_changed = [carry, session, live] { carry->setVisible(live && session->battle().verdict); };

    auto* column = new QVBoxLayout(battle_.get());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(screen, 1);
    column->addLayout(bar);
    screen->act([&] {
        if (view().viewer.side()) screen->desk().set_viewer(view().viewer);
        for (const Side side : both_sides) {
            if (fresh && view().sides[side].computer) screen->desk().set_computer(side, true);
        }
    });
    stack_->addWidget(battle_.get());
    stack_->setCurrentWidget(battle_.get());
    screen->setFocus();
}

void CampaignScreen::close_battle() {
    battle_.reset();
    replay_.reset();
    // Both sides have been at the laptop.
    act([this] { desk_.set_viewer(Viewer::everyone()); });
    setFocus();
}

}  // namespace adjutant::ui
