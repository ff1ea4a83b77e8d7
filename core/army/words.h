#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/engine/declaration.h"

// What people's words in an army list mean.
namespace adjutant::army {

/// In lower case, split at punctuation and where a capital follows a small letter.
std::vector<std::string> words_of(std::string_view text);

/// The same for any two spellings of a name that differ only in case, accents, or the style of their punctuation.
std::string folded(std::string_view name);

/// Whether `word` is one of the words, between single spaces, of `vocabulary`.
bool among(std::string_view word, std::string_view vocabulary);

/// A count as people write one: "1,200", "1.200", "1 200", "450.0", "c. 450 men".
std::optional<int> count_in(std::string_view text);

/// The type that words such as "Horse Artillery" or "Inf." stand for. Null if they say nothing.
const TypeSpec* type_meant(std::string_view text, const Declaration& rules);

}  // namespace adjutant::army
