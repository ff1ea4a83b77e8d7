#include "core/history/changes.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/history/json_values.h"

namespace adjutant {
namespace {

using stored::Json;
using stored::require;

template <class Part>
struct Field {
    std::string_view name;
    Json (*get)(const Part&);
    void (*set)(Part&, const Json&);
    bool (*same)(const Part&, const Part&);
};

template <class Part, class Value>
Part part_with(Value Part::*);

template <auto Member, class Part = decltype(part_with(Member))>
constexpr Field<Part> field(std::string_view name) {
    return {name, [](const Part& part) { return stored::write(part.*Member); },
            [](Part& part, const Json& json) {
                part.*Member = stored::read<std::remove_reference_t<decltype(part.*Member)>>(json);
            },
            [](const Part& a, const Part& b) { return a.*Member == b.*Member; }};
}

// These names are the file format. Add to them, and never change one.
template <class Part>
struct Layout;

template <>
struct Layout<Battle> {
    static constexpr std::string_view name = "battle";
    static constexpr Owner owner = Owner::battle;
    static constexpr std::array fields{field<&Battle::title>("title"),
                                       field<&Battle::rules>("rules"),
                                       field<&Battle::briefing>("briefing"),
                                       field<&Battle::victory>("victory"),
                                       field<&Battle::table>("table"),
                                       field<&Battle::base>("base"),
                                       field<&Battle::uses_map>("uses_map"),
                                       field<&Battle::settings>("settings"),
                                       field<&Battle::bound>("bound"),
                                       field<&Battle::last_bound>("last_bound"),
                                       field<&Battle::active>("active"),
                                       field<&Battle::second_turn>("second_turn"),
                                       field<&Battle::verdict>("verdict"),
                                       field<&Battle::last_actor>("last_actor"),
                                       field<&Battle::map_kept>("map_kept"),
                                       field<&Battle::app_cards>("app_cards"),
                                       field<&Battle::umpired>("umpired"),
                                       field<&Battle::goals>("goals"),
                                       field<&Battle::events>("events"),
                                       field<&Battle::reminders>("reminders"),
                                       field<&Battle::cards>("club_cards"),
                                       field<&Battle::armies_break>("armies_break"),
                                       field<&Battle::road_bonus>("road_bonus"),
                                       field<&Battle::fires_over_friends>("fires_over_friends"),
                                       field<&Battle::stops_at_edge>("stops_at_edge"),
                                       field<&Battle::measure>("measure")};
};

template <>
struct Layout<Army> {
    static constexpr std::string_view name = "side";
    static constexpr Owner owner = Owner::side;
    static constexpr std::array fields{
        field<&Army::name>("name"),         field<&Army::commander>("commander"),  field<&Army::rating>("rating"),
        field<&Army::color>("color"),       field<&Army::briefing>("briefing"),    field<&Army::baseline>("baseline"),
        field<&Army::computer>("computer"), field<&Army::app_dice>("app_dice"),    field<&Army::level>("level"),
        field<&Army::temper>("temper"),     field<&Army::planned_in>("planned_in")};
};

template <>
struct Layout<Terrain> {
    static constexpr std::string_view name = "terrain";
    static constexpr std::array fields{field<&Terrain::kind>("kind"),       field<&Terrain::name>("name"),
                                       field<&Terrain::outline>("outline"), field<&Terrain::objective>("objective"),
                                       field<&Terrain::held_by>("held_by"), field<&Terrain::holds>("holds"),
                                       field<&Terrain::points>("points")};
};

template <>
struct Layout<Division> {
    static constexpr std::string_view name = "division";
    static constexpr Owner owner = Owner::division;
    static constexpr std::array fields{field<&Division::side>("side"), field<&Division::name>("name"),
                                       field<&Division::commander>("commander"), field<&Division::rating>("rating"),
                                       field<&Division::route>("route")};
};

template <>
struct Layout<Brigade> {
    static constexpr std::string_view name = "brigade";
    static constexpr Owner owner = Owner::brigade;
    static constexpr std::array fields{field<&Brigade::side>("side"),         field<&Brigade::division>("division"),
                                       field<&Brigade::name>("name"),         field<&Brigade::commander>("commander"),
                                       field<&Brigade::player>("player"),     field<&Brigade::priority>("priority"),
                                       field<&Brigade::computer>("computer"), field<&Brigade::arrives>("arrives")};
};

template <>
struct Layout<Unit> {
    static constexpr std::string_view name = "unit";
    static constexpr Owner owner = Owner::unit;
    static constexpr std::array fields{field<&Unit::number>("number"),
                                       field<&Unit::side>("side"),
                                       field<&Unit::presence>("presence"),
                                       field<&Unit::formation>("formation"),
                                       field<&Unit::hidden>("hidden"),
                                       field<&Unit::placed>("placed"),
                                       field<&Unit::pose>("pose"),
                                       field<&Unit::brigade>("brigade"),
                                       field<&Unit::stands>("stands"),
                                       field<&Unit::in_zone>("in_zone"),
                                       field<&Unit::lost>("lost"),
                                       field<&Unit::figures>("figures"),
                                       field<&Unit::markers>("markers"),
                                       field<&Unit::name>("name"),
                                       field<&Unit::type>("type"),
                                       field<&Unit::reserves>("reserves"),
                                       field<&Unit::said_to_be_in>("said_to_be_in"),
                                       field<&Unit::stale>("stale"),
                                       field<&Unit::task>("task"),
                                       field<&Unit::glance>("glance"),
                                       field<&Unit::grade>("grade"),
                                       field<&Unit::enters>("enters"),
                                       field<&Unit::left_by>("left_by"),
                                       field<&Unit::stats>("stats"),
                                       field<&Unit::player>("player")};
};

template <>
struct Layout<Deck> {
    static constexpr std::string_view name = "deck";
    static constexpr std::array fields{field<&Deck::left>("left"), field<&Deck::drawn>("drawn")};
};

template <class Part>
concept Counted = requires(Part part) { part.counters; };

/// Calls `note(name, before, after)` for each field that differs, or with `all` for each that a part always states.
template <class Part, class Note>
void compare(const Part& before, const Part& after, const Declaration& names, bool all, Note note) {
    for (const Field<Part>& each : Layout<Part>::fields) {
        if (all || !each.same(before, after)) note(each.name, each.get(before), each.get(after));
    }
    if constexpr (Counted<Part>) {
        for (const CounterSpec& spec : names.counters) {
            const int was = before.counters.slots[spec.slot];
            const int now = after.counters.slots[spec.slot];
            if (spec.owner == Layout<Part>::owner && was != now) note(spec.key, was, now);
        }
    }
}

template <class Part>
void diff_part(const Part& before, const Part& after, int index, const Declaration& names,
               std::vector<Change>& changes) {
    compare(before, after, names, false, [&](std::string_view name, const Json& was, const Json& now) {
        changes.push_back(
            {std::string(Layout<Part>::name), index, std::string(name), stored::text_of(was), stored::text_of(now)});
    });
}

template <class Part>
void diff_list(const std::vector<Part>& before, const std::vector<Part>& after, const Declaration& names,
               std::vector<Change>& changes) {
    const auto whole = [&](const Part& part) {
        Json fields = Json::object();
        compare(Part{}, part, names, true,
                [&](std::string_view name, const Json& /*was*/, const Json& now) { fields[std::string(name)] = now; });
        return stored::text_of(fields);
    };
    const std::string part(Layout<Part>::name);
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (i >= before.size()) {
            changes.push_back({part, static_cast<int>(i), "", "null", whole(after[i])});
        } else if (before[i] != after[i]) {
            diff_part(before[i], after[i], static_cast<int>(i), names, changes);
        }
    }
    for (std::size_t i = before.size(); i-- > after.size();)
        changes.push_back({part, static_cast<int>(i), "", whole(before[i]), "null"});
}

/// Sets a field by its name, and returns what it held.
template <class Part>
Json exchange(Part& part, std::string_view name, const Json& value, const Declaration& names) {
    for (const Field<Part>& each : Layout<Part>::fields) {
        if (each.name != name) continue;
        Json was = each.get(part);
        each.set(part, value);
        return was;
    }
    if constexpr (Counted<Part>) {
        if (const CounterSpec* spec = names.counter(Layout<Part>::owner, name)) {
            return std::exchange(part.counters.slots[spec->slot], stored::read<int>(value));
        }
    }
    if constexpr (std::is_same_v<Part, Battle>) {
        if (name == "phase") {
            const auto phase = names.phase(value.get<std::string>());
            require(phase.has_value(), "it names a phase that these rules do not have");
            return names.phases[std::exchange(part.phase, *phase)].key;
        }
    }
    throw InputError("it changes something that a battle does not have");
}

/// A change, in the direction in which it is to be made.
struct Edit {
    const Change& change;
    bool forward;
    const Declaration& names;

    template <class Part>
    void to_part(Part& part) const {
        const Json was = exchange(part, change.field, stored::parsed(forward ? change.after : change.before), names);
        require(was == stored::parsed(forward ? change.before : change.after),
                "it does not start from where the step before it ended");
    }

    template <class Part>
    void to_list(std::vector<Part>& parts) const {
        if (!change.field.empty()) {
            require(change.index >= 0 && change.index < count_of(parts), "it changes a part that does not exist");
            to_part(parts[static_cast<std::size_t>(change.index)]);
            return;
        }
        const std::string& value = forward ? change.after : change.before;
        const bool removes = value == "null";
        require(change.index >= 0 && change.index == count_of(parts) - (removes ? 1 : 0),
                "it adds a part out of order");
        if (removes) {
            parts.pop_back();
            return;
        }
        const Json whole = stored::parsed(value);
        require(whole.is_object(), "it adds a part that has no fields");
        Part& part = parts.emplace_back();
        if constexpr (requires { part.id; }) part.id.value = change.index;
        for (const auto& item : whole.items()) exchange(part, item.key(), item.value(), names);
    }

    void to(Battle& battle) const try {
        const std::string& part = change.part;
        if (part == Layout<Unit>::name) {
            to_list(battle.units);
        } else if (part == Layout<Battle>::name) {
            to_part(battle);
        } else if (part == Layout<Army>::name) {
            require(change.index == 0 || change.index == 1, "it changes a third side");
            to_part(battle[static_cast<Side>(change.index)]);
        } else if (part == Layout<Brigade>::name) {
            to_list(battle.brigades);
        } else if (part == Layout<Division>::name) {
            to_list(battle.divisions);
        } else if (part == Layout<Deck>::name) {
            to_list(battle.decks);
        } else {
            require(part == Layout<Terrain>::name, "it changes something that a battle does not have");
            to_list(battle.terrain);
        }
    } catch (const Json::exception&) {
        throw InputError("one of its values cannot be read");
    }
};

void reindex(Battle& battle, std::span<const Change> changes) {
    if (std::ranges::any_of(changes, [](const Change& change) { return change.part == Layout<Terrain>::name; }))
        index_terrain(battle);
}

}  // namespace

std::vector<Change> changes_between(const Battle& before, const Battle& after, const Declaration& names) {
    std::vector<Change> changes;
    diff_part(before, after, 0, names, changes);
    if (before.phase != after.phase) {
        changes.push_back({"battle", 0, "phase", Json(names.phases[before.phase].key).dump(),
                           Json(names.phases[after.phase].key).dump()});
    }
    for (const Side side : both_sides) diff_part(before[side], after[side], static_cast<int>(side), names, changes);
    diff_list(before.terrain, after.terrain, names, changes);
    diff_list(before.divisions, after.divisions, names, changes);
    diff_list(before.brigades, after.brigades, names, changes);
    diff_list(before.units, after.units, names, changes);
    diff_list(before.decks, after.decks, names, changes);
    return changes;
}

void apply_changes(Battle& battle, std::span<const Change> changes, const Declaration& names) {
    for (const Change& change : changes) Edit{change, true, names}.to(battle);
    reindex(battle, changes);
}

void revert_changes(Battle& battle, std::span<const Change> changes, const Declaration& names) {
    for (const Change& change : std::views::reverse(changes)) Edit{change, false, names}.to(battle);
    reindex(battle, changes);
}

bool changes_rules(std::span<const Change> changes) {
    return std::ranges::any_of(
        changes, [](const Change& change) { return change.field == "settings" || change.field == "rules"; });
}

}  // namespace adjutant
