#pragma once

#include "core/desk/clerk.h"
#include "core/desk/desk.h"
#include "core/desk/dialog.h"

namespace adjutant {

/// Decides which dialog the desk shows, and feeds it keys.
class Desk::Conversation {
public:
    explicit Conversation(Session& session);

    const Prompt& prompt() const { return dialog_.prompt; }
    Prompt public_prompt() const;

    void press(char key);
    void submit_text(std::string_view text);
    void pick_unit(UnitId unit);
    /// For what the window does directly: leaves any list or half-typed order first.
    void afresh(const std::function<void()>& action);
    void order_now(const Order& order);
    /// Whether the place that is being asked for is a correction of the sketch, and not a move.
    bool putting_right() const { return dialog_.puts_right; }

    const Battle& battle() const { return clerk.session().battle(); }
    const RuleSet& rules() const { return clerk.session().rules(); }
    /// By its number, if the viewer may know of it.
    std::optional<UnitId> known_unit(UnitNumber number) const;

    Clerk clerk;
    Viewer viewer = Viewer::umpire();
    Measure measure = Measure::inches;
    std::optional<UnitNumber> looked_up;

private:
    using InHand = Clerk::InHand;

    // conversation.cpp
    /// Does something that may write, and then shows whatever comes next, even if the write failed.
    void act(const std::function<void()>& action);
    void reset() { detour_ = {}; }
    void refresh();
    void follow_computer();
    void type(char key);
    /// Shows the dialog that `build` fills in, until something is written or Escape is pressed.
    void detour(std::function<void()> build);
    void common_keys();
    void veil();
    void ask_for_unit(const std::function<void(UnitId)>& then);
    void list_units(const std::vector<UnitId>& units);

    // order_dialogs.cpp
    /// Starts the order if the rules allow it, and otherwise says why not.
    void give(const Order& order, Pilot pilot = Pilot::app_dice);
    void show_menu(const Menu& menu);
    void show_verdict();
    void offer_actions(const Menu& menu, bool as_choices);
    void offer_advice(const Menu& menu);
    void compose(const Order& order);
    void show_draft(const Order& order);
    void show_move(const Order& order);
    void show_refusal(const std::string& why, const Dialog::Action& anyway);

    // step_dialogs.cpp
    void show_step(const InHand& step, bool begun);
    void show_page(const Attempt& so_far);
    void show_ask(const Question& question, const Battle& as_it_stands, const std::function<void(Answer)>& answer);
    void show_unit_ask(const Question& question, const Battle& as_it_stands,
                       const std::function<void(std::vector<int>)>& reply);

    // throw_dialog.cpp
    void show_throw(const Question& question, const std::function<void(Answer)>& answer);

    // overrule_dialogs.cpp
    void show_step_overrules(const InHand& step, const Attempt& so_far);
    void show_overrules();
    void show_any_order();

    Dialog dialog_;
    std::function<void()> detour_;
    std::string warning_;
    bool typing_faces_ = false;
    bool suggesting_ = false;
    bool reading_back_ = false;
    PerSide<bool> computer_sides_;
};

}  // namespace adjutant
