#include "core/rules/club/throwing.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "core/engine/rule_fault.h"

namespace adjutant::club {
namespace {

constexpr int no_end = std::numeric_limits<int>::max();

std::vector<Throwing::Band> bands_for(const Scene& scene, const BoundAction& action) {
    std::vector<std::pair<int, int>> spans;
    std::vector<int> ends{no_end};
    for (const book::BoundRow& row : action.rows) {
        const int from = scene.sure(row.from, -no_end);
        spans.emplace_back(from, scene.sure(row.to, no_end));
        if (row.from) ends.push_back(from - 1);
        ends.push_back(spans.back().second);
    }
    std::ranges::sort(ends);
    std::vector<Throwing::Band> bands;
    for (const int end : ends) {
        const auto span =
            std::ranges::find_if(spans, [end](auto each) { return each.first <= end && end <= each.second; });
        const auto row =
            span == spans.end() ? std::nullopt : std::optional(static_cast<std::size_t>(span - spans.begin()));
        if (bands.empty() || bands.back().row != row) bands.emplace_back();
        bands.back() = {end, row};
    }
    return bands;
}

bool needs_the_score(const book::BoundRow& row) {
    const auto names_it = [](const book::BoundAmount& amount) { return amount.formula.mentions(Name::Is::score); };
    return std::ranges::any_of(row.unit.amounts, names_it) || std::ranges::any_of(row.target.amounts, names_it);
}

Sum::Hand hand_for(const Scene& scene, BookAction which) {
    const auto& numbers = scene.rules.actions[which].numbers;
    const Sum::Hand hand{std::max(0, scene.sure(*numbers.dice)), scene.sure(*numbers.sides),
                         scene.sure(numbers.times, 1), scene.sure(numbers.add, 0)};
    if (hand.dice * hand.sides <= book::most::added_pips) return hand;
    throw RuleFault(
        fmt::format("Action \"{}\" calls for {}d{}, and dice that are added up may have {} sides in all. Mend "
                    "the rule book.",
                    scene.rules.book.actions[which].name, hand.dice, hand.sides, book::most::added_pips));
}

Pool saves_against(const Throwing& throwing, int hits) {
    return {hits, throwing.pool->sides, *throwing.save_on, true, true};
}

std::vector<Share> shares_of(const Throwing& throwing) {
    std::map<int, double> chances;
    std::vector<Branch> branches;
    std::vector<Branch> saves{{{}, 1}};
    list_branches(throwing.pool ? Throw(*throwing.pool) : Throw(throwing.sum), branches);
    for (const Branch& branch : branches) {
        const int score = throwing.pool ? branch.outcome.first : score_of(throwing.sum, branch.outcome);
        if (throwing.save_on) list_branches(saves_against(throwing, score), saves);
        for (const Branch& saved : saves) chances[score - saved.outcome.first] += branch.chance * saved.chance;
    }
    std::vector<Share> shares;
    shares.reserve(chances.size());
    for (const auto& [score, chance] : chances) shares.push_back({score, chance});
    return shares;
}

std::string figure(double value) {
    return fmt::format("{}{:g}", value < 0 ? "−" : "", std::abs(std::round(value * 100) / 100));
}

/// "stands 3 × fire 2".
std::string with_values(const Scene& scene, const book::Phrasing& term) {
    if (term.expression.is_one_name()) return term.words[0];
    if (term.names.empty()) return "Base";
    std::vector<std::string> words = term.words;
    for (std::size_t i = 0; i < words.size(); ++i) words[i] += ' ' + figure(scene.value(term.names[i]));
    return term.expression.in_words(words);
}

void show_formula(Narrator& narrator, const Scene& scene, const Formula& formula, const std::string& title) {
    const auto show = [&](std::string_view label, std::string_view value, bool total) {
        narrator.work({"{}", label}, {"{}", value}, total);
    };
    const std::string total = figure(scene.sure(formula));
    if (formula.expression.is_one_name()) return show(fmt::format("{} ({})", title, formula.words[0]), total, true);
    for (bool first = true; const book::Phrasing& term : formula.terms) {
        const double value = term.sign * scene.exact(term).value_or(0);
        if (value != 0 || first) show(with_values(scene, term), (first || value < 0 ? "" : "+") + figure(value), false);
        first = false;
    }
    show(title, total, true);
}

}  // namespace

std::size_t Throwing::band_of(int score) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(bands, score, {}, &Band::up_to) - bands.begin());
}

Throwing throwing_for(const Scene& scene, BookAction which) {
    const book::Action& written = scene.rules.book.actions[which];
    const BoundAction& action = scene.rules.actions[which];
    const UnitId unit = scene.unit.id;
    const std::string_view name = written.name;
    const char* word = written.kind == book::ThrowKind::pool ? "hits"
                       : written.role == Role::morale        ? "test"
                       : written.role == Role::rally         ? "rally"
                                                             : "throw";
    Throwing throwing{.why = {{word, unit},
                              scene.unit.side,
                              scene.target != nullptr ? Phrase{"{}: {} against {}", name, unit, scene.target->id}
                                                      : Phrase{"{}, for {}", name, unit},
                              unit},
                      .bands = bands_for(scene, action)};
    if (written.kind == book::ThrowKind::pool) {
        const auto& numbers = action.numbers;
        throwing.pool = {std::max(0, scene.sure(*numbers.dice)), scene.sure(*numbers.sides),
                         scene.sure(*numbers.hit_on), true};
        if (const int save_on = scene.sure(numbers.save_on, no_end); save_on <= throwing.pool->sides)
            throwing.save_on = save_on;
        if (scene.target != nullptr) throwing.saver = scene.target->id;
        return throwing;
    }
    throwing.sum.own = hand_for(scene, which);
    if (written.kind == book::ThrowKind::opposed) throwing.sum.enemy = hand_for(scene.turned_round(), which);
    for (const Throwing::Band& band : throwing.bands) {
        const book::BoundRow* row = band.row ? &action.rows[*band.row] : nullptr;
        throwing.sum.lines.push_back({band.up_to, row != nullptr ? row->label : std::string_view("no effect"), "",
                                      row == nullptr || !needs_the_score(*row)});
    }
    return throwing;
}

int throw_for_score(Chance& chance, const Throwing& throwing) {
    if (!throwing.pool) return score_of(throwing.sum, chance.resolve(throwing.why, throwing.sum));
    const int hits = chance.hits(throwing.why, *throwing.pool);
    if (!throwing.save_on) return hits;
    const UnitId saver = throwing.saver.value_or(*throwing.why.unit);
    const Side side = throwing.saver ? enemy_of(throwing.why.side) : throwing.why.side;
    return hits -
           chance.hits({{"saves", saver}, side, {"{} throws to save", saver}, saver}, saves_against(throwing, hits));
}

std::shared_ptr<const std::vector<Share>> spread_of(const Throwing& throwing) {
    // The computer weighs the same few throws again and again.
    constexpr std::size_t most_kept = 500;
    using Key = std::tuple<int, int, int, std::optional<int>, Sum::Hand, std::optional<Sum::Hand>>;
    thread_local std::map<Key, std::shared_ptr<const std::vector<Share>>> kept;
    if (kept.size() == most_kept) kept.clear();
    const Pool pool = throwing.pool.value_or(Pool{-1});
    auto& shares = kept[{pool.dice, pool.sides, pool.hits_on, throwing.save_on, throwing.sum.own, throwing.sum.enemy}];
    if (!shares) shares = std::make_shared<const std::vector<Share>>(shares_of(throwing));
    return shares;
}

void show_working(Step& step, const Scene& scene, BookAction which) {
    static const std::map<std::string_view, const char*> titles{{"dice", "dice"},        {"sides", "sides"},
                                                                {"hit_on", "hits on"},   {"save_on", "saves on"},
                                                                {"times", "multiplier"}, {"add", "added"}};
    const book::ThrowKind kind = scene.rules.book.actions[which].kind;
    const auto show_side = [&](const Scene& side, const std::string& whose) {
        const auto show = [&](const char* key, bool /*required*/, const std::optional<Formula>& formula) {
            if (formula && !formula->names.empty())
                show_formula(*step.narrator(), side, *formula, whose + titles.at(key));
        };
        book::each_number(kind, show, scene.rules.actions[which].numbers);
    };
    if (kind != book::ThrowKind::opposed) return show_side(scene, "");
    show_side(scene, scene.battle[scene.unit.side].name + ": ");
    show_side(scene.turned_round(), scene.battle[scene.target->side].name + ": ");
}

}  // namespace adjutant::club
