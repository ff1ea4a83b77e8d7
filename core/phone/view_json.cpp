// The battle, the sheets and the log as the page is sent them.
#include <fmt/format.h>

#include <algorithm>

#include "core/engine/counter_access.h"
#include "core/engine/rule_set.h"
#include "core/phone/state.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/sheet.h"
#include "core/view/story.h"

namespace adjutant::phone {
namespace {

Json gauge_json(const Gauge& gauge) {
    return {{"label", gauge.label}, {"value", gauge.value}, {"most", gauge.most}, {"pips", gauge.pips}};
}

Json units_json(std::span<const UnitView> units, const Battle& known, const Declaration& rules, const Seat& seat) {
    Json all = Json::array();
    for (const UnitView& unit : units) {
        const Unit& whole = known[*find_unit(known, unit.number)];
        const std::string key_number = unit.key_number.empty() ? "" : unit.key_label + ' ' + unit.key_number;
        Json& json = all.emplace_back(
            Json{{"number", unit.number.value},
                 {"name", unit.name},
                 {"markers", unit.markers},
                 {"stands", unit.stands.total()},
                 {"state",
                  joined(std::array{capitalized(adjutant::state_of(whole, rules)), key_number, unit.status}, " · ")},
                 {"mine", seat.commands(whole)}});
        if (!unit.pose) continue;
        json["place"] = {{"x", unit.pose->at.x.in_inches()},      {"y", unit.pose->at.y.in_inches()},
                         {"facing", unit.pose->facing.degrees()}, {"width", unit.size.width.in_inches()},
                         {"depth", unit.size.depth.in_inches()},  {"allowance", unit.allowance.in_inches()},
                         {"unsure", unit.stale || unit.hidden}};
    }
    return all;
}

Json side_json(const SideView& side, const Battle& known, const Declaration& rules, const Seat& seat) {
    Json brigades = Json::array();
    for (const BrigadeView& brigade : side.brigades) {
        brigades.push_back({{"name", brigade.name},
                            {"state", state_of(brigade)},
                            {"gauge", brigade.gauge ? gauge_json(*brigade.gauge) : Json()},
                            {"units", units_json(brigade.units, known, rules, seat)}});
    }
    Json pools = Json::array();
    for (const Gauge& pool : side.pools) pools.push_back(gauge_json(pool));
    return {{"name", side.name},
            {"color", side.color},
            {"score", side.score},
            {"breaks", breaking_words(side)},
            {"pools", std::move(pools)},
            {"brigades", std::move(brigades)},
            {"units", units_json(side.units, known, rules, seat)}};
}

Json terrain_json(std::span<const Terrain> terrain) {
    Json all = Json::array();
    for (const Terrain& feature : terrain) {
        Json outline = Json::array();
        for (const Point point : feature.outline) outline.push_back({point.x.in_inches(), point.y.in_inches()});
        all.push_back({{"kind", key_of(terrain_keys, feature.kind)},
                       {"name", (feature.objective ? "★ " : "") + feature.name},
                       {"path", feature.is_path()},
                       {"outline", std::move(outline)}});
    }
    return all;
}

Json gates_json(const BattleView& view) {
    Json all = Json::array();
    for (const Overlay& mark : view.overlays) {
        if (mark.shape != Overlay::Shape::gate) continue;
        Json line = Json::array();
        for (const Point point : mark.points) line.push_back({point.x.in_inches(), point.y.in_inches()});
        all.push_back({{"side", static_cast<int>(mark.side)}, {"name", mark.label}, {"line", std::move(line)}});
    }
    return all;
}

/// The cards that are in play: the last of a deck, or each that is dealt to a side and may be seen.
Json cards_json(const BattleView& view) {
    Json cards = Json::array();
    for (const DeckView& deck : view.decks) {
        const auto last =
            std::find_if(deck.drawn.rbegin(), deck.drawn.rend(), [](const CardView& card) { return !card.face_down; });
        if (last == deck.drawn.rend() || last->face == "End") continue;
        const std::string whose = last->side ? view.sides[*last->side].name + ": " : "";
        cards.push_back(
            {{"deck", deck.name}, {"title", whose + last->title}, {"effect", last->face.empty() ? last->effect : ""}});
    }
    return cards;
}

Json grids_json(std::span<const Grid> grids) {
    Json all = Json::array();
    for (const Grid& grid : grids) {
        Json lit = Json::array();
        for (const Grid::Cell cell : grid.lit) lit.push_back({cell.row, cell.column});
        all.push_back({{"title", grid.title}, {"columns", grid.columns}, {"rows", grid.rows}, {"lit", std::move(lit)}});
    }
    return all;
}

std::string division_totals(const Battle& known, const Declaration& rules, BrigadeId brigade) {
    std::vector<std::string> totals;
    for (const CounterSpec& spec : rules.counters) {
        if (spec.owner == Owner::division && spec.shown != Shown::never)
            totals.push_back(fmt::format("{}, in its division: {}", spec.label,
                                         counter_of(known, spec, known[brigade].division.value)));
    }
    return joined(totals, ". ");
}

Json track_json(const Track& track) {
    return {{"label", track.label}, {"boxes", track.boxes}, {"crossed", track.crossed}};
}

Json unit_sheet_json(const UnitSheet& unit, const UnitView& view) {
    const std::string key_number = view.key_number.empty() ? "" : view.key_label + ' ' + view.key_number;
    const std::string now = unit.now.empty() && unit.formation ? capitalized(formation_text(view.formation)) : unit.now;
    Json tracks = Json::array();
    for (const Track& track : unit.tracks) tracks.push_back(track_json(track));
    return {{"number", unit.number.value},       {"name", unit.name},
            {"summary", full_summary(unit)},     {"now", joined(std::array{now, key_number}, " · ")},
            {"tracks_title", unit.tracks_title}, {"tracks", std::move(tracks)},
            {"grids", grids_json(unit.grids)},   {"notes", unit.notes}};
}

}  // namespace

Json view_json(const BattleView& view, const Battle& known, const Declaration& rules, const Seat& seat) {
    std::string when = view.phase == set_up_phase
                           ? "Setting up"
                           : "Bound " + std::to_string(view.bound) + " · " + view.sides[view.active].name + ": " +
                                 view.phases[view.phase.index()];
    if (view.verdict) when = view.verdict->winner ? "Victory: " + view.sides[*view.verdict->winner].name : "A draw";
    return {
        {"title", view.title},
        {"bound", view.bound},
        {"phase", view.phase_key},
        {"when", when},
        {"verdict", view.verdict ? Json(view.verdict->reason) : Json()},
        {"sides", {side_json(view.sides.first, known, rules, seat), side_json(view.sides.second, known, rules, seat)}},
        {"score_label", view.score_label},
        {"inch", {{"size", known.measure.of(inches(1))}, {"mark", known.measure.mark()}}},
        {"cards", cards_json(view)},
        {"terms", view.victory},
        {"map", view.uses_map ? Json{{"width", view.table.width.in_inches()},
                                     {"depth", view.table.depth.in_inches()},
                                     {"terrain", terrain_json(view.terrain)},
                                     {"gates", gates_json(view)}}
                              : Json()}};
}

Json sheets_json(const Session& session, const Seat& seat) {
    const BattleView view = view_of(session.battle(), session.rules(), seat.viewer);
    const Battle known = known_to(session.battle(), session.rules().declaration(), seat.viewer);
    Json all = Json::array();
    for (BrigadeSheet& sheet : sheets_of(session.battle(), session.rules(), seat.viewer)) {
        const bool is_anothers =
            seat.brigades && sheet.brigade && std::ranges::count(*seat.brigades, *sheet.brigade) == 0;
        if (sheet.side != seat.viewer.side().value_or(sheet.side) || is_anothers) continue;
        share_within(sheet);
        Json units = Json::array();
        for (const UnitSheet& unit : sheet.units) {
            if (!seat.brigades || seat.commands(known[*find_unit(known, unit.number)]))
                units.push_back(unit_sheet_json(unit, *find_unit(view, unit.number)));
        }
        if (seat.brigades && units.empty()) continue;
        all.push_back(
            {{"title", sheet.title},
             {"side", static_cast<int>(sheet.side)},
             {"commanders", sheet.commanders},
             {"totals", sheet.brigade ? division_totals(known, session.rules().declaration(), *sheet.brigade) : ""},
             {"track", sheet.track ? track_json(*sheet.track) : Json()},
             {"grids", grids_json(sheet.grids)},
             {"notes", sheet.notes},
             {"units", std::move(units)}});
    }
    return all;
}

Json log_json(const Session& session, Viewer viewer, std::size_t most) {
    Json steps = Json::array();
    for (auto step = session.steps().rbegin(); step != session.steps().rend() && steps.size() < most; ++step) {
        std::vector<std::string> story = story_of(*step, viewer);
        std::erase_if(story, [&](const std::string& line) { return is_phase_heading(*step, line); });
        if (story.empty()) continue;
        Json working = Json::array();
        for (const WorkingLine& sum : working_of(*step, viewer))
            working.push_back({{"label", sum.label}, {"value", sum.value}, {"total", sum.total}});
        steps.push_back({{"when", when_of(*step, session.battle(), session.rules())},
                         {"story", std::move(story)},
                         {"working", std::move(working)}});
    }
    return steps;
}

}  // namespace adjutant::phone
