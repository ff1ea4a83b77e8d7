// The questions that these rules leave to the players.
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
    const auto level = [&](UnitId id) { return morale_level(battle, rules, battle[id]); };
    const int lowest = level(std::ranges::min(regiments, {}, level));
    // Without the map the distances are unknown, so the table says whose morale is lowest.
    if (battle.uses_map) std::erase_if(regiments, [&](UnitId id) { return level(id) != lowest; });
    const Side side = battle[regiments[0]].side;
    return step.pick({{"flees", side}, side, "which regiment, of the lowest morale, flees?"}, std::move(regiments));
}

TerrainId what_is_pointed_at(Step& step, Side side) {
    const Battle& battle = step.battle();
    std::vector<Option> features;
    for (TerrainId id; battle.terrain.has(id); ++id.value) {
        if (cover_ground.has(battle.terrain[id].kind)) features.push_back({id.value, {"{}", id}});
    }
    return TerrainId(step.choose({{"point"}, side, "point at which feature?"}, std::move(features)));
}

bool tries_again(Step& step, const Unit& unit, int level) {
    const Why why{{"again", unit.id},
                  unit.side,
                  {"does he try again at {}, with {} left on {}?", level, Count{unit.markers, "marker"}, unit.id},
                  unit.id,
                  "A failure adds a marker."};
    return step.agree(why, false, 0, level);
}

std::optional<UnitId> who_hides(Step& step, const Rules& rules, Side side, std::vector<UnitId> free, int hidden) {
    const Why why{.topic = {"hide", side},
                  .side = side,
                  .what = {"hide which regiment ({} of {})?", hidden + 1, rules.set_up.hidden},
                  .detail = "It is put in the nearest cover, and can be dragged from there.",
                  .secret = true};
    return step.pick_or_decline(why, std::move(free));
}

}  // namespace adjutant::civil_war
