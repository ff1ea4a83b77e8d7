#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/engine/rule_values.h"

class QDialog;
class QWidget;

namespace adjutant::ui {

using HouseRulesHandler = std::function<void(const std::vector<RuleSetting>& house_rules)>;

/// Shows every value of the rule set `rules` in a form over `parent`, and returns at once. Of `settings`, only the
/// house rules are used. `apply` gets a set that make_rules() accepts. If it throws, the form shows why and stays open.
QDialog* open_house_rules(QWidget* parent, const std::string& rules, std::span<const RuleSetting> settings,
                          HouseRulesHandler apply);

struct RuleForm {
    std::string title;
    RuleValues standard;
    HouseRulesHandler check;  ///< Throws InputError for a set that cannot be played.
    HouseRulesHandler apply;
};

/// The same form, for values that are no rule set's.
void open_rule_form(QWidget* parent, RuleForm form, std::span<const RuleSetting> settings);

}  // namespace adjutant::ui
