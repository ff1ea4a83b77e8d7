// Writes a rule book as TOML.
#include <fmt/core.h>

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
        out.raw(whole_key(amount.of), amount.formula.empty() ? toml_string("") : formula_toml(amount.formula));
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
        .table("stats", stats);
}

void write_part(TomlWriter& out, const Action& action) {
    TomlWriter facts;
    for (const Fact& fact : action.ask) facts.required(whole_key(fact.key), fact.question);
    TomlWriter dice;
    each_number(
        action.kind,
        [&](const char* key, bool /*required*/, const std::string& text) { dice.raw(key, formula_toml(text)); },
        action.numbers);
    std::vector<std::string> rows;
    rows.reserve(action.result.size());
    for (const Row& row : action.result) {
        rows.push_back(TomlWriter()
                           .raw("from", formula_toml(row.from))
                           .raw("to", formula_toml(row.to))
                           .text("say", row.say)
                           .table("unit", table_of(row.unit))
                           .table("target", table_of(row.target))
                           .on_a_line());
    }
    out.heading("[[action]]")
        .required("name", action.name)
        .required("phase", action.phase)
        .text("role", unusual_word(role_keys, action.role))
        .text("by", unusual_word(taken_by_keys, action.by))
        .flag("must", action.must)
        .text("text", action.text)
        .raw("reach", formula_toml(action.reach))
        .raw("when", formula_toml(action.when))
        .table("ask", facts)
        .raw(key_of(throw_keys, action.kind), dice.on_a_line())
        .list("result", rows);
}

void write_part(TomlWriter& out, const Deck& deck) {
    std::vector<std::string> cards;
    cards.reserve(deck.cards.size());
    for (const Card& card : deck.cards) {
        cards.push_back(TomlWriter()
                            .required("title", card.title)
                            .number("count", card.count, 1)
                            .text("text", card.text)
                            .flag("stop", card.stop)
                            .text("action", card.action)
                            .raw("who", formula_toml(card.who))
                            .on_a_line());
    }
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
        .text("notes", book.notes);
    for (const Track& track : book.tracks) write_part(out, track);
    for (const Type& type : book.types) write_part(out, type);
    for (const Action& action : book.actions) write_part(out, action);
    for (const Deck& deck : book.decks) write_part(out, deck);
    return out.document();
}

}  // namespace adjutant::book
