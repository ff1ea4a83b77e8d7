#include "core/campaign/view.h"

#include <algorithm>

#include "core/campaign/campaign.h"
#include "core/campaign/turn.h"

namespace adjutant::campaign {
namespace {

bool is_fighting(const State& state, ForceId id) {
    return std::ranges::any_of(state.meetings, [&](const Meeting& meeting) {
        return meeting.open() && std::ranges::count(meeting.contingents, id, &Contingent::force) > 0;
    });
}

void add_forces(View& view, const Theatre& theatre, const State& state) {
    PerSide<int> count;
    for (const ForceId id : ids_of(state.forces)) {
        const Force& force = state.forces[id];
        const Side side = theatre.forces[id].side;
        ForceView known{id, ++count[side], theatre.forces[id].name, force.fate};
        if (view.viewer.knows(side)) {
            known.at = force.at;
            known.stands = force.strength();
            known.regiments = force.stands;
            known.lost = force.lost;
            known.regained = force.regained;
            known.orders = force.orders;
            known.fighting = is_fighting(state, id);
            if (force.on_map()) known.route = route_of(theatre.country, force.at, force.orders);
        } else if (force.seen && view.viewer.knows(enemy_of(side))) {
            known.at = force.seen->at;
            known.stands = force.seen->stands;
            known.seen_in = force.seen->turn;
        } else {
            continue;
        }
        view.sides[side].forces.push_back(std::move(known));
    }
}

/// Both sides were at every battle, so all of it is known but what happened in their camps afterwards.
Meeting known_of(const Meeting& meeting, const Theatre& theatre, Viewer viewer) {
    Meeting known{meeting.turn, meeting.at, meeting.holder};
    // A battle's own number would tell how many orders the enemy has given.
    if (meeting.fight) known.fight = FightId();
    known.settled = meeting.settled;
    known.winner = meeting.winner;
    known.broke = meeting.broke;
    for (const Contingent& part : meeting.contingents) {
        const bool own = viewer.knows(theatre.forces[part.force].side);
        Contingent& seen = known.contingents.emplace_back(Contingent{part.force, part.arrival});
        for (const Troop& troop : part.troops)
            seen.troops.push_back({troop.regiment, troop.number, troop.stands, troop.lost, own ? troop.returned : 0});
    }
    return known;
}

void add_trends(View& view, const Campaign& campaign) {
    for (const State& state : campaign.states()) {
        if (state.turns_done() < count_of(view.scores)) continue;
        view.scores.push_back(state.score);
        PerSide<int> stands;
        for (const ForceId id : ids_of(state.forces))
            stands[campaign.theatre().forces[id].side] += state.forces[id].strength();
        for (const Side side : both_sides) {
            if (view.viewer.knows(side)) view.sides[side].strength.push_back(stands[side]);
        }
    }
}

}  // namespace

int View::battles_fought() const {
    return count_of(meetings) - static_cast<int>(std::ranges::count_if(meetings, &Meeting::open));
}

View view_of(const Campaign& campaign, Viewer viewer) {
    const State& state = campaign.state();
    const Theatre& theatre = campaign.theatre();
    View view{viewer, state.turn, state.turns_done(), state.stage, {}, state.towns, state.burnt};
    for (const Side side : both_sides) view.sides[side] = {state.sealed[side], state.computer[side]};
    add_forces(view, theatre, state);
    for (const Meeting& meeting : state.meetings) view.meetings.push_back(known_of(meeting, theatre, viewer));
    for (const Record& record : std::span(campaign.records()).first(campaign.states().size())) {
        for (const News& line : record.news) {
            if (viewer.may_see(line.secret_of)) view.news.push_back(line);
        }
    }
    add_trends(view, campaign);
    view.score = score_of(theatre, state);
    view.winner = state.winner;
    if (state.stage == Stage::finished) view.verdict = verdict_of(theatre, state);
    return view;
}

}  // namespace adjutant::campaign
