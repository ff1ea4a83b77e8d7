// Binds a rule book's actions.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/book/binder.h"
#include "core/book/conditions.h"
#include "core/model/limits.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

/// Words that a line gives to an action's other questions.
constexpr auto common_clauses = std::to_array<std::string_view>(
    {"score", "distance", "cover",  "flank", "bound",   "range",   "hits",  "saves", "dice", "throw", "test",
     "rally", "winner",   "anyway", "moved", "charged", "engaged", "stays", "with",  "card", "cards", "formation"});

std::string span_in_words(const std::optional<Formula>& from, const std::optional<Formula>& to) {
    constexpr std::size_t too_long_to_read = 40;
    const std::string least = from ? from->in_words() : "";
    const std::string greatest = to ? to->in_words() : "";
    if (std::max(least.size(), greatest.size()) > too_long_to_read) return "as the desk works it out";
    if (from && to) return least + (least == greatest ? "" : " to " + greatest);
    return from ? least + " or more" : to ? greatest + " or less" : "";
}

/// Adds what has been met to the names that bear on the action, and for `both` the other side's too.
void note_names(BoundAction& action, std::vector<Name>& met, bool both) {
    for (const Name& name : std::exchange(met, {})) {
        for (const Name& each : {name, both ? name.turned() : name}) {
            if (std::ranges::count(action.names, each) == 0) action.names.push_back(each);
        }
    }
}

}  // namespace

void Binder::bind_throw(const Action& action, BoundAction& bound, const Scope& scope) {
    const bool pool = action.kind == ThrowKind::pool;
    const auto one = [&](const char* name, bool required, const std::string& text, std::optional<Formula>& number) {
        const Key key{fmt::format("{}.{}", key_of(throw_keys, action.kind), name), Key(name).words};
        if (required && text.empty()) report(key, "It is missing. Give a number or a formula.");
        const auto [least, greatest] = key.words == "dice"
                                           ? std::pair(-most::value, pool ? most::pool_dice : most::added_pips / 2)
                                       : key.words == "sides" ? std::pair(2, most::sides)
                                       : key.words == "times" ? std::pair(-most::times, most::times)
                                                              : std::pair(-most::value, most::value);
        number = formula(key, text, scope, false, least, greatest);
    };
    each_number(action.kind, one, action.numbers, bound.numbers);
    const auto constant = [](const std::optional<Formula>& number) {
        return number ? number->constant() : std::nullopt;
    };
    const Key key{action.kind == ThrowKind::none ? "" : std::string(key_of(throw_keys, action.kind)), "dice"};
    const int dice = constant(bound.numbers.dice).value_or(0);
    if (dice < 0) report(key, "There cannot be fewer than none. Raise it.");
    if (!pool && dice * constant(bound.numbers.sides).value_or(2) > most::added_pips)
        report(key, fmt::format("Dice that are added up may have {} sides in all. Throw fewer.", most::added_pips));
    bound.modifiers = modifiers("modifiers", action.modifiers, scope);
    for (std::size_t place = 0; const Modifier& each : action.modifiers) {
        const bool lacks = action.kind == ThrowKind::none ||
                           (each.on == Changes::wound && action.numbers.wound_on.empty()) ||
                           (each.on == Changes::save && action.numbers.save_on.empty());
        if (lacks)
            report(Key::item("modifiers", "modifier", place), "It changes a throw that the action does not have.");
        ++place;
    }
}

BoundConsequence Binder::consequence(const Key& key, const Consequence& given, const Scope& scope, bool has_target) {
    BoundConsequence bound{effects(key / "unit", given.unit, scope, true, has_target),
                           effects(key / "target", given.target, scope, true, has_target), given.say,
                           key_from(given.say)};
    if (!has_target && given.target != Effects{})
        report(key / "target", "The action has no target. Give it a reach, or put these effects on the unit.");
    return bound;
}

void Binder::bind_row(const Key& key, const Action& action, const Row& row, BoundRow& bound, const Scope& scope) {
    const bool has_target = !action.reach.empty();
    bound.from = formula(key / "from", row.from, scope);
    bound.to = formula(key / "to", row.to, scope);
    bound.when = formula(key / "when", row.when, scope, true);
    const auto before = static_cast<std::ptrdiff_t>(met_.size());
    static_cast<BoundConsequence&>(bound) = consequence(key, row, scope, has_target);
    if (row.choose.size() == 1) report(key / "choose", "There is only one thing to choose. Add another.");
    limit(key / "choose", row.choose.size(), most::choices);
    for (const Consequence& choice : row.choose) {
        const Key own = Key::item(key.path + ".choose", key.words + ", choice", bound.choose.size());
        if (choice.say.empty()) report(own, "It has no name. Say what it is called.");
        bound.choose.push_back(consequence(own, choice, scope, has_target));
    }
    bound.needs_throw =
        std::any_of(met_.begin() + before, met_.end(), [](const Name& name) { return name.is_thrown(); });
    bound.again = row.again;
    bound.ends_turn = row.ends_turn;
    if (row.again && action.kind == ThrowKind::none) report(key / "again", "The action has no throw to make again.");
    if (row.ends_turn && book_.activation.phase.empty())
        report(key / "ends_turn", "These rules have no turns to end. Say who acts when, under [activation].");
    bound.span = joined(std::array{span_in_words(bound.from, bound.to),
                                   bound.when ? condition_in_words(row.when, *bound.when, scope) : ""},
                        ", if ");
    if (bound.span.empty()) bound.span = &row == action.result.data() ? "any" : "otherwise";
    if (bound.label.empty())
        bound.label = action.kind == ThrowKind::none ? "done" : bound.when ? bound.span : "score " + bound.span;
}

void Binder::bind_rows(const Action& action, BoundAction& bound, const Scope& scope) {
    if (action.result.empty()) report("result", "It has no row. Add one.");
    if (!limit({"result", "rows"}, action.result.size(), most::rows)) return;
    std::vector<std::pair<int, int>> spans;
    for (const Row& row : action.result) {
        const Key key = Key::item("result", "row", spans.size());
        BoundRow& own = bound.rows.emplace_back();
        bind_row(key, action, row, own, scope);
        // Where a bound is a formula, the earlier row takes a score that two of them claim.
        const auto from = row.from.empty() ? -most::value : own.from ? own.from->constant() : std::nullopt;
        const auto to = row.to.empty() ? most::value : own.to ? own.to->constant() : std::nullopt;
        if (from && to && *from > *to) report(key, fmt::format("It runs from {} down to {}. Swap them.", *from, *to));
        const std::pair span = from && to && row.when.empty() ? std::pair(*from, *to) : std::pair(1, 0);
        for (std::size_t earlier = 0; earlier < spans.size(); ++earlier) {
            const int least = std::max(span.first, spans[earlier].first);
            const int greatest = std::min(span.second, spans[earlier].second);
            if (least > greatest) continue;
            report(key, fmt::format("It overlaps row {}: both have a score of {}. Change where one begins or ends.",
                                    earlier + 1, least != -most::value ? least : std::min(greatest, 0)));
        }
        spans.push_back(span);
    }
}

void Binder::check_terms(const Action& action) {
    limit({"ask", "facts"}, action.ask.size(), most::facts);
    for (const Fact& fact : action.ask) {
        const Key key = Key("ask", "fact") / fact.key;
        const std::string word = word_for(fact.key);
        check_word(key, fact.key,
                   !is_formula_name(word) || std::ranges::count(common_clauses, word) > 0 ||
                       std::ranges::count(action.ask, word, [](const Fact& each) { return word_for(each.key); }) > 1);
        if (fact.question.empty()) report(key, "It has no question. Write what the desk should ask.");
    }
    const char* needs_target = action.kind == ThrowKind::opposed ? "An opposed throw needs an enemy"
                               : action.role == Role::fire || action.role == Role::melee
                                   ? "Fire and melee need a target"
                               : action.both           ? "Both cannot throw without an enemy"
                               : !action.joins.empty() ? "Friends can join only against an enemy"
                                                       : nullptr;
    if (action.reach.empty() && needs_target != nullptr)
        report("reach", fmt::format("{}. Give the action a reach: 0 for contact.", needs_target));
    if (action.both && action.kind == ThrowKind::none) report("both", "The action has no throw for both to make.");
    if (action.is_ordered() && action.by != TakenBy::active && !action.phase.empty() &&
        key_from(action.phase) == key_from(book_.activation.phase))
        report("by",
               "In this phase only the unit whose turn it is acts. Make this a reaction, or give it another phase.");
    if (action.must && action.by == TakenBy::call)
        report("must", "It is taken only when it is called for, so it cannot also be compulsory. Choose one.");
}

void Binder::bind_action(const Action& action) {
    const Scope scope(book_, &action);
    const bool any_phase = action.phase.empty() && !action.is_ordered();
    BoundAction& bound =
        bound_.actions.emplace_back(BoundAction{own_key(action.name), any_phase ? 0 : phase("phase", action.phase)});
    const auto shares_phase = [&](const Action& other) {
        return &other <= &action && other.is_ordered() && key_from(other.phase) == key_from(action.phase);
    };
    limit({"phase", "actions in its phase"},
          static_cast<std::size_t>(std::ranges::count_if(book_.actions, shares_phase)), most::actions_a_phase);
    check_terms(action);
    bound.reach = formula("reach", action.reach, scope, false, -most::value, limits::table_inches);
    bound.joins = formula("joins", action.joins, scope, false, 0, most::inches);
    met_.clear();
    bound.when = formula("when", action.when, scope);
    if (bound.when) bound.condition = condition_in_words(action.when, *bound.when, scope);
    note_names(bound, met_, false);
    std::vector<Name> needed = std::exchange(bound.names, {});
    bind_throw(action, bound, scope);
    note_names(bound, met_, action.is_two_sided());
    bind_rows(action, bound, scope);
    note_names(bound, met_, false);
    std::ranges::copy(bound.names, std::back_inserter(needed));
    for (const Name& name : needed) {
        if (name.is_seen() && std::ranges::count(bound.seen, name) == 0) bound.seen.push_back(name);
    }
    // A line's "cover yes" answers the first such question, which should be about the target.
    std::ranges::stable_sort(bound.seen, {}, [](const Name& name) {
        return std::pair(name.is, name.party == (name.is <= Name::Is::rear ? Party::unit : Party::target));
    });
}

}  // namespace adjutant::book
