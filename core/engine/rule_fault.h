#pragma once

#include "core/text/errors.h"

namespace adjutant {

/// A club's own rules have asked in play for what cannot be done, such as a division by zero. The step is refused.
class RuleFault : public InputError {
public:
    using InputError::InputError;
};

}  // namespace adjutant
