#pragma once

#include <string>

#include "core/engine/order.h"
#include "core/scenario/muster.h"

namespace adjutant {

/// The step that gives a battle another rule book. Its house rules stay. Throws InputError for a bad book, or for one
/// that lacks something which the battle so far has used.
Order rule_book_order(const Position& position, const std::string& book_text);

}  // namespace adjutant
