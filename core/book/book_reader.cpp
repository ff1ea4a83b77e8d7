// Reads a rule book from its TOML.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/book/book_file.h"
#include "core/book/bound_book.h"
#include "core/model/resources.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::book {
namespace {

constexpr auto built_in_keys = std::to_array<std::string_view>(
    {"pike-and-shot", "desert-column", "spear-and-standard", "powder-and-drum", "hedgerow-patrol"});

std::string formula_in(const TomlValue& value) {
    if (value.node().is_string()) return value.name();
    if (value.node().is_boolean()) return value.flag() ? "1" : "0";
    const auto number = value.node().is_number() ? value.node().value<double>() : std::nullopt;
    if (!number || !(std::abs(*number) <= most::value))
        value.must_be(fmt::format("a number from -{0} to {0}, or a formula in quotes", most::value));
    return fmt::format("{}", std::round(*number * 1000) / 1000);
}

std::string formula_at(const TomlValue& table, std::string_view key) {
    const std::optional<TomlValue> value = table.find(key);
    return value ? formula_in(*value) : "";
}

Length length_in(const TomlValue& value) {
    const double printed = printed_number(value.node().value_or(std::string_view())).value_or(-1);
    return printed >= 0 && printed <= most::inches ? Measure().length(printed) : value.length({}, inches(most::inches));
}

template <class Enum, std::size_t N>
Enum word_at(const TomlValue& table, std::string_view key, const std::array<std::string_view, N>& words) {
    const std::optional<TomlValue> value = table.find(key);
    return static_cast<Enum>(value ? value->choice(words) : 0);
}

Effects effects_at(const TomlValue& table, std::string_view key) {
    Effects effects;
    const std::optional<TomlValue> value = table.find(key);
    for (const TomlValue& entry : value ? value->entries() : std::vector<TomlValue>()) {
        if (entry.key() == "leaves") {
            effects.leaves = entry.flag();
        } else if (entry.key() == "then") {
            effects.then = entry.name();
        } else {
            effects.amounts.push_back({std::string(entry.key()), formula_in(entry)});
        }
    }
    return effects;
}

/// The same table, which messages call a `noun` and not by its own key.
TomlValue as_a(const TomlValue& table, std::string_view noun) {
    return {table.node(), noun, table.source()};
}

void read_track(const TomlValue& entry, Track& track) {
    const TomlValue table = as_a(entry, "track");
    track.key = entry.key();
    table.allow({"most", "label", "start", "of", "clears", "full", "empty"});
    track.most = table["most"].number(1, most::boxes);
    track.label = table.name_at("label");
    track.start = table.number_at("start", 0, most::boxes).value_or(0);
    track.of = word_at<Keeper>(table, "of", keeper_keys);
    track.clears = table.name_at("clears");
    track.full = effects_at(table, "full");
    track.empty = effects_at(table, "empty");
}

void read_type(const TomlValue& entry, Type& type) {
    const TomlValue table = as_a(entry, "type");
    type.key = entry.key();
    if (const auto stats = table.find("stats")) type.stats = stats->stats();
    table.allow({"symbol", "stands", "move", "stats", "leader"});
    type.leader = table.flag_at("leader");
    type.symbol = static_cast<Symbol>(table["symbol"].choice(symbol_keys));
    type.stands = table["stands"].number(1, limits::stands);
    type.move = length_in(table["move"]);
}

void read_state(const TomlValue& entry, State& state) {
    const TomlValue table = as_a(entry, "state");
    state.key = entry.key();
    table.allow({"values"});
    for (const TomlValue& value : table["values"].list(most::values, R"(["line", "column"])"))
        state.values.push_back(value.name());
}

void read_chart(const TomlValue& entry, Chart& chart) {
    const TomlValue table = as_a(entry, "chart");
    chart.key = entry.key();
    table.allow({"row", "column", "rows", "columns", "cells"});
    const auto texts = [](const std::vector<TomlValue>& values) {
        std::vector<std::string> all;
        std::ranges::transform(values, std::back_inserter(all), formula_in);
        return all;
    };
    chart.rows = {formula_at(table, "row"), texts(table["rows"].list(most::headings, "[0, 6, 12]"))};
    chart.columns = {formula_at(table, "column"), texts(table.list_at("columns", most::headings, "[0, 6, 12]"))};
    for (const TomlValue& row : table["cells"].list(most::headings, "[[1, 2], [3, 4]]"))
        chart.cells.push_back(texts(row.node().is_array() ? row.list(most::headings, "[1, 2]") : std::vector{row}));
}

std::vector<Modifier> modifiers_at(const TomlValue& table, std::string_view key) {
    constexpr std::array<std::string_view, 3> ways{"add", "times", "halve"};
    constexpr std::array<std::string_view, 2> roundings{"up", "down"};
    std::vector<Modifier> modifiers;
    for (const TomlValue& entry :
         table.list_at(key, most::modifiers, R"([{ say = "In flank", if = "flank", add = 1 }])")) {
        const TomlValue row = as_a(entry, "modifier");
        key == "modifiers" ? row.allow({"say", "if", "per", "add", "times", "halve", "on"})
                           : row.allow({"say", "if", "per", "add", "times", "halve"});
        const auto has = [&](std::string_view way) { return row.find(way).has_value(); };
        if (std::ranges::count_if(ways, has) != 1) row.refuse("A modifier has exactly one of add, times and halve.");
        const std::size_t how = has("halve") ? 2 + row["halve"].choice(roundings) : has("times") ? 1 : 0;
        modifiers.push_back({row.name_at("say"), formula_at(row, "if"), formula_at(row, "per"),
                             static_cast<Adjustment::How>(how), has("halve") ? "" : formula_at(row, ways[how]),
                             word_at<Changes>(row, "on", changes_keys)});
    }
    return modifiers;
}

void read_throw(const TomlValue& table, Action& action) {
    const auto has = [&](std::string_view key) { return table.find(key).has_value(); };
    if (std::ranges::count_if(throw_keys, has) > 1)
        table.refuse("An action has one throw at most: a pool, a sum or an opposed throw.");
    const auto* const key = std::ranges::find_if(throw_keys, has);
    action.kind = static_cast<ThrowKind>(key - throw_keys.begin());
    if (action.kind == ThrowKind::none) return;
    const TomlValue dice = table[*key];
    switch (action.kind) {
    case ThrowKind::pool:
        dice.allow({"dice", "sides", "hit_on", "extra_on", "wound_on", "save_on", "reroll", "natural", "odd"});
        break;
    case ThrowKind::sum: dice.allow({"dice", "sides", "add"}); break;
    default: dice.allow({"dice", "sides", "times", "add"}); break;
    }
    each_number(
        action.kind, [&](const char* name, bool /*required*/, std::string& text) { text = formula_at(dice, name); },
        action.numbers);
    action.reroll = word_at<Reroll>(dice, "reroll", reroll_keys);
    action.natural = dice.flag_at("natural");
    action.odd = dice.flag_at("odd");
}

Consequence consequence_in(const TomlValue& table) {
    return {table.name_at("say"), effects_at(table, "unit"), effects_at(table, "target")};
}

Row row_in(const TomlValue& table) {
    table.allow({"from", "to", "when", "say", "unit", "target", "choose", "again", "ends_turn"});
    Row row{consequence_in(table),  formula_at(table, "from"), formula_at(table, "to"), formula_at(table, "when"), {},
            table.flag_at("again"), table.flag_at("ends_turn")};
    for (const TomlValue& choice :
         table.list_at("choose", most::choices, R"([{ say = "Stand" }, { say = "Retire" }])")) {
        choice.allow({"say", "unit", "target"});
        row.choose.push_back(consequence_in(choice));
    }
    return row;
}

Fact fact_in(const TomlValue& entry) {
    if (!entry.node().is_table()) return {std::string(entry.key()), entry.name()};
    entry.allow({"text", "most"});
    return {std::string(entry.key()), entry["text"].name(), entry.number_at("most", 1, most::boxes).value_or(1)};
}

void read_action(const TomlValue& table, Action& action) {
    action.name = table["name"].name();
    table.allow({"name", "phase", "role", "by", "on", "must", "text", "reach", "when", "joins", "both", "ask", "pool",
                 "sum", "opposed", "modifiers", "result", "unit", "target"});
    action.role = word_at<Role>(table, "role", role_keys);
    action.by = word_at<TakenBy>(table, "by", taken_by_keys);
    action.phase = action.is_ordered() ? table["phase"].name() : table.name_at("phase");
    if (action.by == TakenBy::reaction) {
        action.on = static_cast<Trigger>(table["on"].choice(trigger_keys));
    } else if (const auto on = table.find("on")) {
        on->refuse(R"("on" is only for an action with by = "reaction".)");
    }
    action.must = table.flag_at("must");
    action.text = table.prose_at("text");
    action.reach = formula_at(table, "reach");
    action.when = formula_at(table, "when");
    action.joins = formula_at(table, "joins");
    action.both = table.flag_at("both");
    if (const auto facts = table.find("ask"))
        std::ranges::transform(facts->entries(), std::back_inserter(action.ask), fact_in);
    read_throw(table, action);
    action.modifiers = modifiers_at(table, "modifiers");
    if (table.find("unit") || table.find("target")) {
        if (action.kind != ThrowKind::none || table.find("result"))
            table.refuse("Where an action has a throw or results, its effects go in a row of them.");
        action.result = {{consequence_in(table)}};
        return;
    }
    std::ranges::transform(table["result"].list(most::rows, R"([{ from = 4, say = "hit" }])"),
                           std::back_inserter(action.result), row_in);
}

void read_deck(const TomlValue& table, Deck& deck) {
    table.allow({"name", "phase", "cards"});
    deck.name = table["name"].name();
    deck.phase = table["phase"].name();
    for (const TomlValue& entry : table["cards"].list(most::cards, "[{ title = \"Smoke\" }]")) {
        const TomlValue card = as_a(entry, "card");
        card.allow({"title", "count", "text", "stop", "action", "who"});
        deck.cards.push_back({card["title"].name(), card.number_at("count", 1, most::copies).value_or(1),
                              card.prose_at("text"), card.flag_at("stop"), card.name_at("action"),
                              formula_at(card, "who")});
    }
}

void read_top(const TomlValue& top, Book& book) {
    for (const TomlValue& phase : top["phases"].list(most::phases, "[\"Move\", \"Fire\"]"))
        book.phases.push_back(phase.name());
    book.zone = top.name_at("zone");
    top.allow({"title", "credit", "notes", "phases", "move_phase", "move", "last_bound", "break_percent", "zone",
               "move_modifiers", "support_range", "activation", "track", "state", "chart", "type", "action", "deck"});
    book.title = top["title"].name();
    book.credit = top.name_at("credit");
    book.notes = top.prose_at("notes");
    book.move_phase = top.name_at("move_phase");
    book.move = formula_at(top, "move");
    book.move_modifiers = modifiers_at(top, "move_modifiers");
    if (const auto range = top.find("support_range")) book.support_range = length_in(*range);
    if (const auto turns = top.find("activation")) {
        turns->allow({"phase", "order", "of"});
        book.activation = {(*turns)["phase"].name(), static_cast<TurnOrder>((*turns)["order"].choice(turn_order_keys)),
                           word_at<int>(*turns, "of", std::array<std::string_view, 2>{"unit", "brigade"}) == 1};
    }
    book.last_bound = top.number_at("last_bound", 1, limits::bounds).value_or(book.last_bound);
    book.break_percent = top.number_at("break_percent", 1, 100).value_or(book.break_percent);
}

/// Reads each part by itself, so that a fault in one does not hide those in the rest.
class BookReader {
public:
    BookReader(std::string_view text, std::string_view source)
        : document_(parse_toml(text, source)), top_(document_, "rule book", source) {}

    Reading read() {
        if (top_.find("side")) top_.refuse("This is a scenario or a campaign, and not a rule book.");
        Book& book = reading_.book;
        guarded({}, [&] { read_top(top_, book); });
        read_parts(Part::track, "track", book.tracks, read_track);
        read_parts(Part::state, "state", book.states, read_state);
        read_parts(Part::chart, "chart", book.charts, read_chart);
        read_parts(Part::type, "type", book.types, read_type);
        read_parts(Part::action, "action", book.actions, read_action);
        read_parts(Part::deck, "deck", book.decks, read_deck);
        for (const Problem& problem : problems_of(book)) {
            // A part that was only half read would seem to lack the rest.
            if (std::ranges::count(unread_, Place{problem.place.part, problem.place.index}) > 0) continue;
            reading_.faults.push_back(
                fmt::format("{}, line {}: {}", top_.source(), line_of(problem.place), problem.text));
        }
        return std::move(reading_);
    }

private:
    template <class Read>
    void guarded(const Place& place, Read read) try {
        read();
    } catch (const InputError& error) {
        reading_.faults.emplace_back(error.what());
        reading_.whole = false;
        unread_.push_back(place);
    }

    template <class T>
    void read_parts(Part part, std::string_view key, std::vector<T>& parts, void (*read_one)(const TomlValue&, T&)) {
        std::vector<TomlValue>& tables = tables_[static_cast<std::size_t>(part)];
        guarded({}, [&] {
            const std::optional<TomlValue> all = top_.find(key);
            if (!all) return;
            const bool keyed = part != Part::action && part != Part::deck;
            tables = keyed ? all->entries() : all->list(limits::units, fmt::format("[[{}]]", key));
        });
        for (const TomlValue& table : tables)
            guarded({part, parts.size()}, [&] { read_one(table, parts.emplace_back()); });
    }

    std::size_t line_of(const Place& place) const {
        const toml::node& part =
            place.part == Part::top ? document_ : tables_[static_cast<std::size_t>(place.part)][place.index].node();
        // A key that is missing is blamed on the table that should have had it.
        for (std::string_view path = place.path; !path.empty();) {
            if (const auto found = part.at_path(path)) return found.node()->source().begin.line;
            path = path.substr(0, path.rfind('.') == std::string_view::npos ? 0 : path.rfind('.'));
        }
        return std::max<std::size_t>(1, part.source().begin.line);
    }

    toml::table document_;
    TomlValue top_;
    std::array<std::vector<TomlValue>, kinds_of_parts> tables_;  ///< By Part.
    std::vector<Place> unread_;
    Reading reading_;
};

}  // namespace

Reading read_leniently(std::string_view toml_text, std::string_view source) {
    if (toml_text.size() > most::bytes)
        throw InputError(fmt::format("{} is longer than the {} bytes that a rule book may be. Shorten it.", source,
                                     with_commas(most::bytes)));
    return BookReader(toml_text, source).read();
}

Book read_book(std::string_view toml_text, std::string_view source) {
    Reading reading = read_leniently(toml_text, source);
    if (!reading.faults.empty()) throw InputError(reading.faults.front());
    return std::move(reading.book);
}

std::span<const std::string_view> built_in_books() {
    return built_in_keys;
}

std::string load_book_text(std::string_view key) {
    if (const auto text = resource(fmt::format("books/{}.rules.toml", key))) return std::string(*text);
    throw InputError(fmt::format("There is no built-in rule book \"{}\".", excerpt(key)));
}

}  // namespace adjutant::book
