#include "core/scenario/rules_key.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/book/book_file.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/toml/toml_writer.h"

namespace adjutant {

Decoded rules_named(const TomlValue& value, const std::optional<std::filesystem::path>& folder) {
    std::string text = value.prose();
    if (book::is_rule_book(text)) {
        book::read_book(text, fmt::format("The rule book inside {}", value.source()));
        return {text};
    }
    std::string name = value.name();
    if (std::ranges::count(rule_set_keys(), name) > 0) return {name};
    if (std::ranges::count(book::built_in_books(), name) > 0) return {book::load_book_text(name)};
    if (name.find_first_of("./\\") == std::string::npos) return {name};
    if (!folder)
        value.refuse("The rule book is in another file, which cannot be found from here. Open the scenario as a file.");
    const std::filesystem::path file = *folder / path_from(name);
    Decoded read;
    try {
        read = read_text(file);
    } catch (const InputError& error) {
        value.refuse(fmt::format("Its rule book cannot be read. {}", error.what()));
    }
    book::read_book(read.text, path_text(file));
    return read;
}

std::string rules_toml(const std::string& rules) {
    // Between these quotes nothing needs an escape, so the book reads as it does in a file of its own.
    constexpr std::string_view quotes = "'''";
    const bool as_it_is = rules.ends_with('\n') && rules.find(quotes) == std::string::npos;
    return as_it_is ? fmt::format("{0}\n{1}{0}", quotes, rules) : toml_string(rules);
}

}  // namespace adjutant
