#include "core/view/latecomers.h"

#include <fmt/core.h>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/model/placement.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

Latecomer latecomer(const Battle& battle, const RuleSet& rules, const std::string& who, std::span<const UnitId> units) {
    const Unit& first = battle[units.front()];
    const Edge edge = battle[first.side].baseline;
    std::vector<std::string> numbers;
    for (const UnitId id : units) numbers.push_back(std::to_string(battle[id].number.value));
    Latecomer late{first.side,
                   who,
                   joined(numbers, ", "),
                   rules.describer().arrival(battle, first),
                   fmt::format("the {} edge", key_of(edge_keys, edge)),
                   first.brigade ? battle[*first.brigade].arrives : 0};
    if (!battle.uses_map) return late;
    late.pose = baseline_pose(battle, first);
    const bool across = edge == Edge::north || edge == Edge::south;
    late.where += fmt::format(", about {} from the {}",
                              to_text(inches((across ? late.pose->at.x : late.pose->at.y).whole_inches())),
                              across ? "west" : "north");
    return late;
}

}  // namespace

std::vector<Latecomer> latecomers_of(const Battle& battle, const RuleSet& rules, Viewer viewer) {
    const Battle known = known_to(battle, rules.declaration(), viewer);
    List<BrigadeId, std::vector<UnitId>> waiting(known.brigades.size());
    List<BrigadeId, int> members(known.brigades.size());
    for (const Unit& unit : known.units) {
        if (unit.brigade) ++members[*unit.brigade];
        if (unit.brigade && unit.presence == Presence::reserve) waiting[*unit.brigade].push_back(unit.id);
    }
    std::vector<Latecomer> all;
    for (const Unit& unit : known.units) {
        if (unit.presence != Presence::reserve) continue;
        if (!unit.brigade || count_of(waiting[*unit.brigade]) < members[*unit.brigade]) {
            all.push_back(latecomer(known, rules, unit.name, {&unit.id, 1}));
        } else if (waiting[*unit.brigade].front() == unit.id) {
            all.push_back(latecomer(known, rules, known[*unit.brigade].name, waiting[*unit.brigade]));
        }
    }
    return all;
}

}  // namespace adjutant
