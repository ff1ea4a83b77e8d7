#pragma once

#include "core/campaign/lines/line.h"

// What a player wrote on his form, and what is made of it.
namespace adjutant::campaign {

struct PostedOrder {
    ForceId force;
    std::string name;                    ///< "[2] Crane's Division".
    std::vector<std::string> written;    ///< The newest writing for it.
    std::vector<std::string> outranked;  ///< What is quoted from earlier.
    std::optional<March> march;          ///< Nothing if it is blank, or at fault.
    std::string understood;              ///< What the force will do, unless there is a fault.
    std::string fault;
    std::vector<std::string> offers;  ///< Sound orders, one of which may have been meant.
};

struct PostedOrders {
    Side side = invader;
    int turn = 0;
    std::vector<PostedOrder> forces;  ///< Each that is on the map.
    std::vector<std::string> strays;  ///< Faults: what is written in the form, but for none of those.
    std::vector<std::string> asides;  ///< Lines outside the form that look like orders. They are not obeyed.

    /// They seal the side's orders. Throws InputError, quoting every fault.
    instructions::Give orders() const;
    /// What each force will do, and then the asides.
    std::vector<std::string> understood() const;
};

/// One order, as the player wrote it or the umpire has put it right. A blank one carries on.
PostedOrder read_order(const std::string& text, const Theatre& theatre, const State& state, ForceId id);

/// Whether it is all an order, and says where to go or to stay.
bool says_where(const std::string& text, const Theatre& theatre);

/// One thing that the player wrote under a force's mark.
struct Writing {
    std::string text;
    int depth = 0;            ///< How often it has been quoted.
    bool superseded = false;  ///< It is on an older copy of a form that he has filled in again.
};

/// The least quoted of them is the order, unless that leaves any doubt.
PostedOrder settle_order(std::vector<Writing> writings, const Theatre& theatre, const State& state, ForceId id);

}  // namespace adjutant::campaign
