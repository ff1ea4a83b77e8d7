#include "core/rules/common/sighting.h"

#include <algorithm>

namespace adjutant {
namespace {

/// 0 for the open, and else one more than its place in `kinds`.
int footing_of(Ground ground, std::span<const Footing> kinds) {
    const auto found = std::ranges::find_if(kinds, [&](const Footing& kind) { return ground.has_any(kind.ground); });
    return found == kinds.end() ? 0 : static_cast<int>(found - kinds.begin()) + 1;
}

Footing footing_at(int place, std::span<const Footing> kinds) {
    return place == 0 ? Footing{"in the open", {}, "open"} : kinds[static_cast<std::size_t>(place - 1)];
}

int likely_footing(const Battle& battle, const Unit& unit, std::span<const Footing> kinds) {
    const bool remembered = !believed(battle, unit) && unit.said_to_be_in;
    return footing_of(remembered ? Ground{*unit.said_to_be_in} : ground_of(battle, unit), kinds);
}

/// Keeps what the table said about a unit that the map does not follow, unless it said so already.
void remember(Step& step, const Unit& unit, std::span<const Footing> kinds, int place) {
    if (believed(step.battle(), unit) || place == likely_footing(step.battle(), unit, kinds)) return;
    std::optional<TerrainKind>& said = step.battle()[unit.id].said_to_be_in;
    said.reset();
    for (const TerrainKind kind : {TerrainKind::woods, TerrainKind::works, TerrainKind::town}) {
        if (footing_at(place, kinds).ground.has(kind)) said = kind;
    }
}

}  // namespace

bool map_knows(const Battle& battle, const Order& order) {
    return !order.forced && believed(battle, battle[*order.unit], battle[order.target.value_or(*order.unit)]);
}

Ground observe_ground(Step& step, const Unit& unit, std::span<const Footing> kinds, bool from_map) {
    int place = likely_footing(step.battle(), unit, kinds);
    if (step.narrator()) {
        std::vector<Option> options;
        for (int i = 0; i <= count_of(kinds); ++i)
            options.push_back({i, footing_at(i, kinds).label, 0, footing_at(i, kinds).word});
        place = step.observe({{"cover", unit.id}, unit.side, {"Where {} stands", unit.id}}, options, place,
                             {from_map, 'W'});
        remember(step, unit, kinds, place);
    }
    return footing_at(place, kinds).ground;
}

Shot observe_shot(Step& step, const Order& order, std::span<const Length> bands, std::span<const Footing> covers) {
    const Battle& battle = step.battle();
    const Unit& firer = battle[*order.unit];
    const Unit& target = battle[*order.target];
    const bool from_map = map_knows(battle, order);
    Length range = mapped(battle, firer, target) ? gap(battle, firer, target) : Length{};
    std::vector<Option> options;
    if (!from_map) {
        // A map that has been overruled is still the best guess.
        range = *std::lower_bound(bands.begin(), bands.end() - 1, range);
        for (const Length band : bands) {
            options.push_back(band == any_range ? Option{band.hundredths, "farther", 0, "farther"}
                                                : Option{band.hundredths, {"up to {}", band}});
        }
    }
    const Why why{{"range", firer.id}, firer.side, {"The range from {} to {}", firer.id, target.id}};
    range = step.measure(why, range, {from_map || bands.size() == 1, 'R'}, std::move(options));
    return {range, observe_ground(step, target, covers, from_map)};
}

Aspect observe_aspect(Step& step, const Unit& attacker, const Unit& target, bool from_map) {
    static const std::array<Option, 3> aspects{{{0, "front"}, {1, "flank"}, {2, "rear"}}};
    const int likely = static_cast<int>(aspect_of(step.battle(), target, attacker));
    return static_cast<Aspect>(
        step.observe({{"from", attacker.id}, attacker.side, {"The side of {} that {} strikes", target.id, attacker.id}},
                     aspects, likely, {from_map, 'S'}));
}

}  // namespace adjutant
