#include "core/campaign/model/view.h"

#include <algorithm>

#include "core/campaign/campaign.h"
#include "core/campaign/model/score.h"
#include "core/campaign/rules/thrower.h"
#include "core/campaign/rules/turn.h"
#include "core/engine/dice/dice.h"

namespace adjutant::campaign {
namespace {

void add_forces(View& view, const Theatre& theatre, const State& state) {
    for (const ForceId id : ids_of(state.forces)) {
        const Force& force = state.forces[id];
        const Side side = force.side;
        ForceView known{id, force.number, force.name};
        if (view.viewer.knows(side)) {
            known.at = force.at;
            known.stands = force.strength();
            known.fate = force.fate;
            known.whole = force;
            known.whole->seen.reset();
            known.orders = force.orders;
            known.fighting = state.is_fighting(id);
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
Meeting known_of(const Meeting& meeting, Viewer viewer) {
    Meeting known{meeting.turn, meeting.at, meeting.holder};
    // A battle's own number would tell how many orders the enemy has given.
    if (meeting.fight) known.fight = FightId();
    known.settled = meeting.settled;
    known.winner = meeting.winner;
    known.broke = meeting.broke;
    for (const Contingent& part : meeting.contingents) {
        Contingent& seen = known.contingents.emplace_back(part);
        if (viewer.knows(part.side)) continue;
        for (Troop& troop : seen.troops) troop.returned = 0;
        for (StaffPart& staff : seen.staffs) staff.returned = 0;
    }
    return known;
}

void add_trends(View& view, const Campaign& campaign) {
    for (const State& state : campaign.states()) {
        if (state.turns_done() < count_of(view.scores)) continue;
        view.scores.push_back(state.score);
        PerSide<int> stands;
        for (const Force& force : state.forces) stands[force.side] += force.strength();
        for (const Side side : both_sides) {
            if (view.viewer.knows(side)) view.sides[side].strength.push_back(stands[side]);
        }
    }
}

}  // namespace

int View::battles_fought() const {
    return static_cast<int>(std::ranges::count_if(meetings, &Meeting::fought));
}

const ForceView* View::force(ForceId id) const {
    for (const Side side : both_sides) {
        const auto found = std::ranges::find(sides[side].forces, id, &ForceView::id);
        if (found != sides[side].forces.end()) return &*found;
    }
    return nullptr;
}

View view_of(const Campaign& campaign, Viewer viewer) {
    const State& state = campaign.state();
    const Theatre& theatre = campaign.theatre();
    View view{viewer, state.turn, state.turns_done(), state.stage, {}, state.towns, state.burnt};
    for (const Side side : both_sides) view.sides[side] = {state.sealed[side], state.computer[side]};
    add_forces(view, theatre, state);
    for (const Meeting& meeting : state.meetings) view.meetings.push_back(known_of(meeting, viewer));
    for (std::size_t i = 0; const StepRecord& step : campaign.steps()) {
        const bool in_the_post = campaign.states()[i++].stage == Stage::orders && step.phase == ruling_phase;
        for (const StoryLine& line : step.story) {
            if (!viewer.may_see(line.secret_of)) continue;
            view.news.push_back({step.bound, line.secret_of, line.text});
            if (in_the_post)
                view.news.push_back({step.bound + 1, line.secret_of, "Before the march: " + line.text, true});
        }
    }
    view.real_dice = state.real_dice;
    view.throwing = !campaign.open().empty();
    view.stamp = 99 + Dice(campaign.saved().seed, stream_for(0, "form " + theatre.title)).roll(900);
    add_trends(view, campaign);
    view.score = score_of(theatre, state);
    view.winner = state.winner;
    if (state.stage == Stage::finished) view.verdict = verdict_of(theatre, state);
    return view;
}

}  // namespace adjutant::campaign
