#include "core/model/battle.h"

#include <algorithm>

#include "core/text/wording.h"

namespace adjutant {

void index_terrain(Battle& battle) {
    battle.terrain_boxes.clear();
    TerrainIndex index;
    for (const Terrain& feature : battle.terrain) {
        const TerrainId id = battle.terrain_boxes.next_id();
        const Box box = box_round(feature.outline).grown(may_be_path(feature.kind) ? path_width : Length{});
        battle.terrain_boxes.push_back(box);
        index.from_west.push_back(id);
        index.widest = std::max(index.widest, box.south_east.x - box.north_west.x);
        if (feature.objective) index.objectives.push_back(id);
        if (feature.kind == TerrainKind::river) index.rivers.push_back(id);
        if (is_crossing(feature.kind)) index.crossings.push_back(id);
        if (feature.kind == TerrainKind::wall) index.has_walls = true;
    }
    std::ranges::stable_sort(index.from_west, {}, [&](TerrainId id) { return battle.terrain_boxes[id].north_west.x; });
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
    }
}

std::optional<UnitId> find_unit(const Battle& battle, UnitNumber number) {
    const auto found = std::ranges::find(battle.units, number, &Unit::number);
    return found == battle.units.end() ? std::nullopt : std::optional(found->id);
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
