#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/desk/keyboard.h"
#include "core/desk/player_setup.h"
#include "core/play/game/game.h"
#include "core/play/questions/form.h"

namespace adjutant {

struct UnitMove {
    UnitNumber unit;
    Pose to;
};

/// The game master's conversation with a battle: keys go in, and a prompt comes out. The window only draws it.
///
/// It gives meaning to letters, digits, punctuation, Space, Enter, Backspace and Escape. Function keys, arrows and
/// chords are the window's. Any call that writes may throw StorageError, which leaves the battle as it was.
class Desk final : public Keyboard {
public:
    explicit Desk(Session& session);

    /// What a screen that all can see may show of the question.
    Prompt public_prompt() const;

    /// A whole action, such as "31 fire 73 hits 2". Dice that it leaves out are asked for. False if it is refused.
    bool enter_line(std::string_view line);
    std::vector<std::string> completions(std::string_view typed) const;
    /// Something else has changed the battle. What has been typed stays, if its question does.
    void catch_up();
    /// As catch_up(), where anything may have changed.
    void start_afresh();
    /// A click on a unit while the prompt wants one.
    void pick_unit(UnitNumber unit);
    /// A drag of one unit or several, as one step. In their move it is a move under the rules, which may be queried.
    /// At any other time it puts the sketch right.
    void move_units(std::span<const UnitMove> moves);
    /// A click on a stand in a zone.
    void try_stand(UnitNumber unit, StandKind kind);
    void post_officer(BrigadeId brigade);

    bool can_undo() const;
    bool can_redo() const;
    /// What undo would take back, as the viewer may know it.
    std::string undo_label() const;
    void undo();
    void redo();
    /// Goes back, or forward, until so many of the stored steps stand.
    void go_to(int cursor);
    /// Throws InputError if it cannot be done.
    void amend(const Amendment& amendment);
    void tick(const JobRow& row);
    /// The computer plays one step for whichever side is to act. False once there is a verdict.
    bool play_for_everyone();
    /// The veteran's review of its plan, if the desk is waiting for that. It owns all that it reads, so any thread may
    /// run it. Pass its result to adopt(), unless the battle has changed meanwhile.
    const std::function<Order()>& thought() const { return dialog_.thought; }
    void adopt(const Order& plan);

    // Each of these is a logged step. All but the last two are also on the desk's own Overrule list.
    void use_map(bool on);
    void set_app_dice(Side side, bool on);

    void set_computer(Side side, bool on);
    void set_computer(BrigadeId brigade, bool on);
    void set_priorities(std::span<const BrigadeId> first_to_last);
    /// Replaces the battle's house rules. Throws InputError for values that would break play.
    void set_house_rules(std::span<const RuleSetting> house_rules);
    /// Throws InputError if the battle cannot take it.
    void set_rule_book(const std::string& book_text);

    /// Makes a step of each thing that changes. Throws InputError.
    void set_player_setup(const PlayerSetup& setup);

    Viewer viewer() const { return seat_.viewer; }
    void set_viewer(Viewer viewer);
    /// As set_viewer(), but by way of a screen that has no secrets.
    void hand_to(Viewer viewer);
    bool throws_one_by_one() const { return seat_.throw_by_throw; }
    /// Whether to ask for every throw, and not for what they came to.
    void set_throws_one_by_one(bool on);

    /// The unit whose sheet the look-up key asked for, once.
    std::optional<UnitNumber> take_look_up();

    /// Where `unit` would stand to touch `target`, and where it would fall back to.
    std::optional<Pose> contact_pose(UnitNumber unit, UnitNumber target) const;
    std::optional<Pose> fall_back_pose(UnitNumber unit) const;

private:
    const Session& session() const { return game_.session(); }
    /// As the viewer knows it. The real one, in session(), is read only for the computer's own turn and for what is
    /// public.
    const Battle& battle() const { return known_; }
    const RuleSet& rules() const { return session().rules(); }

    // desk.cpp
    /// For what the window does directly: leaves any list or half-typed order first.
    void afresh(const std::function<void()>& action);
    void order_now(const Order& order);
    /// Returns false if the line was turned down, and not merely queried.
    bool submit_line(const std::string& line);
    /// Shows why, if it is not accepted. If the umpire could insist, `anyway` is offered.
    bool submit(const Command& command, const Dialog::Action& anyway = {});
    /// The open step that is shown, if any.
    const OpenStep* in_hand() const;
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
    /// Puts the last fight's result in place of the dialog that has just been built.
    void show_result(FightResult result);
    void tick_all();
    void list_units(const std::vector<UnitId>& units);

    // undoing.cpp
    bool undo_drops_step() const;
    /// Where undo would go: past whatever the app did by itself, and one step more.
    int cursor_for_undo() const;
    void step_back();
    void step_forward();
    void take_back();

    // handing_over.cpp
    void follow_player_setup();
    void change_viewer(Viewer viewer);
    void pass_laptop(Viewer viewer);
    /// Whether the laptop must first be turned to what is public.
    bool must_hide_secrets();
    void show_handing_over();

    // order_dialogs.cpp
    /// Starts the order if the rules allow it, and otherwise says why not.
    void give(const Order& wanted, Pilot pilot = {});
    void bring_on_sisters(const Order& order);
    void show_menu(const Menu& menu);
    void show_verdict();
    void offer_actions(const Menu& menu, bool as_choices);
    void offer_suggestion(const Menu& menu);
    void compose(const Order& order);
    void show_draft(const Order& order);
    Pose fall_back_pose(const Unit& unit) const;
    void show_move(const Order& order);

    // computer_dialog.cpp
    /// At the desk the computer is a veteran, unless a level has been chosen.
    void choose_levels();
    void take_plan(const Order& plan);
    /// False if the computer has nothing to say in this phase.
    bool show_computers_turn(const Menu& menu);
    bool obey(const Order& order);
    void obey_list(const std::vector<Order>& orders);
    /// Says which of the orders that it read out have been dropped since.
    void tell_dropped_orders();

    // step_dialogs.cpp
    void answer(const Question& question, std::vector<Answer> answers, Pilot pilot = {}, bool insists = false);
    void show_step(const Question& question);
    void show_form(const Question& question, QuestionForm form);
    void offer_shortcuts(const Question& question);
    void show_supports(const Question& question);
    void change_fact(const Question& question, const Presumed& fact);
    void ask_again(const Question& question, const std::string& key, std::optional<Side> secret_of,
                   const Controls& controls);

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

    Game game_;
    Seat seat_ = umpire_seat();
    std::optional<UnitNumber> looked_up_;
    Battle known_;
    std::vector<Question> questions_;
    std::function<void()> detour_;
    std::optional<Order> picked_;     ///< The open or due step that was chosen from a list.
    std::vector<UnitNumber> listed_;  ///< Every unit that this list of tests has had, so that each keeps its key.
    bool played_ = false;             ///< Something has been answered or ordered, so play may move on by itself.
    bool suggesting_ = false;
    bool reading_back_ = false;
    std::optional<StepId> unseen_result_;
    std::vector<std::pair<Order, OrderRow>>
        promised_;  ///< The computer's orders that were read out, and not yet given.

    std::optional<Viewer> home_;     ///< The view to go back to, while the laptop is lent for a secret.
    std::optional<Viewer> awaited_;  ///< The view that it is being handed to.
    std::optional<Viewer> usual_viewer_;
};

}  // namespace adjutant
