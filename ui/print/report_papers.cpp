// The papers for after the game.

#include <algorithm>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/report/account.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"
#include "ui/desk/ribbon.h"
#include "ui/look/text.h"
#include "ui/print/papers.h"
#include "ui/review/course_chart.h"
#include "ui/review/picture.h"
#include "ui/review/tables.h"

namespace adjutant::ui {
namespace {

void add_notes(Document& paper, const Session& session, int first_bound, int last_bound) {
    for (const Note& note : session.saved().notes) {
        if (note.bound < first_bound || note.bound > last_bound) continue;
        const auto picture = [&session, id = note.id] {
            const auto& notes = session.saved().notes;
            const auto found = std::ranges::find(notes, id, &Note::id);
            return found == notes.end() ? QByteArray() : QByteArrayView(found->picture).toByteArray();
        };
        if (!note.picture.empty()) paper.blocks.emplace_back(Document::Photograph{picture});
        paper.say(qs(note.text));
    }
}

/// A panel for each brigade. With `changed_only`, not for one that nothing befell.
void add_courses(Document& paper, const Review& review, const BattleView& view, bool changed_only) {
    const int top = highest_standing(review);
    std::vector<const ReviewRow*> rows;
    for (const ReviewRow& row : review.rows) {
        const auto eventful = [&row](const HalfBound& half) { return half != HalfBound{row.course.front().standing}; };
        if (row.course.size() > 1 && (!changed_only || std::ranges::any_of(row.course, eventful))) rows.push_back(&row);
    }
    std::ranges::sort(rows, {},
                      [](const ReviewRow* row) { return std::tuple(row->side, row->division, row->brigade); });
    std::vector<Drawing> panels;
    for (const ReviewRow* row : rows) {
        Drawing& panel = panels.emplace_back(Document::width / 4 - mm(2));
        const QColor color = liveries_of(view)[row->side].color;
        panel.label({17, 0, panel.width() - 17, 15}, qs(row->name), {11, color, true});
        panel.label({17, 14, panel.width() - 17, 12}, qs(row->side_name), {9, paper_theme().muted});
        panel.add(course_chart(row->course, top, {panel.width(), mm(20)}, color, paper_theme()));
    }
    if (panels.empty()) return;
    const QString title = qs(review.series_title) + ", by half-bound";
    paper.heading(title, 3);
    paper.pictures(std::move(panels), title);
    paper.say("Each band is a bound. A triangle that points down is a loss, and one that points up a gain.",
              Voice::quiet);
}

/// `columns` run from the right.
void drop_empty_columns(Grid& grid, std::initializer_list<int> columns) {
    for (const int column : columns) {
        if (!std::ranges::all_of(grid.rows, [column](const auto& row) { return row.begin()[column].empty(); }))
            continue;
        grid.columns.erase(grid.columns.begin() + column);
        for (auto& row : grid.rows) row.erase(row.begin() + column);
    }
}

/// Maps and charts take their colours from the view.
BattleView dressed(BattleView view, const PaperLook& look) {
    if (look.neutral.plain) view.sides.first.color = view.sides.second.color = "black";
    return view;
}

Grid result_table(const BattleView& view, const Account& account) {
    Grid grid{.columns = {"", "Commander", "Played by", capitalized(view.score_label)}};
    for (const Side side : both_sides) {
        const SideView& army = view.sides[side];
        grid.rows.push_back({army.name, army.commander, in_series(account.players[side]), std::to_string(army.score)});
    }
    drop_empty_columns(grid, {2, 1});
    grid.title = view.verdict ? "The final score" : "The score so far";
    // A side that breaks has lost, however far ahead it was.
    if (const std::optional<Side> winner = view.verdict ? view.verdict->winner : std::nullopt;
        winner && view.sides[*winner].score <= view.sides[enemy_of(*winner)].score)
        grid.title += ", which did not decide the battle";
    return grid;
}

Grid forces_table(const SideView& side, const std::vector<std::string>& players) {
    Grid grid{side.name + (side.commander.empty() ? "" : ", under " + side.commander), {"Command", "Units"}};
    const auto add = [&grid](const std::string& name, const std::vector<UnitView>& units) {
        std::vector<std::string> names;
        names.reserve(units.size());
        for (const UnitView& unit : units) names.push_back(unit.name + " (" + std::to_string(unit.number.value) + ")");
        if (!names.empty()) grid.rows.push_back({name, joined(names, ", ")});
    };
    for (const BrigadeView& brigade : side.brigades) {
        add(brigade.name + (std::ranges::count(players, brigade.player) == 0 ? "" : " (" + brigade.player + ")"),
            brigade.units);
    }
    add("Unattached", side.units);
    return grid;
}

Grid losses_table(const SideView& side, const Battle& battle, const Describer& describer) {
    Grid grid{side.name, {"", describer.review().loss_label, "Stands lost", "At the end"}};
    const auto number = [](int count) { return count > 0 ? std::to_string(count) : ""; };
    const auto is_gone = [](const UnitView& unit) { return unit.presence == Presence::gone; };
    const auto add_units = [&](const std::vector<UnitView>& units) {
        for (const UnitView& unit : units) {
            if (!is_gone(unit) && unit.stands_lost + unit.stands_in_zone == 0) continue;
            std::string end = !is_gone(unit)             ? "in the field"
                              : unit.stands.total() == 0 ? "destroyed"
                                                         : "gone from the field";
            if (unit.stands_in_zone > 0 && side.zone)
                end = counted(unit.stands_in_zone, "stand") + " in the " + side.zone->name;
            grid.rows.push_back(
                {unit.name + " (" + std::to_string(unit.number.value) + ')', "", number(unit.stands_lost), end});
        }
    };
    for (const BrigadeView& brigade : side.brigades) {
        const int gauge = describer.review().counts_unattached ? 0 : describer.losses(battle, battle[brigade.id]);
        if (brigade.units.size() < 2 || !std::ranges::all_of(brigade.units, is_gone)) {
            const std::string_view state = state_of(brigade);
            if (brigade.gauge && (gauge > 0 || state == "spent"))
                grid.rows.push_back(
                    {brigade.name, number(gauge), "",
                     state.empty() ? "with " + std::to_string(brigade.gauge->value) + " left" : std::string(state)});
            add_units(brigade.units);
            continue;
        }
        int lost = 0;
        for (const UnitView& unit : brigade.units) lost += unit.stands_lost;
        grid.rows.push_back({brigade.name, number(gauge), number(lost),
                             "gone from the field, with its " + spelled(count_of(brigade.units), "unit")});
    }
    add_units(side.units);
    drop_empty_columns(grid, {2, 1});
    return grid;
}

void add_bounds(Document& paper, const Session& session, const std::vector<Milestone>& milestones,
                const Account& account, bool in_color) {
    constexpr double map_width = mm(160);
    std::vector<BattleView> views;
    for (const Milestone& milestone : milestones) {
        views.push_back(milestone.view);
        if (views.size() > 1) views.back().overlays = account.bounds[views.size() - 2].arrows;
    }
    const auto add_map = [&](const BattleView& view, const QString& about) {
        if (view.uses_map) paper.pictures({map_picture(view, map_width, in_color, occupied_part(view))}, about);
    };
    paper.heading("The battle");
    if (views.front().uses_map) paper.heading("Deployment", 3);
    add_map(views.front(), "The deployment");
    if (std::ranges::any_of(views, &BattleView::uses_map)) {
        paper.pictures({marks_key(views, Document::width, in_color)}, "The key to the maps");
        paper.say(
            "North is at the top. Each later map shows the end of its bound. The numbers are listed under The forces.",
            Voice::quiet);
    }
    for (std::size_t bound = 1; bound < milestones.size(); ++bound) {
        const BoundAccount& told = account.bounds[bound - 1];
        paper.heading("Bound " + QString::number(bound) + ": " + shown(told.headline), 3);
        add_map(views[bound], "The table after bound " + QString::number(bound));
        for (const std::string& paragraph : told.paragraphs) paper.say(shown(paragraph));
        add_notes(paper, session, milestones[bound].bound, milestones[bound].bound);
    }
    // Notes on bounds that have since been undone.
    add_notes(paper, session, count_of(milestones), std::numeric_limits<int>::max());
}

}  // namespace

Document review_paper(const Session& session, Viewer viewer, const PaperLook& look) {
    const BattleView view = dressed(view_of(session.battle(), session.rules(), viewer), look);
    const Review review = review_of(session, viewer);
    Document paper;
    paper.heading(qs(view.title + " – " + review.title), 1, {}, standing_text(view));
    add_officer_losses(paper, session, viewer, look);
    for (const Side side : both_sides) {
        if (review.sides[side].advice.empty()) continue;
        paper.heading(qs(side_title(review.sides[side])), 3, side);
        paper.say(shown(review.sides[side].advice));
    }
    for (Grid& table : stakes_tables(review)) paper.table(std::move(table));
    paper.say(qs(review.method), Voice::quiet);
    add_courses(paper, review, view, false);
    paper.heading("Losses so far");
    paper.say(shown(review.summary));
    for (const Side side : both_sides) paper.table(review_table(review, side));
    for (const ReviewRow& row : review.rows) {
        Grid entries = entries_table(review, row);
        entries.title = row.name + " (" + row.side_name + ")";
        paper.table(std::move(entries));
    }
    return paper;
}

Document report_paper(const Session& session, Viewer viewer, const std::string& date, const PaperLook& look) {
    const BattleView view = dressed(view_of(session.battle(), session.rules(), viewer), look);
    const std::vector<Milestone> milestones = milestones_of(session, viewer);
    const Account account = account_of(session, milestones, viewer);
    Document paper;
    paper.heading(
        qs(view.title), 1, {},
        qs(joined(std::array{date.empty() ? "After-action report" : "Played on " + date, view.rules_name, view.credit},
                  " · ")));
    paper.say(shown(account.verdict), Voice::strong);
    paper.say(shown(account.summary));
    paper.table(result_table(view, account));
    add_notes(paper, session, 0, 0);
    add_bounds(paper, session, milestones, account, !look.neutral.plain);

    if (!account.turning_points.empty()) paper.heading("Turning points");
    for (const TurningPoint& point : account.turning_points) {
        paper.heading(shown(point.headline) + " (bound " + QString::number(point.bound) + ')', 3);
        paper.say(shown(point.text));
    }
    std::vector<Drawing> charts;
    for (const Trend& trend : trends_of(milestones)) {
        if (!trend.is_flat())
            charts.push_back(
                chart_picture(trend_chart(trend, view, paper_theme()), {Document::width / 2 - mm(2), mm(48)}));
    }
    if (!charts.empty()) paper.heading("The armies, bound by bound");
    paper.pictures(std::move(charts), "Each side's strength by bound");
    add_courses(paper, review_of(session, viewer), view, true);

    add_officer_losses(paper, session, viewer, look);
    paper.heading("Losses");
    for (const Side side : both_sides) {
        Grid losses = losses_table(view.sides[side], session.battle(), session.rules().describer());
        if (losses.rows.empty())
            paper.say(qs(capitalized(side_subject(view.sides[side].name))) + " lost no stand or unit.");
        paper.table(std::move(losses));
    }
    paper.heading("The dice");
    for (const Side side : both_sides) {
        const Luck luck = luck_of(session.steps(), side, viewer);
        paper.heading(qs(view.sides[side].name), 3, side);
        paper.say(qs(luck.verdict));
        paper.table(luck_table(luck));
    }
    paper.heading("The forces");
    for (const Side side : both_sides) paper.table(forces_table(view.sides[side], account.players[side]));
    return paper;
}

}  // namespace adjutant::ui
