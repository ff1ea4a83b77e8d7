#pragma once

#include "core/desk/prompt.h"
#include "core/engine/declaration.h"
#include "core/play/questions/question.h"

namespace adjutant {

/// The parts of a melee in the rules' order, with what has been settled in each. Empty for any other step.
std::vector<FormRow> melee_form(const Question& question, const Battle& battle, const Declaration& rules);

}  // namespace adjutant
