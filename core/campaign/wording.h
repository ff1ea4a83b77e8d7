#pragma once

#include "core/campaign/view.h"

// A campaign in words, for the window, the printed page and the command line alike.
namespace adjutant::campaign {

/// "To Easton (F7): 2 turns", "Holds", "Seen in turn 3" or "Surrendered".
std::string doing_text(const Theatre& theatre, const ForceView& force);

/// What the viewer was told of one turn. For the umpire, each secret begins with whose it is.
std::vector<std::string> dispatch_lines(const Theatre& theatre, const View& view, int turn);
/// "Union dispatch, turn 3".
std::string dispatch_title(const Theatre& theatre, const View& view, int turn);
/// The latest dispatch, with the forces and the score, as plain text to send.
std::string dispatch_text(const Theatre& theatre, const View& view);
/// "Union forces", or "Union forces, as last seen".
std::string forces_title(const Theatre& theatre, const View& view, Side side);
/// "Union score: 7. It needs 15 to draw and 20 to win.", or the verdict.
std::string score_text(const Theatre& theatre, const View& view);

/// What led from one state to the next: "the result of the battle at C4". It names no square that a force was sent to.
std::string step_text(const Theatre& theatre, const State& before, const State& after);

/// The rules as pairs of heading and text, with this campaign's own numbers.
std::vector<std::pair<std::string, std::string>> rules_text(const Theatre& theatre);

}  // namespace adjutant::campaign
