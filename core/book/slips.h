#pragma once

#include <string>
#include <string_view>
#include <vector>

// What does not stop a book from being played, but is not what its writer meant. A battle that has such a book opens.
namespace adjutant::book {

struct Slips {
    std::vector<std::string> faults;  ///< Surely mistakes.
    std::vector<std::string> warnings;
};

/// Throws InputError for a book that cannot be played at all.
Slips slips_in(std::string_view book_text);

}  // namespace adjutant::book
