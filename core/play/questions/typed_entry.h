#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/length.h"

// Reads what has been typed. An entry that can only be complete is complete without Enter.
namespace adjutant {

struct Reading {
    enum class State { unfinished, complete, wrong };

    State state = State::unfinished;
    std::vector<int> values;
    std::string why;  ///< What is wrong with it.
};

/// What has been typed, and whether Enter has followed it.
struct Typed {
    std::string_view text;
    bool entered = false;
};

/// `count` dice. On a d10, 0 and 10 are both 10, and on a d100, 00 and 100 are both 100. A comma ends a face that could
/// be longer.
Reading read_faces(Typed typed, int count, int sides);

/// One count for each limit in `most`.
Reading read_counts(Typed typed, std::span<const int> most);

/// One of `known`, such as a unit's number. `what` names them in a complaint.
Reading read_one_of(Typed typed, std::span<const int> known, std::string_view what);

/// Any number of `known`, until Enter. A lone "-" is none.
Reading read_some_of(Typed typed, std::span<const int> known, std::string_view what);

/// A multiple of `multiple`. In hundreds it needs Enter, and "5" also serves for 500.
Reading read_amount(Typed typed, int least, int most, int multiple);

/// In hundredths of an inch, whichever measure it was typed in.
Reading read_length(Typed typed, Measure measure, Length most);

/// "7.5" or "7,5" is so far ahead, "-2" is 2 back, and "6L45" turns 45 degrees left first. Its values are hundredths
/// and degrees, and it has them before Enter too, so that the move can be shown.
Reading read_move(Typed typed, Measure measure);

}  // namespace adjutant
