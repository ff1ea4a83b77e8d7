#pragma once

#include "core/play/game/attempt.h"
#include "core/play/lines/tokenizer.h"

namespace adjutant {

/// What a line says after its order: "hits 5-2 winner attacker". A clause is the word of a question, its subject if
/// that is needed, and its answer. The first answers may also stand bare, as in "24 test 68".
///
/// It is read as the rule asks, since only the question can say what its answer looks like.
class Clauses {
public:
    Clauses() = default;
    /// `supports` are the units named beside the lead units. A bare answer is first of all to the question `verb`.
    Clauses(std::vector<LineWord> words, std::vector<UnitNumber> supports, bool insists, std::string verb = {});

    bool insists() const { return insists_; }

    /// The answer that the line gives to this request, if any. It has yet to be vetted.
    std::optional<Answer> take(const Request& request, const Battle& battle, bool may_be_bare);
    /// If the line names the winner of a melee by his part in it.
    std::optional<bool> attacker_won() const;

    /// Empty if every word has been taken.
    std::string first_unused() const;

    /// What the line said that the step had no use for, with the words of `attempt` that come nearest to it.
    struct Leftover {
        std::string why;
        std::optional<std::string> mended;  ///< The clauses with one word put right, if that is all it needs.
    };
    std::optional<Leftover> leftover(const Attempt& attempt, const Order& order) const;

private:
    struct Use {
        std::optional<std::size_t> clause;  ///< The place of the word that it follows. A bare answer has `bare`.
        std::size_t numbers = 0;            ///< How many of its numbers are taken.
        std::optional<int> subject;         ///< For a clause's own word.
        bool done = false;
    };
    static constexpr std::size_t bare = longest_line;

    std::optional<Answer> take_clause(const Request& request, const Battle& battle, bool only_by_subject);
    std::optional<Answer> take_value(const Request& request, const Battle& battle, std::size_t from, std::size_t clause,
                                     bool as_faces);
    std::optional<Answer> take_supports(const Request& request, const Battle& battle);
    bool says(std::string_view word) const;

    std::vector<LineWord> words_;
    std::vector<Use> uses_;
    std::vector<UnitNumber> supports_;
    std::string verb_;
    bool names_supports_ = false;
    bool insists_ = false;
    std::vector<Request> asked_;
};

/// An answer as a line gives it, and how many words or numbers that took.
struct ValueRead {
    Answer answer;
    std::size_t words = 0;
    std::size_t numbers = 0;
};

/// Reads an answer from the start of `words`, whose first `numbers_taken` numbers have been used already.
std::optional<ValueRead> read_value(const Request& request, const Battle& battle, std::span<const LineWord> words,
                                    std::size_t numbers_taken, bool as_faces);

/// How a line gives what was settled: "68", "woods", "5-2". Empty if it cannot.
std::string write_value(const Settled& settled, Measure measure);

/// The words that would answer it, where it is not answered by a number.
std::vector<std::string> value_words(const Request& request);

/// Whether a number is what the dice came to, where for other throws it is the die itself.
bool is_counted(const Request& request);

}  // namespace adjutant
