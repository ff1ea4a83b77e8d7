#include "core/engine/overrules/overrules.h"

#include <algorithm>

#include "core/engine/counter_access.h"
#include "core/engine/new_unit.h"
#include "core/engine/sequence.h"
#include "core/model/limits.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"

namespace adjutant {
namespace {

void go_to_phase(Step& step, const RuleSet& rules) {
    Battle& battle = step.battle();
    std::vector<Option> phases;
    for (PhaseId id(1); rules.declaration().phases.has(id); ++id.value) {
        phases.push_back({id.value, {id == battle.phase ? "{} (again)" : "{}", rules.declaration().phases[id].name}});
    }
    phases.push_back({0, {"The next half-bound ({})", enemy_of(battle.active)}, 0, "next-half-bound"});
    const int chosen = ask_which(step, "Start which phase?", phases);
    if (chosen == 0) {
        if (battle.active == Side::second) battle.bound = std::min(battle.bound + 1, limits::bounds);
        battle.active = enemy_of(battle.active);
    }
    step.tell("The game master changes the phase");
    battle.verdict.reset();
    enter_phase(step, rules, PhaseId(std::max(chosen, 1)));
}

void correct_pool(Step& step, const Declaration& rules) {
    Battle& battle = step.battle();
    const Side side = ask_side(step, "Whose?");
    std::vector<std::function<void()>> corrections;
    std::vector<Option> options;
    const auto add = [&](const Phrase& label, std::function<void()> correction) {
        options.push_back({count_of(options), label});
        corrections.push_back(std::move(correction));
    };
    const auto add_rating = [&](Word whose, int& rating) {
        add({"{}: {}", rules.rating_word, whose}, [&, whose] {
            rating = ask_number(step, {{"number"}, side, {"{}: {}", rules.rating_word, whose}}, rating, 1, 100);
            step.tell({"Corrected: {}, {} {}", whose, rules.rating_word, rating});
            for (Division& division : battle.divisions) {
                if (division.side == side && division.name.empty()) division.rating = battle[side].rating;
            }
        });
    };
    for (const CounterSpec& spec : rules.counters) {
        if (spec.label.empty() || (spec.owner != Owner::side && spec.owner != Owner::division)) continue;
        for (int index = 0; index < owners_in(battle, spec.owner); ++index) {
            if (side_owning(battle, spec.owner, index) != side) continue;
            add(spec.owner == Owner::side ? Phrase{"{}", spec.label} : Phrase{"{}: {}", spec.label, DivisionId(index)},
                [&step, &spec, index] { correct_counter(step, spec, index); });
        }
    }
    if (!rules.rating_word.empty()) {
        add_rating(side, battle[side].rating);
        for (Division& division : battle.divisions) {
            if (division.side == side && !division.name.empty()) add_rating(division.id, division.rating);
        }
    }
    if (options.empty()) return;
    corrections[static_cast<std::size_t>(ask_which(step, "Correct what?", options))]();
}

void correct_objective(Step& step) {
    const Battle& battle = step.battle();
    std::vector<Option> objectives;
    for (TerrainId id; battle.terrain.has(id); ++id.value) {
        if (battle.terrain[id].objective) objectives.push_back({id.value, {"{}", id}});
    }
    if (objectives.empty()) return;
    const TerrainId id(ask_which(step, "Which objective?", objectives));
    set_holder(step, id, ask_holder(step, id, battle.terrain[id].held_by, false));
}

void return_card(Step& step, const Declaration& rules) {
    Battle& battle = step.battle();
    std::vector<Option> decks;
    for (DeckId id; battle.decks.has(id); ++id.value) {
        if (!battle.decks[id].drawn.empty()) decks.push_back({id.value, {"{}", rules.decks[id].name}});
    }
    if (decks.empty()) return;
    const DeckId id(ask_which(step, "To which deck?", decks));
    Deck& deck = battle.decks[id];
    const DeckSpec& spec = rules.decks[id];
    // Cards that were dealt face down go back together, to be dealt again.
    std::size_t first = 0;
    std::size_t last = deck.drawn.size();
    if (!spec.secret) {
        std::vector<Option> cards;
        cards.reserve(deck.drawn.size());
        for (const CardId card : deck.drawn)
            cards.push_back({count_of(cards), {"{}", std::string_view(spec.cards[card].title)}});
        first = static_cast<std::size_t>(ask_which(step, "Which card goes back?", cards));
        last = first + 1;
    }
    const std::string_view title =
        spec.secret ? "The cards dealt" : std::string_view(spec.cards[deck.drawn[first]].title);
    step.tell({"Returned to the {}: {}", spec.name, title});
    for (std::size_t i = first; i < last; ++i) ++deck.left[deck.drawn[i].index()];
    deck.drawn.erase(deck.drawn.begin() + static_cast<std::ptrdiff_t>(first),
                     deck.drawn.begin() + static_cast<std::ptrdiff_t>(last));
}

void add_unit(Step& step, const RuleSet& set) {
    const Declaration& rules = set.declaration();
    Battle& battle = step.battle();
    if (count_of(battle.units) >= limits::units) return;
    const Side side = ask_side(step, "A new unit for which side?");
    const std::optional<BrigadeId> brigade = ask_brigade(step, side, "Unattached");
    std::vector<Option> types;
    types.reserve(rules.types.size());
    for (const TypeSpec& type : rules.types) types.push_back({count_of(types), {"{}", std::string_view(type.key)}});
    const TypeSpec& type = rules.types[static_cast<std::size_t>(ask_which(step, "Of which type?", types))];
    const std::string name = ask_text(step, "Its name");
    UnitNumber number(10);
    for (const Unit& other : battle.units) {
        if (other.side == side && other.brigade == brigade && other.number.value < limits::unit_number - limits::units)
            number = other.number;
    }
    while (find_unit(battle, number)) ++number.value;
    Unit& unit = recruit(battle, type, side, brigade);
    unit.number = number;
    unit.name = name.empty() ? type.key : name;
    set.fit_out(battle, unit);
    if (battle.uses_map) {
        place(step.battle(), unit, baseline_pose(battle, unit));
    }
    step.tell({"{} joins the battle for {}", Named{unit.id}, The{side}});
}

void declare_result(Step& step) {
    const int result = ask_which(
        step, "The result", {{0, {"Victory: {}", Side::first}}, {1, {"Victory: {}", Side::second}}, {2, "A draw"}});
    declare(step, {result == 2 ? std::nullopt : std::optional(static_cast<Side>(result)),
                   "The game master declared the result."});
}

void name_player(Step& step) {
    const Side side = ask_side(step, "On which side?");
    const std::optional<BrigadeId> chosen = ask_brigade(step, side, "Every brigade");
    const std::string name = ask_text(step, "The player's name");
    for (Brigade& brigade : step.battle().brigades) {
        if (brigade.side != side || (chosen && brigade.id != chosen)) continue;
        brigade.player = name;
        step.tell(name.empty() ? Phrase{"No player is named for {}", brigade.id}
                               : Phrase{"{} plays {}", std::string_view(name), brigade.id});
    }
}

void toggle(Step& step, Setting setting, int whose, bool now) {
    apply_setting(step, {.value = static_cast<int>(setting), .numbers = {whose, now ? 0 : 1}});
}

void overrule(Step& step, const RuleSet& rules, Overrule what) {
    Battle& battle = step.battle();
    step.begin("Overruling", {});
    switch (what) {
    case Overrule::phase: go_to_phase(step, rules); break;
    case Overrule::pool: correct_pool(step, rules.declaration()); break;
    case Overrule::objective: correct_objective(step); break;
    case Overrule::card: return_card(step, rules.declaration()); break;
    case Overrule::add_unit: add_unit(step, rules); break;
    case Overrule::last_bound:
    case Overrule::end_after_bound:
        battle.last_bound = what == Overrule::end_after_bound
                                ? battle.bound
                                : ask_number(step, {{"number"}, battle.active, "The last bound"}, battle.last_bound,
                                             battle.bound, limits::bounds);
        step.tell({"The battle ends after bound {}", battle.last_bound});
        break;
    case Overrule::result: declare_result(step); break;
    case Overrule::player: name_player(step); break;
    case Overrule::dice: {
        const Side side = ask_side(step, "Change who throws the dice of which side?");
        toggle(step, Setting::app_dice, static_cast<int>(side), battle[side].app_dice);
        break;
    }
    case Overrule::computer: {
        const Side side = ask_side(step, "Hand over, or take back, on which side?");
        if (const auto brigade = ask_brigade(step, side, "The whole side")) {
            toggle(step, Setting::computer_brigade, brigade->value, battle[*brigade].computer);
        } else {
            toggle(step, Setting::computer_side, static_cast<int>(side), battle[side].computer);
        }
        break;
    }
    case Overrule::map: toggle(step, Setting::map, 0, battle.uses_map); break;
    case Overrule::counters_right:
        for (Unit& unit : battle.units) unit.stale = false;
        step.tell("Every counter is where its figures are");
        break;
    }
}

void put_right(Step& step, UnitId id, Pose to) {
    Unit& unit = step.battle()[id];
    place(step.battle(), unit, to);
    unit.stale = false;
    step.tell({"{} is put right on the map", id});
}

}  // namespace

void carry_out_overrule(Step& step, const RuleSet& rules, const Order& order) {
    if (order.action == actions::setting) {
        apply_setting(step, order);
        return;
    }
    const Battle before = step.battle();
    if (order.action == actions::place) {
        if (order.to) put_right(step, *order.unit, *order.to);
        for (const Placement& other : order.others) put_right(step, other.unit, other.to);
    } else if (order.action == actions::correct) {
        correct_unit(step, rules, *order.unit);
    } else {
        overrule(step, rules, static_cast<Overrule>(order.value));
        if (static_cast<Overrule>(order.value) == Overrule::phase) return;
    }
    rules.corrected(step, before);
}

}  // namespace adjutant
