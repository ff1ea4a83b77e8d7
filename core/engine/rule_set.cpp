#include "core/engine/rule_set.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/engine/odds_case.h"
#include "core/text/errors.h"

namespace adjutant {
namespace {

template <class Key, class Spec>
std::optional<Key> position_of(const List<Key, Spec>& specs, std::string_view key) {
    const auto found = std::ranges::find(specs, key, &Spec::key);
    return found == specs.end() ? std::nullopt : std::optional(Key(static_cast<int>(found - specs.begin())));
}

}  // namespace

RuleSet::RuleSet(RuleValues values, Declaration declaration)
    : values_(std::move(values)), declaration_(std::move(declaration)) {
    const std::array<ActionSpec, actions::first_own> common{{
        {.key = "next", .hotkey = 'N', .label = "Next phase"},
        {.key = "give_up",
         .hotkey = 'W',
         .label = "Withdraw or surrender",
         .line = {"surrender", "", Names::nothing, "withdraw"},
         .gives_up = true},
        {.key = "correct",
         .label = "Correct a unit",
         .needs = Needs::any_unit,
         .which_unit = "Correct which unit?",
         .line = {.example = "markers 2"}},
        {.key = "overrule", .label = "Overrule", .line = {.example = "phase move"}},
        {.key = "place",
         .label = "Put the map right",
         .needs = Needs::unit_and_place,
         .which_unit = "Put which unit right?",
         .line = {.example = "to 40,25 facing 180"}},
        {.key = "setting", .label = "Setting", .line = {"set", "map off"}},
        {.key = "amend", .label = "Amend"},
    }};
    declaration_.actions.insert(declaration_.actions.begin(), common.begin(), common.end());
}

const TypeSpec* Declaration::type(std::string_view type_key) const {
    const auto found = std::ranges::find(types, type_key, &TypeSpec::key);
    return found == types.end() ? nullptr : &*found;
}

const CounterSpec* Declaration::counter(Owner owner, std::string_view counter_key) const {
    const auto found = std::ranges::find_if(
        counters, [&](const CounterSpec& spec) { return spec.owner == owner && spec.key == counter_key; });
    return found == counters.end() ? nullptr : &*found;
}

std::optional<PhaseId> Declaration::phase(std::string_view phase_key) const {
    return position_of(phases, phase_key);
}

std::optional<ActionId> Declaration::action(std::string_view action_key) const {
    return position_of(actions, action_key);
}

void allow_only(const OddsCase& odds, std::initializer_list<OddsOption> allowed) {
    const auto refuse = [&](OddsOption option, bool used, std::string_view flag) {
        if (!used || std::ranges::find(allowed, option) != allowed.end()) return;
        throw InputError(fmt::format("These rules have no use for {} here. Leave it out.", flag));
    };
    refuse(OddsOption::actions, odds.actions.has_value(), "--actions");
    refuse(OddsOption::return_fire, odds.return_fire, "--return");
    refuse(OddsOption::commits, !odds.commits.empty(), "--commit");
    refuse(OddsOption::cards, odds.cards.first || odds.cards.second, "--card");
    refuse(OddsOption::commander_distance, odds.kind == OddsKind::morale && odds.distance, "--distance");
}

}  // namespace adjutant
