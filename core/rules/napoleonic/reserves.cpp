// Reserve Combat Points, and the secret bids.
#include "core/model/limits.h"
#include "core/rules/common/sighting.h"
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {
namespace {

constexpr int bid_step = 100;

bool applies(const Battle& battle, const Rules& rules, const Unit& unit, Situation situation, const Meeting& meeting) {
    const bool attacking = unit.side == battle[meeting.attacker].side;
    const Unit& enemy = battle[attacking ? meeting.defender : meeting.attacker];
    const Type& theirs = rules.types.of(enemy);
    switch (situation) {
    case Situation::against_line: return theirs.arm == Arm::line && enemy.formation == Formation::line;
    case Situation::against_cavalry: return theirs.arm == Arm::cavalry;
    case Situation::against_column:
        return theirs.arm == Arm::artillery || (theirs.arm == Arm::light && enemy.formation != Formation::square) ||
               enemy.formation == Formation::column;
    case Situation::square: return unit.formation == Formation::square && theirs.arm == Arm::cavalry;
    case Situation::column: return attacking && unit.formation == Formation::column;
    case Situation::receiving: return !attacking && unit.formation == Formation::line && theirs.is_infantry();
    case Situation::holding_ground:
        return !attacking && meeting.ground.has_any({TerrainKind::town, TerrainKind::works, TerrainKind::ridge});
    case Situation::woods:
        return meeting.ground.has(TerrainKind::woods) || ground_of(battle, unit).has(TerrainKind::woods);
    case Situation::holding_town: return !attacking && meeting.ground.has(TerrainKind::town);
    case Situation::guns: return !attacking && meeting.aspect == Aspect::front;
    default: return attacking && meeting.aspect != Aspect::front && enemy.formation != Formation::square;
    }
}

std::string_view label_of(const ReserveLine& line) {
    return situations[static_cast<std::size_t>(situation_of(line))].label;
}

struct Bid {
    UnitId unit;
    std::size_t line = 0;
    int points = 0;
};

/// What the side that is bidding may see: its own bids so far, and none of the enemy's.
void show_bidder(Step& step, const Rules& rules, const Parties& parties, const Force& own, const Force& enemy) {
    if (!step.narrator()) return;
    begin_fight(step, "Reserve Combat Points", parties);
    step.total({"{}, with its bids so far", own.side}, own.points);
    step.total({"{}, before any bid", enemy.side}, enemy.points);
    const bool attacking = own.lead == parties.attackers[0];
    const Force& attack = attacking ? own : enemy;
    step.forecast(Forecast::Of::winner, attack.side, melee_trial(rules, attack, attacking ? enemy : own), false);
}

Bid ask_bid(Step& step, const Rules& rules, const Unit& unit, const Meeting& meeting, const Force& own,
            const Force& enemy) {
    const Battle& battle = step.battle();
    const auto place_of = [&](const ReserveLine& line) { return static_cast<int>(&line - unit.reserves.data()); };
    std::vector<Option> lines;
    for (const ReserveLine& line : unit.reserves) {
        if (line.left() < bid_step || !applies(battle, rules, unit, situation_of(line), meeting)) continue;
        lines.push_back({place_of(line),
                         {"{}: {} left", label_of(line), line.left()},
                         0,
                         situations[static_cast<std::size_t>(situation_of(line))].key});
    }
    const int best = place_of(*best_reserve(battle, rules, unit, meeting));
    Why why{{"reserve", unit.id}, unit.side, {"The reserve that {} draws on", unit.id}, unit.id, "", true};
    const Ask which{.options = lines, .advised = {best}, .usual = best, .presumed = 'R'};
    const int chosen = lines.size() == 1 ? best : step.players().ask(why, which).values[0];
    const ReserveLine& line = unit.reserves[static_cast<std::size_t>(chosen)];
    const int left = line.left() / bid_step * bid_step;
    why.topic.word = "bid";
    why.what = {"{} commits how much of “{}”?", unit.id, label_of(line)};
    const Bidding bidding{own, enemy};
    const Ask amount{.kind = Ask::Kind::number,
                     .most = left,
                     .multiple = bid_step,
                     .advised = {0},
                     .usual = 0,
                     .at_stake = &bidding};
    return {unit.id, static_cast<std::size_t>(chosen), step.players().ask(why, amount).values[0]};
}

}  // namespace

const ReserveLine* best_reserve(const Battle& battle, const Rules& rules, const Unit& unit, const Meeting& meeting) {
    const ReserveLine* best = nullptr;
    for (const ReserveLine& line : unit.reserves) {
        if (line.left() >= (best != nullptr ? best->left() + 1 : bid_step) &&
            applies(battle, rules, unit, situation_of(line), meeting))
            best = &line;
    }
    return best;
}

void dice_reserves(Step& step, const Rules& rules, Side side) {
    step.battle()[side][reserves_diced] = 1;
    step.begin("Reserve Combat Points", {"The data sheets of {}", side});
    step.tell({"The reserve Combat Points of {} are diced in secret", The{side}});
    for (Unit& unit : step.battle().units) {
        if (unit.side != side) continue;
        for (ReserveLine& line : unit.reserves) {
            const Why why{.topic = {"reserves", side},
                          .side = side,
                          .what = {"{}, {}", unit.id, label_of(line)},
                          .unit = unit.id,
                          .secret = true};
            const std::array results{std::min(line.points + rules.reserves.swing, limits::reserve_points), line.points,
                                     std::max(line.spent, line.points - rules.reserves.swing)};
            line.points = by_thirds(step.chance(), why, rules.common, results, "{} points");
        }
    }
}

PerSide<int> bid_reserves(Step& step, const Rules& rules, const Parties& parties, bool from_map) {
    static constexpr std::array<Footing, 3> grounds{
        {{"in a town", {TerrainKind::town}, "town"},
         {"in works or on a crest", {TerrainKind::works, TerrainKind::ridge}, "works"},
         {"in woods", {TerrainKind::woods}, "woods"}}};
    Battle& battle = step.battle();
    Meeting meeting{parties.attackers[0], parties.defenders[0]};
    meeting.ground = observe_ground(step, battle[meeting.defender], grounds, from_map);
    meeting.aspect = observe_aspect(step, battle[meeting.attacker], battle[meeting.defender], from_map);

    const PerSide<Force> forces{force_of(battle, rules, parties.attackers), force_of(battle, rules, parties.defenders)};
    std::vector<Bid> bids;
    together(both_sides, [&](Side party) {
        Force own = forces[party];
        const Force& enemy = forces[enemy_of(party)];
        const std::size_t earlier = bids.size();
        for (const UnitId id : party == Side::first ? parties.attackers : parties.defenders) {
            if (best_reserve(battle, rules, battle[id], meeting) == nullptr) continue;
            show_bidder(step, rules, parties, own, enemy);
            own.points += bids.emplace_back(ask_bid(step, rules, battle[id], meeting, own, enemy)).points;
        }
        if (bids.size() > earlier || !step.narrator()) return;
        // A side that was passed over would be seen to have nothing left.
        show_bidder(step, rules, parties, own, enemy);
        const Why nothing{.topic = {"no-bid", own.lead},
                          .side = own.side,
                          .what = "no reserve applies to this melee",
                          .unit = own.lead,
                          .secret = true};
        step.players().ask(nothing, {.options = {{0, "Carry on", '\n'}}, .advised = {0}, .usual = 0});
    });
    PerSide<int> committed;
    for (const Bid& bid : bids) {
        if (bid.points == 0) continue;
        ReserveLine& line = battle[bid.unit].reserves[bid.line];
        line.spent += bid.points;
        committed[battle[bid.unit].side == forces.first.side ? Side::first : Side::second] += bid.points;
        step.tell({"{} commits {} reserve points", bid.unit, bid.points});
        step.move(bid.unit, {"cross {} off “{}”", bid.points, label_of(line)});
    }
    return committed;
}

}  // namespace adjutant::napoleonic
