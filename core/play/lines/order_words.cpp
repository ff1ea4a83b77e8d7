#include "core/play/lines/order_words.h"

#include <algorithm>

#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/play/lines/line.h"

namespace adjutant {
namespace {

std::string dashed(std::string_view key) {
    std::string word(key);
    std::ranges::replace(word, '_', '-');
    return word;
}

}  // namespace

std::string verb_of(const ActionSpec& action) {
    return dashed(action.line.verb.empty() ? action.key : action.line.verb);
}

std::vector<Choice> value_choices(ActionId action, const Battle& battle, const Declaration& rules) {
    constexpr auto overrules =
        std::to_array<std::string_view>({"phase", "pool", "objective", "card", "add-unit", "last-bound", "end",
                                         "result", "player", "dice", "computer", "map", "counters"});
    std::vector<Choice> choices;
    const auto add = [&](std::span<const std::string_view> words, int first) {
        for (const std::string_view word : words) choices.push_back({first + count_of(choices), std::string(word)});
    };
    if (action == actions::overrule) add(overrules, 0);
    if (action == actions::next) choices.push_back({hand_over, "side"});
    switch (rules.actions[action].line.value) {
    case Names::side: return side_choices(battle);
    case Names::brigade: return brigade_choices(battle);
    case Names::division:
        for (const Division& division : battle.divisions)
            choices.push_back({division.id.value, division.name.empty() ? battle[division.side].name : division.name});
        break;
    case Names::formation: add(formation_keys, 1); break;
    case Names::stand: add(stand_keys, 1); break;
    default: break;
    }
    return choices;
}

std::optional<ActionId> action_called(std::string_view verb, const Battle& battle, const RuleSet& rules) {
    const Menu menu = menu_of(battle, rules);
    std::optional<ActionId> called;
    for (ActionId id; rules.declaration().actions.has(id); ++id.value) {
        const ActionSpec& action = rules.declaration().actions[id];
        if (id == actions::amend || verb.empty() ||
            (verb != verb_of(action) && verb != dashed(action.key) && verb != action.line.also))
            continue;
        if ((menu.leading && menu.leading->action == id) || std::ranges::count(menu.actions, id) > 0) return id;
        if (!called) called = id;
    }
    return called;
}

int usual_value(ActionId action, const Battle& battle, const RuleSet& rules) {
    const std::optional<Order> due = menu_of(battle, rules).leading;
    return due && due->action == action ? due->value : 0;
}

}  // namespace adjutant
