#include <QClipboard>
#include <QGuiApplication>

#include "ui/campaign/campaign_dialogs.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui {

Drawing CampaignScreen::commands_drawing(const std::vector<Command>& commands, double width) {
    std::vector<Drawing> parts;
    for (const Command& command : commands) {
        const QString key = QKeySequence(command.key).toString(QKeySequence::NativeText).replace("Return", "Enter");
        const Type on_key{11.5, theme().ink, true, Qt::AlignHCenter};
        const Type type{13, theme().ink};
        const double cap = std::max(22.0, on_key.width_of(key) + 12);
        const double needed = cap + 10 + type.width_of(command.caption);
        Drawing& part = parts.emplace_back(needed < width / 2 - 5 ? width / 2 - 5 : width);
        part.box({0, 2, cap, 22}, theme().panel, blend(theme().rule, theme().muted, 0.5), 5);
        part.label({0, 2, cap, 22}, key, on_key);
        part.label({cap + 7, 0, part.width() - cap - 7, 26}, command.caption, type);
        part.spot({{0, 0, part.width(), 26}, command.caption, command.run});
    }
    return flowed(parts, width, {8, 1});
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
            {Qt::Key_F1, "The rules", [this] { open_campaign_rules(this, campaign_.theatre()); }}};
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

Drawing CampaignScreen::desk(QSizeF room) {
    const double width = room.width();
    Drawing drawing(width);
    if (const auto id = meeting()) {
        drawing.add(meeting_drawing(situation(), view_.meetings[*id], width));
        drawing.skip(10);
    }
    const Card now = card();
    Drawing inside(width - 24);
    inside.add(now.title, {17, theme().ink, true});
    inside.add(now.text, {13, theme().ink}, 3);
    inside.add(trouble_, {13, theme().warning, true}, 6);
    inside.add(commands_drawing(now.commands, inside.width()), 8);
    inside.add(commands_drawing(now.lesser_commands, inside.width()), 8);
    inside.add(notice_, {13, theme().ink, true}, 6);
    const double top = drawing.height();
    drawing.box({0, top, width, inside.height() + 20}, theme().card, theme().accent, 9, 1.4);
    drawing.place(inside, {12, top + 10});
    if (view_.verdict.empty()) drawing.add(qs(score_text(campaign_.theatre(), view_)), {12.5, theme().muted}, 8);
    drawing.add(commands_drawing(standing_commands(), width), 6);
    drawing.add(dispatch_drawing(situation(), view_.dispatch_turn(), width), 8);
    return drawing;
}

}  // namespace adjutant::ui
