#include "core/play/game/last_result.h"

#include <ranges>

#include "core/play/game/seat.h"
#include "core/view/story.h"

namespace adjutant {

std::vector<std::string> last_result(const Session& session, Viewer viewer, int steps_back) {
    std::vector<std::string> since;
    for (const StepRecord& step : std::views::reverse(session.steps())) {
        if (steps_back <= 0) break;
        std::vector<std::string> lines = story_of(step, viewer);
        std::erase_if(lines, [&](const std::string& line) { return is_phase_heading(step, line); });
        if (step.seat == automatic_seat().name) {
            if (since.empty()) since = std::move(lines);
            continue;
        }
        --steps_back;
        if (lines.empty()) continue;
        if (!since.empty()) lines.push_back(since.front());
        return lines;
    }
    return since;
}

}  // namespace adjutant
