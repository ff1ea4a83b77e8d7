#include "core/view/review.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "core/engine/describer.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/history/session.h"
#include "core/model/nearby.h"
#include "core/rules/common/describing.h"
#include "core/text/sentences.h"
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

/// "Bound 2, Status: 24th Foot, failed test, −1 (needed 60, threw 72)".
std::string entry_text(const std::vector<std::string>& cells, const std::string& unit) {
    const std::array what{unit, lowered(cells[3].substr(0, 1)) + cells[3].substr(cells[3].empty() ? 0 : 1), cells[4]};
    const std::array dice{cells[5].empty() ? "" : "needed " + cells[5], cells[6].empty() ? "" : "threw " + cells[6]};
    const std::string thrown = joined(dice, ", ");
    return fmt::format("Bound {}, {}: {}{}", cells[0], cells[1], joined(what, ", "),
                       thrown.empty() ? "" : " (" + thrown + ')');
}

/// Where losses are stands, each side's unattached units are gathered into one more brigade.
Battle gathered(Battle known, const ReviewSpec& spec) {
    if (!spec.counts_unattached) return known;
    for (const Side side : both_sides) {
        const BrigadeId id = known.brigades.next_id();
        known.brigades.push_back({.id = id, .side = side, .name = "Unattached units", .priority = id.value});
        for (Unit& unit : known.units) {
            if (unit.side != side || unit.brigade) continue;
            known[id].division = division_of(known, unit);
            unit.brigade = id;
        }
    }
    return known;
}

int half_bound_of(int bound, Side active) {
    return 2 * bound - (active == Side::first ? 1 : 0);
}

/// Rows are still in the order of their brigades.
void add_courses(Review& review, const Session& session, Viewer viewer, const ReviewSpec& spec) {
    const RuleSet& rules = session.rules();
    int ended = -1;
    session.replay([&](int head, const Battle& battle) {
        // The step that opens a half-bound is the one that ends the last, and it changes no standing.
        const bool present = head == session.head() && battle.phase != set_up_phase;
        const int through = half_bound_of(battle.bound, battle.active) - (present ? 0 : 1);
        if (through <= ended) return;
        const Battle known = gathered(known_to(battle, rules.declaration(), viewer), spec);
        for (ReviewRow& row : review.rows) {
            const int standing =
                known.brigades.has(row.brigade) ? rules.describer().standing(known, known[row.brigade]) : 0;
            row.course.resize(static_cast<std::size_t>(through) + 1, {standing});
        }
        ended = through;
    });
    for (ReviewRow& row : review.rows) {
        for (std::size_t half = 0; half <= row.course.size(); half += 2)
            row.series.push_back(row.course[std::min(half, row.course.size() - 1)].standing);
    }
}

void add_entries(Review& review, const Session& session, Viewer viewer, const Battle& known, const ReviewSpec& spec) {
    std::map<UnitNumber, std::string> names;
    for (const Unit& unit : known.units) names[unit.number] = unit.name;
    List<BrigadeId, std::vector<Event>> events(known.brigades.size());
    for (const DatedEvent& dated : events_of(session, viewer)) {
        const Event& event = dated.event;
        const BrigadeId id =
            event.brigade.value_or(BrigadeId(count_of(session.battle().brigades) + static_cast<int>(event.side)));
        if (std::ranges::count(spec.kinds, event.kind) == 0 || !known.brigades.has(id)) continue;
        events[id].push_back(event);
        ReviewRow& row = review.rows[id.index()];
        const std::vector<std::string> cells = entry_cells(dated, session.rules().declaration());
        row.entries.push_back({dated.step, cells, entry_text(cells, event.unit ? names[*event.unit] : "")});
        const auto half = static_cast<std::size_t>(half_bound_of(dated.bound, dated.active));
        // A stand that dies in its zone, or beside a commander's points, is not a fall in the line that is charted.
        const bool charted = event.kind != "stand_lost" || spec.kinds.front() == event.kind;
        if (half < row.course.size() && event.change != 0 && charted)
            ++(event.change < 0 ? row.course[half].losses : row.course[half].gains);
    }
    for (ReviewRow& row : review.rows)
        row.cells = session.rules().describer().review_cells(known, known[row.brigade], events[row.brigade]);
}

/// The enemy units that have fired on or attacked each unit in this half-bound and the last.
std::multimap<UnitNumber, UnitNumber> recent_attacks(const Session& session) {
    const Battle& battle = session.battle();
    std::multimap<UnitNumber, UnitNumber> attacks;
    for (const StepRecord& step : std::views::reverse(session.steps())) {
        if (half_bound_of(step.bound, step.active) < half_bound_of(battle.bound, battle.active) - 1) break;
        const Order order = read_order(step.order, battle, session.rules().declaration());
        if (order.unit && order.target && battle[*order.unit].side != battle[*order.target].side)
            attacks.emplace(battle[*order.target].number, battle[*order.unit].number);
    }
    return attacks;
}

/// What one brigade holds and faces.
struct Situation {
    const Unit* member = nullptr;
    bool remains = false;
    bool on_table = false;
    int markers = 0;
    std::set<std::string> holds;
    std::set<std::string> attackers;
    std::set<std::string> opposite;

    std::vector<std::string> in_words() const {
        static constexpr int most_named = 2;
        const auto listed = [](const char* opening, const std::set<std::string>& all) {
            std::vector<std::string> names(all.begin(), std::next(all.begin(), std::min(count_of(all), most_named)));
            if (count_of(all) > most_named) names.push_back(std::to_string(count_of(all) - most_named) + " more");
            return names.empty() ? "" : opening + in_series(names);
        };
        if (!on_table) return {remains ? "not on the table" : "gone from the field"};
        return {listed("holds ", holds),
                attackers.empty() ? listed("faced by ", opposite) : listed("attacked by ", attackers),
                markers > 0 ? counted(markers, "marker") : ""};
    }
};

List<BrigadeId, Situation> situations_in(const Battle& known, const Session& session) {
    const std::multimap<UnitNumber, UnitNumber> attacks = recent_attacks(session);
    std::map<UnitNumber, std::string> commands;
    for (const Unit& unit : known.units) {
        const bool brigaded = unit.brigade && session.battle().brigades.has(*unit.brigade);
        if (unit.in_view()) commands[unit.number] = brigaded ? known[*unit.brigade].name : unit.name;
    }
    List<BrigadeId, Situation> situations(known.brigades.size());
    for (const Unit& unit : known.units) {
        if (!unit.brigade) continue;
        Situation& own = situations[*unit.brigade];
        own.member = &unit;
        own.remains = own.remains || unit.presence != Presence::gone;
        if (!unit.on_table()) continue;
        own.on_table = true;
        own.markers += unit.markers;
        if (const auto held = objective_held_by(known, unit)) own.holds.insert(place_name(terrain_name(known, *held)));
        for (auto [attack, end] = attacks.equal_range(unit.number); attack != end; ++attack) {
            if (commands.contains(attack->second)) own.attackers.insert(commands[attack->second]);
        }
        const Unit* enemy = believed(known, unit) ? Nearest(known, unit.side, unit.pose.at).first() : nullptr;
        if (enemy != nullptr && within(unit.pose.at, enemy->pose.at, inches(18)))
            own.opposite.insert(commands[enemy->number]);
    }
    return situations;
}

}  // namespace

std::vector<DatedEvent> events_of(const Session& session, Viewer viewer) {
    std::vector<DatedEvent> events;
    int number = 0;
    for (const StepRecord& step : session.steps()) {
        ++number;
        for (const Event& event : step.events) {
            if (!event.secret || viewer.knows(event.side))
                events.push_back({number, step.bound, step.phase, event, step.active});
        }
    }
    return events;
}

Review review_of(const Session& session, Viewer viewer) {
    const RuleSet& rules = session.rules();
    const ReviewSpec spec = rules.describer().review();
    const std::optional<ActionId> post = rules.declaration().post_action;
    Battle seen = known_to(session.battle(), rules.declaration(), viewer);
    keep_ranks(seen);
    const Battle known = gathered(seen, spec);
    Review review{spec.title,        spec.summary,
                  spec.columns,      {"Bound", "Phase", "Unit", "Cause", "Change", "Needed", "Thrown"},
                  spec.series_title, post.has_value()};
    if (!known.verdict) {
        review.risk_columns = spec.risk_columns;
        review.method = spec.method;
    }
    PerSide<Triage> triage;
    for (const Side side : both_sides) {
        triage[side] = rules.describer().triage(seen, side);
        review.sides[side] = {known[side].name, rules.describer().breaks_in(seen, side),
                              known.verdict ? "" : triage[side].advice};
    }

    const List<BrigadeId, Situation> situations = situations_in(known, session);
    List<BrigadeId, std::tuple<bool, bool, std::array<int, 4>>> needs(known.brigades.size());
    for (const Brigade& brigade : known.brigades) {
        const Situation& situation = situations[brigade.id];
        ReviewRow& row = review.rows.emplace_back(
            ReviewRow{.side = brigade.side,
                      .side_name = known[brigade.side].name,
                      .brigade = brigade.id,
                      .division = brigade.division,
                      .name = brigade.name,
                      .priority = brigade.priority,
                      .stakes = situation.in_words(),
                      .gone = !situation.remains,
                      .can_post = post && situation.member != nullptr &&
                                  !judge_action(known, rules, {.action = *post, .unit = situation.member->id})});
        const auto& stakes = triage[brigade.side].stakes;
        const auto stake = stakes.find(seen.brigades.has(brigade.id) ? std::optional(brigade.id) : std::nullopt);
        needs[brigade.id] = {situation.remains, stake != stakes.end(),
                             stake == stakes.end() ? Stake().need : stake->second.need};
        if (stake != stakes.end() && !known.verdict) {
            row.stakes.push_back(stake->second.note);
            row.risks = stake->second.risks;
            row.decisive = stake->second.decisive;
            row.advised = stake->second.advised;
        }
        std::erase(row.stakes, "");
    }
    add_courses(review, session, viewer, spec);
    add_entries(review, session, viewer, known, spec);
    std::erase_if(review.rows, [&](const ReviewRow& row) { return situations[row.brigade].member == nullptr; });
    std::ranges::stable_sort(review.rows, std::greater(), [&](const ReviewRow& row) { return needs[row.brigade]; });

    std::set<std::pair<Side, DivisionId>> divisions;
    for (const ReviewRow& row : review.rows) divisions.emplace(row.side, row.division);
    for (const auto& [side, id] : divisions) {
        const Division& division = known[id];
        review.divisions.push_back({id, side, division.name, division.commander, triage[side].divisions[id]});
    }
    return review;
}

}  // namespace adjutant
