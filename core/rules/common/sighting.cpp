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
    return place == 0 ? Footing{"in the open"} : kinds[static_cast<std::size_t>(place - 1)];
}

int likely_footing(const Battle& battle, const Unit& unit, std::span<const Footing> kinds) {
    const bool remembered = !mapped(battle, unit) && unit.said_to_be_in;
    return footing_of(remembered ? Ground{*unit.said_to_be_in} : ground_of(battle, unit), kinds);
}

/// Keeps what the table said about a unit that the map does not follow, unless it said so already.
void remember(Step& step, const Unit& unit, std::span<const Footing> kinds, int place) {
    if (mapped(step.battle(), unit) || place == likely_footing(step.battle(), unit, kinds)) return;
    std::optional<TerrainKind>& said = step.battle()[unit.id].said_to_be_in;
    said.reset();
    for (const TerrainKind kind : {TerrainKind::woods, TerrainKind::works, TerrainKind::town}) {
        if (footing_at(place, kinds).ground.has(kind)) said = kind;
    }
}

}  // namespace

bool map_knows(const Battle& battle, const Order& order) {
    return !order.forced && mapped(battle, battle[*order.unit], battle[order.target.value_or(*order.unit)]);
}

Ground observe_ground(Step& step, const Unit& unit, std::span<const Footing> kinds, bool from_map) {
    int place = likely_footing(step.battle(), unit, kinds);
    if (step.narrator()) {
        std::vector<Option> options;
        for (int i = 0; i <= count_of(kinds); ++i) options.push_back({i, footing_at(i, kinds).label});
        place = step.observe({unit.side, {"Where does {} stand?", unit.id}}, options, place, from_map);
        remember(step, unit, kinds, place);
    }
    return footing_at(place, kinds).ground;
}

Shot observe_shot(Step& step, const Order& order, std::span<const Length> bands, std::span<const Footing> covers) {
    const Battle& battle = step.battle();
    const Unit& firer = battle[*order.unit];
    const Unit& target = battle[*order.target];
    if (map_knows(battle, order)) {
        const Length range = step.measure({firer.side, {"The range from {} to {}", firer.id, target.id}},
                                          gap(battle, firer, target), true);
        return {range, observe_ground(step, target, covers, true)};
    }
    const int footings = count_of(covers) + 1;
    std::vector<Option> options;
    for (const Length band : bands) {
        for (int i = 0; i < footings; ++i) {
            const std::string_view where = footing_at(i, covers).label;
            options.push_back({count_of(options), band == any_range   ? Phrase{"farther, {}", where}
                                                  : bands.size() == 1 ? Phrase{"{}", where}
                                                                      : Phrase{"up to {}, {}", band, where}});
        }
    }
    // A map that has been overruled is still the best guess.
    const Length sketched = mapped(battle, firer, target) ? gap(battle, firer, target) : Length{};
    const auto likely_band = std::lower_bound(bands.begin(), bands.end() - 1, sketched) - bands.begin();
    const int likely = static_cast<int>(likely_band) * footings + likely_footing(battle, target, covers);
    const int chosen = step.observe({firer.side, {"Where does {} stand?", target.id}}, options, likely, false);
    remember(step, target, covers, chosen % footings);
    return {bands[static_cast<std::size_t>(chosen / footings)], footing_at(chosen % footings, covers).ground};
}

Aspect observe_aspect(Step& step, const Unit& attacker, const Unit& target, bool from_map) {
    static const std::array<Option, 3> aspects{{{0, "front"}, {1, "flank"}, {2, "rear"}}};
    const int likely = static_cast<int>(aspect_of(step.battle(), target, attacker));
    return static_cast<Aspect>(step.observe(
        {attacker.side, {"Which side of {} does {} strike?", target.id, attacker.id}}, aspects, likely, from_map));
}

}  // namespace adjutant
