// Parses the command line, runs the command, and turns what it throws into an exit status.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/system/console.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::app {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_input = 2;

/// A mistyped command must not be taken for a file to open in the window.
void require_something_to_open(const CLI::App& program, const std::string& word) {
    std::vector<std::string> words(built_in_scenarios().begin(), built_in_scenarios().end());
    if (std::ranges::find(words, word) != words.end()) return;
    const std::filesystem::path file = path_from(word);
    std::error_code error;
    if (file.has_extension() || file.has_parent_path() || std::filesystem::exists(file, error)) {
        require_file(file);
        return;
    }
    for (const CLI::App* command : program.get_subcommands({})) words.push_back(command->get_name());
    throw InputError(fmt::format("\"{}\" is not a command, a file or a built-in scenario. Did you mean \"{}\"?", word,
                                 nearest_word(word, words)));
}

std::string command_in_hand(const CLI::App& command) {
    const std::vector<CLI::App*> chosen = command.get_subcommands();
    return command.get_name() + (chosen.empty() ? "" : ' ' + command_in_hand(*chosen.front()));
}

int run(std::vector<std::string> arguments) {
    CLI::App program("A game master's assistant for miniature wargames, after Wally Simon's rules.", "adjutant");
    program.allow_windows_style_options(false);  // They would take a path that begins with a slash for an option.
    program.set_version_flag("--version", "Adjutant " ADJUTANT_VERSION, "Print the version and exit");
    program.require_subcommand(0, 1);
    add_battle_commands(program);
    add_line_commands(program);
    add_serve_command(program);
    add_report_commands(program);
    add_odds_commands(program);
    add_check_commands(program);
    add_list_commands(program);
    add_club_commands(program);
    add_campaign_commands(program);
    std::optional<std::string> to_open;
    add_text(program, "FILE", to_open, "",
             "A battle, a campaign, a scenario file or a built-in key to open in the window");
    program.footer("With no command, the window opens. Each command has its own --help.");
    for (CLI::App* command : program.get_subcommands({})) {
        command->group("Commands")->preparse_callback([&](std::size_t /*remaining*/) {
            if (program.count("FILE") > 0) throw CLI::ValidationError("The command must come first");
        });
    }
    try {
        // CLI11 takes them last first, and without the name of the program.
        program.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        if (to_open) require_something_to_open(program, *to_open);
        throw InputError(fmt::format("{}. See \"{} --help\".", error.what(), command_in_hand(program)));
    }
    if (!program.get_subcommands().empty()) return 0;
    if (to_open == "help") return program.exit(CLI::CallForHelp());
    if (to_open) require_something_to_open(program, *to_open);
    return open_window(arguments[0].data(), to_open);
}

int fail(const char* message, int status) {
    say_failure(message);
    return status;
}

}  // namespace
}  // namespace adjutant::app

int main(int argc, char** argv) {
    using namespace adjutant::app;

    try {
        const int status = run(take_console(argc, argv));
        if (std::fflush(stdout) == 0) return status;
        return fail("The output could not be written. Check that the disk has room.", exit_failure);
    } catch (const adjutant::InputError& error) {
        return fail(error.what(), exit_bad_input);
    } catch (const std::exception& error) {
        return fail(error.what(), exit_failure);
    }
}
