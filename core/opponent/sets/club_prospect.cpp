#include "core/opponent/sets/club_prospect.h"

#include <algorithm>

#include "core/model/nearby.h"

namespace adjutant::club {
namespace {

/// Its worth once the unit has had whatever order or change of state its `when` calls for.
std::optional<double> worth_when_ready(const Scene& scene, BookAction which) {
    constexpr std::size_t most_tried = 3;
    const std::optional<Formula>& when = scene.rules.actions[which].when;
    if (!when || scene.number(*when) != 0) return expected_worth(scene, which);
    std::vector<Given> changes;
    for (const Name& name : when->needs) {
        if (name.party != Party::unit || changes.size() == most_tried) continue;
        const bool is_so = scene.value(name) != 0;
        if (name.is == Name::Is::track && scene.rules.tracks[name.index].clears)
            changes.push_back({name, is_so ? 0.0 : 1.0});
        if (name.is == Name::Is::in_state)
            changes.push_back({{Name::Is::state, name.party, name.index},
                               !is_so            ? name.value
                               : name.value == 0 ? 1.0
                                                 : 0.0});
    }
    for (unsigned chosen = 1; chosen < 1U << changes.size(); ++chosen) {
        std::vector<Given> ready;
        for (std::size_t i = 0; i < changes.size(); ++i) {
            if ((chosen >> i & 1U) != 0) ready.push_back(changes[i]);
        }
        ready.insert(ready.end(), scene.given.begin(), scene.given.end());
        if (const auto worth = expected_worth(scene.supposing(ready), which)) return worth;
    }
    return std::nullopt;
}

}  // namespace

double Prospect::shooting(const Unit& unit, const Unit& enemy, Length range, Ground ground) const {
    return std::max(0.0, best(unit, enemy,
                              {{{Name::Is::distance}, std::max(range, inches(1)).in_inches()},
                               {{Name::Is::cover, Party::target}, ground.has_any(cover_ground) ? 1.0 : 0},
                               {{Name::Is::engaged}, 0},
                               {{Name::Is::moved}, 0}},
                              std::max(range, Length{1}))
                             .value_or(0));
}

std::optional<double> Prospect::charging(const Unit& unit, const Unit& enemy, Ground ground) const {
    return best(unit, enemy,
                {{{Name::Is::distance}, 0},
                 {{Name::Is::cover, Party::target}, ground.has_any(cover_ground) ? 1.0 : 0},
                 {{Name::Is::flank, Party::unit}, 0},
                 {{Name::Is::rear, Party::unit}, 0},
                 {{Name::Is::engaged}, 1},
                 {{Name::Is::moved}, 1},
                 {{Name::Is::charged}, 1}},
                {});
}

Length Prospect::best_range(const Unit& unit, const Unit& enemy) const {
    int furthest = 0;
    for (const BoundAction& action : rules_.actions) {
        if (action.reach)
            furthest = std::max(furthest, Scene{battle_, rules_, unit, &enemy}.number(*action.reach).value_or(0));
    }
    std::array<double, 3> harm{};
    const auto range = [&](std::size_t third) { return inches(furthest) * static_cast<int>(3 - third) / 3; };
    for (std::size_t third = 0; furthest > 0 && third < harm.size(); ++third)
        harm[third] = shooting(unit, enemy, range(third), {});
    for (std::size_t third = 0; third < harm.size(); ++third) {
        if (harm[third] > 0 && 2 * harm[third] >= std::ranges::max(harm)) return range(third);
    }
    return {};
}

double Prospect::striking_now(const Unit& unit) const {
    double most = 0;
    for (const Unit* enemy : Nearest(battle_, unit.side, unit.pose.at)) {
        const Scene scene{battle_, rules_, unit, enemy, given_};
        for (BookAction which = 0; which < rules_.actions.size(); ++which) {
            const book::Action& written = rules_.book.actions[which];
            const bool waits = written.by == book::TakenBy::reaction && written.on == book::Trigger::moved;
            if (!rules_.actions[which].reach || !(waits || written.is_ordered())) continue;
            const Length reach = inches(std::max(0, scene.number(*rules_.actions[which].reach).value_or(0))) + slack;
            if (!closer_than(battle_, unit, *enemy, waits ? reach + move_left(battle_, rules_, *enemy) : reach))
                continue;
            if (written.role == Role::fire && !waits && !sees(battle_, unit, *enemy)) continue;
            most = std::max(most, expected_worth(scene, which).value_or(0) / (waits ? 2 : 1));
        }
    }
    return most;
}

double Prospect::danger(const Unit& unit) const {
    const std::vector<Given> given = passed_on(given_, Party::target);
    const Prospect theirs(battle_, rules_, given);
    const Ground ground = ground_of(battle_, unit);
    double most = 0;
    for (const Unit* enemy : Nearest(battle_, unit.side, unit.pose.at)) {
        const Length apart = gap(battle_, unit, *enemy);
        most = std::max(most, theirs.shooting(*enemy, unit, apart, ground));
        if (apart <= rules_.book.types[rules_.type_of(*enemy)].move)
            most = std::max(most, theirs.charging(*enemy, unit, ground).value_or(0));
    }
    return most;
}

/// Of the actions that reach so far, or with no `range` of those that need contact.
std::optional<double> Prospect::best(const Unit& unit, const Unit& enemy, std::vector<Given> given,
                                     Length range) const {
    given.insert(given.end(), given_.begin(), given_.end());
    const Scene scene{battle_, rules_, unit, &enemy, given};
    std::optional<double> most;
    for (BookAction which = 0; which < rules_.actions.size(); ++which) {
        const std::optional<Formula>& formula = rules_.actions[which].reach;
        if (!formula || !rules_.book.actions[which].is_ordered()) continue;
        const Length reach = inches(scene.number(*formula).value_or(-1));
        const bool serves =
            range > Length{} ? reach >= range : reach == Length{} && rules_.book.actions[which].role != Role::fire;
        if (serves) most = std::max(most, worth_when_ready(scene, which));
    }
    return most;
}

}  // namespace adjutant::club
