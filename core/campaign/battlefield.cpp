#include "core/campaign/battlefield.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/campaign/turn.h"
#include "core/engine/dice.h"
#include "core/scenario/editing.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"

namespace adjutant::campaign {
namespace {

constexpr Size field_size{inches(108), inches(60)};

/// Lays out a table for one square. North on the map is north on the table.
class Landscaper {
public:
    Landscaper(const Country& country, const Meeting& meeting, std::uint64_t seed)
        : country_(country),
          square_(meeting.at),
          holder_(meeting.holder),
          // A square has the same table whenever it is fought over.
          dice_(seed, stream_for(Purpose::table, 0, subject_of(meeting.at))) {}

    std::vector<Terrain> lay_out() {
        const bool wooded = among(country_.woods, square_);
        const bool hilly = among(country_.hills, square_);
        for (const int x : {17, 91}) {
            if (hilly) patch(TerrainKind::ridge, {inches(x), inches(30)}, 13, 7);
            if (wooded) patch(TerrainKind::woods, {inches(x), inches(hilly ? 48 : 30)}, 14, hilly ? 7 : 18);
            if (wooded || hilly) continue;
            const int y = 12 + dice_.roll(12);
            patch(TerrainKind::woods, {inches(x), inches(x < 54 ? y : 60 - y)}, 8, 6);
            patch(TerrainKind::rough, {inches(x), inches(x < 54 ? 62 - y : y - 2)}, 6, 4);
        }
        if (wooded) patch(TerrainKind::woods, {inches(70), inches(40)}, 6, 5);
        if (const River* river = country_.river_at(square_)) add_river(*river);
        for (const Square next : country_.steps_from(square_)) {
            if (country_.road_joins(square_, next)) terrain_.push_back({TerrainKind::road, "", way_to(next)});
        }
        add_objective(hilly);
        return terrain_;
    }

private:
    static constexpr Point middle{field_size.width / 2, field_size.depth / 2};

    Terrain& patch(TerrainKind kind, Point at, int half_width, int half_depth) {
        Terrain& made = terrain_.emplace_back(Terrain{kind});
        for (int degrees = 0; degrees < 360; degrees += 20) {
            const Point rim = advanced({}, Facing(degrees), Length{88 + dice_.roll(12)});
            made.outline.push_back({at.x + rim.x * half_width, at.y + rim.y * half_depth});
        }
        return made;
    }

    /// From the middle of the table to the edge beyond which `next` lies.
    std::vector<Point> way_to(Square next) {
        constexpr int legs = 6;
        const int east = next.x - square_.x;
        const int south = next.y - square_.y;
        const Point reach{(south == 0 ? middle.x : middle.x / 2) * east, middle.y * south};
        std::vector<Point> way;
        for (int leg = 0; leg <= legs; ++leg) {
            const Length bend{leg % legs == 0 ? 0 : dice_.roll(160) - 80};
            way.push_back({middle.x + reach.x * leg / legs + bend, middle.y + reach.y * leg / legs + bend});
        }
        return way;
    }

    void add_river(const River& river) {
        std::string name = river.name;
        for (const Square next : river.squares) {
            if (std::abs(next.x - square_.x) + std::abs(next.y - square_.y) == 1)
                terrain_.push_back({TerrainKind::stream, std::exchange(name, ""), way_to(next)});
        }
    }

    /// It lies a little nearer the side that was there first.
    void add_objective(bool hilly) {
        const Point at{middle.x, middle.y + inches(!holder_ ? 0 : holder_ == invader ? -6 : 6)};
        const auto town = site_at(country_.towns, square_);
        const auto depot = site_at(country_.depots, square_);
        if (depot) {
            patch(TerrainKind::town, at, 7, 5).name = country_.depots[*depot].name + " Depot";
        } else if (town) {
            patch(TerrainKind::town, at, 8, 5).name = country_.towns[*town].name;
        } else if (country_.river_at(square_) != nullptr) {
            patch(TerrainKind::works, at, 5, 3).name = "The Bridgehead";
        } else {
            patch(TerrainKind::ridge, at, hilly ? 14 : 7, hilly ? 6 : 4).name = hilly ? "The Heights" : "The Knoll";
        }
        terrain_.back().objective = true;
    }

    const Country& country_;
    Square square_;
    std::optional<Side> holder_;
    Dice dice_;
    std::vector<Terrain> terrain_;
};

void lay_table(Scenario& scenario, const Country& country, const Meeting& meeting, std::uint64_t seed) {
    scenario.table = field_size;
    for (const std::vector<Site>* sites : {&country.towns, &country.depots}) {
        const auto site = site_at(*sites, meeting.at);
        if (!site || (*sites)[*site].table.empty()) continue;
        Scenario known = load_scenario((*sites)[*site].table).scenario;
        scenario.table = known.table;
        scenario.terrain = std::move(known.terrain);
    }
    if (scenario.terrain.empty()) scenario.terrain = Landscaper(country, meeting, seed).lay_out();
    for (Terrain& feature : scenario.terrain) feature.held_by = feature.objective ? meeting.holder : std::nullopt;
}

const Regiment& regiment_of(const ForcePlan& force, const Troop& troop) {
    return force.regiments[static_cast<std::size_t>(troop.regiment)];
}

void add_contingent(SidePlan& side, const ForcePlan& force, const Contingent& part, const Rules& rules) {
    side.divisions.push_back({force.name, force.commander, force.rating});
    if (part.arrival == Arrival::present) {
        side.commander = force.commander;
        side.rating = force.rating;
    }
    for (const Troop& troop : part.troops) {
        const Regiment& regiment = regiment_of(force, troop);
        if (side.brigades.empty() || side.brigades.back().name != regiment.brigade) {
            side.brigades.push_back(
                {.name = regiment.brigade, .division = force.name, .late = part.arrival != Arrival::present});
            if (part.arrival == Arrival::neighbour) side.brigades.back().arrives = rules.neighbour_bound;
        }
        UnitPlan unit{regiment.name, regiment.type, troop.number, troop.stands};
        if (troop.stands < regiment.stands) unit.stands_lost = regiment.stands - troop.stands;
        side.brigades.back().units.push_back(std::move(unit));
    }
}

}  // namespace

Scenario scenario_for(const Theatre& theatre, const Meeting& meeting, std::uint64_t seed) {
    if (!meeting.table.empty()) return read_scenario(meeting.table, "The edited table");
    Scenario scenario{.title = fmt::format("Battle at {}", theatre.country.place(meeting.at)),
                      .rules = std::string(battle_rules),
                      .briefing = fmt::format("{}, turn {}.", theatre.title, meeting.turn)};
    lay_table(scenario, theatre.country, meeting, seed);
    for (const Side side : both_sides) {
        scenario.sides[side] = {.name = theatre.names[side],
                                .color = theatre.colors[side],
                                .baseline = side == invader ? Edge::north : Edge::south};
    }
    for (const Contingent& part : meeting.contingents) {
        const ForcePlan& force = theatre.forces[part.force];
        add_contingent(scenario.sides[force.side], force, part, theatre.rules);
    }
    for (const Side side : both_sides) deploy_unplaced(scenario, side);
    return scenario;
}

void require_same_troops(const Theatre& theatre, const Meeting& meeting, const Scenario& scenario) {
    if (scenario.rules != battle_rules)
        throw InputError(fmt::format("The campaign is fought with the {} rules. Change back to them.", battle_rules));
    const Battle battle = muster(scenario).battle;
    for (const Contingent& part : meeting.contingents) {
        const ForcePlan& force = theatre.forces[part.force];
        for (const Troop& troop : part.troops) {
            const std::optional<UnitId> id = find_unit(battle, troop.number);
            if (id && battle[*id].side == force.side && battle[*id].stands.total() == troop.stands) continue;
            throw InputError(fmt::format(
                "{} must stay on the {} side as number {}, with {} stands, so that its losses can be carried back. "
                "Undo the change to it.",
                regiment_of(force, troop).name, theatre.names[force.side], troop.number.value, troop.stands));
        }
    }
}

Result result_of(const Meeting& meeting, const Battle& battle) {
    Result result;
    if (battle.verdict) result = {battle.verdict->winner, battle.verdict->broke};
    for (const Contingent& part : meeting.contingents) {
        for (const Troop& troop : part.troops) {
            // A regiment that fled keeps its stands, and so returns with them.
            if (const std::optional<UnitId> id = find_unit(battle, troop.number))
                result.lost[troop.number] = std::clamp(troop.stands - battle[*id].stands.total(), 0, troop.stands);
        }
    }
    return result;
}

}  // namespace adjutant::campaign
