#pragma once

#include "core/engine/order.h"
#include "core/model/viewer.h"
#include "core/play/attempt.h"

namespace adjutant {

/// Starts, answers, finishes and takes back steps, and writes each change before anything else happens. It knows
/// nothing of keys or prompts.
class Clerk {
public:
    /// A step that has been ordered, with the answers that it has so far.
    struct InHand {
        Order order;
        std::vector<Answer> answers;
    };

    explicit Clerk(Session& session) : session_(session) {}

    const Session& session() const { return session_; }
    std::optional<InHand> in_hand() const;
    std::vector<Order> set_aside() const;

    /// Begins the order, or takes it up if it was set aside. A step in hand waits, and comes back afterwards.
    void start(const Order& order, Pilot pilot = Pilot::app_dice);
    /// Carries the step as far as these answers take it. It replaces the step in hand.
    void carry_on(InHand step, Pilot pilot = Pilot::app_dice);
    /// Stores the step with these answers, and goes no further.
    void hold(const InHand& step);
    void put_aside(const InHand& step);
    void drop();

    /// Takes back the last answer that a person gave, reopening the last step if none is in hand.
    void take_back();
    /// Whether undo would drop the step in hand, and leave every finished one.
    bool undo_drops_step() const;
    void undo();
    void go_to(int head);

    /// What to do to the figures because of the last thing that was finished or undone.
    std::vector<std::string> table_jobs(Viewer viewer) const;
    bool bound_just_ended() const { return last_ && !last_->undone && last_->before.bound != session_.battle().bound; }

private:
    struct TableChange {
        Battle before;
        std::vector<TableMove> moves;
        bool undone = false;
    };

    std::vector<PendingStep> others() const;
    PendingStep pending(const InHand& step, Standing standing) const;
    void run(InHand step, Pilot pilot, std::vector<PendingStep> rest);
    void run_queued_tests();
    void move_head(int head, std::span<const PendingStep> taken_up);

    Session& session_;
    std::optional<TableChange> last_;
};

}  // namespace adjutant
