#include "core/rules/club/scene.h"

#include <algorithm>

#include "core/engine/rule_fault.h"
#include "core/rules/common/fights.h"
#include "core/rules/common/sighting.h"

namespace adjutant::club {
namespace {

using Is = Name::Is;

/// To the target, or else to the nearest enemy. Contact is 0, though the map may leave a hair between the counters.
Length distance_in(const Scene& scene) {
    const Unit& unit = scene.unit;
    const bool on_map = mapped(scene.battle, unit);
    const Unit* enemy =
        scene.target != nullptr || !on_map ? scene.target : nearest_enemy(scene.battle, unit.side, unit.pose.at);
    if (on_map && enemy == nullptr) return inches(limits::table_inches);
    if (!on_map || !enemy->placed) return unit.glance ? unit.glance->range : inches(1);
    const Length apart = gap(scene.battle, unit, *enemy);
    return apart <= slack ? Length{} : apart;
}

bool in_cover(const Battle& battle, const Unit& unit) {
    const bool remembered = !believed(battle, unit) && unit.said_to_be_in;
    return (remembered ? Ground{*unit.said_to_be_in} : ground_of(battle, unit)).has_any(cover_ground);
}

bool is_so(const Scene& scene, const Name& name, const Unit& unit) {
    switch (name.is) {
    case Is::of_type: return scene.rules.type_of(unit) == name.index;
    case Is::active: return unit.side == scene.battle.active;
    case Is::cover: return in_cover(scene.battle, unit);
    case Is::flank: return aspect_of(scene.battle, unit, scene.party(other_than(name.party))) != Aspect::front;
    case Is::moved: return unit[moved] != 0;
    case Is::charged: return unit[foe] != 0;
    case Is::engaged: return touched_by(scene.battle, unit) != nullptr;
    default: return false;
    }
}

/// Puts the questions of one action, and gives each presumed answer a key of its own while they last.
class Observer {
public:
    Observer(Step& step, const Scene& scene, BookAction which, bool from_map)
        : step_(step), scene_(scene), which_(which), action_(scene.rules.actions[which]), from_map_(from_map) {}

    double observe(const Name& name) {
        const Unit& unit = scene_.party(name.party);
        const auto ask = [&](const char* word, const Phrase& what, Known known) {
            return step_.observe({{word, unit.id}, unit.side, what}, scene_.value(name) != 0, known) ? 1 : 0;
        };
        switch (name.is) {
        case Is::distance: return distance().in_inches();
        case Is::cover:
            if (name.party == Party::unit && scene_.target != nullptr)
                return ask("cover", {"{} is in cover", unit.id}, known(name));
            return observe_ground(step_, unit, any_cover, from_map_).has_any(cover_ground) ? 1 : 0;
        case Is::flank:
            return ask("flank", {"{} is taken in flank or rear", unit.id},
                       {from_map_ || name.party == Party::unit, 'S'});
        case Is::moved: return ask("moved", {"{} has moved", unit.id}, known(name));
        case Is::charged: return ask("charged", {"{} has charged", unit.id}, known(name));
        case Is::engaged: return ask("engaged", {"{} is in contact", unit.id}, known(name));
        default:
            const std::string_view question = scene_.rules.book.actions[which_].ask[name.index].question;
            const bool of_both = scene_.rules.book.actions[which_].kind == book::ThrowKind::opposed;
            return ask(scene_.rules.per_action[which_].fact_words[name.index].c_str(),
                       of_both ? Phrase{"{}: {}", unit.id, question} : Phrase{"{}", question}, known(name));
        }
    }

private:
    Length distance() const {
        const bool in_contact = action_.reach && scene_.number(*action_.reach) == 0;
        const Unit& unit = scene_.unit;
        return step_.measure({{"range", unit.id},
                              unit.side,
                              scene_.target != nullptr ? Phrase{"The range from {} to {}", unit.id, scene_.target->id}
                                                       : Phrase{"How far is {} from the nearest enemy?", unit.id}},
                             in_contact ? Length{} : distance_in(scene_), {from_map_ || in_contact});
    }

    Known known(const Name& name) {
        if (from_map_ && name.is != Is::fact) return {true};
        // To presume what would rule the action out would leave no chance to say otherwise.
        const bool decides = action_.when && std::ranges::count(action_.when->names, name) > 0 &&
                             scene_.number(*action_.when).value_or(0) == 0;
        if (decides || keys_.empty()) return {};
        const char key = keys_.front();
        keys_.remove_prefix(1);
        return {false, key};
    }

    Step& step_;
    const Scene& scene_;
    BookAction which_;
    const BoundAction& action_;
    bool from_map_;
    std::string_view keys_ = "TMQRXZ";
};

}  // namespace

double Scene::value(Name name) const {
    if (turned && name.is != Is::distance) name.party = other_than(name.party);
    if (const auto said = std::ranges::find(given, name, &Given::name); said != given.end()) return said->value;
    const Unit& whose = party(name.party);
    switch (name.is) {
    case Is::stat: {
        const auto own = std::ranges::find(whose.stats, rules.stats[name.index], &Stat::name);
        return own != whose.stats.end() ? own->value : rules.type_stats[rules.type_of(whose)][name.index];
    }
    case Is::track: {
        const int* track = track_of(battle, rules, name.index, whose);
        return track != nullptr ? *track : rules.book.tracks[name.index].start;
    }
    case Is::stands: return whose.stands.total();
    case Is::lost: return whose.lost.total();
    case Is::in_zone: return whose.in_zone.total();
    case Is::move: return rules.book.types[rules.type_of(whose)].move.in_inches();
    case Is::grade: return static_cast<int>(whose.grade) - static_cast<int>(Grade::regular);
    case Is::bound: return battle.bound;
    case Is::score: return score;
    case Is::distance: return distance_in(*this).in_inches();
    default: return is_so(*this, name, whose) ? 1 : 0;
    }
}

std::optional<double> Scene::exact(const book::Phrasing& phrasing) const {
    std::array<double, book::Expression::most_names> values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::ranges::transform(phrasing.names, values.begin(), [this](const Name& name) { return value(name); });
    return phrasing.expression.value(std::span(values).first(phrasing.names.size()));
}

std::optional<int> Scene::number(const Formula& formula) const {
    const std::optional<double> result = exact(formula);
    if (!result) return std::nullopt;
    const int whole = book::rounded_down(*result);
    return whole >= formula.least && whole <= formula.greatest ? std::optional(whole) : std::nullopt;
}

int Scene::sure(const Formula& formula) const {
    const std::optional<int> result = number(formula);
    if (!result) throw RuleFault(formula.complaint);
    return *result;
}

std::vector<Given> observe(Step& step, const Scene& scene, BookAction which, bool from_map) {
    Observer observer(step, scene, which, from_map);
    std::vector<Given> seen;
    for (const Name& name : scene.rules.actions[which].seen) seen.push_back({name, observer.observe(name)});
    return seen;
}

}  // namespace adjutant::club
