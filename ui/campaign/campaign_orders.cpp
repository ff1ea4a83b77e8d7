#include <QKeyEvent>
#include <algorithm>

#include "ui/campaign/campaign_screen.h"
#include "ui/look/text.h"
#include "ui/look/typed_key.h"

namespace adjutant::ui {

std::optional<Side> CampaignScreen::ordering() const {
    return view_.stage == campaign::Stage::orders ? view_.viewer.side() : std::nullopt;
}

const campaign::ForceView* CampaignScreen::chosen() const {
    if (!ordering()) return nullptr;
    for (const campaign::ForceView& force : view_.sides[*ordering()].forces) {
        if (force.id == chosen_ && force.on_map()) return &force;
    }
    return nullptr;
}

Pointing CampaignScreen::pointing() {
    if (const std::optional<campaign::MeetingId> id = meeting()) {
        return {.cursor = view_.meetings[*id].at,
                .on_meeting = [this](campaign::MeetingId to) { turn_to_meeting(to); }};
    }
    if (!chosen()) return {};
    return {chosen_, cursor_, [this](campaign::ForceId force) { choose(force); },
            [this](campaign::Square square) { order({.to = square}); }};
}

void CampaignScreen::choose(campaign::ForceId force) {
    chosen_ = force;
    cursor_.reset();
    typed_.clear();
    refresh();
}

void CampaignScreen::choose_next(int step) {
    if (!ordering()) return;
    std::vector<campaign::ForceId> ids;
    for (const campaign::ForceView& force : view_.sides[*ordering()].forces) {
        if (force.on_map()) ids.push_back(force.id);
    }
    if (ids.empty()) return;
    const auto now = chosen_ ? std::ranges::find(ids, *chosen_) - ids.begin() : -1;
    choose(ids[static_cast<std::size_t>((now + step + std::ssize(ids)) % std::ssize(ids))]);
}

void CampaignScreen::order(campaign::March march) {
    march.supports = chosen()->orders.supports;
    typed_.clear();
    cursor_.reset();
    if (act([&] { campaign_.give_orders(*chosen_, march); })) choose_next(1);
}

CampaignScreen::Card CampaignScreen::orders_card(Side side) {
    Card orders{situation().name(side) + " orders", "No force is left on the map."};
    if (const campaign::ForceView* force = chosen()) {
        orders.title = qs(force->name) + ": where to?";
        orders.text = !typed_.isEmpty() ? "To " + typed_ + "…" + (typed_.size() > 1 ? " Enter confirms." : "")
                      : cursor_         ? "To " + qs(campaign_.theatre().country.place(*cursor_)) + "? Enter confirms."
                                : "Click a square, type it (D4), or use the arrows. A digit picks another force. "
                                  "Orders stand until a force arrives or fights.";
        campaign::March toggled = force->orders;
        toggled.supports = !toggled.supports;
        orders.commands = {{Qt::Key_Space, "Hold", [this] { order({}); }},
                           {Qt::Key_Period, "Next force", [this] { choose_next(1); }}};
        if (side == campaign::invader)
            orders.commands.push_back({Qt::Key_Minus, "March off the south edge", [this] { order({.leaves = true}); }});
        orders.commands.push_back({Qt::Key_Plus,
                                   toggled.supports ? "Join battles nearby" : "Keep out of battles nearby",
                                   [this, toggled] { act([&] { campaign_.give_orders(*chosen_, toggled); }); }});
        orders.commands.push_back({Qt::Key_Question, "Suggest orders for all",
                                   [this, side] { act([&] { campaign_.suggest_orders(side); }); }});
    }
    const campaign::SideView& own = view_.sides[side];
    if (own.sealed) orders.text += "\nThe orders are sealed. A change unseals them.";
    if (own.computer && !own.sealed) orders.text += "\nThe computer commands this side, unless you seal its orders.";
    orders.commands.push_back({Qt::CTRL | Qt::Key_Return, "Seal the orders", [this, side] {
                                   if (act([&] { campaign_.seal_orders(side); })) turn_to(Viewer::everyone());
                               }});
    return orders;
}

/// A square is taken as soon as no longer name could be meant. A lone 0 is row 10.
bool CampaignScreen::take_square_key(QChar key) {
    const campaign::Country& country = campaign_.theatre().country;
    if (key >= 'A' && key < QChar('A' + country.width)) {
        typed_ = key;
        cursor_.reset();
    } else if (key.isDigit() && !typed_.isEmpty()) {
        typed_ += typed_.size() == 1 && key == '0' ? QString("10") : key;
        cursor_ = campaign::square_named(typed_.toStdString());
        if (!cursor_) typed_.clear();
        if (cursor_ && (cursor_->y + 1) * 10 > country.height) order({.to = cursor_});
    } else if (key.isDigit()) {
        for (const campaign::ForceView& force : view_.sides[*ordering()].forces) {
            if (force.number % 10 == key.digitValue() && force.on_map() && force.id != chosen_) {
                chosen_ = force.id;
                cursor_.reset();
                break;
            }
        }
    } else {
        return false;
    }
    refresh();
    return true;
}

bool CampaignScreen::take_order_key(const QKeyEvent& event) {
    if (!chosen() || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) return false;
    const int key = event.key();
    const int east = key == Qt::Key_Right ? 1 : key == Qt::Key_Left ? -1 : 0;
    const int south = key == Qt::Key_Down ? 1 : key == Qt::Key_Up ? -1 : 0;
    if (east != 0 || south != 0) {
        const campaign::Square from = cursor_.value_or(chosen()->at);
        const campaign::Square to{from.x + east, from.y + south};
        if (campaign_.theatre().country.holds(to)) cursor_ = to;
        typed_.clear();
        refresh();
    } else if (cursor_ && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        order({.to = cursor_});
    } else if ((cursor_ || !typed_.isEmpty()) && (key == Qt::Key_Escape || key == Qt::Key_Backspace)) {
        choose(*chosen_);
    } else {
        const std::optional<char> typed = typed_key(event);
        return typed && take_square_key(QLatin1Char(*typed));
    }
    return true;
}

}  // namespace adjutant::ui
