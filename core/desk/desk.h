#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "core/desk/player_setup.h"
#include "core/desk/prompt.h"
#include "core/play/game/command.h"

namespace adjutant {

struct UnitMove {
    UnitNumber unit;
    Pose to;
};

/// The game master's conversation with a battle: keys go in, and a prompt comes out. The window only draws it.
///
/// It gives meaning to letters, digits, punctuation, Space, Enter, Backspace and Escape. Function keys, arrows and
/// chords are the window's. Any call that writes may throw StorageError, which leaves the battle as it was.
class Desk {
public:
    explicit Desk(Session& session);
    ~Desk();
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;

    /// For the laptop's own viewer.
    const Prompt& prompt() const;
    /// What a screen that all can see may show of the question.
    Prompt public_prompt() const;

    void press(char key);
    void submit_text(std::string_view text);
    /// A whole action, such as "31 fire 73 hits 2". Dice that it leaves out are asked for. False if it is refused.
    bool enter_line(std::string_view line);
    std::vector<std::string> completions(std::string_view typed) const;
    /// Something else has changed the battle. What has been typed stays, if its question does.
    void refresh();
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
    void tick(JobId job);
    /// The computer plays one step for whichever side is to act. False once there is a verdict.
    bool play_for_everyone();
    /// The veteran's review of its plan, if the desk is waiting for that. It owns all that it reads, so any thread may
    /// run it. Pass its result to adopt(), unless the battle has changed meanwhile.
    std::function<Order()> thought() const;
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

    Viewer viewer() const;
    void set_viewer(Viewer viewer);
    /// As set_viewer(), but by way of a screen that has no secrets.
    void hand_to(Viewer viewer);
    bool throws_one_by_one() const;
    /// Whether to ask for every throw, and not for what they came to.
    void set_throws_one_by_one(bool on);
    /// The unit in which lengths are typed. Prompts are always in inches: show them through in_measure().
    void set_measure(Measure measure);

    /// The unit whose sheet the look-up key asked for, once.
    std::optional<UnitNumber> take_look_up();

    /// Where `unit` would stand to touch `target`, and where it would fall back to.
    std::optional<Pose> contact_pose(UnitNumber unit, UnitNumber target) const;
    std::optional<Pose> fall_back_pose(UnitNumber unit) const;

private:
    class Conversation;
    std::unique_ptr<Conversation> conversation_;
};

}  // namespace adjutant
