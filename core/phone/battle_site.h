#pragma once

#include "core/phone/site.h"

namespace adjutant {
class Session;
}

namespace adjutant::phone {

/// The session must outlive it.
std::unique_ptr<Site> battle_site(Session& session, NewToken new_token);

}  // namespace adjutant::phone
