#pragma once

#include "core/opponent/tactics.h"

// The one place that asks the computer for an order or an answer, at either level, with the map or without.
namespace adjutant {

/// What it says when it has no more orders.
Advice end_of_phase();

/// For the side that is to act: what must come next, its advice, or else the next phase. A veteran's order may be the
/// review of its plan, which takes far longer than any other.
Advice computer_order(const Battle& battle, const RuleSet& rules, const Menu& menu, MoveChooser* chooser = nullptr);

/// Its next order for the units in `scope`, as though no review of the plan were due, or nothing if it has finished
/// this phase. Without the map it may be a question for the table.
std::optional<Advice> advice_by_plan(const Battle& battle, const RuleSet& rules, Scope scope,
                                     MoveChooser* chooser = nullptr);

/// Its answer to any question of a step.
Decision computer_answer(const Battle& battle, const RuleSet& rules, const Why& why, const Ask& ask);

/// Gives every question the computer's answer.
class ComputerPlayers final : public Players {
public:
    ComputerPlayers(const Battle& battle, const RuleSet& rules) : battle_(battle), rules_(rules) {}

    Reply ask(const Why& why, const Ask& question) override {
        return {computer_answer(battle_, rules_, why, question).values};
    }

private:
    const Battle& battle_;
    const RuleSet& rules_;
};

}  // namespace adjutant
