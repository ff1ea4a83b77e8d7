#include "core/campaign/model/state.h"

#include <algorithm>

#include "core/rules/catalogue.h"
#include "core/scenario/muster.h"

namespace adjutant::campaign {
namespace {

template <class Range, class Value, class Projection>
auto* pointer_to(Range& range, const Value& value, Projection projection) {
    const auto found = std::ranges::find(range, value, projection);
    return found == range.end() ? nullptr : &*found;
}

}  // namespace

void Regiment::shed(const Stands& down_to) {
    --stands[std::ranges::max(
        stand_kinds, {}, [&](StandKind kind) { return std::pair(stands[kind] > 0, stands[kind] - down_to[kind]); })];
}

void Regiment::fill() {
    ++stands[std::ranges::max(stand_kinds, {}, [&](StandKind kind) { return full[kind] - stands[kind]; })];
}

int Force::strength() const {
    int sum = 0;
    for (const Regiment& each : regiments) sum += each.stands.total();
    return sum;
}

int Force::full_strength() const {
    int sum = 0;
    for (const Regiment& each : regiments) sum += each.full.total();
    return sum;
}

int Force::total(int Regiment::* count) const {
    int sum = 0;
    for (const Regiment& each : regiments) sum += each.*count;
    return sum;
}

Regiment* Force::regiment(UnitNumber wanted) {
    return pointer_to(regiments, wanted, &Regiment::number);
}

const Regiment* Force::regiment(UnitNumber wanted) const {
    return pointer_to(regiments, wanted, &Regiment::number);
}

Staff* Force::staff(std::string_view brigade) {
    return pointer_to(staffs, brigade, &Staff::brigade);
}

const Staff* Force::staff(std::string_view brigade) const {
    return pointer_to(staffs, brigade, &Staff::brigade);
}

int Contingent::total(int Troop::* count) const {
    int sum = 0;
    for (const Troop& troop : troops) sum += troop.*count;
    return sum;
}

UnitNumber Contingent::first_of(const StaffPart& staff) const {
    return pointer_to(troops, staff.brigade, &Troop::brigade)->number;
}

Contingent contingent_of(ForceId id, const Force& force, Arrival arrival) {
    Contingent part{id, force.side, force.name, force.commander, arrival};
    for (const Regiment& each : force.regiments) {
        if (each.stands.total() > 0)
            part.troops.push_back({each.number, each.number, each.name, each.brigade, each.stands.total()});
    }
    for (const Staff& staff : force.staffs) {
        if (pointer_to(part.troops, staff.brigade, &Troop::brigade) != nullptr)
            part.staffs.push_back({staff.brigade, staff.officers});
    }
    return part;
}

int Meeting::total(Side side, int Troop::* count) const {
    int sum = 0;
    for (const Contingent& part : contingents) sum += part.side == side ? part.total(count) : 0;
    return sum;
}

std::optional<ForceId> State::force_numbered(Side side, int number) const {
    for (const ForceId id : ids_of(forces)) {
        if (forces[id].side == side && forces[id].number == number) return id;
    }
    return std::nullopt;
}

std::optional<ForceId> State::force_with(UnitNumber regiment) const {
    for (const ForceId id : ids_of(forces)) {
        if (forces[id].regiment(regiment) != nullptr) return id;
    }
    return std::nullopt;
}

bool State::is_fighting(ForceId force) const {
    return std::ranges::any_of(meetings, [&](const Meeting& meeting) {
        return meeting.open() && std::ranges::count(meeting.contingents, force, &Contingent::force) > 0;
    });
}

int State::battles_fought() const {
    return static_cast<int>(std::ranges::count_if(meetings, &Meeting::fought));
}

int Contingent::officers_lost() const {
    int lost = 0;
    for (const StaffPart& staff : staffs) lost += staff.lost;
    return lost;
}

int Meeting::officers_lost(Side side) const {
    int lost = 0;
    for (const Contingent& part : contingents) lost += part.side == side ? part.officers_lost() : 0;
    return lost;
}

List<ForceId, Force> forces_of(const Theatre& theatre) {
    const auto [battle, rules] = muster(theatre.armies);
    const CounterSpec* officers = declaration_of(*rules).counter(Owner::brigade, "officers");
    List<ForceId, Force> forces;
    for (const Side side : both_sides) {
        for (std::size_t i = 0; const DivisionPlan& plan : theatre.armies.sides[side].divisions) {
            const Square at = theatre.starts[side][i++];
            forces.push_back({side, static_cast<int>(i), plan.name, plan.commander, plan.rating, at});
        }
    }
    for (const Unit& unit : battle.units) {
        const Brigade& brigade = battle[*unit.brigade];
        // Every brigade names its division, so the battle's divisions are the forces, in order.
        Force& force = forces[ForceId(brigade.division.value)];
        force.regiments.push_back({unit.number, unit.name, unit.type, brigade.name, unit.stands, unit.stands});
        const int staff = officers == nullptr ? 0 : brigade.counters.slots[officers->slot];
        if (staff > 0 && force.staff(brigade.name) == nullptr) force.staffs.push_back({brigade.name, staff, staff});
    }
    return forces;
}

}  // namespace adjutant::campaign
