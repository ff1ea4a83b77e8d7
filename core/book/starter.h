#pragma once

#include <optional>

#include "core/book/book.h"

// A first rule book, from the answers to a few questions. They and their parts of a book are in resources/books/.
namespace adjutant::book {

struct StarterQuestion {
    std::string text;
    std::vector<std::string> answers;
    std::vector<std::string> parts;  ///< The TOML that each answer adds.
};

using StarterAnswers = std::array<std::size_t, 4>;

const std::vector<StarterQuestion>& starter_questions();
Book starter_book(const StarterAnswers& answers);
/// Nothing once more than its title, credit and notes has been changed.
std::optional<StarterAnswers> answers_behind(Book book);

}  // namespace adjutant::book
