#include "core/rules/common/numbers.h"

#include <fmt/format.h>

#include "core/engine/rule_set.h"
#include "core/rules/common/reading.h"
#include "core/text/errors.h"

namespace adjutant {

void require_playable(bool playable, std::string_view complaint) {
    if (!playable) throw InputError(fmt::format("These house rules would break play: {}", complaint));
}

Common::Common(const RuleValues& values)
    : fall_back(values.length(fall_back_key)),
      best_up_to(values.number("thirds.best")),
      middle_up_to(values.number("thirds.middle")),
      last_bound(values.number(last_bound_key)),
      grades{values.number("grade.raw"), 0, values.number("grade.veteran"), values.number("grade.elite")} {
    require_playable(std::min(values.length("base.width"), values.length("base.depth")) > Length{},
                     "a stand has no size. Raise base.width and base.depth.");
    require_playable(best_up_to <= middle_up_to, "thirds.best is above thirds.middle. Lower it.");
}

}  // namespace adjutant
