#include "core/rules/club/scene.h"

#include <algorithm>

#include "core/engine/rule_fault.h"
#include "core/model/nearby.h"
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

/// How many units of `side`, other than itself, are so near the unit and are `wanted`.
template <class Wanted>
int count_near(const Battle& battle, const Unit& unit, Side side, Length reach, Wanted wanted) {
    int count = 0;
    if (!mapped(battle, unit)) return count;
    each_unit_near(battle, side, Box{unit.pose.at, unit.pose.at}.grown(radius_of(battle, unit) + reach),
                   [&](const Unit& other) {
                       if (other.id != unit.id && closer_than(battle, unit, other, reach) && wanted(other)) ++count;
                   });
    return count;
}

/// Without the map, a leader who is on the table is taken to be at hand.
Length distance_to_leader(const Battle& battle, const Rules& rules, const Unit& unit) {
    Length least = inches(limits::table_inches);
    for (const Unit& other : battle.units) {
        if (other.side == unit.side && other.on_table() && rules.book.types[rules.type_of(other)].leader)
            least = std::min(least,
                             other.id != unit.id && mapped(battle, unit, other) ? gap(battle, unit, other) : Length{});
    }
    return least;
}

/// Two that face each other are front to front, even if each overlaps the other's corner.
bool is_outflanked(const Battle& battle, const Unit& unit, const Unit& enemy) {
    if (aspect_of(battle, unit, enemy) == Aspect::front) return false;
    const auto [aside, ahead] = relative_to(unit.pose, enemy.pose.at);
    const Size own = size_of(battle, unit);
    return std::abs(unit.pose.facing.turn_to(enemy.pose.facing)) < 150 || ahead < own.depth / 2 ||
           std::max(aside, -aside) > (own.width + size_of(battle, enemy).width) / 2;
}

bool is_so(const Scene& scene, const Name& name, const Unit& unit) {
    const Battle& battle = scene.battle;
    const auto is_high = [&](const Unit& each) { return ground_of(battle, each).has(TerrainKind::ridge); };
    switch (name.is) {
    case Is::of_type: return scene.rules.type_of(unit) == name.index;
    case Is::active: return unit.side == activation::acting_side(battle, *scene.rules.declared);
    case Is::activated: return activation::stage_of(unit) != activation::Stage::waiting;
    case Is::cover: return in_cover(scene.battle, unit);
    case Is::flank: return is_outflanked(battle, unit, scene.party(other_than(name.party)));
    case Is::rear: return aspect_of(battle, unit, scene.party(other_than(name.party))) == Aspect::rear;
    case Is::uphill: return is_high(unit) && (scene.target == nullptr || !is_high(scene.party(other_than(name.party))));
    case Is::rough: return ground_of(battle, unit).has_any(rough_ground);
    case Is::second_rank:
        return count_near(battle, unit, unit.side, slack * 2, [&](const Unit& other) {
                   return other.type == unit.type && aspect_of(battle, unit, other) == Aspect::rear;
               }) > 0;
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
        const auto count = [&](const char* word, const Phrase& what, int most) {
            return step_.count({{word, unit.id}, unit.side, what}, rounded_down(scene_.value(name)), most, known(name));
        };
        constexpr int most_neighbours = 8;
        switch (name.is) {
        case Is::distance: return distance().in_inches();
        case Is::cover:
            if (name.party == Party::unit && scene_.target != nullptr)
                return ask("cover", {"{} is in cover", unit.id}, known(name));
            return observe_ground(step_, unit, any_cover, from_map_).has_any(cover_ground) ? 1 : 0;
        case Is::flank:
            return ask("flank", {"{} is taken in flank or rear", unit.id},
                       {from_map_ || name.party == Party::unit, 'S'});
        case Is::rear:
            return ask("rear", {"{} is taken in the rear", unit.id},
                       name.party == Party::unit ? Known{true} : known(name));
        case Is::moved: return ask("moved", {"{} has moved", unit.id}, known(name));
        case Is::charged: return ask("charged", {"{} has charged", unit.id}, known(name));
        case Is::engaged: return ask("engaged", {"{} is in contact", unit.id}, known(name));
        case Is::uphill: return ask("uphill", {"{} is uphill", unit.id}, known(name));
        case Is::rough: return ask("rough", {"{} is in rough ground", unit.id}, known(name));
        case Is::second_rank: return ask("second_rank", {"{} has a second rank", unit.id}, known(name));
        case Is::overlaps: return count("overlaps", {"Other enemies that touch {}", unit.id}, most_neighbours);
        case Is::supports:
            return count("supports", {"Free friends within {} of {}", scene_.rules.book.support_range, unit.id},
                         most_neighbours);
        case Is::leader_distance:
            return step_
                .measure({{"leader", unit.id}, unit.side, {"From {} to its nearest leader", unit.id}},
                         Measure().length(scene_.value(name)), known(name))
                .in_inches();
        default:
            const book::Action& action = scene_.rules.book.actions[which_];
            const book::Fact& fact = action.ask[name.index];
            const char* word = scene_.rules.per_action[which_].fact_words[name.index].c_str();
            const std::string_view question = fact.question;
            const Phrase what = action.is_two_sided() ? Phrase{"{}: {}", unit.id, question} : Phrase{"{}", question};
            return fact.most > 1 ? count(word, what, fact.most) : ask(word, what, known(name));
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
        const bool decides = action_.when && std::ranges::count(action_.when->needs, name) > 0 &&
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
    std::string_view keys_ = "TMQRXZFP;=*%&@";
};

}  // namespace

int Thrown::value(Is is) const {
    return is == Is::score ? score() : is == Is::own ? own : is == Is::theirs ? theirs : is == Is::tops ? tops : ones;
}

std::span<const UnitId> Scene::friends() const {
    return parties == nullptr ? std::span<const UnitId>()
                              : std::span(turned ? parties->defenders : parties->attackers).subspan(1);
}

double Scene::value(Name name) const {
    if (name.is_thrown()) return thrown.value(name.is);
    if (name.is == Is::in_state) return value({Is::state, name.party, name.index}) == name.value ? 1 : 0;
    if (name.all && std::ranges::count(given, turned ? name.turned() : name, &Given::name) == 0) {
        name.all = false;
        double sum = value(name);
        for (const UnitId id : friends()) sum += Scene{battle, rules, battle[id]}.value(name);
        return sum;
    }
    if (turned) name = name.turned();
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
    case Is::type: return static_cast<double>(rules.type_of(whose));
    case Is::state: return whose.counters.slots[rules.per_state[name.index].slot];
    case Is::overlaps:
        return count_near(battle, whose, enemy_of(whose.side), slack,
                          [&](const Unit& other) { return &other != &unit && &other != target; });
    case Is::supports:
        return count_near(battle, whose, whose.side, rules.book.support_range + slack,
                          [&](const Unit& other) { return touched_by(battle, other) == nullptr; });
    case Is::leader_distance: return distance_to_leader(battle, rules, whose).in_inches();
    case Is::distance: return distance_in(*this).in_inches();
    default: return is_so(*this, name, whose) ? 1 : 0;
    }
}

std::optional<double> Scene::exact(const book::Phrasing& phrasing) const {
    return phrasing.exact([this](const Name& name) { return value(name); });
}

std::optional<int> Scene::number(const Formula& formula) const {
    const std::optional<double> result = exact(formula);
    if (!result) return std::nullopt;
    const int whole = rounded_down(*result);
    return whole >= formula.least && whole <= formula.greatest ? std::optional(whole) : std::nullopt;
}

int Scene::sure(const Formula& formula) const {
    const std::optional<int> result = number(formula);
    if (!result) throw RuleFault(formula.complaint);
    return *result;
}

std::optional<Adjustment> Scene::adjustment(const book::BoundModifier& modifier) const {
    const int count =
        holds(modifier.when) ? std::clamp(sure(modifier.per, 1), -book::most::boxes, book::most::boxes) : 0;
    if (count == 0 || (count < 0 && modifier.how != Adjustment::How::add)) return std::nullopt;
    if (!modifier.by) return Adjustment{modifier.how, static_cast<double>(count)};
    sure(*modifier.by);
    const double by = *exact(*modifier.by);
    if (modifier.how == Adjustment::How::add)
        return by == 0 ? std::nullopt : std::optional(Adjustment{modifier.how, by * count});
    double factor = 1;
    for (int times = 0; times < count; ++times) factor *= by;
    return Adjustment{modifier.how, factor};
}

std::vector<Adjustment> Scene::adjustments(std::span<const book::BoundModifier> modifiers, book::Changes on) const {
    std::vector<Adjustment> all;
    for (const book::BoundModifier& modifier : modifiers) {
        if (const auto one = modifier.on == on ? adjustment(modifier) : std::nullopt) all.push_back(*one);
    }
    return all;
}

Length Scene::whole_move() const {
    const Length usual =
        rules.move ? inches(std::max(0, sure(*rules.move))) : rules.book.types[rules.type_of(unit)].move;
    if (rules.move_modifiers.empty()) return usual;
    const double far = adjusted(usual.in_inches(), adjustments(rules.move_modifiers, book::Changes::the_throw));
    return Measure().length(std::clamp<double>(far, 0, book::most::inches));
}

std::vector<Given> passed_on(std::span<const Given> given, Party party) {
    std::vector<Given> kept;
    for (const auto& [name, value] : given) {
        if (name.is != Is::fact) kept.push_back({party == Party::unit ? name : name.turned(), value});
    }
    return kept;
}

std::vector<Given> observe(Step& step, const Scene& scene, BookAction which, bool from_map) {
    Observer observer(step, scene, which, from_map);
    std::vector<Given> seen;
    for (const Name& name : scene.rules.actions[which].seen) seen.push_back({name, observer.observe(name)});
    // The rear counts as a flank too.
    for (Given& each : seen) {
        const auto rear = std::ranges::find(seen, Name(Is::rear, each.name.party), &Given::name);
        if (each.name.is == Is::flank && rear != seen.end()) each.value = std::max(each.value, rear->value);
    }
    return seen;
}

}  // namespace adjutant::club
