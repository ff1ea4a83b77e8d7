// The commands for army lists: import and export.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "app/terminal.h"
#include "core/army/army_list.h"
#include "core/rules/catalogue.h"
#include "core/scenario/editing.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/saving.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::app {
namespace {

struct ImportArguments {
    std::string list;
    std::string rules;
    std::string output;
    std::optional<std::string> sheet;
    std::optional<std::string> encoding;
    std::optional<int> header_row;
    std::optional<int> men_per_stand;
    std::vector<std::string> columns;
    std::vector<std::string> types;
    std::vector<std::string> sides;
    std::vector<std::string> brigades;
    std::vector<std::string> rows;
    bool json = false;
};

struct ExportArguments {
    std::string scenario;
    std::string output;
};

army::LayoutHints hints_from(const ImportArguments& given) {
    army::LayoutHints hints{.sheet = given.sheet, .rules = lowered(given.rules)};
    if (given.header_row) hints.header_row = static_cast<std::size_t>(*given.header_row);
    for (const std::string& column : given.columns) {
        auto [role, header] = split_pair(column, "--column as ROLE=HEADER, such as name=Regiment");
        hints.columns.emplace_back(static_cast<army::Role>(chosen_word(role, army::role_keys, "ROLE")),
                                   std::move(header));
    }
    return hints;
}

army::ImportOptions options_from(const ImportArguments& given) {
    army::ImportOptions options{.men_per_stand = given.men_per_stand};
    options.rules = rule_set_keys()[chosen_word(given.rules, rule_set_keys(), "--rules")];
    for (const std::string& type : given.types) {
        const auto [word, key] = split_pair(type, "--type as WORD=TYPE, such as Zouaves=infantry");
        options.types[lowered(word)] = key;
    }
    for (const std::string& side : given.sides) {
        const auto [word, name] = split_pair(side, "--side as WORD=SIDE, such as Prussian=Allied");
        options.sides[lowered(word)] = name;
    }
    return options;
}

army::RowKinds rows_from(const ImportArguments& given, const army::Sheet& sheet) {
    army::RowKinds kinds;
    for (const std::string& row : given.rows) {
        const auto [which, word] = split_pair(row, "--row as N=KIND, such as 7=commander or all=unit");
        const auto kind = static_cast<army::RowKind>(chosen_word(word, army::row_kind_keys, "KIND"));
        if (lowered(which) == "all") {
            for (std::size_t each = 1; each <= sheet.rows.size(); ++each) kinds.emplace(each, kind);
            continue;
        }
        std::size_t number = 0;
        const char* end = which.data() + which.size();
        if (std::from_chars(which.data(), end, number).ptr != end || number < 1 || number > sheet.rows.size()) {
            throw InputError(fmt::format("The list has no row \"{}\". Give a number from 1 to {}, or \"all\".",
                                         excerpt(which), sheet.rows.size()));
        }
        kinds[number] = kind;
    }
    return kinds;
}

std::set<std::size_t> groups_not_named(std::span<const army::Group> groups, std::span<const std::string> wanted) {
    std::vector<std::string> names;
    std::set<std::size_t> left_out;
    for (const army::Group& group : groups) {
        left_out.insert(names.size());
        names.push_back(group.name);
    }
    for (const std::string& name : wanted) {
        bool found = false;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (lowered(names[i]) != lowered(name)) continue;
            left_out.erase(i);
            found = true;
        }
        if (!found)
            throw InputError(
                fmt::format("The list has no brigade \"{}\". Did you mean \"{}\"?", name, nearest_word(name, names)));
    }
    return left_out;
}

void import_army_list(const ImportArguments& given) {
    require_safe_output(given.output, given.list, FileKind::scenario);
    army::ImportOptions options = options_from(given);
    const army::Workbook book = army::load_workbook(path_from(given.list), given.encoding.value_or(""));
    const army::Layout layout = army::find_layout(book, hints_from(given));
    if (!layout.unclear.empty()) throw InputError(fmt::format("{}: {}", given.list, layout.unclear));
    options.rows = rows_from(given, book.sheets[layout.sheet]);
    army::ImportedList list = army::import_list(book, layout, options);
    if (!given.brigades.empty()) {
        options.left_out = groups_not_named(list.groups, given.brigades);
        list = army::import_list(book, layout, options);
    }
    if (!list.unclear.empty()) throw InputError(fmt::format("{}: {}", given.list, list.unclear));

    Scenario& scenario = list.scenario;
    scenario.title = on_one_line(path_text(path_from(given.list).stem()));
    deploy_armies(scenario);
    const std::string text = write_scenario(scenario);
    const Battle battle = muster(read_scenario(text, "The imported scenario")).battle;
    const auto old = write_keeping_old(path_from(given.output), text);
    for (const std::string& note : list.notes) say_note(note);
    const std::string wrote = fmt::format("Wrote {}: {} in {}.", given.output, counted(count_of(battle.units), "unit"),
                                          counted(count_of(battle.brigades), "brigade"));
    if (!given.json) {
        say(wrote);
        return say_kept(old);
    }
    say_note(wrote);
    if (old) say_note(fmt::format("The file that had this name is kept as {}.", path_text(*old)));
    Json rows = Json::array();
    for (const army::RowReading& row : list.rows)
        rows.push_back({{"row", row.row}, {"text", row.text}, {"as", row.as()}, {"why", row.why}});
    say_json({{"rows", rows}});
}

void export_army_list(const ExportArguments& given) {
    require_safe_output(given.output, given.scenario, FileKind::csv);
    const LoadedScenario loaded = load_scenario(path_from(given.scenario));
    say_note(loaded.note);
    const std::string text = army::export_list(loaded.scenario);
    const auto old = write_keeping_old(path_from(given.output), text);
    say(fmt::format("Wrote {}.", given.output));
    say_kept(old);
}

void add_import(CLI::App& program) {
    auto [command, given] = add_command(program, "import", "Turn an army list into a scenario", import_army_list);
    add_operand(command, "LIST", given.list, "A CSV, TSV, XLSX or ODS file, or a list typed as text");
    const std::vector<std::string> keys(rule_set_keys().begin(), rule_set_keys().end());
    command.add_option("--rules", given.rules, joined(keys, ", "))->type_name("KEY")->required();
    add_output(command, given.output, "The scenario file to write");
    add_text(command, "--sheet", given.sheet, "NAME", "The sheet that holds the list");
    add_count(command, "--header-row", given.header_row, 0, army::most_rows,
              "The row of headers, or 0 if there is none");
    const std::vector<std::string> roles(army::role_keys.begin(), army::role_keys.end());
    add_repeated(command, "--column", given.columns, "ROLE=HEADER", "What a column holds: " + joined(roles, ", "));
    const std::vector<std::string> kinds(army::row_kind_keys.begin(), army::row_kind_keys.end());
    add_repeated(command, "--row", given.rows, "N=KIND", "What row N, or all, is: " + joined(kinds, ", "));
    add_repeated(command, "--type", given.types, "WORD=TYPE", "The unit type that a word of the list means");
    add_repeated(command, "--side", given.sides, "WORD=SIDE", "The side that a word of the list means");
    add_repeated(command, "--brigade", given.brigades, "NAME", "Take only the brigades named");
    add_count(command, "--men-per-stand", given.men_per_stand, 1, 100'000,
              "Default: gives the middle unit its usual size");
    add_text(command, "--encoding", given.encoding, "NAME", "Of a text file, such as Windows-1250 (default: detected)");
    command.add_flag("--json", given.json, "Also print what became of each row");
}

}  // namespace

void add_list_commands(CLI::App& program) {
    add_import(program);
    auto [command, given] =
        add_command(program, "export", "Write a scenario's order of battle as CSV", export_army_list);
    add_operand(command, "SCENARIO", given.scenario, "A scenario file or a built-in key");
    add_output(command, given.output, "The CSV file to write");
}

}  // namespace adjutant::app
