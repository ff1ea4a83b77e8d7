#include "core/rules/common/describing.h"

#include <algorithm>

#include <fmt/format.h>
#include "core/engine/counter_access.h"
#include "core/model/field.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

std::array<int, 4> need_of_stand(const Unit& unit) {
    return {1, unit.on_table() ? 1 : 0, -unit.stands.total(), -unit.id.value};
}

}  // namespace

std::vector<std::string> numbered_columns(std::string heading, int first, int last) {
    return grid_row(std::move(heading), first, last, [](int n) { return n; });
}

void light(Grid& grid, const Battle& battle, int row, int column) {
    if (battle.phase == set_up_phase || row < 0 || row >= count_of(grid.rows) || column < 1 ||
        column >= count_of(grid.columns))
        return;
    grid.lit.push_back({row, column});
}

std::vector<ReferenceSection> marked_as_thrown(std::vector<ReferenceSection> sections, std::set<std::string> titles) {
    for (ReferenceSection& section : sections) section.thrown = titles.erase(section.title) > 0;
    return sections;
}

std::string type_name(std::string_view key) {
    std::string name = capitalized(key);
    if (key != "men-at-arms" && key.find(' ') == std::string_view::npos) std::ranges::replace(name, '-', ' ');
    return name;
}

std::string thirds_text(const Common& common) {
    return fmt::format("by a d100 of up to {}, up to {}, or more", common.best_up_to, common.middle_up_to);
}

std::string firepower_text(const Firepower& fire) {
    if (fire.close == 0) return "none";
    const std::string close = std::to_string(fire.close) + " within " + to_text(fire.short_range);
    return fire.range > fire.short_range
               ? close + ", " + std::to_string(fire.distant) + " within " + to_text(fire.range)
               : close;
}

void note_grade(UnitSheet& sheet, const Common& common, const Unit& unit, std::string_view to_what) {
    if (common.for_grade(unit) == 0) return;
    sheet.notes.push_back(fmt::format("{}: {:+} {}. Grades are our addition.",
                                      capitalized(key_of(grade_keys, unit.grade)), common.for_grade(unit), to_what));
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
    if (!battle.armies_break) return out_of_danger;
    const auto units = static_cast<int>(std::ranges::count_if(
        battle.units, [side](const Unit& unit) { return unit.side == side && unit.presence != Presence::gone; }));
    if (all == 0 || units == 0) return {units, "unit"};
    return {(all * percent + 99) / 100 - out, noun};
}

std::optional<TerrainId> objective_held_by(const Battle& battle, const Unit& unit) {
    if (!unit.on_table()) return std::nullopt;
    std::optional<TerrainId> held;
    for (const TerrainId id : battle.terrain_index.objectives) {
        if (battle.terrain[id].held_by != unit.side) continue;
        if (believed(battle, unit) ? !lies_in(battle, id, unit.pose.at) : unit.said_to_be_in != battle.terrain[id].kind)
            continue;
        // "In a town" does not say which of two.
        if (held && !believed(battle, unit)) return std::nullopt;
        held = id;
    }
    return held;
}

double chance_of_failing(int level) {
    return 1 - std::clamp(level, 0, 100) / 100.0;
}

double chance_of_passing(int needed, std::span<const int> levels) {
    if (needed <= 0) return 1;
    std::vector<double> passes(static_cast<std::size_t>(needed) + 1);
    passes[0] = 1;
    for (const int level : levels) {
        for (std::size_t count = passes.size() - 1; count > 0; --count) {
            const double moved = passes[count - 1] * (1 - chance_of_failing(level));
            passes[count] += moved;
            passes[count - 1] -= moved;
        }
    }
    return passes.back();
}

Triage triage_by_stands(const Battle& battle, Side side) {
    Triage triage;
    std::map<std::optional<BrigadeId>, std::pair<int, int>> left_of_all;
    for (const Unit& unit : battle.units) {
        if (unit.side != side) continue;
        auto& [left, all] = left_of_all[unit.brigade];
        all += unit.full_strength();
        if (unit.presence == Presence::gone) continue;
        left += unit.stands.total();
        triage.stakes.try_emplace(unit.brigade);
    }
    for (auto& [brigade, stake] : triage.stakes) {
        const auto [left, all] = left_of_all[brigade];
        stake.need = {0, 1000 - 1000 * left / std::max(all, 1)};
    }
    return triage;
}

const Unit& weakest_of(const Battle& battle, std::span<const UnitId> waiting) {
    return battle[std::ranges::max(waiting, {}, [&](UnitId id) { return need_of_stand(battle[id]); })];
}

std::vector<const Unit*> rank_waiting(Triage& triage, const Battle& battle, std::span<const UnitId> waiting) {
    std::map<std::optional<BrigadeId>, const Unit*> firsts;
    for (const UnitId id : waiting) {
        const Unit& unit = battle[id];
        const std::array need = need_of_stand(unit);
        Stake& stake = triage.stakes[unit.brigade];
        if (need < stake.need) continue;
        stake.need = need;
        firsts[unit.brigade] = &unit;
    }
    std::vector<const Unit*> units;
    units.reserve(firsts.size());
    for (const auto& [brigade, unit] : firsts) units.push_back(unit);
    return units;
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
