#pragma once

#include <nlohmann/json.hpp>

#include "core/engine/order.h"
#include "core/phone/seating.h"
#include "core/play/game/game.h"
#include "core/view/battle_view.h"
#include "core/view/jobs.h"

// What a seat's page is sent. Each part is built from what that seat may know, and holds no id of a step or a job,
// since a gap in those would show that something secret had been done. resources/phone/types.d.ts has their shapes.
namespace adjutant::phone {

using Json = nlohmann::json;

/// The seat's view and open questions, with a "revision" that changes whenever the rest does.
Json state_of(const Session& session, const Invitation& guest, bool is_calling);
Json sheets_json(const Session& session, const Seat& seat);
/// The latest steps, newest first.
Json log_json(const Session& session, Viewer viewer, std::size_t most);

// In view_json.cpp.
Json view_json(const BattleView& view, const Battle& known, const Declaration& rules, const Seat& seat);

// In question_json.cpp.
Json question_json(const Question& question, const Battle& known, const Session& session, const Seat& seat);
/// Names the question's step, whether it is open or only due.
std::string step_name(const Question& question, const Battle& known, const Declaration& rules);
std::string moment_name(const Battle& battle);

/// Whether an order of the player's has had an answer from him, and is still open.
bool has_order_under_way(const Session& session, const Seat& seat);
/// The jobs that are the seat's to do.
std::vector<JobRow> jobs_of(const Session& session, const Seat& seat);

}  // namespace adjutant::phone
