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
    const std::vector<Ranks::Band>& bands = battle.ranks->bands[enemy_of(side)];
    const std::size_t home = battle.ranks->band_of(point.y);
    const auto top_of = [](std::size_t band) { return Ranks::band_depth * static_cast<int>(band); };
    const auto in_reach = [&](Length edge) { return remoteness(point, {point.x, edge}) <= remoteness_.back(); };
    search(battle, bands[home], point, point.y);
    for (std::size_t band = home; band > 0 && in_reach(top_of(band)); --band)
        search(battle, bands[band - 1], point, top_of(band));
    for (std::size_t band = home + 1; band < bands.size() && in_reach(top_of(band)); ++band)
        search(battle, bands[band], point, top_of(band));
}

void Nearest::search(const Battle& battle, const Ranks::Band& band, Point point, Length edge) {
    const auto outward = [&](auto place, const auto& end) {
        for (; place != end && remoteness(point, {place->at.x, edge}) <= remoteness_.back(); ++place) {
            if (const long long remote = remoteness(point, place->at); remote <= remoteness_.back())
                consider(battle[place->unit], remote);
        }
    };
    const auto middle = std::ranges::lower_bound(band, point.x, {}, east_of);
    outward(middle, band.end());
    outward(std::make_reverse_iterator(middle), band.rend());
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
    Ranks ranks{.last_band = std::max(0, battle.table.depth.hundredths - 1) / Ranks::band_depth.hundredths};
    for (const Side side : both_sides) ranks.bands[side].resize(static_cast<std::size_t>(ranks.last_band) + 1);
    for (const Unit& unit : battle.units) {
        ranks.bands[unit.side][ranks.band_of(unit.pose.at.y)].push_back({unit.pose.at, unit.id});
        Unit widest{.stands = {{unit.full_strength()}}};
        for (const Formation formation : {Formation::line, Formation::column, Formation::square}) {
            widest.formation = formation;
            ranks.widest = std::max(ranks.widest, radius_of(battle, widest));
        }
    }
    for (const Side side : both_sides) {
        for (Ranks::Band& band : ranks.bands[side]) std::ranges::stable_sort(band, {}, east_of);
    }
    battle.ranks = std::move(ranks);
}

void place(Battle& battle, Unit& unit, Pose to) {
    if (battle.ranks) {
        Ranks::Band& was = battle.ranks->bands[unit.side][battle.ranks->band_of(unit.pose.at.y)];
        Ranks::Band& band = battle.ranks->bands[unit.side][battle.ranks->band_of(to.at.y)];
        auto own = std::ranges::find(std::ranges::lower_bound(was, unit.pose.at.x, {}, east_of), was.end(), unit.id,
                                     &Ranks::Place::unit);
        if (&band != &was) {
            was.erase(own);
            own = band.insert(std::ranges::lower_bound(band, to.at.x, {}, east_of), {to.at, unit.id});
        }
        own->at = to.at;
        for (; own != band.begin() && (own - 1)->at.x > to.at.x; --own) std::iter_swap(own, own - 1);
        for (; own + 1 != band.end() && (own + 1)->at.x < to.at.x; ++own) std::iter_swap(own, own + 1);
    }
    unit.pose = to;
    unit.placed = true;
}

}  // namespace adjutant
