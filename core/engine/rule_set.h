#pragma once

#include "core/engine/declaration.h"
#include "core/engine/order.h"
#include "core/engine/rule_values.h"
#include "core/engine/step.h"

namespace adjutant {

struct BrigadePlan;
class Describer;
struct OddsCase;

/// Every rules file has these.
inline constexpr std::string_view last_bound_key = "end.last_bound";
inline constexpr std::string_view fall_back_key = "move.fall_back";

/// A case whose odds are wanted, as the dice-only part of the rule that would play it.
struct Experiment {
    std::function<int(Chance&)> trial;   ///< Returns the hits, a Winner, or 1 for a pass.
    std::optional<PerSide<int>> points;  ///< The attacker's first.
    int level = 0;
    /// The score that the trial's number stands for, and what that is called, where it is not simply a number of hits.
    std::function<std::pair<int, std::string>(int)> result;
};

/// One set of rules with its numbers. It holds no state of a battle, so threads may share it.
class RuleSet {
public:
    virtual ~RuleSet() = default;
    RuleSet(const RuleSet&) = delete;
    RuleSet& operator=(const RuleSet&) = delete;

    const Declaration& declaration() const { return declaration_; }
    const RuleValues& values() const { return values_; }

    /// Sets a new unit's counters.
    virtual void fit_out(const Battle& /*battle*/, Unit& /*unit*/) const {}
    /// Sets a new brigade's counters. Its units are in place.
    virtual void equip(Battle& /*battle*/, Brigade& /*brigade*/, const BrigadePlan& /*plan*/) const {}

    virtual Menu menu(const Battle& battle) const = 0;
    /// The other orders that are due beside the menu's leading one, and may be taken in any order with it.
    virtual std::vector<Order> also_due(const Battle& /*battle*/) const { return {}; }
    /// Judges an order of one of the set's own actions, or actions::next, apart from whether the menu has it.
    /// Without its target or its place, it judges the unit alone.
    virtual Ruling check(const Battle& battle, const Order& order) const = 0;
    /// Carries out one of the set's own actions, legal or not, unless its refusal was firm.
    virtual void perform(Step& step, const Order& order) const = 0;

    virtual void enter_phase(Step& step) const = 0;
    virtual void leave_phase(Step& /*step*/) const {}
    /// Whether the side that menu() names is to be followed by the other in this phase.
    virtual bool both_act(const Battle& /*battle*/) const { return false; }
    /// Ends the turn that the menu `passes_on`.
    virtual void pass_on(Step& /*step*/) const {}
    /// Judged after each half-bound. `time_up` is the end of the last bound, which must give a verdict.
    virtual std::optional<Verdict> verdict(const Battle& battle, bool time_up) const = 0;
    /// Brings the battle back within the rules after the game master has corrected it.
    virtual void corrected(Step& /*step*/, const Battle& /*before*/) const {}

    /// How far the unit may still move now, or could in a whole move.
    virtual Length allowance(const Battle& battle, const Unit& unit) const = 0;

    /// Throws InputError for a case that these rules do not have.
    virtual Experiment experiment(const Battle& battle, const OddsCase& odds) const = 0;
    virtual const Describer& describer() const = 0;

protected:
    /// `declaration` lists only the set's own actions.
    RuleSet(RuleValues values, Declaration declaration);

private:
    RuleValues values_;
    Declaration declaration_;
};

}  // namespace adjutant
