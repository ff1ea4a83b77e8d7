#pragma once

#include "core/campaign/model/state.h"

namespace adjutant::campaign {

/// Reads a whole state as formats 1 and 2 stored it. They counted losses by force, so each regiment's are found from
/// the state `before`. Throws InputError or a JSON exception.
State read_format_1(std::string_view text, const State& before, const Theatre& theatre);

}  // namespace adjutant::campaign
