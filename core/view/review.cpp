#include "core/view/review.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/engine/describer.h"
#include "core/engine/sequence.h"
#include "core/history/session.h"
#include "core/text/wording.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

std::vector<std::string> entry_cells(const DatedEvent& dated, const Declaration& rules) {
    const Event& event = dated.event;
    const auto phase = rules.phase(dated.phase);
    std::string cause = capitalized(event.cause);
    std::ranges::replace(cause, '_', ' ');
    return {std::to_string(dated.bound),
            phase ? std::string(rules.phases[*phase].name) : dated.phase,
            event.unit ? std::to_string(event.unit->value) : "",
            cause,
            event.change == 0 ? "" : fmt::format("{}{}", event.change > 0 ? "+" : "−", std::abs(event.change)),
            event.needed,
            event.thrown};
}

bool may_post(const Battle& battle, const RuleSet& rules, BrigadeId brigade) {
    const auto action = rules.declaration().post_action;
    const auto unit = std::ranges::find(battle.units, brigade, &Unit::brigade);
    return action && unit != battle.units.end() && !judge_action(battle, rules, {.action = *action, .unit = unit->id});
}

/// What the viewer knows. Where losses are stands, each side's unattached units are gathered into one more brigade.
Battle reviewed(const Battle& battle, const RuleSet& rules, Viewer viewer, const ReviewSpec& spec) {
    Battle known = known_to(battle, rules.declaration(), viewer);
    if (!spec.counts_unattached) return known;
    for (const Side side : both_sides) {
        const BrigadeId id = known.brigades.next_id();
        known.brigades.push_back({.id = id, .side = side, .name = "Unattached units", .priority = id.value});
        for (Unit& unit : known.units) {
            if (unit.side == side && !unit.brigade) unit.brigade = id;
        }
    }
    return known;
}

void add_series(Review& review, const Session& session, Viewer viewer, const ReviewSpec& spec) {
    const RuleSet& rules = session.rules();
    int bound = 1;
    session.replay([&](int head, const Battle& battle) {
        // The step that opens a bound is the one that ends the last, and it changes no standing.
        const int points = (head == 0 ? 1 : 0) + (battle.bound - bound) +
                           (head == session.head() && battle.phase != set_up_phase ? 1 : 0);
        bound = battle.bound;
        if (points <= 0) return;
        const Battle known = reviewed(battle, rules, viewer, spec);
        for (ReviewRow& row : review.rows) {
            const int standing =
                known.brigades.has(row.brigade) ? rules.describer().standing(known, known[row.brigade]) : 0;
            row.series.insert(row.series.end(), static_cast<std::size_t>(points), standing);
        }
    });
}

}  // namespace

std::vector<DatedEvent> events_of(const Session& session, Viewer viewer) {
    std::vector<DatedEvent> events;
    int number = 0;
    for (const StepRecord& step : session.steps()) {
        ++number;
        for (const Event& event : step.events) {
            if (!event.secret || viewer.knows(event.side)) events.push_back({number, step.bound, step.phase, event});
        }
    }
    return events;
}

Review review_of(const Session& session, Viewer viewer) {
    const RuleSet& rules = session.rules();
    const ReviewSpec spec = rules.describer().review();
    const Battle known = reviewed(session.battle(), rules, viewer, spec);
    Review review{spec.title,        spec.summary,
                  spec.columns,      {"Bound", "Phase", "Unit", "Cause", "Change", "Needed", "Thrown"},
                  spec.series_title, rules.declaration().post_action.has_value()};
    for (const Brigade& brigade : known.brigades) {
        review.rows.push_back({.side = brigade.side,
                               .side_name = known[brigade.side].name,
                               .brigade = brigade.id,
                               .name = brigade.name,
                               .priority = brigade.priority,
                               .can_post = may_post(known, rules, brigade.id)});
    }
    const int real_brigades = count_of(session.battle().brigades);
    List<BrigadeId, std::vector<Event>> events(known.brigades.size());
    for (const DatedEvent& dated : events_of(session, viewer)) {
        if (std::ranges::count(spec.kinds, dated.event.kind) == 0) continue;
        const BrigadeId id =
            dated.event.brigade.value_or(BrigadeId(real_brigades + static_cast<int>(dated.event.side)));
        if (!known.brigades.has(id)) continue;
        events[id].push_back(dated.event);
        review.rows[id.index()].entries.push_back({dated.step, entry_cells(dated, rules.declaration())});
    }
    std::erase_if(review.rows, [&](const ReviewRow& row) {
        if (is_unseen(known[row.brigade])) return true;
        return row.brigade.value >= real_brigades && std::ranges::count(known.units, row.brigade, &Unit::brigade) == 0;
    });
    for (ReviewRow& row : review.rows) {
        row.cells = rules.describer().review_cells(known, known[row.brigade], events[row.brigade]);
    }
    add_series(review, session, viewer, spec);

    // Officers are compared by the head, and anything else as a share of what the brigade began with.
    const auto plight = [&](const ReviewRow& row) {
        const double left = rules.describer().standing(known, known[row.brigade]);
        const int losses = rules.describer().losses(known, known[row.brigade]);
        return std::pair(review.posts_officers ? left : left / std::max(1.0, left + losses), -losses);
    };
    std::vector<std::pair<std::pair<double, int>, std::size_t>> order;
    order.reserve(review.rows.size());
    for (const ReviewRow& row : review.rows) order.emplace_back(plight(row), order.size());
    std::ranges::sort(order);
    std::vector<ReviewRow> sorted;
    sorted.reserve(order.size());
    for (const auto& place : order) sorted.push_back(std::move(review.rows[place.second]));
    review.rows = std::move(sorted);
    return review;
}

}  // namespace adjutant
