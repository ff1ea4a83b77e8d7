#pragma once

#include <map>

#include "core/play/game/attempt.h"
#include "core/play/game/format_1_answers.h"
#include "core/play/game/step_recorder.h"

namespace adjutant {

/// Gives a rule the answers that there are. They are found by key and not by position, so that one can be changed, or
/// the battle corrected, and all the others that still apply are kept.
class StoredAnswers final : public Chance, public Players {
public:
    StoredAnswers(const RuleSet& rules, std::uint64_t seed, const Run& run, Attempt& attempt, StepRecorder& recorder);

    Outcome resolve(const Why& why, const Throw& what) override;
    Outcome add_up(const Why& why, const Tally& what, const Throws& throws) override;
    Reply ask(const Why& why, const Ask& ask) override;

    void list_used_answers();

    bool catching_up = false;

private:
    Request request_for(const Why& why);
    /// The throw, with whichever of its numbers the game master has changed.
    Throw as_overruled(const Request& thrown, Throw what);
    std::optional<Answer> given(const Request& request);
    Answer add(Answer answer, const Request& request);
    /// Whether a player's line must leave it open, since it hangs on what another has yet to decide or show.
    bool is_held(const Request& request) const;
    Answer app_throw(const Request& request) const;
    std::optional<Answer> reply_to(const Request& request);
    std::size_t settle(Request request, std::string value, std::optional<Answer> answer,
                       std::optional<Outcome> outcome = {});
    [[noreturn]] void wait_for(Request request);
    bool is_computers(const Request& request) const;
    /// Whom the throw is put down to, if the app makes it unasked.
    std::optional<Source> thrown_unasked(const Request& request) const;

    const RuleSet& rules_;
    std::uint64_t seed_;
    const Run& run_;
    Attempt& attempt_;
    const Battle& battle_;
    StepRecorder& recorder_;
    Format1Answers old_;
    std::vector<bool> used_;
    std::map<std::string, int> times_asked_;
    std::optional<std::size_t> within_;
    bool presuming_ = false;  ///< A fact has been presumed, and nobody has had the chance to put it right.
};

}  // namespace adjutant
