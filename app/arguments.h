#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/history/session.h"
#include "core/model/viewer.h"
#include "core/text/file_kind.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

// What the commands' arguments mean. Everything here throws InputError for a bad one.
namespace adjutant::app {

/// Declares a command whose options fill `arguments`, and which then calls `run`.
template <class Arguments, class App>
std::pair<App&, Arguments&> add_command(App& parent, const char* name, const char* help,
                                        void (*run)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    return {*parent.add_subcommand(name, help)->callback([arguments, run] { run(*arguments); }), *arguments};
}

/// In decimal only: CLI11 would read "010" as eight. `what` names it in the message.
int whole_number(std::string_view text, int least, int most, std::string_view what);
/// Its position among `words`, in any letter case.
std::size_t chosen_word(std::string_view text, std::span<const std::string_view> words, std::string_view what);
/// The two halves of "a=b". `form` says how it should have been written.
std::pair<std::string, std::string> split_pair(std::string_view text, std::string_view form);

void add_operand(CLI::App& command, const std::string& name, std::string& text, const std::string& help);
void add_repeated(CLI::App& command, const std::string& name, std::vector<std::string>& texts,
                  const std::string& shown_as, const std::string& help);
CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& text,
                      const std::string& shown_as, const std::string& help);
CLI::Option* add_count(CLI::App& command, const std::string& name, std::optional<int>& count, int least, int most,
                       const std::string& help);
void add_seed(CLI::App& command, std::optional<std::uint64_t>& seed, const std::string& help);
void add_as_side(CLI::App& command, std::optional<std::string>& side);
void add_output(CLI::App& command, std::string& file, const std::string& help);

std::uint64_t random_seed();

Session open_battle(const std::string& file);
/// A battle file, or a scenario as it stands before set-up.
Session open_battle_or_scenario(const std::string& file_or_key);

Side side_named(const Battle& battle, std::string_view name);
/// The umpire, if no side is named.
Viewer viewer_named(const Battle& battle, const std::optional<std::string>& side);

/// Refuses to write a command's output over its input, a read-only file or a file of another kind.
void require_safe_output(const std::string& output, const std::string& input, FileKind kind);
/// What `print` writes under this name.
FileKind printed_kind(const std::string& output);

}  // namespace adjutant::app
