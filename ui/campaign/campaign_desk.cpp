// Draws the campaign's desk, and gives it the keys.
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>
#include <QTabBar>
#include <algorithm>

#include "ui/campaign/campaign_dialogs.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/campaign/letter_window.h"
#include "ui/desk/desk_panel.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/text.h"
#include "ui/look/typed_key.h"

namespace adjutant::ui {
namespace {

constexpr const char* paper_kinds = "PDF (*.pdf);;Web page (*.html);;Text (*.txt)";

}  // namespace

void CampaignScreen::wire_desk() {
    for (const Side side : both_sides) liveries_.sides[side].color = campaign_.theatre().armies.sides[side].color;
    panel_->on_press = [this](const std::string& keys) {
        for (const Chord& chord : chords()) {
            if (keys == std::string{chord_sign, chord.letter}) return chord.run();
        }
        act([&] {
            for (const char key : keys) desk_.press(key);
        });
    };
    panel_->afterword = [this](double width) {
        Drawing drawing(width);
        if (view().verdict.empty()) drawing.add(qs(score_text(campaign_.theatre(), view())), {12.5, theme().muted});
        drawing.add(dispatch_drawing(situation(), view().dispatch_turn(), width), 8);
        return drawing;
    };
    panel_->on_text = [this](const std::string& text) { act([&] { desk_.submit_text(text); }); };
    panel_->on_key = [this](const QKeyEvent& event) { return offer_key(event); };
    panel_->line().setPlaceholderText("Press : for a line, as " + qs(side_word(campaign_.theatre(), Side::first)) +
                                      " 1 to B2 attack");
    panel_->line().completions = [](const std::string& /*typed*/) { return std::vector<std::string>(); };
    panel_->line().on_line = [this](const std::string& line) {
        bool taken = false;
        act([&] { taken = desk_.enter_line(line); });
        return taken;
    };
    fill_desk();
}

void CampaignScreen::save_dispatch() {
    const std::string title = dispatch_title(campaign_.theatre(), view(), view().dispatch_turn());
    const auto file = ask_where_to_save(this, "Save the dispatch", file_stem(title), paper_kinds);
    if (file && attempt(this, "The dispatch was not saved", [&] { write_dispatch(situation(), *file); }))
        announce("Saved as " + from_path(file->filename()) + '.');
}

void CampaignScreen::save_history() {
    const Viewer viewer = view().viewer;
    const std::string whose = viewer.side()                ? campaign_.theatre().name(*viewer.side())
                              : viewer == Viewer::umpire() ? "umpire's secret"
                                                           : "public";
    const auto file = ask_where_to_save(this, "Save the history",
                                        file_stem(campaign_.theatre().title + ", " + whose + " history"), paper_kinds);
    if (file && attempt(this, "The history was not saved", [&] { write_history(situation(), *file); }))
        announce("Saved as " + from_path(file->filename()) + '.');
}

std::vector<CampaignScreen::Chord> CampaignScreen::chords() {
    const auto copy = [this] {
        QGuiApplication::clipboard()->setText(qs(dispatch_text(campaign_.theatre(), view())));
        announce("Copied: " + qs(dispatch_title(campaign_.theatre(), view(), view().dispatch_turn())) + '.');
    };
    const auto seal = [this](const campaign::PostedOrders& posted) {
        return act([&] { desk_.seal(posted); }) ? qs(desk_.prompt().warning) : trouble_;
    };
    const auto paste = [this, seal] {
        act([&] {
            if (auto posted = desk_.paste(QGuiApplication::clipboard()->text().toStdString()))
                open_letter(this, campaign_.theatre(), campaign_.state(), std::move(*posted), seal);
        });
    };
    return {{'C', "Copy dispatch", copy},
            {'V', "Paste orders", paste},
            {'P', "Print", [this] { open_paper_preview(this, dispatch_paper(situation()), windowTitle()); }},
            {'S', "Save", [this] { save_dispatch(); }},
            {'H', "Rules", [this] { open_campaign_rules(this, campaign_.theatre()); }},
            {'E', unsaved_ ? "Save elsewhere…" : "", [this] { offer_save_as(true); }}};
}

void CampaignScreen::fill_desk() {
    Prompt prompt = desk_.prompt();
    if (!trouble_.isEmpty()) prompt.warning = trouble_.toStdString();
    for (KeyHint& hint : prompt.choices) {
        if (hint.presses == std::string{campaign::seal_key}) hint.name = "Ctrl+Enter";
    }
    for (const Chord& chord : chords()) {
        if (!chord.caption.empty())
            prompt.keys.push_back({std::string("Ctrl+") + chord.letter, chord.caption, {chord_sign, chord.letter}});
    }
    panel_->show_prompt(std::move(prompt), liveries_, {});
}

Pointing CampaignScreen::pointing() {
    Pointing pointing{desk_.chosen(), desk_.cursor()};
    if (desk_.wants_force())
        pointing.on_force = [this](campaign::ForceId force) { act([&] { desk_.pick_force(force); }); };
    if (desk_.wants_square())
        pointing.on_square = [this](campaign::Square square) { act([&] { desk_.pick_square(square); }); };
    if (desk_.meeting()) pointing.on_meeting = [this](campaign::MeetingId id) { act([&] { desk_.turn_to(id); }); };
    return pointing;
}

bool CampaignScreen::offer_key(const QKeyEvent& event) {
    const int key = event.key();
    const bool control =
        event.modifiers().testFlag(key == Qt::Key_H || key == Qt::Key_M ? real_control : Qt::ControlModifier) &&
        !event.modifiers().testFlag(Qt::AltModifier);
    const std::vector<Chord> all = chords();
    const auto chord = std::ranges::find_if(all, [&](const Chord& each) { return control && each.letter == key; });
    const int tab = key - (control ? Qt::Key_1 : Qt::Key_F2);
    const int east = key == Qt::Key_Right ? 1 : key == Qt::Key_Left ? -1 : 0;
    const int south = key == Qt::Key_Down ? 1 : key == Qt::Key_Up ? -1 : 0;
    if (event.matches(QKeySequence::Undo)) {
        travel(-1);
    } else if (event.matches(QKeySequence::Redo) || (control && key == Qt::Key_Y)) {
        travel(1);
    } else if (key == (control ? Qt::Key_M : Qt::Key_F10)) {
        menu_->popup(mapToGlobal(panel_->pos()));
    } else if (key == Qt::Key_F1) {
        open_campaign_rules(this, campaign_.theatre());
    } else if (tab >= 0 && tab < tabs_->count()) {
        tabs_->setCurrentIndex(tab);
    } else if (control && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        act([&] { desk_.press(campaign::seal_key); });
    } else if (control && key == Qt::Key_S && event.modifiers().testFlag(Qt::ShiftModifier)) {
        offer_save_as(true);
    } else if (chord != all.end()) {
        chord->run();
    } else if (control ? south != 0 : key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        const bool up = south < 0 || key == Qt::Key_PageUp;
        page_->verticalScrollBar()->triggerAction(up ? QScrollBar::SliderPageStepSub : QScrollBar::SliderPageStepAdd);
    } else if (east != 0 || south != 0) {
        act([&] { desk_.steer(east, south); });
    } else {
        return false;
    }
    return true;
}

}  // namespace adjutant::ui
