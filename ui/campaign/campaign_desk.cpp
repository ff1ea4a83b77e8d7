#include <QClipboard>
#include <QGuiApplication>
#include <QScrollArea>

#include "ui/campaign/campaign_dialogs.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/look/column.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/text.h"

namespace adjutant::ui {

void CampaignScreen::add_commands(Column& column, const std::vector<Command>& commands, double gap) {
    std::vector<ButtonFace> faces;
    for (const Command& command : commands) {
        const QString key = QKeySequence(command.key).toString(QKeySequence::NativeText).replace("Return", "Enter");
        faces.push_back(key_face(key, command.caption, column.room(), KeyRank::answer, command.run));
    }
    column.buttons(std::move(faces), gap);
}

std::vector<CampaignScreen::Command> CampaignScreen::view_commands() {
    std::vector<Command> commands;
    for (const Side side : both_sides) {
        if (view_.viewer.side()) break;
        const campaign::SideView& known = view_.sides[side];
        const bool awaited = view_.stage == campaign::Stage::orders && !known.sealed && !known.computer;
        commands.push_back({side == Side::first ? Qt::Key_1 : Qt::Key_2,
                            (awaited ? "Give the " : "") + situation().name(side) + (awaited ? " orders" : " view"),
                            [this, side] { turn_to(Viewer::of(side)); }});
    }
    if (view_.viewer == Viewer::everyone()) {
        commands.push_back({Qt::Key_0, "Umpire's view", [this] { turn_to(Viewer::umpire()); }});
    } else {
        commands.push_back({Qt::Key_Escape, "Hide the secrets", [this] { turn_to(Viewer::everyone()); }});
    }
    return commands;
}

std::vector<CampaignScreen::Command> CampaignScreen::standing_commands() {
    const std::string title = dispatch_title(campaign_.theatre(), view_, view_.dispatch_turn());
    const auto save = [this, title] {
        const auto file = ask_where_to_save(this, "Save the dispatch", file_stem(title),
                                            "PDF (*.pdf);;Web page (*.html);;Text (*.txt)");
        if (file && attempt(this, "The dispatch was not saved", [&] { write_dispatch(situation(), *file); }))
            announce("Saved as " + from_path(file->filename()) + '.');
    };
    const auto copy = [this, title] {
        QGuiApplication::clipboard()->setText(qs(dispatch_text(campaign_.theatre(), view_)));
        announce("Copied: " + qs(title) + '.');
    };
    return {{Qt::CTRL | Qt::Key_P, "Print dispatch", [this] { open_dispatch_preview(this, situation()); }},
            {Qt::CTRL | Qt::Key_S, "Save dispatch", save},
            {Qt::CTRL | Qt::Key_C, "Copy it, to send", copy},
            {Qt::CTRL | Qt::Key_H, "The rules", [this] { open_campaign_rules(this, campaign_.theatre()); }}};
}

void CampaignScreen::announce(const QString& notice) {
    trouble_.clear();
    notice_ = notice;
    refresh();
}

CampaignScreen::Card CampaignScreen::waiting_card() {
    const bool ready = campaign_.ready();
    Card waiting{"Turn " + QString::number(view_.turn) + (ready ? ": the orders are in" : ": waiting for orders"),
                 ready ? "" : "Each side gives its orders while the other looks away.", view_commands()};
    for (const Side side : both_sides) {
        const campaign::SideView& known = view_.sides[side];
        const QString name = situation().name(side);
        if (known.sealed) {
            waiting.text += "\nThe " + name + " orders are sealed.";
            continue;
        }
        if (known.computer) waiting.text += "\nThe computer commands the " + name + " side.";
        waiting.lesser_commands.push_back(
            {side == Side::first ? Qt::Key_3 : Qt::Key_4,
             (known.computer ? "A player takes the " : "The computer takes the ") + name + " side",
             [this, side, on = !known.computer] { act([&] { campaign_.set_computer(side, on); }); }});
    }
    waiting.text = waiting.text.trimmed();
    if (ready) {
        waiting.commands.insert(waiting.commands.begin(), {Qt::Key_Return, "Carry out the turn's orders",
                                                           [this] { act([this] { campaign_.resolve_turn(); }); }});
    }
    return waiting;
}

CampaignScreen::Card CampaignScreen::card() {
    Card now;
    if (view_.stage == campaign::Stage::orders && !ordering()) {
        now = waiting_card();
    } else {
        now = ordering()  ? orders_card(*ordering())
              : meeting() ? meeting_card(*meeting())
                          : Card{"The campaign is over", qs(view_.verdict)};
        now.lesser_commands = view_commands();
    }
    if (unsaved_) {
        now.commands.insert(now.commands.begin(),
                            {Qt::CTRL | Qt::SHIFT | Qt::Key_S, "Save elsewhere…", [this] { offer_save_as(true); }});
    }
    return now;
}

void CampaignScreen::fill_desk() {
    const double zoom = page_->zoom();
    Column& body = *desk_body_;
    Column& asked = *desk_card_;
    body.begin(desk_->width() / zoom, zoom, {14, 12, 16, 10});
    const auto id = meeting();
    if (id) body.picture(meeting_drawing(situation(), view_.meetings[*id], body.room()));
    const Card now = card();
    asked.begin(body.room(), zoom, {12, 10, 12, 10});
    asked.text(now.title, {17, theme().ink, true});
    asked.text(now.text, {13, theme().ink}, 3);
    asked.text(trouble_, {13, theme().warning, true}, 6);
    add_commands(asked, now.commands, 8);
    add_commands(asked, now.lesser_commands, 8);
    asked.text(notice_, {13, theme().ink, true}, 6);
    asked.end();
    body.field(asked, asked.reach(), id ? 10 : 0);
    if (view_.verdict.empty()) body.text(qs(score_text(campaign_.theatre(), view_)), {12.5, theme().muted}, 8);
    add_commands(body, standing_commands(), 6);
    body.picture(dispatch_drawing(situation(), view_.dispatch_turn(), body.room()), 8);
    body.end();
    if (asked.accessibleName() != now.title) announce_question(asked, now.title);
}

}  // namespace adjutant::ui
