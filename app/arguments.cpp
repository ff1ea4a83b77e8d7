#include "app/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <random>

#include "app/terminal.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "db/battle_files.h"

namespace adjutant::app {
namespace {

template <class Number>
Number decimal(std::string_view text, Number least, Number most, std::string_view what) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
        throw InputError(
            fmt::format("{} must be a whole number from {} to {}, not \"{}\".", what, least, most, excerpt(text)));
    }
    return number;
}

bool is_built_in(std::string_view name) {
    return std::ranges::find(built_in_scenarios(), name) != built_in_scenarios().end();
}

}  // namespace

int whole_number(std::string_view text, int least, int most, std::string_view what) {
    return decimal(text, least, most, what);
}

std::size_t chosen_word(std::string_view text, std::span<const std::string_view> words, std::string_view what) {
    const auto found = std::ranges::find(words, lowered(text));
    if (found == words.end()) {
        throw InputError(
            fmt::format("{} cannot be \"{}\". Choose from: {}.", what, excerpt(text), fmt::join(words, ", ")));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::pair<std::string, std::string> split_pair(std::string_view text, std::string_view form) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw InputError(fmt::format("\"{}\" has no \"=\". Write {}.", excerpt(text), form));
    return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

void add_operand(CLI::App& command, const std::string& name, std::string& text, const std::string& help) {
    command.add_option(name, text, help)->type_name("")->required();
}

void add_repeated(CLI::App& command, const std::string& name, std::vector<std::string>& texts,
                  const std::string& shown_as, const std::string& help) {
    command.add_option(name, texts, help)->type_name(shown_as)->allow_extra_args(false);
}

CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& text,
                      const std::string& shown_as, const std::string& help) {
    const auto keep = [&text](const std::string& given) { text = given; };
    return command.add_option_function<std::string>(name, keep, help)->type_name(shown_as);
}

CLI::Option* add_count(CLI::App& command, const std::string& name, std::optional<int>& count, int least, int most,
                       const std::string& help) {
    const auto keep = [=, &count](const std::string& given) { count = whole_number(given, least, most, name); };
    return command.add_option_function<std::string>(name, keep, help)->type_name("N");
}

void add_seed(CLI::App& command, std::optional<std::uint64_t>& seed, const std::string& help) {
    const auto keep = [&seed](const std::string& given) {
        seed = decimal<std::uint64_t>(given, 0, UINT64_MAX, "--seed");
    };
    command.add_option_function<std::string>("--seed", keep, help)->type_name("N");
}

void add_as_side(CLI::App& command, std::optional<std::string>& side) {
    add_text(command, "--as", side, "SIDE", "Leave out what this side may not know");
}

void add_output(CLI::App& command, std::string& file, const std::string& help) {
    command.add_option("-o,--output", file, help)->type_name("FILE")->required();
}

std::uint64_t random_seed() {
    return std::random_device()();
}

Session open_battle(const std::string& file) {
    if (is_built_in(file) || kind_of(path_from(file)) == FileKind::scenario) {
        throw InputError(
            fmt::format("{0} is a scenario. Start a battle from it first: adjutant new {0} -o FILE.battle", file));
    }
    OpenedBattle opened = db::SqliteBattleFiles().open(path_from(file));
    try {
        Session session(std::move(opened.saved), std::move(opened.journal));
        speak_of(session.battle());
        return session;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file, error.what()));
    }
}

Session open_battle_or_scenario(const std::string& file_or_key) {
    const std::filesystem::path path = path_from(file_or_key);
    if (!is_built_in(file_or_key)) {
        const std::optional<FileKind> kind = kind_to_open(path);
        if (kind == FileKind::battle || kind == FileKind::campaign) return open_battle(file_or_key);
    }
    LoadedScenario loaded = load_scenario(path);
    say_note(loaded.note);
    Session session(begin_battle(loaded.scenario, std::move(loaded.text), 0));
    speak_of(session.battle());
    return session;
}

Side side_named(const Battle& battle, std::string_view name) {
    if (const std::optional<Side> side = find_side(battle, name)) return *side;
    throw InputError(fmt::format("There is no side \"{}\". Name \"{}\" or \"{}\".", excerpt(name),
                                 battle.sides.first.name, battle.sides.second.name));
}

Viewer viewer_named(const Battle& battle, const std::optional<std::string>& side) {
    return side ? Viewer::of(side_named(battle, *side)) : Viewer::umpire();
}

void require_safe_output(const std::string& output, const std::string& input, FileKind kind) {
    std::error_code error;
    if (std::filesystem::equivalent(path_from(output), path_from(input), error))
        throw InputError(fmt::format("Writing to {} would destroy what it holds. Give -o another name.", output));
    require_replaceable(path_from(output), kind);
}

FileKind printed_kind(const std::string& output) {
    const std::optional<FileKind> named = kind_by_name(path_from(output));
    return named == FileKind::web_page || named == FileKind::markdown ? *named : FileKind::pdf;
}

}  // namespace adjutant::app
