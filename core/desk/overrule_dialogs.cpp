// The desk's lists of what the game master may overrule.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/desk/desk.h"
#include "core/engine/overrules/overrules.h"

namespace adjutant {

void Desk::show_step_overrules(const Question& question) {
    dialog_.prompt.section = dialog_.prompt.topic = "Overruling";
    dialog_.prompt.title = "Overrule what?";
    dialog_.prompt.detail = "Every other answer is kept.";
    // The newest first, since the number about to be thrown for is the likeliest.
    for (const Settled& item : std::views::reverse(question.settled)) {
        const Request& request = item.request;
        if (request.secret_of) dialog_.secret_of = request.secret_of;
        const std::string label = item.value.empty() ? request.what : fmt::format("{} ({})", request.what, item.value);
        if (request.presumed != 0 || request.nature == Ask::Nature::assumed) {
            dialog_.numbered(label, [this, question, request] {
                ask_again(question, request.key, request.secret_of, controls_for(request, battle()));
            });
        } else if (item.answer && (item.answer->source != Source::computer || request.is_throw()) &&
                   !item.value.empty()) {
            dialog_.numbered("Answer again: " + label, [this, step = question.step, key = request.key] {
                reset();
                submit({commands::TakeBack{step, key}});
            });
        }
    }
    const bool nothing_here = dialog_.prompt.choices.empty();
    if (!nothing_here)
        dialog_.choice('O', "Something else in the battle", [this] { detour([this] { show_overrules(); }); });
    // The battle's own overrules answer to their keys here too, but the list would be too long with them.
    const std::size_t shown = dialog_.prompt.choices.size();
    show_overrules();
    if (!nothing_here) dialog_.prompt.choices.resize(shown);
}

void Desk::show_overrules() {
    dialog_.prompt.section = dialog_.prompt.topic = "Overruling";
    dialog_.prompt.title = "Overrule what?";
    const auto offer = [&](char key, const char* label, Overrule what) {
        dialog_.choice(key, label,
                       [this, what] { give({.action = actions::overrule, .value = static_cast<int>(what)}); });
    };
    dialog_.choice('C', "Correct a unit or its brigade", [this] { compose({actions::correct}); });
    offer('S', "A side's pools and ratings", Overrule::pool);
    offer('P', "Skip or repeat a phase", Overrule::phase);
    dialog_.choice('T', "An order out of turn", [this] { detour([this] { show_any_order(); }); });
    if (std::ranges::any_of(battle().decks, [](const Deck& deck) { return !deck.drawn.empty(); }))
        offer('R', "Return a card", Overrule::card);
    if (std::ranges::any_of(battle().terrain, &Terrain::objective))
        offer('H', "Who holds an objective", Overrule::objective);
    offer('A', "Add a unit", Overrule::add_unit);
    if (battle().uses_map) dialog_.choice('X', "Put a counter right", [this] { compose({actions::place}); });
    if (stale_counters(battle()) > 0) offer('G', "The counters with a ? are right", Overrule::counters_right);
    offer('E', "End after this bound", Overrule::end_after_bound);
    offer('B', "Set the last bound", Overrule::last_bound);
    offer('V', "Declare the result", Overrule::result);
    dialog_.choice('W', "Withdraw or surrender", [this] { give({actions::give_up}); });
    offer('N', "Name a player", Overrule::player);
    offer('D', "Who throws a side's dice", Overrule::dice);
    offer('K', "The computer takes or hands back", Overrule::computer);
    offer('M', battle().uses_map ? "Play without the map" : "Play on the map", Overrule::map);
}

void Desk::show_any_order() {
    dialog_.prompt.section = dialog_.prompt.topic = "Overruling";
    dialog_.prompt.title = "Which order?";
    const Declaration& declared = rules().declaration();
    for (ActionId action(actions::first_own); declared.actions.has(action); ++action.value) {
        const ActionSpec& spec = declared.actions[action];
        if (spec.hotkey != 0) dialog_.choice(spec.hotkey, spec.label, [this, action] { compose({action}); });
    }
}

}  // namespace adjutant
