#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/campaign/turn.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr int steps_in_a_turn = 2;

Contingent contingent_of(ForceId id, const Force& force, Arrival arrival) {
    Contingent part{id, arrival};
    for (int regiment = 0; const int stands : force.stands) {
        if (stands > 0) part.troops.push_back({.regiment = regiment, .stands = stands});
        ++regiment;
    }
    return part;
}

/// Numbers of one length, so that each is complete as soon as it is typed.
void number_troops(Meeting& meeting) {
    std::size_t count = 0;
    for (const Contingent& part : meeting.contingents) count += part.troops.size();
    int number = count < 90 ? 10 : count < 900 ? 100 : 1000;
    for (Contingent& part : meeting.contingents) {
        for (Troop& troop : part.troops) troop.number = UnitNumber(++number);
    }
}

Path march_of(const Country& country, Square from, const March& orders) {
    const std::optional<Square> to = orders.leaves ? country.way_south(from) : orders.to;
    if (!to) return {};
    Path path = country.first_march(from, *to);
    const bool at_edge = path.empty() || (path == Path{*to} && country.road_joins(from, *to));
    if (orders.leaves && at_edge) path.push_back({to->x, country.height});
    return path;
}

}  // namespace

std::vector<Path> route_of(const Country& country, Square from, const March& orders) {
    std::vector<Path> route;
    for (Square at = from; country.holds(at); at = route.back().back()) {
        Path march = march_of(country, at, orders);
        if (march.empty()) break;
        route.push_back(std::move(march));
    }
    return route;
}

void TurnRules::take_step(List<ForceId, Path>& paths, List<ForceId, int>& steps_taken) {
    const std::vector<ForceId> ids = ids_of(state_.forces);
    // Enemies that would swap squares fight in the defender's.
    for (const ForceId id : ids) {
        if (side_of(id) != defender || paths[id].empty()) continue;
        const auto comes_here = [&](ForceId enemy) {
            return !paths[enemy].empty() && paths[enemy].front() == state_.forces[id].at;
        };
        if (std::ranges::any_of(forces_at(paths[id].front(), invader), comes_here)) paths[id].clear();
    }
    for (const ForceId id : ids) {
        if (paths[id].empty()) continue;
        const Square next = paths[id].front();
        paths[id].erase(paths[id].begin());
        ++steps_taken[id];
        state_.forces[id].busy = true;
        if (country_.holds(next)) {
            state_.forces[id].at = next;
        } else {
            remove(id, Fate::left);
            tell({}, fmt::format("{} has marched off the south edge.", name(id)));
        }
    }
    for (const ForceId id : ids) {
        if (in_contact(id)) paths[id].clear();
    }
    take_towns();
}

void TurnRules::report_march(ForceId id, Square from) {
    Force& force = state_.forces[id];
    if (force.orders.to == force.at) force.orders.to.reset();
    if (!force.on_map() || force.at == from) return;
    tell(side_of(id), fmt::format("{} reached {}.", name(id), country_.place(force.at)));
}

Meeting TurnRules::meeting_at(Square square, const List<ForceId, int>& steps_taken) const {
    Meeting meeting{state_.turn, square};
    PerSide<int> came;
    for (const Side side : both_sides) {
        std::vector<ForceId> there = forces_at(square, side);
        std::ranges::stable_sort(there, {},
                                 [&](ForceId id) { return std::pair(steps_taken[id], -state_.forces[id].strength()); });
        came[side] = steps_taken[there.front()];
        for (const ForceId id : there) {
            meeting.contingents.push_back(
                contingent_of(id, state_.forces[id], id == there.front() ? Arrival::present : Arrival::late));
        }
    }
    if (came[invader] != came[defender]) meeting.holder = came[invader] < came[defender] ? invader : defender;
    return meeting;
}

void TurnRules::call_neighbours(Meeting& meeting, std::vector<ForceId>& engaged) const {
    for (const ForceId id : ids_of(state_.forces)) {
        const Force& force = state_.forces[id];
        if (!force.on_map() || !force.orders.supports || among(engaged, id) ||
            !among(country_.steps_from(force.at), meeting.at))
            continue;
        meeting.contingents.push_back(contingent_of(id, force, Arrival::neighbour));
        engaged.push_back(id);
    }
}

void TurnRules::announce(Meeting& meeting) {
    std::ranges::stable_sort(meeting.contingents, {}, [&](const Contingent& part) { return side_of(part.force); });
    number_troops(meeting);
    PerSide<std::string> first;
    std::vector<std::string> coming;
    for (const Contingent& part : meeting.contingents) {
        Force& force = state_.forces[part.force];
        const bool neighbour = part.arrival == Arrival::neighbour;
        force.busy = true;
        if (!neighbour) force.orders = {.supports = force.orders.supports};
        show_to_enemy(part.force);
        if (part.arrival == Arrival::present) {
            first[side_of(part.force)] = name(part.force);
        } else {
            coming.push_back(name(part.force) + (neighbour ? " from " + name_of(force.at) : ""));
        }
    }
    tell({}, fmt::format("At {}, {} met {}.{}", country_.place(meeting.at), first[invader], first[defender],
                         coming.empty() ? "" : " Coming up: " + joined(coming, ", ") + '.'));
}

void TurnRules::march() {
    const List<ForceId, Force> before = state_.forces;
    List<ForceId, Path> paths;
    for (const Force& force : before)
        paths.push_back(force.on_map() ? march_of(country_, force.at, force.orders) : Path());
    List<ForceId, int> steps_taken(paths.size());
    for (int step = 0; step < steps_in_a_turn; ++step) take_step(paths, steps_taken);

    std::vector<ForceId> engaged;
    std::set<Square> fields;
    for (const ForceId id : ids_of(before)) {
        report_march(id, before[id].at);
        if (!in_contact(id)) continue;
        engaged.push_back(id);
        fields.insert(state_.forces[id].at);
    }
    for (const Square square : fields) {
        Meeting meeting = meeting_at(square, steps_taken);
        call_neighbours(meeting, engaged);
        announce(meeting);
        state_.meetings.push_back(std::move(meeting));
    }
    state_.stage = Stage::battles;
    if (fields.empty()) end_turn();
}

}  // namespace adjutant::campaign
