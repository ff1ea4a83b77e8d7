#pragma once

#include "core/book/book_file.h"
#include "core/generator/generator.h"

namespace adjutant::testing {

/// For a rule set or a built-in book. It is not to be balanced, which is all that takes time.
inline generator::Wishes quick_wishes(const std::string& rules, int seed) {
    return {.rules = std::ranges::count(book::built_in_books(), rules) > 0 ? book::load_book_text(rules) : rules,
            .seed = static_cast<std::uint64_t>(seed),
            .kind = static_cast<generator::Kind>(seed % count_of(generator::kind_keys)),
            .most_trials = 0};
}

}  // namespace adjutant::testing
