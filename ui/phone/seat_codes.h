#pragma once

#include "core/phone/seating.h"

namespace adjutant::ui {

/// Codes that a battle's file alone does not give away. The laptop's secret is made when it is first wanted, in the
/// user's settings folder. Throws StorageError if it cannot be kept there.
phone::Codes laptop_codes();

}  // namespace adjutant::ui
