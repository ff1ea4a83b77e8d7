#pragma once

#include <sstream>
#include <string>
#include <vector>

// What players and their mail programs do to an order form.
namespace adjutant::campaign {

/// Writes each of `orders` on the next force's blank line.
inline std::string filled_in(std::string form, const std::vector<std::string>& orders) {
    const std::string blank = "    Orders: ";
    std::size_t at = 0;
    for (const std::string& order : orders) {
        at = form.find(blank, at) + blank.size();
        form.insert(at, order);
    }
    return form;
}

/// Quoted, and wrapped again at `width`.
inline std::string as_quoted(const std::string& text, const std::string& mark = "> ", std::size_t width = 40) {
    std::string letter;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line); letter += "\r\n") {
        std::istringstream words(line);
        letter += mark;
        std::size_t column = 0;
        for (std::string word; words >> word; column += word.size() + 1) {
            if (column > 0 && column + word.size() > width) {
                letter += "\r\n" + mark;
                column = 0;
            }
            letter += word + ' ';
        }
    }
    return letter;
}

inline std::string as_mailed(const std::string& text) {
    return "Dear Umpire,\r\n\r\nMy orders: see below. I shall attack [1] if I can!\r\n\r\nOn Monday you wrote:\r\n" +
           as_quoted(text) + "\r\n-- \r\nYours, to A1 and beyond,\r\nFred\r\n";
}

}  // namespace adjutant::campaign
