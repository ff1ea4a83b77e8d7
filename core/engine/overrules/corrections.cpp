// The game master's corrections to a unit.
#include <algorithm>

#include "core/engine/counter_access.h"
#include "core/engine/overrules/overrules.h"
#include "core/model/limits.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"

namespace adjutant {
namespace {

enum class Correction : std::uint8_t {
    markers,
    stands,
    zone,
    figures,
    formation,
    reserves,
    name,
    brigade,
    presence,
    hidden,
    counters
};

/// The index of the counter's owner, if it is this unit or its brigade.
std::optional<int> owner_through(const CounterSpec& spec, const Unit& unit) {
    if (spec.label.empty()) return std::nullopt;
    if (spec.owner == Owner::unit) return unit.id.value;
    if (spec.owner == Owner::brigade && unit.brigade) return unit.brigade->value;
    return std::nullopt;
}

std::vector<Option> corrections_for(const Unit& unit, const Declaration& rules) {
    std::vector<Option> options;
    const auto add = [&](bool applies, Correction what, const char* label, char key, const char* word = "") {
        if (applies) options.push_back({static_cast<int>(what), label, key, word});
    };
    add(rules.uses_markers, Correction::markers, "Markers", 'M');
    add(true, Correction::stands, "Stands", 'S');
    add(!rules.zone.empty(), Correction::zone, "Stands in the zone", 'Z', "zone");
    for (std::size_t i = 0; i < rules.counters.size(); ++i) {
        const CounterSpec& spec = rules.counters[i];
        if (!owner_through(spec, unit)) continue;
        options.push_back(
            {static_cast<int>(Correction::counters) + static_cast<int>(i), {"{}", spec.label}, spec.hotkey});
    }
    add(unit.figures > 0, Correction::figures, "Figures", 'I');
    add(rules.type(unit.type)->formations.size() > 1, Correction::formation, "Formation", 'F');
    add(!unit.reserves.empty(), Correction::reserves, "Reserve points", 'R', "reserves");
    add(true, Correction::name, "Name", 'N');
    add(true, Correction::brigade, "Brigade", 'B');
    add(true, Correction::presence, "Remove, or bring back", 'X', "is");
    add(rules.hides_units, Correction::hidden, "Hide or show", 'H', "hidden");
    return options;
}

StandKind ask_kind(Step& step, const Unit& unit) {
    std::vector<Option> kinds;
    for (const StandKind kind : stand_kinds) {
        if (unit.stands[kind] + unit.in_zone[kind] + unit.lost[kind] == 0) continue;
        kinds.push_back({static_cast<int>(kind), {"{}", key_of(stand_keys, kind)}});
    }
    return kinds.empty() ? StandKind::infantry : static_cast<StandKind>(ask_which(step, "Which kind of stand?", kinds));
}

/// Moves up to `count` stands from one place to another, and returns how many are still wanted.
int shift(int& from, int& to, int count) {
    const int moved = std::min(from, count);
    from -= moved;
    to += moved;
    return count - moved;
}

/// Stands are moved and never made, so that a unit's full strength stays as it was.
void correct_stands(Step& step, Unit& unit, const Declaration& rules, bool in_zone) {
    const Unit before = unit;
    const StandKind kind = ask_kind(step, unit);
    int& stands = unit.stands[kind];
    int& zone = unit.in_zone[kind];
    int& lost = unit.lost[kind];
    const int now = in_zone ? zone : stands;
    const Why why{{"number"}, unit.side, {in_zone ? "Stands of {} in the zone" : "Stands with {}", unit.id}};
    const int change = ask_number(step, why, now, 0, stands + zone + lost) - now;
    if (change > 0) {
        int& gains = in_zone ? zone : stands;
        shift(in_zone ? stands : lost, gains, shift(in_zone ? lost : zone, gains, change));
    } else {
        shift(in_zone ? zone : stands, in_zone || rules.zone.empty() ? lost : zone, -change);
    }
    step.tell(
        {in_zone ? "Corrected: {} has {} in the zone" : "Corrected: {} has {}", unit.id, Count{now + change, "stand"}});
    const int gained = unit.stands.total() - before.stands.total();
    const int died = unit.lost.total() - before.lost.total();
    if (died != 0) step.record("stand_lost", unit, -died, "correction", false);
    if (gained + died != 0)
        step.record(gained + died < 0 ? "stand_to_zone" : "stand_returned", unit, gained + died, "correction", false);
    if (unit.stands.total() == 0 && unit.presence != Presence::reserve) {
        unit.presence = unit.in_zone.total() > 0 ? Presence::emptied : Presence::gone;
    } else if (before.stands.total() == 0 && unit.presence != Presence::reserve) {
        unit.presence = Presence::on_table;
    }
}

void correct_reserves(Step& step, Unit& unit, const Declaration& rules) {
    std::vector<Option> lines;
    for (const ReserveLine& line : unit.reserves) {
        const auto situation = std::ranges::find(rules.situations, line.situation, &SituationSpec::key);
        lines.push_back({count_of(lines), {"{}", situation->label}});
    }
    const auto chosen = static_cast<std::size_t>(ask_which(step, "Which line?", lines, unit.side));
    ReserveLine& line = unit.reserves[chosen];
    const int left = ask_number(step, {.topic = {"number"}, .side = unit.side, .what = "Points left", .secret = true},
                                line.left(), 0, limits::reserve_points, 100);
    line.points = std::max(line.points, left);
    line.spent = line.points - left;
    step.tell({"Corrected: {} has {} left on “{}”", unit.id, left, lines[chosen].label.words[0]}, unit.side);
}

void correct_presence(Step& step, Unit& unit) {
    std::vector<Option> places{{static_cast<int>(Presence::gone), "Gone from the field, and a loss", 0, "gone"}};
    if (unit.stands.total() > 0) {
        places.push_back({static_cast<int>(Presence::on_table), "On the table", 0, "on"});
        places.push_back({static_cast<int>(Presence::reserve), "In reserve", 0, "reserve"});
        places.push_back({static_cast<int>(Presence::marched_off), "Marched off, and no loss", 0, "off"});
    }
    unit.presence = static_cast<Presence>(ask_which(step, {"Where is {}?", unit.id}, places));
    unit.hidden = unit.hidden && !unit.has_left();
    if (unit.on_table() && step.battle().uses_map && !(unit.placed && on_the_table(step.battle(), unit.pose.at))) {
        place(step.battle(), unit, baseline_pose(step.battle(), unit));
    }
    step.tell({unit.on_table()                      ? "Corrected: {} is on the table"
               : unit.presence == Presence::gone    ? "Corrected: {} is gone"
               : unit.presence == Presence::reserve ? "Corrected: {} is in reserve"
                                                    : "Corrected: {} has marched off",
               unit.id});
}

void correct_formation(Step& step, Unit& unit, const Declaration& rules) {
    std::vector<Option> formations;
    for (const Formation formation : rules.type(unit.type)->formations) {
        formations.push_back({static_cast<int>(formation), {"{}", key_of(formation_keys, formation)}});
    }
    unit.formation = static_cast<Formation>(ask_which(step, {"Formation of {}", unit.id}, formations));
    step.tell({"Corrected: the formation of {} is {}", unit.id, key_of(formation_keys, unit.formation)});
}

Word owner_word(Owner owner, int index) {
    switch (owner) {
    case Owner::unit: return UnitId(index);
    case Owner::brigade: return BrigadeId(index);
    case Owner::division: return DivisionId(index);
    case Owner::side: return static_cast<Side>(index);
    default: return std::string_view("the battle");
    }
}

}  // namespace

void correct_counter(Step& step, const CounterSpec& spec, int index, std::optional<UnitId> unit) {
    int& counter = counter_of(step.battle(), spec, index);
    const Side side = side_owning(step.battle(), spec.owner, index);
    const Word owner = owner_word(spec.owner, index);
    const int was = counter;
    if (!spec.values.empty()) {
        std::vector<Option> values;
        for (const std::string_view value : spec.values) values.push_back({count_of(values), {"{}", value}});
        set_state(step.battle()[UnitId(index)], spec, ask_which(step, {"{}: {}", owner, spec.label}, values));
        return step.tell(
            {"Corrected: {}, {}: {}", owner, spec.label, values[static_cast<std::size_t>(counter)].label.words[0]});
    }
    counter = ask_number(
        step, {.topic = {"number"}, .side = side, .what = {"{}: {}", owner, spec.label}, .secret = spec.secret}, was, 0,
        spec.most);
    step.tell({"Corrected: {}, {}: {} to {}", owner, spec.label, was, counter},
              spec.secret ? std::optional(side) : std::nullopt);
    if (spec.event.empty() || !unit || counter == was) return;
    const std::string kind(spec.event);
    // Something that is drawn as pips is counted one at a time.
    const int each = spec.shown == Shown::as_pips ? (counter > was ? 1 : -1) : counter - was;
    for (int value = was; value != counter; value += each)
        step.record(kind.c_str(), step.battle()[*unit], each, "correction", false);
}

void correct_unit(Step& step, const RuleSet& rules, UnitId id) {
    const Declaration& declared = rules.declaration();
    Unit& unit = step.battle()[id];
    step.begin("Overruling", {"{}", Named{id}}, {id});
    const int what = ask_which(step, {"Correct what about {}?", id}, corrections_for(unit, declared));
    switch (static_cast<Correction>(what)) {
    case Correction::markers:
        // Below 20, a first digit of 2 or more can only be the whole number, and needs no Enter.
        unit.markers = ask_number(step, {{"number"}, unit.side, {"Markers on {}", id}}, unit.markers, 0,
                                  std::clamp(unit.markers + 10, 19, limits::markers));
        step.tell({"Corrected: {} has {}", id, Count{unit.markers, "marker"}});
        break;
    case Correction::stands: correct_stands(step, unit, declared, false); break;
    case Correction::zone: correct_stands(step, unit, declared, true); break;
    case Correction::figures:
        unit.figures =
            ask_number(step, {{"number"}, unit.side, {"Figures in {}", id}}, unit.figures, 1, limits::figures);
        step.tell({"Corrected: {} has {}", id, Count{unit.figures, "figure"}});
        break;
    case Correction::formation: correct_formation(step, unit, declared); break;
    case Correction::reserves: correct_reserves(step, unit, declared); break;
    case Correction::name:
        if (std::string name = ask_text(step, {"New name for {}", id}); !name.empty()) unit.name = std::move(name);
        step.tell({"Renamed: {}", Named{id}});
        break;
    case Correction::brigade:
        unit.brigade = ask_brigade(step, unit.side, "Unattached");
        step.tell(unit.brigade ? Phrase{"{} joins {}", id, *unit.brigade} : Phrase{"{} is now unattached", id});
        break;
    case Correction::presence: correct_presence(step, unit); break;
    case Correction::hidden:
        unit.hidden = !unit.hidden;
        step.tell({unit.hidden ? "Corrected: {} is hidden" : "Corrected: {} is in view", id});
        break;
    default:
        const CounterSpec& spec =
            declared.counters[static_cast<std::size_t>(what - static_cast<int>(Correction::counters))];
        correct_counter(step, spec, *owner_through(spec, unit), id);
    }
}

}  // namespace adjutant
