// The commands that take or give lines: enter, amend and log.
#include <fmt/format.h>
#include <CLI/App.hpp>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "app/terminal.h"
#include "core/play/amending/amending.h"
#include "core/play/game/game.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/view/jobs.h"
#include "core/view/story.h"

namespace adjutant::app {
namespace {

struct EnterArguments {
    std::string file;
    std::vector<std::string> lines;
    std::optional<std::string> side;
};

struct AmendArguments {
    std::string file;
    std::string step;
    std::string line;
    bool before = false;
    bool keep_outcomes = false;
    bool dry_run = false;
};

struct LogArguments {
    std::string file;
    std::optional<std::string> side;
    bool json = false;
};

std::string with_cure(const Receipt& receipt, const Seat& seat) {
    return receipt.why + (receipt.status == Receipt::Status::queried && seat.is_umpire()
                              ? " To insist, end the line with “anyway”."
                              : "");
}

void enter_lines(const EnterArguments& given) {
    Session session = open_battle(given.file);
    const Seat seat = given.side ? side_seat(side_named(session.battle(), *given.side)) : umpire_seat();
    for (int done = 0; const std::string& line : given.lines) {
        const Receipt receipt = Game(session).submit(seat, {commands::Enter{line}});
        if (!receipt.accepted()) {
            throw InputError(fmt::format(
                "“{}” was not entered. {}{}", is_utf8(line) ? excerpt(line) : "?", spoken(with_cure(receipt, seat)),
                done == 0 ? ""
                          : fmt::format(" The {} before it {}.", done == 1 ? "line" : counted(done, "line"),
                                        done == 1 ? "stands" : "stand")));
        }
        ++done;
        speak_of(session.battle());
        if (const auto open = std::ranges::find(session.open(), receipt.step, &OpenStep::id);
            open != session.open().end()) {
            say(joined(
                std::array{std::string("The step stays open, for the other side or the game master."), open->notice},
                " "));
            continue;
        }
        const StepRecord& step = session.steps().back();
        say(fmt::format("Step {}: {}", step.id.value, line_of(step, seat.viewer)));
        for (const std::string& told : story_of(step, seat.viewer)) say("  " + told);
    }
}

void say_preview(const Preview& preview) {
    for (const StoryLine& line : preview.record->story) say(line.text);
    for (const StoryLine& line : preview.story) say("  " + line.text);
    if (preview.differences.empty()) say("\nNo later step comes out otherwise.");
    for (const Difference& difference : preview.differences) {
        say(fmt::format("\nStep {}: {}", difference.step.value, difference.line));
        for (const StoryLine& line : difference.was) say((difference.kept ? "  kept: " : "  was: ") + line.text);
        for (const StoryLine& line : difference.now) say((difference.kept ? "  by the dice: " : "  now: ") + line.text);
    }
    if (!preview.new_throws.empty()) say("\nNewly needed, and thrown by the app");
    for (const NewThrow& each : preview.new_throws)
        say(fmt::format("  Step {}: {}: {}", each.step.value, each.what, each.value));
    if (!preview.on_the_table.empty()) say("\nOn the table");
    for (const JobRow& row : job_rows(preview.on_the_table)) say("  " + row.whole());
}

void amend_step(const AmendArguments& given) {
    Session session = open_battle(given.file);
    const Amendment::Kind kind = given.before                      ? Amendment::Kind::insert_before
                                 : lowered(given.line) == "strike" ? Amendment::Kind::strike
                                                                   : Amendment::Kind::replace;
    const Amendment amendment{kind, StepId(whole_number(given.step, 1, 1'000'000, "ID")), given.line,
                              given.keep_outcomes};
    Preview preview;
    try {
        preview = preview_of(session, amendment);
    } catch (const Rejection& rejection) {
        throw InputError(with_cure({rejection.status, rejection.what()}, umpire_seat()));
    }
    if (!preview.record) return say("That is what the step already was, so nothing changes.");
    if (!given.dry_run) accepted(Game(session).submit(umpire_seat(), {amendment}));
    say_preview(preview);
    say(given.dry_run ? "\nNothing has been stored." : "\nThe amendment is stored. One undo takes it back.");
}

Json log_json(const Session& session, Viewer viewer) {
    Json steps = Json::array();
    for (const StepRecord& step : explained_steps(session)) {
        const std::string line = line_of(step, viewer);
        const std::vector<std::string> story = story_of(step, viewer);
        if (line.empty() && story.empty()) continue;
        Json working = Json::array();
        for (const WorkingLine& sum : working_of(step, viewer))
            working.push_back({{"label", sum.label}, {"value", sum.value}});
        steps.push_back({{"id", step.id.value},
                         {"bound", step.bound},
                         {"phase", step.phase},
                         {"line", line},
                         {"story", story},
                         {"working", std::move(working)}});
    }
    return {{"steps", std::move(steps)}};
}

void show_log(const LogArguments& given) {
    const Session session = open_battle(given.file);
    const Viewer viewer = viewer_named(session.battle(), given.side);
    if (given.json) return say_json(log_json(session, viewer));
    say(session.battle().title);
    std::string heading;
    std::string said;
    for (const StepRecord& step : session.steps()) {
        heading = when_of(step, session.battle(), session.rules());
        std::string indent = "  ";
        for (const std::string& line : story_of(step, viewer)) {
            if (is_phase_heading(step, line)) {
                heading = line;
                continue;
            }
            if (std::exchange(said, heading) != heading) say('\n' + heading);
            say(std::exchange(indent, "    ") + line);
        }
    }
}

}  // namespace

void add_line_commands(CLI::App& program) {
    auto [enter, lines] =
        add_command(program, "enter", "Carry out lines such as \"31 fire 73 hits 2\", each as a step", enter_lines);
    add_operand(enter, "FILE", lines.file, "A battle file");
    enter.add_option("LINE", lines.lines, "One whole action with its result, in quotes")->required()->type_name("");
    add_text(enter, "--as", lines.side, "SIDE", "From that side's seat, and not the umpire's");

    auto [amend, given] = add_command(program, "amend", "Change an old step, keeping the later throws", amend_step);
    add_operand(amend, "FILE", given.file, "A battle file");
    add_operand(amend, "ID", given.step, "The step's id, from log --json");
    add_operand(amend, "LINE", given.line, "What it should have been, or \"strike\" to strike it out");
    amend.add_flag("--before", given.before, "Put the line in before that step, which stays");
    amend.add_flag("--keep-outcomes", given.keep_outcomes, "Later steps keep their results too");
    amend.add_flag("--dry-run", given.dry_run, "Only say what would change");

    auto [log, log_given] = add_command(program, "log", "Tell the battle's story", show_log);
    add_operand(log, "FILE", log_given.file, "A battle file");
    add_as_side(log, log_given.side);
    log.add_flag("--json", log_given.json, "Write JSON, with each step's id, line and working");
}

}  // namespace adjutant::app
