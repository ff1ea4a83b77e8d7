#include "core/book/editing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/book/charts.h"
#include "core/book/scope.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

/// `stem`, or else `stem` with `joint` and the first number that makes it new.
template <class Parts, class NameOf = std::identity>
std::string unused(const Parts& parts, const std::string& stem, const char* joint, NameOf name_of = {}) {
    std::string name = stem;
    for (int number = 2; std::ranges::count(parts, name, name_of) > 0; ++number)
        name = fmt::format("{}{}{}", stem, joint, number);
    return name;
}

/// Calls `visit(list, name)` for the list of that part.
template <class AnyBook, class Visit>
void with_list(AnyBook& book, Part part, Visit visit) {
    if (part == Part::track) visit(book.tracks, &Track::key);
    if (part == Part::type) visit(book.types, &Type::key);
    if (part == Part::action) visit(book.actions, &Action::name);
    if (part == Part::deck) visit(book.decks, &Deck::name);
    if (part == Part::state) visit(book.states, &State::key);
    if (part == Part::chart) visit(book.charts, &Chart::key);
}

template <class Visit>
void each_effects(Action& action, const Visit& visit) {
    for (Row& row : action.result) {
        visit(row.unit);
        visit(row.target);
        for (Consequence& choice : row.choose) {
            visit(choice.unit);
            visit(choice.target);
        }
    }
}

template <class Visit>
void each_effects(Book& book, Visit visit) {
    for (Track& track : book.tracks) {
        visit(track.full);
        visit(track.empty);
    }
    for (Action& action : book.actions) each_effects(action, visit);
}

/// Changes one name wherever a formula has it.
struct Renaming {
    std::string old;
    std::string name;

    void operator()(std::string& formula) const {
        for (std::size_t at = 0; at < formula.size();) {
            std::size_t length = word_length(std::string_view(formula).substr(at));
            if (length > 0 && formula.compare(at, length, old) == 0)
                formula.replace(at, std::exchange(length, name.size()), name);
            at += std::max<std::size_t>(1, length);
        }
    }
    void operator()(Effects& effects) const {
        for (Amount& amount : effects.amounts) (*this)(amount.formula);
    }
    void operator()(Modifier& modifier) const { each({&modifier.when, &modifier.per, &modifier.by}); }
    void operator()(Action& action) const {
        each({&action.reach, &action.when, &action.joins});
        each_number(
            action.kind, [this](const char* /*key*/, bool /*required*/, std::string& text) { (*this)(text); },
            action.numbers);
        std::ranges::for_each(action.modifiers, *this);
        for (Row& row : action.result) each({&row.from, &row.to, &row.when});
        each_effects(action, *this);
    }
    void operator()(Book& book) const {
        (*this)(book.move);
        std::ranges::for_each(book.move_modifiers, *this);
        for (Track& track : book.tracks) {
            (*this)(track.full);
            (*this)(track.empty);
        }
        std::ranges::for_each(book.actions, *this);
        for (Chart& chart : book.charts) each({&chart.rows.by, &chart.columns.by});
        for (Deck& deck : book.decks) {
            for (Card& card : deck.cards) (*this)(card.who);
        }
    }
    void each(std::initializer_list<std::string*> formulas) const {
        for (std::string* formula : formulas) (*this)(*formula);
    }
};

/// In `unit.old`, `target.old` and `all.old`.
void rename_in_formulas(Book& book, const std::string& old, const std::string& name) {
    if (word_for(name).empty()) return;
    for (const std::string party : {"unit.", "target.", "all."})
        Renaming{party + word_for(old), party + word_for(name)}(book);
}

/// Of a track or a state.
void rename_in_effects(Book& book, const std::string& old, const std::string& name) {
    if (word_for(name).empty() || is_taken(old)) return;
    rename_in_formulas(book, old, name);
    each_effects(book, [&](Effects& effects) {
        for (Amount& amount : effects.amounts) {
            if (word_for(amount.of) == word_for(old)) amount.of = name;
        }
    });
}

/// A mention that is left blank means none, so it never follows a blank name.
void follow(std::string& mention, const std::string& old, const std::string& name) {
    if (!mention.empty() && !name.empty() && key_from(mention) == key_from(old)) mention = name;
}

/// Of a type, or of a state's value.
void rename_kind(Book& book, const std::string& old, const std::string& name) {
    const Scope scope(book, nullptr);
    const Scope::Entry* bare = scope.find(word_for(old));
    if (bare != nullptr && !bare->offered) Renaming{bare->text, "unit." + is_type_name(old)}(book);
    rename_in_formulas(book, is_type_name(old), is_type_name(name));
    for (Chart& chart : book.charts) {
        for (Chart::Axis* axis : {&chart.rows, &chart.columns}) {
            for (std::string& heading : axis->headings) follow(heading, old, name);
        }
    }
}

}  // namespace

Book blank_book() {
    return {.title = "Our rules",
            .phases = {"Move", "Fire", "Melee", "Morale"},
            .move_phase = "Move",
            .types = {{"infantry", Symbol::foot, 4, inches(6)}}};
}

std::size_t parts_in(const Book& book, Part part) {
    std::size_t count = 1;
    with_list(book, part, [&](const auto& list, auto /*name*/) { count = list.size(); });
    return count;
}

Place add_part(Book& book, Part part) {
    const std::string phase = book.phases.empty() ? "" : book.phases[std::min<std::size_t>(1, book.phases.size() - 1)];
    if (part == Part::track) book.tracks.push_back({.key = unused(book.tracks, "hits", " ", &Track::key), .most = 4});
    if (part == Part::type) {
        Type type{unused(book.types, "troops", " ", &Type::key), Symbol::foot, 4, inches(6)};
        for (const std::string& stat : stats_of(book)) type.stats.push_back({stat, 0});
        book.types.push_back(std::move(type));
    }
    if (part == Part::action) {
        book.actions.push_back({.name = unused(book.actions, "New action", " ", &Action::name),
                                .phase = phase,
                                .numbers = {.dice = "1", .sides = "6"},
                                .result = {{{"succeeds"}, "4"}}});
    }
    if (part == Part::state) {
        const std::string key = unused(book.states, "formation", " ", &State::key);
        book.states.push_back({key, book.states.empty() ? std::vector<std::string>{"line", "column"}
                                                        : std::vector{"not " + key, "in " + key}});
    }
    if (part == Part::chart) {
        book.charts.push_back({unused(book.charts, "factors", " ", &Chart::key)});
        for (const bool rows : {true, false})
            read_chart_by(book, book.charts.size() - 1, rows, rows ? "unit.type" : "target.type");
    }
    if (part == Part::deck)
        book.decks.push_back({unused(book.decks, "Events", " ", &Deck::name), phase, {{.title = "All quiet"}}});
    return {part, parts_in(book, part) - 1};
}

Place duplicate_part(Book& book, const Place& place) {
    with_list(book, place.part, [&](auto& list, auto name) {
        auto copy = list[place.index];
        copy.*name = unused(list, copy.*name, " ", name);
        list.push_back(std::move(copy));
    });
    return {place.part, parts_in(book, place.part) - 1};
}

Place remove_part(Book& book, const Place& place) {
    with_list(book, place.part,
              [&](auto& list, auto /*name*/) { list.erase(list.begin() + static_cast<std::ptrdiff_t>(place.index)); });
    const std::size_t left = parts_in(book, place.part);
    return left == 0 ? Place{} : Place{place.part, std::min(place.index, left - 1)};
}

Place move_part_up(Book& book, const Place& place) {
    if (place.index == 0) return place;
    with_list(book, place.part,
              [&](auto& list, auto /*name*/) { std::swap(list[place.index - 1], list[place.index]); });
    return {place.part, place.index - 1};
}

void add_phase(Book& book) {
    book.phases.push_back(unused(book.phases, "New phase", " "));
}

void add_stat(Book& book) {
    const std::string name = unused(stats_of(book), "skill", " ");
    for (Type& type : book.types) type.stats.push_back({name, 0});
}

void remove_stat(Book& book, const std::string& name) {
    for (Type& type : book.types) std::erase_if(type.stats, [&](const Stat& stat) { return stat.name == name; });
}

void set_stat(Type& type, const std::string& name, double value) {
    auto stat = std::ranges::find(type.stats, name, &Stat::name);
    if (stat == type.stats.end()) stat = type.stats.insert(stat, {name});
    stat->value = value;
}

void change_throw(Action& action, ThrowKind kind) {
    const Numbers<std::string> was = std::exchange(action.numbers, {});
    action.kind = kind;
    action.reroll = Reroll::none;
    action.natural = action.odd = action.both = false;
    if (kind == ThrowKind::none) {
        if (action.result.size() == 1) action.result[0].from = action.result[0].to = {};
        return;
    }
    const bool pool = kind == ThrowKind::pool;
    action.numbers = {.dice = was.dice.empty() ? "1" : was.dice,
                      .sides = was.sides.empty() ? "6" : was.sides,
                      .hit_on = pool ? "4" : "",
                      .add = pool ? "" : was.add};
    if (kind == ThrowKind::opposed && action.reach.empty()) action.reach = "0";
    // A new action's one row would be out of a single die's reach.
    if (pool && action.result.size() == 1 && action.result[0].from == "4") action.result[0].from = "1";
}

void add_fact(Action& action) {
    action.ask.push_back({unused(action.ask, "general", " ", &Fact::key), "Is a general with it?"});
}

void add_row(Action& action) {
    Row row;
    if (!action.result.empty() && action.result.back().when.empty() && action.kind != ThrowKind::none) {
        Row& last = action.result.back();
        if (last.to.empty()) last.to = last.from.empty() ? "0" : last.from;
        const std::optional<double> top = printed_number(last.to);
        row.from = top ? std::to_string(rounded_down(*top) + 1) : last.to + " + 1";
    }
    action.result.push_back(std::move(row));
}

void rename_phase(Book& book, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(book.phases[index], name);
    follow(book.move_phase, old, name);
    follow(book.activation.phase, old, name);
    for (Track& track : book.tracks) follow(track.clears, old, name);
    for (Action& action : book.actions) follow(action.phase, old, name);
    for (Deck& deck : book.decks) follow(deck.phase, old, name);
}

void rename_track(Book& book, std::size_t index, const std::string& key) {
    rename_in_effects(book, std::exchange(book.tracks[index].key, key), key);
}

void rename_state(Book& book, std::size_t index, const std::string& key) {
    rename_in_effects(book, std::exchange(book.states[index].key, key), key);
}

void rename_value(Book& book, std::size_t state, std::size_t index, const std::string& name) {
    const std::string old = book.states[state].values[index];
    rename_kind(book, old, name);
    book.states[state].values[index] = name;
    each_effects(book, [&](Effects& effects) {
        for (Amount& amount : effects.amounts) {
            if (word_for(amount.of) == word_for(book.states[state].key)) follow(amount.formula, old, name);
        }
    });
}

void rename_chart(Book& book, std::size_t index, const std::string& key) {
    Renaming{"chart." + word_for(std::exchange(book.charts[index].key, key)), "chart." + word_for(key)}(book);
}

void rename_type(Book& book, std::size_t index, const std::string& key) {
    rename_kind(book, book.types[index].key, key);
    book.types[index].key = key;
}

void rename_stat(Book& book, const std::string& old, const std::string& name) {
    rename_in_formulas(book, old, name);
    for (Type& type : book.types) {
        for (Stat& stat : type.stats) {
            if (stat.name == old) stat.name = name;
        }
    }
}

void rename_action(Book& book, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(book.actions[index].name, name);
    each_effects(book, [&](Effects& effects) { follow(effects.then, old, name); });
    for (Deck& deck : book.decks) {
        for (Card& card : deck.cards) follow(card.action, old, name);
    }
}

void rename_fact(Action& action, std::size_t index, const std::string& key) {
    const std::string old = std::exchange(action.ask[index].key, key);
    if (is_formula_name(word_for(key))) Renaming{word_for(old), word_for(key)}(action);
}

}  // namespace adjutant::book
