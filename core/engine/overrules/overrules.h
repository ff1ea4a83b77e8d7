#pragma once

#include "core/engine/rule_set.h"

// What the game master may do whatever the rules say. Each is a step like any other, asked at the desk and logged.
namespace adjutant {

/// The value of an actions::overrule order.
enum class Overrule : std::uint8_t {
    phase,
    pool,
    objective,
    card,
    add_unit,
    last_bound,
    end_after_bound,
    result,
    player,
    dice,
    computer,
    map,
    counters_right
};

/// The value of an actions::setting order, whose `numbers` say whose it is and then whether it is on.
enum class Setting : std::uint8_t {
    map,
    app_dice,
    computer_side,
    computer_brigade,
    priorities,
    house_rules,
    app_cards,
    umpired,
    level,      ///< A Level follows the side.
    temper,     ///< A Temper does, or `diced_temper`.
    plan,       ///< The side adopts the order's `plan`.
    glance,     ///< For the units that are listed, the table says which enemy is nearest.
    rule_book,  ///< The first of its `settings` is the new text, and the rest are the values that go with it.
    inch        ///< A Measure's thousandths, and whether it is metric.
};

inline constexpr int diced_temper = 3;

/// Whether it is one of the game master's own, which the rules have no say in.
constexpr bool is_overrule(ActionId action) {
    return action != actions::next && action.value < actions::first_own;
}

Order setting_order(Setting setting, std::vector<int> numbers);

/// Carries out actions::correct, overrule, place or setting.
void carry_out_overrule(Step& step, const RuleSet& rules, const Order& order);

void correct_unit(Step& step, const RuleSet& rules, UnitId id);
void apply_setting(Step& step, const Order& order);

/// Asks for a counter's new value, and logs the change. `index` is that of its owner.
void correct_counter(Step& step, const CounterSpec& spec, int index, std::optional<UnitId> unit = {});

std::optional<Side> ask_holder(Step& step, TerrainId objective, std::optional<Side> likely, bool from_map);
void set_holder(Step& step, TerrainId objective, std::optional<Side> holder);

// The game master's own questions, which the computer never answers for him.
int ask_which(Step& step, const Phrase& what, std::vector<Option> options, std::optional<Side> secret_of = {});
int ask_number(Step& step, const Why& why, int now, int least, int most, int multiple = 1);
std::string ask_text(Step& step, const Phrase& what);
Side ask_side(Step& step, const Phrase& what);
/// A brigade of `side`, or none where `or_none` names that choice.
std::optional<BrigadeId> ask_brigade(Step& step, Side side, const char* or_none);

}  // namespace adjutant
