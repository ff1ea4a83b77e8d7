// The papers for after the game.

#include <algorithm>

#include "core/report/account.h"
#include "core/text/wording.h"
#include "ui/desk/ribbon.h"
#include "ui/look/text.h"
#include "ui/print/papers.h"
#include "ui/review/picture.h"
#include "ui/review/tables.h"

namespace adjutant::ui {
namespace {

void add_notes(Document& paper, const Session& session, int first_bound, int last_bound) {
    for (const Note& note : session.saved().notes) {
        if (note.bound < first_bound || note.bound > last_bound) continue;
        if (!note.picture.empty()) {
            paper.blocks.emplace_back(
                Document::Photograph{{reinterpret_cast<const char*>(note.picture.data()), count_of(note.picture)}});
        }
        paper.say(qs(note.text));
    }
}

void add_review(Document& paper, const Review& review, const BattleView& view) {
    paper.say(shown(review.summary));
    for (const Side side : both_sides) paper.table(review_table(review, side));
    for (const Side side : both_sides) {
        std::vector<Drawing> charts;
        for (const ReviewRow& row : review.rows) {
            if (row.side != side || row.series.size() < 2) continue;
            LineChart chart = brigade_chart(review, row, liveries_of(view)[side].color);
            chart.title.clear();
            charts.push_back(chart_picture(chart, {Document::width / 4 - mm(2), mm(27)}));
        }
        const QString title = qs(view.sides[side].name + ": " + review.series_title);
        if (!charts.empty()) paper.heading(title + ", bound by bound", 3);
        paper.pictures(std::move(charts), title);
    }
}

Grid forces_table(const SideView& side) {
    Grid grid{side.name + (side.commander.empty() ? "" : ", under " + side.commander), {"Command", "Units"}};
    const auto add = [&grid](const std::string& name, const std::vector<UnitView>& units) {
        std::vector<std::string> names;
        names.reserve(units.size());
        for (const UnitView& unit : units) names.push_back(unit.name + " (" + std::to_string(unit.number.value) + ")");
        if (!names.empty()) grid.rows.push_back({name, joined(names, ", ")});
    };
    for (const BrigadeView& brigade : side.brigades) {
        add(brigade.name + (brigade.player.empty() ? "" : " (" + brigade.player + ")"), brigade.units);
    }
    add("Unattached", side.units);
    return grid;
}

Grid losses_table(const BattleView& view, Side side) {
    Grid grid{view.sides[side].name, {"No.", "Unit", "Stands left", "Lost", "At the end"}};
    for (const UnitView* unit : all_units(view)) {
        const bool gone = unit->presence == Presence::gone;
        if (unit->side != side || (!gone && unit->stands_lost + unit->stands_in_zone == 0)) continue;
        std::string end = gone ? "gone from the field" : "in the field";
        if (unit->stands_in_zone > 0 && view.sides[side].zone) {
            end += ", with " + counted(unit->stands_in_zone, "stand") + " in the " + view.sides[side].zone->name;
        }
        grid.rows.push_back({std::to_string(unit->number.value), unit->name, std::to_string(unit->stands.total()),
                             std::to_string(unit->stands_lost), end});
    }
    return grid;
}

void add_bounds(Document& paper, const Session& session, const std::vector<Milestone>& milestones, Viewer viewer) {
    constexpr double map_width = mm(166);
    const BattleView& start = milestones.front().view;
    paper.heading("The battle");
    if (start.uses_map) {
        paper.heading("Deployment", 3);
        paper.pictures({map_picture(start, map_width)}, "The deployment");
        paper.say(qs("Each later map shows where the armies stood at the end of its bound, with north at the top. "
                     "Solid counters: " +
                     start.sides.first.name + ". Hollow counters: " + start.sides.second.name + "."),
                  Voice::quiet);
    }
    for (std::size_t bound = 1; bound < milestones.size(); ++bound) {
        const Milestone& after = milestones[bound];
        paper.heading("Bound " + QString::number(bound), 3);
        if (after.view.uses_map) {
            paper.pictures({map_picture(after.view, map_width, true, occupied_part(after.view))},
                           "The table after bound " + QString::number(bound));
        }
        paper.say(shown(bound_account(session, milestones[bound - 1], after, viewer)));
        add_notes(paper, session, after.bound, after.bound);
    }
    // Notes on bounds that have since been undone.
    add_notes(paper, session, count_of(milestones), std::numeric_limits<int>::max());
}

}  // namespace

Document review_paper(const Session& session, Viewer viewer) {
    const BattleView view = view_of(session.battle(), session.rules(), viewer);
    const Review review = review_of(session, viewer);
    Document paper;
    paper.heading(qs(view.title + " – " + review.title), 1);
    paper.say(standing_text(view), Voice::quiet);
    add_review(paper, review, view);
    for (const ReviewRow& row : review.rows) {
        Grid entries = entries_table(review, row);
        entries.title = row.name + " (" + row.side_name + ")";
        paper.table(std::move(entries));
    }
    return paper;
}

Document report_paper(const Session& session, Viewer viewer) {
    const BattleView view = view_of(session.battle(), session.rules(), viewer);
    const std::vector<Milestone> milestones = milestones_of(session, viewer);
    Document paper;
    paper.heading(qs(view.title), 1);
    paper.say("After-action report · " + qs(view.rules_name + " · " + view.credit), Voice::quiet);
    paper.say(shown(verdict_account(view)), Voice::strong);
    paper.say(shown(view.briefing));
    add_notes(paper, session, 0, 0);

    paper.heading("The forces");
    for (const Side side : both_sides) paper.table(forces_table(view.sides[side]));
    add_bounds(paper, session, milestones, viewer);

    const std::vector<TurningPoint> points = turning_points(session, viewer);
    if (!points.empty()) paper.heading("Turning points");
    for (const TurningPoint& point : points) {
        paper.heading(qs(point.when), 3);
        paper.say(shown(point.text));
    }
    if (milestones.size() > 1) {
        std::vector<Drawing> charts;
        for (const Trend& trend : trends_of(milestones)) {
            charts.push_back(
                chart_picture(trend_chart(trend, view, paper_theme()), {Document::width / 2 - mm(2), mm(48)}));
        }
        paper.heading("The armies, bound by bound");
        paper.pictures(std::move(charts), "Each side's strength by bound");
    }
    const Review review = review_of(session, viewer);
    paper.heading(qs(review.title));
    add_review(paper, review, view);

    paper.heading("Losses");
    for (const Side side : both_sides) {
        Grid losses = losses_table(view, side);
        if (losses.rows.empty()) paper.say(qs(view.sides[side].name) + ": no stand or unit was lost.");
        paper.table(std::move(losses));
    }
    paper.heading("The dice");
    for (const Side side : both_sides) {
        const Luck luck = luck_of(session.steps(), side, viewer);
        paper.heading(qs(view.sides[side].name), 3);
        paper.say(qs(luck.verdict));
        paper.table(luck_table(luck));
    }
    return paper;
}

}  // namespace adjutant::ui
