#include "core/rules/common/describing.h"

#include <algorithm>

#include "core/engine/counter_access.h"
#include "core/text/wording.h"

namespace adjutant {

std::vector<std::string> numbered_columns(std::string heading, int first, int last) {
    return grid_row(std::move(heading), first, last, [](int n) { return n; });
}

void light(Grid& grid, const Battle& battle, int row, int column) {
    if (battle.phase == set_up_phase || row < 0 || row >= count_of(grid.rows) || column < 1 ||
        column >= count_of(grid.columns))
        return;
    grid.lit.push_back({row, column});
}

std::string type_name(std::string_view key) {
    std::string name = capitalized(key);
    if (key != "men-at-arms") std::ranges::replace(name, '-', ' ');
    return name;
}

std::string firepower_text(const Firepower& fire) {
    if (fire.close == 0) return "none";
    const std::string close = std::to_string(fire.close) + " within " + to_text(fire.short_range);
    return fire.range > fire.short_range
               ? close + ", " + std::to_string(fire.distant) + " within " + to_text(fire.range)
               : close;
}

int total_change(std::span<const Event> events, std::string_view kind, std::string_view cause) {
    int total = 0;
    for (const Event& event : events) {
        if (event.kind == kind && (cause.empty() || event.cause == cause)) total += event.change;
    }
    return total;
}

StandCount count_stands(const Battle& battle, const Brigade& brigade) {
    StandCount count;
    for (const Unit& unit : battle.units) {
        if (unit.brigade != brigade.id) continue;
        (unit.presence == Presence::gone ? count.fled : count.present) += unit.stands.total();
        count.waiting += unit.in_zone.total();
        count.lost += unit.lost.total();
    }
    return count;
}

Margin margin_by_share(const Battle& battle, Side side, int out, int all, int percent, const char* noun) {
    const auto units = static_cast<int>(std::ranges::count_if(
        battle.units, [side](const Unit& unit) { return unit.side == side && unit.presence != Presence::gone; }));
    if (all == 0 || units == 0) return {units, "unit"};
    return {(all * percent + 99) / 100 - out, noun};
}

ReviewSpec ZoneDescriber::review() const {
    return {"Losses by brigade",
            "These rules have no officer casualties. A brigade's losses are its stands.",
            "Stands with the brigade",
            "Stands out of action",
            {"Stands left", "Sent to the zone", "Waiting", std::string(returned_), "Lost", "Fled"},
            {"stand_to_zone", "stand_returned", "stand_lost"},
            true};
}

std::vector<std::string> ZoneDescriber::review_cells(const Battle& battle, const Brigade& brigade,
                                                     std::span<const Event> events) const {
    const StandCount count = count_stands(battle, brigade);
    return {std::to_string(count.present), std::to_string(-total_change(events, "stand_to_zone")),
            std::to_string(count.waiting), std::to_string(total_change(events, "stand_returned")),
            std::to_string(count.lost),    std::to_string(count.fled)};
}

std::vector<Overlay> links_between(const Battle& battle, Counter<Unit> foe) {
    std::vector<Overlay> links;
    for (const Unit& unit : battle.units) {
        const auto other = unit_in(unit[foe]);
        if (!other || !unit.on_table() || !unit.placed || !battle[*other].on_table() || !battle[*other].placed)
            continue;
        if (unit_in(battle[*other][foe]) == unit.id && unit.side != battle.active) continue;
        links.push_back({Overlay::Shape::link, unit.side, {unit.pose.at, battle[*other].pose.at}});
    }
    return links;
}

}  // namespace adjutant
