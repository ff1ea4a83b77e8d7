// An action from its order to its last throw, and the actions that it calls for.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/engine/rule_fault.h"
#include "core/rules/club/chain.h"
#include "core/rules/club/result_worth.h"
#include "core/rules/common/refusals.h"
#include "core/rules/common/sighting.h"
#include "core/text/wording.h"

namespace adjutant::club {
namespace {

constexpr double hardly_any = 1e-6;

/// Lets a line call the best result of a test "pass", and the next best "fail".
void name_pass_and_fail(const Scene& scene, BookAction which, Throwing& throwing) {
    std::array<std::optional<std::pair<double, std::size_t>>, 2> best;
    const auto shares = spread_of(throwing);
    const Sum& sum = throwing.sum;
    std::optional<std::size_t> last;
    for (const Share& share : *shares) {
        const auto line = sum.line_for
                              ? sum.line_for(share.thrown.own, share.thrown.theirs)
                              : static_cast<std::size_t>(
                                    std::ranges::lower_bound(sum.lines, share.thrown.score(), {}, &Sum::Line::up_to) -
                                    sum.lines.begin());
        if (std::exchange(last, line) == line) continue;
        auto& kept = best[passes(scene, which, throwing, share) ? 0 : 1];
        kept = std::max(kept, std::optional(std::pair(worth_of_share(scene, which, share), line)));
    }
    if (best[0]) throwing.sum.lines[best[0]->second].word = "pass";
    if (best[1]) throwing.sum.lines[best[1]->second].word = "fail";
}

void show_throw(Step& step, const Scene& scene, BookAction which, Throwing& throwing) {
    const BoundAction& action = scene.rules.actions[which];
    const Role role = scene.rules.book.actions[which].role;
    show_working(step, scene, which);
    try {
        if (throwing.hands.empty() && (role == Role::morale || role == Role::rally))
            name_pass_and_fail(scene, which, throwing);
    } catch (const RuleFault&) {  // NOLINT(bugprone-empty-catch): a row that would go wild may never come up.
    }
    Forecast forecast{
        Forecast::Of::result, scene.unit.side, [throwing, rows = action.rows.size()](Chance& chance) {
            return static_cast<int>(throwing.rows.row_of(throw_to_the_end(chance, throwing)).value_or(rows));
        }};
    for (const book::BoundRow& row : action.rows) forecast.results.push_back(row.label);
    forecast.results.emplace_back("no effect");
    if (action.rows.size() == 1 && throwing.hands.size() == 1)
        forecast = {Forecast::Of::hits, scene.unit.side,
                    [throwing](Chance& chance) { return std::max(0, throw_to_the_end(chance, throwing).score()); }};
    step.narrator()->forecast(std::move(forecast));
    step.narrator()->chart(results_of(scene.rules, which, false));
}

class AsAdvised final : public Players {
public:
    Reply ask(const Why& /*why*/, const Ask& question) override { return {question.advised}; }
};

}  // namespace

void Chain::run(const Order& order) {
    const BookAction first = book_action_of(order.action);
    take({first, *order.unit, rules_.actions[first].reach ? order.target : std::nullopt}, map_knows(battle_, order),
         order.forced);
    answer_calls();
}

void Chain::run(const Call& call) {
    calls_.push_back(call);
    answer_calls();
}

Upshot Chain::suppose(const Scene& scene, BookAction which, Following following) {
    const UnitId unit = scene.unit.id;
    const std::optional<UnitId> target = scene.target != nullptr ? std::optional(scene.target->id) : std::nullopt;
    supposed_ = {{which, unit, target}, scene.parties, {}};
    // What the action can change is set on the units themselves, so that a later throw sees what has become of it.
    for (const Given& each : scene.given) {
        Unit& whose = battle_[each.name.party == Party::unit ? unit : target.value_or(unit)];
        const int value = std::clamp(rounded_down(each.value), 0, limits::stands);
        int* track = each.name.is == Name::Is::track && !each.name.all
                         ? track_of(battle_, rules_, each.name.index, whose)
                         : nullptr;
        if (track != nullptr) {
            *track = std::min(value, rules_.book.tracks[each.name.index].most);
        } else if (each.name.is == Name::Is::state) {
            set_state(whose, rules_.state_spec(each.name.index),
                      std::min(value, rules_.state_spec(each.name.index).most));
        } else if (each.name.is == Name::Is::stands && !each.name.all) {
            whose.stands = {{value}};
        } else {
            supposed_->given.push_back(each);
        }
    }
    upshot_.boxes.resize(rules_.tracks.size());
    const double before = worth_now(unit);
    const std::array was{battle_[unit], battle_[target.value_or(unit)]};
    take(supposed_->call, true, true);
    const Share last = upshot_.last;
    if (following != Following::own_throws) answer_calls();
    upshot_.last = last;
    upshot_.harmed = worth_now(unit) < before - hardly_any;
    if (target) upshot_.stands = std::max(0, was[1].stands.total() - battle_[*target].stands.total());
    if (following == Following::everything_in_words) upshot_.fates = {fate_of(was[0]), fate_of(was[1])};
    return std::move(upshot_);
}

std::string Chain::fate_of(const Unit& before) {
    const Unit& now = battle_[before.id];
    if (!now.on_table()) return "is gone";
    std::vector<std::string> parts;
    if (const int change = now.stands.total() - before.stands.total(); change != 0)
        parts.push_back((change < 0 ? "loses " : "regains ") + counted(std::abs(change), "stand"));
    for (const Rules::PerTrack& track : rules_.per_track) {
        if (const int change = now.counters.slots[track.slot] - before.counters.slots[track.slot]; change != 0)
            parts.push_back(fmt::format("{} {}{}", track.noun, change > 0 ? "+" : "−", std::abs(change)));
    }
    for (std::size_t state = 0; state < rules_.per_state.size(); ++state) {
        const int value = now.counters.slots[rules_.per_state[state].slot];
        if (value != before.counters.slots[rules_.per_state[state].slot])
            parts.push_back("is " + rules_.book.states[state].values[static_cast<std::size_t>(value)]);
    }
    if (retreats_[now.id] > 0) parts.emplace_back("falls back");
    if (now[may_move] > 0) parts.push_back("may move " + to_text(inches(now[may_move])));
    return parts.empty() ? "nothing" : joined(parts, ", ");
}

void Chain::answer_calls() {
    for (; !calls_.empty(); calls_.pop_front()) {
        const Call call = calls_.front();
        const Unit& unit = battle_[call.unit];
        const Unit* target = call.target ? &battle_[*call.target] : nullptr;
        if (!unit.on_table() || (target != nullptr && (evaded_ || !target->on_table()))) continue;
        if (supposed_) {
            if (target == nullptr || in_supposed_reach(call)) take(call, true, false);
            continue;
        }
        const Ruling ruling = check_means(battle_, rules_, call.which, unit, target);
        if (ruling && ruling->firm) throw RuleFault(render(ruling->why, battle_));
        if (!ruling) take(call, believed(battle_, unit, target != nullptr ? *target : unit), false);
    }
    if (!fight_ || fight_->decided) return;
    const double gain = lead_now() - fight_->lead;
    decide(gain > hardly_any ? Winner::attacker : gain < -hardly_any ? Winner::defender : Winner::nobody);
}

/// As the unit of this call sees it.
std::vector<Given> Chain::supposed_for(const Call& call) const {
    if (!supposed_ || (call.unit != supposed_->call.unit && call.unit != supposed_->call.target)) return {};
    if (call.unit == supposed_->call.unit && call.which == supposed_->call.which) return supposed_->given;
    return passed_on(supposed_->given, call.unit == supposed_->call.unit ? Party::unit : Party::target);
}

bool Chain::in_supposed_reach(const Call& call) const {
    const std::vector<Given> given = supposed_for(call);
    const Scene scene{battle_, rules_, battle_[call.unit], &battle_[*call.target], given};
    return scene.value({Name::Is::distance}) <= std::max(0, scene.sure(*rules_.actions[call.which].reach));
}

double Chain::worth_now(UnitId id) {
    constexpr double gone = -1e4;
    return battle_[id].has_left() ? gone : worth_of_unit(battle_, rules_, battle_[id], retreats_[id]);
}

double Chain::lead_now() {
    return worth_now(fight_->attacker) - worth_now(fight_->defender);
}

void Chain::decide(Winner winner) {
    fight_->decided = true;
    upshot_.winner = winner;
    if (winner != Winner::nobody)
        record_win(step_, battle_[winner == Winner::attacker ? fight_->attacker : fight_->defender]);
}

/// Unless a score says who has won, it is the one that the whole chain harms less.
void Chain::follow_fight(const Scene& scene, BookAction which, const Share& share) {
    if (scene.target == nullptr || (!step_.narrator() && !supposed_)) return;
    if (!fight_ && rules_.book.actions[which].role == Role::melee) {
        fight_ = {scene.unit.id, scene.target->id};
        fight_->lead = lead_now();
    }
    if (!fight_ || fight_->decided || (share.row && rules_.actions[which].rows[*share.row].again)) return;
    const std::optional<Winner> winner = winner_by_throw(scene, which, share);
    if (!winner) return;
    const bool turned = scene.unit.id != fight_->attacker && *winner != Winner::nobody;
    decide(!turned ? *winner : *winner == Winner::attacker ? Winner::defender : Winner::attacker);
}

/// Lets the target react to the attack, and says whether that can still be made.
bool Chain::outlasts_reaction(const Call& call, bool from_map) {
    const Role role = rules_.book.actions[call.which].role;
    const Unit& unit = battle_[call.unit];
    const Unit& target = battle_[*call.target];
    // On the map, a charge is met where the move ends.
    const bool charges =
        role == Role::melee && unit[foe] == 0 && (!from_map || !closer_than(battle_, unit, target, slack));
    if (role != Role::fire && (!charges || std::exchange(charge_met_, true))) return true;
    const bool could = !check_means(battle_, rules_, call.which, unit, &target);
    const bool evades = offer_reaction(step_, rules_, charges ? book::Trigger::charged : book::Trigger::fired_on,
                                       {0, target.id, unit.id, call.which});
    if (unit.on_table() && target.on_table() && !(evades && charges) &&
        (!could || !check_means(battle_, rules_, call.which, unit, &target)))
        return true;
    step_.tell(
        {"After that, {} cannot go on with “{}”", unit.id, std::string_view(rules_.book.actions[call.which].name)});
    return false;
}

/// Those who join use up their own action of this phase.
Parties Chain::parties_for(const Scene& scene, BookAction which, bool from_map) {
    if (supposed_)
        return supposed_->parties != nullptr && which == supposed_->call.which
                   ? *supposed_->parties
                   : Parties{{scene.unit.id}, {scene.target->id}};
    const book::Action& written = rules_.book.actions[which];
    const Length reach = inches(scene.sure(*rules_.actions[which].joins)) + slack;
    const int bit = rules_.per_action[which].bit;
    Parties parties{{scene.unit.id}, {scene.target->id}};
    const std::array leads{&scene.unit, scene.target};
    together(std::span(leads).first(written.is_two_sided() ? 2 : 1), [&](const Unit* lead) {
        const Unit& enemy = lead == scene.target ? scene.unit : *scene.target;
        const auto is_near = [&](const Unit& unit, const Unit& other) {
            return !from_map || !believed(battle_, unit) || closer_than(battle_, unit, other, reach);
        };
        const std::vector<UnitId> can = units_where(battle_, [&](const Unit& unit) {
            if (unit.side != lead->side || unit.id == lead->id || !unit.on_table() || (unit[acted] & bit) != 0)
                return false;
            return written.role == Role::fire ? !check_means(battle_, rules_, which, unit, &enemy)
                                              : is_near(unit, *lead) || is_near(unit, enemy);
        });
        std::vector<UnitId> free = can;
        std::erase_if(free, [&](UnitId id) {
            const Unit* touched = touched_by(battle_, battle_[id]);
            return !believed(battle_, battle_[id]) || (touched != nullptr && touched != &enemy);
        });
        const std::vector<UnitId> joining =
            step_.enlist({{"with", lead->id}, lead->side, {"who joins {}?", lead->id}, lead->id}, can, free);
        std::ranges::copy(joining, std::back_inserter(lead == scene.target ? parties.defenders : parties.attackers));
    });
    for (const std::vector<UnitId>* party : {&parties.attackers, &parties.defenders}) {
        for (const UnitId id : std::span(*party).subspan(1)) {
            battle_[id][acted] |= bit;
            step_.tell({"{} joins {}", id, party->front()});
        }
    }
    return parties;
}

void Chain::take(const Call& call, bool from_map, bool insisted) {
    const book::Action& written = rules_.book.actions[call.which];
    const std::string_view name = written.name;
    const Unit& unit = battle_[call.unit];
    const Unit* target = call.target ? &battle_[*call.target] : nullptr;
    if (target != nullptr && provokes_ && !outlasts_reaction(call, from_map)) return;
    const auto begin = [&](const Parties& parties) {
        if (!step_.narrator()) return;
        if (target == nullptr) return step_.begin(topic_of(written.role), {"{}: {}", name, Named{unit.id}}, {unit.id});
        step_.begin(topic_of(written.role),
                    {"{}: {} against {}", name, std::span(parties.attackers), std::span(parties.defenders)},
                    parties.all());
    };
    Parties parties;
    if (target != nullptr && step_.narrator()) parties = {{unit.id}, {target->id}};
    begin(parties);
    std::vector<Given> seen = observe(step_, {battle_, rules_, unit, target}, call.which, from_map);
    const std::vector<Given> supposed = supposed_for(call);
    seen.insert(seen.begin(), supposed.begin(), supposed.end());
    Scene scene{battle_, rules_, unit, target, seen};
    if (!insisted && !scene.holds(rules_.actions[call.which].when))
        return step_.tell({"“{}” does not apply to {}", name, unit.id});
    if (rules_.actions[call.which].joins) {
        parties = parties_for(scene, call.which, from_map);
        scene.parties = &parties;
        begin(parties);
    }
    if (rules_.watcher && !supposed_) rules_.watcher(call.which);
    for (int times = 0; throw_for(scene, call.which); ++times) {
        if (times == book::most::again)
            return step_.tell({"That has been thrown again {} times, and now stands", times});
        begin(parties);
    }
}

bool Chain::throw_for(const Scene& scene, BookAction which) {
    const book::Action& written = rules_.book.actions[which];
    Throwing throwing = throwing_for(scene, which);
    throwing.why.detail = written.text.c_str();
    for (Throwing::Hand& hand : throwing.hands) hand.why.detail = written.text.c_str();
    const bool throws = written.kind != book::ThrowKind::none;
    if (step_.narrator() && throws) show_throw(step_, scene, which, throwing);
    const Thrown thrown = throws ? throw_once(step_.chance(), throwing) : Thrown{};
    const Share& share = upshot_.last = {thrown, throwing.rows.row_of(thrown)};
    const book::BoundRow* row = share.row ? &rules_.actions[which].rows[*share.row] : nullptr;
    const std::string_view result = row != nullptr ? row->label : std::string_view("no effect");
    if (!throws) {
        step_.tell({row != nullptr && written.result[*share.row].say.empty() ? "{}, for {}" : "{}, for {}: {}",
                    std::string_view(written.name), scene.unit.id, result});
    } else if (!throwing.hands.empty()) {
        step_.tell(written.both ? Phrase{"{} against {}: {}", thrown.own, thrown.theirs, result}
                                : Phrase{"Score {}: {}", thrown.score(), result});
    }
    follow_fight(scene, which, share);
    if (row == nullptr) return false;
    cause_ = std::array{written.name.c_str(), "fire", "melee", "failed test",
                        "rally"}[static_cast<std::size_t>(written.role)];
    const auto retreats = [&] {
        return retreats_[scene.unit.id] + (scene.target != nullptr ? retreats_[scene.target->id] : 0);
    };
    const int before = row->again ? retreats() : 0;
    take_row(scene.scoring(thrown), *row);
    if (row->ends_turn && rules_.activates(battle_)) activation::fail(step_, *rules_.declared, scene.unit);
    if (!row->again || !scene.unit.on_table() || (scene.target != nullptr && !scene.target->on_table())) return false;
    return (scene.target == nullptr || retreats() == before) && can_end(throwing);
}

void take_action(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    const BookAction which = book_action_of(order.action);
    const book::Action& written = rules.book.actions[which];
    Unit& unit = battle[*order.unit];
    if (unit[called] == static_cast<int>(which) + 1) {
        unit[called] = 0;
    } else if (Rules::in_phase(battle, rules.actions[which].phase)) {
        if (rules.activates(battle)) activation::activate(step, *rules.declared, unit);
        unit[acted] |= rules.per_action[which].bit;
        if (written.role == Role::melee && written.by == book::TakenBy::both)
            battle[*order.target][acted] |= rules.per_action[which].bit;
    }
    Chain(step, rules, rules.has_reactions).run(order);
}

Upshot try_action(const Scene& scene, BookAction which, Chance& chance, Following following) {
    Battle battle = scene.battle;
    AsAdvised players;
    Step step(battle, chance, players);
    return Chain(step, scene.rules, false).suppose(scene, which, following);
}

void test_morale(Step& step, const Rules& rules, const Unit& unit) {
    if (rules.morale_test) Chain(step, rules, false).run(Chain::Call{*rules.morale_test, unit.id});
}

}  // namespace adjutant::club
