#pragma once

#include <optional>
#include <string>
#include <vector>

// A letter as words, whatever mail has done to its lines.
namespace adjutant::campaign {

struct MailWord {
    std::string text;  ///< As it was typed, with any loose punctuation that follows it.
    std::string key;   ///< Its letters and digits, folded. A force's mark keeps its brackets.
    int depth = 0;     ///< How often its line has been quoted.
    int line = 0;
};

std::vector<MailWord> mail_words(std::string_view text);

/// The 2 of "[2]".
std::optional<int> force_mark(std::string_view word);

/// Throws InputError, naming the cause, unless the letter's form is plain text.
void require_plain_letter(std::string_view letter);

}  // namespace adjutant::campaign
