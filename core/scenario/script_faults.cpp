// What is wrong with a scenario's goals, events, reminders and cards.
#include <fmt/format.h>

#include <algorithm>

#include "core/engine/script/events.h"
#include "core/engine/script/goals.h"
#include "core/engine/script/scenario_cards.h"
#include "core/rules/catalogue.h"
#include "core/scenario/problems.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant {
namespace {

/// Says what is wrong with `word`, given the names that there are of its kind.
template <class Items, class Name>
std::string unknown_name(std::string_view what, std::string_view word, const Items& items, Name name) {
    std::vector<std::string> names;
    for (const auto& item : items) {
        if (!(item.*name).empty()) names.emplace_back(item.*name);
    }
    return fmt::format("There is no {} \"{}\". {}", what, excerpt(word),
                       names.empty() ? "This scenario has none." : did_you_mean(word, names));
}

class ScriptChecker {
public:
    explicit ScriptChecker(const Scenario& scenario)
        : scenario_(scenario),
          position_(muster(scenario)),
          battle_(position_.battle),
          rules_(position_.rules->declaration()),
          every_change_(scenario.house_rules) {}

    std::vector<Problem> run() {
        for (const ScriptKind kind : {ScriptKind::goal, ScriptKind::event, ScriptKind::reminder, ScriptKind::card}) {
            with_script_list(scenario_, kind, [&](const auto& list) {
                for (part_ = {kind}; part_.index < list.size(); ++part_.index) check(list[part_.index]);
            });
        }
        return std::move(faults_);
    }

private:
    void report(std::string_view key, std::string text) {
        faults_.push_back({{.script = part_}, std::string(key), std::move(text)});
    }

    void check_text(std::string_view key, const std::string& text, bool required) {
        const std::string_view kind = key_of(script_keys, part_.kind);
        if (required && text.find_first_not_of(" \t\n") == std::string::npos)
            report(key, fmt::format("This {} has no {}. Write one.", kind, key));
        if (text.size() > limits::name_bytes)
            report(key, fmt::format("This {}'s {} is over {} bytes. Shorten it.", kind, key,
                                    with_commas(limits::name_bytes)));
    }

    void check_phase(const std::string& phase) {
        if (!find_phase(rules_, phase)) report("phase", unknown_name("phase", phase, rules_.phases, &PhaseSpec::key));
    }

    void check_numbers(std::span<const UnitNumber> numbers, std::optional<Side> side) {
        for (const UnitNumber number : numbers) {
            const std::optional<UnitId> id = find_unit(battle_, number);
            if (std::ranges::count(numbers, number) > 1)
                return report("numbers", fmt::format("Unit {} is listed twice.", number.value));
            if (id && side.value_or(battle_[*id].side) == battle_[*id].side) continue;
            return report("numbers", fmt::format("{} has no unit {}. Correct the number.",
                                                 side ? battle_[*side].name : "The scenario", number.value));
        }
    }

    void check(const Goal& goal) {
        check_text("text", goal.text, goal.kind == GoalKind::umpire);
        if (goal.kind == GoalKind::hold) return check_place(goal);
        if (goal.kind == GoalKind::umpire) return;
        const Side whose = goal.kind == GoalKind::destroy ? enemy_of(goal.side) : goal.side;
        check_numbers(goal.numbers, whose);
        const auto units = static_cast<int>(std::ranges::count(battle_.units, whose, &Unit::side));
        if (goal.numbers.empty() && goal.units > units) {
            report("units", fmt::format("{} has only {}, so this goal could never be met. Lower it.",
                                        battle_[whose].name, counted(units, "unit")));
        }
    }

    void check_place(const Goal& goal) {
        if (goal.terrain.empty()) {
            report("terrain",
                   "This goal does not say what is to be held. Name a piece of terrain, and give that here.");
        } else if (!find_terrain(battle_, goal.terrain)) {
            report("terrain", unknown_name("terrain named", goal.terrain, battle_.terrain, &Terrain::name));
        } else if (std::ranges::count(battle_.terrain, goal.terrain, &Terrain::name) > 1) {
            report("terrain", fmt::format("Two pieces of terrain are named \"{}\". Rename one.", goal.terrain));
        }
    }

    void check(const ScriptEvent& event) {
        check_text("text", event.text, true);
        if (!event.phase.empty()) check_phase(event.phase);
        if (event.until && (!event.chance || *event.until < event.bound))
            report("until",
                   "\"until\" is the last bound in which the chance is thrown. It needs a chance, and may not come "
                   "before the first.");
        if (event.lasts && event.rules.empty())
            report("lasts", "\"lasts\" is for a change of the rules, and this event makes none. Remove it.");
        if (!event.rules.empty()) check_rule_changes(event);
        if (event.brings_on.empty()) return;
        const auto named = std::ranges::count(battle_.brigades, event.brings_on, &Brigade::name);
        if (named == 0)
            report("brings_on", unknown_name(rules_.brigade_word, event.brings_on, battle_.brigades, &Brigade::name));
        if (named > 1 && !event.side && !event.secret_of)
            report("brings_on", fmt::format("Both sides have a \"{}\". Give the event a side.", event.brings_on));
    }

    /// Each must be playable alone, and on top of the others.
    void check_rule_changes(const ScriptEvent& event) try {
        std::vector<RuleSetting> alone = scenario_.house_rules;
        for (const RuleSetting& setting : event.rules) {
            if (setting.key.ends_with(".like") || setting.key.starts_with("base."))
                throw InputError(fmt::format("An event cannot change \"{}\". Make it a house rule.", setting.key));
            alone.push_back(setting);
            every_change_.push_back(setting);
        }
        make_rules(scenario_.rules, alone);
        make_rules(scenario_.rules, every_change_);
    } catch (const InputError& error) {
        every_change_ = scenario_.house_rules;
        report("rules", error.what());
    }

    void check(const Reminder& reminder) {
        check_text("text", reminder.text, true);
        check_phase(reminder.phase);
    }

    void check(const ClubCard& card) {
        check_text("title", card.title, true);
        check_text("text", card.text, false);
        if (rules_.decks.empty()) {
            report("deck", "These rules have no deck of cards. Use an event with a chance instead.");
        } else if (std::ranges::none_of(rules_.decks, [&](const DeckSpec& deck) { return belongs_to(card, deck); })) {
            report("deck", unknown_name("deck", card.deck, rules_.decks, &DeckSpec::key));
        }
        if (!card.type.empty() && rules_.type(card.type) == nullptr)
            report("type", unknown_name("type", card.type, rules_.types, &TypeSpec::key));
        if (card.markers > 0 && !rules_.uses_markers)
            report("markers", "These rules have no markers. Take stands, or have the units test.");
        check_numbers(card.numbers, card.side);
    }

    const Scenario& scenario_;
    Position position_;
    const Battle& battle_;
    const Declaration& rules_;
    std::vector<RuleSetting> every_change_;
    ScriptPart part_;
    std::vector<Problem> faults_;
};

}  // namespace

std::vector<Problem> script_faults(const Scenario& scenario) {
    if (scenario.goals.empty() && scenario.events.empty() && scenario.reminders.empty() && scenario.cards.empty())
        return {};
    return ScriptChecker(scenario).run();
}

}  // namespace adjutant
