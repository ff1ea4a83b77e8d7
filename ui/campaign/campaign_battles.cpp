#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QStackedLayout>
#include <QTimer>
#include <algorithm>
#include <ranges>

#include "core/campaign/battlefield.h"
#include "core/text/wording.h"
#include "ui/campaign/campaign_dialogs.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/editor/controls.h"
#include "ui/editor/editor_window.h"
#include "ui/look/dialogs.h"
#include "ui/look/host.h"
#include "ui/look/text.h"
#include "ui/window/battle_screen.h"

namespace adjutant::ui {

std::optional<campaign::MeetingId> CampaignScreen::meeting() const {
    return meeting_ && campaign::among(campaign_.open_meetings(), *meeting_) ? meeting_ : campaign_.next_meeting();
}

void CampaignScreen::turn_to_meeting(campaign::MeetingId id) {
    meeting_ = id;
    announce({});
}

CampaignScreen::Card CampaignScreen::meeting_card(campaign::MeetingId id) {
    const Session* session = campaign_.battle_of(id);
    const Command fight{Qt::Key_T, session ? "Back to the table" : "Fight it on the table",
                        [this, id] { open_battle(id); }};
    const auto type_result = [this, id, session] {
        campaign::Result so_far;
        if (session) so_far = result_of(view_.meetings[id], session->battle());
        open_result_form(this, situation(), view_.meetings[id], so_far, [this, id](const campaign::Result& result) {
            act([&] { campaign_.settle_as_typed(id, result); });
            return trouble_;
        });
    };
    Card asked{"How is it to be settled?",
               campaign_.state().meetings[id].table.empty() ? "" : "Its table has been edited.",
               {fight,
                {Qt::Key_C, session ? "Let the computer finish it" : "Let the computer play it",
                 [this, id] { act([&] { campaign_.settle_by_computer(id); }); }},
                {Qt::Key_R, "Type in its result", type_result}}};
    if (!session) {
        asked.commands.push_back({Qt::Key_E, "Edit its table first", [this, id] { act([&] { edit_table(id); }); }});
    } else if (session->battle().verdict) {
        asked = {
            "The battle is over",
            shown(session->battle().verdict->reason),
            {{Qt::Key_Return, "Carry the result back", [this, id] { act([&] { campaign_.carry_back(id); }); }}, fight}};
    }
    if (const std::vector<campaign::MeetingId> open = campaign_.open_meetings(); open.size() > 1) {
        const auto later = std::ranges::upper_bound(open, id);
        const campaign::MeetingId next = later == open.end() ? open.front() : *later;
        asked.text =
            (qs(counted(count_of(open), "battle")) + " are to be settled, in any order. " + asked.text).trimmed();
        asked.commands.push_back(
            {Qt::Key_Period, "Turn to the one at " + qs(campaign_.theatre().country.place(view_.meetings[next].at)),
             [this, next] { turn_to_meeting(next); }});
    }
    return asked;
}

Drawing CampaignScreen::battles_page(double width) {
    Drawing drawing(width);
    if (view_.meetings.empty()) drawing.add("No forces have met yet.", {14, theme().muted});
    const std::vector<campaign::MeetingId> ids = campaign::ids_of(view_.meetings);
    for (const campaign::MeetingId id : std::views::reverse(ids)) {
        const campaign::Meeting& met = view_.meetings[id];
        const double top = drawing.height() + (id == ids.back() ? 4 : 16);
        drawing.place(meeting_drawing(situation(), met, width - 140), {0, top});
        if (!met.fight) continue;
        const QRectF button(width - 130, top, 130, 26);
        drawing.box(button, theme().panel, theme().rule, 5);
        drawing.label(button, "Open the battle", {13, theme().ink, false, Qt::AlignHCenter});
        drawing.spot({button, "Open battle " + QString::number(id.value + 1), [this, id] { open_battle(id); }});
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
    auto* window = new editor::EditorWindow(host_, {campaign_.table_of(id), {}});
    window->setParent(this, Qt::Window);
    window->setWindowModality(Qt::WindowModal);
    const auto check = [this, id](const Scenario& scenario) {
        require_same_troops(campaign_.theatre(), campaign_.state().meetings[id], scenario);
    };
    window->hand_back("Use this table", check, [this, id](const Scenario& scenario) {
        campaign_.set_table(id, scenario);
        announce({});
    });
    window->show();
}

void CampaignScreen::open_battle(campaign::MeetingId id) {
    const bool live = view_.meetings[id].open();
    const bool fresh = !view_.meetings[id].fight;
    if (live) meeting_ = id;
    Session* session = nullptr;
    const bool opened = act([&] {
        if (!live) replay_ = std::make_unique<Session>(campaign_.battle_of(id)->saved());
        session = live ? &campaign_.fight(id) : replay_.get();
    });
    if (!opened) return;

    battle_ = std::make_unique<QWidget>();
    auto* screen = new BattleScreen(*session, host_.files());
    // From the event loop, as it destroys the button that asked for it.
    const auto leave = [this, id](bool carry) {
        QTimer::singleShot(0, this, [this, id, carry] {
            if (!battle_) return;
            close_battle();
            if (carry) act([&] { campaign_.carry_back(id); });
        });
    };
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(12, 2, 12, 2);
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
        if (view_.viewer.side()) screen->desk().set_viewer(view_.viewer);
        for (const Side side : both_sides) {
            if (fresh && view_.sides[side].computer) screen->desk().set_computer(side, true);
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
    turn_to(Viewer::everyone());
    setFocus();
}

}  // namespace adjutant::ui
