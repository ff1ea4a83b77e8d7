#include "core/rules/common/ground_sense.h"

#include <algorithm>

namespace adjutant {

GroundSense::GroundSense(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies)
    : battle_(battle), unit_(unit), manner_(manner), enemies_(enemies) {
    for (std::size_t i = 0; const Unit* enemy : enemies) enemy_grounds_[i++] = ground_at(battle, enemy->pose.at);
}

int GroundSense::worth_of(Point place, int fire_left) const {
    constexpr Length edges{125};
    constexpr Length in_company = inches(7);
    constexpr int no_peril = 40;
    const Doctrine& doctrine = manner_.doctrine;
    const Ground ground = ground_at(battle_, place);
    int given = 0;
    int taken = 0;
    int peril = 0;
    for (std::size_t i = 0; const Unit* enemy : enemies_) {
        const Length range = std::max(Length{}, distance(place, enemy->pose.at) - edges);
        const int gives = manner_.fire(unit_, range, enemy_grounds_[i++]);
        const int takes = manner_.fire(*enemy, range, ground);
        if ((gives > given || takes > 0) && sees(battle_, unit_, place, *enemy)) {
            given = std::max(given, gives);
            taken += takes;
        }
        if (const Threat threat = manner_.threat(*enemy, ground); range <= threat.reach)
            peril = std::max(peril, threat.chance - no_peril);
    }
    int friends = 0;
    each_unit_near(battle_, unit_.side, Box{place, place}.grown(in_company), [&](const Unit& other) {
        if (other.id != unit_.id && friends < 2 && within(place, other.pose.at, in_company)) ++friends;
    });
    return (given * fire_left / 100 * doctrine.for_firing - taken * doctrine.for_exposure -
            peril * doctrine.for_peril) /
               10 +
           friends * doctrine.for_company;
}

}  // namespace adjutant
