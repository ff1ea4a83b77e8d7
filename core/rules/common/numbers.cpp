#include "core/rules/common/numbers.h"

#include <fmt/core.h>

#include "core/engine/rule_set.h"
#include "core/rules/common/reading.h"
#include "core/text/errors.h"

namespace adjutant {

void require_playable(bool playable, std::string_view complaint) {
    if (!playable) throw InputError(fmt::format("These house rules would break play: {}", complaint));
}

Common::Common(const RuleBook& book)
    : fall_back(book.length(fall_back_key)),
      best_up_to(book.number("thirds.best")),
      middle_up_to(book.number("thirds.middle")),
      last_bound(book.number(last_bound_key)) {
    require_playable(std::min(book.length("base.width"), book.length("base.depth")) > Length{},
                     "a stand has no size. Raise base.width and base.depth.");
    require_playable(best_up_to <= middle_up_to, "thirds.best is above thirds.middle. Lower it.");
}

}  // namespace adjutant
