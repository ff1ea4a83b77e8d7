#include "core/view/battle_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/engine/activation.h"
#include "core/engine/counter_access.h"
#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/engine/script/goals.h"
#include "core/engine/script/scenario_cards.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/latecomers.h"

namespace adjutant {
namespace {

std::string presence_text(const Battle& battle, const Unit& unit, const Declaration& rules) {
    if (const auto bound = due_in(battle, unit))
        return bound == by_event ? "waits for an event" : fmt::format("comes on from bound {}", *bound);
    switch (unit.presence) {
    case Presence::reserve: return "not yet on the table";
    case Presence::emptied: return fmt::format("all in the {}", rules.zone);
    case Presence::gone: return "gone";
    case Presence::marched_off: return "marched off";
    default: return unit.hidden ? "hidden" : "";
    }
}

UnitView unit_view(const Battle& battle, const RuleSet& rules, const Unit& unit) {
    const UnitProfile profile = rules.describer().profile(battle, unit);
    const std::string key_number = profile.morale ? fmt::format("{}%", *profile.morale) : profile.key_number;
    const bool stale = battle.uses_map && unit.stale && unit.on_table();
    const std::array<std::string, 3> status{presence_text(battle, unit, rules.declaration()),
                                            stale ? "position not known" : "", unit.on_table() ? profile.status : ""};
    return {.number = unit.number,
            .name = unit.name,
            .type = unit.type,
            .side = unit.side,
            .symbol = rules.declaration().type(unit.type)->symbol,
            .formation = unit.formation,
            .presence = unit.presence,
            .hidden = unit.hidden,
            .stands = unit.stands,
            .stands_in_zone = unit.in_zone.total(),
            .stands_lost = unit.lost.total(),
            .markers = unit.markers + profile.markers,
            .pose = unit.on_table() && unit.placed ? std::optional(unit.pose) : std::nullopt,
            .size = size_of(battle, unit),
            .key_number = unit.on_table() || unit.presence == Presence::reserve ? key_number : "",
            .key_label = profile.morale ? "morale" : profile.key_label,
            .status = joined(status, ", "),
            .allowance = rules.allowance(battle, unit),
            .range = profile.range,
            .morale = profile.morale,
            .arc = profile.arc,
            .stale = stale,
            .tracks = profile.tracks,
            .grade = unit.grade};
}

/// The counters of one owner that are shown.
std::vector<Gauge> gauges_of(const Battle& battle, const Declaration& rules, Owner owner, int index) {
    constexpr int most_pips = 10;
    std::vector<Gauge> gauges;
    for (const CounterSpec& spec : rules.counters) {
        if (spec.owner != owner || spec.shown == Shown::never) continue;
        const int value = counter_of(battle, spec, index);
        const bool budget = !spec.out_of.empty();
        const int most =
            std::max(value, budget ? counter_of(battle, *rules.counter(owner, spec.out_of), index) : spec.full);
        if (spec.shown == Shown::when_set && (budget ? most : value) == 0) continue;
        gauges.push_back({std::string(spec.key), std::string(spec.label), value, most,
                          spec.shown == Shown::as_pips || (budget && most <= most_pips)});
    }
    return gauges;
}

ZoneView zone_view(const Battle& battle, const RuleSet& rules, Side side) {
    ZoneView zone{std::string(rules.declaration().zone)};
    for (const Unit& unit : battle.units) {
        for (const StandKind kind : stand_kinds) {
            if (unit.side != side || unit.in_zone[kind] == 0) continue;
            constexpr std::array kind_symbols{Symbol::foot, Symbol::tank, Symbol::gun};
            const Symbol symbol = rules.declaration().mixed_stands ? kind_symbols[static_cast<std::size_t>(kind)]
                                                                   : rules.declaration().type(unit.type)->symbol;
            const int untried = unit.has_left() ? 0 : rules.describer().untried(unit, kind);
            const int needs = rules.describer().zone_needs(battle, unit);
            zone.needs = zone.stands.empty() || zone.needs == needs ? needs : -1;
            zone.stands.push_back({unit.number, unit.name, kind, symbol, unit.in_zone[kind], untried});
        }
    }
    return zone;
}

SideView side_view(const Battle& battle, const RuleSet& rules, Side side) {
    const Declaration& declared = rules.declaration();
    const Army& army = battle[side];
    const bool rated = army.rating > 0 && !declared.rating_word.empty();
    SideView view{army.name,
                  army.commander,
                  rated ? fmt::format("{} {}", declared.rating_word, army.rating) : "",
                  army.color,
                  army.briefing,
                  army.baseline,
                  army.computer,
                  army.app_dice,
                  score_in(battle, rules, side),
                  rules.describer().breaks_in(battle, side),
                  gauges_of(battle, declared, Owner::side, static_cast<int>(side))};
    for (const Division& division : battle.divisions) {
        if (division.side != side) continue;
        // A side may have dozens of divisions, so their pools are shown added up.
        for (Gauge& gauge : gauges_of(battle, declared, Owner::division, division.id.value)) {
            const auto sum = std::ranges::find(view.pools, gauge.key, &Gauge::key);
            if (const std::string& holder = division.name.empty() ? division.commander : division.name;
                gauge.value > 0 && !holder.empty())
                (sum == view.pools.end() ? gauge : *sum).holders.push_back(holder);
            if (sum == view.pools.end()) {
                view.pools.push_back(std::move(gauge));
            } else {
                sum->most = sum->value += gauge.value;
            }
        }
    }
    for (const Goal& goal : battle.goals) {
        if (goal.side != side || (goal.kind != GoalKind::exit && goal.kind != GoalKind::destroy)) continue;
        const auto [done, needed] = progress_of(battle, goal);
        const std::string label = goal.kind == GoalKind::destroy
                                      ? "Enemy units destroyed"
                                      : fmt::format("Units off the {} edge", key_of(edge_keys, goal.edge));
        view.pools.push_back({"goal", label, std::min(done, needed), needed, needed <= 10});
    }
    if (!declared.zone.empty()) view.zone = zone_view(battle, rules, side);
    List<BrigadeId, std::size_t> places(battle.brigades.size());
    for (const Brigade& brigade : battle.brigades) {
        if (brigade.side != side || is_unseen(brigade)) continue;
        const std::vector<Gauge> gauges = gauges_of(battle, declared, Owner::brigade, brigade.id.value);
        places[brigade.id] = view.brigades.size();
        view.brigades.push_back({brigade.id, brigade.name, battle[brigade.division].name, brigade.commander,
                                 brigade.player, brigade.computer,
                                 gauges.empty() ? std::nullopt : std::optional(gauges.front())});
    }
    for (const Unit& unit : battle.units) {
        if (unit.side == side)
            (unit.brigade ? view.brigades[places[*unit.brigade]].units : view.units)
                .push_back(unit_view(battle, rules, unit));
    }
    return view;
}

DeckView deck_view(const Battle& battle, const RuleSet& rules, DeckId id) {
    const DeckSpec& spec = rules.declaration().decks[id];
    const Deck& deck = battle.decks[id];
    const std::optional<int> in_play = rules.describer().cards_in_play(battle, id);
    DeckView view{std::string(spec.name), {}, in_play.value_or(std::reduce(deck.left.begin(), deck.left.end()))};
    for (const CardId card : deck.drawn) {
        const std::optional<Side> holder =
            spec.secret ? std::optional(static_cast<Side>(view.drawn.size() % 2)) : std::nullopt;
        if (card == unseen_card) {
            view.drawn.push_back({.side = holder, .face_down = true});
            continue;
        }
        const CardSpec& face = spec.cards[card];
        view.drawn.push_back({face.title, face.face, face.effect, holder ? holder : face.side});
    }
    for (CardId card; !spec.secret && !in_play && spec.cards.has(card); ++card.value) {
        if (deck.left[card.index()] > 0)
            view.contents.push_back(fmt::format("{} × {}", deck.left[card.index()], spec.cards[card].title));
    }
    for (const ClubCard& card : battle.cards) {
        if (!belongs_to(card, spec)) continue;
        // The card in play stays last, and face-down cards keep their order.
        view.drawn.insert(view.drawn.begin(), static_cast<std::size_t>(card.drawn), {card.title, "", card.text});
        view.left += card.count - card.drawn;
        if (card.drawn < card.count && !spec.secret && !in_play)
            view.contents.push_back(fmt::format("{} × {}", card.count - card.drawn, card.title));
    }
    return view;
}

}  // namespace

BattleView view_of(const Battle& battle, const RuleSet& rules, Viewer viewer) {
    const Declaration& declared = rules.declaration();
    const Battle known = known_to(battle, declared, viewer);
    const std::array victory{known.victory, joined(terms_of(known, rules), "\n")};
    BattleView view{.title = known.title,
                    .rules = std::string(declared.key),
                    .rules_name = std::string(declared.name),
                    .credit = std::string(declared.credit),
                    .briefing = known.briefing,
                    .victory = joined(victory, "\n\n"),
                    .table = known.table,
                    .uses_map = known.uses_map,
                    .bound = known.bound,
                    .last_bound = known.last_bound,
                    .active = activation::acting_side(known, rules.declaration()),
                    .phase = known.phase,
                    .phase_key = std::string(declared.phases[known.phase].key),
                    .verdict = known.verdict,
                    .score_label = score_label_in(known, rules),
                    .terrain = known.terrain};
    for (const PhaseSpec& phase : declared.phases) view.phases.emplace_back(phase.name);
    for (const Side side : both_sides) view.sides[side] = side_view(known, rules, side);
    for (DeckId id; known.decks.has(id); ++id.value) view.decks.push_back(deck_view(known, rules, id));
    view.measure = known.measure;
    if (!known.uses_map) return view;
    view.overlays = rules.describer().overlays(known);
    std::ranges::move(gates_of(known), std::back_inserter(view.overlays));
    return view;
}

std::vector<const UnitView*> all_units(const BattleView& view) {
    std::vector<const UnitView*> units;
    for (const Side side : both_sides) {
        for (const BrigadeView& brigade : view.sides[side].brigades) {
            for (const UnitView& unit : brigade.units) units.push_back(&unit);
        }
        for (const UnitView& unit : view.sides[side].units) units.push_back(&unit);
    }
    return units;
}

const UnitView* find_unit(const BattleView& view, UnitNumber number) {
    const std::vector<const UnitView*> units = all_units(view);
    const auto found = std::ranges::find(units, number, &UnitView::number);
    return found == units.end() ? nullptr : *found;
}

std::string_view state_of(const BrigadeView& brigade) {
    const auto any = [&](Presence presence) {
        return std::ranges::count(brigade.units, presence, &UnitView::presence) > 0;
    };
    if (!any(Presence::on_table)) return any(Presence::reserve) ? "to come" : brigade.units.empty() ? "" : "gone";
    return brigade.gauge && brigade.gauge->pips && brigade.gauge->value == 0 ? "spent" : "";
}

std::string breaking_words(const SideView& side) {
    const bool is_count = side.breaks_in.find_first_of("123456789") == 0;
    return is_count ? "breaks on losing " + side.breaks_in : side.breaks_in;
}

}  // namespace adjutant
