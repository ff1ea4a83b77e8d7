// The melee: volleys, the combat radius, Hit Dice and the contest.
#include "core/engine/sheet.h"
#include "core/model/limits.h"
#include "core/rules/civil_war/rules.h"
#include "core/rules/common/sighting.h"

namespace adjutant::civil_war {
namespace {

/// A unit in a melee, as far as the dice care.
struct Fighter {
    UnitId unit;
    int stands = 0;
    int markers = 0;
    int points = 0;  ///< For each stand.
    Length from_leads;
};

/// One side of a melee, lead unit first.
struct Host {
    Side side = Side::first;
    std::vector<Fighter> fighters;
    std::optional<int> volley;  ///< The lead unit's fire, if it may shoot.
    int hits = 0;               ///< Inflicted so far.

    int stands() const {
        int sum = 0;
        for (const Fighter& fighter : fighters) sum += fighter.stands;
        return sum;
    }
    int points() const {
        int sum = 0;
        for (const Fighter& fighter : fighters) sum += fighter.stands * fighter.points;
        return sum;
    }
};

/// The attacker is first.
using Brawl = PerSide<Host>;

Fighter fighter_of(const Rules& rules, const Unit& unit, bool holds_cover) {
    return {unit.id, unit.stands.total(), unit.markers,
            rules.melee_of(unit) + (holds_cover ? rules.melee.cover_bonus : 0)};
}

/// Markers go on the lead unit first and then in rotation, passing over any that has fallen.
void take_hits(const Rules& rules, std::span<Fighter> fighters, int hits) {
    for (std::size_t turn = 0; hits > 0 && std::ranges::any_of(fighters, &Fighter::stands); ++turn) {
        Fighter& fighter = fighters[turn % fighters.size()];
        if (fighter.stands == 0) continue;
        --hits;
        for (++fighter.markers; fighter.markers >= rules.fire.markers_a_stand && fighter.stands > 0; --fighter.stands)
            fighter.markers -= rules.fire.markers_a_stand;
    }
}

void throw_volleys(Chance& chance, const Rules& rules, Brawl& brawl) {
    for (const Side party : both_sides) {
        Host& host = brawl[party];
        const UnitId lead = host.fighters[0].unit;
        if (!host.volley || !chance.test({{"volley", lead}, host.side, {"{} tries for a volley", lead}, lead},
                                         {rules.melee.volley_chance, "fires", "does not fire"}))
            continue;
        host.hits = points_to_dice(chance, host.side, lead, {*host.volley, rules.fire.block}, "marker");
    }
    for (const Side party : both_sides)
        take_hits(rules, std::span(brawl[party].fighters).first(1), brawl[enemy_of(party)].hits);
}

Length throw_radius(Chance& chance, const Rules& rules, Side side) {
    const std::array<Length, 3>& radii = rules.melee.radius;
    return radii[by_thirds(chance, {{"radius"}, side, "the combat radius"}, rules.common,
                           {Phrase{"{}", radii[0]}, {"{}", radii[1]}, {"{}", radii[2]}})];
}

void keep_within(Brawl& brawl, Length radius) {
    for (const Side party : both_sides)
        std::erase_if(brawl[party].fighters, [&](const Fighter& fighter) { return fighter.from_leads > radius; });
}

void trade_hits(const Rules& rules, Brawl& brawl, Outcome hits) {
    brawl.first.hits += hits.first;
    brawl.second.hits += hits.second;
    take_hits(rules, brawl.first.fighters, hits.second);
    take_hits(rules, brawl.second.fighters, hits.first);
}

void throw_hit_dice(Chance& chance, const Rules& rules, Brawl& brawl) {
    PerSide<int> dice;
    together(both_sides, [&](Side party) {
        const Host& host = brawl[party];
        dice[party] = std::min(limits::paired_dice, points_to_dice(chance, host.side, host.fighters[0].unit,
                                                                   {host.points(), rules.melee.block}, "Hit Die"));
    });
    if (brawl.first.stands() == 0 || brawl.second.stands() == 0) return;
    trade_hits(rules, brawl,
               chance.resolve({{"pairs"}, brawl.first.side, "the Hit Dice"}, HitDice{dice.first, dice.second}));
}

/// The volleys, the Hit Dice and the contest.
Winner throw_fight(Chance& chance, const Rules& rules, Brawl& brawl) {
    const Blocks attack(brawl.first.points(), rules.melee.block);
    const Blocks defence(brawl.second.points(), rules.melee.block);
    const Tally both{Tally::Of::both_hits,
                     {"any volleys, then {} and {}% against {} and {}%, each a d10, with d100 for the odd one",
                      Count{attack.whole, "Hit Die", "Hit Dice"}, attack.share, defence.whole, defence.share},
                     false};
    std::optional<Brawl> thrown;
    const Outcome hits = chance.add_up({{"hits"}, brawl.first.side, "the hits"}, both, [&](Chance& each) {
        Brawl now = brawl;
        throw_volleys(each, rules, now);
        throw_hit_dice(each, rules, now);
        const Outcome sum{now.first.hits, now.second.hits};
        if (&each == &chance) thrown = std::move(now);
        return sum;
    });
    // Hits that are called outright do not say which came from a volley, so they all go round in rotation.
    if (thrown) {
        brawl = std::move(*thrown);
    } else {
        trade_hits(rules, brawl, hits);
    }
    const auto contestant = [](const Host& host) { return Contestant{host.stands(), host.stands() + host.hits}; };
    return contest(chance, brawl.first.side, contestant(brawl.first), contestant(brawl.second), "Hits inflicted");
}

Brawl leads_of(const Battle& battle, const Rules& rules, const Unit& attacker, const Unit& defender, bool in_cover,
               Aspect aspect) {
    const auto volley = [&](const Unit& unit, bool at_cover) {
        return rules.can_fire(unit)
                   ? std::optional(fire_points(rules, rules.types.of(unit), unit.stands.total(), 1, {}, at_cover))
                   : std::nullopt;
    };
    return {
        {attacker.side, {fighter_of(rules, attacker, false)}, volley(attacker, in_cover)},
        {defender.side,
         {fighter_of(rules, defender, in_cover)},
         aspect == Aspect::rear ? std::nullopt : volley(defender, ground_of(battle, attacker).has_any(cover_ground))}};
}

Fighter& join(Brawl& brawl, const Battle& battle, const Rules& rules, const Unit& unit) {
    Host& host = unit.side == brawl.first.side ? brawl.first : brawl.second;
    return host.fighters.emplace_back(fighter_of(rules, unit, ground_of(battle, unit).has_any(cover_ground)));
}

Parties parties_in(const Brawl& brawl) {
    Parties parties;
    for (const Fighter& fighter : brawl.first.fighters) parties.attackers.push_back(fighter.unit);
    for (const Fighter& fighter : brawl.second.fighters) parties.defenders.push_back(fighter.unit);
    return parties;
}

/// The odds before anything is thrown count whoever the radius might draw in, if he can be seen.
void forecast_from_start(Step& step, const Rules& rules, Brawl brawl, std::span<const std::pair<UnitId, Length>> near) {
    if (!step.narrator()) return;

    for (const auto& [id, apart] : near) {
        if (!step.battle()[id].hidden) join(brawl, step.battle(), rules, step.battle()[id]).from_leads = apart;
    }
    step.forecast(Forecast::Of::winner, brawl.first.side, [&rules, brawl](Chance& chance) {
        Brawl now = brawl;
        keep_within(now, throw_radius(chance, rules, now.first.side));
        return static_cast<int>(throw_fight(chance, rules, now));
    });
}

void show_fight(Step& step, const Rules& rules, const Brawl& brawl, Length radius) {
    if (!step.narrator()) return;
    const Battle& battle = step.battle();
    begin_fight(step, "Melee", parties_in(brawl));
    for (const Host& host : {brawl.first, brawl.second}) {
        for (const Fighter& fighter : host.fighters)
            step.work({fighter.points > rules.melee_of(battle[fighter.unit]) ? "{}: {} × {}, in cover" : "{}: {} × {}",
                       fighter.unit, Count{fighter.stands, "stand"}, fighter.points},
                      fighter.stands * fighter.points);
        step.total({"{} melee points", host.side}, host.points());
        if (host.volley)
            step.work({"{}: fire, if it gets a volley on {}", host.fighters[0].unit, rules.melee.volley_chance},
                      *host.volley);
        const Footprint lead = shape_of(battle, battle[host.fighters[0].unit]);
        if (radius > Length{})
            step.narrator()->draw({Overlay::Shape::reach,
                                   host.side,
                                   {lead.begin(), lead.end()},
                                   radius,
                                   host.side == brawl.first.side ? "Combat radius " + to_text(radius) : ""});
    }
    step.forecast(Forecast::Of::winner, brawl.first.side, [&rules, brawl](Chance& chance) {
        Brawl now = brawl;
        return static_cast<int>(throw_fight(chance, rules, now));
    });
}

/// How far each of `units` is from the nearer lead unit, for those that the map has within the widest radius.
std::vector<std::pair<UnitId, Length>> near_the_leads(const Battle& battle, const Rules& rules,
                                                      std::span<const UnitId> units, const Unit& attacker,
                                                      const Unit& defender) {
    const Length widest = std::ranges::max(rules.melee.radius);
    std::vector<std::pair<UnitId, Length>> near;
    for (const UnitId id : units) {
        const Unit& unit = battle[id];
        if (mapped(battle, unit, attacker) &&
            (closer_than(battle, unit, attacker, widest) || closer_than(battle, unit, defender, widest)))
            near.emplace_back(id, std::min(gap(battle, unit, attacker), gap(battle, unit, defender)));
    }
    return near;
}

/// Every unit within the combat radius of either lead unit is in the melee, like it or not. Returns the radius, if
/// it was thrown here.
Length draw_in(Step& step, const Rules& rules, Brawl& brawl, bool on_map) {
    Battle& battle = step.battle();
    const Unit& attacker = battle[brawl.first.fighters[0].unit];
    const Unit& defender = battle[brawl.second.fighters[0].unit];
    const std::vector<UnitId> free = units_where(battle, [&](const Unit& unit) {
        return unit.on_table() && unit[fought] == 0 && unit.id != attacker.id && unit.id != defender.id;
    });
    const auto near = near_the_leads(battle, rules, free, attacker, defender);
    forecast_from_start(step, rules, brawl, near);

    // The map can say who is within the radius, so there the throw is all that is asked.
    std::optional<std::vector<UnitId>> inside =
        step.joined({{"with"}, attacker.side, "who else is within the combat radius?"}, free, "radius", on_map);
    Length radius;
    if (!inside) {
        radius = throw_radius(step.chance(), rules, attacker.side);
        std::vector<UnitId> likely;
        for (const auto& [id, apart] : near) {
            if (apart <= radius) likely.push_back(id);
        }
        show_fight(step, rules, brawl, radius);
        inside = step.gather({{"within"}, attacker.side, {"Who else is within {} of either lead unit?", radius}}, free,
                             std::move(likely), {on_map || radius == Length{}});
    }
    for (const UnitId id : *inside) {
        reveal(step, battle[id]);
        join(brawl, battle, rules, battle[id]);
    }
    if (!inside->empty()) step.tell({"Drawn in: {}", std::span<const UnitId>(*inside)});
    return radius;
}

void take_losses(Step& step, const Rules& rules, const Brawl& brawl) {
    for (const Side party : both_sides) {
        for (const Fighter& fighter : brawl[party].fighters) {
            Unit& unit = step.battle()[fighter.unit];
            unit[fought] = 1;
            const int markers =
                (unit.stands.total() - fighter.stands) * rules.fire.markers_a_stand + fighter.markers - unit.markers;
            add_markers(step, rules, unit, markers, "melee");
        }
    }
}

}  // namespace

int melee_points(const Rules& rules, const Unit& unit, bool holds_cover) {
    return unit.stands.total() * fighter_of(rules, unit, holds_cover).points;
}

Experiment melee_experiment(const Battle& battle, const Rules& rules, const Parties& parties, Ground defenders_ground) {
    const Unit& attacker = battle[parties.attackers[0]];
    const Unit& defender = battle[parties.defenders[0]];
    Brawl brawl = leads_of(battle, rules, attacker, defender, defenders_ground.has_any(cover_ground),
                           aspect_of(battle, defender, attacker));
    for (const UnitId id : parties.all()) {
        if (id != attacker.id && id != defender.id) join(brawl, battle, rules, battle[id]);
    }
    const auto trial = [&rules, brawl](Chance& chance) {
        Brawl now = brawl;
        return static_cast<int>(throw_fight(chance, rules, now));
    };
    return {trial, PerSide<int>{brawl.first.points(), brawl.second.points()}};
}

Ruling check_melee(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (Ruling ruling = must_not_have(unit, fought, "fought in this half-bound")) return ruling;
    if (!rules.is_regiment(unit)) return Refusal{"Guns do not close."};
    if (!order.target) return std::nullopt;
    if (Ruling ruling = must_not_have(battle[*order.target], fought, "fought in this half-bound")) return ruling;
    return must_be_within(battle, unit, battle[*order.target], rules.stop_short);
}

void fight_melee(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& attacker = battle[*order.unit];
    Unit& defender = battle[*order.target];
    const bool on_map = map_knows(battle, order);
    reveal(step, attacker);
    reveal(step, defender);
    step.tell({"{} closes with {}", attacker.id, defender.id});
    begin_fight(step, "Melee", {{attacker.id}, {defender.id}});
    const bool in_cover = observe_ground(step, defender, any_cover, on_map) == cover_ground;
    const Aspect aspect = observe_aspect(step, attacker, defender, on_map);
    Brawl brawl = leads_of(battle, rules, attacker, defender, in_cover, aspect);
    close_with(step, attacker, defender);
    const Length radius = draw_in(step, rules, brawl, on_map);
    if (step.narrator()) record_supports(step, parties_in(brawl), false);
    show_fight(step, rules, brawl, radius);
    const Winner winner = throw_fight(step.chance(), rules, brawl);

    take_losses(step, rules, brawl);
    if (winner == Winner::nobody) return;
    Parties parties = parties_in(brawl);
    const Unit& victor = battle[parties.of(winner)[0]];
    record_win(step, victor);
    Unit& beaten = battle[parties.against(winner)[0]];
    if (beaten.on_table()) step.tell({"{} is beaten", beaten.id});
    add_markers(step, rules, beaten, 1, "lost melee");
    fall_back(step, parties.against(winner), victor, {rules.common.fall_back});
}

}  // namespace adjutant::civil_war
