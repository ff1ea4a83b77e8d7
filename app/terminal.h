#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/battle.h"

namespace adjutant::app {

/// One line on standard error that is written over as work goes on, and only if that is a terminal.
class Progress {
public:
    Progress();
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(std::string_view text);

private:
    bool on_terminal_;
    std::size_t shown_ = 0;
    std::chrono::steady_clock::time_point last_;
};

/// From now on, lengths are said in this battle's measure.
void speak_of(const Battle& battle);
std::string spoken(std::string_view text);

/// Writes a line to standard output. Text from a file cannot steer the terminal: control characters become spaces.
void say(std::string_view line = {});

/// Writes rows in aligned columns.
void say_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent = {});

/// "French win: the British are spent." or "A draw: ...".
std::string verdict_text(const Battle& battle);

/// Says where the file that was replaced is kept, if one was.
void say_kept(const std::optional<std::filesystem::path>& old);

/// On standard error, unless it is empty.
void say_note(std::string_view note);

}  // namespace adjutant::app
