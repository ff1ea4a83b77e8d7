// Refuses a stored campaign whose state does not hold together.
#include <algorithm>

#include "core/campaign/storage/stored_state.h"
#include "core/history/json_values.h"
#include "core/model/limits.h"

namespace adjutant::campaign {
namespace {

using stored::require;

bool is_number(UnitNumber number) {
    return number.value > 0 && number.value <= limits::unit_number;
}

void check_regiment(const Regiment& each) {
    for (const StandKind kind : stand_kinds)
        require(each.stands[kind] >= 0 && each.stands[kind] <= each.full[kind], "a regiment has too many stands");
    require(each.full.total() <= 3 * limits::stands && std::max({each.lost, each.regained}) < 100'000 &&
                std::min(each.lost, each.regained) >= 0,
            "a regiment has too many stands");
    require(each.stands.total() == each.full.total() - each.lost + each.regained + each.ruled,
            "a force's stands do not add up");
}

void check_force(const Force& force, const Country& country, std::set<UnitNumber>& numbers) {
    const auto on_map = [&](Square square) { return country.holds(square); };
    require(on_map(force.at) && on_map(force.orders.to.value_or(force.at)) &&
                std::ranges::all_of(force.orders.via, on_map) && (!force.seen || on_map(force.seen->at)),
            "a force is off the map");
    for (const Regiment& each : force.regiments) {
        require(is_number(each.number) && numbers.insert(each.number).second, "a regiment has no number of its own");
        check_regiment(each);
    }
    for (const Staff& staff : force.staffs)
        require(staff.officers >= 0 && staff.officers <= staff.full, "a brigade has too many officers");
    require(!force.on_map() || force.strength() > 0, "a force has no stands");
    require(!force.orders.leaves || force.side == invader, "a defender has orders to leave");
}

void check_contingent(const Contingent& part) {
    require(!part.troops.empty(), "a battle has a force with no regiments");
    for (const Troop& troop : part.troops) {
        require(is_number(troop.number) && troop.returned >= 0 && troop.returned <= troop.lost &&
                    troop.lost <= troop.stands && troop.stands <= 3 * limits::stands,
                "a battle's losses are out of range");
    }
    for (const StaffPart& staff : part.staffs) {
        require(std::ranges::count(part.troops, staff.brigade, &Troop::brigade) > 0 && staff.returned >= 0 &&
                    staff.returned <= staff.lost && staff.lost <= staff.officers,
                "a battle's losses are out of range");
    }
}

/// `engaged` gathers the forces of the meetings that are still open.
void check_meeting(const Meeting& meeting, const State& state, const Country& country, std::set<ForceId>& engaged) {
    require(country.holds(meeting.at), "a battle is off the map");
    require(meeting.turn >= 1 && meeting.turn <= state.turn, "a battle's turn is out of range");
    PerSide<bool> present;
    for (const Contingent& part : meeting.contingents) {
        require(state.forces.has(part.force), "a battle names a force that does not exist");
        check_contingent(part);
        if (part.arrival == Arrival::present) present[part.side] = true;
        if (!meeting.open()) continue;
        const Force& force = state.forces[part.force];
        Contingent whole = contingent_of(part.force, force, part.arrival);
        for (std::size_t i = 0; i < std::min(whole.troops.size(), part.troops.size()); ++i)
            whole.troops[i].number = part.troops[i].number;
        require(engaged.insert(part.force).second && force.on_map() && whole == part,
                "a battle's regiments are not those of its forces");
    }
    require(present.first && present.second, "a battle has only one side");
}

}  // namespace

void require_sound(const State& state, const Theatre& theatre) {
    require(state.turn >= 1 && state.turn <= theatre.rules.turns, "its turn is out of range");
    require(state.towns.size() == theatre.country.towns.size() && state.burnt.size() == theatre.country.depots.size(),
            "its towns or depots are not those of its map");
    std::set<UnitNumber> numbers;
    PerSide<int> forces;
    for (const Force& force : state.forces) {
        require(force.number == ++forces[force.side], "a force has no number of its own");
        check_force(force, theatre.country, numbers);
    }
    std::set<ForceId> engaged;
    for (const Meeting& meeting : state.meetings) check_meeting(meeting, state, theatre.country, engaged);
    require(engaged.empty() != (state.stage == Stage::battles), "its battles do not match its stage");
}

}  // namespace adjutant::campaign
