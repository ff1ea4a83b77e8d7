#pragma once

#include "core/engine/rule_set.h"
#include "core/play/lines/tokenizer.h"

// The words of an order, which reading and writing a line share.
namespace adjutant {

/// What the value of an order for this action can name, each with that value.
std::vector<Choice> value_choices(ActionId action, const Battle& battle, const Declaration& rules);

/// The action that a verb means. Of several, it is the one that the rules now offer.
std::optional<ActionId> action_called(std::string_view verb, const Battle& battle, const RuleSet& rules);

/// The value that an order for this action has if the line names none: that of the one that is due.
int usual_value(ActionId action, const Battle& battle, const RuleSet& rules);

}  // namespace adjutant
