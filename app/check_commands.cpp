// The commands that check a user's files, and show or change a rule book.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/book/book_file.h"
#include "core/book/slips.h"
#include "core/campaign/model/theatre.h"
#include "core/opponent/simulate/book_trial.h"
#include "core/play/game/book_change.h"
#include "core/play/game/game.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::app {
namespace {

struct CheckArguments {
    std::string file;
};

struct BookArguments {
    std::string file;
    std::optional<std::string> use;
};

bool is_built_in_book(const std::string& name) {
    return std::ranges::count(book::built_in_books(), name) > 0;
}

/// A built-in book, or any file.
std::string text_named(const std::string& name) {
    if (is_built_in_book(name)) return book::load_book_text(name);
    Decoded read = read_text(path_from(name));
    say_note(read.note);
    return std::move(read.text);
}

Findings check_book(const std::string& text, const std::string& name) {
    Findings findings{book::read_leniently(text, name).faults};
    if (!findings.faults.empty()) return findings;
    const BookTrial trial = try_book(text);
    say(fmt::format("Played {}.", counted(trial.battles, "trial battle")));
    return {trial.faults, trial.warnings};
}

Findings findings_in(const std::string& name) {
    const std::filesystem::path file = path_from(name);
    if (std::ranges::count(built_in_scenarios(), name) > 0) return check_scenario(load_scenario(file).text, name, {});
    const std::string text = text_named(name);
    if (is_built_in_book(name) || kind_of(file) == FileKind::rule_book ||
        lowered(name).ends_with(usual_ending(FileKind::rule_book)))
        return check_book(text, name);
    if (kind_of(file) == FileKind::theatre) {
        const std::vector<std::string> faults = campaign::faults_in(text, name);
        if (faults.empty()) say_note(campaign::read_theatre(text, name).book_note);
        return {faults};
    }
    Findings findings = check_scenario(text, name, file.parent_path());
    const std::string rules = findings.faults.empty() ? load_scenario(file).scenario.rules : "";
    if (!book::is_rule_book(rules)) return findings;
    book::Slips slips = book::slips_in(rules);
    findings.faults = std::move(slips.faults);
    std::ranges::move(slips.warnings, std::back_inserter(findings.warnings));
    return findings;
}

void check_file(const CheckArguments& given) {
    const Findings findings = findings_in(given.file);
    for (const std::string& warning : findings.warnings) say(warning);
    if (!findings.faults.empty()) throw InputError(joined(findings.faults, "\n"));
    say(fmt::format("{} can be played.", given.file));
}

void show_or_change_book(const BookArguments& given) {
    if (given.use) {
        const std::string text = text_named(*given.use);
        book::read_book(text, *given.use);
        Session session = open_battle(given.file);
        if (text == session.battle().rules) return say("The battle has that rule book already.");
        accepted(Game(session).submit(umpire_seat(), {commands::Begin{rule_book_order(session.position(), text)}}));
        return say(fmt::format("The battle goes on by {}. Undo takes the change back.", *given.use));
    }
    const std::string rules = is_built_in_book(given.file) ? book::load_book_text(given.file)
                                                           : open_battle_or_scenario(given.file).battle().rules;
    if (!book::is_rule_book(rules))
        throw InputError(fmt::format("{} is played by the {} rules, and has no rule book.", given.file, rules));
    say(rules.substr(0, rules.find_last_not_of('\n') + 1));
}

}  // namespace

void add_check_commands(CLI::App& program) {
    auto [check, checked] =
        add_command(program, "check", "List every problem of a scenario, a rule book or a campaign", check_file);
    add_operand(check, "FILE", checked.file, "A TOML file or a built-in key");

    auto [command, given] =
        add_command(program, "book", "Print a rule book, or give a battle another", show_or_change_book);
    add_operand(command, "FILE", given.file, "A battle, a scenario, or the key of a built-in scenario or rule book");
    add_text(command, "--use", given.use, "BOOK", "The battle goes on by this rule book, as a step of its log");
}

}  // namespace adjutant::app
