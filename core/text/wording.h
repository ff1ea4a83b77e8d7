#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/text/unicode.h"

namespace adjutant {

/// "1,480".
std::string with_commas(long long number);

/// As a rule book prints it: "4+", "+2", "−1", "12″", "1,5". A dash alone is 0.
std::optional<double> printed_number(std::string_view text);

/// "1st", "2nd", "15th".
std::string ordinal(int number);

/// "1 marker", "2 markers". Give `plural` where adding an s is wrong.
std::string counted(int count, std::string_view singular, std::string_view plural = {});

std::string joined(std::span<const std::string> parts, std::string_view separator);

/// "Morale: marker penalty" for "morale.marker_penalty".
std::string key_in_words(std::string_view key);

/// A rule value as the subject of a sentence: "the fire of infantry" for "types.infantry.fire".
std::string rule_subject(std::string_view key);

/// A side in a sentence: "the French", "the Germans", "Lithuania", "the Japan side". It may be singular or plural, so
/// give it a verb in the past tense.
std::string side_subject(const std::string& name);

/// The candidate that the fewest edits turn `word` into. Empty if there are none.
std::string nearest_word(std::string_view word, std::span<const std::string> candidates);

/// "31 Foot Battery", or "13 · 13th Dragoons" where the name would run into the number.
std::string numbered_name(int number, std::string_view name);

}  // namespace adjutant
