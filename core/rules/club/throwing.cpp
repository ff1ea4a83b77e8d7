#include "core/rules/club/throwing.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/engine/rule_fault.h"
#include "core/rules/common/throwing.h"

namespace adjutant::club {
namespace {

using book::Changes;

constexpr int no_end = std::numeric_limits<int>::max();

RowTable table_for(const Scene& scene, const BoundAction& action) {
    RowTable table{&action};
    for (const book::BoundRow& row : action.rows) {
        table.spans.emplace_back(scene.sure(row.from, -no_end), scene.sure(row.to, no_end));
        for (const Name& name : row.when ? std::span(row.when->needs) : std::span<const Name>()) {
            if (!name.is_thrown() && std::ranges::count(table.known, name, &Given::name) == 0)
                table.known.push_back({name, scene.value(name)});
        }
    }
    return table;
}

/// A line for each run of scores that fall in one row or in none, or where rows have a `when` for each row.
void add_lines(Throwing& throwing) {
    const std::vector<book::BoundRow>& rows = throwing.rows.action->rows;
    const auto add = [&](int up_to, std::optional<std::size_t> row) {
        throwing.line_rows.push_back(row);
        throwing.sum.lines.push_back(
            {up_to, row ? rows[*row].label : std::string_view("no effect"), "", !row || !rows[*row].needs_throw});
    };
    if (std::ranges::any_of(rows, [](const book::BoundRow& row) { return row.when.has_value(); })) {
        for (std::size_t row = 0; row < rows.size(); ++row) add(0, row);
        add(0, std::nullopt);
        throwing.sum.line_for = [table = throwing.rows](int own, int theirs) {
            return table.row_of({own, theirs}).value_or(table.spans.size());
        };
        return;
    }
    std::vector<int> ends{no_end};
    for (const auto& [from, to] : throwing.rows.spans) {
        if (from != -no_end) ends.push_back(from - 1);
        ends.push_back(to);
    }
    std::ranges::sort(ends);
    for (const int end : ends) {
        const std::optional<std::size_t> row = throwing.rows.row_of({end});
        if (throwing.line_rows.empty() || throwing.line_rows.back() != row) add(end, row);
        throwing.sum.lines.back().up_to = end;
    }
}

[[noreturn]] void refuse_dice(const Scene& scene, BookAction which, int dice, int sides, const std::string& limit) {
    throw RuleFault(fmt::format("Action \"{}\" calls for {}d{}, and {}. Mend the rule book.",
                                scene.rules.book.actions[which].name, dice, sides, limit));
}

Sum::Hand sum_for(const Scene& scene, BookAction which) {
    const BoundAction& action = scene.rules.actions[which];
    const auto& numbers = action.numbers;
    const int dice =
        rounded_down(adjusted(scene.sure(*numbers.dice), scene.adjustments(action.modifiers, Changes::dice)));
    Sum::Hand hand{std::max(0, dice), scene.sure(*numbers.sides), scene.sure(numbers.times, 1),
                   scene.sure(numbers.add, 0)};
    for (const Changes on : {Changes::the_throw, Changes::score}) {
        for (const Adjustment& each : scene.adjustments(action.modifiers, on)) {
            if (hand.then.empty() && each.how == Adjustment::How::add && each.by == rounded_down(each.by)) {
                hand.add += rounded_down(each.by);
            } else {
                hand.then.push_back(each);
            }
        }
    }
    if (hand.dice * hand.sides > book::most::added_pips)
        refuse_dice(scene, which, hand.dice, hand.sides,
                    fmt::format("dice that are added up may have {} sides in all", book::most::added_pips));
    return hand;
}

/// The lowest face that comes to `needed` once it is modified.
int face_needed(int needed, int sides, std::span<const Adjustment> adjustments) {
    if (adjustments.empty()) return needed;
    int face = 1;
    while (face <= sides && rounded_down(adjusted(face, adjustments)) < needed) ++face;
    return face;
}

Throwing::Volley own_volley(const Scene& scene, BookAction which) {
    const book::Action& written = scene.rules.book.actions[which];
    const BoundAction& action = scene.rules.actions[which];
    const auto& numbers = action.numbers;
    const int sides = scene.sure(*numbers.sides);
    const auto needed = [&](const Formula& number, Changes on) {
        const int face = scene.sure(number);
        // A unit that lacks the stat has no such throw, where 0 or more would always succeed.
        const bool lacks =
            face <= 0 && number.mentions(Name::Is::stat) && std::ranges::none_of(number.names, [&](const Name& name) {
                return name.is == Name::Is::stat && scene.value(name) != 0;
            });
        return face_needed(lacks ? sides + 1 : face, sides, scene.adjustments(action.modifiers, on));
    };
    const int whole = scene.sure(*numbers.dice);
    const double dice = std::max(0.0, adjusted(written.odd ? *scene.exact(*numbers.dice) : whole,
                                               scene.adjustments(action.modifiers, Changes::dice)));
    const auto notes = static_cast<Pool::Notes>(
        scene.turned ? 0 : (action.mentions(Name::Is::tops) ? 1 : 0) + (action.mentions(Name::Is::ones) ? 2 : 0));
    Throwing::Volley volley{{rounded_down(dice), sides, needed(*numbers.hit_on, Changes::the_throw), true,
                             Pool::Counts::hits, written.reroll, notes}};
    if (written.natural) volley.pool.hits_on = std::clamp(volley.pool.hits_on, 2, sides);
    if (written.odd) volley.odd = rounded_down((dice - volley.pool.dice) * 100);
    if (const int extra_on = scene.sure(numbers.extra_on, no_end); extra_on <= sides)
        volley.pool.extra_on = std::max(1, extra_on);
    if (numbers.wound_on) volley.wound_on = needed(*numbers.wound_on, Changes::wound);
    if (const int save_on = numbers.save_on ? needed(*numbers.save_on, Changes::save) : no_end; save_on <= sides)
        volley.save_on = save_on;
    return volley;
}

Throwing::Hand pools_for(const Scene& scene, BookAction which) {
    const Unit& unit = scene.turned ? *scene.target : scene.unit;
    const Unit* enemy = scene.turned ? &scene.unit : scene.target;
    const BoundAction& action = scene.rules.actions[which];
    const std::string_view name = scene.rules.book.actions[which].name;
    Throwing::Hand hand{
        {{"hits", unit.id},
         unit.side,
         enemy != nullptr ? Phrase{"{}: {} against {}", name, unit.id, enemy->id} : Phrase{"{}, for {}", name, unit.id},
         unit.id},
        enemy != nullptr ? std::optional(enemy->id) : std::nullopt,
        {own_volley(scene, which)},
        scene.adjustments(action.modifiers, Changes::score)};
    const bool counted = std::ranges::any_of(action.numbers.dice->needs, &Name::all);
    int dice = hand.volleys[0].pool.dice;
    for (const UnitId id : counted ? std::span<const UnitId>() : scene.friends()) {
        const Throwing::Volley more = volley_of(scene, which, scene.battle[id]);
        dice += more.pool.dice;
        const auto alike = std::ranges::find_if(hand.volleys, [&](Throwing::Volley each) {
            each.pool.dice = more.pool.dice;
            each.odd = more.odd;
            return each == more;
        });
        if (alike == hand.volleys.end()) {
            hand.volleys.push_back(more);
        } else {
            alike->pool.dice += more.pool.dice + (alike->odd + more.odd) / 100;
            alike->odd = (alike->odd + more.odd) % 100;
        }
    }
    const Pool& first = hand.volleys[0].pool;
    if (const int most = first.is_plain() ? book::most::pool_dice : limits::noted_dice; dice > most)
        refuse_dice(scene, which, dice, first.sides, fmt::format("such a pool may have {} dice", most));
    return hand;
}

/// Its hits, and what it notes.
Outcome throw_pools(Chance& chance, const Throwing::Hand& hand) {
    const UnitId unit = *hand.why.unit;
    const UnitId saver = hand.saver.value_or(unit);
    Outcome all;
    for (const Throwing::Volley& volley : hand.volleys) {
        Pool pool = volley.pool;
        pool.dice = points_to_dice(chance, hand.why.side, unit, Blocks(pool.dice * 100 + volley.odd, 100));
        auto [hits, noted] = chance.resolve(hand.why, pool);
        if (volley.wound_on)
            hits = chance.hits({{"wounds", unit}, hand.why.side, {"{} throws to wound", unit}, unit},
                               {hits, pool.sides, *volley.wound_on, true, Pool::Counts::wounds});
        if (volley.save_on) {
            hits -= chance.hits({{"saves", saver},
                                 hand.saver ? enemy_of(hand.why.side) : hand.why.side,
                                 {"{} throws to save", saver},
                                 saver},
                                {hits, pool.sides, *volley.save_on, true, Pool::Counts::saves});
        }
        all = {all.first + hits, all.second + noted};
    }
    return all;
}

}  // namespace

std::optional<std::size_t> RowTable::row_of(const Thrown& thrown) const {
    const auto value_of = [&](const Name& name) {
        return name.is_thrown() ? thrown.value(name.is) : std::ranges::find(known, name, &Given::name)->value;
    };
    for (std::size_t row = 0; row < spans.size(); ++row) {
        if (thrown.score() < spans[row].first || thrown.score() > spans[row].second) continue;
        const std::optional<Formula>& when = action->rows[row].when;
        // One that goes wild is taken, and is then refused.
        if (!when || rounded_down(when->exact(value_of).value_or(1)) != 0) return row;
    }
    return std::nullopt;
}

Throwing::Volley volley_of(const Scene& scene, BookAction which, const Unit& thrower) {
    if (thrower.id == (scene.turned ? scene.target->id : scene.unit.id)) return own_volley(scene, which);
    // What the table said of the enemy, and in answer to the book's questions, holds for the whole party.
    const Party own = scene.turned ? Party::target : Party::unit;
    const bool on_map = believed(scene.battle, thrower);
    std::vector<Given> shared;
    std::ranges::copy_if(scene.given, std::back_inserter(shared), [&](const Given& each) {
        const Name::Is is = each.name.is;
        if (is == Name::Is::flank || is == Name::Is::rear) return false;
        return is == Name::Is::distance ? !on_map : is == Name::Is::fact || each.name.party != own;
    });
    return own_volley({scene.battle,
                       scene.rules,
                       scene.turned ? scene.unit : thrower,
                       scene.turned ? &thrower : scene.target,
                       shared,
                       scene.parties,
                       {},
                       scene.turned},
                      which);
}

Throwing throwing_for(const Scene& scene, BookAction which) {
    const book::Action& written = scene.rules.book.actions[which];
    Throwing throwing{.serial = scene.rules.serial, .rows = table_for(scene, scene.rules.actions[which])};
    if (written.kind == book::ThrowKind::pool) {
        throwing.hands.push_back(pools_for(scene, which));
        if (written.both) throwing.hands.push_back(pools_for(scene.turned_round(), which));
        throwing.why = throwing.hands[0].why;
        return throwing;
    }
    const UnitId unit = scene.unit.id;
    const std::string_view name = written.name;
    throwing.why = {{written.role == Role::morale  ? "test"
                     : written.role == Role::rally ? "rally"
                                                   : "throw",
                     unit},
                    scene.unit.side,
                    scene.target != nullptr ? Phrase{"{}: {} against {}", name, unit, scene.target->id}
                                            : Phrase{"{}, for {}", name, unit},
                    unit};
    if (written.kind != book::ThrowKind::none) throwing.sum.own = sum_for(scene, which);
    if (written.is_two_sided()) throwing.sum.enemy = sum_for(scene.turned_round(), which);
    add_lines(throwing);
    return throwing;
}

Thrown scored(const Throwing& throwing, Outcome own, Outcome theirs) {
    const auto total = [&](std::size_t hand, int hits) {
        return hand < throwing.hands.size()
                   ? std::clamp(rounded_down(adjusted(hits, throwing.hands[hand].on_score)), 0, book::most::value)
                   : 0;
    };
    const Pool::Notes notes = throwing.hands[0].volleys[0].pool.notes;
    const bool tops = notes == Pool::Notes::tops;
    return {total(0, own.first), total(1, theirs.first), tops ? own.second : own.second / Pool::per_top,
            tops ? 0 : own.second % Pool::per_top};
}

Thrown throw_once(Chance& chance, const Throwing& throwing) {
    const auto chances = [&] {
        std::vector<double> each;
        std::ranges::transform(*spread_of(throwing), std::back_inserter(each), &Share::chance);
        return each;
    };
    if (const std::optional<std::size_t> share = chance.by_odds(throwing.why, std::cref(chances)))
        return (*spread_of(throwing))[*share].thrown;
    if (throwing.hands.empty()) {
        const Outcome totals = totals_of(throwing.sum, chance.resolve(throwing.why, throwing.sum));
        return {totals.first, totals.second};
    }
    std::array<Outcome, 2> outcomes;
    together(throwing.hands, [&](const Throwing::Hand& hand) {
        outcomes[&hand == throwing.hands.data() ? 0 : 1] = throw_pools(chance, hand);
    });
    return scored(throwing, outcomes[0], outcomes[1]);
}

Thrown throw_to_the_end(Chance& chance, const Throwing& throwing) {
    for (int times = 0;; ++times) {
        const Thrown thrown = throw_once(chance, throwing);
        const std::optional<std::size_t> row = throwing.rows.row_of(thrown);
        if (!row || !throwing.rows.action->rows[*row].is_rethrow() || times == book::most::again || !can_end(throwing))
            return thrown;
    }
}

}  // namespace adjutant::club
