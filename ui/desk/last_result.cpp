#include "ui/desk/last_result.h"

#include <algorithm>
#include <ranges>

#include "core/view/story.h"
#include "ui/look/parts.h"
#include "ui/look/text.h"

namespace adjutant::ui {

bool is_phase_heading(const StepRecord& step, const std::string& line) {
    return line.starts_with("Bound ") && std::ranges::any_of(step.changes, [](const Change& change) {
               return change.part == "battle" && change.field == "phase";
           });
}

std::vector<std::string> last_result(const Session& session, Viewer viewer, int steps_back) {
    for (const StepRecord& step : std::views::reverse(session.steps())) {
        if (steps_back-- <= 0) break;
        std::vector<std::string> lines = story_of(step, viewer);
        std::erase_if(lines, [&](const std::string& line) { return is_phase_heading(step, line); });
        if (!lines.empty()) return lines;
    }
    return {};
}

Figure last_result_figure(const std::vector<std::string>& lines, QSizeF room, double type_size) {
    if (lines.empty()) return Figure(room.width());
    Figure figure = caption_figure("Last result", room.width(), theme());
    figure.add(shown(lines.front()), {type_size, theme().ink, true}, 2);
    if (figure.height() > room.height()) return Figure(room.width());
    Figure rest(room.width());
    for (std::size_t i = lines.size() - 1; i > 0; --i) {
        Figure longer(room.width());
        longer.add(shown(lines[i]), {type_size, theme().ink}, 2);
        longer.add(rest);
        if (figure.height() + longer.height() > room.height()) break;
        rest = std::move(longer);
    }
    figure.add(rest);
    return figure;
}

}  // namespace adjutant::ui
