// The commands for a club night: generate and club.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "core/book/book_file.h"
#include "core/club/record.h"
#include "core/generator/forces.h"
#include "core/generator/generator.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/saving.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "db/battle_files.h"
#include "ui/look/dialogs.h"

namespace adjutant::app {
namespace {

struct GenerateArguments {
    std::string rules;
    std::string output;
    std::optional<std::uint64_t> seed;
    std::optional<std::string> kind;
    std::optional<std::string> table;
    std::optional<std::string> forces;
    std::optional<int> units;
    std::optional<int> players;
    std::optional<int> hours;
};

struct ClubArguments {
    std::optional<std::string> folder;
    bool json = false;
};

/// A rule set's key, or the text of a book that is built in or in a file.
std::string rules_to_generate_for(const std::string& name) {
    std::vector<std::string_view> keys(rule_set_keys().begin(), rule_set_keys().end());
    keys.insert(keys.end(), book::built_in_books().begin(), book::built_in_books().end());
    if (name.find_first_of("./\\") == std::string::npos) {
        const std::size_t chosen = chosen_word(name, keys, "--rules");
        return chosen < rule_set_keys().size() ? std::string(keys[chosen]) : book::load_book_text(keys[chosen]);
    }
    Decoded read = read_text(path_from(name));
    book::read_book(read.text, name);
    say_note(read.note);
    return std::move(read.text);
}

Size table_from(const std::string& text) {
    const std::size_t by = text.find_first_of("xX");
    if (by == std::string::npos)
        throw InputError(fmt::format("--table cannot be \"{}\". Give it in inches, such as 72x48.", excerpt(text)));
    const auto side = [](std::string_view digits) {
        return inches(whole_number(digits, generator::least_table.width.whole_inches(),
                                   generator::largest_table.width.whole_inches(), "Each side of --table, in inches,"));
    };
    return {side(text.substr(0, by)), side(text.substr(by + 1))};
}

void generate_scenario(const GenerateArguments& given) {
    for (const std::string& input : {given.rules, given.forces.value_or("")})
        require_safe_output(given.output, input, FileKind::scenario);
    generator::Wishes wishes{.rules = rules_to_generate_for(given.rules),
                             .seed = given.seed ? *given.seed : random_seed(),
                             .units = given.units};
    if (given.kind)
        wishes.kind = static_cast<generator::Kind>(chosen_word(*given.kind, generator::kind_keys, "--kind"));
    if (given.table) wishes.table = table_from(*given.table);
    wishes.players = given.players.value_or(std::min(wishes.players, given.units.value_or(wishes.players)));
    wishes.hours = given.hours.value_or(wishes.hours);
    if (given.forces) {
        generator::OwnForces own = generator::load_forces(path_from(*given.forces), wishes.rules);
        for (const std::string& note : own.notes) say_note(note);
        wishes.forces = std::move(own.scenario);
    }
    const generator::Generated made = [&] {
        Progress progress;
        return generator::generate(wishes, [&](int trials) {
            progress.show(fmt::format("Balancing: {}", counted(trials, "trial battle")));
            return true;
        });
    }();
    const auto old = write_keeping_old(path_from(given.output), write_scenario(made.scenario));
    for (const std::string& note : made.notes) say_note(note);
    say(fmt::format("Wrote {}: {}, from seed {}, with {} against {}.", given.output, made.scenario.title, wishes.seed,
                    counted(generator::units_of(made.scenario.sides.first), "unit"),
                    generator::units_of(made.scenario.sides.second)));
    say(made.balance_in_words());
    say_kept(old);
}

Json record_json(const ClubRecord& record) {
    Json json{
        {"battles", Json::array()}, {"players", Json::array()}, {"brigades", Json::array()}, {"unread", record.unread}};
    for (const PastBattle& each : record.battles) {
        json["battles"].push_back({{"file", path_text(each.file.filename())},
                                   {"title", each.view.title},
                                   {"date", each.date.empty() ? Json() : Json(each.date)},
                                   {"finished", each.view.verdict.has_value()},
                                   {"winner", each.winner() ? Json(*each.winner()) : Json()}});
    }
    for (const PlayerRecord& each : record.players) {
        json["players"].push_back({{"name", each.name},
                                   {"played", each.played()},
                                   {"won", each.won},
                                   {"drawn", each.drawn},
                                   {"lost", each.lost}});
    }
    for (const BrigadeRecord& each : record.brigades) {
        json["brigades"].push_back({{"name", each.name},
                                    {"side", each.side},
                                    {"battles", each.battles},
                                    {"officers_lost", each.officers_lost},
                                    {"won", each.victories},
                                    {"melees_won", each.melees_won},
                                    {"honours", each.honours}});
    }
    return json;
}

void show_club(const ClubArguments& given) {
    const std::filesystem::path folder = given.folder ? path_from(*given.folder) : ui::documents_folder();
    db::SqliteBattleFiles files;
    std::error_code error;
    // The usual folder is not made until the first battle.
    const ClubRecord record = given.folder || exists(folder, error) ? read_club_record(folder, files) : ClubRecord();
    for (const std::string& why : record.unread) say_note("Left out: " + why);
    if (given.json) return say_json(record_json(record));
    say(fmt::format("{} in {}.", counted(count_of(record.battles), "battle"), path_text(weakly_canonical(folder))));
    for (Grid table : {record.battle_table(), record.player_table(), record.brigade_table()}) {
        if (table.rows.empty()) continue;
        table.rows.insert(table.rows.begin(), table.columns);
        say();
        say_table(table.rows);
    }
}

}  // namespace

void add_club_commands(CLI::App& program) {
    auto [generate, wished] =
        add_command(program, "generate", "Make up a scenario, and balance it by play", generate_scenario);
    generate.add_option("--rules", wished.rules, "A rule set's key, or a rule book's key or file")
        ->type_name("KEY")
        ->required();
    add_output(generate, wished.output, "The scenario to write");
    add_seed(generate, wished.seed, "The same arguments and seed give the same file");
    add_text(generate, "--kind", wished.kind, "KIND", "meeting, defence, crossing, rearguard or break-out (diced)");
    add_text(generate, "--table", wished.table, "WxD", "In inches (72x48)");
    add_count(generate, "--units", wished.units, 2, generator::most_units, "The larger side's");
    add_text(generate, "--forces", wished.forces, "FILE", "A scenario or an army list to draw the forces from");
    add_count(generate, "--players", wished.players, 1, generator::most_players, "Each gets a command (4)");
    add_count(generate, "--hours", wished.hours, 1, generator::most_hours, "Sets the units, if --units does not (3)");

    auto [club, asked] = add_command(program, "club", "The record of the battles in a folder", show_club);
    add_text(club, "FOLDER", asked.folder, "", "By default, the one in which the window keeps its battles");
    club.add_flag("--json", asked.json, "As JSON");
}

}  // namespace adjutant::app
