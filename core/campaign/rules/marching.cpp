// Moves the forces, and finds where they meet.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/campaign/rules/turn.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr int steps_in_a_turn = 2;
constexpr int most_waypoints = 20;

/// Where the orders are next bound for.
std::optional<Square> goal_of(const Country& country, Square from, const March& orders) {
    return !orders.via.empty() ? orders.via.front() : orders.leaves ? country.way_south(from) : orders.to;
}

void pass(March& orders, Square square) {
    while (!orders.via.empty() && orders.via.front() == square) orders.via.erase(orders.via.begin());
}

/// One turn's march to the next goal, or off the edge.
Path leg_of(const Country& country, Square from, const March& orders) {
    const std::optional<Square> to = goal_of(country, from, orders);
    if (!to) return {};
    const bool at_edge = orders.leaves && orders.via.empty() && *to == from;
    return at_edge ? Path{{from.x, country.height}} : country.first_march(from, *to);
}

Path march_of(const Country& country, Square from, March orders) {
    Path path = leg_of(country, from, orders);
    if (path.size() != 1 || path[0] != goal_of(country, from, orders) || !country.road_joins(from, path[0]))
        return path;
    // A goal that is reached by road in one step leaves the other, if that is by road too.
    pass(orders, path[0]);
    const Path onward = leg_of(country, path[0], orders);
    if (!onward.empty() && (!country.holds(onward[0]) || country.road_joins(path[0], onward[0])))
        path.push_back(onward[0]);
    return path;
}

}  // namespace

std::vector<Path> route_of(const Country& country, Square from, March orders) {
    std::vector<Path> route;
    for (Square at = from; country.holds(at); at = route.back().back()) {
        Path march = march_of(country, at, orders);
        if (march.empty()) break;
        for (const Square square : march) pass(orders, square);
        route.push_back(std::move(march));
    }
    return route;
}

March vetted(const Theatre& theatre, const Force& force, March orders) {
    const Country& country = theatre.country;
    if (!force.on_map())
        throw InputError(force.name +
                         (force.fate == Fate::joined ? " has joined another force" : " is no longer on the map") +
                         ". Give it no orders.");
    if (orders.leaves && force.side != invader)
        throw InputError(fmt::format("Only {} forces may leave the map. Choose a square.", theatre.name(invader)));
    if (orders.stance != Stance::attack && !theatre.rules.has_stances())
        throw InputError("This campaign's rules have no stances: every force fights what it meets. Leave it out.");
    if (count_of(orders.via) > most_waypoints)
        throw InputError(fmt::format("A march has {} waypoints at most. Leave some out.", most_waypoints));
    Path goals = orders.via;
    if (orders.to) goals.push_back(*orders.to);
    constexpr const char* no_way = "There is no way there: a river is crossed only by a road. Choose another square.";
    for (const Square goal : goals) {
        if (!country.holds(goal)) throw InputError("That square is off the map. Choose another.");
        if (!country.turns_between(force.at, goal)) throw InputError(no_way);
    }
    if (orders.leaves && !country.way_south(force.at)) throw InputError(no_way);
    pass(orders, force.at);
    if (orders.leaves || (orders.to == force.at && orders.via.empty())) orders.to.reset();
    return orders;
}

void TurnRules::halt_before_enemies(List<ForceId, Path>& paths) {
    // One that halts may be in the way of another.
    for (bool halted = true; std::exchange(halted, false);) {
        for (const ForceId id : ids_of(state_.forces)) {
            const Force& force = state_.forces[id];
            if (force.orders.stance != Stance::hold || paths[id].empty()) continue;
            const Square next = paths[id].front();
            const auto in_the_way = [&](ForceId enemy) { return paths[enemy].empty() || paths[enemy][0] == force.at; };
            if (std::ranges::none_of(forces_at(next, enemy_of(force.side)), in_the_way)) continue;
            paths[id].clear();
            halted = true;
            tell(force.side, fmt::format("{} found the enemy at {}, and halted.", force.name, country_.place(next)));
        }
    }
}

void TurnRules::take_step(List<ForceId, Path>& paths, List<ForceId, int>& steps_taken) {
    const std::vector<ForceId> ids = ids_of(state_.forces);
    halt_before_enemies(paths);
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
            pass(state_.forces[id].orders, next);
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
    if (force.orders.to == force.at && force.orders.via.empty()) force.orders.to.reset();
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
    std::ranges::stable_sort(meeting.contingents, {}, &Contingent::side);
    PerSide<std::string> first;
    std::vector<std::string> coming;
    for (const Contingent& part : meeting.contingents) {
        Force& force = state_.forces[part.force];
        const bool neighbour = part.arrival == Arrival::neighbour;
        force.busy = true;
        if (!neighbour) force.orders = force.orders.halted();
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
    state_.stage = Stage::battles;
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
    for (const MeetingId id : ids_of(state_.meetings)) {
        if (state_.meetings[id].open()) spare_the_table(id);
    }
    if (std::ranges::none_of(state_.meetings, &Meeting::open)) end_turn();
}

}  // namespace adjutant::campaign
