// An order of battle as books print it: a line for each formation, and its parts indented below it.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/army/formats.h"
#include "core/army/layout.h"
#include "core/army/vocabulary.h"
#include "core/text/unicode.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

// The first four columns are a unit's path.
constexpr std::size_t commander_column = 4;
constexpr std::size_t name_column = 5;
constexpr std::size_t men_column = 6;
constexpr std::size_t guns_column = 7;
constexpr std::size_t grade_column = 8;

struct Line {
    std::size_t row = 0;
    std::size_t indent = 0;
    std::string text;
    std::size_t height = 0;  ///< How many levels lie below it.
};

std::vector<Line> lines_of(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t row = 0; !text.empty() && row <= most_rows + 1; ++row) {
        std::string_view rest = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(rest.size() + 1, text.size()));
        Line line{.row = row};
        for (std::size_t before = 0; before != rest.size();) {
            before = rest.size();
            for (const std::string_view margin : {" ", "\t", "\u00A0", "- ", "* ", "• "}) {
                if (!rest.starts_with(margin)) continue;
                rest.remove_prefix(margin.size());
                line.indent += margin == "\t" ? 8U : 1U;
            }
        }
        line.text = on_one_line(rest);
        if (!line.text.empty()) lines.push_back(std::move(line));
    }
    return lines;
}

/// A table has a header that names several things, or cells between its tabs.
bool is_table(std::string_view text) {
    constexpr std::size_t sample_bytes = 4'096;
    Cells cells(1);
    for (const char letter : text.substr(0, sample_bytes)) {
        if (letter == '\n' && header_merit(cells) > 3) return true;
        if (letter == '\n') cells.clear();
        if (std::string_view("\n\t,;|").find(letter) != std::string_view::npos) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    return false;
}

/// Takes the grade off "(620) elite", "(620), elite" or "(620 men, elite)".
std::string take_grade(std::string& text) {
    const std::size_t at = text.find_last_of(",)", text.size() - 2);
    if (at == std::string::npos) return {};
    std::string grade = joined(words_of(text.substr(at + 1)), " ");
    if (!grade_meant(grade)) return {};
    text = text.substr(0, at) + (text[at] == ')' || text.ends_with(')') ? ")" : "");
    return grade;
}

/// Takes "(620)", "(6 guns)" or ", 620 men" off the end of a line.
std::string take_count(std::string& text) {
    const bool bracketed = text.ends_with(')');
    for (const std::string_view opening : {"(", ", ", ": ", " - ", " – ", " — ", " "}) {
        const std::size_t at = text.rfind(opening);
        if (at == std::string::npos || at == 0 || bracketed != (opening == "(")) continue;
        std::string count = text.substr(at + opening.size());
        if (bracketed) count.pop_back();
        // "Hussars Nr. 7" has a number, and no strength.
        if (!count_in(count) || (opening == " " && count_in(count) < 200)) continue;
        text = on_one_line(text.substr(0, at));
        return count;
    }
    return {};
}

/// "1st Division: General Hale" and "1st Division (Hale)" each give a name and a commander.
std::pair<std::string, std::string> heading_parts(const std::string& text) {
    for (const std::string_view mark : {":", " - ", " – ", " — ", ", ", " ("}) {
        const std::size_t at = text.find(mark);
        if (at == std::string::npos || at == 0 || (mark == " (" && !text.ends_with(')'))) continue;
        const std::string name = on_one_line(text.substr(0, at));
        std::string commander = on_one_line(text.substr(at + mark.size()));
        if (mark == " (") commander.pop_back();
        if (commander.empty() || words_of(name).size() > 1 || !level_named(name)) return {name, commander};
        return {commander.substr(commander.rfind(' ') + 1) + "'s " + name, commander};
    }
    return {text, {}};
}

}  // namespace

bool read_indented(std::string_view text, WorkbookBuilder& builder) {
    if (is_table(text)) return false;
    std::vector<Line> lines = lines_of(text);
    std::vector<Line*> open;
    for (Line& line : lines) {
        while (!open.empty() && open.back()->indent >= line.indent) open.pop_back();
        for (std::size_t above = 1; above <= std::min(open.size(), commander_column); ++above)
            open[open.size() - above]->height = std::max(open[open.size() - above]->height, above);
        open.push_back(&line);
    }
    if (std::ranges::all_of(lines, [](const Line& line) { return line.height == 0; })) return false;
    builder.begin_sheet("").header = {"Side", "Corps", "Division", "Brigade", "Commander",
                                      "Name", "Men",   "Guns",     "Grade"};
    builder.note("The text was read as an indented list: a line with others indented below it is a formation.");
    // Headings at the margin are of one level, though one may have fewer below it than another.
    const std::size_t tallest = std::ranges::max(lines, {}, &Line::height).height;
    std::vector<std::string> guessed;
    std::vector<std::pair<std::size_t, std::size_t>> above;  // The indent and level of each open formation.
    for (Line& line : lines) {
        while (!above.empty() && above.back().first >= line.indent) above.pop_back();
        const std::string grade = line.height == 0 ? take_grade(line.text) : "";
        const std::string count = take_count(line.text);
        const std::size_t highest = above.empty() ? 0 : std::min(above.back().second + 1, commander_column);
        if (line.height > 0 && highest < commander_column) {
            const auto [name, commander] = heading_parts(line.text);
            const std::size_t height = above.empty() && line.height > 1 ? tallest : line.height;
            const std::size_t level = std::max(level_named(name).value_or(commander_column - height), highest);
            if (above.empty() && height > 1 && level > 0 && !level_named(name))
                guessed.push_back(std::to_string(line.row + 1));
            builder.put(line.row, level, name);
            builder.put(line.row, commander_column, commander);
            above.emplace_back(line.indent, level);
            continue;
        }
        // A line at the margin with nothing below it is a title.
        if (above.empty() && count.empty()) {
            builder.put(line.row, name_column, "# " + line.text);
            continue;
        }
        for (std::size_t level = std::max(highest, std::size_t{1}); level < commander_column; ++level)
            builder.put(line.row, level, "-");
        builder.put(line.row, name_column, line.text);
        builder.put(line.row, grade_column, grade);
        builder.put(line.row, says("words.guns", count) ? guns_column : men_column, count);
    }
    if (!guessed.empty()) {
        builder.note(
            fmt::format("Row{} {}: taken as a formation, since the name does not say. --row N=side makes it a side.",
                        guessed.size() == 1 ? "" : "s", joined(guessed, ", ")));
    }
    return true;
}

}  // namespace adjutant::army
