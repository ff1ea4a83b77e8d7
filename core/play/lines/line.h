#pragma once

#include "core/engine/rule_set.h"
#include "core/play/lines/clauses.h"

// A line is one whole action with its result, as a person would call it across the table: "31 fire 73 hits 2".
namespace adjutant {

struct Line {
    Order order;       ///< For the battle that it was read against.
    std::string head;  ///< The words that gave the order.
    Clauses clauses;
};

/// `known` is the battle as the line's seat knows it. Throws Rejection, showing the nearest good line.
Line read_line(std::string_view text, const Battle& known, const RuleSet& rules);

/// Throws Rejection, showing the nearest good line, if the line said something that the attempt had no use for.
void require_all_used(const Line& line, const Attempt& attempt, const Order& order, const Declaration& rules);

/// "31 fire 73", "11,12 melee 51", "31 move 12".
std::string write_order(const Order& order, const Position& position, std::span<const UnitNumber> supports = {});

/// One answer of a step, as a clause that can be changed.
struct Field {
    std::string what;
    std::string word;  ///< With its subject, where that is needed.
    std::string value;
    std::vector<std::string> choices;
    std::optional<Side> secret_of;
    bool in_line = false;  ///< Otherwise it goes without saying.
    bool bare = false;
    std::optional<std::size_t> within;  ///< The field that says what it came to.
};

/// A finished step, taken apart.
struct StepForm {
    std::string order;
    std::vector<Field> fields;
    bool insists = false;
};

StepForm form_of(const Order& order, const Attempt& finished, const Position& before);

/// The line of `edited`, with whichever fields differ from those of `original`.
std::string line_of(const StepForm& edited, const StepForm& original);

/// The parts of the line that would play this step again. It gives results, and leaves out what goes without saying.
std::vector<StoryLine> write_line(const Order& order, const Attempt& finished, const Position& before);

/// The line of a step that only says something, and changes nothing.
inline constexpr std::string_view remark_sign = "# ";

/// What an action is called in a line.
std::string verb_of(const ActionSpec& action);

// In setting_lines.cpp.
/// How many of the words are the setting's own. The rest are clauses.
std::size_t setting_length(std::span<const LineWord> words);
Order read_setting(std::span<const LineWord> words, const Battle& battle);
std::string write_setting(const Order& order, const Battle& battle);

/// The order that replaces the battle's house rules. Throws InputError for values that would break play.
Order house_rules_order(const Battle& battle, std::span<const RuleSetting> house_rules);

}  // namespace adjutant
