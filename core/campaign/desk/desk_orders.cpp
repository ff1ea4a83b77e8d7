// The campaign desk's dialog for giving a side's orders.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/campaign/desk/desk.h"
#include "core/campaign/reports/wording.h"
#include "core/text/wording.h"

namespace adjutant::campaign {

void Desk::choose(std::optional<ForceId> force) {
    chosen_ = force;
    cursor_.reset();
    typed_.clear();
    waypoints_.clear();
    passing_ = false;
}

void Desk::choose_next() {
    std::vector<ForceId> ids;
    for (const ForceView& force : view_.sides[*view_.viewer.side()].forces) {
        if (force.on_map()) ids.push_back(force.id);
    }
    const auto later = chosen_ ? std::ranges::upper_bound(ids, *chosen_) : ids.begin();
    choose(ids.empty() ? std::nullopt : std::optional(later == ids.end() ? ids.front() : *later));
}

void Desk::change_orders(const March& orders) {
    campaign_.enter(
        line_of(theatre(), campaign_.state(), instructions::Give{*view_.viewer.side(), {{*chosen_, orders}}}), seat());
}

void Desk::send(March march) {
    const March& standing = view_.force(*chosen_)->orders;
    march.supports = standing.supports;
    march.stance = standing.stance;
    if (march.to || march.leaves) march.via = waypoints_;
    choose(chosen_);
    change_orders(march);
    choose_next();
}

void Desk::take_square(Square square) {
    if (!std::exchange(passing_, false)) return send({.to = square});
    waypoints_.push_back(square);
    cursor_.reset();
    typed_.clear();
}

/// A square is taken as soon as no longer name could be meant. A lone 0 is row 10.
void Desk::type_digit(char digit, Side side) {
    if (typed_.empty()) {
        const std::vector<ForceView>& forces = view_.sides[side].forces;
        const auto named = std::ranges::find_if(forces, [&](const ForceView& force) {
            return force.number % 10 == digit - '0' && force.on_map() && force.id != chosen_;
        });
        if (named != forces.end()) choose(named->id);
        return;
    }
    typed_ += typed_.size() == 1 && digit == '0' ? "10" : std::string(1, digit);
    cursor_ = square_named(typed_);
    if (!cursor_) typed_.clear();
    if (cursor_ && (cursor_->y + 1) * 10 > theatre().country.height) take_square(*cursor_);
}

bool Desk::steer(int east, int south) {
    if (!chosen_ || !view_.viewer.side() || !on_square_) return false;
    act([&] {
        const Square from = cursor_.value_or(waypoints_.empty() ? view_.force(*chosen_)->at : waypoints_.back());
        if (const Square to{from.x + east, from.y + south}; theatre().country.holds(to)) cursor_ = to;
        typed_.clear();
    });
    return true;
}

void Desk::offer_squares(Side side) {
    on_force_ = [this](ForceId force) { choose(force); };
    on_square_ = [this](Square square) { take_square(square); };
    for (int x = 0; x < theatre().country.width; ++x) {
        const char letter = name_of({x, 0}).front();
        dialog_.quiet_key(letter, [this, letter] {
            typed_ = letter;
            cursor_.reset();
        });
    }
    for (char digit = '0'; digit <= '9'; ++digit)
        dialog_.quiet_key(digit, [this, digit, side] { type_digit(digit, side); });
    if (cursor_) dialog_.quiet_key(keys::enter, [this] { take_square(*cursor_); });
    if (!cursor_ && typed_.empty() && !passing_ && waypoints_.empty()) return;
    for (const char key : {keys::escape, keys::backspace}) dialog_.quiet_key(key, [this] { choose(chosen_); });
}

void Desk::offer_order_keys(const ForceView& force, Side side) {
    dialog_.choice(keys::space, "stay", [this] { send({}); });
    dialog_.choice('.', "next force", [this] { choose_next(); });
    dialog_.choice(',', "by way of…", [this] { passing_ = true; });
    if (side == invader) dialog_.choice('-', "off the south edge", [this] { send({.leaves = true}); });
    March changed = force.orders;
    changed.stance = static_cast<Stance>((static_cast<std::size_t>(changed.stance) + 1) % stance_keys.size());
    if (theatre().rules.has_stances())
        dialog_.fact('*', stance_text(force.orders.stance), [this, changed] { change_orders(changed); });
    changed = force.orders;
    changed.supports = !changed.supports;
    dialog_.fact('+', force.orders.supports ? "joins battles nearby" : "keeps out of battles nearby",
                 [this, changed] { change_orders(changed); });
    dialog_.choice('?', "suggest orders for all", [this] { campaign_.enter("suggest", seat()); });
}

void Desk::show_orders(Side side) {
    if (!chosen_ || view_.force(*chosen_) == nullptr || !view_.force(*chosen_)->on_map()) choose_next();
    Prompt& prompt = dialog_.prompt;
    prompt.side = side;
    prompt.title = theatre().name(side) + " orders";
    prompt.detail = "No force is left on the map.";
    if (chosen_) {
        const ForceView& force = *view_.force(*chosen_);
        const Country& country = theatre().country;
        prompt.title = force.name + (passing_ ? ": by way of where?" : ": where to?");
        prompt.detail = !typed_.empty() ? typed_ + "…" + (typed_.size() > 1 ? " Enter confirms." : "")
                        : cursor_       ? capitalized(country.place(*cursor_)) + "? Enter confirms."
                                  : "Click a square, type it (D4), or use the arrows. A digit picks another force.";
        std::vector<std::string> via;
        via.reserve(waypoints_.size());
        for (const Square square : waypoints_) via.push_back(country.place(square));
        if (!via.empty()) prompt.advice = "By way of " + joined(via, ", ");
        offer_squares(side);
        offer_order_keys(force, side);
    }
    const SideView& own = view_.sides[side];
    if (own.sealed) prompt.detail += "\nThe orders are sealed. A change unseals them.";
    if (own.computer && !own.sealed) prompt.detail += "\nThe computer commands this side, unless you seal its orders.";
    dialog_.choice(seal_key, "seal the orders", [this] {
        campaign_.enter("seal", seat());
        look_as(Viewer::everyone());
    });
}

}  // namespace adjutant::campaign
