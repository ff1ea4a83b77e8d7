#pragma once

#include "core/play/questions/request.h"

namespace adjutant {

inline constexpr std::size_t longest_line = 16'000;

/// One word of a line.
struct LineWord {
    std::string text;  ///< In lower case.
    std::string typed;
    bool quoted = false;
    std::vector<std::string> numbers;  ///< If it is all numbers, as "5-2" and "11,12" are.
    bool listed = false;               ///< They are parted by commas.
};

/// Letter case and spacing are free. Throws Rejection if it is too long, or is not text.
std::vector<LineWord> words_of(std::string_view line);

/// Its words in lower case, without their punctuation. `with_signs` keeps the minus of a number.
std::vector<std::string> parts_of(std::string_view text, bool with_signs = false);

/// The words as a line again.
std::string line_from(std::span<const LineWord> words);

std::optional<int> whole_number_in(std::string_view digits);
/// In inches, unless it ends in "cm". A comma serves as the decimal point.
std::optional<Length> length_in(std::string_view text, Measure measure);
/// Exactly, and with no sign for inches.

struct Match {
    int value = 0;
    std::size_t words = 0;
};

/// The one choice that the first few of `words` name: by its word, by its place as "#3", or by enough of its label.
std::optional<Match> match_choice(std::span<const LineWord> words, std::span<const Choice> choices);
/// What to call that choice, so that match_choice() finds it.
std::string word_for(int value, std::span<const Choice> choices);

std::vector<Choice> side_choices(const Battle& battle);
std::vector<Choice> brigade_choices(const Battle& battle);

}  // namespace adjutant
