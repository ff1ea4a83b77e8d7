// Puts a scenario's units on the table.
#include <algorithm>

#include "core/model/geometry.h"
#include "core/model/limits.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/rules/catalogue.h"
#include "core/scenario/editing.h"

namespace adjutant {
namespace {

/// The most lines that an army is drawn up in before its table is widened.
constexpr int most_lines = 3;

/// Units in one line, from flank to flank.
struct BattleLine {
    std::vector<UnitId> units;
    Length width;
};

Length frontage_of(const Battle& battle, UnitId id) {
    return size_of(battle, battle[id]).width + inches(1);
}

/// Each brigade goes whole into whichever line is then the shortest, which also keeps a division's brigades near
/// each other. One that is wider than `length` goes in pieces.
std::vector<BattleLine> lines_of(const Battle& battle, Side side, int count, Length length) {
    std::vector<BattleLine> lines(static_cast<std::size_t>(count));
    BattleLine* line = nullptr;
    Length piece;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !unit.on_table()) continue;
        const Length frontage = frontage_of(battle, unit.id);
        if (line == nullptr || !unit.brigade || battle[line->units.back()].brigade != unit.brigade ||
            piece + frontage > length) {
            line = &*std::ranges::min_element(lines, {}, &BattleLine::width);
            piece = {};
        }
        piece = piece + frontage;
        line->units.push_back(unit.id);
        line->width = line->width + frontage;
    }
    return lines;
}

Length widest(const std::vector<BattleLine>& lines) {
    return std::ranges::max_element(lines, {}, &BattleLine::width)->width;
}

/// The table as a side sees it: the width is that of its baseline.
Size seen_from(Edge baseline, Size table) {
    return baseline == Edge::north || baseline == Edge::south ? table : Size{table.depth, table.width};
}

/// In as few lines as the table allows.
void draw_up(Battle& battle, Side side) {
    const Size room = seen_from(battle[side].baseline, battle.table);
    const Facing facing = facing_from(battle[side].baseline);
    std::vector<BattleLine> lines = lines_of(battle, side, 1, room.width);
    while (widest(lines) > room.width && count_of(lines) < count_of(battle.units))
        lines = lines_of(battle, side, count_of(lines) + 1, room.width);
    const Length front = std::clamp(battle.base.depth * 4 * count_of(lines), room.depth / 6, room.depth * 2 / 5);
    const Length spacing = std::min(battle.base.depth * 4, front / count_of(lines));
    Point middle =
        advanced({battle.table.width / 2, battle.table.depth / 2}, facing.turned(180), room.depth / 2 - front);
    // Both sides read from west to east, or from north to south.
    const Facing along(facing.degrees() % 180 == 0 ? 90 : 180);
    for (const BattleLine& line : lines) {
        Length across = -line.width / 2;
        for (const UnitId id : line.units) {
            const Length frontage = frontage_of(battle, id);
            place(battle, battle[id],
                  {kept_on_table(battle, advanced(middle, along, across + frontage / 2), {}), facing});
            across = across + frontage;
        }
        middle = advanced(middle, facing.turned(180), spacing);
    }
}

}  // namespace

void deploy_unplaced(Scenario& scenario, Side side) {
    Battle battle = muster_draft(scenario).battle;
    const bool has_company =
        std::ranges::any_of(battle.units, [&](const Unit& unit) { return unit.placed && unit.side == side; });
    deploy(battle);
    auto deployed = battle.units.begin();
    for_each_unit(scenario, [&](const Place& place, UnitPlan& plan) {
        Unit& unit = *deployed++;
        if (place.side != side || plan.at || !unit.placed) return;
        if (has_company && crowds(battle, unit, unit.pose)) unit.pose = baseline_pose(battle, unit);
        plan.at = kept_on_table(battle, unit.pose.at, {});
        plan.facing = unit.pose.facing;
    });
}

void garrison(Scenario& scenario, Side side, TerrainId feature) {
    Position position = muster_draft(scenario);
    Battle& battle = position.battle;
    const Point middle = battle.terrain_boxes[feature].centre();
    std::vector<UnitId> line =
        units_where(battle, [&](const Unit& unit) { return unit.side == side && unit.on_table() && unit.placed; });
    if (line.empty()) return;
    std::ranges::stable_sort(line, {}, [&](UnitId id) { return remoteness(battle[id].pose.at, middle); });
    int room = count_of(line);
    for (const std::string_view key : {"move.town_holds", "move.house_holds"}) {
        const RuleValues& values = values_of(*position.rules);
        if (values.find(key) != nullptr && battle.terrain[feature].kind == TerrainKind::town)
            room = battle.terrain[feature].holds.value_or(values.number(key));
    }
    const Point from = battle[line[0]].pose.at;
    for (const UnitId id : line) battle[id].hidden = true;
    for (const UnitId id : line) {
        Unit& unit = battle[id];
        Point at{unit.pose.at.x + middle.x - from.x, unit.pose.at.y + middle.y - from.y};
        const bool stays_out = lies_in(battle, feature, at) && room-- <= 0;
        while (stays_out && lies_in(battle, feature, at)) at = advanced(at, unit.pose.facing.turned(180), inches(1));
        at = kept_on_table(battle, at, radius_of(battle, unit));
        place(battle, unit, nearest_free_pose(battle, unit, {at, unit.pose.facing}));
        unit.hidden = false;
    }
    auto deployed = battle.units.begin();
    for_each_unit(scenario, [&](const Place& /*place*/, UnitPlan& plan) {
        const Unit& unit = *deployed++;
        if (unit.side == side && unit.on_table() && unit.placed) plan.at = unit.pose.at;
    });
}

void take_off_map(Scenario& scenario, Side side) {
    for_each_unit(scenario, [&](const Place& place, UnitPlan& plan) {
        if (place.side != side) return;
        plan.at.reset();
        plan.facing.reset();
    });
}

void deploy_armies(Scenario& scenario) {
    constexpr int foot = 12;
    constexpr Length largest = inches(limits::table_inches);
    for (const Side side : both_sides) take_off_map(scenario, side);
    Battle battle = muster_draft(scenario).battle;
    for (const Side side : both_sides) {
        const Size room = seen_from(battle[side].baseline, battle.table);
        const Length needed = widest(lines_of(battle, side, most_lines, room.width));
        if (needed <= room.width) continue;
        const Length width = std::min(inches((static_cast<int>(needed.in_inches()) / foot + 1) * foot), largest);
        scenario.table = battle.table =
            seen_from(battle[side].baseline, {width, std::max(room.depth, inches(6 * foot))});
    }
    for (const Side side : both_sides) draw_up(battle, side);
    auto deployed = battle.units.begin();
    for_each_unit(scenario, [&](const Place& /*place*/, UnitPlan& plan) {
        const Unit& unit = *deployed++;
        if (!unit.placed) return;
        plan.at = unit.pose.at;
        plan.facing = unit.pose.facing;
    });
}

}  // namespace adjutant
