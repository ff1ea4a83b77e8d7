// Writes a rule book as TOML.
#include <fmt/format.h>

#include "core/book/book_file.h"
#include "core/toml/toml_writer.h"

namespace adjutant::book {
namespace {

/// A plain whole number goes without quotes, and no formula is nothing.
std::string formula_toml(const std::string& text) {
    constexpr std::size_t most_digits = 4;
    const std::string_view digits = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
    const bool whole = !digits.empty() && digits.size() <= most_digits && (digits[0] != '0' || text == "0") &&
                       digits.find_first_not_of("0123456789") == std::string_view::npos;
    return whole || text.empty() ? text : toml_string(text);
}

std::string value_toml(const std::string& text) {
    return text.empty() ? toml_string("") : formula_toml(text);
}

template <class Items, class Write>
std::vector<std::string> lines_of(const Items& items, Write table_of) {
    std::vector<std::string> lines;
    lines.reserve(items.size());
    for (const auto& item : items) lines.push_back(table_of(item).on_a_line());
    return lines;
}

/// One key, even if it has a dot in it.
std::string whole_key(const std::string& key) {
    return key.find('.') == std::string::npos ? toml_key(key) : toml_string(key);
}

/// Nothing for the first, which goes without saying.
template <class Enum, std::size_t N>
std::string_view unusual_word(const std::array<std::string_view, N>& words, Enum value) {
    return value == Enum{} ? std::string_view() : key_of(words, value);
}

TomlWriter table_of(const Effects& effects) {
    TomlWriter out;
    for (const Amount& amount : effects.amounts)
        out.raw(whole_key(amount.of),
                amount.of == "spent" && amount.formula == "1" ? "true" : value_toml(amount.formula));
    return out.flag("leaves", effects.leaves).text("then", effects.then);
}

void write_part(TomlWriter& out, const Track& track) {
    out.heading(fmt::format("[track.{}]", whole_key(track.key)))
        .text("label", track.label)
        .number("most", track.most)
        .number("start", track.start, 0)
        .text("of", unusual_word(keeper_keys, track.of))
        .text("clears", track.clears)
        .table("full", table_of(track.full))
        .table("empty", table_of(track.empty));
}

void write_part(TomlWriter& out, const Type& type) {
    TomlWriter stats;
    for (const Stat& stat : type.stats) stats.raw(whole_key(stat.name), fmt::format("{}", stat.value));
    out.heading(fmt::format("[type.{}]", whole_key(type.key)))
        .required("symbol", key_of(symbol_keys, type.symbol))
        .number("stands", type.stands)
        .raw("move", fmt::format("{}", type.move.in_inches()))
        .flag("leader", type.leader)
        .table("stats", stats);
}

void write_part(TomlWriter& out, const State& state) {
    out.heading(fmt::format("[state.{}]", whole_key(state.key))).raw("values", toml_array(state.values, toml_string));
}

void write_part(TomlWriter& out, const Chart& chart) {
    std::vector<std::string> rows;
    rows.reserve(chart.cells.size());
    for (const std::vector<std::string>& row : chart.cells) rows.push_back(toml_array(row, value_toml));
    out.heading(fmt::format("[chart.{}]", whole_key(chart.key)))
        .text("row", chart.rows.by)
        .text("column", chart.columns.by)
        .raw("rows", toml_array(chart.rows.headings, value_toml))
        .raw("columns", chart.columns.headings.empty() ? "" : toml_array(chart.columns.headings, value_toml))
        .list("cells", rows);
}

void write_modifiers(TomlWriter& out, std::string_view key, std::span<const Modifier> modifiers) {
    if (modifiers.empty()) return;
    out.list(key, lines_of(modifiers, [](const Modifier& each) {
                 TomlWriter row;
                 row.text("say", each.say)
                     .raw("if", formula_toml(each.when))
                     .raw("per", formula_toml(each.per))
                     .text("on", unusual_word(changes_keys, each.on));
                 return each.halves()
                            ? row.text("halve", each.how == Adjustment::How::halve_up ? "up" : "down")
                            : row.raw(each.how == Adjustment::How::add ? "add" : "times", value_toml(each.by));
             }));
}

TomlWriter with_consequence(TomlWriter out, const Consequence& each) {
    return out.text("say", each.say).table("unit", table_of(each.unit)).table("target", table_of(each.target));
}

TomlWriter table_of_row(const Row& row) {
    const auto choice = [](const Consequence& each) { return with_consequence({}, each).on_a_line(); };
    return with_consequence(TomlWriter()
                                .raw("from", formula_toml(row.from))
                                .raw("to", formula_toml(row.to))
                                .raw("when", formula_toml(row.when)),
                            row)
        .raw("choose", row.choose.empty() ? "" : toml_array(row.choose, choice))
        .flag("again", row.again)
        .flag("ends_turn", row.ends_turn);
}

void write_part(TomlWriter& out, const Action& action) {
    TomlWriter facts;
    for (const Fact& fact : action.ask)
        facts.raw(whole_key(fact.key),
                  fact.most == 1 ? toml_string(fact.question)
                                 : TomlWriter().required("text", fact.question).number("most", fact.most).on_a_line());
    TomlWriter dice;
    each_number(
        action.kind,
        [&](const char* key, bool /*required*/, const std::string& text) { dice.raw(key, formula_toml(text)); },
        action.numbers);
    dice.text("reroll", unusual_word(reroll_keys, action.reroll))
        .flag("natural", action.natural)
        .flag("odd", action.odd);
    out.heading("[[action]]")
        .required("name", action.name)
        .raw("phase", action.phase.empty() && !action.is_ordered() ? "" : toml_string(action.phase))
        .text("role", unusual_word(role_keys, action.role))
        .text("by", unusual_word(taken_by_keys, action.by))
        .text("on", action.by == TakenBy::reaction ? key_of(trigger_keys, action.on) : "")
        .flag("must", action.must)
        .text("text", action.text)
        .raw("reach", formula_toml(action.reach))
        .raw("when", formula_toml(action.when))
        .raw("joins", formula_toml(action.joins))
        .flag("both", action.both)
        .table("ask", facts);
    if (action.kind != ThrowKind::none) out.raw(key_of(throw_keys, action.kind), dice.on_a_line());
    write_modifiers(out, "modifiers", action.modifiers);
    out.list("result", lines_of(action.result, table_of_row));
}

void write_part(TomlWriter& out, const Deck& deck) {
    const std::vector<std::string> cards = lines_of(deck.cards, [](const Card& card) {
        return TomlWriter()
            .required("title", card.title)
            .number("count", card.count, 1)
            .text("text", card.text)
            .flag("stop", card.stop)
            .text("action", card.action)
            .raw("who", formula_toml(card.who));
    });
    out.heading("[[deck]]").required("name", deck.name).required("phase", deck.phase).list("cards", cards);
}

}  // namespace

std::string write_book(const Book& book) {
    const Book usual;
    TomlWriter out;
    out.required("title", book.title)
        .text("credit", book.credit)
        .raw("phases", toml_array(book.phases, toml_string))
        .text("move_phase", book.move_phase)
        .raw("move", formula_toml(book.move))
        .number("last_bound", book.last_bound, usual.last_bound)
        .number("break_percent", book.break_percent, usual.break_percent)
        .text("zone", book.zone)
        .raw("support_range",
             book.support_range == usual.support_range ? "" : fmt::format("{}", book.support_range.in_inches()))
        .text("notes", book.notes);
    write_modifiers(out, "move_modifiers", book.move_modifiers);
    if (const Turns& turns = book.activation; !turns.phase.empty())
        out.heading("[activation]")
            .text("phase", turns.phase)
            .text("order", key_of(turn_order_keys, turns.order))
            .text("of", turns.by_brigade ? "brigade" : "");
    for (const State& state : book.states) write_part(out, state);
    for (const Track& track : book.tracks) write_part(out, track);
    for (const Type& type : book.types) write_part(out, type);
    for (const Chart& chart : book.charts) write_part(out, chart);
    for (const Action& action : book.actions) write_part(out, action);
    for (const Deck& deck : book.decks) write_part(out, deck);
    return out.document();
}

}  // namespace adjutant::book
