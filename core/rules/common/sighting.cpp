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

}  // namespace

bool map_knows(const Battle& battle, const Order& order) {
    return !order.forced && mapped(battle, battle[*order.unit], battle[order.target.value_or(*order.unit)]);
}

Ground observe_ground(Step& step, const Unit& unit, std::span<const Footing> kinds, bool from_map) {
    int place = footing_of(ground_of(step.battle(), unit), kinds);
    if (step.narrator()) {
        std::vector<Option> options;
        for (int i = 0; i <= count_of(kinds); ++i) options.push_back({i, footing_at(i, kinds).label});
        place = step.observe({unit.side, {"Where does {} stand?", unit.id}}, options, place, from_map);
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
            options.push_back(
                {count_of(options), bands.size() == 1 ? Phrase{"{}", where} : Phrase{"up to {}, {}", band, where}});
        }
    }
    const int chosen = step.observe({firer.side, {"Where does {} stand?", target.id}}, options,
                                    footing_of(ground_of(battle, target), covers), false);
    return {bands[static_cast<std::size_t>(chosen / footings)], footing_at(chosen % footings, covers).ground};
}

Aspect observe_aspect(Step& step, const Unit& attacker, const Unit& target, bool from_map) {
    static const std::array<Option, 3> aspects{{{0, "front"}, {1, "flank"}, {2, "rear"}}};
    const int likely = static_cast<int>(aspect_of(step.battle(), target, attacker));
    return static_cast<Aspect>(step.observe(
        {attacker.side, {"Which side of {} does {} strike?", target.id, attacker.id}}, aspects, likely, from_map));
}

}  // namespace adjutant
