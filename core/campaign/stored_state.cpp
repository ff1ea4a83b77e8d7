#include <algorithm>
#include <set>
#include <tuple>

#include "core/campaign/state.h"
#include "core/history/json_values.h"
#include "core/model/limits.h"

// These names are the file format. They lie in the namespace of their types, where the codecs find them.
namespace adjutant::campaign {

constexpr const auto& keys_for(Fate /*tag*/) {
    return fate_keys;
}
constexpr const auto& keys_for(Arrival /*tag*/) {
    return arrival_keys;
}
constexpr const auto& keys_for(Settled /*tag*/) {
    return settled_keys;
}
constexpr const auto& keys_for(Stage /*tag*/) {
    return stage_keys;
}

template <class Member>
constexpr std::pair<const char*, Member> field(const char* key, Member member) {
    return {key, member};
}

constexpr auto fields_of(const March* /*tag*/) {
    return std::tuple(field("to", &March::to), field("leaves", &March::leaves), field("supports", &March::supports));
}
constexpr auto fields_of(const Sighting* /*tag*/) {
    return std::tuple(field("at", &Sighting::at), field("turn", &Sighting::turn), field("stands", &Sighting::stands));
}
constexpr auto fields_of(const Force* /*tag*/) {
    return std::tuple(field("at", &Force::at), field("fate", &Force::fate), field("stands", &Force::stands),
                      field("lost", &Force::lost), field("regained", &Force::regained), field("orders", &Force::orders),
                      field("busy", &Force::busy), field("seen", &Force::seen));
}
constexpr auto fields_of(const Contingent* /*tag*/) {
    return std::tuple(field("force", &Contingent::force), field("arrival", &Contingent::arrival),
                      field("troops", &Contingent::troops));
}
constexpr auto fields_of(const Meeting* /*tag*/) {
    return std::tuple(field("turn", &Meeting::turn), field("at", &Meeting::at), field("holder", &Meeting::holder),
                      field("contingents", &Meeting::contingents), field("table", &Meeting::table),
                      field("fight", &Meeting::fight), field("settled", &Meeting::settled),
                      field("winner", &Meeting::winner), field("broke", &Meeting::broke));
}
constexpr auto fields_of(const State* /*tag*/) {
    return std::tuple(field("turn", &State::turn), field("stage", &State::stage), field("sealed", &State::sealed),
                      field("computer", &State::computer), field("forces", &State::forces),
                      field("towns", &State::towns), field("burnt", &State::burnt), field("meetings", &State::meetings),
                      field("score", &State::score), field("winner", &State::winner));
}

}  // namespace adjutant::campaign

namespace adjutant::stored {

template <class T>
    requires requires(const T* tag) { fields_of(tag); }
struct Codec<T> {
    static Json write(const T& value) {
        Json json;
        std::apply([&](auto... each) { ((json[each.first] = stored::write(value.*each.second)), ...); },
                   fields_of(&value));
        return json;
    }
    static T read(const Json& json) {
        T value;
        const auto fill = [&]<class Member>(const char* key, Member& member) {
            member = stored::read<Member>(json.at(key));
        };
        std::apply([&](auto... each) { (fill(each.first, value.*each.second), ...); }, fields_of(&value));
        return value;
    }
};

template <>
struct Codec<campaign::Square> {
    static Json write(campaign::Square square) { return name_of(square); }
    static campaign::Square read(const Json& json) {
        const auto square = campaign::square_named(json.get<std::string>());
        require(square.has_value(), "a square has no such name");
        return *square;
    }
};

template <class Key, class T>
struct Codec<List<Key, T>> : Codec<std::vector<T>> {
    static List<Key, T> read(const Json& json) {
        const std::vector<T> values = Codec<std::vector<T>>::read(json);
        return {values.begin(), values.end()};
    }
};

template <>
struct Codec<PerSide<bool>> : AsList<PerSide<bool>, &PerSide<bool>::first, &PerSide<bool>::second> {};
template <>
struct Codec<campaign::Troop> : AsList<campaign::Troop, &campaign::Troop::regiment, &campaign::Troop::number,
                                       &campaign::Troop::stands, &campaign::Troop::lost, &campaign::Troop::returned> {};

}  // namespace adjutant::stored

namespace adjutant::campaign {
namespace {

using stored::require;

void check_force(const Force& force, const ForcePlan& plan, const Country& country) {
    require(country.holds(force.at) && country.holds(force.orders.to.value_or(force.at)) &&
                (!force.seen || country.holds(force.seen->at)),
            "a force is off the map");
    require(force.stands.size() == plan.regiments.size(), "a force has the wrong regiments");
    for (std::size_t i = 0; i < force.stands.size(); ++i)
        require(force.stands[i] >= 0 && force.stands[i] <= plan.regiments[i].stands, "a regiment has too many stands");
    require(force.strength() == plan.full_strength() - force.lost + force.regained, "a force's stands do not add up");
    require(!force.on_map() || force.strength() > 0, "a force has no stands");
    require(!force.orders.leaves || plan.side == invader, "a defender has orders to leave");
}

/// `engaged` gathers the regiments of the meetings that are still open.
void check_meeting(const Meeting& meeting, const State& state, const Theatre& theatre,
                   std::set<std::pair<ForceId, int>>& engaged) {
    require(theatre.country.holds(meeting.at), "a battle is off the map");
    require(meeting.turn >= 1 && meeting.turn <= state.turn, "a battle's turn is out of range");
    PerSide<bool> present;
    for (const Contingent& part : meeting.contingents) {
        require(state.forces.has(part.force) && !part.troops.empty(), "a battle names a force that does not exist");
        const Force& force = state.forces[part.force];
        if (part.arrival == Arrival::present) present[theatre.forces[part.force].side] = true;
        require(part.troops.size() <= force.stands.size(), "a battle has too many regiments");
        for (const Troop& troop : part.troops) {
            require(troop.regiment >= 0 && troop.regiment < count_of(force.stands) && troop.returned >= 0 &&
                        troop.returned <= troop.lost && troop.lost <= troop.stands && troop.stands <= limits::stands,
                    "a battle's losses are out of range");
            require(!meeting.open() || (engaged.emplace(part.force, troop.regiment).second && force.on_map() &&
                                        troop.stands == force.stands[static_cast<std::size_t>(troop.regiment)]),
                    "a battle's regiments are not those of its forces");
        }
    }
    require(present.first && present.second, "a battle has only one side");
}

void check_state(const State& state, const Theatre& theatre) {
    require(state.turn >= 1 && state.turn <= theatre.rules.turns, "its turn is out of range");
    require(state.forces.size() == theatre.forces.size() && state.towns.size() == theatre.country.towns.size() &&
                state.burnt.size() == theatre.country.depots.size(),
            "its forces, towns or depots are not those of its map");
    for (const ForceId id : ids_of(state.forces)) check_force(state.forces[id], theatre.forces[id], theatre.country);
    std::set<std::pair<ForceId, int>> engaged;
    for (const Meeting& meeting : state.meetings) check_meeting(meeting, state, theatre, engaged);
    require(engaged.empty() != (state.stage == Stage::battles), "its battles do not match its stage");
}

}  // namespace

std::string state_text(const State& state) {
    return stored::text_of(stored::write(state));
}

State read_state(std::string_view text, const Theatre& theatre) {
    try {
        auto state = stored::read<State>(stored::parsed(text));
        check_state(state, theatre);
        return state;
    } catch (const stored::Json::exception&) {
        throw InputError("a value is missing or malformed");
    }
}

}  // namespace adjutant::campaign
