#include "core/campaign/storage/format_1.h"

#include "core/campaign/storage/codecs.h"

namespace adjutant::campaign {
namespace {

template <class T>
void take(const stored::Json& json, const char* key, T& value) {
    value = stored::read<T>(json.at(key));
}

/// These strengths were part of the format, whatever the battle rules now say.
List<ForceId, Force> format_1_forces(const Theatre& theatre) {
    List<ForceId, Force> forces = forces_of(theatre);
    for (Force& force : forces) {
        for (Regiment& each : force.regiments) each.full = each.stands = {{each.type == "artillery" ? 2 : 4}};
    }
    return forces;
}

void take_force(const stored::Json& json, Force& force) {
    take(json, "at", force.at);
    take(json, "fate", force.fate);
    take(json, "busy", force.busy);
    take(json, "seen", force.seen);
    take(json.at("orders"), "to", force.orders.to);
    take(json.at("orders"), "leaves", force.orders.leaves);
    take(json.at("orders"), "supports", force.orders.supports);
    const auto stands = stored::read<std::vector<int>>(json.at("stands"));
    stored::require(stands.size() == force.regiments.size(), "a force has the wrong regiments");
    for (std::size_t i = 0; Regiment & each : force.regiments) {
        // No regiment both fought and rested in one step.
        const int change = stands[i] - each.stands.total();
        stored::require(stands[i] >= 0 && stands[i] <= each.full.total(), "a regiment has too many stands");
        (change < 0 ? each.lost : each.regained) += std::abs(change);
        each.stands = {{stands[i++]}};
    }
    stored::require(force.total(&Regiment::lost) == stored::read<int>(json.at("lost")) &&
                        force.total(&Regiment::regained) == stored::read<int>(json.at("regained")),
                    "a force's stands do not add up");
}

Contingent format_1_contingent(const stored::Json& json, const List<ForceId, Force>& forces) {
    const auto id = stored::read<ForceId>(json.at("force"));
    stored::require(forces.has(id), "a battle names a force that does not exist");
    const Force& force = forces[id];
    Contingent part{id, force.side, force.name, force.commander, stored::read<Arrival>(json.at("arrival"))};
    // Each is its place in the force, its number in that battle, and its stands brought, lost and returned.
    for (const std::vector<int>& troop : stored::read<std::vector<std::vector<int>>>(json.at("troops"))) {
        stored::require(troop.size() == 5 && troop[0] >= 0 && troop[0] < count_of(force.regiments),
                        "a battle's losses are out of range");
        const Regiment& regiment = force.regiments[static_cast<std::size_t>(troop[0])];
        part.troops.push_back(
            {regiment.number, UnitNumber(troop[1]), regiment.name, regiment.brigade, troop[2], troop[3], troop[4]});
    }
    return part;
}

Meeting format_1_meeting(const stored::Json& json, const List<ForceId, Force>& forces) {
    Meeting meeting;
    take(json, "turn", meeting.turn);
    take(json, "at", meeting.at);
    take(json, "holder", meeting.holder);
    take(json, "table", meeting.table);
    take(json, "fight", meeting.fight);
    take(json, "settled", meeting.settled);
    take(json, "winner", meeting.winner);
    take(json, "broke", meeting.broke);
    for (const stored::Json& part : json.at("contingents"))
        meeting.contingents.push_back(format_1_contingent(part, forces));
    return meeting;
}

}  // namespace

State read_format_1(std::string_view text, const State& before, const Theatre& theatre) {
    const stored::Json json = stored::parsed(text);
    State state{.forces = before.forces.empty() ? format_1_forces(theatre) : before.forces};
    take(json, "turn", state.turn);
    take(json, "stage", state.stage);
    take(json, "sealed", state.sealed);
    take(json, "computer", state.computer);
    take(json, "towns", state.towns);
    take(json, "burnt", state.burnt);
    take(json, "score", state.score);
    take(json, "winner", state.winner);
    stored::require(json.at("forces").size() == state.forces.size(), "its forces are not those of its map");
    for (const ForceId id : ids_of(state.forces)) take_force(json.at("forces").at(id.index()), state.forces[id]);
    for (const stored::Json& meeting : json.at("meetings"))
        state.meetings.push_back(format_1_meeting(meeting, state.forces));
    return state;
}

}  // namespace adjutant::campaign
