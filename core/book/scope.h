#pragma once

#include <string>
#include <vector>

#include "core/book/bound_book.h"

namespace adjutant::book {

/// The stats of all the types, each once.
std::vector<std::string> stats_of(const Book& book);

std::string label_of(const Track& track);

/// What a formula calls something: "armour_save" for "Armour save".
std::string word_for(std::string_view name);

/// What follows `unit.` to ask whether it is of this type, or in this state: "is_light_horse".
std::string is_type_name(std::string_view type_key);

/// Whether it is the word for an effect, so that no track may be called so.
bool is_taken(std::string_view word);

/// The headings that a chart's axis may have if it is read by a type or a state, and otherwise none.
std::vector<std::string> named_headings(const Book& book, std::string_view by);
/// "Fire chart" for "Fire", and for "Fire chart".
std::string chart_name(const std::string& words);

/// The names that formulas may use at one place in a book.
class Scope {
public:
    struct Entry {
        std::string text;
        Name name;
        std::string words;    ///< In the working: "target's armour".
        std::string caption;  ///< In a sentence: "the target's armour", "it is in cover".
        bool is_flag = false;
        bool offered = true;  ///< As against being only another way to say one that is.
    };

    /// `action` is null for a track's or a card's formulas. Both must outlive it.
    Scope(const Book& book, const Action* action);

    const std::vector<Entry>& entries() const { return entries_; }
    /// In any letter case.
    const Entry* find(std::string_view text) const;
    std::vector<std::string> names() const;
    /// Throws InputError. `where` begins the complaint that is made if it goes wild in play.
    Formula bind(const std::string& text, const std::string& where, bool has_score, int least, int greatest) const;

private:
    void add(Entry entry);
    void add_party(Party party);
    Phrasing phrasing_of(Expression expression, bool has_score, bool in_chart = false) const;
    Lookup::Axis axis_of(const Chart::Axis& axis, bool has_score) const;
    [[noreturn]] void refuse(const std::string& text) const;

    const Book& book_;
    const Action* action_;
    bool has_target_;
    std::vector<Entry> entries_;
};

}  // namespace adjutant::book
