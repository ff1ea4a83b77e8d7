#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/army/layout.h"
#include "core/engine/declaration.h"

// What people's words in an army list mean.
namespace adjutant::army {

/// Folded, and split at punctuation and where a capital follows a small letter.
std::vector<std::string> words_of(std::string_view text);

// `list` names a list of resources/words/army-lists.toml, such as "words.totals". A list that is not there is empty.
/// An entry is words as words_of() gives them, between single spaces.
std::span<const std::string> lists_with(const std::string& entry);
bool is_listed(std::string_view list, const std::string& entry);
/// Whether an entry of the list comes anywhere in the text, or at its start.
bool says(std::string_view list, std::string_view text);
bool begins_with(std::string_view list, std::string_view text);

/// The lowest level of a unit's path that the text has a word for, from 0 for an army to 3 for a brigade.
std::optional<std::size_t> level_named(std::string_view text);

std::optional<Grade> grade_meant(std::string_view text);

/// Whether it says what kind of troops they are.
bool names_an_arm(std::string_view text);

/// Whether it has an arm, a word such as "regiment", or a number such as "17e" at its start.
bool looks_like_troops(std::string_view text);

/// "Total", "Brigade sum" or "Grand total".
bool is_total(std::string_view label);

/// The column that "bases" or "figs" would head.
std::optional<Role> size_named(std::string_view word);

/// Whether `word` is one of the words, between single spaces, of `vocabulary`.
bool among(std::string_view word, std::string_view vocabulary);

/// A count as people write one: "1,200", "1.200", "1 200", "450.0", "c. 450 men".
std::optional<int> count_in(std::string_view text);

/// The type that words such as "Horse Artillery" or "Inf." stand for. Null if they say nothing.
const TypeSpec* type_meant(std::string_view text, const Declaration& rules);

}  // namespace adjutant::army
