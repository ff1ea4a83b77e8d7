// The umpire's rulings in a campaign: moving, splitting, joining and reinforcing forces.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/campaign/rules/turn.h"
#include "core/model/limits.h"
#include "core/scenario/problems.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr int most_forces_in_play = 60;
constexpr const char* detached_mark = ", detached";

/// Parts of one brigade become one again, under the shorter name.
void take_in(Force& whole, const Force& joining) {
    const auto root_of = [](const std::string& brigade) { return brigade.substr(0, brigade.find(detached_mark)); };
    whole.regiments.insert(whole.regiments.end(), joining.regiments.begin(), joining.regiments.end());
    std::vector<std::string> names;
    const auto place_of = [&](const std::string& brigade) {
        return std::ranges::find(names, root_of(brigade), root_of);
    };
    for (const Regiment& each : whole.regiments) {
        const auto known = place_of(each.brigade);
        if (known == names.end()) {
            names.push_back(each.brigade);
        } else if (each.brigade.size() < known->size()) {
            *known = each.brigade;
        }
    }
    for (Regiment& each : whole.regiments) each.brigade = *place_of(each.brigade);
    std::ranges::stable_sort(whole.regiments, {}, [&](const Regiment& each) { return place_of(each.brigade); });
    std::vector<Staff> staffs = std::exchange(whole.staffs, {});
    staffs.insert(staffs.end(), joining.staffs.begin(), joining.staffs.end());
    for (const Staff& part : staffs) {
        const std::string& name = *place_of(part.brigade);
        if (Staff* staff = whole.staff(name)) {
            staff->officers = std::min(staff->full, staff->officers + part.officers);
        } else {
            whole.staffs.push_back({name, part.full, part.officers});
        }
    }
}

}  // namespace

Force& TurnRules::ruled_force(ForceId id) {
    Force& force = state_.forces[id];
    if (!force.on_map()) throw InputError(force.name + " is not on the map. Choose another force.");
    if (state_.is_fighting(id)) throw InputError(force.name + " is in a battle. Settle that first.");
    return force;
}

ForceId TurnRules::owner_of(UnitNumber regiment) const {
    const std::optional<ForceId> id = state_.force_with(regiment);
    if (!id) throw InputError(fmt::format("There is no regiment {}. The rosters give their numbers.", regiment.value));
    return *id;
}

void TurnRules::require_free_ground(Square square, Side side) const {
    if (!country_.holds(square)) throw InputError("That square is off the map. Choose another.");
    if (country_.river_at(square) != nullptr && country_.steps_from(square).empty())
        throw InputError(name_of(square) + " is in a river, with no road. Choose another square.");
    if (!forces_at(square, enemy_of(side)).empty())
        throw InputError("The enemy is at " + name_of(square) + ". Put the force beside him, and order it to attack.");
}

std::string TurnRules::free_brigade_name(Side side, const std::string& wanted) const {
    std::set<std::string> taken;
    for (const Force& force : state_.forces) {
        if (force.side != side) continue;
        for (const Regiment& each : force.regiments) taken.insert(each.brigade);
    }
    std::string name = wanted;
    for (int count = 2; taken.contains(name); ++count) name = fmt::format("{} ({})", wanted, count);
    return name;
}

void TurnRules::add_force(Force force) {
    force.number = 1;
    for (const Force& other : state_.forces) {
        if (other.side != force.side) continue;
        if (folded(other.name) == folded(force.name))
            throw InputError("That side has a force called " + other.name + " already. Give another name.");
        ++force.number;
    }
    if (force.number > most_forces_in_play)
        throw InputError(fmt::format("A side may have {} forces at most.", most_forces_in_play));
    state_.forces.push_back(std::move(force));
    take_towns();
}

void TurnRules::move(ForceId id, Square to) {
    Force& force = ruled_force(id);
    require_free_ground(to, force.side);
    force.at = to;
    force.orders = force.orders.halted();
    tell(force.side, fmt::format("By the umpire's ruling, {} is at {}.", force.name, country_.place(to)));
    take_towns();
}

void TurnRules::set_stands(UnitNumber regiment, int stands) {
    const ForceId id = owner_of(regiment);
    Force& force = ruled_force(id);
    Regiment& ruled = *force.regiment(regiment);
    if (stands < 0 || stands > limits::stands)
        throw InputError(fmt::format("A regiment has from 0 to {} stands.", limits::stands));
    if (const Staff* staff = force.staff(ruled.brigade); staff != nullptr && staff->officers == 0)
        throw InputError(ruled.brigade + " has broken up. Give it an officer first.");
    // Above its full strength, that rises too.
    const int extra = std::max(0, stands - ruled.full.total());
    ruled.full[std::ranges::max(stand_kinds, {}, [&](StandKind kind) { return ruled.full[kind]; })] += extra;
    ruled.ruled += stands - ruled.stands.total() - extra;
    while (ruled.stands.total() > stands) ruled.shed();
    while (ruled.stands.total() < stands) ruled.fill();
    tell(force.side, fmt::format("By the umpire's ruling, {} (number {}) has {}.", ruled.name, regiment.value,
                                 counted(stands, "stand")));
    if (force.strength() > 0) return;
    remove(id, Fate::destroyed);
    tell({}, fmt::format("{} has been destroyed.", force.name));
}

void TurnRules::set_officers(UnitNumber regiment, int officers) {
    Force& force = ruled_force(owner_of(regiment));
    Staff* staff = force.staff(force.regiment(regiment)->brigade);
    if (staff == nullptr) throw InputError("These rules count no officers.");
    if (officers < 1 || officers > staff->full)
        throw InputError(fmt::format("{} has from 1 to {} officers.", staff->brigade, staff->full));
    staff->officers = officers;
    tell(force.side, fmt::format("By the umpire's ruling, {} has {}.", staff->brigade, counted(officers, "officer")));
}

void TurnRules::split(std::span<const UnitNumber> regiments, const std::string& name, const std::string& commander) {
    if (regiments.empty()) throw InputError("Name the regiments that are to leave, by their numbers.");
    Force& parent = ruled_force(owner_of(regiments.front()));
    for (const UnitNumber number : regiments) {
        if (parent.regiment(number) == nullptr)
            throw InputError(
                fmt::format("Regiment {} is not in {}. Split one force at a time.", number.value, parent.name));
    }
    Force part{.side = parent.side, .name = name, .commander = commander, .rating = parent.rating, .at = parent.at};
    part.orders = parent.orders.halted();
    part.busy = parent.busy;
    const auto leaves = [&](const Regiment& each) { return among(regiments, each.number); };
    std::ranges::copy_if(parent.regiments, std::back_inserter(part.regiments), leaves);
    std::erase_if(parent.regiments, leaves);
    if (parent.strength() == 0 || part.strength() == 0)
        throw InputError("Each of the two forces needs a stand or more. Choose other regiments.");

    for (auto first = part.regiments.begin(); first != part.regiments.end();) {
        const std::string brigade = first->brigade;
        const auto going = static_cast<int>(std::ranges::count(part.regiments, brigade, &Regiment::brigade));
        const auto staying = static_cast<int>(std::ranges::count(parent.regiments, brigade, &Regiment::brigade));
        // Part of a brigade becomes a brigade itself, with its share of the officers, and each keeps at least one.
        const std::string detached = staying == 0 ? brigade : free_brigade_name(part.side, brigade + detached_mark);
        for (int count = 0; count < going; ++count) (first++)->brigade = detached;
        Staff* staff = parent.staff(brigade);
        if (staff == nullptr) continue;
        const int least = std::min(1, staff->officers);
        const int share = std::max(least, staff->officers * going / (going + staying));
        part.staffs.push_back({detached, staff->full, share});
        staff->officers = std::max(least, staff->officers - share);
        if (staying == 0) std::erase_if(parent.staffs, [&](const Staff& each) { return each.brigade == brigade; });
    }
    tell(part.side, fmt::format("By the umpire's ruling, {} is detached from {}, with {}.", name, parent.name,
                                counted(part.strength(), "stand")));
    add_force(std::move(part));
}

void TurnRules::join(ForceId id, ForceId into) {
    if (id == into) throw InputError("A force cannot join itself. Choose another.");
    Force& joining = ruled_force(id);
    Force& whole = ruled_force(into);
    if (joining.at != whole.at)
        throw InputError(fmt::format("{} is not at {}. Move it there first.", joining.name, name_of(whole.at)));
    take_in(whole, joining);
    whole.busy = whole.busy || joining.busy;
    // The enemy is not told, so his last sighting of it stays.
    joining.regiments.clear();
    joining.staffs.clear();
    joining.orders = {};
    joining.fate = Fate::joined;
    tell(whole.side, fmt::format("By the umpire's ruling, {} has joined {}.", joining.name, whole.name));
}

void TurnRules::reinforce(Force fresh, std::span<const std::string> types) {
    require_free_ground(fresh.at, fresh.side);
    std::set<UnitNumber> taken;
    for (const Force& force : state_.forces) {
        for (const Regiment& each : force.regiments) taken.insert(each.number);
    }
    BrigadePlan brigade{free_brigade_name(fresh.side, fresh.name), fresh.name};
    for (const std::string& type : types) {
        const UnitNumber number = *taken.insert(free_number(taken, fresh.side, regiments_in(theatre_.armies))).first;
        brigade.units.push_back({ordinal(count_of(brigade.units) + 1) + " of " + fresh.name, type, number});
    }
    // It is mustered as the first forces were, from a theatre that has nothing else.
    Theatre alone{.armies = {.title = "Reinforcements", .rules = theatre_.armies.rules}, .starts = {{fresh.at}, {}}};
    alone.armies.house_rules = theatre_.armies.house_rules;
    alone.armies.sides = {{.name = "First", .divisions = {{fresh.name}}, .brigades = {brigade}}, {.name = "Second"}};
    for (const Problem& fault : faults_of(alone.armies)) throw InputError(fault.text);
    const Force mustered = forces_of(alone).front();
    fresh.regiments = mustered.regiments;
    fresh.staffs = mustered.staffs;
    if (fresh.strength() == 0) throw InputError("Say what it is made of, such as \"3 infantry\".");
    tell(fresh.side, fmt::format("{} has come up at {}, with {}: regiments {} to {}.", fresh.name,
                                 country_.place(fresh.at), counted(fresh.strength(), "stand"),
                                 fresh.regiments.front().number.value, fresh.regiments.back().number.value));
    add_force(std::move(fresh));
}

}  // namespace adjutant::campaign
