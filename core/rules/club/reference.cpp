// The rule book in words, for the quick reference.
#include <fmt/core.h>

#include <algorithm>

#include "core/rules/club/rules.h"
#include "core/rules/common/describing.h"
#include "core/text/wording.h"

namespace adjutant::club {
namespace {

/// In brackets, unless it is one word.
std::string bracketed(const book::Phrasing& formula) {
    return formula.names.empty() || formula.expression.is_one_name() ? formula.in_words()
                                                                     : '(' + formula.in_words() + ')';
}

std::string amount_in_words(const Rules& rules, const book::BoundAmount& amount) {
    const std::optional<int> count = amount.formula.constant();
    const std::vector<book::Phrasing>& terms = amount.formula.terms;
    const bool takes = count ? *count < 0 : terms.size() == 1 && terms[0].sign < 0;
    const std::string words = count ? std::to_string(std::abs(*count)) : bracketed(takes ? terms[0] : amount.formula);
    const std::string stands = count ? counted(std::abs(*count), "stand") : words + " stands";
    switch (amount.does) {
    case book::Does::stands: return (takes ? "loses " : count ? "regains " : "adds ") + stands;
    case book::Does::to_zone: return fmt::format("{} to the {}", stands, rules.book.zone);
    case book::Does::from_zone: return fmt::format("{} back from the {}", stands, rules.book.zone);
    case book::Does::fall_back: return "falls back " + (count ? to_text(inches(*count)) : words + " inches");
    default: return fmt::format("{} {}{}", rules.per_track[amount.track].noun, takes ? "−" : "+", words);
    }
}

std::string throw_in_words(const book::Action& written, const BoundAction& action) {
    const auto& numbers = action.numbers;
    const bool plain = numbers.dice->names.empty() && numbers.sides->names.empty();
    std::string dice = fmt::format("{}{}d{}", bracketed(*numbers.dice), plain ? "" : " ", bracketed(*numbers.sides));
    if (written.kind == book::ThrowKind::pool) {
        return fmt::format(
            "Throw {}. Each hits on {} or more{}.", dice, bracketed(*numbers.hit_on),
            numbers.save_on ? fmt::format(", and is saved on {} or more", bracketed(*numbers.save_on)) : "");
    }
    if (numbers.times) dice += " × " + bracketed(*numbers.times);
    for (const book::Phrasing& term : numbers.add ? numbers.add->terms : std::vector<book::Phrasing>())
        dice += (term.sign < 0 ? " − " : " + ") + term.in_words();
    return written.kind == book::ThrowKind::sum
               ? fmt::format("Throw {}.", dice)
               : fmt::format("Each side throws {}. The score is the attacker's total less the defender's.", dice);
}

ReferenceSection section_of(const Rules& rules, BookAction which) {
    const book::Action& written = rules.book.actions[which];
    const BoundAction& action = rules.actions[which];
    const std::optional<int> reach = action.reach ? action.reach->constant() : std::nullopt;
    const std::array terms{written.by == book::TakenBy::call
                               ? "Only when it is called for"
                               : fmt::format("In the {} phase", rules.book.phases[action.phase]),
                           !action.reach ? ""
                           : reach == 0  ? "in contact"
                                         : "within " + (reach ? to_text(inches(*reach)) : bracketed(*action.reach)),
                           action.when ? "when " + action.when->in_words() : ""};
    ReferenceSection section{
        written.name, {joined(terms, ", ") + '.', throw_in_words(written, action)}, {results_of(rules, which, true)}};
    section.thrown = true;
    if (!written.text.empty()) section.lines.insert(section.lines.begin(), written.text);
    for (const book::Fact& fact : written.ask)
        section.lines.push_back(fmt::format("{}: {} Yes is 1.", key_in_words(fact.key), fact.question));
    return section;
}

ReferenceSection troops_of(const Rules& rules) {
    constexpr std::size_t stats_a_grid = 5;
    ReferenceSection section{"Troops"};
    if (rules.move) section.lines.push_back(fmt::format("A unit may go {} inches.", bracketed(*rules.move)));
    if (rules.slow != Ground{}) section.lines.emplace_back("Woods, towns, rough ground and streams halve a move.");
    for (std::size_t first = 0; first == 0 || first < rules.stats.size(); first += stats_a_grid) {
        const std::size_t end = std::min(rules.stats.size(), first + stats_a_grid);
        Grid& grid = section.grids.emplace_back(Grid{"", {"Type"}});
        if (first == 0) grid.columns.emplace_back("Move");
        for (std::size_t stat = first; stat < end; ++stat) grid.columns.push_back(key_in_words(rules.stats[stat]));
        for (std::size_t type = 0; type < rules.book.types.size(); ++type) {
            std::vector<std::string>& row = grid.rows.emplace_back(1, type_name(rules.book.types[type].key));
            if (first == 0) row.push_back(to_text(rules.book.types[type].move));
            for (std::size_t stat = first; stat < end; ++stat)
                row.push_back(fmt::format("{:g}", rules.type_stats[type][stat]));
        }
    }
    return section;
}

ReferenceSection tracks_of(const Rules& rules) {
    ReferenceSection section{"Tracks"};
    for (std::size_t index = 0; index < rules.tracks.size(); ++index) {
        const book::Track& written = rules.book.tracks[index];
        const book::BoundTrack& track = rules.tracks[index];
        const std::string full = effects_in_words(rules, track.full);
        const std::string empty = effects_in_words(rules, track.empty);
        const std::array sentences{
            fmt::format("{}: each {} has {}{}.", track.label, key_of(book::keeper_keys, written.of),
                        counted(written.most, "box", "boxes"),
                        written.start > 0 ? fmt::format(", and starts with {}", written.start) : ""),
            track.clears ? fmt::format("It is reset in its side's {} phase.", rules.book.phases[*track.clears]) : "",
            full.empty() ? "" : "When full: " + full + '.', empty.empty() ? "" : "When empty: " + empty + '.'};
        section.lines.push_back(joined(sentences, " "));
    }
    return section;
}

ReferenceSection section_of(const Rules& rules, const book::Deck& deck, const book::BoundDeck& bound) {
    const bool stops = std::ranges::any_of(deck.cards, &book::Card::stop);
    ReferenceSection section{deck.name + " deck",
                             {fmt::format("In the {} phase, {}.", rules.book.phases[bound.phase],
                                          stops ? "shuffle and draw until a card says stop" : "draw one card")}};
    for (std::size_t index = 0; index < deck.cards.size(); ++index) {
        const book::Card& card = deck.cards[index];
        const std::optional<Formula>& who = bound.cards[index].who;
        const std::array sentences{fmt::format("{} × {}.", card.count, card.title), card.text,
                                   card.action.empty() ? ""
                                                       : fmt::format("{} for every unit{}.", card.action,
                                                                     who ? " with " + who->in_words() : ""),
                                   std::string(card.stop ? "Stop." : "")};
        section.lines.push_back(joined(sentences, " "));
    }
    return section;
}

}  // namespace

std::string effects_in_words(const Rules& rules, const BoundEffects& effects) {
    std::vector<std::string> parts;
    parts.reserve(effects.amounts.size() + 2);
    for (const book::BoundAmount& amount : effects.amounts) parts.push_back(amount_in_words(rules, amount));
    if (effects.leaves) parts.emplace_back("leaves the field");
    if (effects.then) parts.push_back("then " + rules.book.actions[*effects.then].name);
    return joined(parts, ", ");
}

Grid results_of(const Rules& rules, BookAction which, bool with_effects) {
    const BoundAction& action = rules.actions[which];
    Grid grid{"", {"Score", "Result"}};
    for (const book::BoundRow& row : action.rows) {
        const std::string own = effects_in_words(rules, row.unit);
        const std::string theirs = effects_in_words(rules, row.target);
        const std::array effects{own.empty() || !action.reach ? own : "unit " + own,
                                 theirs.empty() ? "" : "target " + theirs};
        const std::array parts{rules.book.actions[which].result[grid.rows.size()].say, joined(effects, "; ")};
        grid.rows.push_back({row.span, capitalized(with_effects || parts[0].empty() ? joined(parts, ": ") : parts[0])});
    }
    return grid;
}

std::string breaking_in_words(const Rules& rules) {
    return fmt::format("A side breaks when {}% of its units are gone.", rules.break_percent);
}

std::string ending_in_words(const Rules& rules, int last_bound) {
    return fmt::format(
        "{} Otherwise the side with more points after bound {} wins: {} for each objective that it holds, and {} for "
        "each enemy unit that is gone.",
        breaking_in_words(rules), last_bound, rules.objective_points, rules.unit_points);
}

std::vector<ReferenceSection> reference_of(const Rules& rules) {
    std::vector<ReferenceSection> sections;
    if (!rules.book.notes.empty()) sections.push_back({"Notes", {rules.book.notes}});
    sections.push_back(troops_of(rules));
    for (BookAction which = 0; which < rules.actions.size(); ++which) sections.push_back(section_of(rules, which));
    if (!rules.tracks.empty()) sections.push_back(tracks_of(rules));
    for (std::size_t deck = 0; deck < rules.decks.size(); ++deck)
        sections.push_back(section_of(rules, rules.book.decks[deck], rules.decks[deck]));
    sections.push_back({"The end", {ending_in_words(rules, rules.last_bound)}});
    return sections;
}

}  // namespace adjutant::club
