#pragma once

#include <cstdint>
#include <span>

#include "core/campaign/model/theatre.h"
#include "core/play/questions/request.h"

namespace adjutant::campaign {

/// The stream of the app's dice for one question. It depends on the turn and the question's key, and never on how many
/// throws or orders went before, so that undo does not throw again and no throw depends on a secret.
std::uint64_t stream_for(int turn, std::string_view key);

/// A campaign step's Chance: the answers so far, and then the app's dice or else a question.
class Thrower final : public Chance {
public:
    /// With `asks`, a throw that has no answer is a question. One whose answer is Source::detail always is.
    Thrower(const Theatre& theatre, std::uint64_t seed, int turn, std::span<const Answer> given = {}, bool asks = false)
        : named_(theatre.named()), seed_(seed), turn_(turn), given_(given.begin(), given.end()), asks_(asks) {}

    /// Throws Unanswered, having set `question`.
    Outcome resolve(const Why& why, const Throw& what) override;

    std::optional<Request> question;
    std::vector<Answer> answers;       ///< Of each throw that was made.
    std::vector<WorkingLine> working;  ///< The same, in words.

private:
    Battle named_;
    std::uint64_t seed_;
    int turn_;
    std::vector<Answer> given_;
    bool asks_;
};

}  // namespace adjutant::campaign
