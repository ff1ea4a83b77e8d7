#pragma once

#include <set>

#include "core/book/scope.h"

namespace adjutant::book {

/// Looks up every name in a rule book, and says what is wrong with it. See bind_book().
class Binder {
public:
    Binder(Book book, std::vector<Problem>& problems)
        : bound_{std::move(book)}, book_(bound_.book), problems_(problems) {}

    BoundBook bind();

private:
    /// A key below the part in hand, as the file has it and as a person would say it.
    struct Key {
        std::string path;
        std::string words;

        Key(const char* key) : path(key), words(key) { std::ranges::replace(words, '_', ' '); }
        Key(std::string in_file, std::string said) : path(std::move(in_file)), words(std::move(said)) {}
        Key operator/(const std::string& key) const;
        /// One of a list, which is called a `noun`.
        static Key item(const std::string& list, const std::string& noun, std::size_t index);
    };

    std::string where(const Key& key) const;
    void report(const Key& key, const std::string& text);
    bool limit(const Key& key, std::size_t count, int most_allowed);
    /// `others` are the keys of those before it.
    void check_name(const Key& key, const std::string& name, std::set<std::string>& others);
    void check_word(const Key& key, const std::string& name, bool taken);
    template <class T, class Bind>
    void for_each(Part part, const char* noun, const std::vector<T>& all, std::string T::* name, Bind bind_one);
    std::optional<std::size_t> look_up(const Key& key, const std::string& name, const std::vector<std::string>& names,
                                       const char* noun);
    std::size_t phase(const Key& key, const std::string& name);
    std::optional<std::size_t> call(const Key& key, const std::string& name, bool has_target);
    std::optional<Formula> formula(const Key& key, const std::string& text, const Scope& scope, bool has_score = false,
                                   int least = -most::value, int greatest = most::value);
    std::optional<BoundAmount> amount(const Key& key, const Amount& given, const Scope& scope, bool in_result);
    BoundEffects effects(const Key& key, const Effects& given, const Scope& scope, bool in_result, bool has_target);
    std::vector<BoundModifier> modifiers(const char* list, std::span<const Modifier> given, const Scope& scope);

    void bind_top(const Scope& scope);
    void bind_type(const Type& type);
    void bind_track(const Track& track, const Scope& scope);
    void check_state(const State& state);
    void check_axis(const Key& key, const Chart::Axis& axis);
    void check_chart(const Chart& chart);
    void bind_deck(const Deck& deck, const Scope& scope);

    // action_binding.cpp
    void bind_action(const Action& action);
    void check_terms(const Action& action);
    void bind_throw(const Action& action, BoundAction& bound, const Scope& scope);
    BoundConsequence consequence(const Key& key, const Consequence& given, const Scope& scope, bool has_target);
    void bind_row(const Key& key, const Action& action, const Row& row, BoundRow& bound, const Scope& scope);
    void bind_rows(const Action& action, BoundAction& bound, const Scope& scope);

    BoundBook bound_;
    const Book& book_;
    std::vector<Problem>& problems_;
    Place place_;
    std::string subject_;
    std::vector<std::size_t> called_;
    std::vector<Name> met_;  ///< By the formulas that have been bound, since it was last cleared.
};

/// As key_from(), but never a word that a line already has a use for.
std::string own_key(std::string_view name);

}  // namespace adjutant::book
