#include "core/campaign/rules/battlefield.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/campaign/rules/thrower.h"
#include "core/engine/dice/dice.h"
#include "core/opponent/simulate/simulate.h"
#include "core/rules/catalogue.h"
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
          dice_(seed, stream_for(0, "table " + name_of(meeting.at))) {}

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

/// A brigade as the campaign's TOML has it, without its units. One that the umpire has made is not there.
BrigadePlan brigade_plan(const SidePlan& side, const std::string& name) {
    const auto found = std::ranges::find(side.brigades, name, &BrigadePlan::name);
    BrigadePlan plan = found == side.brigades.end() ? BrigadePlan{name} : *found;
    plan.units.clear();
    return plan;
}

UnitPlan unit_plan(const Scenario& armies, const Regiment& regiment, bool mixed) {
    UnitPlan plan{regiment.name, regiment.type};
    for_each_unit(armies, [&](const Place& /*place*/, const UnitPlan& unit) {
        if (unit.number == regiment.number) plan = unit;
    });
    const auto as_plan = [&](const Stands& stands) { return mixed ? StandsPlan(stands) : StandsPlan(stands.total()); };
    Stands missing;
    for (const StandKind kind : stand_kinds) missing[kind] = regiment.full[kind] - regiment.stands[kind];
    plan.stands = as_plan(regiment.stands);
    if (missing.total() > 0) plan.stands_lost = as_plan(missing);
    if (plan.figures) plan.figures = std::max(1, *plan.figures * regiment.stands.total() / regiment.full.total());
    return plan;
}

void add_contingent(Scenario& scenario, const Theatre& theatre, const Force& force, const Contingent& part,
                    bool mixed) {
    SidePlan& side = scenario.sides[force.side];
    side.divisions.push_back({force.name, force.commander, force.rating});
    if (part.arrival == Arrival::present) {
        side.commander = force.commander;
        side.rating = force.rating;
    }
    for (const Troop& troop : part.troops) {
        if (side.brigades.empty() || side.brigades.back().name != troop.brigade) {
            BrigadePlan& brigade =
                side.brigades.emplace_back(brigade_plan(theatre.armies.sides[force.side], troop.brigade));
            brigade.division = force.name;
            brigade.late = part.arrival != Arrival::present;
            if (part.arrival == Arrival::neighbour) brigade.arrives = theatre.rules.neighbour_bound;
            if (const Staff* staff = force.staff(troop.brigade)) brigade.officers = staff->officers;
        }
        side.brigades.back().units.push_back(unit_plan(theatre.armies, *force.regiment(troop.regiment), mixed));
        side.brigades.back().units.back().number = troop.number;
    }
}

/// The side that was there first stands in the objective. If that lies on its enemy's half of the table, they change
/// ends.
void deploy_forces(Scenario& scenario, std::optional<Side> holder) {
    const auto objective = std::ranges::find_if(scenario.terrain, &Terrain::objective);
    const bool held = holder && objective != scenario.terrain.end();
    if (held) {
        const Length south = centre_of(objective->outline).y - scenario.table.value_or(field_size).depth / 2;
        if ((holder == invader ? south : -south) > inches(4))
            std::swap(scenario.sides.first.baseline, scenario.sides.second.baseline);
    }
    for (const Side side : both_sides) deploy_unplaced(scenario, side);
    if (held) garrison(scenario, *holder, TerrainId(static_cast<int>(objective - scenario.terrain.begin())));
}

/// The side that has lost `percent` of its stands, by any means, and has fewer left than its enemy.
std::optional<Side> side_giving_up(const Meeting& meeting, const Battle& battle, int percent) {
    PerSide<int> left;
    for (const Unit& unit : battle.units)
        left[unit.side] += unit.presence == Presence::gone ? 0 : unit.stands.total() + unit.in_zone.total();
    for (const Side side : both_sides) {
        const int brought = meeting.total(side, &Troop::stands);
        if (percent > 0 && left[side] < left[enemy_of(side)] && (brought - left[side]) * 100 >= brought * percent)
            return side;
    }
    return std::nullopt;
}

}  // namespace

Scenario scenario_for(const Theatre& theatre, const State& state, const Meeting& meeting, std::uint64_t seed) {
    if (!meeting.table.empty()) return read_scenario(meeting.table, "The edited table");
    Scenario scenario{.title = fmt::format("Battle at {}", theatre.country.place(meeting.at)),
                      .rules = theatre.armies.rules,
                      .briefing = fmt::format("{}, turn {}.", theatre.title, meeting.turn),
                      .house_rules = theatre.armies.house_rules};
    lay_table(scenario, theatre.country, meeting, seed);
    for (const Side side : both_sides) {
        scenario.sides[side] = {.name = theatre.name(side),
                                .color = theatre.armies.sides[side].color,
                                .baseline = side == invader ? Edge::north : Edge::south,
                                .flag = theatre.armies.sides[side].flag};
    }
    const bool mixed = declaration_of(*make_rules(scenario.rules, scenario.house_rules)).mixed_stands;
    for (const Contingent& part : meeting.contingents)
        add_contingent(scenario, theatre, state.forces[part.force], part, mixed);
    deploy_forces(scenario, meeting.holder);
    return scenario;
}

void require_same_troops(const Theatre& theatre, const Meeting& meeting, const Scenario& scenario) {
    if (scenario.rules != theatre.armies.rules)
        throw InputError("The campaign is fought with other rules than these. Change back to them.");
    const Battle battle = muster(scenario).battle;
    for (const Contingent& part : meeting.contingents) {
        for (const Troop& troop : part.troops) {
            const std::optional<UnitId> id = find_unit(battle, troop.number);
            if (id && battle[*id].side == part.side && battle[*id].stands.total() == troop.stands) continue;
            throw InputError(fmt::format(
                "{} must stay on the {} side as number {}, with {} stands, so that its losses can be carried back. "
                "Undo the change to it.",
                troop.name, theatre.name(part.side), troop.number.value, troop.stands));
        }
    }
}

Result result_of(const Meeting& meeting, const Position& position) {
    const Battle& battle = position.battle;
    const CounterSpec* officers = declaration_of(*position.rules).counter(Owner::brigade, "officers");
    Result result;
    if (battle.verdict) result = {battle.verdict->winner, battle.verdict->broke};
    for (const Contingent& part : meeting.contingents) {
        for (const Troop& troop : part.troops) {
            const std::optional<UnitId> id = find_unit(battle, troop.number);
            if (!id) continue;
            // A regiment that fled keeps its stands, and so returns with them, as do those in its zone.
            Stands& left = result.left[troop.number] = battle[*id].stands;
            for (const StandKind kind : stand_kinds) left[kind] += battle[*id].in_zone[kind];
            result.lost[troop.number] = std::clamp(troop.stands - left.total(), 0, troop.stands);
            if (battle[*id].presence == Presence::gone && left.total() > 0) result.fled.insert(troop.number);
        }
        for (const StaffPart& staff : part.staffs) {
            const std::optional<UnitId> id = find_unit(battle, part.first_of(staff));
            if (officers == nullptr || !id || !battle[*id].brigade) continue;
            const int left = battle[*battle[*id].brigade].counters.slots[officers->slot];
            result.officers[part.first_of(staff)] = std::clamp(staff.officers - left, 0, staff.officers);
        }
    }
    return result;
}

Result fight_out(const Rules& rules, const Meeting& meeting, Position position, std::uint64_t seed) {
    const auto giving_up = [&] { return side_giving_up(meeting, position.battle, rules.gives_up); };
    Dice dice(seed);
    play_until(position.battle, *position.rules, dice, [&] { return giving_up().has_value(); });
    Result result = result_of(meeting, position);
    if (const std::optional<Side> loser = giving_up(); loser && !position.battle.verdict)
        result.winner = enemy_of(*loser);
    return result;
}

}  // namespace adjutant::campaign
