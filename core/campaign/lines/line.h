#pragma once

#include <variant>

#include "core/campaign/model/state.h"
#include "core/play/game/seat.h"

// Every step of a campaign is a line, whoever gives it. docs/campaign.md lists them.
namespace adjutant::campaign {

namespace instructions {

/// One side's orders.
struct Give {
    Side side = invader;
    std::map<ForceId, March> marches;
    bool suggests = false;  ///< The computer gives those of its other forces.
    bool seals = false;
};

struct Delegate {
    Side side = invader;
    bool computer = false;
};

struct Next {
    bool anyway = false;  ///< The computer gives the orders of any side that has not sealed its own.
};

struct Settle {
    MeetingId meeting;
    Settled how = Settled::typed;
    Result typed;
};

struct Move {
    ForceId force;
    Square to;
};

struct Strength {
    UnitNumber regiment;
    int count = 0;
    bool officers = false;
};

struct Split {
    std::vector<UnitNumber> regiments;
    std::string name;
    std::string commander;
};

struct Join {
    ForceId force;
    ForceId into;
};

struct Reinforce {
    Force fresh;
    std::vector<std::string> types;
};

struct Tell {
    std::optional<Side> side;
    std::string text;
};

struct UseDice {
    bool real = false;
};

}  // namespace instructions

using Instruction = std::variant<instructions::Give, instructions::Delegate, instructions::Next, instructions::Settle,
                                 instructions::Move, instructions::Strength, instructions::Split, instructions::Join,
                                 instructions::Reinforce, instructions::Tell, instructions::UseDice>;

/// Throws Rejection for a line that makes no sense, or is not this seat's to give.
Instruction read_line(std::string_view line, const Theatre& theatre, const State& state, const Seat& seat);

/// What a line calls a side.
std::string side_word(const Theatre& theatre, Side side);
std::string line_of(const Theatre& theatre, const State& state, const instructions::Give& orders);
std::string line_of(const Theatre& theatre, const State& state, const instructions::Settle& settling);

}  // namespace adjutant::campaign
