#pragma once

#include "core/engine/players.h"
#include "core/history/record.h"

namespace adjutant {

/// Where an answer came from.
namespace sources {
inline constexpr std::string_view dice = "dice";
inline constexpr std::string_view outcome = "outcome";
inline constexpr std::string_view app = "app";
inline constexpr std::string_view player = "player";
inline constexpr std::string_view computer = "computer";
inline constexpr std::string_view overruled = "overruled";
}  // namespace sources

/// A throw or an Ask, put into words so that it outlives the rule that asked it.
struct Question {
    std::string fingerprint;
    Side side = Side::first;
    std::optional<Side> secret_of;
    std::optional<UnitId> unit;
    std::string what;
    std::string detail;
    std::optional<Throw> dice;  ///< Without it, see `ask`.
    Ask ask;
    std::vector<std::string> labels;  ///< Of the options, the bands or the cards. Their own phrases may dangle.
};

/// What the answer makes of the throw, or nothing if it does not fit it.
std::optional<Outcome> outcome_of(const Throw& dice, const Answer& answer);

/// Whether the answer is one that the question could have been given.
bool fits(const Ask& ask, const Answer& answer, const Battle& battle);

/// The numbers of a throw, for its fingerprint.
std::string numbers_of(const Throw& dice);

/// "threw 83, needed 60: fails", "7 hits from 15 dice". `faces` may be empty.
std::string result_in_words(const Question& question, Outcome outcome, std::span<const int> faces,
                            const Battle& battle);

/// "12″", "Woods", "11, 12".
std::string reply_in_words(const Question& question, std::span<const int> values, const Battle& battle);

}  // namespace adjutant
