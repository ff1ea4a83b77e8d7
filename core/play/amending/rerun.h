#pragma once

#include "core/play/game/attempt.h"

// Running a finished step again.
namespace adjutant {

/// A step with the attempt that finished it.
struct Rerun {
    Run run;
    Attempt attempt;
};

/// Runs a finished step again where it was taken. Nothing comes of it unless its answers are all that it needs.
std::optional<Rerun> run_again(const StepRecord& step, const Position& before, std::uint64_t seed);

/// Runs it in a battle that has been amended, with the same dice. With `keeps_results`, whatever they would now make
/// of it is overruled. It has an objection if the step no longer happens at all.
Rerun run_amended(const Rerun& was, const Battle& old, const Position& now, std::uint64_t seed, bool keeps_results,
                  const std::string& thrown);

/// Whether the same things happened in both, though their numbers may differ.
bool same_results(const Rerun& one, const Rerun& other);

/// Gives `now` the real dice of `was`, wherever its line gave only their result and that is the same.
void restore_dice(Rerun& now, const Rerun& was, const Position& before, std::uint64_t seed);

}  // namespace adjutant
