#include "core/opponent/common/order_wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <ranges>

#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// Nobody lays figures out to a tenth of an inch.
Length to_the_inch(Length length) {
    return inches(std::max(1, (length + inches(1) / 2).whole_inches()));
}

bool is_landmark(const Battle& battle, TerrainId id, Point from) {
    return (!battle.terrain[id].is_path() || is_crossing(battle.terrain[id].kind)) && !lies_in(battle, id, from);
}

/// The objective that a move ends in, or else any other feature that it enters.
std::optional<TerrainId> feature_entered(const Battle& battle, Point from, Point to) {
    std::optional<TerrainId> entered;
    each_feature_at(battle, to, [&](TerrainId id) {
        if (is_landmark(battle, id, from) && lies_in(battle, id, to) && (!entered || battle.terrain[id].objective))
            entered = id;
    });
    return entered;
}

/// By the feature or enemy that lies most nearly in the way. One that is well off the line only says on which side.
std::string way_for(const Battle& battle, const Unit& unit, Point to) {
    constexpr int in_line = 7;
    constexpr int widest_turn = 25;
    constexpr Length furthest = inches(48);
    const Point from = unit.pose.at;
    const Facing heading = bearing(from, to);
    const bool is_straight = std::abs(heading.turn_to(unit.pose.facing)) <= in_line;
    std::string best = is_straight ? "straight ahead" : fmt::format("heading {}", compass(heading));
    const bool is_plain = is_straight || std::abs(heading.turned(22).degrees() % 45 - 22) <= in_line;
    int least = std::numeric_limits<int>::max();
    const auto consider = [&](Point mark, const Phrase& name, int handicap) {
        const int turn = heading.turn_to(bearing(from, mark));
        const bool is_off = std::abs(turn) > in_line;
        const int cost = handicap + (is_off ? 1'000 : 0) + 3 * std::abs(turn) + distance(from, mark).whole_inches();
        if (std::abs(turn) > (is_plain ? in_line : widest_turn) || cost >= least ||
            within(from, mark, distance(from, to)))
            return;
        least = cost;
        best = (!is_off    ? "toward "
                : turn > 0 ? "on a line that passes left of "
                           : "on a line that passes right of ") +
               render(name, battle);
    };
    each_feature_near(battle, Box{from, from}.grown(furthest), [&](TerrainId id) {
        if (is_landmark(battle, id, from))
            consider(battle.terrain_boxes[id].centre(), {"{}", id}, battle.terrain[id].name.empty() ? 20 : 0);
    });
    if (is_straight) return best;
    for (const Unit* enemy : Nearest(battle, unit.side, from)) consider(enemy->pose.at, {"{}", Named{enemy->id}}, 40);
    return best;
}

/// The enemy whom it ends nearest to, if that is within charging distance, and how near.
std::pair<const Unit*, Length> enemy_reached(const Battle& battle, const Unit& unit, Pose to) {
    const Footprint shape = footprint(to, size_of(battle, unit));
    const Unit* reached = nullptr;
    Length least = inches(3) + slack;
    for (const Unit* enemy : Nearest(battle, unit.side, to.at)) {
        if (const Length apart = distance(shape, shape_of(battle, *enemy)); apart < least) {
            least = apart;
            reached = enemy;
        }
    }
    return {reached, least};
}

std::string deed_of(const Order& order, const Battle& battle, const ActionSpec& spec) {
    if (order.target) return render({"{} {}", spec.verb, Named{*order.target}}, battle);
    if (spec.line.value == Names::formation && order.value > 0) {
        const auto formation = static_cast<Formation>(order.value - 1);
        return fmt::format("{} {}", formation <= Formation::square ? "forms" : "is now",
                           key_of(formation_keys, formation));
    }
    return spec.verb.empty() ? std::string(spec.label) : std::string(spec.verb);
}

}  // namespace

void OrderWording::add(const Order& order, const Battle& battle) {
    const ActionSpec& spec = rules_.actions[order.action];
    if (!order.unit) {
        parties_.push_back({.what = std::string(spec.label)});
        return;
    }
    const Unit& unit = battle[*order.unit];
    Party party{.units = {unit.id}, .formation = unit.formation};
    if (order.ahead && unit.glance) {
        party.run = std::max(*order.ahead, -*order.ahead);
        party.what = render({*order.ahead < Length{}              ? "back from {}"
                             : *order.ahead == unit.glance->range ? "into contact with {}"
                                                                  : "toward {}",
                             Named{unit.glance->nearest}},
                            battle);
    } else if (!order.to) {
        party.what = deed_of(order, battle, spec);
    } else if (within(unit.pose.at, order.to->at, slack)) {
        party.what = fmt::format("turns to face {}", compass(order.to->facing));
    } else {
        party.run = distance(unit.pose.at, order.to->at);
        party.heading = bearing(unit.pose.at, order.to->at);
        if (const auto [enemy, apart] = enemy_reached(battle, unit, *order.to); enemy != nullptr) {
            party.what = render({apart <= slack ? "into contact with {}" : "up to {}", Named{enemy->id}}, battle);
        } else if (const auto feature = feature_entered(battle, unit.pose.at, order.to->at)) {
            party.marches = party.enters = true;
            party.what =
                render({battle.terrain[*feature].kind == TerrainKind::ridge ? "onto {}" : "into {}", *feature}, battle);
        } else {
            party.marches = true;
            party.what = way_for(battle, unit, order.to->at);
        }
        if (std::abs(party.heading.turn_to(order.to->facing)) > 45) party.facing = compass(order.to->facing);
    }
    // Only the last thing that a unit is told may be shared, so that its orders stay in sequence.
    for (Party& other : std::views::reverse(parties_)) {
        const bool alike =
            other.facing == party.facing &&
            (other.what == party.what || (party.marches && other.marches && !party.enters && !other.enters));
        if (std::ranges::count(other.units, unit.id) > 0) {
            if (other.units.size() > 1 || other.what != party.what || party.run > Length{}) break;
            ++other.times;
            return;
        }
        if (other.units.empty() || !unit.brigade || battle[other.units[0]].brigade != unit.brigade || !alike ||
            other.times > 1 || std::max(other.run - party.run, party.run - other.run) > inches(2) ||
            std::abs(other.heading.turn_to(party.heading)) > 20)
            continue;
        other.units.push_back(unit.id);
        if (other.formation != party.formation) other.formation.reset();
        return;
    }
    parties_.push_back(std::move(party));
}

std::vector<OrderRow> OrderWording::rows(const Battle& battle) const {
    std::vector<Party> parties = parties_;
    const auto brigade_of = [&](const Party& party) {
        return party.units.empty() ? std::nullopt : battle[party.units[0]].brigade;
    };
    std::ranges::stable_sort(parties, {},
                             [&](const Party& party) { return std::pair(!brigade_of(party), brigade_of(party)); });
    std::vector<OrderRow> rows;
    for (Party& party : parties) {
        std::ranges::sort(party.units);
        OrderRow& row = rows.emplace_back(OrderRow{.what = party.what});
        if (!party.facing.empty()) row.what += fmt::format(", facing {}", party.facing);
        if (party.times > 1) row.what += fmt::format(", {} times", party.times);
        if (party.units.empty()) continue;
        const Unit& lead = battle[party.units[0]];
        const auto present = std::ranges::count_if(battle.units, [&](const Unit& unit) {
            return lead.brigade && unit.brigade == lead.brigade && unit.in_view();
        });
        row.who = render(party.units.size() == 1 ? Phrase{"{}", Named{lead.id}}
                         : present == count_of(party.units)
                             ? Phrase{"{}", *lead.brigade}
                             : Phrase{"{} of {}", std::span<const UnitId>(party.units), *lead.brigade},
                         battle);
        if (party.run > Length{}) {
            row.what = fmt::format("{} {}", to_text(to_the_inch(party.run)), row.what);
        } else if (party.units.size() > 1 && present != count_of(party.units)) {
            row.what.insert(0, "each ");
        }
        if (party.marches && party.units.size() > 1 && party.formation && party.formation <= Formation::column)
            row.what += fmt::format(", in {}", key_of(formation_keys, *party.formation));
        if (rows.size() > 1 && rows[rows.size() - 2].who == row.who) {
            rows[rows.size() - 2].what += ", then " + row.what;
            rows.pop_back();
        }
    }
    return rows;
}

}  // namespace adjutant
