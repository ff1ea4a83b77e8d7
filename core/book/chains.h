#pragma once

#include <vector>

#include "core/book/bound_book.h"

namespace adjutant::book {

/// Each ring of actions and tracks that could set each other off for ever.
std::vector<Problem> endless_chains(const BoundBook& bound);

}  // namespace adjutant::book
