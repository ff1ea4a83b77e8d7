// The forms for a scenario's goals, events, reminders and cards.

#include <QRegularExpression>
#include <algorithm>

#include "core/engine/script/events.h"
#include "core/engine/script/scenario_cards.h"
#include "core/model/limits.h"
#include "core/text/wording.h"
#include "ui/editor/house_rules_dialog.h"
#include "ui/editor/scenario/scenario_form.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

QStringList side_choices(const Scenario& scenario, const QString& neither = {}) {
    const QStringList sides{qs(scenario.sides.first.name), qs(scenario.sides.second.name)};
    return neither.isEmpty() ? sides : QStringList(neither) + sides;
}

/// A choice among names, each with its caption. One that is not among them shows as a blank.
void choose_name(Form& form, const QString& label, const std::vector<std::pair<std::string, QString>>& names,
                 std::string_view now, const Form::Setter<std::string>& set) {
    QStringList captions;
    for (const auto& [name, caption] : names) captions << caption;
    const auto chosen = std::ranges::find_if(names, [&](const auto& each) { return each.first == now; });
    form.choice(label, captions, static_cast<std::size_t>(chosen - names.begin()),
                [names, set](Scenario& scenario, std::size_t index) { set(scenario, names[index].first); });
}

void choose_phase(Form& form, const Declaration& rules, PhaseId first, const std::string& now,
                  const Form::Setter<std::string>& set) {
    std::vector<std::pair<std::string, QString>> phases;
    for (PhaseId id = first; rules.phases.has(id); ++id.value)
        phases.emplace_back(rules.phases[id].key, qs(rules.phases[id].name));
    const std::optional<PhaseId> phase = now.empty() ? first : find_phase(rules, now);
    choose_name(form, "Phase", phases, phase ? rules.phases[*phase].key : "", set);
}

/// A unit that is named keeps the number that it has been given, whatever is added later.
void list_numbers(Form& form, const ScenarioDraft& draft, std::span<const UnitNumber> now,
                  const Form::Setter<std::vector<UnitNumber>>& set) {
    std::vector<std::string> words;
    for (const UnitNumber number : now) words.push_back(std::to_string(number.value));
    form.name("Unit numbers", joined(words, ", "), [&draft, set](Scenario& scenario, const std::string& text) {
        static const QRegularExpression digits("[1-9][0-9]{0,4}");
        std::vector<UnitNumber> numbers;
        for (const QRegularExpressionMatch& match : digits.globalMatch(qs(text))) {
            const UnitNumber number = numbers.emplace_back(match.captured().toInt());
            if (const Place place = draft.place_of(number); place.unit)
                units_at(scenario, place)[*place.unit].number = number;
        }
        set(scenario, std::move(numbers));
    });
}

void fill_goal_form(Form& form, const ScenarioDraft& draft, std::size_t index) {
    const Scenario& whole = draft.scenario();
    const Goal& now = whole.goals[index];
    const auto find = [index](Scenario& scenario) -> Goal& { return scenario.goals[index]; };
    const auto set = setters_for(find);
    form.heading("Goal");
    form.choice("For", side_choices(whole), static_cast<std::size_t>(now.side),
                [find](Scenario& scenario, std::size_t side) { find(scenario).side = static_cast<Side>(side); });
    form.choice("Kind", {"Hold a place", "Get units off an edge", "Destroy units", "Keep units", "The umpire's word"},
                static_cast<std::size_t>(now.kind), [find](Scenario& scenario, std::size_t kind) {
                    Goal& goal = find(scenario);
                    goal = {goal.side, static_cast<GoalKind>(kind), goal.text, goal.points, goal.wins};
                });
    if (now.kind == GoalKind::hold) {
        std::vector<std::pair<std::string, QString>> places;
        for (const Terrain& place : whole.terrain) {
            if (!place.name.empty()) places.emplace_back(place.name, qs(place.name));
        }
        choose_name(form, "Place", places, now.terrain, set(&Goal::terrain));
        if (places.empty()) form.help("First give a piece of terrain a name.");
        form.optional_count("At the end of bound", now.bound, 1, limits::bounds, "the last", set(&Goal::bound));
    } else if (now.kind != GoalKind::umpire) {
        if (now.kind == GoalKind::exit) {
            form.choice(
                "Edge", choices_from(edge_keys), static_cast<std::size_t>(now.edge),
                [find](Scenario& scenario, std::size_t edge) { find(scenario).edge = static_cast<Edge>(edge); });
        }
        form.count("How many units", now.units, 1, limits::units, set(&Goal::units));
        list_numbers(form, draft, now.numbers, set(&Goal::numbers));
        form.help("With numbers, the goal is about just those units.");
    }
    form.tick("It wins the battle", now.wins, set(&Goal::wins));
    if (!now.wins) form.count("Points", now.points, 0, limits::goal_points, set(&Goal::points));
    form.prose(now.kind == GoalKind::umpire ? "What the umpire is to judge" : "In your own words", now.text,
               set(&Goal::text));
    form.help("Goals replace the usual score of the rules.");
}

void add_rule_changes(Form& form, ScenarioDraft& draft, std::size_t index) {
    const ScriptEvent& now = draft.scenario().events[index];
    form.button("Change rule values…", [&draft, index, window = form.window()](Scenario& scenario) {
        std::vector<RuleSetting> both = scenario.house_rules;
        for (const RuleSetting& setting : scenario.events[index].rules) {
            std::erase_if(both, [&](const RuleSetting& old) { return old.key == setting.key; });
            both.push_back(setting);
        }
        open_house_rules(window, scenario.rules, both, [&draft, index](std::vector<RuleSetting> changes) {
            draft.adjust([&](Scenario& edited) {
                std::erase_if(changes,
                              [&](const RuleSetting& one) { return std::ranges::count(edited.house_rules, one) > 0; });
                if (changes.empty()) edited.events[index].lasts.reset();
                edited.events[index].rules = changes;
            });
        });
    });
    for (const RuleSetting& setting : now.rules)
        form.help(key_as_words(setting.key) + " becomes " + shown(to_text(setting.value)));
    if (now.rules.empty()) return;
    form.optional_count(
        "For bounds", now.lasts, 1, limits::bounds, "to the end",
        [index](Scenario& scenario, std::optional<int> bounds) { scenario.events[index].lasts = bounds; });
}

void fill_event_form(Form& form, ScenarioDraft& draft, std::size_t index) {
    const Scenario& whole = draft.scenario();
    const ScriptEvent& now = whole.events[index];
    const auto find = [index](Scenario& scenario) -> ScriptEvent& { return scenario.events[index]; };
    const auto set = setters_for(find);
    form.heading("Event");
    form.prose("What is announced", now.text, set(&ScriptEvent::text));
    form.count("Bound", now.bound, 1, limits::bounds, set(&ScriptEvent::bound));
    form.choice("Half-bound of", side_choices(whole), static_cast<std::size_t>(side_of(draft.battle(), now)),
                [find](Scenario& scenario, std::size_t side) { find(scenario).side = static_cast<Side>(side); });
    choose_phase(form, draft.rules(), PhaseId(1), now.phase, set(&ScriptEvent::phase));
    form.tick("By chance, thrown in each bound", now.chance.has_value(), [find](Scenario& scenario, bool by_chance) {
        find(scenario).chance = by_chance ? std::optional(50) : std::nullopt;
        find(scenario).until.reset();
    });
    if (now.chance) {
        form.count("Chance in percent", *now.chance, 0, 100, set(&ScriptEvent::chance));
        form.optional_count("Until bound", now.until, 1, limits::bounds, "it happens", set(&ScriptEvent::until));
    }
    form.choice("Told to", side_choices(whole, "Everyone"), choice_of(now.secret_of),
                [find](Scenario& scenario, std::size_t side) { find(scenario).secret_of = chosen_by<Side>(side); });
    form.heading("What it does");
    QStringList brigades{"Nobody"};
    for (const Brigade& brigade : draft.battle().brigades)
        brigades << qs(brigade.name) + " (" + qs(whole.sides[brigade.side].name) + ")";
    const std::optional<BrigadeId> brought = brigade_brought_by(draft.battle(), now);
    form.choice("Brings on", brigades, brought ? brought->index() + 1 : 0,
                [find, &draft](Scenario& scenario, std::size_t choice) {
                    const Brigade* brigade = choice == 0 ? nullptr : &draft.battle()[BrigadeId(choice - 1)];
                    find(scenario).brings_on = brigade != nullptr ? brigade->name : "";
                    if (brigade != nullptr) find(scenario).side = brigade->side;
                });
    add_rule_changes(form, draft, index);
    form.tick("It ends the battle", now.ends_battle, set(&ScriptEvent::ends_battle));
}

void fill_reminder_form(Form& form, const ScenarioDraft& draft, std::size_t index) {
    const Reminder& now = draft.scenario().reminders[index];
    const auto set = setters_for([index](Scenario& scenario) -> Reminder& { return scenario.reminders[index]; });
    form.heading("Reminder");
    choose_phase(form, draft.rules(), set_up_phase, now.phase, set(&Reminder::phase));
    form.prose("The house rule, in words", now.text, set(&Reminder::text));
    form.help("It is shown in that phase, and printed on the quick reference. The app does not apply it.");
}

void fill_card_form(Form& form, const ScenarioDraft& draft, std::size_t index) {
    const ClubCard& now = draft.scenario().cards[index];
    const auto find = [index](Scenario& scenario) -> ClubCard& { return scenario.cards[index]; };
    const auto set = setters_for(find);
    form.heading("Card");
    std::vector<std::pair<std::string, QString>> decks;
    for (const DeckSpec& deck : draft.rules().decks)
        decks.emplace_back(belongs_to(now, deck) ? now.deck : deck.key, qs(deck.name));
    choose_name(form, "Deck", decks, now.deck, set(&ClubCard::deck));
    form.name("Title", now.title, set(&ClubCard::title));
    form.count("Copies", now.count, 1, limits::card_copies, set(&ClubCard::count));
    form.prose("Text", now.text, set(&ClubCard::text));
    form.choice("Who tests", {"Nobody", "Every unit", "Units that are hurt"}, static_cast<std::size_t>(now.tests),
                [find](Scenario& scenario, std::size_t tests) { find(scenario).tests = static_cast<Testers>(tests); });
    if (draft.rules().uses_markers || now.markers > 0)
        form.count("Markers added", now.markers, 0, limits::markers, set(&ClubCard::markers));
    form.count("Stands taken", now.stands_lost, 0, limits::stands, set(&ClubCard::stands_lost));
    if (now.falls_on_units()) {
        form.choice("Of side", side_choices(draft.scenario(), "Either"), choice_of(now.side),
                    [find](Scenario& scenario, std::size_t side) { find(scenario).side = chosen_by<Side>(side); });
        std::vector<std::pair<std::string, QString>> types{{"", "Any"}};
        for (const TypeSpec& type : draft.rules().types) types.emplace_back(type.key, key_as_words(type.key));
        choose_name(form, "Of type", types, now.type, set(&ClubCard::type));
        list_numbers(form, draft, now.numbers, set(&ClubCard::numbers));
    }
    form.help(
        "It is played as soon as it is turned up. If it has a text, the deck waits while the table carries that out.");
}

}  // namespace

void fill_script_form(Form& form, ScenarioDraft& draft) {
    const auto [kind, index] = *draft.selected().script;
    switch (kind) {
    case ScriptKind::goal: return fill_goal_form(form, draft, index);
    case ScriptKind::event: return fill_event_form(form, draft, index);
    case ScriptKind::reminder: return fill_reminder_form(form, draft, index);
    case ScriptKind::card: return fill_card_form(form, draft, index);
    }
}

}  // namespace adjutant::ui::editor
