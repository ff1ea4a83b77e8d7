#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::book {

/// Arithmetic over named numbers. Threads may share one.
class Expression {
public:
    static constexpr std::size_t most_names = 32;

    /// Throws InputError, saying what is wrong with it.
    explicit Expression(std::string_view text);

    /// Each once, in the order of the text.
    const std::vector<std::string>& names() const { return names_; }
    /// Given a value for each name. Nothing if it divides by zero or overflows on the way.
    std::optional<double> value(std::span<const double> values) const;
    /// As a person would write it, with `words` for the names.
    std::string in_words(std::span<const std::string> words) const;
    bool is_one_name() const { return tokens_.size() == 1 && tokens_[0].name; }

    /// Whether it has a run such as a < b > c or a > b = c, which people read in different ways.
    bool mixes_comparisons() const;

    struct Term;
    /// What is added and taken away, if it is a plain sum, and otherwise just itself.
    std::vector<Term> terms() const;

private:
    struct Token {
        std::string text;
        std::optional<std::size_t> name;
    };
    struct Parsers;

    Expression() = default;
    void add(std::string text, bool is_name);
    void add_word(const std::string& word);
    void bracket_conditions();
    void prepare();

    std::vector<Token> tokens_;
    std::vector<std::string> names_;
    std::optional<double> constant_;
    std::shared_ptr<Parsers> parsers_;
};

struct Expression::Term {
    int sign = 1;
    Expression expression;
};

/// How much of the text, from its start, is a name or a number.
std::size_t word_length(std::string_view text);

/// Whether a formula could name it: letters of any alphabet, digits and _, and not one of the formulas' own words.
bool is_formula_name(std::string_view word);

}  // namespace adjutant::book
