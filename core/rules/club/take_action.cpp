// One action, its results, and all that they set off.
#include "core/rules/club/take_action.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "core/engine/rule_fault.h"
#include "core/rules/club/result_worth.h"
#include "core/rules/common/fights.h"
#include "core/rules/common/moving.h"
#include "core/rules/common/sighting.h"
#include "core/rules/common/zone.h"

namespace adjutant::club {
namespace {

/// Lets a line call the best result of a test "pass", and the next best "fail".
void name_pass_and_fail(const Scene& scene, BookAction which, Throwing& throwing) {
    std::array<std::optional<std::pair<double, std::size_t>>, 2> best;
    const auto shares = spread_of(throwing);
    std::optional<std::size_t> last;
    for (const Share& share : *shares) {
        const std::size_t band = throwing.band_of(share.score);
        if (std::exchange(last, band) == band) continue;
        auto& kept = best[passes(scene, which, throwing, share.score) ? 0 : 1];
        kept = std::max(kept, std::optional(std::pair(worth_of_score(scene, which, throwing, share.score), band)));
    }
    if (best[0]) throwing.sum.lines[best[0]->second].word = "pass";
    if (best[1]) throwing.sum.lines[best[1]->second].word = "fail";
}

void show_throw(Step& step, const Scene& scene, BookAction which, Throwing& throwing) {
    const BoundAction& action = scene.rules.actions[which];
    const Role role = scene.rules.book.actions[which].role;
    show_working(step, scene, which);
    try {
        if (!throwing.pool && (role == Role::morale || role == Role::rally)) name_pass_and_fail(scene, which, throwing);
    } catch (const RuleFault&) {  // NOLINT(bugprone-empty-catch): a row that would go wild may never come up.
    }
    Forecast forecast{Forecast::Of::result, scene.unit.side, [throwing, rows = action.rows.size()](Chance& chance) {
                          return static_cast<int>(throwing.row_of(throw_for_score(chance, throwing)).value_or(rows));
                      }};
    for (const book::BoundRow& row : action.rows) forecast.results.push_back(row.label);
    forecast.results.emplace_back("no effect");
    step.narrator()->forecast(std::move(forecast));
    step.narrator()->chart(results_of(scene.rules, which, false));
}

class AsAdvised final : public Players {
public:
    Reply ask(const Why& /*why*/, const Ask& question) override { return {question.advised}; }
};

class Chain {
public:
    Chain(Step& step, const Rules& rules) : step_(step), battle_(step.battle()), rules_(rules) {}

    void run(const Order& order) {
        const BookAction first = book_action_of(order.action);
        take({first, *order.unit, rules_.actions[first].reach ? order.target : std::nullopt}, map_knows(battle_, order),
             order.forced);
        answer_calls();
    }

    void run(BookAction which, UnitId unit) {
        calls_.push_back({which, unit, std::nullopt});
        answer_calls();
    }

    Upshot suppose(const Scene& scene, BookAction which) {
        const UnitId unit = scene.unit.id;
        const std::optional<UnitId> target = scene.target != nullptr ? std::optional(scene.target->id) : std::nullopt;
        supposed_ = {unit, target, {scene.given.begin(), scene.given.end()}};
        upshot_.boxes.resize(rules_.tracks.size());
        const double before = worth_now(unit);
        take({which, unit, target}, true, true);
        answer_calls();
        upshot_.harmed = worth_now(unit) < before - next_to_nothing;
        if (target) upshot_.stands = std::max(0, scene.target->stands.total() - battle_[*target].stands.total());
        return std::move(upshot_);
    }

private:
    static constexpr double next_to_nothing = 1e-6;

    struct Supposed {
        UnitId unit;
        std::optional<UnitId> target;
        std::vector<Given> given;
    };

    /// The first melee of the chain.
    struct Fight {
        UnitId attacker;
        UnitId defender;
        double lead = 0;  ///< The attacker's, as it began.
        bool decided = false;
    };

    struct Call {
        BookAction which = 0;
        UnitId unit;
        std::optional<UnitId> target;
    };

    void answer_calls() {
        for (; !calls_.empty(); calls_.pop_front()) {
            const Call call = calls_.front();
            const Unit& unit = battle_[call.unit];
            const Unit* target = call.target ? &battle_[*call.target] : nullptr;
            if (!unit.on_table() || (target != nullptr && !target->on_table())) continue;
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
        decide(gain > next_to_nothing ? Winner::attacker : gain < -next_to_nothing ? Winner::defender : Winner::nobody);
    }

    /// As the unit of this call sees it.
    std::vector<Given> supposed_for(const Call& call) const {
        if (!supposed_ || (call.unit != supposed_->unit && call.unit != supposed_->target)) return {};
        std::vector<Given> given = supposed_->given;
        for (Given& each : given) {
            if (call.unit != supposed_->unit && each.name.is != Name::Is::distance)
                each.name.party = other_than(each.name.party);
        }
        return given;
    }

    bool in_supposed_reach(const Call& call) const {
        const std::vector<Given> given = supposed_for(call);
        const Scene scene{battle_, rules_, battle_[call.unit], &battle_[*call.target], given};
        return scene.value({Name::Is::distance}) <= std::max(0, scene.sure(*rules_.actions[call.which].reach));
    }

    double worth_now(UnitId id) {
        constexpr double gone = -1e4;
        return battle_[id].has_left() ? gone : worth_of_unit(battle_, rules_, battle_[id], retreats_[id]);
    }

    double lead_now() { return worth_now(fight_->attacker) - worth_now(fight_->defender); }

    void decide(Winner winner) {
        fight_->decided = true;
        upshot_.winner = winner;
        if (winner != Winner::nobody)
            record_win(step_, battle_[winner == Winner::attacker ? fight_->attacker : fight_->defender]);
    }

    /// Unless a score says who has won, it is the one that the whole chain harms less.
    void follow_fight(const Scene& scene, BookAction which, const Throwing& throwing, int score) {
        if (scene.target == nullptr || (!step_.narrator() && !supposed_)) return;
        if (!fight_ && rules_.book.actions[which].role == Role::melee) {
            fight_ = {scene.unit.id, scene.target->id};
            fight_->lead = lead_now();
        }
        if (!fight_ || fight_->decided) return;
        const std::optional<Winner> winner = winner_by_score(scene, which, throwing, score);
        if (!winner) return;
        const bool turned = scene.unit.id != fight_->attacker && *winner != Winner::nobody;
        decide(!turned ? *winner : *winner == Winner::attacker ? Winner::defender : Winner::attacker);
    }

    void give_ground(Unit& unit, const Unit* enemy, int count) {
        ++retreats_[unit.id];
        if (!supposed_) return fall_back(step_, unit, enemy, {inches(count)});
        if (unit.id != supposed_->unit && unit.id != supposed_->target) return;
        for (Given& each : supposed_->given) {
            if (each.name.is == Name::Is::distance) each.value += count;
            if (each.name.is == Name::Is::engaged) each.value = 0;
        }
    }

    void take(const Call& call, bool from_map, bool insisted) {
        const book::Action& written = rules_.book.actions[call.which];
        const std::string_view name = written.name;
        Unit& unit = battle_[call.unit];
        Unit* target = call.target ? &battle_[*call.target] : nullptr;
        if (target != nullptr) {
            step_.begin(topic_of(written.role), {"{}: {} against {}", name, unit.id, target->id},
                        {unit.id, target->id});
        } else {
            step_.begin(topic_of(written.role), {"{}: {}", name, Named{unit.id}}, {unit.id});
        }
        std::vector<Given> seen = observe(step_, {battle_, rules_, unit, target}, call.which, from_map);
        const std::vector<Given> supposed = supposed_for(call);
        seen.insert(seen.begin(), supposed.begin(), supposed.end());
        const Scene scene{battle_, rules_, unit, target, seen};
        if (!insisted && !scene.holds(rules_.actions[call.which].when)) {
            step_.tell({"“{}” does not apply to {}", name, unit.id});
            return;
        }
        Throwing throwing = throwing_for(scene, call.which);
        throwing.why.detail = written.text.c_str();
        if (step_.narrator()) show_throw(step_, scene, call.which, throwing);
        if (rules_.watcher && !supposed_) rules_.watcher(call.which);

        const int score = throw_for_score(step_.chance(), throwing);
        const std::optional<std::size_t> place = throwing.row_of(score);
        const book::BoundRow* row = place ? &rules_.actions[call.which].rows[*place] : nullptr;
        if (throwing.pool)
            step_.tell({"Score {}: {}", score, row != nullptr ? row->label : std::string_view("no effect")});
        follow_fight(scene, call.which, throwing, score);
        if (row == nullptr) return;
        cause_ = std::array{written.name.c_str(), "fire", "melee", "failed test",
                            "rally"}[static_cast<std::size_t>(written.role)];
        // Every amount is worked out before any takes effect.
        const std::vector<int> own = amounts_of(row->unit, scene.scoring(score));
        const std::vector<int> theirs = amounts_of(row->target, scene.scoring(score));
        apply(row->unit, own, unit, target);
        if (target != nullptr) apply(row->target, theirs, *target, &unit);
    }

    static std::vector<int> amounts_of(const BoundEffects& effects, const Scene& scene) {
        std::vector<int> counts;
        counts.reserve(effects.amounts.size());
        for (const book::BoundAmount& amount : effects.amounts) counts.push_back(scene.sure(amount.formula));
        return counts;
    }

    void apply(const BoundEffects& effects, std::span<const int> counts, Unit& unit, const Unit* enemy) {
        for (std::size_t i = 0; i < counts.size() && !unit.has_left(); ++i) {
            switch (effects.amounts[i].does) {
            case book::Does::from_zone: bring_back(unit, std::min(counts[i], unit.in_zone.total())); break;
            case book::Does::track:
                if (const std::size_t track = effects.amounts[i].track; supposed_ && unit.id == supposed_->target)
                    upshot_.boxes[track] += std::max(0, rules_.per_track[track].box_worth < 0 ? counts[i] : -counts[i]);
                mark(effects.amounts[i].track, counts[i], unit, enemy);
                break;
            case book::Does::stands: add_stands(unit, counts[i]); break;
            case book::Does::to_zone: send_to_zone(step_, unit, std::max(0, counts[i]), cause_); break;
            case book::Does::fall_back:
                if (counts[i] > 0 && unit.stands.total() > 0 && !effects.leaves) give_ground(unit, enemy, counts[i]);
                break;
            }
        }
        if (effects.leaves) leave_field(step_, unit, "leaves the field");
        if (unit.stands.total() + unit.in_zone.total() == 0) leave_field(step_, unit, "is destroyed");
        lift_if_empty(step_, unit);
        if (!effects.then) return;
        count_link();
        const bool aims = rules_.actions[*effects.then].reach.has_value();
        calls_.push_back({*effects.then, unit.id, aims ? std::optional(enemy->id) : std::nullopt});
    }

    void count_link() {
        if (++links_ <= book::most::links) return;
        throw RuleFault(fmt::format("This action sets off more than {} others, and may never end. Mend the rule book.",
                                    book::most::links));
    }

    void bring_back(Unit& unit, int count) {
        if (count <= 0) return;
        step_.tell({"{} has {} back from the zone", unit.id, Count{count, "stand"}});
        for (int back = 0; back < count; ++back) return_from_zone(step_, unit, StandKind::infantry, "rallied");
    }

    /// A unit can regain only the stands that it has lost.
    void add_stands(Unit& unit, int wanted) {
        const int count = std::clamp(wanted, -unit.stands.total(), unit.on_table() ? unit.lost.total() : 0);
        if (count == 0) return;
        unit.stands[StandKind::infantry] += count;
        unit.lost[StandKind::infantry] -= count;
        step_.record(count < 0 ? "stand_lost" : "stand_returned", unit, count, cause_);
        step_.tell({count < 0 ? "{} loses {}" : "{} regains {}", unit.id, Count{std::abs(count), "stand"}});
    }

    /// What is left over at the end of a track carries on, if reaching it has made room.
    void mark(std::size_t track, int count, Unit& unit, const Unit* enemy) {
        int* value = track_of(battle_, rules_, track, unit);
        const book::Track& written = rules_.book.tracks[track];
        const std::string_view noun = rules_.per_track[track].noun;
        while (value != nullptr && !unit.has_left()) {
            const int change = std::clamp(count, -*value, std::max(0, written.most - *value));
            if (change == 0) return;
            *value += change;
            count -= change;
            const Word keeper = written.of == book::Keeper::unit   ? Word(unit.id)
                                : written.of == book::Keeper::side ? Word(unit.side)
                                                                   : Word(*unit.brigade);
            step_.tell({change > 0 ? "{}: {} +{}, making {} of {}" : "{}: {} −{}, leaving {} of {}", keeper, noun,
                        std::abs(change), *value, written.most});
            if (written.of == book::Keeper::unit) step_.move(unit.id, {"{} is now {}", noun, *value});
            if (*value == (change > 0 ? written.most : 0)) reach_end(track, change > 0, unit, enemy);
        }
    }

    /// A brigade's or a side's track does it to each of their units on the table.
    void reach_end(std::size_t track, bool full, Unit& unit, const Unit* enemy) {
        const BoundEffects& effects = full ? rules_.tracks[track].full : rules_.tracks[track].empty;
        const int* kept_in = track_of(battle_, rules_, track, unit);
        count_link();
        BoundEffects shared;
        BoundEffects each{.leaves = effects.leaves, .then = effects.then};
        for (const book::BoundAmount& amount : effects.amounts) {
            const bool once =
                amount.does == book::Does::track && rules_.book.tracks[amount.track].of != book::Keeper::unit;
            (once ? shared : each).amounts.push_back(amount);
        }
        const std::vector<int> for_all = amounts_of(shared, {battle_, rules_, unit});
        const std::vector<UnitId> units = units_where(battle_, [&](const Unit& other) {
            return other.on_table() && track_of(battle_, rules_, track, other) == kept_in;
        });
        apply(shared, for_all, unit, enemy);
        // A test for every unit of a large side is not a long chain.
        if (!std::exchange(widened_, widened_ || units.size() > 1)) links_ -= count_of(units) - 1;
        for (const UnitId id : units) {
            apply(each, amounts_of(each, {battle_, rules_, battle_[id]}), battle_[id], id == unit.id ? enemy : nullptr);
        }
    }

    Step& step_;
    Battle& battle_;
    const Rules& rules_;
    std::deque<Call> calls_;
    std::optional<Supposed> supposed_;
    std::optional<Fight> fight_;
    std::map<UnitId, int> retreats_;
    Upshot upshot_;
    const char* cause_ = "";
    int links_ = 0;
    bool widened_ = false;
};

}  // namespace

void take_action(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    const BookAction which = book_action_of(order.action);
    const book::Action& written = rules.book.actions[which];
    Unit& unit = battle[*order.unit];
    if (unit[called] == static_cast<int>(which) + 1) {
        unit[called] = 0;
    } else if (Rules::in_phase(battle, rules.actions[which].phase)) {
        unit[acted] |= rules.per_action[which].bit;
        if (written.role == Role::melee && written.by == book::TakenBy::both)
            battle[*order.target][acted] |= rules.per_action[which].bit;
    }
    Chain(step, rules).run(order);
}

Upshot try_deed(const Scene& scene, BookAction which, Chance& chance) {
    Battle battle = scene.battle;
    AsAdvised players;
    Step step(battle, chance, players);
    return Chain(step, scene.rules).suppose(scene, which);
}

void test_morale(Step& step, const Rules& rules, const Unit& unit) {
    if (rules.morale_test) Chain(step, rules).run(*rules.morale_test, unit.id);
}

}  // namespace adjutant::club
