// The cases whose odds can be asked of these rules.
#include <fmt/format.h>

#include "core/rules/napoleonic/rules.h"
#include "core/text/errors.h"

namespace adjutant::napoleonic {
namespace {

Experiment melee_experiment(const Battle& battle, const Rules& rules, const OddsCase& odds) {
    const Parties parties{odds.units, odds.targets};
    const Meeting meeting{odds.units[0], odds.targets[0],
                          aspect_of(battle, battle[odds.targets[0]], battle[odds.units[0]]), odds.ground};
    Force attack = force_of(battle, rules, parties.attackers);
    Force defence = force_of(battle, rules, parties.defenders);
    for (const auto& [id, points] : odds.commits) {
        const int number = battle[id].number.value;
        if (!parties.has(id))
            throw InputError(fmt::format("Unit {} is not in this melee, so it cannot commit reserves.", number));
        if (std::ranges::count(odds.commits, id, &std::pair<UnitId, int>::first) > 1)
            throw InputError(fmt::format("Unit {} commits twice. Give one amount.", number));
        if (points < 0 || points % 100 != 0)
            throw InputError(fmt::format("Reserves are committed in hundreds, and {} is not one.", points));
        const ReserveLine* line = best_reserve(battle, rules, battle[id], meeting);
        if (const int left = line != nullptr ? line->left() : 0; points > left) {
            throw InputError(fmt::format(
                "Unit {} has {} reserve points that apply to this melee, and cannot commit {}.", number, left, points));
        }
        (battle[id].side == attack.side ? attack : defence).points += points;
    }
    return {melee_trial(rules, attack, defence), PerSide<int>{attack.points, defence.points}};
}

}  // namespace

Experiment experiment_for(const Battle& battle, const Rules& rules, const OddsCase& odds) {
    allow_only(odds, {OddsOption::commits});
    const Unit& unit = battle[odds.units[0]];
    if (odds.kind == OddsKind::morale) return test_experiment(morale_level(battle, rules, unit));
    if (odds.kind == OddsKind::melee) return melee_experiment(battle, rules, odds);
    require_fire(unit, rules.types.of(unit).fire.close > 0 && unit.formation != Formation::limbered);
    const Volley volley{unit.side, unit.id, odds.targets[0], fire_points(rules, unit, *odds.distance),
                        hits_on(rules, odds.ground)};
    return {[&rules, volley](Chance& chance) { return throw_volley(chance, rules, volley); }};
}

}  // namespace adjutant::napoleonic
