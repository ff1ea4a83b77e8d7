#pragma once

#include "core/engine/declaration.h"
#include "core/play/questions/question.h"

namespace adjutant {

struct MeleePart {
    enum class State : std::uint8_t { done, asked, to_come };

    std::string label;
    std::string value;
    State state = State::to_come;

    bool operator==(const MeleePart&) const = default;
};

/// The parts that the rules declare for a melee, with what has been settled in each. Empty for any other step.
std::vector<MeleePart> melee_parts(const Question& question, const Battle& battle, const Declaration& rules);

}  // namespace adjutant
