#include "core/view/latecomers.h"

#include <fmt/format.h>

#include <map>
#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

/// The middle of the line in which they come on.
Point entry_of(const Battle& battle, std::span<const UnitId> units) {
    const Pose first = *battle[units.front()].enters;
    return box_round(first.at, battle[units.back()].enters.value_or(first).at).centre();
}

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
    if (late.bound == by_event) {
        late.when = "when an event brings it on";
        late.bound = 0;
    }
    if (first.enters) {
        const Point at = entry_of(battle, units);
        late.where = fmt::format("{} from the west edge and {} from the north", to_text(at.x, battle.measure),
                                 to_text(at.y, battle.measure));
    }
    if (!battle.uses_map || first.enters) return late;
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

std::vector<Overlay> gates_of(const Battle& known) {
    constexpr Length arrow = inches(9);
    std::vector<Overlay> gates;
    std::map<std::pair<std::optional<BrigadeId>, UnitId>, std::vector<UnitId>> parties;
    for (const Unit& unit : known.units) {
        if (unit.enters && unit.presence == Presence::reserve)
            parties[{unit.brigade, unit.brigade ? UnitId() : unit.id}].push_back(unit.id);
    }
    for (const auto& [key, units] : parties) {
        const Unit& first = known[units.front()];
        const int bound = first.brigade ? known[*first.brigade].arrives : 0;
        const Point at = entry_of(known, units);
        gates.push_back({Overlay::Shape::gate,
                         first.side,
                         {at, kept_on_table(known, advanced(at, first.enters->facing, arrow), inches(2))},
                         {},
                         (first.brigade && units.size() > 1 ? known[*first.brigade].name : first.name) +
                             (bound > 1 && bound != by_event ? fmt::format(", bound {}", bound) : "")});
    }
    for (const Goal& goal : known.goals) {
        if (goal.kind != GoalKind::exit) continue;
        const Point middle{known.table.width / 2, known.table.depth / 2};
        const Facing inward = facing_from(goal.edge);
        const Point edge = advanced(middle, inward.turned(180), distance_to_edge(known, middle, goal.edge));
        gates.push_back({Overlay::Shape::gate,
                         goal.side,
                         {advanced(edge, inward, arrow), edge},
                         {},
                         fmt::format("{}: out by this edge", known[goal.side].name)});
    }
    return gates;
}

}  // namespace adjutant
