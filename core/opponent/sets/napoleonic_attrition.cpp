#include "core/opponent/sets/napoleonic_attrition.h"

namespace adjutant::napoleonic {
namespace {

/// Of the next officer that the unit's brigade loses. The last counts for most.
int officers_worth(const Battle& battle, const Unit& unit) {
    static constexpr std::array by_staff{60, 150, 120, 100};
    return by_staff[static_cast<std::size_t>(std::clamp(officers_of(battle, unit), 0, count_of(by_staff) - 1))];
}

int chance_to_fail(const Battle& battle, const Rules& rules, const Unit& unit) {
    return std::clamp(100 - morale_level(battle, rules, unit), 0, 100);
}

}  // namespace

int worth_of_volley(const Battle& battle, const Rules& rules, const Unit& target, int points) {
    // In percent. Most Status cards test only the marked, so it pays to spread the first markers.
    constexpr int tests_if_marked = 80;
    const int new_tests = target.markers == 0 ? 72 : target.markers == 1 ? 10 : 0;

    const int a_die = 100 * hits_on(rules, ground_of(battle, target)) / rules.casualty_die.sides;
    const int hundredths = std::min(1'000, std::min(points, 10'000) * 100 / rules.fire.block);
    int unscathed = 100 - a_die * (hundredths % 100) / 100;
    for (int die = 0; die < hundredths / 100; ++die) unscathed -= unscathed * a_die / 100;
    const int by_testing = (100 - unscathed) * new_tests / 100 * chance_to_fail(battle, rules, target);
    const int by_shaking = hundredths * a_die / 100 * rules.morale.marker_penalty * tests_if_marked / 100;
    return officers_worth(battle, target) * (by_testing + by_shaking);
}

int worth_of_naming(const Battle& battle, const Rules& rules, const Unit& unit) {
    const auto left = [&](StatusCard card) { return battle.decks[status_deck].left[static_cast<std::size_t>(card)]; };
    // A card that would surely catch it counts 2, and one that might counts 1. End of Phase is the other 2.
    int catching = 0;
    if (unit.markers > 0) {
        catching += 2 * left(unit.side == battle.active ? StatusCard::attack_falters : StatusCard::line_wavers) +
                    left(StatusCard::point_twice) + left(StatusCard::three_at_most);
    }
    if (unit.markers > 1) catching += 2 * left(StatusCard::butchers_bill) + left(StatusCard::worst_hit);
    return officers_worth(battle, unit) * chance_to_fail(battle, rules, unit) * 2 / (2 + catching);
}

}  // namespace adjutant::napoleonic
