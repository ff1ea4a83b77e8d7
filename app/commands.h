#pragma once

#include <optional>
#include <string>

namespace CLI {
class App;
}

// Each of these declares some commands, which run when the command line is parsed and throw if they fail.
namespace adjutant::app {

/// scenarios, new, play, undo, redo.
void add_battle_commands(CLI::App& program);
/// enter, amend, log.
void add_line_commands(CLI::App& program);
void add_serve_command(CLI::App& program);
/// show, losses, print.
void add_report_commands(CLI::App& program);
/// odds, simulate.
void add_odds_commands(CLI::App& program);
/// check, book.
void add_check_commands(CLI::App& program);
/// import, export.
void add_list_commands(CLI::App& program);
/// generate, club.
void add_club_commands(CLI::App& program);
/// campaign new, play, show, undo, redo and simulate.
void add_campaign_commands(CLI::App& program);

/// Runs the window, and returns its exit status.
int open_window(char* program_name, const std::optional<std::string>& file_or_scenario);

}  // namespace adjutant::app
