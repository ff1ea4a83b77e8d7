#pragma once

#include "core/campaign/campaign.h"
#include "core/campaign/lines/order_form.h"
#include "core/campaign/model/view.h"
#include "core/desk/keyboard.h"

namespace adjutant::campaign {

/// The key that seals a side's orders. The window shows it as Ctrl+Enter, which a slip of a finger will not press.
inline constexpr char seal_key = '!';

/// The umpire's conversation with a campaign, as a battle's Desk is with a battle. It opens on what both sides may
/// see. Any call that writes may throw StorageError, which leaves the campaign as it was.
class Desk final : public Keyboard {
public:
    /// What needs a window of its own.
    struct Errands {
        std::function<void(MeetingId)> fight;
        std::function<void(MeetingId)> type_result;
        std::function<void(MeetingId)> edit_table;
    };

    Desk(Campaign& campaign, Errands errands);

    const View& view() const { return view_; }
    void set_viewer(Viewer viewer);
    /// Something else has changed the campaign.
    void follow() { refresh(); }
    void announce(const std::string& note);
    /// False if it is refused, and the prompt then says why.
    bool enter_line(std::string_view line);
    /// Reads a posted order form. Nothing if it is refused, and the prompt then says why.
    std::optional<PostedOrders> paste(std::string_view letter);
    void seal(const PostedOrders& posted);

    /// To undo is -1, and to redo is 1.
    bool may_travel(int steps) const;
    void travel(int steps);

    // What the map shows, and what a click on it does.
    std::optional<ForceId> chosen() const { return chosen_; }
    std::optional<Square> cursor() const;
    /// The one that is asked about, while any is still to be settled.
    std::optional<MeetingId> meeting() const;
    bool wants_force() const { return static_cast<bool>(on_force_); }
    bool wants_square() const { return static_cast<bool>(on_square_); }
    void pick_force(ForceId force);
    void pick_square(Square square);
    void turn_to(MeetingId meeting);
    /// An arrow key. False if it means nothing now.
    bool steer(int east, int south);

private:
    using Asking = std::function<void()>;

    void perform(const std::function<void()>& action) override;
    void refresh() override;
    const Theatre& theatre() const { return campaign_.theatre(); }
    /// The laptop is the umpire's, but a side's orders are that side's steps.
    Seat seat() const;
    void enter(const std::string& line) { campaign_.enter(line, umpire_seat(view_.viewer)); }
    void look_as(Viewer viewer);
    void offer_views(bool as_answers);
    void show_waiting();
    void show_meeting(MeetingId id);
    void show_throws();

    // In desk_orders.cpp.
    void show_orders(Side side);
    void offer_squares(Side side);
    void offer_order_keys(const ForceView& force, Side side);
    void choose(std::optional<ForceId> force);
    void choose_next();
    void change_orders(const March& orders);
    void send(March march);
    void take_square(Square square);
    void type_digit(char digit, Side side);

    // In desk_rulings.cpp. Each `ask_` puts the next question of a ruling.
    void ask_ruling();
    void ask_force(const std::string& title, const std::function<bool(const ForceView&)>& may_be,
                   const std::function<void(const ForceView&, Side)>& then);
    void ask_side(const std::string& title, bool or_both, const std::function<void(const std::string&)>& then);
    void ask_text(const std::string& title, const std::string& detail,
                  const std::function<void(const std::string&)>& then, const std::vector<Grid>& charts = {});
    void ask_square(const std::string& title, const std::function<void(const std::string&)>& then);
    void ask_move();
    void ask_strength(bool officers);
    void ask_split();
    void ask_join();
    void ask_reinforcements();
    void ask_overrule();
    void rule(const std::string& line);

    Campaign& campaign_;
    const Battle named_ = campaign_.theatre().named();
    Errands errands_;
    View view_;
    Asking asking_;  ///< Builds the dialog, while a ruling is in hand.
    std::function<void(ForceId)> on_force_;
    std::function<void(Square)> on_square_;
    std::optional<ForceId> chosen_;
    std::optional<MeetingId> meeting_;
    std::optional<Square> cursor_;
    std::string typed_;     ///< The start of a square's name.
    Path waypoints_;        ///< Of the order that is being given.
    bool passing_ = false;  ///< The next square is a waypoint.
};

}  // namespace adjutant::campaign
