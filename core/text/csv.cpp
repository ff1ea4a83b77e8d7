#include "core/text/csv.h"

namespace adjutant {

bool looks_like_formula(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return false;
    if (cell[first] == '=' || cell[first] == '@') return true;
    return (cell[first] == '+' || cell[first] == '-') &&
           cell.find_first_not_of("0123456789.,%", first + 1) != std::string_view::npos;
}

std::string csv_line(std::span<const std::string> cells) {
    std::string line;
    for (const std::string& cell : cells) {
        // Spreadsheets in many countries also split at semicolons.
        const bool quoted = cell.find_first_of(",;\t\"\r\n") != std::string::npos;
        if (&cell != cells.data()) line += ',';
        if (quoted) line += '"';
        if (looks_like_formula(cell)) line += '\'';
        for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
        if (quoted) line += '"';
    }
    return line + "\r\n";
}

}  // namespace adjutant
