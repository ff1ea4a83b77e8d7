#include "core/generator/situation.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/generator/forces.h"
#include "core/model/obstacles.h"
#include "core/opponent/tactics.h"
#include "core/rules/catalogue.h"
#include "core/scenario/editing.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"

namespace adjutant::generator {
namespace {

constexpr Side attacker = Side::first;
constexpr Side defender = Side::second;

struct Wording {
    const char* title;
    const char* briefing;
    PerSide<const char*> orders;
};

/// For each Kind.
constexpr std::array<Wording, kind_keys.size()> wordings{
    {{"The Meeting at {town}",
      "Two armies on the march have blundered into each other at {town}. The ground will go "
      "to whoever is quicker.",
      {"Seize {town}, and one of {heights} and {village}, before the enemy can form. Any two of the three will win.",
       "The enemy will move first. Take what he leaves, and then turn on {town}. Any two of {town}, {heights} and "
       "{village} will win."}},
     {"The Defence of {town}",
      "{Second} must hold {places}, after a night in which to make ready. {First} must force the position by the end "
      "of bound {last}.",
      {"Take {prize}, and be there at the end. Pick your point, and do not come on piecemeal.",
       "Keep {places}. What is lost can be taken back until the last bound."}},
     {"The Crossing at {town}",
      "{First} must get over {river}, by two bridges and a ford, and take {prize}. {Second} must watch all three "
      "crossings.",
      {"Cross where he is weakest, and take {prize}. A unit that is beaten on the far bank has the river at its back.",
       "Keep {places}. The enemy is weakest while he is half over the river."}},
     {"The Rearguard at {town}",
      "{Second} must hold {town} until the end of bound {until}, while the baggage gets clear, and then slip away to "
      "the {edge}. {First} must not give them the time.",
      {"Take {town} by the end of bound {until}, or else take it later and stop {quota} from getting away.",
       "Hold {town} to the end of bound {until}. Then either keep it, or get {quota} off the {edge} edge. Somebody "
       "must stay on the field to cover them: a side with no unit left on it loses."}},
     {"The Break-out at {town}",
      "{First} must cut a way out to the {edge}, past {town}, by the end of bound {last}. {Second} must bar the road.",
      {"Get {quota} off the {edge} edge. Do not stop to win the fight.",
       "Do not let {quota} off the {edge} edge. No ground matters but what is in their way."}}}};

Edge across_from(Edge edge) {
    return static_cast<Edge>((static_cast<int>(edge) + 2) % 4);
}

class Author {
public:
    Author(const Situation& situation, Lean lean)
        : situation_(situation),
          country_(situation.country),
          kind_(situation.kind),
          lean_(lean.size),
          nudge_(lean.nudge),
          scenario_(situation.blank) {
        scenario_.terrain = country_.terrain;
    }

    std::optional<Scenario> write() {
        for (const Side side : both_sides) scenario_.sides[side] = force_of(side);
        // Until it is turned, the table is as the country was laid out.
        scenario_.table = country_.size;
        field_ = muster(scenario_);
        set_times();
        for (const Side side : both_sides) {
            hold_back(side);
            if (!deploy_side(side)) return std::nullopt;
        }
        set_goals();
        brief();
        turn_to_table();
        return std::move(scenario_);
    }

private:
    Length depth() const { return country_.size.depth; }
    int strength(Side side) const { return units_of(scenario_.sides[side]); }
    const std::string& name_of(std::size_t feature) const { return country_.terrain[feature].name; }
    /// Between two numbers of units there are two finer steps: -1, 0 or 1.
    int fine_lean() const { return (lean_ % 3 + 4) % 3 - 1; }

    SidePlan force_of(Side side) const {
        const int against = (side == attacker ? -1 : 1) * (lean_ - fine_lean());
        const int most = situation_.units;
        const int least = std::min(most, std::max(situation_.commands[side], (most + 2) / 3));
        const int units = std::clamp(most - against * std::max(most, 10) / 30, least, most);
        SidePlan force = detachment(situation_.armies[side], units, situation_.commands[side]);
        force.baseline = side == attacker ? Edge::north : Edge::south;
        for (auto [brigade, favour] :
             {std::pair(&force.brigades.front(), fine_lean()), {&force.brigades.back(), nudge_}}) {
            for (UnitPlan& unit : brigade->units) {
                if (favour != 0 && !unit.grade)
                    unit.grade = (favour > 0) == (side == attacker) ? Grade::veteran : Grade::raw;
            }
        }
        return force;
    }

    /// Time to march there, and to fight for it.
    void set_times() {
        const Battle& battle = field_.battle;
        Length pace;
        for (const Unit& unit : battle.units) pace = pace + pace_of(battle, *field_.rules, unit);
        pace = pace / count_of(battle.units);
        // In a rule book whose units move only as the result of an action, none has an allowance.
        if (pace <= inches(2)) pace = inches(6);
        const Length way = (kind_ == Kind::break_out ? depth() : country_.middle_of(country_.town).y) - inches(5);
        const int march = std::min(20, (way.hundredths + pace.hundredths - 1) / pace.hundredths);
        const int grace = std::clamp(lean_ / 7, -2, 2) + nudge_;
        until_ = march + std::max(1, 2 + grace);
        last_ = kind_ == Kind::rearguard ? until_ + march
                : kind_ == Kind::break_out
                    ? march + std::max(0, 2 + grace)
                    : std::max(std::min(battle.last_bound, 8), march + 4 + grace) + (kind_ == Kind::crossing ? 1 : 0);
        std::erase_if(scenario_.house_rules, [](const RuleSetting& setting) { return setting.key == last_bound_key; });
        scenario_.house_rules.push_back({std::string(last_bound_key), last_});
    }

    /// The last brigade comes up by a road, if every player has another.
    void hold_back(Side side) {
        std::vector<BrigadePlan>& brigades = scenario_.sides[side].brigades;
        const bool has_arrival = kind_ == Kind::meeting || (side == attacker) == (kind_ == Kind::rearguard);
        const auto commands = count_of(brigades) - std::ranges::count(brigades, "", &BrigadePlan::name);
        if (!has_arrival || commands <= std::max(2, situation_.commands[side]) || brigades.back().name.empty()) return;
        BrigadePlan& late = brigades.back();
        late.late = true;
        late.arrives = kind_ == Kind::meeting || kind_ == Kind::rearguard ? 2 : 3;
        late.enters = kind_ == Kind::break_out ? country_.side_road_end : country_.road_ends[side];
    }

    /// Where the side's brigades would like to stand, in order.
    Point post_of(Side side, std::size_t place) const {
        const Length back = std::min(depth() / 8, inches(6));
        if (side == attacker || kind_ == Kind::meeting) {
            const Length x = (country_.road_ends[side].x + country_.size.width / 2) / 2;
            return {x, side == attacker ? back : depth() - back};
        }
        const Point town = country_.middle_of(country_.town);
        const Point heights = country_.middle_of(country_.heights);
        Point wing{(town.x + country_.middle_of(country_.village).x * 2) / 3, town.y};
        if (country_.wall) {
            const std::vector<Point>& wall = country_.terrain[*country_.wall].outline;
            wing = advanced(box_round(wall[0], wall[1]).centre(), Facing(180), Length{150});
        }
        const std::array posts{town, heights, wing, Point{(town.x + heights.x) / 2, town.y + inches(7)}};
        return posts[place % posts.size()];
    }

    bool is_free(const Unit& unit, Point at, std::span<const std::pair<Box, Point>> beside) const {
        const Battle& battle = field_.battle;
        const Box box = box_of(unit, at);
        const Box table = Box{{}, {country_.size.width, depth()}}.grown(-inches(1) / 2);
        if (!table.holds(box.north_west) || !table.holds(box.south_east)) return false;
        const auto in_town = [&](Point point) { return ground_at(battle, point).has(TerrainKind::town); };
        const bool fills_town = one_to_a_town() && in_town(at);
        const auto clashes = [&](const std::pair<Box, Point>& other) {
            return other.first.meets(box) ||
                   (fills_town && within(at, other.second, inches(13)) && in_town(other.second));
        };
        return std::ranges::none_of(taken_, clashes) && std::ranges::none_of(beside, clashes) &&
               !river_bars(battle, {at.x, unit.side == attacker ? Length{} : depth()}, at) &&
               !passes_through(battle, box.north_west, box.south_east, {TerrainKind::stream}) &&
               !in_the_water(battle, {at, {}}, size_of(battle, unit)) &&
               !wall_between(battle, {box.north_west.x, box.south_east.y}, {box.south_east.x, box.north_west.y});
    }

    bool one_to_a_town() const {
        const RuleValues& values = field_.rules->values();
        return values.find("move.town_holds") != nullptr || values.find("move.house_holds") != nullptr;
    }

    Box box_of(const Unit& unit, Point at) const {
        const auto [width, deep] = size_of(field_.battle, unit);
        return {{at.x - width / 2, at.y - deep / 2}, {at.x + width / 2, at.y + deep / 2}};
    }

    /// Abreast, as near to `post` as there is room: to either side sooner than behind, and last of all in front.
    bool draw_up(std::span<const Unit> units, std::span<UnitPlan> plans, Point post) {
        const Side side = units[0].side;
        Length frontage;
        for (const Unit& unit : units) frontage = frontage + size_of(field_.battle, unit).width + inches(1);
        const int reach = country_.size.width.whole_inches();
        const bool in_position = side == defender && kind_ != Kind::meeting;
        for (int cost = 0; cost < 3 * reach; ++cost) {
            for (const int rank : {0, 1, 2, 3, 4, -1, -2}) {
                const int aside = cost - (rank >= 0 ? rank : 1 - rank) * (in_position ? 5 : reach / 3);
                if (aside < 0 || aside > reach || (rank < 0 && in_position)) continue;
                for (const int way : {1, -1}) {
                    const Length y = post.y + inches(side == attacker ? -7 : 7) * rank / 2;
                    if (!try_line(units, {post.x + inches(aside * way) - frontage / 2, y})) continue;
                    for (std::size_t i = 0; i < units.size(); ++i)
                        plans[i].at = taken_[taken_.size() - units.size() + i].second;
                    return true;
                }
            }
        }
        const std::size_t half = units.size() / 2;
        return half > 0 && draw_up(units.first(half), plans.first(half), post) &&
               draw_up(units.subspan(half), plans.subspan(half), post);
    }

    bool try_line(std::span<const Unit> units, Point from) {
        std::vector<std::pair<Box, Point>> line;
        for (const Unit& unit : units) {
            const Length width = size_of(field_.battle, unit).width + inches(1);
            const Point at{(from.x + width / 2) / 10 * 10, from.y / 10 * 10};
            if (!is_free(unit, at, line)) return false;
            line.emplace_back(box_of(unit, at), at);
            from.x = from.x + width;
        }
        for (const auto& [box, at] : line) taken_.emplace_back(box.grown(inches(2)), at);
        return true;
    }

    bool deploy_side(Side side) {
        SidePlan& plan = scenario_.sides[side];
        auto next = std::ranges::find(field_.battle.units, side, &Unit::side);
        std::size_t place = 0;
        for (BrigadePlan& brigade : plan.brigades) {
            const std::span<const Unit> units(next, brigade.units.size());
            next += count_of(units);
            if (brigade.late) continue;
            Point post = post_of(side, brigade.name.empty() ? 0 : place++);
            if (brigade.name.empty()) post.y = post.y + inches(side == attacker ? 7 : -11) / 2;
            if (!draw_up(units, brigade.units, post)) return false;
        }
        const auto loose = std::ranges::find(plan.brigades, "", &BrigadePlan::name);
        if (loose == plan.brigades.end()) return true;
        plan.units = std::move(loose->units);
        plan.brigades.erase(loose);
        return true;
    }

    void add_hold(Side side, std::size_t feature, int points, std::optional<int> bound = {}) {
        scenario_.terrain[feature].objective = true;
        scenario_.terrain[feature].held_by = defender;
        scenario_.goals.push_back({.side = side, .points = points, .terrain = name_of(feature), .bound = bound});
    }

    /// The points are such that it is seldom drawn.
    void set_goals() {
        const Edge way_out = across_from(situation_.attackers_edge);
        if (kind_ == Kind::meeting) {
            for (const std::size_t feature : {country_.town, country_.heights, country_.village}) {
                scenario_.terrain[feature].objective = true;
                scenario_.terrain[feature].points = feature == country_.town ? 3 : 2;
            }
        } else if (kind_ == Kind::rearguard) {
            quota_ = std::max(1, strength(defender) / 2);
            add_hold(defender, country_.town, 2, until_);
            scenario_.goals.push_back({defender, GoalKind::exit, "", 2, false, "", {}, way_out, quota_});
            add_hold(attacker, country_.town, 3);
        } else if (kind_ == Kind::break_out) {
            quota_ = std::max(1, (strength(attacker) * std::clamp(55 - lean_ * 3 / 2, 34, 85) + 50) / 100);
            scenario_.goals.push_back({attacker, GoalKind::exit, "", 1, true, "", {}, way_out, quota_});
            scenario_.goals.push_back({defender, GoalKind::keep, "The road is barred if the enemy does not get away."});
        } else {
            for (const Side side : both_sides) {
                add_hold(side, country_.town, side == attacker ? 3 : 2);
                if (situation_.either_place) add_hold(side, country_.heights, side == attacker ? 3 : 2);
            }
        }
    }

    void brief() {
        const std::string& town = name_of(country_.town);
        const std::string& heights = name_of(country_.heights);
        const auto fill = [&](const char* pattern) {
            return fmt::format(
                fmt::runtime(pattern), fmt::arg("town", town), fmt::arg("heights", heights),
                fmt::arg("village", name_of(country_.village)), fmt::arg("river", place_name(country_.river)),
                fmt::arg("places", situation_.either_place ? "both " + town + " and " + heights : town),
                fmt::arg("prize", situation_.either_place ? "either " + town + " or " + heights : town),
                fmt::arg("First", capitalized(side_subject(scenario_.sides.first.name))),
                fmt::arg("Second", capitalized(side_subject(scenario_.sides.second.name))),
                fmt::arg("edge", key_of(edge_keys, across_from(situation_.attackers_edge))),
                fmt::arg("quota", spelled(quota_, "unit")), fmt::arg("until", until_), fmt::arg("last", last_));
        };
        const Wording& wording = wordings[static_cast<std::size_t>(kind_)];
        scenario_.title = fill(wording.title);
        scenario_.briefing = fill(wording.briefing);
        for (const Side side : both_sides) {
            SidePlan& plan = scenario_.sides[side];
            plan.briefing = fill(wording.orders[side]);
            if (const auto late = std::ranges::find(plan.brigades, true, &BrigadePlan::late);
                late != plan.brigades.end())
                plan.briefing += fmt::format(" {} comes up by the road from bound {}.", late->name, *late->arrives);
        }
    }

    void turn_to_table() {
        const Edge edge = situation_.attackers_edge;
        const auto turn = [&](Point& point) {
            if (edge == Edge::south || edge == Edge::east) point.y = depth() - point.y;
            if (edge == Edge::east || edge == Edge::west) std::swap(point.x, point.y);
        };
        scenario_.table = situation_.blank.table;
        for (Terrain& feature : scenario_.terrain) std::ranges::for_each(feature.outline, turn);
        // Each is drawn over those before it.
        std::ranges::stable_sort(scenario_.terrain, {}, [](const Terrain& feature) {
            return feature.kind == TerrainKind::town   ? 3
                   : is_crossing(feature.kind)         ? 2
                   : feature.kind == TerrainKind::road ? 1
                                                       : 0;
        });
        for (const Side side : both_sides) {
            scenario_.sides[side].baseline = side == attacker ? edge : across_from(edge);
            for (BrigadePlan& brigade : scenario_.sides[side].brigades) {
                if (brigade.enters) turn(*brigade.enters);
            }
        }
        for_each_unit(scenario_, [&](const Place& /*place*/, UnitPlan& unit) {
            if (unit.at) turn(*unit.at);
        });
    }

    const Situation& situation_;
    const Country& country_;
    Kind kind_;
    int lean_;
    int nudge_;
    Scenario scenario_;
    Position field_;
    std::vector<std::pair<Box, Point>> taken_;  ///< The room and the centre of each unit that has its place.
    int until_ = 0;                             ///< The bound to which a rearguard must stand.
    int last_ = 0;
    int quota_ = 0;  ///< The units that must get away.
};

}  // namespace

std::optional<Scenario> scenario_of(const Situation& situation, Lean lean) {
    return Author(situation, lean).write();
}

}  // namespace adjutant::generator
