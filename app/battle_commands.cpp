// The commands that start a battle and step through it: scenarios, new, play, undo and redo.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/play/game/automatic_steps.h"
#include "core/scenario/scenario_file.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "db/battle_files.h"

namespace adjutant::app {
namespace {

constexpr int most_steps = 1'000'000'000;

struct NewArguments {
    std::string scenario;
    std::string output;
    std::optional<std::uint64_t> seed;
};

struct StepArguments {
    std::string file;
    std::optional<int> steps;
};

void list_scenarios() {
    for (const std::string_view key : built_in_scenarios()) say(key);
}

void new_battle(const NewArguments& given) {
    LoadedScenario loaded = load_scenario(path_from(given.scenario));
    say_note(loaded.note);
    const std::uint64_t seed = given.seed ? *given.seed : random_seed();
    db::SqliteBattleFiles().create(path_from(given.output),
                                   begin_battle(loaded.scenario, std::move(loaded.text), seed));
    say(fmt::format("Started {} in {}, with seed {}.", loaded.scenario.title, given.output, seed));
}

void say_standing(const Session& session, std::string_view done, int steps) {
    const Battle& battle = session.battle();
    say(fmt::format("{} {}. The battle stands at step {}, in bound {}.", done, counted(steps, "step"), session.cursor(),
                    battle.bound));
    if (battle.verdict) say(verdict_text(battle));
}

void play_battle(const StepArguments& given) {
    Session session = open_battle(given.file);
    int played = 0;
    for (Progress progress; played < given.steps.value_or(most_steps) && play_step(session); ++played) {
        progress.show(fmt::format("Bound {} of {}, step {}", session.battle().bound, session.battle().last_bound,
                                  session.cursor()));
    }
    say_standing(session, "Played", played);
}

void undo_steps(const StepArguments& given) {
    Session session = open_battle(given.file);
    const int steps = std::min(given.steps.value_or(1), session.cursor());
    if (steps > 0) Game(session).go_to(session.cursor() - steps);
    say_standing(session, "Took back", steps);
}

void redo_steps(const StepArguments& given) {
    Session session = open_battle(given.file);
    const int steps = std::min(given.steps.value_or(1), count_of(session.saved().steps) - session.cursor());
    if (steps > 0) Game(session).go_to(session.cursor() + steps);
    say_standing(session, "Restored", steps);
}

void add_step_command(CLI::App& program, const char* name, const char* help, void (*run)(const StepArguments&),
                      const char* steps_help) {
    auto [command, given] = add_command(program, name, help, run);
    add_operand(command, "FILE", given.file, "A battle file");
    add_count(command, "--steps", given.steps, 0, most_steps, steps_help);
}

}  // namespace

void add_battle_commands(CLI::App& program) {
    program.add_subcommand("scenarios", "List the keys of the built-in scenarios")->callback(list_scenarios);

    auto [command, given] = add_command(program, "new", "Start a battle in a new file", new_battle);
    add_operand(command, "SCENARIO", given.scenario, "A scenario file or a built-in key");
    add_output(command, given.output, "The battle file to make. It must not exist");
    add_seed(command, given.seed, "Fixes the app's dice (default: at random)");

    add_step_command(program, "play", "Let the computer play both sides, saving each step", play_battle,
                     "Stop after so many steps (default: at the verdict)");
    add_step_command(program, "undo", "Take steps back", undo_steps, "How many (default: 1)");
    add_step_command(program, "redo", "Restore steps that were taken back", redo_steps, "How many (default: 1)");
}

}  // namespace adjutant::app
