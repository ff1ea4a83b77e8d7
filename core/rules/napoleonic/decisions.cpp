// What the rules leave to the players: each question, with what the computer would answer.
#include "core/opponent/common/unit_tactics.h"
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {
namespace {

/// The nearest steady unit that could arrive in two marches.
std::optional<UnitId> advised_support(const Battle& battle, const Rules& rules, std::span<const UnitId> free,
                                      const Parties& parties, const Unit& lead) {
    constexpr int too_many_markers = 4;
    std::optional<UnitId> best;
    Length least = rules.melee.support_march * (is_veteran(battle, lead.side) ? 3 : 2);
    for (const UnitId id : free) {
        const Unit& unit = battle[id];
        if (!mapped(battle, unit, lead) || unit.markers >= too_many_markers ||
            !within(unit.pose.at, lead.pose.at, least + inches(8)))
            continue;
        // Horse are no use against walls, whoever leads.
        if (rules.types.of(unit).arm == Arm::cavalry && unit.side == battle.active &&
            ground_of(battle, battle[parties.defenders[0]]).has_any({TerrainKind::town, TerrainKind::works}))
            continue;
        if (const Length far = from_leads(battle, unit, parties); far <= least) {
            least = far;
            best = id;
        }
    }
    return best;
}

}  // namespace

std::optional<UnitId> who_marches(Step& step, const Rules& rules, const Parties& parties, const Unit& lead,
                                  std::vector<UnitId> free, int level) {
    const std::optional<UnitId> advised = advised_support(step.battle(), rules, free, parties, lead);
    const Why why{
        {"support", lead.side}, lead.side, {"who marches to support {}, needing {}?", lead.id, level}, lead.id};
    return step.pick_or_decline(why, std::move(free), {advised, "the nearest that can get there"});
}

bool marches_on(Step& step, const Unit& unit, int level) {
    return step.agree({{"again", unit.id}, unit.side, {"{} tests again, at {}", unit.id, level}, unit.id}, {true}, true,
                      'X');
}

bool takes_the_ground(Step& step, const Unit& winner) {
    constexpr Ground strong{TerrainKind::town, TerrainKind::works, TerrainKind::ridge, TerrainKind::woods};
    const bool better = winner.side == step.battle().active || !ground_of(step.battle(), winner).has_any(strong);
    return step.agree({{"advance", winner.id}, winner.side, {"does {} take the ground?", winner.id}, winner.id},
                      {better, better ? "it came to take it" : "it is better off where it is"});
}

UnitId who_is_named(Step& step, const Rules& rules, Side chooser, const std::vector<UnitId>& units, int named,
                    int count) {
    const Battle& battle = step.battle();
    const bool own = battle[units[0]].side == chooser;
    const auto harm = [&](const Unit& unit) {
        return is_veteran(battle, chooser) ? worth_of_naming(battle, rules, unit) : -morale_level(battle, rules, unit);
    };
    const UnitId advised = best_of(battle, units, [&](const Unit& unit) { return own ? -harm(unit) : harm(unit); });
    const Why why{{"name", chooser},
                  chooser,
                  {own ? "name one of your own units to test ({} of {})" : "name an enemy unit to test ({} of {})",
                   named + 1, count}};
    return step.pick(why, units, {advised, own ? "it is the likeliest to pass" : "it is the likeliest to fail"});
}

}  // namespace adjutant::napoleonic
