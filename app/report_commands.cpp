// The commands that describe a battle: show, losses and print.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <utility>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/view/battle_view.h"
#include "core/view/review_tables.h"
#include "core/view/story.h"
#include "ui/print/print_file.h"

namespace adjutant::app {
namespace {

struct ReportArguments {
    std::string file;
    std::optional<std::string> side;
    bool json = false;
    bool csv = false;
    bool each = false;
};

struct PrintArguments {
    std::string file;
    std::string what;
    std::string output;
    std::optional<std::string> paper;
    std::optional<std::string> side;
    std::optional<std::string> size;
    std::optional<std::string> date;
    std::optional<std::string> style;
    bool one_sided = false;
    bool fresh = false;
    bool changed = false;
};

Json units_json(std::span<const UnitView> units) {
    Json list = Json::array();
    for (const UnitView& unit : units) {
        list.push_back({{"number", unit.number.value},
                        {"name", unit.name},
                        {"type", unit.type},
                        {"stands", unit.stands.total()},
                        {"stands_in_zone", unit.stands_in_zone},
                        {"stands_lost", unit.stands_lost},
                        {"markers", unit.markers},
                        {"gone", unit.presence == Presence::gone}});
        for (const auto& [key, value] : unit.tracks) list.back()["tracks"][key] = value;
    }
    return list;
}

Json state_json(const BattleView& view, int steps) {
    Json sides = Json::array();
    for (const Side side : both_sides) {
        Json brigades = Json::array();
        for (const BrigadeView& brigade : view.sides[side].brigades) {
            Json entry{{"name", brigade.name}};
            if (brigade.gauge) entry[brigade.gauge->key] = brigade.gauge->value;
            entry["units"] = units_json(brigade.units);
            brigades.push_back(std::move(entry));
        }
        sides.push_back({{"name", view.sides[side].name},
                         {"score", view.sides[side].score},
                         {"breaks_in", view.sides[side].breaks_in},
                         {"units", units_json(view.sides[side].units)},
                         {"brigades", std::move(brigades)}});
    }
    const bool won = view.verdict && view.verdict->winner;
    return {{"title", view.title},
            {"rules", view.rules},
            {"bound", view.bound},
            {"phase", view.phase_key},
            {"steps", steps},
            {"finished", view.verdict.has_value()},
            {"winner", won ? Json(view.sides[*view.verdict->winner].name) : Json()},
            {"sides", std::move(sides)}};
}

void say_units(const std::string& heading, std::span<const UnitView> units) {
    std::vector<std::vector<std::string>> rows;
    for (const UnitView& unit : units) {
        const std::vector<std::string> notes{
            unit.stands_in_zone > 0 ? fmt::format("{} in the zone", unit.stands_in_zone) : "",
            unit.stands_lost > 0 ? fmt::format("{} lost", unit.stands_lost) : "",
            unit.markers > 0 ? counted(unit.markers, "marker") : "", unit.status};
        rows.push_back(
            {std::to_string(unit.number.value), unit.name, unit.type, counted(unit.stands.total(), "stand"),
             unit.morale || unit.key_number.empty() ? unit.key_number : unit.key_number + ' ' + unit.key_label,
             joined(notes, ", ")});
    }
    say("  " + heading);
    say_table(rows, "    ");
}

std::string gauge_text(const Gauge& gauge) {
    return fmt::format("{}: {}", gauge.label, gauge.value);
}

void say_side(const SideView& side, const std::string& score_label) {
    std::vector<std::string> heading{side.name, side.commander, side.rating};
    if (!score_label.empty()) heading.push_back(fmt::format("{}: {}", score_label, side.score));
    heading.push_back("Breaks in: " + side.breaks_in);
    for (const Gauge& pool : side.pools) heading.push_back(gauge_text(pool));
    say('\n' + joined(heading, " · "));
    for (const BrigadeView& brigade : side.brigades) {
        say_units(brigade.name + (brigade.gauge ? " · " + gauge_text(*brigade.gauge) : ""), brigade.units);
    }
    if (!side.units.empty()) say_units("Unattached", side.units);
}

void show_state(const ReportArguments& given) {
    const Session session = open_battle_or_scenario(given.file);
    const BattleView view = view_of(session.battle(), session.rules(), viewer_named(session.battle(), given.side));
    if (given.json) {
        say_json(state_json(view, session.cursor()));
        return;
    }
    say(fmt::format("{} ({}), after {}", view.title, view.rules_name, counted(session.cursor(), "step")));
    say(view.verdict ? verdict_text(session.battle())
                     : fmt::format("Bound {} of {}, {} active: {}", view.bound, view.last_bound,
                                   view.sides[view.active].name, view.phases[view.phase.index()]));
    for (const Side side : both_sides) say_side(view.sides[side], view.score_label);
}

Json officers_json(const Session& session, Viewer viewer) {
    const Battle& battle = session.battle();
    Json officers = Json::array();
    for (const DatedEvent& dated : events_of(session, viewer)) {
        const Event& event = dated.event;
        if (event.kind != "officer" || !event.brigade || !battle.brigades.has(*event.brigade)) continue;
        // A correction may move several officers at once.
        for (int n = 0; n < std::abs(event.change); ++n) {
            officers.push_back({{"bound", dated.bound},
                                {"phase", dated.phase},
                                {"side", battle[event.side].name},
                                {"brigade", battle[*event.brigade].name},
                                {"change", event.change < 0 ? -1 : 1},
                                {"cause", event.cause},
                                {"unit", event.unit ? Json(event.unit->value) : Json()}});
        }
    }
    return officers;
}

Json review_json(const Review& review) {
    Json rows = Json::array();
    for (const ReviewRow& row : review.rows) {
        Json entries = Json::array();
        for (const ReviewEntry& entry : row.entries) entries.push_back(entry.cells);
        Json halves = Json::array();
        for (const HalfBound& half : row.course) halves.push_back(half.standing);
        rows.push_back({{"side", row.side_name},
                        {"brigade", row.name},
                        {"cells", row.cells},
                        {"entries", std::move(entries)},
                        {"series", row.series},
                        {"division", std::ranges::find(review.divisions, row.division, &ReviewDivision::id)->name},
                        {"half_bounds", std::move(halves)},
                        {"stakes", row.stakes},
                        {"risks", row.risks},
                        {"breaks_army", row.decisive},
                        {"advised", row.advised}});
    }
    Json advice = Json::object();
    for (const Side side : both_sides) advice[review.sides[side].name] = review.sides[side].advice;
    return {{"title", review.title},
            {"columns", review.columns},
            {"entry_columns", review.entry_columns},
            {"series_title", review.series_title},
            {"risk_columns", review.risk_columns},
            {"method", review.method},
            {"advice", std::move(advice)},
            {"rows", std::move(rows)}};
}

void say_stakes(const Review& review) {
    if (review.sides.first.advice.empty() && review.sides.second.advice.empty()) return;
    for (const Side side : both_sides)
        say(fmt::format("\n{}\n  {}", side_title(review.sides[side]), review.sides[side].advice));
    for (Grid& table : stakes_tables(review)) {
        say('\n' + table.title);
        table.rows.insert(table.rows.begin(), table.columns);
        say_table(table.rows, "  ");
    }
    if (!review.method.empty()) say('\n' + review.method);
}

void show_losses(const ReportArguments& given) {
    const Session session = open_battle(given.file);
    const Viewer viewer = viewer_named(session.battle(), given.side);
    const Review review = review_of(session, viewer);
    const ReviewTable table = given.each ? entries_table(review) : brigades_table(review);
    if (given.json) {
        say_json({{"officers", officers_json(session, viewer)}, {"review", review_json(review)}});
    } else if (given.csv) {
        fmt::print("{}", review_csv(table));
    } else {
        say(fmt::format("{}: {}\n{}\n", session.battle().title, review.title, review.summary));
        say_table(table);
        if (!given.each) say_stakes(review);
    }
}

void print_pages(const PrintArguments& given) {
    ui::PrintRequest request;
    request.what = static_cast<ui::Printout>(chosen_word(given.what, ui::printout_keys, "WHAT"));
    if (given.paper) request.paper = static_cast<ui::Paper>(chosen_word(*given.paper, ui::paper_keys, "--paper"));
    if (given.size) request.size = static_cast<ui::SheetSize>(chosen_word(*given.size, ui::sheet_size_keys, "--size"));
    if (given.style)
        request.style = static_cast<ui::PrintStyle>(chosen_word(*given.style, ui::print_style_keys, "--style"));
    request.one_sided = given.one_sided;
    request.fresh = given.fresh;
    request.only_changed = given.changed;
    require_safe_output(given.output, given.file, printed_kind(given.output));
    const Session session = open_battle_or_scenario(given.file);
    request.viewer = viewer_named(session.battle(), given.side);
    request.date = given.date.value_or(ui::day_played(session, path_from(given.file)));
    const auto kept = ui::print_file(session, request, path_from(given.output));
    say(fmt::format("Wrote {}.", given.output));
    say_kept(kept);
}

constexpr const char* battle_or_scenario = "A battle file, a scenario file or a built-in key";

std::pair<CLI::App&, ReportArguments&> add_report(CLI::App& program, const char* name, const char* help,
                                                  void (*run)(const ReportArguments&), const char* file_help) {
    auto [command, given] = add_command(program, name, help, run);
    add_operand(command, "FILE", given.file, file_help);
    add_as_side(command, given.side);
    return {command, given};
}

void add_print(CLI::App& program) {
    auto [command, given] =
        add_command(program, "print", "Write data sheets, cards, maps or a report as PDF", print_pages);
    add_operand(command, "FILE", given.file, battle_or_scenario);
    const std::vector<std::string> kinds(ui::printout_keys.begin(), ui::printout_keys.end());
    add_operand(command, "WHAT", given.what, joined(kinds, ", "));
    add_output(command, given.output, "The PDF to write. A report may also be .html or .md");
    add_text(command, "--paper", given.paper, "SIZE", "a4 or letter (default: a4)");
    add_as_side(command, given.side);
    command.add_flag("--fresh", given.fresh, "Sheets as they stood before set-up");
    add_text(command, "--size", given.size, "SIZE", "Sheets by brigade, side or card (default: brigade)");
    command.add_flag("--changed", given.changed, "Only the sheets that have changed since they were last printed");
    add_text(command, "--style", given.style, "STYLE", "colour, or plain for black and white (default: colour)");
    command.add_flag("--one-sided", given.one_sided, "Leave out the blank pages that give each reader his own leaves");
    add_text(command, "--date", given.date, "TEXT", "The report's date of play (default: the day of the last step)");
}

}  // namespace

void add_report_commands(CLI::App& program) {
    auto [show, show_given] = add_report(program, "show", "Show the present state", show_state, battle_or_scenario);
    show.add_flag("--json", show_given.json, "Write JSON");

    auto [losses, given] = add_report(program, "losses", "Show the officer review", show_losses, "A battle file");
    CLI::Option* json = losses.add_flag("--json", given.json, "Write JSON");
    losses.add_flag("--csv", given.csv, "Write CSV")->excludes(json);
    losses.add_flag("--each", given.each, "One row for each loss or gain, and not for each brigade")->excludes(json);

    add_print(program);
}

}  // namespace adjutant::app
