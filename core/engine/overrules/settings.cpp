// The steps that change how a battle is played: the map, the dice, the computer and the house rules.
#include <algorithm>

#include "core/engine/overrules/computer_settings.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/model/placement.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

void take_values(Step& step, const std::vector<RuleSetting>& settings) {
    Battle& battle = step.battle();
    for (const RuleSetting& setting : settings) {
        const auto old = std::ranges::find(battle.settings, setting.key, &RuleSetting::key);
        if (old == battle.settings.end() ? !setting.house : old->value == setting.value) continue;
        const std::string value = to_text(setting.value);
        const std::string name = rule_subject(setting.key);
        step.tell({"{} is now {}", std::string_view(name), std::string_view(value)});
        if (setting.key == last_bound_key) battle.last_bound = std::get<int>(setting.value);
    }
    set_rule_values(battle, settings);
}

void change_rule_book(Step& step, const std::vector<RuleSetting>& settings) {
    Battle& battle = step.battle();
    const std::string* text = settings.empty() ? nullptr : std::get_if<std::string>(&settings[0].value);
    if (text == nullptr) return;
    battle.rules = *text;
    step.tell("The rule book changes");
    if (!settings[0].key.empty()) step.tell({"Changed: {}", std::string_view(settings[0].key)});
    take_values(step, {settings.begin() + 1, settings.end()});
}

void set_priorities(Step& step, std::span<const int> brigades) {
    int priority = 0;
    for (const int id : brigades) {
        if (step.battle().brigades.has(BrigadeId(id))) step.battle()[BrigadeId(id)].priority = priority++;
    }
    step.tell("The brigades' order of priority changes");
}

/// Keeps who stands in cover, as the likely answer when that is asked.
void put_map_away(Step& step) {
    Battle& battle = step.battle();
    for (Unit& unit : battle.units) {
        if (!unit.on_table() || !believed(battle, unit)) continue;
        const Ground ground = ground_of(battle, unit);
        unit.said_to_be_in.reset();
        for (const TerrainKind kind : {TerrainKind::ridge, TerrainKind::woods, TerrainKind::works, TerrainKind::town}) {
            if (ground.has(kind)) unit.said_to_be_in = kind;
        }
    }
    battle.map_kept = battle.map_kept || battle.uses_map;
    battle.uses_map = false;
    step.tell("Play goes on without the map");
}

/// Once play has begun, a counter that the map has not followed is only a guess.
void take_map_out(Step& step) {
    Battle& battle = step.battle();
    const bool followed = battle.uses_map || battle.map_kept;
    for (Unit& unit : battle.units) {
        if (unit.on_table() && battle.phase != set_up_phase && !(followed && unit.placed)) unit.stale = true;
    }
    battle.map_kept = false;
    deploy(battle);
    step.tell("The map is in use");
    if (const int stale = stale_counters(battle); stale > 0)
        step.tell({"{} with a ? may not be where the figures are: drag each to its place", Count{stale, "counter"}});
}

}  // namespace

void apply_setting(Step& step, const Order& order) {
    Battle& battle = step.battle();
    const int whose = order.numbers.empty() ? 0 : order.numbers.front();
    const bool on = !order.numbers.empty() && order.numbers.back() != 0;
    const Side side = whose == 0 ? Side::first : Side::second;
    switch (static_cast<Setting>(order.value)) {
    case Setting::map: on ? take_map_out(step) : put_map_away(step); return;
    case Setting::app_dice:
        battle[side].app_dice = on;
        step.tell({on ? "The app throws the dice for {}" : "Real dice are thrown for {}", The{side}});
        return;
    case Setting::computer_side:
        battle[side].computer = on;
        step.tell({on ? "The computer takes {}" : "The computer hands back {}", The{side}});
        break;
    case Setting::computer_brigade:
        if (!battle.brigades.has(BrigadeId(whose))) return;
        battle[BrigadeId(whose)].computer = on;
        step.tell({on ? "The computer takes {}" : "The computer hands back {}", BrigadeId(whose)});
        break;
    case Setting::app_cards:
        battle.app_cards = on;
        step.tell(on ? "The app turns the cards" : "Real cards are turned");
        return;
    case Setting::umpired:
        battle.umpired = on;
        step.tell(on ? "An umpire keeps the secrets" : "The players share the laptop, and secrets stay hidden");
        return;
    case Setting::level: set_level(step, side, order.numbers.empty() ? 0 : order.numbers.back()); return;
    case Setting::temper: set_temper(step, side, order.numbers.empty() ? 0 : order.numbers.back()); return;
    case Setting::plan: adopt_plan(step, side, order.plan); return;
    case Setting::glance: take_glance(step, order.numbers); return;
    case Setting::priorities: set_priorities(step, order.numbers); return;
    case Setting::house_rules:
        step.tell("The house rules change");
        take_values(step, order.settings);
        return;
    case Setting::inch: {
        const std::string text = to_text(Measure{whose, on});
        battle.measure = read_measure(text).value_or(battle.measure);
        step.tell({"An inch of the rules is now {} on the table", std::string_view(text)});
        return;
    }
    case Setting::rule_book: change_rule_book(step, order.settings); return;
    }
    // With the map put away it asks the table instead. With the map out, it needs every unit on it.
    const auto unplaced = [](const Unit& unit) { return unit.on_table() && !unit.placed; };
    if (on && battle.uses_map && std::ranges::any_of(battle.units, unplaced)) take_map_out(step);
}

Order setting_order(Setting setting, std::vector<int> numbers) {
    return {.action = actions::setting, .value = static_cast<int>(setting), .numbers = std::move(numbers)};
}

}  // namespace adjutant
