#pragma once

#include <span>

#include "core/campaign/model/state.h"
#include "core/history/record.h"

// A campaign's steps are stored as a battle's are: as changes, with no rule in them.
namespace adjutant::campaign {

/// The one change of a step that an earlier format stored. Its value is the whole state that the step led to.
inline constexpr std::string_view format_1_part = "format 1";

std::vector<Change> changes_between(const State& before, const State& after);

/// Throws InputError unless they lead to a state that `theatre` could be in.
State state_after(State state, std::span<const Change> changes, const Theatre& theatre);

/// In soundness.cpp. Throws InputError unless `theatre` could be in that state.
void require_sound(const State& state, const Theatre& theatre);

}  // namespace adjutant::campaign
