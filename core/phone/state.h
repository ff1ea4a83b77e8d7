#pragma once

#include <nlohmann/json.hpp>

#include "core/engine/order.h"
#include "core/phone/lobby.h"
#include "core/view/battle_view.h"

// What a seat's page is sent. Each part is built from what that seat may know, and holds no id of a step or a job,
// since a gap in those would show that something secret had been done. resources/phone/types.d.ts has their shapes.
namespace adjutant::phone {

using Json = nlohmann::json;

/// The seat's view and open questions, with a "revision" that changes whenever the rest does.
Json state_of(const Lobby& lobby, const Invitation& guest);
Json sheets_json(const Session& session, const Seat& seat);
/// The latest steps, newest first.
Json log_json(const Session& session, Viewer viewer, std::size_t most);

// In view_json.cpp.
Json view_json(const BattleView& view, const Battle& known, const Seat& seat);

// In question_json.cpp.
Json question_json(const Question& question, const Battle& known, const Session& session, const Seat& seat);
/// Names the question's step, whether it is open or only due.
std::string step_name(const Question& question, const Battle& known, const Declaration& rules);
std::string moment_name(const Battle& battle);

/// Whether the seat gives the orders of this phase that belong to no unit.
bool has_the_turn(const Seat& seat, const Menu& menu);
/// The step that holds the seat's last answer, if that can be taken back and no question of the step offers it.
std::optional<StepId> step_to_take_back(const Session& session, const Seat& seat, std::span<const Question> asked);
/// The jobs that are the seat's to do.
std::vector<Job> jobs_of(const Session& session, const Seat& seat);

}  // namespace adjutant::phone
