#pragma once

#include "core/engine/rule_set.h"

// A scenario's events and reminders.
namespace adjutant {

/// By its key or its name, in any letter case.
std::optional<PhaseId> find_phase(const Declaration& rules, std::string_view word);

/// The brigade that the event brings on. Where both sides have one of that name, the event's side says whose.
std::optional<BrigadeId> brigade_brought_by(const Battle& battle, const ScriptEvent& event);

/// The side in whose half-bound it falls.
Side side_of(const Battle& battle, const ScriptEvent& event);

/// As a phase begins: lets whatever is due happen, or pass. Returns whether an event has ended the battle.
bool run_events(Step& step, const Declaration& rules);

std::vector<std::string> reminders_now(const Battle& battle, const Declaration& rules);

/// The events of this half-bound and the reminders of this phase, for a battle as its viewer knows it.
std::vector<std::string> notices_of(const Battle& known, const Declaration& rules);

}  // namespace adjutant
