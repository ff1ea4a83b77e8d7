#include "core/model/battle.h"

#include <algorithm>

#include "core/model/limits.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

void fill_squares(TerrainIndex& index, const List<TerrainId, Box>& boxes) {
    constexpr int most_across = limits::table_inches / Squares::side.whole_inches();
    Squares& squares = index.squares;
    std::vector<TerrainId> from_west;
    for (const Box& box : boxes) {
        from_west.emplace_back(from_west.size());
        squares.columns =
            std::clamp(box.centre().x.hundredths / Squares::side.hundredths + 1, squares.columns, most_across);
        squares.rows = std::clamp(box.centre().y.hundredths / Squares::side.hundredths + 1, squares.rows, most_across);
    }
    std::ranges::stable_sort(from_west, {}, [&](TerrainId id) { return boxes[id].north_west.x; });
    std::vector<std::vector<TerrainId>> contents(squares.square(squares.columns, 0));
    for (const TerrainId id : from_west) {
        const auto& [from, to] = boxes[id];
        for (int column = squares.column_of(from.x); column <= squares.column_of(to.x); ++column) {
            for (int row = squares.row_of(from.y); row <= squares.row_of(to.y); ++row)
                contents[squares.square(column, row)].push_back(id);
        }
    }
    index.square_starts = {0};
    for (const std::vector<TerrainId>& square : contents) {
        index.in_squares.insert(index.in_squares.end(), square.begin(), square.end());
        index.square_starts.push_back(index.in_squares.size());
    }
}

}  // namespace

void index_terrain(Battle& battle) {
    battle.terrain_boxes.clear();
    TerrainIndex index;
    for (const Terrain& feature : battle.terrain) {
        const TerrainId id = battle.terrain_boxes.next_id();
        const Box box = box_round(feature.outline).grown(may_be_path(feature.kind) ? path_width : Length{});
        battle.terrain_boxes.push_back(box);
        if (feature.objective) index.objectives.push_back(id);
        if (feature.kind == TerrainKind::river) index.rivers.push_back(id);
        if (is_crossing(feature.kind)) index.crossings.push_back(id);
        if (feature.kind == TerrainKind::wall) index.has_walls = true;
    }
    fill_squares(index, battle.terrain_boxes);
    index.objectives_from_west = index.objectives;
    std::ranges::stable_sort(index.objectives_from_west, {},
                             [&](TerrainId id) { return battle.terrain_boxes[id].centre().x; });
    battle.terrain_index = std::move(index);
}

void set_rule_values(Battle& battle, std::vector<RuleSetting> settings) {
    battle.settings = std::move(settings);
    for (const RuleSetting& setting : battle.settings) {
        if (setting.key == "ground.road_bonus") battle.road_bonus = std::get<int>(setting.value);
        if (setting.key == "ground.fire_over_friends") battle.fires_over_friends = std::get<bool>(setting.value);
        if (setting.key == "ground.stop_at_edge") battle.stops_at_edge = std::get<bool>(setting.value);
    }
}

std::optional<UnitId> find_unit(const Battle& battle, UnitNumber number) {
    const auto found = std::ranges::find(battle.units, number, &Unit::number);
    return found == battle.units.end() ? std::nullopt : std::optional(found->id);
}

std::vector<std::string> measured_names(const Battle& battle) {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (looks_measured(name)) names.push_back(name);
    };
    add(battle.title);
    for (const Side side : both_sides) add(battle[side].name);
    for (const Terrain& feature : battle.terrain) add(feature.name);
    for (const Division& division : battle.divisions) add(division.name);
    for (const Brigade& brigade : battle.brigades) add(brigade.name);
    for (const Unit& unit : battle.units) add(unit.name);
    return names;
}

std::optional<Side> find_side(const Battle& battle, std::string_view name) {
    for (const Side side : both_sides) {
        if (battle[side].name == name) return side;
    }
    for (const Side side : both_sides) {
        if (lowered(battle[side].name) == lowered(name)) return side;
    }
    return std::nullopt;
}

DivisionId division_of(const Battle& battle, const Unit& unit) {
    if (unit.brigade) return battle[*unit.brigade].division;
    return std::ranges::find(battle.divisions, unit.side, &Division::side)->id;
}

bool is_hidden(const Battle& battle, BrigadeId brigade) {
    bool any = false;
    for (const Unit& unit : battle.units) {
        if (unit.brigade != brigade) continue;
        if (!unit.hidden) return false;
        any = true;
    }
    return any;
}

std::optional<int> due_in(const Battle& battle, const Unit& unit) {
    if (unit.presence != Presence::reserve || !unit.brigade) return std::nullopt;
    const int bound = battle[*unit.brigade].arrives;
    return bound > battle.bound ? std::optional(bound) : std::nullopt;
}

bool computer_commands(const Battle& battle, const Unit& unit) {
    return battle[unit.side].computer || (unit.brigade && battle[*unit.brigade].computer);
}

}  // namespace adjutant
