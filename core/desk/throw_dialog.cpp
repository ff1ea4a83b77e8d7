// The desk's dialog for a throw.
#include <fmt/core.h>

#include "core/desk/keyboard.h"
#include "core/play/questions/throw_form.h"
#include "core/text/wording.h"

namespace adjutant {

void Keyboard::show_throw(const Request& request, const Battle& battle, const Reply& reply) {
    const ThrowForm form = throw_form(request, battle);
    const std::vector<int>& counts = form.counts;
    Prompt& prompt = dialog_.prompt;
    prompt.title = form.title;
    prompt.detail = form.detail;
    prompt.entry_label = form.entry_label;
    const auto give = [reply](Source source, std::vector<int> values) {
        reply({.source = source, .values = std::move(values)});
    };
    for (const Choice& result : form.results)
        dialog_.choice(result.key, result.label, [give, value = result.value] { give(Source::outcome, {value, 0}); });

    if (!counts.empty() && !typing_faces_) {
        dialog_.read = [counts](Typed typed) { return read_counts(typed, counts); };
        dialog_.accept = [give](const std::vector<int>& values) {
            give(Source::outcome, {values[0], values.size() > 1 ? values[1] : 0});
        };
        constexpr int most_buttons = 7;
        const bool few = *form.noun != 0 && counts.size() == 1 && counts[0] > 1 && counts[0] <= most_buttons;
        for (int hits = 0; few && hits <= counts[0]; ++hits)
            prompt.counts.push_back({std::to_string(hits), counted(hits, form.noun), std::to_string(hits)});
        if (form.faces) dialog_.choice('D', "type each die", [this] { typing_faces_ = true; });
        return;
    }
    if (!form.faces) return;
    const Handful handful = *form.faces;
    if (!counts.empty()) {
        prompt.entry_label = counts.size() > 1
                                 ? fmt::format("All {} dice, {} first", handful.dice, battle[request.side].name)
                                 : fmt::format("All {} dice", handful.dice);
        dialog_.choice('D', "type the count", [] {});
    }
    dialog_.read = [handful](Typed typed) { return read_faces(typed, handful.dice, handful.sides); };
    dialog_.accept = [give](const std::vector<int>& faces) { give(Source::dice, faces); };
}

}  // namespace adjutant
