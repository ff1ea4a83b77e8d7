#include <fmt/format.h>

#include <ranges>
#include <utility>

#include "core/campaign/lines/order_form.h"
#include "core/text/wording.h"
#include "ui/campaign/situation_pages.h"
#include "ui/look/text.h"
#include "ui/review/charts.h"

namespace adjutant::ui {
namespace {

using campaign::ForceView;
using campaign::Troop;

Drawing force_row(const Situation& situation, Side side, const ForceView& force, double width, bool chosen) {
    const Theme& colors = theme();
    Drawing words(width - 38);
    const QString strength =
        (force.on_map() ? qs(name_of(force.at)) + " · " : QString()) + QString::number(force.stands);
    words.label({0, 0, words.width() - 54, 18}, qs(force.name), {13, force.on_map() ? colors.ink : colors.muted, true});
    words.label({words.width() - 52, 0, 52, 18}, strength, {12, colors.ink, false, Qt::AlignRight});
    words.add(qs(doing_text(situation.theatre, force)), {11.5, colors.muted});
    Drawing row(width);
    row.box({0, 0, width, words.height() + 4}, chosen ? colors.lit : QColor(), {}, 5);
    draw_plate(row, {4, 8, 22, 22}, situation.livery(side), QString::number(force.number));
    row.place(words, {33, 2});
    return row;
}

void add_sections(Document& paper, const std::vector<campaign::Section>& sections) {
    for (const campaign::Section& section : sections) {
        paper.heading(qs(section.heading), paper.blocks.empty() ? 1 : 2);
        for (const std::string& paragraph : section.paragraphs) paper.say(qs(paragraph));
        for (const Grid& grid : section.grids) paper.table(grid);
    }
}

}  // namespace

Drawing force_list(const Situation& situation, double width, const Pointing& pointing) {
    Drawing drawing(width);
    const Viewer viewer = situation.view.viewer;
    for (const Side side : starting_with(viewer.side().value_or(Side::first))) {
        const std::vector<ForceView>& forces = situation.view.sides[side].forces;
        const bool scouted = !viewer.knows(side) && viewer.side();
        Drawing plate(width);
        draw_plate(plate, {0, 0, width, 22}, situation.livery(side),
                   situation.name(side) + (scouted ? ", as last seen" : ""), 13);
        drawing.add(plate, drawing.height() > 0 ? 10 : 0);
        drawing.skip(3);
        if (forces.empty())
            drawing.add(scouted ? "None has been seen." : "Its forces are secret.", {12.5, theme().muted}, 2);
        for (const ForceView& force : forces) {
            const Drawing row = force_row(situation, side, force, width, force.id == pointing.chosen);
            if (pointing.on_force && !force.seen_in && force.on_map()) {
                drawing.spot({{0, drawing.height(), width, row.height()},
                              qs(force.name),
                              [id = force.id, on_force = pointing.on_force] { on_force(id); }});
            }
            drawing.add(row);
        }
    }
    return drawing;
}

Drawing dispatch_drawing(const Situation& situation, int turn, double width) {
    Drawing drawing = caption_drawing(qs(dispatch_title(situation.theatre, situation.view, turn)), width, theme());
    for (const std::string& line : dispatch_lines(situation.theatre, situation.view, turn)) {
        const double top = drawing.height() + 3;
        drawing.text({0, top}, 12, "›", {13, theme().accent, true});
        drawing.text({13, top}, width - 13, qs(line), {13, theme().ink});
    }
    return drawing;
}

Drawing rosters_drawing(const Situation& situation, double width) {
    Drawing rosters(width);
    for (const Side side : both_sides) {
        for (const ForceView& force : situation.view.sides[side].forces) {
            if (!force.whole || force.whole->regiments.empty()) continue;
            Grid grid = roster_of(situation.view, *force.whole);
            grid.title.clear();
            Drawing plate(width);
            draw_plate(plate, {0, 0, width, 22}, situation.livery(side),
                       qs(fmt::format("{}  {}", force.number, force.name)), 13);
            rosters.add(plate, rosters.height() > 0 ? 16 : 6);
            rosters.add(qs(fmt::format("{} of {} stands: {} lost, {} regained. {} Rated {}.", force.stands,
                                       force.whole->full_strength(), force.whole->total(&campaign::Regiment::lost),
                                       force.whole->total(&campaign::Regiment::regained),
                                       commander_record(situation.view, force),
                                       force.whole->rating ? std::to_string(*force.whole->rating) : "at each battle")),
                        {12, theme().muted}, 3);
            rosters.add(grid_drawing(grid, width, theme(), 12, true), 4);
        }
    }
    if (rosters.height() > 0) return rosters;
    Drawing drawing(width);
    drawing.add("The rosters are secret. Turn to a side's view, or to the umpire's.", {14, theme().muted});
    return drawing;
}

Drawing meeting_drawing(const Situation& situation, const campaign::Meeting& meeting, double width) {
    const campaign::Theatre& theatre = situation.theatre;
    Drawing drawing(width);
    drawing.add(
        qs(fmt::format("Turn {}: {} at {}", meeting.turn, meeting.open() || meeting.fought() ? "battle" : "meeting",
                       theatre.country.place(meeting.at))),
        {16, theme().ink, true});
    drawing.add(qs(outcome_of(theatre, meeting)), {12.5, theme().muted});
    for (const campaign::Contingent& part : meeting.contingents) {
        std::string text = part.name + ", " + counted(part.total(&Troop::stands), "stand");
        if (part.arrival == campaign::Arrival::late) text += ", late";
        if (part.arrival == campaign::Arrival::neighbour)
            text += fmt::format(", from bound {}", theatre.rules.neighbour_bound);
        if (!meeting.open()) text += fmt::format(": lost {}", part.total(&Troop::lost));
        if (part.total(&Troop::lost) > 0 && meeting.fought() && situation.view.viewer.knows(part.side))
            text += fmt::format(", of which {} returned", part.total(&Troop::returned));
        if (part.officers_lost() > 0) text += ", and " + counted(part.officers_lost(), "officer");
        const double top = drawing.height() + 3;
        draw_plate(drawing, {0, top + 3, 12, 12}, situation.livery(part.side));
        drawing.text({19, top}, width - 19, qs(text), {13, theme().ink});
    }
    return drawing;
}

Drawing charts_drawing(const Situation& situation, QSizeF room) {
    const campaign::View& view = situation.view;
    const campaign::Rules& rules = situation.theatre.rules;
    const auto color = [&](Side side) { return legible(situation.livery(side).color, theme()); };
    const auto level = [&](int score) { return std::vector<double>(view.scores.size(), score); };
    LineChart score{"Score, by turn",
                    {{situation.name(campaign::invader), color(campaign::invader), Qt::SolidLine,
                      std::vector<double>(view.scores.begin(), view.scores.end())}},
                    static_cast<double>(rules.win)};
    LineChart strength{"Stands, by turn"};
    for (const Side side : both_sides) {
        const std::vector<int>& stands = view.sides[side].strength;
        if (stands.empty()) continue;
        strength.lines.push_back({situation.name(side), color(side), side == Side::first ? Qt::SolidLine : Qt::DashLine,
                                  std::vector<double>(stands.begin(), stands.end())});
    }
    score.lines.push_back({"To draw", theme().muted, Qt::DotLine, level(rules.draw)});
    score.lines.push_back({"To win", theme().accent, Qt::DotLine, level(rules.win)});
    Drawing drawing(room.width());
    for (const LineChart& chart : {score, strength}) {
        if (chart.lines.empty()) continue;
        drawing.painting(
            {0, drawing.height(), room.width(), std::max(160.0, room.height() / 2 - 34)},
            [chart](QPainter& painter, const QRectF& area) { paint_chart(painter, area, chart, theme()); });
        std::vector<Drawing> key;
        for (const ChartLine& line : chart.lines) {
            const QString text = line.name + ": " + QString::number(line.values.back());
            const Type type{13, line.color, true};
            key.emplace_back(type.width_of(text) + 2).add(text, type);
        }
        drawing.add(flowed(key, room.width(), {24, 2}), 4);
        drawing.skip(10);
    }
    return drawing;
}

Drawing log_drawing(std::span<const campaign::LogEntry> log, double width) {
    Drawing drawing(width);
    if (log.empty()) drawing.add("No step that this view may know of has been taken.", {14, theme().muted});
    for (int turn = 0; const campaign::LogEntry& entry : std::views::reverse(log)) {
        if (std::exchange(turn, entry.turn) != entry.turn)
            drawing.add(caption_drawing("Turn " + QString::number(turn), width, theme()),
                        drawing.height() > 0 ? 12 : 6);
        drawing.add(qs(entry.line), {13, theme().ink}, 4);
        for (const std::string& thrown : entry.throws)
            drawing.text({16, drawing.height()}, width - 16, qs(thrown), {12, theme().muted});
    }
    return drawing;
}

Document history_paper(const Situation& situation) {
    Document paper;
    add_sections(paper, history_of(situation.theatre, situation.view));
    paper.pictures({campaign_map(situation, {Document::width, Document::width}, paper_theme())}, "The map");
    return paper;
}

Document dispatch_paper(const Situation& situation) {
    const auto& [theatre, view] = situation;
    Document paper;
    paper.heading(qs(dispatch_title(theatre, view, view.dispatch_turn())), 1);
    paper.say(qs(theatre.title + ". " + score_text(theatre, view)), Voice::quiet);
    for (const std::string& line : dispatch_lines(theatre, view, view.dispatch_turn())) paper.say(qs(line));
    for (const Side side : both_sides) {
        Grid forces{forces_title(theatre, view, side), {"Force", "Where", "Stands", "Applied"}};
        for (const ForceView& force : view.sides[side].forces) {
            forces.rows.push_back({fmt::format("{} {}", force.number, force.name),
                                   force.on_map() ? capitalized(theatre.country.place(force.at)) : "",
                                   std::to_string(force.stands), doing_text(theatre, force)});
        }
        if (!forces.rows.empty()) paper.table(std::move(forces));
    }
    paper.pictures({campaign_map(situation, {Document::width, Document::width}, paper_theme()),
                    map_key(situation, Document::width / 2, paper_theme())},
                   "The map");
    add_sections(paper, enclosures_of(theatre, view));
    const QStringList form = qs(order_form(theatre, view)).split('\n', Qt::SkipEmptyParts);
    if (!form.isEmpty()) paper.heading("Order form", 1);
    for (const QString& line : form) paper.say(line.trimmed(), line.startsWith('[') ? Voice::strong : Voice::plain);
    return paper;
}

}  // namespace adjutant::ui
