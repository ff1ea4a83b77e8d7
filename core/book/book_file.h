#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/book/book.h"

namespace adjutant::book {

struct Reading {
    Book book;
    std::vector<std::string> faults;  ///< Each names the source and the line.
    bool whole = true;                ///< Nothing of the file was left out, so the form may take it as it is.
};

/// As much as can be read, with every problem. Throws InputError only for what is not TOML at all.
Reading read_leniently(std::string_view toml_text, std::string_view source);

/// A book that can be played. Throws InputError, naming `source` and the line.
Book read_book(std::string_view toml_text, std::string_view source);

/// TOML that reads back as the same book.
std::string write_book(const Book& book);

/// Scenarios and battles name their rules by the key of a rule set, or by the whole text of a rule book.
inline bool is_rule_book(std::string_view rules) {
    return rules.find('\n') != std::string_view::npos;
}

std::span<const std::string_view> built_in_books();

/// The text of one of them. Throws InputError for any other key.
std::string load_book_text(std::string_view key);

}  // namespace adjutant::book
