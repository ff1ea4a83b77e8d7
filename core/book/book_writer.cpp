// Writes a rule book as TOML.
#include <fmt/core.h>

#include <algorithm>

#include "core/book/book_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_writer.h"

namespace adjutant::book {
namespace {

/// A plain whole number goes without quotes.
std::string formula_toml(const std::string& text) {
    constexpr std::size_t most_digits = 4;
    const std::string_view digits = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
    const bool whole = !digits.empty() && digits.size() <= most_digits && (digits[0] != '0' || text == "0") &&
                       digits.find_first_not_of("0123456789") == std::string_view::npos;
    return whole ? text : toml_string(text);
}

/// One key, even if it has a dot in it.
std::string whole_key(const std::string& key) {
    return key.find('.') == std::string::npos ? toml_key(key) : toml_string(key);
}

/// The "key = value" pairs of a table. What is empty or false is left out.
class Pairs {
public:
    Pairs& raw(const std::string& key, const std::string& value) {
        pairs_.push_back(fmt::format("{} = {}", whole_key(key), value));
        return *this;
    }
    Pairs& required(const std::string& key, std::string_view value) { return raw(key, toml_string(value)); }
    Pairs& text(const char* key, std::string_view value) { return value.empty() ? *this : required(key, value); }
    Pairs& formula(const char* key, const std::string& value) {
        return value.empty() ? *this : raw(key, formula_toml(value));
    }
    Pairs& flag(const char* key, bool value) { return value ? raw(key, "true") : *this; }
    Pairs& number(const char* key, int value, std::optional<int> usual = {}) {
        return value == usual ? *this : raw(key, std::to_string(value));
    }
    template <class Enum, std::size_t N>
    Pairs& word(const char* key, Enum value, const std::array<std::string_view, N>& words) {
        return value == Enum{} ? *this : required(key, key_of(words, value));
    }
    Pairs& table(const std::string& key, const Pairs& inner) {
        return inner.pairs_.empty() ? *this : raw(key, inner.on_a_line());
    }
    Pairs& list(const char* key, const std::vector<Pairs>& rows) {
        std::string lines;
        for (const Pairs& row : rows) lines += fmt::format("  {},\n", row.on_a_line());
        return raw(key, fmt::format("[\n{}]", lines));
    }

    std::string on_a_line() const { return inline_table(pairs_); }
    std::string under(const std::string& heading) const { return heading + joined(pairs_, "\n") + '\n'; }

private:
    std::vector<std::string> pairs_;
};

Pairs pairs_of(const Effects& effects) {
    Pairs pairs;
    for (const Amount& amount : effects.amounts) pairs.raw(amount.of, formula_toml(amount.formula));
    return pairs.flag("leaves", effects.leaves).text("then", effects.then);
}

std::string toml_of(const Track& track) {
    return Pairs()
        .text("label", track.label)
        .number("most", track.most)
        .number("start", track.start, 0)
        .word("of", track.of, keeper_keys)
        .text("clears", track.clears)
        .table("full", pairs_of(track.full))
        .table("empty", pairs_of(track.empty))
        .under(fmt::format("\n[track.{}]\n", whole_key(track.key)));
}

std::string toml_of(const Type& type) {
    Pairs stats;
    for (const Stat& stat : type.stats) stats.raw(stat.name, fmt::format("{}", stat.value));
    return Pairs()
        .required("symbol", key_of(symbol_keys, type.symbol))
        .number("stands", type.stands)
        .raw("move", fmt::format("{}", type.move.in_inches()))
        .table("stats", stats)
        .under(fmt::format("\n[type.{}]\n", whole_key(type.key)));
}

std::string toml_of(const Action& action) {
    Pairs facts;
    for (const Fact& fact : action.ask) facts.required(fact.key, fact.question);
    Pairs dice;
    each_number(
        action.kind, [&](const char* key, bool /*required*/, const std::string& text) { dice.formula(key, text); },
        action.numbers);
    std::vector<Pairs> rows;
    for (const Row& row : action.result) {
        rows.emplace_back()
            .formula("from", row.from)
            .formula("to", row.to)
            .text("say", row.say)
            .table("unit", pairs_of(row.unit))
            .table("target", pairs_of(row.target));
    }
    return Pairs()
        .required("name", action.name)
        .required("phase", action.phase)
        .word("role", action.role, role_keys)
        .word("by", action.by, taken_by_keys)
        .flag("must", action.must)
        .text("text", action.text)
        .formula("reach", action.reach)
        .formula("when", action.when)
        .table("ask", facts)
        .raw(std::string(key_of(throw_keys, action.kind)), dice.on_a_line())
        .list("result", rows)
        .under("\n[[action]]\n");
}

std::string toml_of(const Deck& deck) {
    std::vector<Pairs> cards;
    for (const Card& card : deck.cards) {
        cards.emplace_back()
            .required("title", card.title)
            .number("count", card.count, 1)
            .text("text", card.text)
            .flag("stop", card.stop)
            .text("action", card.action)
            .formula("who", card.who);
    }
    return Pairs().required("name", deck.name).required("phase", deck.phase).list("cards", cards).under("\n[[deck]]\n");
}

}  // namespace

std::string write_book(const Book& book) {
    const Book usual;
    std::vector<std::string> phases;
    std::ranges::transform(book.phases, std::back_inserter(phases), toml_string);
    std::string text = Pairs()
                           .required("title", book.title)
                           .text("credit", book.credit)
                           .raw("phases", fmt::format("[{}]", joined(phases, ", ")))
                           .text("move_phase", book.move_phase)
                           .formula("move", book.move)
                           .number("last_bound", book.last_bound, usual.last_bound)
                           .number("break_percent", book.break_percent, usual.break_percent)
                           .text("zone", book.zone)
                           .text("notes", book.notes)
                           .under("");
    for (const Track& track : book.tracks) text += toml_of(track);
    for (const Type& type : book.types) text += toml_of(type);
    for (const Action& action : book.actions) text += toml_of(action);
    for (const Deck& deck : book.decks) text += toml_of(deck);
    return text;
}

}  // namespace adjutant::book
