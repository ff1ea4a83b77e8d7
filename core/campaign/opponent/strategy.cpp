#include "core/campaign/opponent/strategy.h"

#include <algorithm>

#include "core/campaign/rules/thrower.h"
#include "core/campaign/rules/turn.h"
#include "core/engine/dice/dice.h"

namespace adjutant::campaign {
namespace {

/// Something that one force might do, and what that is worth.
struct Aim {
    March orders;
    int worth = 0;
};

/// Pairs forces with aims, the best pair first. An aim is worth less the longer it takes, and less to each further
/// force that is sent to it. A throw on every worth keeps the computer from being predictable.
class Strategist {
public:
    Strategist(const Theatre& theatre, const View& view, std::uint64_t seed)
        : country_(theatre.country),
          rules_(theatre.rules),
          view_(view),
          side_(*view.viewer.side()),
          turns_left_(theatre.rules.turns - view.turn + 1),
          dice_(seed, stream_for(view.turn, side_ == invader ? "first orders" : "second orders")) {
        for (const ForceView& enemy : view.sides[enemy_of(side_)].forces) {
            if (view.turn - enemy.seen_in.value_or(0) <= freshness) enemies_.push_back(&enemy);
        }
    }

    std::map<ForceId, March> orders() {
        std::vector<std::pair<ForceId, Aim>> choices;
        for (const ForceView& force : view_.sides[side_].forces) {
            if (!force.on_map()) continue;
            choices.emplace_back(force.id, Aim{{}, 1});
            for (Aim& aim : side_ == invader ? raids(force) : defences(force)) {
                aim.worth = aim.worth * prospects(force, aim.orders) / 100 * (85 + dice_.roll(30)) / 100;
                choices.emplace_back(force.id, aim);
            }
        }
        std::map<ForceId, March> given;
        while (!choices.empty()) {
            const auto best = std::ranges::max(choices, {}, [](const auto& choice) { return choice.second.worth; });
            March& orders = given[best.first] = best.second.orders;
            if (rules_.has_stances()) orders.stance = stance_for(*view_.force(best.first), orders);
            std::erase_if(choices, [&](const auto& choice) { return choice.first == best.first; });
            for (auto& [force, aim] : choices) {
                if (aim.orders.to && aim.orders.to == best.second.orders.to) aim.worth /= 2;
            }
        }
        return given;
    }

private:
    static constexpr int freshness = 2;  ///< A sighting older than this many turns is ignored.
    static constexpr int memory = 3;     ///< For so many turns it remembers where it was beaten.
    static constexpr int hopeless = 70;  ///< It does not attack with under this percentage of the enemy's stands.
    static constexpr int point = 1200;

    int enemy_stands_at(Square square) const {
        int stands = 0;
        for (const ForceView* enemy : enemies_) stands += enemy->at == square ? enemy->stands : 0;
        return stands;
    }

    /// Its own stands, and a share of those that are near enough to come up.
    int stands_against(const ForceView& force, Square square) const {
        int stands = force.stands;
        for (const ForceView& other : view_.sides[side_].forces) {
            if (other.id == force.id || !other.on_map()) continue;
            const int away = squares_between(other.at, square);
            stands += away <= 1 ? other.stands : away == 2 ? other.stands / 2 : 0;
        }
        return stands;
    }

    /// Whether this force has lately had the worst of a meeting with an enemy who is now in that square.
    bool was_beaten_by(const ForceView& force, Square square) const {
        return std::ranges::any_of(view_.meetings, [&](const Meeting& meeting) {
            const auto was_there = [&](ForceId id) {
                return std::ranges::count(meeting.contingents, id, &Contingent::force) > 0;
            };
            return view_.turn - meeting.turn <= memory && meeting.winner.value_or(defender) != side_ &&
                   was_there(force.id) && std::ranges::any_of(enemies_, [&](const ForceView* enemy) {
                       return enemy->at == square && was_there(enemy->id);
                   });
        });
    }

    /// How much of an aim's worth is left, in percent, by the worst enemy that is known to stand in the way.
    int prospects(const ForceView& force, const March& orders) const {
        int worst = 100;
        for (const Path& march : route_of(country_, force.at, orders)) {
            for (const Square square : march) {
                const int enemy = enemy_stands_at(square);
                if (enemy == 0) continue;
                // It takes twice the strength to try again what has just failed.
                const int odds = 100 * stands_against(force, square) / enemy / (was_beaten_by(force, square) ? 2 : 1);
                worst = std::min(worst, odds < hopeless ? 0 : odds * odds / 100);
            }
        }
        return worst;
    }

    /// It stands to guard a depot, unless it could be overrun there. Anywhere else it fights only on fair terms.
    Stance stance_for(const ForceView& force, const March& orders) const {
        const auto depot = site_at(country_.depots, force.at);
        if (side_ != defender || orders.to.value_or(force.at) != force.at || !depot || view_.burnt[*depot])
            return Stance::withdraw;
        int near = 0;
        for (const ForceView* enemy : enemies_) near += squares_between(enemy->at, force.at) <= 2 ? enemy->stands : 0;
        return near < 2 * force.stands ? Stance::hold : Stance::withdraw;
    }

    /// Adds a march to `to`, if it and `turns_there` more fit in the campaign.
    void weigh(std::vector<Aim>& aims, const ForceView& force, Square to, int worth, int turns_there = 0) const {
        const std::optional<int> turns = country_.turns_between(force.at, to);
        if (!turns || *turns + turns_there > turns_left_) return;
        aims.push_back({{.to = to}, worth / (*turns + 1)});
    }

    std::vector<Aim> raids(const ForceView& force) const {
        std::vector<Aim> aims;
        for (std::size_t i = 0; i < view_.burnt.size(); ++i) {
            if (!view_.burnt[i]) weigh(aims, force, country_.depots[i].at, rules_.depot_points * point, 1);
        }
        for (std::size_t i = 0; i < view_.towns.size(); ++i) {
            if (view_.towns[i] != invader) weigh(aims, force, country_.towns[i].at, rules_.town_points * point);
        }
        if (const std::optional<Square> edge = country_.way_south(force.at)) {
            // The edge will keep, so it is worth little until time runs short.
            const int spare = turns_left_ - *country_.turns_between(force.at, *edge) - 1;
            if (spare >= 0) aims.push_back({{.leaves = true}, rules_.exit_points * point / (spare * 2 + 1)});
        }
        return aims;
    }

    /// How soon the nearest enemy could be there. Enemies that have not been seen are taken to be in the north.
    int turns_to_threat(Square square) const {
        int least = square.y / 2 + 2;
        for (const ForceView* enemy : enemies_)
            least = std::min(least, country_.turns_between(enemy->at, square).value_or(least));
        return least;
    }

    std::vector<Aim> defences(const ForceView& force) const {
        std::vector<Aim> aims;
        for (std::size_t i = 0; i < view_.burnt.size(); ++i) {
            const Square at = country_.depots[i].at;
            if (!view_.burnt[i]) weigh(aims, force, at, rules_.depot_points * point * 2 / (turns_to_threat(at) + 2));
        }
        for (std::size_t i = 0; i < view_.towns.size(); ++i) {
            if (view_.towns[i] == invader) weigh(aims, force, country_.towns[i].at, rules_.town_points * point);
        }
        for (const ForceView* enemy : enemies_) {
            if (force.stands > enemy_stands_at(enemy->at)) weigh(aims, force, enemy->at, rules_.exit_points * point);
        }
        return aims;
    }

    const Country& country_;
    const Rules& rules_;
    const View& view_;
    Side side_;
    int turns_left_;
    Dice dice_;
    std::vector<const ForceView*> enemies_;
};

}  // namespace

std::map<ForceId, March> computer_orders(const Theatre& theatre, const View& view, std::uint64_t seed) {
    return Strategist(theatre, view, seed).orders();
}

}  // namespace adjutant::campaign
