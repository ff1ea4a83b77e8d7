// The papers for before the game and during it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/engine/script/events.h"
#include "core/model/geometry.h"
#include "core/rules/catalogue.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"
#include "core/view/latecomers.h"
#include "core/view/story.h"
#include "ui/desk/trays.h"
#include "ui/look/qr_drawing.h"
#include "ui/look/text.h"
#include "ui/print/papers.h"
#include "ui/review/picture.h"

namespace adjutant::ui {
namespace {

void add_gridded_map(Document& paper, BattleView view, bool in_color) {
    for (const QRectF& part : legible_parts(view)) {
        Overlay& frame = view.overlays.emplace_back();
        for (const QPointF corner : {part.topLeft(), part.topRight(), part.bottomRight(), part.bottomLeft()})
            frame.points.push_back({inches(corner.x()), inches(corner.y())});
    }
    paper.pictures({map_picture(view, Document::width, in_color, {}, true)}, "The table");
    paper.pictures({marks_key({&view, 1}, Document::width, in_color)}, "The key to the map");
    paper.say(
        shown(fmt::format("The table is {} by {}, with north at the top. Distances run from the west and north edges.",
                          to_text(view.table.width, view.measure), to_text(view.table.depth, view.measure))),
        Voice::quiet);
    if (std::ranges::any_of(all_units(view), [](const UnitView* unit) { return unit->hidden && unit->pose; }))
        paper.say("A dotted counter is hidden. Keep this page from the enemy.", Voice::strong);
}

/// Larger maps of the parts of the table where the whole one cannot be read.
void add_close_ups(Document& paper, const BattleView& view, const std::vector<QRectF>& parts, bool in_color) {
    for (const QRectF& part : parts) {
        if (part.isEmpty()) continue;
        const auto span = [](double from, double to) {
            return shown(inches(std::round(from))) + " to " + shown(inches(std::round(to)));
        };
        paper.heading(span(part.left(), part.right()) + " from the west edge, and " + span(part.top(), part.bottom()) +
                          " from the north",
                      3);
        paper.pictures({map_picture(view, Document::width, in_color, part, true)}, "A part of the table");
    }
}

/// Marks each on the map, and returns the table of them.
Grid show_latecomers(BattleView& view, const std::vector<Latecomer>& all) {
    Grid grid{"Still to come", {"Side", "Who", "Units", "When", "Where"}};
    for (const Latecomer& late : all) {
        grid.rows.push_back({view.sides[late.side].name, late.who, late.numbers, late.when, late.where});
        if (!late.pose) continue;
        view.overlays.push_back({Overlay::Shape::gate,
                                 late.side,
                                 {late.pose->at, advanced(late.pose->at, late.pose->facing, inches(9))},
                                 {},
                                 late.who + (late.bound > 1 ? fmt::format(", bound {}", late.bound) : "")});
    }
    return grid;
}

std::string stands_text(const UnitView& unit, bool mixed) {
    if (!mixed) return std::to_string(unit.stands.total());
    std::vector<std::string> parts;
    for (const StandKind kind : stand_kinds) {
        if (unit.stands[kind] > 0) parts.push_back(fmt::format("{} {}", unit.stands[kind], key_of(stand_keys, kind)));
    }
    return parts.empty() ? "0" : joined(parts, ", ");
}

Grid units_table(const std::string& title, const std::vector<UnitView>& units, const BattleView& view,
                 const Declaration& rules) {
    Grid grid{title, {"No.", "Unit", "Stands"}};
    if (rules.uses_markers) grid.columns.emplace_back("Markers");
    if (view.uses_map) grid.columns.insert(grid.columns.end(), {"From west", "From north", "Facing"});
    grid.columns.emplace_back("State");
    for (const UnitView& unit : units) {
        std::vector<std::string> row{std::to_string(unit.number.value), unit.name,
                                     stands_text(unit, rules.mixed_stands)};
        if (rules.uses_markers) row.push_back(std::to_string(unit.markers));
        if (view.uses_map && unit.pose && !unit.stale) {
            row.insert(row.end(),
                       {to_text(unit.pose->at.x, measure_in_force()), to_text(unit.pose->at.y, measure_in_force()),
                        fmt::format("{}°", unit.pose->facing.degrees())});
        } else if (view.uses_map) {
            row.insert(row.end(), 3, "–");
        }
        std::vector<std::string> state;
        if (unit.presence == Presence::on_table) state.emplace_back(key_of(formation_keys, unit.formation));
        if (unit.grade != Grade::regular) state.emplace_back(key_of(grade_keys, unit.grade));
        if (!unit.status.empty()) state.push_back(unit.status);
        if (unit.stands_in_zone > 0 && unit.stands.total() > 0)
            state.push_back(fmt::format("{} in the zone", unit.stands_in_zone));
        if (unit.stands_lost > 0) state.push_back(fmt::format("{} lost", unit.stands_lost));
        row.push_back(joined(state, ", "));
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

void add_units(Document& paper, const BattleView& view, Side side, const Declaration& rules) {
    for (const BrigadeView& brigade : view.sides[side].brigades) {
        std::vector<std::string> title{brigade.name};
        if (!brigade.player.empty()) title.push_back(brigade.player);
        if (brigade.gauge) title.push_back(fmt::format("{}: {}", brigade.gauge->label, brigade.gauge->value));
        paper.table(units_table(joined(title, " · "), brigade.units, view, rules));
    }
    paper.table(units_table("Unattached", view.sides[side].units, view, rules));
}

void add_side_state(Document& paper, const BattleView& view, Side side, const Declaration& rules) {
    const SideView& army = view.sides[side];
    paper.heading(qs(army.name), 2, side);
    std::vector<std::string> facts{army.commander, army.rating};
    if (!view.score_label.empty()) facts.push_back(fmt::format("{}: {}", capitalized(view.score_label), army.score));
    facts.push_back(capitalized(breaking_words(army)));
    for (const Gauge& pool : army.pools) facts.push_back(fmt::format("{}: {}", pool.label, pool.value));
    for (const Overlay& overlay : view.overlays) {
        const bool commander =
            overlay.shape == Overlay::Shape::route && overlay.side == side && !overlay.points.empty();
        if (!commander || !view.uses_map) continue;
        facts.push_back(fmt::format("Commander {} from the west and {} from the north",
                                    to_text(overlay.points.back().x), to_text(overlay.points.back().y)));
    }
    std::erase(facts, "");
    paper.say(shown(joined(facts, " · ")));
    add_units(paper, view, side, rules);
    if (!army.zone) return;
    Grid zone{army.zone->needs < 0 ? army.zone->name
                                   : fmt::format("{}: the next attempt needs {}", army.zone->name, army.zone->needs),
              {"No.", "Unit", "Waiting", "May be tried now"}};
    for (const WaitingStands& stands : army.zone->stands) {
        const std::string kind = rules.mixed_stands ? " " + std::string(key_of(stand_keys, stands.kind)) : "";
        zone.rows.push_back({std::to_string(stands.unit.value), stands.unit_name, std::to_string(stands.count) + kind,
                             std::to_string(stands.untried)});
    }
    paper.table(std::move(zone));
}

/// Reserves are spent for good, so a battle cannot go on without what is left of them.
Grid reserves_table(const Battle& battle, const Declaration& rules, Viewer viewer) {
    Grid grid{"Reserve Combat Points that have been drawn on", {"No.", "Unit", "Situation", "Left"}};
    for (const Unit& unit : battle.units) {
        for (const ReserveLine& line : unit.reserves) {
            if (line.spent == 0 || !viewer.knows(unit.side)) continue;
            const auto situation = std::ranges::find(rules.situations, line.situation, &SituationSpec::key);
            grid.rows.push_back({std::to_string(unit.number.value), unit.name,
                                 situation == rules.situations.end() ? line.situation : std::string(situation->label),
                                 with_commas(line.left()) + " of " + with_commas(line.points)});
        }
    }
    return grid;
}

/// The umpire sees every event to come, and a side only those that are its secret.
Grid events_table(const Battle& battle, const Declaration& rules, Viewer viewer) {
    Grid grid{viewer == Viewer::umpire() ? "Events: keep these from the players" : "Known only to you",
              {"When", "What"}};
    for (const ScriptEvent& event : battle.events) {
        if (event.secret_of ? !viewer.knows(*event.secret_of) : viewer != Viewer::umpire()) continue;
        const PhaseId phase = std::max(PhaseId(1), find_phase(rules, event.phase).value_or(PhaseId(1)));
        const std::string bounds = !event.chance || event.until == event.bound ? fmt::format("Bound {}", event.bound)
                                   : event.until ? fmt::format("Bounds {} to {}", event.bound, *event.until)
                                                 : fmt::format("From bound {}", event.bound);
        grid.rows.push_back(
            {fmt::format("{}, {}: {}{}", bounds, battle[side_of(battle, event)].name, rules.phases[phase].name,
                         event.chance ? fmt::format(", on {}%", *event.chance) : ""),
             event.text});
    }
    return grid;
}

void add_codes(Document& paper, std::span<const SeatCode> codes, Side side) {
    std::vector<Drawing> drawings;
    for (const SeatCode& code : codes) {
        if (code.side != side) continue;
        drawings.push_back(qr_drawing(qs(code.url), mm(36)));
        drawings.back().add(qs(code.name), {13, Qt::black, true, Qt::AlignHCenter});
    }
    if (drawings.empty()) return;
    paper.heading("Join from your phone, and keep these from the enemy", 3);
    paper.pictures(std::move(drawings), "A QR code for each seat");
}

}  // namespace

Document set_up_paper(const Session& session, Viewer viewer, std::span<const SeatCode> codes, const PaperLook& look) {
    // The table as first laid out, but with whatever has been hidden or held back since still so.
    Position opening = session.position_at(0);
    for (Unit& unit : opening.battle.units) {
        if (!session.battle().units.has(unit.id)) continue;
        if (const Unit& now = session.battle()[unit.id]; now.hidden || now.presence == Presence::reserve) unit = now;
    }
    Document paper;
    for (const std::optional<Side> side : {std::optional<Side>(), {Side::first}, {Side::second}}) {
        if (side ? !viewer.knows(*side) : viewer.side().has_value()) continue;
        const Viewer reader = side ? Viewer::of(*side) : viewer;
        BattleView view = view_of(opening.battle, *opening.rules, reader);
        std::vector<Latecomer> late = latecomers_of(opening.battle, *opening.rules, reader);
        std::erase_if(late, [side](const Latecomer& one) { return side && one.side != side; });
        Grid arrivals = show_latecomers(view, late);
        const std::string whose = side ? " – briefing for " + side_subject(view.sides[*side].name)
                                  : reader == Viewer::umpire() ? " – for the game master"
                                                               : "";
        paper.heading(qs(view.title + whose), 1, side, qs(view.rules_name + " · " + view.credit));
        add_gridded_map(paper, view, !look.neutral.plain);
        paper.table(std::move(arrivals));
        const std::initializer_list<std::pair<QString, std::string>> parts{
            {"The situation", view.briefing},
            {"Your orders", side ? view.sides[*side].briefing : ""},
            {"How it is won", view.victory}};
        for (const auto& [title, text] : parts) {
            if (text.empty()) continue;
            paper.heading(title, 3, side);
            paper.say(shown(text));
        }
        paper.table(events_table(opening.battle, declaration_of(*opening.rules), reader));
        if (side) add_codes(paper, codes, *side);
        if (!side || viewer.side()) add_close_ups(paper, view, legible_parts(view), !look.neutral.plain);
    }
    return paper;
}

Document state_paper(const Session& session, Viewer viewer, const PaperLook& look) {
    BattleView view = view_of(session.battle(), session.rules(), viewer);
    Grid arrivals = show_latecomers(view, latecomers_of(session.battle(), session.rules(), viewer));
    const Declaration& rules = declaration_of(session.rules());
    Document paper;
    paper.heading(qs(view.title) + " – as it stands", 1);
    for (Voice voice = Voice::strong;
         const std::string& line : what_comes_next(session.battle(), session.rules(), viewer))
        paper.say(shown(line), std::exchange(voice, Voice::plain));
    if (!session.open().empty())
        paper.say("A step was begun and not finished. All here is as it stood before that step.");
    if (view.uses_map) {
        add_gridded_map(paper, view, !look.neutral.plain);
        paper.say("A position is the middle of the unit. Facing is in degrees clockwise from north.", Voice::quiet);
        const std::vector<QRectF> parts = legible_parts(view);
        add_close_ups(paper, view, parts.empty() ? std::vector{occupied_part(view)} : parts, !look.neutral.plain);
    }
    Grid objectives{"Objectives", {"Place", "Held by"}};
    for (const Terrain& place : view.terrain) {
        if (place.objective)
            objectives.rows.push_back({place.name, place.held_by ? view.sides[*place.held_by].name : "nobody"});
    }
    paper.table(std::move(objectives));
    paper.table(std::move(arrivals));
    for (const DeckView& deck : view.decks) {
        std::vector<std::string> drawn;
        drawn.reserve(deck.drawn.size());
        for (const CardView& card : deck.drawn) drawn.push_back(card_name(card, view));
        paper.heading(qs(deck.name), 3);
        paper.say(shown(fmt::format("Drawn: {}.\n{} left{}{}.", drawn.empty() ? "none" : joined(drawn, "; "),
                                    counted(deck.left, "card"), deck.contents.empty() ? "" : ": ",
                                    joined(deck.contents, "; "))));
    }
    for (const Side side : both_sides) add_side_state(paper, view, side, rules);
    paper.table(reserves_table(session.battle(), rules, viewer));
    return paper;
}

}  // namespace adjutant::ui
