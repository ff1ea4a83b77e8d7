#pragma once

#include "core/campaign/model/view.h"
#include "core/history/record.h"

// A campaign in words, for the window, the printed page and the command line alike.
namespace adjutant::campaign {

/// "To Easton (F7): 2 turns", "Stays", "Seen in turn 3" or "Surrendered".
std::string doing_text(const Theatre& theatre, const ForceView& force);
/// "Will attack", "Will hold" or "Will withdraw if outnumbered".
std::string stance_text(Stance stance);
/// "Union victory: the loser was forced to withdraw. Fought on the table."
std::string outcome_of(const Theatre& theatre, const Meeting& meeting);

/// What the viewer was told of one turn. For the umpire, each secret begins with whose it is.
std::vector<std::string> dispatch_lines(const Theatre& theatre, const View& view, int turn);
/// "Union dispatch, turn 3".
std::string dispatch_title(const Theatre& theatre, const View& view, int turn);
/// "Union forces", or "Union forces, as last seen".
std::string forces_title(const Theatre& theatre, const View& view, Side side);
/// "Union score: 7. It needs 15 to draw and 20 to win.", or the verdict.
std::string score_text(const Theatre& theatre, const View& view);

/// What a step did: "the result of the battle at C4". It names no square that a force was sent to.
std::string step_text(const Theatre& theatre, const StepRecord& step, const State& before, const State& after);

/// The rules as pairs of heading and text, with this campaign's own numbers.
std::vector<std::pair<std::string, std::string>> rules_text(const Theatre& theatre);

}  // namespace adjutant::campaign
