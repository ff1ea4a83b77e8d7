#pragma once

#include "core/engine/dice/dice.h"
#include "core/engine/sequence.h"
#include "core/opponent/commander.h"
#include "core/scenario/muster.h"
#include "tests/support/table.h"

namespace adjutant::testing {

/// A battle that the computer plays with no history, from any phase, so that its orders can be looked at.
class Drill final : Players {
public:
    explicit Drill(const Scenario& scenario, std::uint64_t seed = 1)
        : position_(muster(scenario)), dice_(seed), battle(position_.battle), rules(*position_.rules) {}
    explicit Drill(const std::string& toml) : Drill(read_scenario(toml, "test")) {}

    Drill& in_phase(std::string_view key) {
        for (const Side side : both_sides) battle[side].rating = std::max(battle[side].rating, 70);
        Step step(battle, dice_, *this);
        enter_phase(step, rules, rules.declaration().phase(key).value());
        return *this;
    }

    Order next() const { return computer_order(battle, rules, menu_of(battle, rules)).order; }

    Order play() {
        Order order = next();
        Step step(battle, dice_, *this);
        carry_out(step, rules, order);
        return order;
    }

    /// The orders that it gives before it would leave the phase, as "11 move" or "11 fire 51".
    std::vector<std::string> play_phase() {
        std::vector<std::string> given;
        while (!battle.verdict && next().action != actions::next) {
            const Order order = play();
            if (order.unit) given.push_back(words(order));
        }
        return given;
    }

    std::string words(const Order& order) const {
        const auto number = [&](UnitId id) { return std::to_string(battle[id].number.value); };
        return (order.unit ? number(*order.unit) + ' ' : "") +
               std::string(rules.declaration().actions[order.action].key) +
               (order.target ? ' ' + number(*order.target) : "");
    }

    Unit& operator[](int number) { return battle[find_unit(battle, UnitNumber(number)).value()]; }
    int& counter(Owner owner, std::string_view key, int index = 0) {
        return counter_of(battle, *rules.declaration().counter(owner, key), index);
    }

private:
    Reply ask(const Why& why, const Ask& question) override {
        return ComputerPlayers(battle, rules).ask(why, question);
    }

    Position position_;
    Dice dice_;

public:
    Battle& battle;
    const RuleSet& rules;
};

}  // namespace adjutant::testing
