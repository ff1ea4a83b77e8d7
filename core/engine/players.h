#pragma once

#include <any>

#include "core/engine/dice/chance.h"

namespace adjutant {

struct Option {
    int value = 0;
    Phrase label;
    char key = 0;             ///< Without one, it is numbered.
    std::string_view word{};  ///< What a line calls it, where its label would be too long.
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
        decision,   ///< A player's, which the computer can make.
        fact,       ///< How things stand on the table.
        ruling,     ///< The game master's own.
        assumed,    ///< A fact that the map gives, or a number that the rules do. It is asked only to overrule it.
        result,     ///< How several questions came out. They are asked only if this is not given.
        judgement,  ///< The game master's too, but it has a likely answer.
    };

    Kind kind = Kind::choice;
    Nature nature = Nature::decision;
    std::vector<Option> options;
    std::vector<UnitId> units;  ///< The legal ones. The game master may insist on another of their side.
    bool may_decline = false;
    int least = 0;
    int most = 0;
    int multiple = 1;
    bool nudges = false;  ///< + and - change the likely number by one multiple.
    std::vector<int>
        advised;  ///< The likely answer to a fact, and the computer's to a decision that it has no view on.
    std::optional<int> usual;    ///< For a decision: what players do unless they say otherwise.
    char presumed = 0;           ///< If set, the likely answer is taken unasked, and this key changes it.
    const char* in_detail = "";  ///< For a result: the word of the first question that it stands for.
    std::any at_stake;           ///< What a player would weigh that is not in the battle, as its rule set declares it.
};

struct Reply {
    std::vector<int> values;
    std::string text;
    bool in_detail = false;  ///< No result is given, so go through its questions.
};

class Players {
public:
    virtual ~Players() = default;
    virtual Reply ask(const Why& why, const Ask& question) = 0;
};

}  // namespace adjutant
