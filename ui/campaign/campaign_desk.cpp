#include <QClipboard>
#include <QGuiApplication>

#include "ui/campaign/campaign_dialogs.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui {

Figure CampaignScreen::commands_figure(const std::vector<Command>& commands, double width) {
    std::vector<Figure> parts;
    for (const Command& command : commands) {
        const QString key = QKeySequence(command.key).toString(QKeySequence::NativeText).replace("Return", "Enter");
        const Type on_key{11.5, theme().ink, true, Qt::AlignHCenter};
        const Type type{13, theme().ink};
        const double cap = std::max(22.0, on_key.width_of(key) + 12);
        const double needed = cap + 10 + type.width_of(command.caption);
        Figure& part = parts.emplace_back(needed < width / 2 - 5 ? width / 2 - 5 : width);
        part.box({0, 2, cap, 22}, theme().panel, blend(theme().rule, theme().muted, 0.5), 5);
        part.label({0, 2, cap, 22}, key, on_key);
        part.label({cap + 7, 0, part.width() - cap - 7, 26}, command.caption, type);
        part.spot({{0, 0, part.width(), 26}, command.caption, command.run});
    }
    return flowed(parts, width, {8, 1});
}

std::vector<CampaignScreen::Command> CampaignScreen::view_commands() {
    if (view_.viewer != Viewer::everyone())
        return {{Qt::Key_Escape, "Hide the secrets", [this] { turn_to(Viewer::everyone()); }}};
    return {{Qt::Key_1, situation().name(Side::first), [this] { turn_to(Viewer::of(Side::first)); }},
            {Qt::Key_2, situation().name(Side::second), [this] { turn_to(Viewer::of(Side::second)); }},
            {Qt::Key_0, "The umpire's view", [this] { turn_to(Viewer::umpire()); }}};
}

std::vector<CampaignScreen::Command> CampaignScreen::dispatch_commands() {
    const auto save = [this] {
        const auto file = ask_where_to_save(
            this, "Save the dispatch", file_stem(dispatch_title(campaign_.theatre(), view_, view_.dispatch_turn())),
            "PDF (*.pdf);;Web page (*.html);;Text (*.txt)");
        if (file) attempt(this, "The dispatch was not saved", [&] { write_dispatch(situation(), *file); });
    };
    return {{Qt::CTRL | Qt::Key_P, "Print dispatch", [this] { open_dispatch_preview(this, situation()); }},
            {Qt::CTRL | Qt::Key_S, "Save dispatch", save},
            {Qt::CTRL | Qt::Key_C, "Copy it, to send",
             [this] { QGuiApplication::clipboard()->setText(qs(dispatch_text(campaign_.theatre(), view_))); }}};
}

CampaignScreen::Card CampaignScreen::waiting_card() {
    const QString turn = "Turn " + QString::number(view_.turn);
    Card waiting{turn + (campaign_.ready() ? ": the orders are in" : ": waiting for orders")};
    for (const Side side : both_sides) {
        const campaign::SideView& known = view_.sides[side];
        waiting.text += (side == Side::first ? "" : "\n") + situation().name(side) +
                        (known.sealed     ? ": sealed."
                         : known.computer ? ": the computer commands."
                                          : ": to give orders, with the other side looking away.");
        if (known.sealed) continue;
        waiting.commands.push_back(
            {side == Side::first ? Qt::Key_3 : Qt::Key_4,
             (known.computer ? "A player takes " : "The computer takes ") + situation().name(side),
             [this, side, on = !known.computer] { act([&] { campaign_.set_computer(side, on); }); }});
    }
    if (campaign_.ready()) {
        waiting.commands.insert(waiting.commands.begin(), {Qt::Key_Return, "Carry out the turn",
                                                           [this] { act([this] { campaign_.resolve_turn(); }); }});
    }
    return waiting;
}

CampaignScreen::Card CampaignScreen::card() {
    if (view_.stage == campaign::Stage::finished)
        return {view_.winner ? situation().name(*view_.winner) + " victory" : "A draw", qs(view_.verdict)};
    if (const std::optional<Side> side = ordering()) return orders_card(*side);
    const std::optional<campaign::MeetingId> meeting = campaign_.next_meeting();
    return meeting ? meeting_card(*meeting) : waiting_card();
}

Figure CampaignScreen::desk(QSizeF room) {
    const double width = room.width();
    Figure figure(width);
    if (const auto meeting = campaign_.next_meeting()) {
        figure.add(meeting_figure(situation(), view_.meetings[*meeting], width));
        figure.skip(10);
    }
    const Card now = card();
    Figure inside(width - 24);
    inside.add(now.title, {17, theme().ink, true});
    inside.add(now.text, {13, theme().ink}, 3);
    inside.add(trouble_, {13, theme().warning, true}, 6);
    inside.add(commands_figure(now.commands, inside.width()), 8);
    inside.add(commands_figure(view_commands(), inside.width()), 4);
    const double top = figure.height();
    figure.box({0, top, width, inside.height() + 20}, theme().card, theme().accent, 9, 1.4);
    figure.place(inside, {12, top + 10});
    figure.add(qs(score_text(campaign_.theatre(), view_)) + '.', {12.5, theme().muted}, 8);
    figure.add(commands_figure(dispatch_commands(), width), 6);
    figure.add(dispatch_figure(situation(), view_.dispatch_turn(), width), 8);
    return figure;
}

}  // namespace adjutant::ui
