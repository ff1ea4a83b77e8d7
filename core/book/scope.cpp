#include "core/book/scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

using Is = Name::Is;

std::string with_spaces(std::string word) {
    std::ranges::replace(word, '_', ' ');
    return word;
}

/// What the map can say of a unit.
struct Circumstance {
    const char* key;
    Is is;
    const char* caption;  ///< After "it" if it is a yes or a no, and else after "its".
    bool is_flag = true;
    bool bare = true;  ///< The unit's own needs no "unit." before it.
};

constexpr auto circumstances = std::to_array<Circumstance>({
    {"cover", Is::cover, "is in cover", true, false},
    {"moved", Is::moved, "has moved", true, false},
    {"charged", Is::charged, "has charged", true, false},
    {"engaged", Is::engaged, "is in contact", true, false},
    {"uphill", Is::uphill, "is uphill"},
    {"rough", Is::rough, "is in rough ground"},
    {"second_rank", Is::second_rank, "has a second rank"},
    {"overlaps", Is::overlaps, "overlaps", false},
    {"supports", Is::supports, "supports", false},
    {"leader_distance", Is::leader_distance, "distance from a leader", false},
});

/// The type or the state that `by` names.
std::optional<Name> named_axis(const Book& book, std::string_view by) {
    for (const Party party : {Party::unit, Party::target}) {
        const std::string whose = party == Party::unit ? "unit." : "target.";
        if (by == whose + "type") return Name(Is::type, party);
        for (std::size_t state = 0; state < book.states.size(); ++state) {
            if (lowered(by) == lowered(whose + word_for(book.states[state].key))) return Name(Is::state, party, state);
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> stats_of(const Book& book) {
    std::vector<std::string> stats;
    for (const Type& type : book.types) {
        for (const Stat& stat : type.stats) {
            if (std::ranges::count(stats, stat.name) == 0) stats.push_back(stat.name);
        }
    }
    return stats;
}

std::string label_of(const Track& track) {
    return track.label.empty() ? capitalized(with_spaces(track.key)) : track.label;
}

std::string is_type_name(std::string_view type_key) {
    std::string name = "is_" + key_from(type_key);
    std::ranges::replace(name, '-', '_');
    return name;
}

std::string word_for(std::string_view name) {
    if (is_formula_name(name)) return std::string(name);
    std::string word = key_from(name);
    std::ranges::replace(word, '-', '_');
    return word;
}

bool is_taken(std::string_view word) {
    return from_key<Does>(amount_keys, word).value_or(Does::move) < Does::move || word == "leaves" || word == "then";
}

std::string chart_name(const std::string& words) {
    return lowered(words).ends_with("chart") || lowered(words).ends_with("table") ? words : words + " chart";
}

std::vector<std::string> named_headings(const Book& book, std::string_view by) {
    const std::optional<Name> name = named_axis(book, by);
    std::vector<std::string> headings;
    if (name && name->is == Is::state) return book.states[name->index].values;
    if (name) std::ranges::transform(book.types, std::back_inserter(headings), &Type::key);
    return headings;
}

std::optional<std::size_t> Lookup::Axis::place_of(double value) const {
    constexpr double hair = 1e-9;
    const bool by_name = by.mentions(Is::type) || by.mentions(Is::state);
    const auto after = by_name ? std::ranges::find(headings, value) : std::ranges::upper_bound(headings, value + hair);
    if (after == (by_name ? headings.end() : headings.begin())) return std::nullopt;
    return static_cast<std::size_t>(after - headings.begin()) - (by_name ? 0 : 1);
}

std::optional<int> Formula::constant() const {
    const std::optional<double> value = names.empty() ? expression.value({}) : std::nullopt;
    return value ? std::optional(rounded_down(*value)) : std::nullopt;
}

Scope::Scope(const Book& book, const Action* action)
    : book_(book), action_(action), has_target_(action != nullptr && !action->reach.empty()) {
    if (action != nullptr) {
        for (std::size_t i = 0; i < action->ask.size(); ++i) {
            const Fact& fact = action->ask[i];
            add({word_for(fact.key),
                 {Is::fact, Party::unit, i},
                 with_spaces(fact.key),
                 with_spaces(fact.key),
                 fact.most == 1});
        }
        add({"score", {Is::score}, "score", "the score"});
        const bool pool = action->kind == ThrowKind::pool;
        add({"own",
             {Is::own},
             pool ? "attacker's hits" : "its total",
             pool ? "the attacker's hits" : "its total",
             false,
             action->is_two_sided()});
        if (action->is_two_sided())
            add({"theirs",
                 {Is::theirs},
                 pool ? "defender's hits" : "enemy's total",
                 pool ? "the defender's hits" : "the enemy's total"});
        if (pool) {
            const std::string tops = printed_number(action->numbers.sides) ? action->numbers.sides + 's' : "top faces";
            add({"tops", {Is::tops}, tops, "the number of " + tops});
            add({"ones", {Is::ones}, "1s", "the number of 1s"});
        }
        add({"distance", {Is::distance}, "distance", "the distance"});
        add({"cover",
             {Is::cover, has_target_ ? Party::target : Party::unit},
             "cover",
             has_target_ ? "the target is in cover" : "it is in cover",
             true});
    }
    if (has_target_) {
        add({"flank", {Is::flank, Party::target}, "flank", "it is on the target's flank or rear", true});
        add({"rear", {Is::rear, Party::target}, "rear", "it is on the target's rear", true});
    }
    add_party(Party::unit);
    if (has_target_) add_party(Party::target);
    for (std::size_t i = 0; i < book.charts.size(); ++i) {
        const std::string words = chart_name(with_spaces(book.charts[i].key));
        add({"chart." + word_for(book.charts[i].key), {Is::chart, Party::unit, i}, words, "the " + words});
    }
    add({"bound", {Is::bound}, "bound", "the bound"});
    add({"active", {Is::active}, "active", "it is on the active side", true});
    // "+2 if infantry".
    for (Entry entry : std::vector(entries_)) {
        if (!entry.text.starts_with("unit.is_")) continue;
        entry.text.erase(0, std::string_view("unit.is_").size());
        entry.offered = false;
        add(std::move(entry));
    }
}

/// Of two that are spelt alike, the first is meant.
void Scope::add(Entry entry) {
    if (std::ranges::count(entries_, entry.text, &Entry::text) > 0) return;
    entry.offered = entry.offered && std::ranges::count(entries_, entry.name, &Entry::name) == 0;
    entries_.push_back(std::move(entry));
}

void Scope::add_party(Party party) {
    const bool own = party == Party::unit;
    const std::string whose = own ? "unit." : "target.";
    const auto flag = [&](const std::string& key, Name name, const std::string& caption) {
        add({whose + key, name, (own ? "" : "target ") + with_spaces(key), (own ? "it " : "the target ") + caption,
             true});
    };
    const auto number = [&](const std::string& key, Name name, std::string caption = {}) {
        if (caption.empty()) caption = lowered(with_spaces(key));
        add({whose + word_for(key), name, (own ? "" : "target's ") + with_spaces(key),
             (own ? "its " : "the target's ") + caption});
        name.all = true;
        if (own && !name.is_seen() && action_ != nullptr && !action_->joins.empty())
            add({"all." + word_for(key), name, "party's " + with_spaces(key), "its party's " + caption});
    };
    number("stands", {Is::stands, party});
    for (std::size_t i = 0; i < book_.tracks.size(); ++i)
        number(book_.tracks[i].key, {Is::track, party, i}, lowered(label_of(book_.tracks[i])));
    const std::vector<std::string> stats = stats_of(book_);
    for (std::size_t i = 0; i < stats.size(); ++i) number(stats[i], {Is::stat, party, i});
    number("lost", {Is::lost, party}, "stands lost");
    number("in_zone", {Is::in_zone, party}, "stands in the zone");
    number("move", {Is::move, party});
    number("grade", {Is::grade, party});
    if (!book_.activation.phase.empty()) flag("activated", {Is::activated, party}, "has had its turn");
    for (const Circumstance& each : circumstances) {
        const Name name(each.is, party);
        if (own && each.bare)
            add({each.key, name, with_spaces(each.key), (each.is_flag ? "it " : "its ") + std::string(each.caption),
                 each.is_flag});
        each.is_flag ? flag(each.key, name, each.caption) : number(each.key, name, each.caption);
    }
    for (std::size_t i = 0; i < book_.types.size(); ++i)
        flag(is_type_name(book_.types[i].key), {Is::of_type, party, i}, "is " + with_spaces(book_.types[i].key));
    for (std::size_t i = 0; i < book_.states.size(); ++i) {
        for (Name name(Is::in_state, party, i); const std::string& value : book_.states[i].values) {
            flag(is_type_name(value), name,
                 (lowered(book_.states[i].key) == "formation" ? "is in " : "is ") + with_spaces(value));
            ++name.value;
        }
    }
}

const Scope::Entry* Scope::find(std::string_view text) const {
    auto entry = std::ranges::find(entries_, text, &Entry::text);
    if (entry == entries_.end())
        entry = std::ranges::find(entries_, lowered(text), [](const Entry& each) { return lowered(each.text); });
    return entry == entries_.end() ? nullptr : &*entry;
}

std::vector<std::string> Scope::names() const {
    std::vector<std::string> names;
    std::ranges::transform(entries_, std::back_inserter(names), &Entry::text);
    return names;
}

void Scope::refuse(const std::string& text) const {
    if ((text.starts_with("target.") || text == "flank" || text == "rear") && !has_target_) {
        throw InputError(fmt::format("It names \"{}\", and there is no target. {}", excerpt(text),
                                     action_ == nullptr ? "Name only the unit." : "Give the action a reach."));
    }
    const char* lacks = text.starts_with("all.") && (action_ == nullptr || action_->joins.empty())
                            ? "an action that friends may join"
                        : text == "theirs"                 ? "a throw that both sides make"
                        : text == "tops" || text == "ones" ? "a pool"
                                                           : nullptr;
    if (lacks != nullptr) throw InputError(fmt::format("\"{}\" is only for {}.", excerpt(text), lacks));
    const std::string own = "unit." + text;
    throw InputError(fmt::format("\"{}\" is not a name that it can use. Did you mean \"{}\"?", excerpt(text),
                                 find(own) != nullptr ? own : nearest_word(text, names())));
}

Lookup::Axis Scope::axis_of(const Chart::Axis& axis, bool has_score) const {
    const std::optional<Name> name = named_axis(book_, axis.by);
    if (name && name->party == Party::target && !has_target_) refuse(axis.by);
    Lookup::Axis bound{name ? Phrasing{Expression("it"), {*name}, {axis.by}, 1, {}, {*name}}
                            : phrasing_of(Expression(axis.by), has_score, true)};
    const std::vector<std::string> known = named_headings(book_, axis.by);
    for (const std::string& heading : axis.headings) {
        const auto place = std::ranges::find(known, key_from(heading), key_from) - known.begin();
        bound.headings.push_back(name ? static_cast<double>(place) : printed_number(heading).value_or(0));
    }
    return bound;
}

Phrasing Scope::phrasing_of(Expression expression, bool has_score, bool in_chart) const {
    Phrasing phrasing{std::move(expression)};
    for (const std::string& text : phrasing.expression.names()) {
        const Entry* entry = find(text);
        if (!has_score && (entry != nullptr ? entry->name.is_thrown() : text == "score"))
            throw InputError("The score is not known here. Only the effects of a result may name it, or its \"when\".");
        if (entry == nullptr) refuse(text);
        phrasing.names.push_back(entry->name);
        phrasing.words.push_back(entry->words);
        if (entry->name.is != Is::chart) {
            phrasing.needs.push_back(entry->name);
            continue;
        }
        if (in_chart) throw InputError("One chart cannot be read by another.");
        const Chart& chart = book_.charts[std::exchange(phrasing.names.back().index, phrasing.charts.size())];
        Lookup lookup;
        try {
            lookup.axes.push_back(axis_of(chart.rows, has_score));
            if (!chart.columns.by.empty()) lookup.axes.push_back(axis_of(chart.columns, has_score));
        } catch (const InputError& error) {
            throw InputError(fmt::format("It reads the chart \"{}\": {}", excerpt(chart.key), error.what()));
        }
        for (const Lookup::Axis& axis : lookup.axes)
            std::ranges::copy(axis.by.needs, std::back_inserter(phrasing.needs));
        for (const std::vector<std::string>& row : chart.cells) {
            lookup.cells.emplace_back();
            for (const std::string& cell : row) lookup.cells.back().push_back(printed_number(cell).value_or(0));
        }
        phrasing.charts.push_back(std::make_shared<const Lookup>(std::move(lookup)));
    }
    return phrasing;
}

Formula Scope::bind(const std::string& text, const std::string& where, bool has_score, int least, int greatest) const {
    Formula formula{phrasing_of(Expression(text), has_score), {}, least, greatest};
    const std::string range = least == -most::value && greatest != most::value
                                  ? fmt::format("{} at most", greatest)
                                  : fmt::format("from {} to {}", least, greatest);
    if (formula.names.empty()) {
        const std::optional<int> value = formula.constant();
        if (!value) throw InputError("It divides by zero. Change it.");
        if (*value < least || *value > greatest) throw InputError(fmt::format("It must be {}.", range));
    }
    for (Expression::Term& term : formula.expression.terms()) {
        formula.terms.push_back(phrasing_of(std::move(term.expression), has_score));
        formula.terms.back().sign = term.sign;
    }
    formula.complaint = fmt::format("{}: \"{}\" divides by zero here, or is not {} as it must be. Mend the rule book.",
                                    where, text, range);
    return formula;
}

}  // namespace adjutant::book
