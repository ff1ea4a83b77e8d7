#pragma once

#include <initializer_list>
#include <span>

#include "core/campaign/model/state.h"

namespace adjutant::campaign {

/// A line or an order, read a word at a time. Letter case, accents and punctuation are free outside quotes.
class Words {
public:
    /// Throws Rejection if it is too long, or is not text.
    explicit Words(std::string_view text);

    bool done() const { return next_ == words_.size(); }
    bool at_number() const;

    // Each of these takes nothing unless it is what comes next.
    bool take(std::string_view phrase);
    bool take_any(std::initializer_list<std::string_view> phrases);
    /// The position of the longest of `names` that comes next, in quotes or not.
    std::optional<std::size_t> take_name(std::span<const std::string> names);
    std::optional<int> take_number();
    std::optional<std::string> take_quoted();
    /// A square, or a town or depot by its name.
    std::optional<Square> take_place(const Country& country);

    /// Throws Rejection, saying that `wanted` should have come next.
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    struct Token {
        std::string text;
        bool quoted = false;
    };

    bool comes_next(const std::vector<std::string>& parts) const;

    std::vector<Token> words_;
    std::size_t next_ = 0;
};

/// In quotes, so that Words reads it as one.
std::string in_quotes(std::string_view text);

/// Reads one force's orders, up to a number or the end. What they leave unsaid stays as in `standing`.
March read_march(Words& words, const Theatre& theatre, const March& standing);

/// "to F7 via C3 D4 withdraw alone", which read_march() reads as these orders whatever stood before.
std::string march_words(const Theatre& theatre, const March& orders);

}  // namespace adjutant::campaign
