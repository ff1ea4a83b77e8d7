#include "core/play/game/attempt.h"

#include <algorithm>

#include "core/book/book_file.h"
#include "core/engine/rule_fault.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/model/nearby.h"
#include "core/play/game/stored_answers.h"
#include "core/play/lines/line.h"

namespace adjutant {
namespace {

/// What must be done before the order can be. An order for a unit waits only for throws that belong to no unit.
std::optional<Order> due_before(const Run& run, const Battle& battle, const RuleSet& rules) {
    const Order& order = run.order;
    const Ruling ruling = judge(battle, rules, order);
    if (!ruling || ruling->firm) return std::nullopt;
    const Menu menu = menu_of(battle, rules);
    if (menu.leading) return order.unit && menu.leading->unit ? std::nullopt : menu.leading;
    if (menu.in_hand && order.unit && order.unit != menu.in_hand && run.seat.is_umpire())
        return end_of_turn(battle, rules);
    return order.action == actions::next ? menu.on_space : std::nullopt;
}

std::optional<Objection> objection_to(const Order& order, const Battle& battle, const RuleSet& rules) {
    if (order.action == actions::amend) return Objection{"An amendment is not an order.", true};
    const Ruling ruling = judge(battle, rules, order);
    if (!ruling || (order.forced && !ruling->firm)) return std::nullopt;
    return Objection{render(ruling->why, battle), ruling->firm, gives_away(ruling->why, battle)};
}

Attempt attempt_once(const Position& position, std::uint64_t seed, const Run& run) {
    const Battle& battle = position.battle;
    const RuleSet& rules = *position.rules;
    const Declaration& names = rules.declaration();
    Attempt result{.battle = battle,
                   .record = {battle.bound, std::string(names.phases[battle.phase].key), battle.active,
                              order_text(run.order, names), run.id}};
    for (const auto id : {run.order.unit, run.order.target}) {
        if (id) result.units.push_back(*id);
    }
    StepRecorder recorder(result);
    StoredAnswers answers(rules, seed, run, result, recorder);
    Step step(result.battle, answers, answers, &recorder);
    try {
        answers.catching_up = true;
        while (const auto due = run.order.catches_up ? due_before(run, result.battle, rules) : std::nullopt)
            carry_out(step, rules, *due);
        answers.catching_up = false;
        if (objection_to(run.order, result.battle, rules)) {
            // As the battle stood, so that the reason gives away no throw that is not kept.
            result.objection = objection_to(run.order, battle, rules);
        } else {
            carry_out(step, rules, run.order);
            for (const auto& [id, to] : final_places(run.order, result.battle)) {
                if (!result.battle[id].on_table()) continue;
                place(result.battle, result.battle[id], to);
                step.tell({"{} is put right on the map", id});
            }
        }
    } catch (const Unanswered&) {  // NOLINT(bugprone-empty-catch): the requests are already in the result.
    } catch (const RuleFault& error) {
        result.objection = Objection{std::string(error.what()) + " Nothing has changed.", true};
    }
    recorder.close_page(true);
    answers.list_used_answers();
    return result;
}

/// Whether the app has thrown for a fight, and it has not gone as the line says that it did.
bool belies_the_line(const Attempt& made, const Run& run) {
    const auto won = std::ranges::find(made.record.events, "melee_won", &Event::kind);
    const bool agrees = won != made.record.events.end() &&
                        (won->side == made.battle[*run.order.unit].side) == run.clauses->attacker_won();
    const auto is_new_throw = [&](const Answer& answer) {
        return answer.source == Source::app && std::ranges::count(run.answers, answer) == 0;
    };
    return !agrees && made.finished() && std::ranges::any_of(made.record.answers, is_new_throw);
}

}  // namespace

const Settled* Attempt::settled_as(const std::string& key) const {
    const auto found = std::ranges::find_if(settled, [&](const Settled& each) { return each.request.key == key; });
    return found == settled.end() ? nullptr : &*found;
}

std::vector<Placement> final_places(const Order& order, const Battle& battle) {
    std::vector<Placement> places;
    const std::vector<int>& numbers = order.numbers;
    for (std::size_t at = 0; order.action != actions::setting && at + 4 <= numbers.size(); at += 4) {
        const Pose to{{{numbers[at + 1]}, {numbers[at + 2]}}, Facing(numbers[at + 3])};
        const std::optional<UnitId> id = find_unit(battle, UnitNumber(numbers[at]));
        if (id && on_the_table(battle, to.at)) places.push_back({*id, to});
    }
    return places;
}

Attempt attempt(const Position& position, std::uint64_t seed, const Run& run) {
    if (run.clauses == nullptr || !run.clauses->attacker_won().has_value() || !run.order.target ||
        !book::is_rule_book(position.battle.rules))
        return attempt_once(position, seed, run);
    // A book's fight may take several throws, so the app makes them all again until they agree with the winner.
    constexpr std::uint64_t most_tries = 1'000;
    const Clauses unread = *run.clauses;
    Attempt made = attempt_once(position, seed, run);
    for (std::uint64_t tries = 1; tries < most_tries && belies_the_line(made, run); ++tries) {
        *run.clauses = unread;
        made = attempt_once(position, seed + tries, run);
    }
    return made;
}

Attempt attempt_anyway(const Position& position, std::uint64_t seed, Run& run) {
    run.order.forced = false;
    if (!run.order.catches_up) run.order.forced = judge(position.battle, *position.rules, run.order).has_value();
    return attempt(position, seed, run);
}

StepRecord record_of(const Attempt& finished, const Run& run, const Position& before) {
    StepRecord record = finished.record;
    record.seat = run.seat.name;
    record.line = write_line(run.order, finished, before);
    record.changes = changes_between(before.battle, finished.battle, before.rules->declaration());
    return record;
}

std::optional<Order> translated(Order order, const Battle& from, const Battle& to) {
    bool whole = true;
    const auto translate = [&](UnitId& id) {
        const auto same = !from.units.has(id)                                    ? std::nullopt
                          : to.units.has(id) && to[id].number == from[id].number ? id
                                                                                 : find_unit(to, from[id].number);
        whole = whole && same;
        id = same.value_or(id);
    };
    if (order.unit) translate(*order.unit);
    if (order.target) translate(*order.target);
    for (Placement& other : order.others) translate(other.unit);
    return whole ? std::optional(std::move(order)) : std::nullopt;
}

}  // namespace adjutant
