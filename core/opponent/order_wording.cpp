#include "core/opponent/order_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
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

/// The feature that the move ends in, or else the feature or enemy that lies most nearly ahead, or a compass point.
std::string landmark_for(const Battle& battle, const Unit& unit, Point to) {
    constexpr int widest_turn = 25;
    constexpr Length furthest = inches(48);
    const Point from = unit.pose.at;
    const Facing heading = bearing(from, to);
    std::string best(compass(heading));
    int least = 3 * widest_turn + furthest.whole_inches();
    const auto consider = [&](Point mark, const Phrase& words) {
        const int turn = std::abs(heading.turn_to(bearing(from, mark)));
        const int cost = 3 * turn + distance(from, mark).whole_inches();
        if (turn > widest_turn || cost >= least || within(from, mark, distance(from, to))) return;
        least = cost;
        best = render(words, battle);
    };
    each_feature_near(battle, Box{from, from}.grown(furthest), [&](TerrainId id) {
        if ((battle.terrain[id].is_path() && !is_crossing(battle.terrain[id].kind)) || lies_in(battle, id, from))
            return;
        consider(battle.terrain_boxes[id].centre(), {"toward {}", id});
        if (!lies_in(battle, id, to)) return;
        least = 0;
        best = render({"into {}", id}, battle);
    });
    if (least > 0 && best == compass(heading)) {
        for (const Unit* enemy : Nearest(battle, unit.side, from))
            consider(enemy->pose.at, {"toward {}", Named{enemy->id}});
    }
    return best;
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
        const Unit* touched = enemy_near(battle, unit, *order.to, slack + Length{1});
        const Unit* near = touched != nullptr ? touched : enemy_near(battle, unit, *order.to, inches(3) + slack);
        party.marches = near == nullptr;
        party.what = party.marches
                         ? landmark_for(battle, unit, order.to->at)
                         : render({touched != nullptr ? "into contact with {}" : "up to {}", Named{near->id}}, battle);
        if (std::abs(party.heading.turn_to(order.to->facing)) > 45)
            party.what += fmt::format(", facing {}", compass(order.to->facing));
    }
    // Only the last thing that a unit is told may be shared, so that its orders stay in sequence.
    for (Party& other : std::views::reverse(parties_)) {
        const bool alike =
            other.what == party.what ||
            (party.marches && other.marches && !party.what.starts_with("into") && !other.what.starts_with("into"));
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
        if (party.run > Length{}) row.what = fmt::format("{} {}", to_text(to_the_inch(party.run)), row.what);
        if (party.marches && party.units.size() > 1 && party.formation && party.formation <= Formation::column)
            row.what += fmt::format(", in {}", key_of(formation_keys, *party.formation));
    }
    return rows;
}

}  // namespace adjutant
