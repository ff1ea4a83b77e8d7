// The papers for after the game.

#include <algorithm>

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
    paper.say("Each band is a bound. ▼ marks a loss, and ▲ a gain.", Voice::quiet);
}

Grid result_table(const BattleView& view) {
    Grid grid{.columns = {"", "Commander", "Played by", capitalized(view.score_label)}};
    for (const Side side : both_sides) {
        const SideView& army = view.sides[side];
        std::vector<std::string> players;
        for (const BrigadeView& brigade : army.brigades) {
            const std::string player = army.computer || brigade.computer ? "the computer" : brigade.player;
            if (!player.empty() && std::ranges::count(players, player) == 0) players.push_back(player);
        }
        grid.rows.push_back({army.name, army.commander, in_series(players), std::to_string(army.score)});
    }
    for (const int column : {2, 1}) {
        if (!std::ranges::all_of(grid.rows, [column](const auto& row) { return row.begin()[column].empty(); }))
            continue;
        grid.columns.erase(grid.columns.begin() + column);
        for (auto& row : grid.rows) row.erase(row.begin() + column);
    }
    grid.title = view.verdict ? "The final score" : "The score so far";
    // A side that breaks has lost, however far ahead it was.
    if (const std::optional<Side> winner = view.verdict ? view.verdict->winner : std::nullopt;
        winner && view.sides[*winner].score <= view.sides[enemy_of(*winner)].score)
        grid.title += ", which did not decide the battle";
    return grid;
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

Grid losses_table(const SideView& side) {
    Grid grid{side.name, {"", "Stands lost", "At the end"}};
    const auto is_gone = [](const UnitView& unit) { return unit.presence == Presence::gone; };
    const auto add_units = [&](const std::vector<UnitView>& units) {
        for (const UnitView& unit : units) {
            if (!is_gone(unit) && unit.stands_lost + unit.stands_in_zone == 0) continue;
            std::string end = !is_gone(unit)             ? "in the field"
                              : unit.stands.total() == 0 ? "destroyed"
                                                         : "gone from the field";
            if (unit.stands_in_zone > 0 && side.zone)
                end = counted(unit.stands_in_zone, "stand") + " in the " + side.zone->name;
            grid.rows.push_back({unit.name + " (" + std::to_string(unit.number.value) + ')',
                                 unit.stands_lost > 0 ? std::to_string(unit.stands_lost) : "", end});
        }
    };
    for (const BrigadeView& brigade : side.brigades) {
        if (brigade.units.size() < 2 || !std::ranges::all_of(brigade.units, is_gone)) {
            add_units(brigade.units);
            continue;
        }
        int lost = 0;
        for (const UnitView& unit : brigade.units) lost += unit.stands_lost;
        grid.rows.push_back({brigade.name, lost > 0 ? std::to_string(lost) : "",
                             "gone from the field, with its " + spelled(count_of(brigade.units), "unit")});
    }
    add_units(side.units);
    if (std::ranges::any_of(grid.rows, [](const auto& row) { return !row[1].empty(); })) return grid;
    grid.columns.erase(grid.columns.begin() + 1);
    for (auto& row : grid.rows) row.erase(row.begin() + 1);
    return grid;
}

void add_bounds(Document& paper, const Session& session, const std::vector<Milestone>& milestones,
                const Account& account) {
    constexpr double map_width = mm(160);
    const BattleView& start = milestones.front().view;
    paper.heading("The battle");
    if (start.uses_map) {
        paper.heading("Deployment", 3);
        paper.pictures({map_picture(start, map_width, true, occupied_part(start))}, "The deployment");
        paper.say(qs("North is at the top. Solid counters: " + start.sides.first.name +
                     ". Hollow counters: " + start.sides.second.name +
                     ". Each later map shows the end of its bound: a pale arrow is a brigade's march, a bold one an "
                     "attack, and a dotted one fire that told."),
                  Voice::quiet);
    }
    for (std::size_t bound = 1; bound < milestones.size(); ++bound) {
        const BoundAccount& told = account.bounds[bound - 1];
        paper.heading("Bound " + QString::number(bound) + ": " + shown(told.headline), 3);
        if (BattleView after = milestones[bound].view; after.uses_map) {
            after.overlays = told.arrows;
            paper.pictures({map_picture(after, map_width, true, occupied_part(after))},
                           "The table after bound " + QString::number(bound));
        }
        for (const std::string& paragraph : told.paragraphs) paper.say(shown(paragraph));
        add_notes(paper, session, milestones[bound].bound, milestones[bound].bound);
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
    for (const Side side : both_sides) {
        if (review.sides[side].advice.empty()) continue;
        paper.heading(qs(side_title(review.sides[side])), 3);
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

Document report_paper(const Session& session, Viewer viewer, const std::string& date) {
    const BattleView view = view_of(session.battle(), session.rules(), viewer);
    const std::vector<Milestone> milestones = milestones_of(session, viewer);
    const Account account = account_of(session, milestones, viewer);
    Document paper;
    paper.heading(qs(view.title), 1);
    paper.say(
        qs(joined(std::array{date.empty() ? "After-action report" : "Played on " + date, view.rules_name, view.credit},
                  " · ")),
        Voice::quiet);
    paper.say(shown(account.verdict), Voice::strong);
    paper.say(shown(account.summary));
    paper.table(result_table(view));
    add_notes(paper, session, 0, 0);
    add_bounds(paper, session, milestones, account);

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

    paper.heading("Losses");
    for (const Side side : both_sides) {
        Grid losses = losses_table(view.sides[side]);
        if (losses.rows.empty())
            paper.say(qs(capitalized(side_subject(view.sides[side].name))) + " lost no stand or unit.");
        paper.table(std::move(losses));
    }
    paper.heading("The dice");
    for (const Side side : both_sides) {
        const Luck luck = luck_of(session.steps(), side, viewer);
        paper.heading(qs(view.sides[side].name), 3);
        paper.say(qs(luck.verdict));
        paper.table(luck_table(luck));
    }
    paper.heading("The forces");
    for (const Side side : both_sides) paper.table(forces_table(view.sides[side]));
    return paper;
}

}  // namespace adjutant::ui
