#pragma once

#include <string>
#include <vector>

#include "core/book/bound_book.h"

namespace adjutant::book {

/// The stats of all the types, each once.
std::vector<std::string> stats_of(const Book& book);

std::string label_of(const Track& track);

/// What follows `unit.` to ask whether it is of this type: "is_light_horse".
std::string is_type_name(std::string_view type_key);

/// Whether it is the word for an effect, so that no track may be called so.
bool is_taken(std::string_view word);

/// The names that formulas may use at one place in a book.
class Scope {
public:
    /// `action` is null for a track's or a card's formulas.
    Scope(const Book& book, const Action* action);

    std::vector<std::string> names() const;
    /// Throws InputError. `where` begins the complaint that is made if it goes wild in play.
    Formula bind(const std::string& text, const std::string& where, bool has_score, int least, int greatest) const;

private:
    struct Entry {
        std::string text;
        Name name;
        std::string words;
    };

    void add_party(const Book& book, Party party);
    Phrasing phrasing_of(Expression expression, bool has_score) const;

    const Action* action_;
    std::vector<Entry> entries_;  ///< Of two that are spelt alike, the first is meant.
};

}  // namespace adjutant::book
