#include "app/terminal.h"
#include "core/text/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace adjutant::app {
namespace {

bool errors_go_to_terminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(fileno(stderr)) != 0;
#endif
}

std::size_t letters_in(std::string_view text) {
    const auto begins_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(text, begins_letter));
}

Measure spoken_measure;
std::vector<std::string> spared_names;

}  // namespace

void speak_of(const Battle& battle) {
    spoken_measure = battle.measure;
    spared_names = measured_names(battle);
}

std::string spoken(std::string_view text) {
    return in_measure(text, spoken_measure, spared_names);
}

Progress::Progress() : on_terminal_(errors_go_to_terminal()) {}

Progress::~Progress() {
    if (shown_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_), "");
}

void Progress::show(std::string_view text) {
    constexpr std::chrono::milliseconds pause(100);
    const auto now = std::chrono::steady_clock::now();
    if (!on_terminal_ || (shown_ > 0 && now - last_ < pause)) return;
    last_ = now;
    shown_ = std::max(shown_, text.size());
    fmt::print(stderr, "\r{:{}}", text, shown_);
}

void say(std::string_view line) {
    std::string plain = spoken(line);
    std::ranges::replace_if(
        plain, [](char letter) { return static_cast<unsigned char>(letter) < ' ' && letter != '\n'; }, ' ');
    fmt::print("{}\n", plain);
}

void say_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], letters_in(row[i]));
    }
    for (const auto& row : rows) {
        std::string line(indent);
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (widths[i] > 0) line.append(row[i]).append(widths[i] - letters_in(row[i]) + 2, ' ');
        }
        say(line.erase(line.find_last_not_of(' ') + 1));
    }
}

std::string verdict_text(const Battle& battle) {
    const Verdict& verdict = *battle.verdict;
    const std::string result = verdict.winner ? "Winner: " + battle[*verdict.winner].name : "A draw";
    return fmt::format("{}, in bound {}. {}", result, battle.bound, verdict.reason);
}

void say_note(std::string_view note) {
    if (!note.empty()) fmt::print(stderr, "{}\n", note);
}

void say_kept(const std::optional<std::filesystem::path>& old) {
    if (old) say(fmt::format("The file that had this name is kept as {}.", path_text(*old)));
}

}  // namespace adjutant::app
