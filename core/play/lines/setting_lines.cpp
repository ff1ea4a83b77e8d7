// Reads and writes the `set` lines.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/engine/overrules/overrules.h"
#include "core/history/plan_numbers.h"
#include "core/model/limits.h"
#include "core/play/game/receipt.h"
#include "core/play/lines/line.h"
#include "core/rules/catalogue.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// A setting that is on or off.
struct Switch {
    Setting setting;
    std::string_view word;
    Names whose;
    std::string_view on;
    std::string_view off;
};

constexpr std::array<Switch, 6> switches{{
    {Setting::map, "map", Names::nothing, "on", "off"},
    {Setting::app_dice, "dice", Names::side, "app", "real"},
    {Setting::app_cards, "cards", Names::nothing, "app", "real"},
    {Setting::umpired, "umpire", Names::nothing, "on", "off"},
    {Setting::computer_side, "computer", Names::side, "on", "off"},
    {Setting::computer_brigade, "computer-brigade", Names::brigade, "on", "off"},
}};

std::vector<Choice> owners_of(const Switch& which, const Battle& battle) {
    return which.whose == Names::side ? side_choices(battle) : brigade_choices(battle);
}

[[noreturn]] void reject_setting(const std::string& nearest) {
    throw Rejection(Receipt::Status::malformed, fmt::format("That is not a setting. Try “set {}”.", nearest));
}

RuleValue rule_value_in(const LineWord& word) {
    if (word.quoted) return word.typed;
    if (word.text == "yes" || word.text == "no") return word.text == "yes";
    if (const auto number = whole_number_in(word.text)) return *number;
    if (const auto length = length_in(word.text, {})) return *length;
    return word.typed;
}

std::string rule_value_word(const RuleValue& value, Measure measure) {
    return std::visit(
        Overloaded{
            [](int number) { return std::to_string(number); }, [](bool on) { return std::string(on ? "yes" : "no"); },
            [=](Length length) { return number_in(length, measure) + (measure.metric ? "cm" : "in"); },
            [](const std::string& text) { return line_from(std::array{LineWord{.typed = text, .quoted = true}}); }},
        value);
}

/// "rule KEY VALUE" adds to the house rules, and "rules KEY VALUE…" replaces them.
Order read_house_rules(std::span<const LineWord> words, const Battle& battle) {
    if (words.size() % 2 == 0) reject_setting("rule end.last_bound 6");
    std::vector<RuleSetting> house;
    if (words[0].text == "rule") std::ranges::copy_if(battle.settings, std::back_inserter(house), &RuleSetting::house);
    for (std::size_t i = 1; i < words.size(); i += 2) {
        std::erase_if(house, [&](const RuleSetting& old) { return old.key == words[i].typed; });
        house.push_back({words[i].typed, rule_value_in(words[i + 1])});
        const std::optional<Length> length = length_in(words[i + 1].text, battle.measure);
        if (length && battle.measure != Measure() && make_rules(battle.rules)->values().is_length(words[i].typed))
            house.back().value = *length;
    }
    return house_rules_order(battle, house);
}

/// The words for a side's level or temper.
std::vector<std::string_view> manners_of(Setting setting) {
    if (setting == Setting::level) return {level_keys.begin(), level_keys.end()};
    std::vector<std::string_view> words(temper_keys.begin(), temper_keys.end());
    words.emplace_back("diced");
    return words;
}

Order read_manner(Setting setting, std::span<const LineWord> words, const Battle& battle) {
    const std::vector<std::string_view> manners = manners_of(setting);
    const std::optional<Match> side = match_choice(words.subspan(1), side_choices(battle));
    const auto manner = std::ranges::find(manners, words.back().text);
    if (!side || words.size() != side->words + 2 || manner == manners.end())
        reject_setting(fmt::format("{} {} {}", words[0].text,
                                   word_for(side.value_or(Match{}).value, side_choices(battle)), manners[1]));
    return setting_order(setting, {side->value, static_cast<int>(manner - manners.begin())});
}

/// The computer's own steps, as its log gives them: the numbers of a plan, or the units that look about them.
Order read_computers_own(std::span<const LineWord> words, const Battle& battle) {
    Order order = setting_order(words[0].text == "plan" ? Setting::plan : Setting::glance, {});
    for (const std::string& digits : words.back().numbers) {
        const std::optional<int> number = whole_number_in(digits);
        const std::optional<UnitId> unit = find_unit(battle, UnitNumber(number.value_or(0)));
        if (words[0].text == "plan" && number && std::abs(*number) <= inches(2 * limits::table_inches).hundredths) {
            order.numbers.push_back(*number);
        } else if (words[0].text == "glance" && unit) {
            order.numbers.push_back(unit->value);
        }
    }
    if (words.size() != 2 || order.numbers.empty() || order.numbers.size() != words[1].numbers.size())
        throw Rejection(Receipt::Status::malformed, "That is the computer's own step. Give it just as a log has it.");
    if (words[0].text == "plan") read_plan_numbers(order);
    return order;
}

}  // namespace

std::size_t setting_length(std::span<const LineWord> words) {
    if (words.size() > 2 && words[0].text == "glance") return 2;
    const bool has_throw = words.size() > 4 && words[0].text == "temper" && words[words.size() - 2].text == "temper";
    return words.size() - (has_throw ? 2 : 0);
}

Order read_setting(std::span<const LineWord> words, const Battle& battle) {
    if (words.empty()) reject_setting("map off");
    if (words[0].text == "rule" || words[0].text == "rules") return read_house_rules(words, battle);
    if (words[0].text == "inch") {
        std::string text;
        for (const LineWord& word : words.subspan(1)) text += word.text;
        const std::optional<Measure> measure = read_measure(text);
        if (!measure) throw Rejection(Receipt::Status::malformed, fmt::format("An inch must be {}.", measure_wanted));
        return setting_order(Setting::inch, {measure->thousandths, measure->metric ? 1 : 0});
    }
    if (words[0].text == "level") return read_manner(Setting::level, words, battle);
    if (words[0].text == "temper") return read_manner(Setting::temper, words, battle);
    if (words[0].text == "plan" || words[0].text == "glance") return read_computers_own(words, battle);
    if (words[0].text == "book")
        throw Rejection(Receipt::Status::malformed,
                        "A rule book cannot be typed. Change it in its form, or with “adjutant book”.");
    if (words[0].text == "priorities") {
        Order order = setting_order(Setting::priorities, {});
        for (words = words.subspan(1); !words.empty();) {
            const std::optional<Match> brigade = match_choice(words, brigade_choices(battle));
            if (!brigade) reject_setting("priorities #2 #1");
            order.numbers.push_back(brigade->value);
            words = words.subspan(brigade->words);
        }
        return order;
    }
    std::vector<std::string> names;
    names.reserve(switches.size());
    for (const Switch& each : switches) names.emplace_back(each.word);
    const Switch& which = *std::ranges::find(switches, nearest_word(words[0].text, names), &Switch::word);
    const bool has_owner = which.whose != Names::nothing;
    const std::optional<Match> owner = has_owner ? match_choice(words.subspan(1), owners_of(which, battle)) : Match{};
    const std::string& state = words.back().text;
    if (words[0].text != which.word || !owner || words.size() != owner->words + 2 ||
        (state != which.on && state != which.off))
        reject_setting(
            joined(std::array{std::string(which.word),
                              has_owner ? word_for(owner.value_or(Match{}).value, owners_of(which, battle)) : "",
                              std::string(which.off)},
                   " "));
    return setting_order(which.setting, {owner->value, state == which.on ? 1 : 0});
}

std::string write_setting(const Order& order, const Battle& battle) {
    const auto setting = static_cast<Setting>(order.value);
    std::vector<std::string> parts{"set"};
    if (setting == Setting::house_rules) {
        parts.emplace_back("rules");
        for (const RuleSetting& rule : order.settings) {
            if (rule.house)
                parts.push_back(line_from(std::array{
                                    LineWord{.typed = rule.key, .quoted = rule.key.find(' ') != std::string::npos}}) +
                                ' ' + rule_value_word(rule.value, battle.measure));
        }
    } else if (setting == Setting::inch && order.numbers.size() == 2) {
        parts.push_back("inch " + to_text(Measure{order.numbers[0], order.numbers[1] != 0}));
    } else if (setting == Setting::rule_book) {
        parts.emplace_back("book");
    } else if (setting == Setting::plan) {
        parts.emplace_back("plan");
    } else if (setting == Setting::glance) {
        std::vector<int> numbers;
        for (const int id : order.numbers) {
            if (battle.units.has(UnitId(id))) numbers.push_back(battle[UnitId(id)].number.value);
        }
        parts.push_back(fmt::format("glance {}", fmt::join(numbers, ",")));
    } else if ((setting == Setting::level || setting == Setting::temper) && order.numbers.size() == 2) {
        const std::vector<std::string_view> manners = manners_of(setting);
        parts.emplace_back(setting == Setting::level ? "level" : "temper");
        parts.push_back(word_for(order.numbers[0], side_choices(battle)));
        parts.emplace_back(manners[static_cast<std::size_t>(order.numbers[1]) % manners.size()]);
    } else if (setting == Setting::priorities) {
        parts.emplace_back("priorities");
        for (const int id : order.numbers) parts.push_back(fmt::format("#{}", id + 1));
    } else if (const auto* which = std::ranges::find(switches, setting, &Switch::setting);
               which != switches.end() && !order.numbers.empty()) {
        parts.emplace_back(which->word);
        if (which->whose != Names::nothing) parts.push_back(word_for(order.numbers.front(), owners_of(*which, battle)));
        parts.emplace_back(order.numbers.back() != 0 ? which->on : which->off);
    }
    return joined(parts, " ");
}

Order house_rules_order(const Battle& battle, std::span<const RuleSetting> house_rules) {
    // The battle's own standard values stay, even if a later release has other defaults.
    const auto standard = make_rules(battle.rules);
    std::vector<RuleSetting> settings = battle.settings;
    std::erase_if(settings, [&](const RuleSetting& old) {
        return old.house || std::ranges::count(house_rules, old.key, &RuleSetting::key) != 0 ||
               standard->values().find(old.key) == nullptr;
    });
    settings.insert(settings.end(), house_rules.begin(), house_rules.end());
    const auto rules = make_rules(battle.rules, settings);
    for (const Unit& unit : battle.units) {
        if (rules->declaration().type(unit.type) != nullptr) continue;
        throw InputError(fmt::format("Unit {} has the type \"{}\", so that type cannot be taken away.",
                                     unit.number.value, unit.type));
    }
    Order order = setting_order(Setting::house_rules, {});
    order.settings = rules->values().settings();
    return order;
}

}  // namespace adjutant
