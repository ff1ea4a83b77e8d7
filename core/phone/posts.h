#pragma once

#include "core/phone/state.h"

namespace adjutant::phone {

/// Carries out what a page posts to `route`. Nothing if there is no such route. Throws Rejection or Json::exception
/// for a body that is stale or makes no sense, and StorageError.
std::optional<Receipt> carry_out_post(Session& session, const Seat& seat, std::string_view route, const Json& body);

/// Where the units of a move, as `begin` takes it, would really stop.
Json move_json(const Session& session, const Seat& seat, const Json& body);

/// The units that `unit` could be ordered against.
Json targets_json(const Session& session, const Seat& seat, std::string_view action, UnitNumber unit);

}  // namespace adjutant::phone
