// The Ride of the Division Commander.
#include "core/rules/civil_war/rules.h"
#include "core/rules/common/sighting.h"

namespace adjutant::civil_war {
namespace {

void begin_ride(Step& step, const Rules& rules, Division& division) {
    const std::array<Length, 3>& lengths = rules.ride.length;
    step.begin("The Ride of the Division Commander", {"{}", division.id});
    const std::size_t result =
        by_thirds(step.chance(), {{"ride", division.id}, division.side, {"the ride of {}", division.id}}, rules.common,
                  {Phrase{"{}", lengths[0]}, {"{}", lengths[1]}, {"{}", lengths[2]}});
    division[riding] = 1;
    division[ride_left] = lengths[result].hundredths;
    if (const auto start = general_of(step.battle(), division)) division.route = {*start};
}

}  // namespace

std::optional<Point> general_of(const Battle& battle, const Division& division) {
    if (!division.route.empty()) return division.route.back();
    std::vector<Point> places;
    for (const Unit& unit : battle.units) {
        if (unit.in_view() && unit.placed && division_of(battle, unit) == division.id) places.push_back(unit.pose.at);
    }
    return places.empty() ? std::nullopt : std::optional(centre_of(places));
}

Length ride_to(const Battle& battle, const Rules& rules, const Unit& unit) {
    const std::optional<Point> from =
        mapped(battle, unit) ? general_of(battle, battle[division_of(battle, unit)]) : std::nullopt;
    return from ? std::max(Length{}, distance(*from, shape_of(battle, unit)) - rules.ride.reach) : Length{};
}

void dice_for_rally(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    const Side side = battle.active;
    battle[diced] = 1;
    step.begin("The Rally Phase", {});
    step.total("The commander's rating", battle[side].rating);
    if (!step.chance().test({{"rally"}, side, "the throw for a Rally Phase"},
                            {battle[side].rating, "granted", "none this time"}))
        return;
    battle[side][picks_left] = rules.morale.named;
    for (Division& division : battle.divisions) {
        const auto present = [&](const Unit& unit) {
            return unit.on_table() && division_of(battle, unit) == division.id;
        };
        if (division.side == side && std::ranges::any_of(battle.units, present)) begin_ride(step, rules, division);
    }
}

Ruling check_visit(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (Ruling ruling = must_be_on_table(unit)) return ruling;
    const Division& division = battle[division_of(battle, unit)];
    if (division[riding] == 0) return Refusal{{"This is not the time for the ride of {}.", division.id}};
    if (Ruling ruling = must_not_have(unit, visited, "had its visit")) return ruling;
    const Length ride = ride_to(battle, rules, unit);
    if (ride > Length{division[ride_left]} + slack)
        return Refusal{
            {"On the map {} is a ride of {}, and he has {} left.", unit.id, ride, Length{division[ride_left]}}};
    return std::nullopt;
}

void visit(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& unit = battle[*order.unit];
    Division& division = battle[division_of(battle, unit)];
    const auto page = [&] {
        step.begin("The Ride of the Division Commander", {"{} rides to {}", division.id, unit.id}, {unit.id});
    };
    page();
    const Length ride = step.measure(
        {{"distance", unit.id}, unit.side, {"How far does he ride, of the {} left?", Length{division[ride_left]}}},
        ride_to(battle, rules, unit), {map_knows(battle, order)});
    if (const auto from = general_of(battle, division); from && mapped(battle, unit)) {
        const Length whole = distance(*from, unit.pose.at);
        division.route.push_back(along(*from, unit.pose.at, std::min(whole, ride_to(battle, rules, unit)), whole));
    }
    spend(division[ride_left], ride.hundredths);
    unit[visited] = 1;
    step.tell({ride < slack ? "{0} is with {2}, and has {3} to ride" : "{} rides {} to {}, and has {} left",
               division.id, ride, unit.id, Length{division[ride_left]}});
    step.move(unit.id, "bring the division commander up to it");
    if (step.narrator()) step.record("ride", unit, 0, ("a ride of " + to_text(ride)).c_str(), false);

    for (int level = division.rating; unit.markers > 0;) {
        page();
        step.work("His rating", division.rating);
        step.modify("Markers removed here", level - division.rating);
        step.total("Chance to remove a marker", level);
        if (!step.chance().test(
                {{"remove", unit.id}, unit.side, {"he tries to remove a marker from {}", unit.id}, unit.id},
                {level, "removed", "he fails"})) {
            step.record("ride", unit, 0, "marker added");
            add_markers(step, rules, unit, 1, "failed rally");
            return;
        }
        --unit.markers;
        step.record("ride", unit, 0, "marker removed");
        level -= rules.ride.ladder;
        if (unit.markers == 0 || level <= 0 || !tries_again(step, unit, level)) return;
    }
}

}  // namespace adjutant::civil_war
