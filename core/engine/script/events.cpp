#include "core/engine/script/events.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/engine/arrival.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// Returns the value that it had.
RuleSetting change_rule(Step& step, const RuleSetting& setting, const char* pattern) {
    Battle& battle = step.battle();
    std::vector<RuleSetting> settings = battle.settings;
    const auto old = std::ranges::find(settings, setting.key, &RuleSetting::key);
    // The rule book has been changed, and no longer has this value.
    if (old == settings.end()) return setting;
    RuleSetting was = std::exchange(*old, setting);
    set_rule_values(battle, std::move(settings));
    if (const int* last = std::get_if<int>(&setting.value); last != nullptr && setting.key == last_bound_key)
        battle.last_bound = *last;
    const bool is_length = std::holds_alternative<Length>(was.value) && std::holds_alternative<int>(setting.value);
    const std::string value = to_text(is_length ? RuleValue(inches(std::get<int>(setting.value))) : setting.value);
    const std::string name = rule_subject(setting.key);
    step.tell({pattern, std::string_view(name), std::string_view(value)});
    return was;
}

/// Where a later event has changed the same value, that one keeps it, and will put the first value back.
void let_pass(Step& step, ScriptEvent& event) {
    for (const RuleSetting& old : std::exchange(event.displaced, {})) {
        RuleSetting* heir = nullptr;
        int earliest = 0;
        for (ScriptEvent& other : step.battle().events) {
            const auto same = std::ranges::find(other.displaced, old.key, &RuleSetting::key);
            const bool later = std::pair(other.happened_in, &other) > std::pair(event.happened_in, &event);
            if (same == other.displaced.end() || !later || (heir != nullptr && other.happened_in >= earliest)) continue;
            heir = &*same;
            earliest = other.happened_in;
        }
        if (heir != nullptr) {
            *heir = old;
        } else {
            change_rule(step, old, "{} is {} again");
        }
    }
}

bool is_due(const Battle& battle, const Declaration& rules, const ScriptEvent& event) {
    if (event.happened_in != 0 || event.tried_in == battle.bound || battle.bound < event.bound ||
        (event.chance && battle.bound > event.until.value_or(battle.bound)))
        return false;
    return std::pair(battle.active, battle.phase) >=
           std::pair(side_of(battle, event), find_phase(rules, event.phase).value_or(set_up_phase));
}

void make_happen(Step& step, ScriptEvent& event) {
    Battle& battle = step.battle();
    event.happened_in = half_bound_of(battle);
    step.tell({"Event: {}", std::string_view(event.text)}, event.secret_of);
    for (const RuleSetting& setting : event.rules)
        event.displaced.push_back(change_rule(step, setting, "{} is now {}"));
    const std::optional<BrigadeId> brigade = brigade_brought_by(battle, event);
    if (!brigade) return;
    battle[*brigade].arrives = battle.bound;
    for (Unit& unit : battle.units) {
        if (unit.brigade == brigade && unit.presence == Presence::reserve) come_on(step, unit);
    }
}

}  // namespace

std::optional<PhaseId> find_phase(const Declaration& rules, std::string_view word) {
    if (word.empty()) return std::nullopt;
    if (const std::optional<PhaseId> keyed = rules.phase(word)) return keyed;
    for (PhaseId id; rules.phases.has(id); ++id.value) {
        if (lowered(word) == rules.phases[id].key || lowered(word) == lowered(rules.phases[id].name)) return id;
    }
    return std::nullopt;
}

std::optional<BrigadeId> brigade_brought_by(const Battle& battle, const ScriptEvent& event) {
    std::optional<BrigadeId> found;
    for (const Brigade& brigade : battle.brigades) {
        if (event.brings_on.empty() || brigade.name != event.brings_on) continue;
        if (!found || brigade.side == (event.side ? event.side : event.secret_of)) found = brigade.id;
    }
    return found;
}

Side side_of(const Battle& battle, const ScriptEvent& event) {
    if (event.side) return *event.side;
    const std::optional<BrigadeId> brigade = brigade_brought_by(battle, event);
    return brigade ? battle[*brigade].side : event.secret_of.value_or(Side::first);
}

bool run_events(Step& step, const Declaration& rules) {
    Battle& battle = step.battle();
    bool ends = false;
    for (ScriptEvent& event : battle.events) {
        if (event.lasts && half_bound_of(battle) >= event.happened_in + 2 * *event.lasts) let_pass(step, event);
    }
    for (ScriptEvent& event : battle.events) {
        if (!is_due(battle, rules, event)) continue;
        event.tried_in = battle.bound;
        const bool secret = event.secret_of.has_value();
        // A secret throw has a word of its own, so that the keys of the open ones do not count it.
        const Why why{.topic = {secret ? "secret-event" : "event"},
                      .side = event.secret_of.value_or(battle.active),
                      .what = secret ? Phrase{"the chance of “{}”", std::string_view(event.text)}
                                     : Phrase{"the chance of an event"},
                      .secret = secret,
                      .unasked = secret};
        if (event.chance && !step.chance().test(why, {*event.chance, "it happens", "not yet"})) continue;
        make_happen(step, event);
        ends = ends || event.ends_battle;
    }
    return ends;
}

std::vector<std::string> reminders_now(const Battle& battle, const Declaration& rules) {
    std::vector<std::string> texts;
    for (const Reminder& reminder : battle.reminders) {
        if (!battle.verdict && find_phase(rules, reminder.phase) == battle.phase) texts.push_back(reminder.text);
    }
    return texts;
}

std::vector<std::string> notices_of(const Battle& known, const Declaration& rules) {
    std::vector<std::string> notices;
    for (const ScriptEvent& event : known.events) {
        if (event.happened_in == half_bound_of(known))
            notices.push_back((event.secret_of ? "In secret: " : "Event: ") + event.text);
    }
    std::set<BrigadeId> awaited;
    for (const Unit& unit : known.units) {
        if (unit.presence == Presence::reserve && unit.brigade && unit.side == known.active)
            awaited.insert(*unit.brigade);
    }
    for (const BrigadeId id : awaited) {
        const int due = known[id].arrives;
        if (due > 1 && due != by_event && due <= known.bound && !known.verdict)
            notices.push_back(known[id].name + " is due, and has still to come on.");
    }
    for (const std::string& text : reminders_now(known, rules)) notices.push_back("House rule: " + text);
    return notices;
}

}  // namespace adjutant
