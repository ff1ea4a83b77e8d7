// What the rules leave to the players: each question, with what the computer would answer.
#include "core/opponent/common/unit_tactics.h"
#include "core/rules/civil_war/rules.h"

namespace adjutant::civil_war {

int actions_fired(Step& step, const Unit& unit, int most) {
    if (most == 1) return 1;
    const Ask how_many{
        .kind = Ask::Kind::number, .least = 1, .most = most, .advised = {most}, .usual = most, .presumed = 'X'};
    return step.players()
        .ask({{"for", unit.id}, unit.side, {"Actions for which {} fires", unit.id}, unit.id}, how_many)
        .values[0];
}

UnitId who_flees(Step& step, const Rules& rules, std::vector<UnitId> regiments) {
    const Battle& battle = step.battle();
    List<UnitId, int> levels(battle.units.size());
    for (const UnitId id : regiments) levels[id] = morale_level(battle, rules, battle[id]);
    const UnitId weakest =
        std::ranges::min(regiments, {}, [&](UnitId id) { return std::pair(levels[id], battle[id].stands.total()); });
    // Without the map the distances are unknown, so the table says whose morale is lowest.
    if (battle.uses_map) std::erase_if(regiments, [&](UnitId id) { return levels[id] != levels[weakest]; });
    const Side side = battle[weakest].side;
    return step.pick({{"flees", side}, side, "which regiment, of the lowest morale, flees?"}, std::move(regiments),
                     {weakest, "it has the lowest morale and the fewest stands"});
}

TerrainId what_is_pointed_at(Step& step, Side side) {
    const Battle& battle = step.battle();
    std::vector<Option> features;
    for (TerrainId id; battle.terrain.has(id); ++id.value) {
        if (cover_ground.has(battle.terrain[id].kind)) features.push_back({id.value, {"{}", id}});
    }
    const int likeliest =
        std::ranges::max(features, {}, [&](const Option& option) {
            const TerrainId id(option.value);
            const auto [north_west, south_east] = battle.terrain_boxes[id];
            return std::pair(battle.terrain[id].kind == TerrainKind::woods, remoteness(north_west, south_east));
        }).value;
    return TerrainId(step.choose({{"point"}, side, "point at which feature?"}, std::move(features),
                                 {likeliest, "it is the largest wood"}));
}

bool tries_again(Step& step, const Unit& unit, int level) {
    constexpr int better_than_evens = 55;
    const Why why{{"again", unit.id},
                  unit.side,
                  {"does he try again at {}, with {} left on {}?", level, Count{unit.markers, "marker"}, unit.id},
                  unit.id,
                  "A failure adds a marker."};
    return step.agree(why, {level >= better_than_evens, "it is worth it while the odds are better than evens"}, false);
}

std::optional<UnitId> who_hides(Step& step, const Rules& rules, Side side, std::vector<UnitId> free, int hidden) {
    const Battle& battle = step.battle();
    const auto covered =
        std::ranges::find_if(free, [&](UnitId id) { return ground_of(battle, battle[id]).has(TerrainKind::woods); });
    const std::optional<UnitId> advised = covered == free.end() ? std::nullopt : std::optional(*covered);
    const Why why{.topic = {"hide", side},
                  .side = side,
                  .what = {"hide which regiment ({} of {})?", hidden + 1, rules.set_up.hidden},
                  .detail = "It is put in the nearest cover, and can be dragged from there.",
                  .secret = true};
    return step.pick_or_decline(why, std::move(free),
                                {advised, "only one that stands in woods already keeps its place in the line"});
}

BrigadeId who_is_late(Step& step, Side side, std::vector<Option> brigades, const List<BrigadeId, int>& stands) {
    const int weakest =
        std::ranges::min(brigades, {}, [&](const Option& option) { return stands[BrigadeId(option.value)]; }).value;
    return BrigadeId(step.choose({{"late", side}, side, "which brigade is late?"}, std::move(brigades),
                                 {weakest, "it is the weakest"}));
}

}  // namespace adjutant::civil_war
