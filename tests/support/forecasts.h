#pragma once

#include "core/engine/describer.h"
#include "core/engine/dice/dice.h"
#include "core/engine/sequence.h"
#include "core/model/placement.h"
#include "core/opponent/commander.h"
#include "core/opponent/tactics.h"
#include "core/rules/napoleonic/rules.h"
#include "core/scenario/muster.h"

namespace adjutant {

/// The computer at both sides of a battle that keeps no history.
class Rehearsal final : Players {
public:
    Rehearsal(const Position& from, std::uint64_t seed) : battle(from.battle), rules(*from.rules), dice_(seed) {
        deploy(battle);
    }

    Order advised() const { return computer_order(battle, rules, rules.menu(battle)).order; }
    void play(const Order& order) {
        Step step(battle, dice_, *this);
        carry_out(step, rules, order);
    }
    void play_out_phase() {
        for (const PhaseId phase = battle.phase; battle.phase == phase && !battle.verdict;) play(advised());
    }
    Triage triage(Side side) const { return rules.describer().triage(battle, side); }

    Battle battle;
    const RuleSet& rules;

private:
    Reply ask(const Why& why, const Ask& question) override {
        return ComputerPlayers(battle, rules).ask(why, question);
    }

    Dice dice_;
};

/// What the officer review said of a brigade that was not yet spent, and what followed.
struct OfficerForecast {
    BrigadeId brigade;
    PhaseId phase;
    bool active = false;
    int staff = 0;
    double stated = 0;
    bool spent = false;
};

/// Those made for both sides as each phase of a Napoleonic battle begins.
inline std::vector<OfficerForecast> forecasts_in(const Position& start, std::uint64_t seed) {
    Rehearsal game(start, seed);
    const Battle& battle = game.battle;
    std::vector<OfficerForecast> all;
    PerSide<std::vector<OfficerForecast>> open;
    while (!battle.verdict) {
        game.play_out_phase();
        for (const Side side : both_sides) {
            if (battle.verdict || (battle.phase == napoleonic::phases::markers && battle.active == side)) {
                for (OfficerForecast& due : std::exchange(open[side], {})) {
                    due.spent = battle[due.brigade][napoleonic::officers] == 0;
                    all.push_back(due);
                }
            }
            for (const auto& [brigade, stake] : battle.verdict ? Triage().stakes : game.triage(side).stakes) {
                if (const int staff = battle[*brigade][napoleonic::officers]; staff > 0)
                    open[side].push_back({*brigade, battle.phase, battle.active == side, staff, stake.risks[0]});
            }
        }
    }
    return all;
}

/// Forecasts of under 2%, to 10%, to 35%, to 65%, and the rest.
struct ForecastBands {
    struct Band {
        int count = 0;
        double expected = 0;
        int spent = 0;
    };

    std::array<Band, 5> bands;

    void take(const std::vector<OfficerForecast>& forecasts) {
        constexpr std::array tops{0.02, 0.1, 0.35, 0.65};
        for (const OfficerForecast& each : forecasts) {
            Band& band = bands[static_cast<std::size_t>(std::ranges::upper_bound(tops, each.stated) - tops.begin())];
            ++band.count;
            band.expected += each.stated;
            band.spent += each.spent ? 1 : 0;
        }
    }
};

}  // namespace adjutant
