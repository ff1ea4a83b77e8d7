#pragma once

#include <span>

#include "core/engine/declaration.h"
#include "core/engine/order.h"
#include "core/history/record.h"

// A battle and its orders as stored text. The declaration supplies only the names of phases, actions and counters.
namespace adjutant {

std::vector<Change> changes_between(const Battle& before, const Battle& after, const Declaration& names);

// Each throws InputError if a change is malformed, or does not start from the value that the battle has.
void apply_changes(Battle& battle, std::span<const Change> changes, const Declaration& names);
void revert_changes(Battle& battle, std::span<const Change> changes, const Declaration& names);

bool changes_rules(std::span<const Change> changes);

/// Throws InputError unless the parts that `changes` touched refer only to what exists and lie within the limits.
void check_changed(const Battle& battle, std::span<const Change> changes, const Declaration& rules);

/// Earlier steps are stored by the names of phases, actions and counters, and by the places of cards. So in mid-battle
/// a rule book may change and add, but not rename or remove. This says how it does, and is empty if it does not.
std::string why_cannot_follow(const Declaration& from, const Declaration& to);

std::string order_text(const Order& order, const Declaration& names);
/// Throws InputError.
Order read_order(std::string_view text, const Battle& battle, const Declaration& names);

/// Of a stored order. Throws InputError.
ActionId action_of(std::string_view text, const Declaration& names);

/// The steps that an amendment tells again, as JSON.
std::string steps_text(const std::vector<StepRecord>& steps);
/// Throws InputError.
std::vector<StepRecord> read_steps(std::string_view text);

}  // namespace adjutant
