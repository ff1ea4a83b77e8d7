#pragma once

#include <functional>

#include "core/desk/desk.h"
#include "core/desk/keyboard.h"
#include "core/play/game/game.h"

namespace adjutant {

/// Decides which dialog the desk shows, and feeds it keys. It sees the battle only as its viewer knows it.
class Desk::Conversation final : public Keyboard {
public:
    explicit Conversation(Session& session);

    Prompt public_prompt() const;
    void pick_unit(UnitId unit);
    /// For what the window does directly: leaves any list or half-typed order first.
    void afresh(const std::function<void()>& action);
    void catch_up();
    void order_now(const Order& order);
    /// Returns false if the line was turned down, and not merely queried.
    bool enter_line(const std::string& line);
    /// Shows why, if it is not accepted. If the umpire could insist, `anyway` is offered.
    bool submit(const Command& command, const Dialog::Action& anyway = {});

    /// Whether the place that is being asked for is a correction of the sketch, and not a move.
    bool putting_right() const { return dialog_.puts_right; }
    const Session& session() const { return game.session(); }
    const Battle& battle() const { return known_; }
    const RuleSet& rules() const { return session().rules(); }
    Pose fall_back_pose(const Unit& unit) const;
    /// The open step that is shown, if any.
    const OpenStep* in_hand() const;

    // undoing.cpp
    bool undo_drops_step() const;
    /// Where undo would go: past whatever the app did by itself, and one step more.
    int cursor_for_undo() const;
    void undo();
    void redo();

    // computer_dialog.cpp
    /// At the desk the computer is a veteran, unless a level has been chosen.
    void choose_levels();
    const std::function<Order()>& thought() const { return dialog_.thought; }
    void adopt(const Order& plan);

    // handing_over.cpp
    void set_viewer(Viewer viewer);
    void hand_to(Viewer viewer);

    Game game;
    Seat seat = umpire_seat();
    Measure measure = Measure::inches;
    std::optional<UnitNumber> looked_up;

private:
    // conversation.cpp
    void reset() { detour_ = {}; }
    void perform(const std::function<void()>& action) override;
    void refresh() override;
    void build_dialog();
    void play_on();
    const Question* question_in_hand() const;
    /// Shows the dialog that `build` fills in, until something is written or Escape is pressed.
    void detour(std::function<void()> build) { detour_ = std::move(build); }
    void common_keys();
    void ask_for_unit(const std::function<void(UnitId)>& then);
    void list_units(const std::vector<UnitId>& units);

    // undoing.cpp
    void take_back();

    // handing_over.cpp
    void follow_player_setup();
    /// Whether the laptop must first be turned to what is public.
    bool must_hide_secrets();
    void show_handing_over();

    // order_dialogs.cpp
    /// Starts the order if the rules allow it, and otherwise says why not.
    void give(const Order& wanted, Pilot pilot = {});
    void show_menu(const Menu& menu);
    void show_verdict();
    void offer_actions(const Menu& menu, bool as_choices);
    void offer_suggestion(const Menu& menu);
    void compose(const Order& order);
    void show_draft(const Order& order);
    void show_move(const Order& order);

    // computer_dialog.cpp
    /// False if the computer has nothing to say in this phase.
    bool show_computers_turn(const Menu& menu);
    bool obey(const Order& order);
    void obey_list(const std::vector<Order>& orders);

    // step_dialogs.cpp
    void answer(const Question& question, std::vector<Answer> answers, Pilot pilot = {}, bool insists = false);
    void show_step(const Question& question);
    void show_request(const Question& question);
    void show_supports(const Question& question);
    void offer_facts(const Question& question);
    void change_settled(const Question& question, const Request& request);
    // ask_dialog.cpp
    void show_ask(const Request& request, const Reply& reply);
    void show_unit_ask(const Request& request, const std::function<void(std::vector<int>)>& reply);

    // list_dialogs.cpp
    bool is_due_test(const Question& question) const;
    void show_tests();
    void list_tests();
    void fail_test(const Question& question);
    void take_tests(bool by_app);
    void list_attempts(ActionId action);
    void offer_attempts(ActionId action);
    void name_results(ActionId action, bool passed);
    void offer_fights(const Question* shown);

    // overrule_dialogs.cpp
    void show_step_overrules(const Question& question);
    void show_overrules();
    void show_any_order();

    Battle known_;
    std::vector<Question> questions_;
    std::function<void()> detour_;
    std::optional<Order> picked_;     ///< The open or due step that was chosen from a list.
    std::vector<UnitNumber> listed_;  ///< Every unit that this list of tests has had, so that each keeps its key.
    bool played_ = false;             ///< Something has been answered or ordered, so play may move on by itself.
    bool suggesting_ = false;
    bool reading_back_ = false;

    std::optional<Viewer> home_;     ///< The view to go back to, while the laptop is lent for a secret.
    std::optional<Viewer> awaited_;  ///< The view that it is being handed to.
    std::optional<Viewer> usual_viewer_;
};

}  // namespace adjutant
