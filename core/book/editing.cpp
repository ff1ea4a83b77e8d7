#include "core/book/editing.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/book/scope.h"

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
}

template <class Visit>
void each_effects(Book& book, Visit visit) {
    for (Track& track : book.tracks) {
        visit(track.full);
        visit(track.empty);
    }
    for (Action& action : book.actions) {
        for (Row& row : action.result) {
            visit(row.unit);
            visit(row.target);
        }
    }
}

void replace_name(std::string& formula, const std::string& old, const std::string& name) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    for (std::size_t at = formula.find_first_of(letters); at != std::string::npos;) {
        std::size_t length = std::min(formula.find_first_not_of(letters, at), formula.size()) - at;
        if (formula.compare(at, length, old) == 0) formula.replace(at, std::exchange(length, name.size()), name);
        at = formula.find_first_of(letters, at + length);
    }
}

void replace_name(Effects& effects, const std::string& old, const std::string& name) {
    for (Amount& amount : effects.amounts) replace_name(amount.formula, old, name);
}

void replace_name(Action& action, const std::string& old, const std::string& name) {
    Numbers<std::string>& numbers = action.numbers;
    for (std::string* formula : {&action.reach, &action.when, &numbers.dice, &numbers.sides, &numbers.hit_on,
                                 &numbers.save_on, &numbers.times, &numbers.add})
        replace_name(*formula, old, name);
    for (Row& row : action.result) {
        replace_name(row.from, old, name);
        replace_name(row.to, old, name);
        replace_name(row.unit, old, name);
        replace_name(row.target, old, name);
    }
}

/// In `unit.old` and `target.old`.
void rename_in_formulas(Book& book, const std::string& old, const std::string& name) {
    for (const std::string party : {"unit.", "target."}) {
        const auto replace = [&](auto& within) { replace_name(within, party + old, party + name); };
        replace(book.move);
        for (Track& track : book.tracks) {
            replace(track.full);
            replace(track.empty);
        }
        std::ranges::for_each(book.actions, replace);
        for (Deck& deck : book.decks) {
            for (Card& card : deck.cards) replace(card.who);
        }
    }
}

/// A mention that is left blank means none, so it never follows a blank name.
void follow(std::string& mention, const std::string& old, const std::string& name) {
    if (!mention.empty() && !name.empty() && key_from(mention) == key_from(old)) mention = name;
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
    if (part == Part::track) book.tracks.push_back({.key = unused(book.tracks, "hits", "_", &Track::key), .most = 4});
    if (part == Part::type) {
        Type type{unused(book.types, "troops", " ", &Type::key), Symbol::foot, 4, inches(6)};
        for (const std::string& stat : stats_of(book)) type.stats.push_back({stat, 0});
        book.types.push_back(std::move(type));
    }
    if (part == Part::action) {
        book.actions.push_back({.name = unused(book.actions, "New action", " ", &Action::name),
                                .phase = phase,
                                .numbers = {.dice = "1", .sides = "6"},
                                .result = {{.from = "4", .say = "succeeds"}}});
    }
    if (part == Part::deck)
        book.decks.push_back({unused(book.decks, "Events", " ", &Deck::name), phase, {{.title = "All quiet"}}});
    return {part, parts_in(book, part) - 1};
}

Place duplicate_part(Book& book, const Place& place) {
    with_list(book, place.part, [&](auto& list, auto name) {
        auto copy = list[place.index];
        copy.*name = unused(list, copy.*name, place.part == Part::track ? "_" : " ", name);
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
    const std::string name = unused(stats_of(book), "skill", "_");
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

void add_fact(Action& action) {
    action.ask.push_back({unused(action.ask, "general", "_", &Fact::key), "Is a general with it?"});
}

void add_row(Action& action) {
    Row row;
    if (!action.result.empty()) {
        Row& last = action.result.back();
        if (last.to.empty()) last.to = last.from.empty() ? "0" : last.from;
        int top = 0;
        const char* const end = last.to.data() + last.to.size();
        const bool plain = std::from_chars(last.to.data(), end, top).ptr == end && std::abs(top) < most::value;
        row.from = plain ? std::to_string(top + 1) : last.to + " + 1";
    }
    action.result.push_back(std::move(row));
}

void rename_phase(Book& book, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(book.phases[index], name);
    follow(book.move_phase, old, name);
    for (Track& track : book.tracks) follow(track.clears, old, name);
    for (Action& action : book.actions) follow(action.phase, old, name);
    for (Deck& deck : book.decks) follow(deck.phase, old, name);
}

void rename_track(Book& book, std::size_t index, const std::string& key) {
    const std::string old = std::exchange(book.tracks[index].key, key);
    if (!is_formula_name(key) || is_taken(old)) return;
    rename_in_formulas(book, old, key);
    each_effects(book, [&](Effects& effects) {
        for (Amount& amount : effects.amounts) {
            if (amount.of == old) amount.of = key;
        }
    });
}

void rename_type(Book& book, std::size_t index, const std::string& key) {
    rename_in_formulas(book, is_type_name(book.types[index].key), is_type_name(key));
    book.types[index].key = key;
}

void rename_stat(Book& book, const std::string& old, const std::string& name) {
    if (is_formula_name(name)) rename_in_formulas(book, old, name);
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
    if (is_formula_name(key)) replace_name(action, old, key);
}

}  // namespace adjutant::book
