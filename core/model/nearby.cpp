#include "core/model/nearby.h"

#include <limits>

namespace adjutant {
namespace {

Length east_of(const Ranks::Place& place) {
    return place.at.x;
}

}  // namespace

Nearest::Nearest(const Battle& battle, Side side, Point point) {
    remoteness_.fill(std::numeric_limits<long long>::max());
    if (!battle.ranks) {
        for (const Unit& other : battle.units) {
            if (other.side != side) consider(other, remoteness(point, other.pose.at));
        }
        return;
    }
    const std::vector<Ranks::Place>& places = battle.ranks->from_west[enemy_of(side)];
    const auto search = [&](auto place, const auto& end) {
        for (; place != end && remoteness(point, {place->at.x, point.y}) <= remoteness_.back(); ++place) {
            if (const long long remote = remoteness(point, place->at); remote <= remoteness_.back())
                consider(battle[place->unit], remote);
        }
    };
    const auto middle = std::ranges::lower_bound(places, point.x, {}, east_of);
    search(middle, places.end());
    search(std::make_reverse_iterator(middle), places.rend());
}

void Nearest::consider(const Unit& enemy, long long remote) {
    if (!enemy.in_view() || !enemy.placed) return;
    // A tie goes to the earlier in the list, so that the order of the search does not matter.
    const auto beats = [&](std::size_t place) {
        return remote < remoteness_[place] || (remote == remoteness_[place] && &enemy < units_[place]);
    };
    std::size_t place = std::min(count_, units_.size() - 1);
    if (!beats(place)) return;
    for (; place > 0 && beats(place - 1); --place) {
        remoteness_[place] = remoteness_[place - 1];
        units_[place] = units_[place - 1];
    }
    remoteness_[place] = remote;
    units_[place] = &enemy;
    count_ = std::min(count_ + 1, units_.size());
}

void keep_ranks(Battle& battle) {
    Ranks ranks;
    for (const Unit& unit : battle.units) {
        ranks.from_west[unit.side].push_back({unit.pose.at, unit.id});
        Unit widest{.stands = {{unit.full_strength()}}};
        for (const Formation formation : {Formation::line, Formation::column, Formation::square}) {
            widest.formation = formation;
            ranks.widest = std::max(ranks.widest, radius_of(battle, widest));
        }
    }
    for (const Side side : both_sides) std::ranges::stable_sort(ranks.from_west[side], {}, east_of);
    battle.ranks = std::move(ranks);
}

void place(Battle& battle, Unit& unit, Pose to) {
    if (battle.ranks) {
        std::vector<Ranks::Place>& places = battle.ranks->from_west[unit.side];
        auto own = std::ranges::find(std::ranges::lower_bound(places, unit.pose.at.x, {}, east_of), places.end(),
                                     unit.id, &Ranks::Place::unit);
        own->at = to.at;
        for (; own != places.begin() && (own - 1)->at.x > to.at.x; --own) std::iter_swap(own, own - 1);
        for (; own + 1 != places.end() && (own + 1)->at.x < to.at.x; ++own) std::iter_swap(own, own + 1);
    }
    unit.pose = to;
    unit.placed = true;
}

}  // namespace adjutant
