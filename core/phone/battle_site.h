#pragma once

#include "core/phone/site.h"

namespace adjutant {
class Session;
}

namespace adjutant::phone {

/// Who gives the computer's orders.
enum class ComputerRuns : std::uint8_t { at_the_desk, by_itself };

/// The session must outlive it.
std::unique_ptr<Site> battle_site(Session& session, Codes codes, ComputerRuns computer = ComputerRuns::at_the_desk);

}  // namespace adjutant::phone
