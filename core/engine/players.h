#pragma once

#include "core/engine/chance.h"

namespace adjutant {

struct Option {
    int value = 0;
    Phrase label;
    char key = 0;  ///< Without one, it is numbered.
};

/// A question for people, as opposed to dice.
struct Ask {
    enum class Kind : std::uint8_t {
        choice,  ///< One option's value.
        unit,    ///< One unit's id, or none if it may be declined.
        units,   ///< Any number of ids.
        number,
        length,  ///< In hundredths of an inch.
        text,
    };
    enum class Nature : std::uint8_t {
        decision,  ///< A player's, which the computer can make.
        fact,      ///< How things stand on the table.
        ruling,    ///< The game master's own.
        assumed,   ///< A fact that the map gives, or a number that the rules do. It is asked only to overrule it.
    };

    Kind kind = Kind::choice;
    Nature nature = Nature::decision;
    std::vector<Option> options;
    std::vector<UnitId> units;  ///< The legal ones. The game master may insist on another of their side.
    bool may_decline = false;
    int least = 0;
    int most = 0;
    int multiple = 1;
    bool nudges = false;            ///< + and - change the likely number by one multiple.
    std::vector<int> advised;       ///< What the computer would answer.
    bool advice_is_likely = false;  ///< Enter accepts it, as it does for every fact.
    const char* reason = "";
};

struct Reply {
    std::vector<int> values;
    std::string text;
};

class Players {
public:
    virtual ~Players() = default;
    virtual Reply ask(const Why& why, const Ask& question) = 0;
    /// Whether to go into something that players mostly pass over. At the desk it is a key beside the next question.
    virtual bool offer(char key, const char* label) = 0;
};

}  // namespace adjutant
