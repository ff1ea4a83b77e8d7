#include "core/rules/common/experiments.h"

#include <fmt/format.h>

#include "core/text/errors.h"

namespace adjutant {

Experiment test_experiment(int level) {
    return {.trial = [level](Chance& chance) { return chance.test({}, {level}) ? 1 : 0; }, .level = level};
}

Experiment shot_experiment(int chance_to_hit) {
    return {test_experiment(chance_to_hit).trial};
}

void require_fire(const Unit& unit, bool can_fire) {
    if (!can_fire) throw InputError(fmt::format("Unit {} cannot fire as it stands. Name another.", unit.number.value));
}

}  // namespace adjutant
