// The rule book in words, for the quick reference.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/book/conditions.h"
#include "core/rules/club/rules.h"
#include "core/rules/common/describing.h"
#include "core/text/wording.h"

namespace adjutant::club {
namespace {

/// "its armour", "12", or the formula as it is read aloud.
std::string number_in_words(const book::Phrasing& formula) {
    constexpr std::size_t too_long_to_read = 60;
    std::string words = formula.in_words();
    if (words.size() > too_long_to_read) return "what the desk works out";
    if (!formula.expression.is_one_name()) return formula.names.empty() ? words : '(' + words + ')';
    const Name& name = formula.names[0];
    if (words.starts_with("its ")) return words;
    if (name.is == Name::Is::fact) return words;
    if (name.is == Name::Is::tops || name.is == Name::Is::ones) return "the number of " + words;
    const bool its = name.party == Party::unit && (name.is <= Name::Is::grade || name.is >= Name::Is::overlaps);
    return (its ? "its " : "the ") + (name.is == Name::Is::stat || name.is == Name::Is::track ? lowered(words) : words);
}

std::string length_in_words(const book::Phrasing& formula, std::optional<int> count) {
    return count ? to_text(inches(*count)) : number_in_words(formula);
}

std::string amount_in_words(const Rules& rules, const book::BoundAmount& amount) {
    const std::optional<int> count = amount.formula.constant();
    const std::vector<book::Phrasing>& terms = amount.formula.terms;
    const bool takes = count ? *count < 0 : terms.size() == 1 && terms[0].sign < 0;
    const std::string words =
        count ? std::to_string(std::abs(*count)) : number_in_words(takes ? terms[0] : amount.formula);
    const std::string stands = count ? counted(std::abs(*count), "stand") : "stands equal to " + words;
    const std::string length = (count ? "" : "by ") + length_in_words(amount.formula, count);
    switch (amount.does) {
    case book::Does::stands: return (takes ? "loses " : count ? "regains " : "adds ") + stands;
    case book::Does::to_zone: return fmt::format("{} to the {}", stands, rules.book.zone);
    case book::Does::from_zone: return fmt::format("{} back from the {}", stands, rules.book.zone);
    case book::Does::fall_back: return "falls back " + length;
    case book::Does::advance: return "advances " + length;
    case book::Does::move: return "may move up to " + length_in_words(amount.formula, count);
    case book::Does::spent: return "does no more in this phase";
    case book::Does::state:
        return fmt::format("{} becomes {}", rules.book.states[amount.track].key,
                           rules.book.states[amount.track].values[static_cast<std::size_t>(*count)]);
    default:
        return fmt::format("{} {}{}", rules.per_track[amount.track].noun,
                           count   ? (takes ? "−" : "+")
                           : takes ? "down by "
                                   : "up by ",
                           words);
    }
}

std::string consequence_in_words(const Rules& rules, const book::BoundConsequence& each, bool has_target) {
    const std::string own = effects_in_words(rules, each.unit);
    const std::string theirs = effects_in_words(rules, each.target);
    return joined(
        std::array{own.empty() || !has_target ? own : "unit " + own, theirs.empty() ? "" : "target " + theirs}, "; ");
}

std::string face_in_words(const Formula& number) {
    return number.names.empty() ? number.in_words() + '+' : number_in_words(number) + " or more";
}

std::string pool_in_words(const book::Action& written, const BoundAction& action, const std::string& dice) {
    const auto& numbers = action.numbers;
    const std::array sentences{
        fmt::format("{} {}, hitting on {}.", written.both ? "Each side throws" : "Throw", dice,
                    face_in_words(*numbers.hit_on)),
        std::string(written.odd ? "A fraction of a die is the chance of one more." : ""),
        std::string(written.natural ? "The top face always hits, and a 1 never does." : ""),
        written.reroll == Reroll::none ? ""
                                       : fmt::format("Throw {} once more.", key_of(book::reroll_keys, written.reroll)),
        numbers.extra_on ? fmt::format("Each die of {} is one more hit.", face_in_words(*numbers.extra_on)) : "",
        numbers.wound_on ? fmt::format("Throw the hits again, wounding on {}.", face_in_words(*numbers.wound_on)) : "",
        numbers.save_on ? fmt::format("Each is saved on {}.", face_in_words(*numbers.save_on)) : "",
        std::string(written.both ? "The score is the attacker's hits less the defender's." : "")};
    return joined(sentences, " ");
}

Grid modifiers_of(book::ThrowKind kind, std::span<const book::BoundModifier> modifiers, const char* unit = "") {
    Grid grid{"", {"Modifier", "Change"}};
    for (const book::BoundModifier& each : modifiers) {
        const std::string number = each.by ? number_in_words(*each.by) : "";
        const bool has_sign = number.starts_with("−") || number.starts_with('+');
        const bool adds = each.how == Adjustment::How::add;
        const char* sign = has_sign ? "" : each.by && !each.by->names.empty() ? (adds ? "+ " : "× ") : adds ? "+" : "×";
        std::string amount = sign + number + (adds && each.by->names.empty() ? unit : "");
        if (amount.starts_with("+ ") && each.by->terms.size() == 1)
            amount = (each.by->terms[0].sign < 0 ? "− " : "+ ") + number_in_words(each.by->terms[0]);
        grid.rows.push_back({each.label, change_in_words(kind, each, amount)});
    }
    return grid;
}

ReferenceSection section_of(const Rules& rules, BookAction which) {
    const book::Action& written = rules.book.actions[which];
    const BoundAction& action = rules.actions[which];
    constexpr std::array moments{"when an enemy has moved", "when it is charged", "when it is about to be fired on"};
    const std::optional<int> reach = action.reach ? action.reach->constant() : std::nullopt;
    const std::array terms{written.by == book::TakenBy::call ? "Only when it is called for"
                           : !written.is_ordered()
                               ? fmt::format("A reaction, {}", moments[static_cast<std::size_t>(written.on)])
                               : fmt::format("In the {} phase", rules.book.phases[action.phase]),
                           std::string(written.must ? "compulsory" : ""),
                           !action.reach ? ""
                           : reach == 0  ? "in contact"
                                         : "within " + length_in_words(*action.reach, reach),
                           action.when ? "if " + action.condition : ""};
    const std::string joining =
        !action.joins ? ""
        : written.role == Role::fire
            ? "Friends that can reach the target may join."
            : fmt::format("Friends within {} may join.", length_in_words(*action.joins, action.joins->constant()));
    ReferenceSection section{written.name, {joined(std::array{written.text, joined(terms, ", ") + '.', joining}, " ")}};
    if (written.kind != book::ThrowKind::none) section.lines.push_back(throw_in_words(rules, which));
    if (!action.modifiers.empty()) section.grids.push_back(modifiers_of(written.kind, action.modifiers));
    Grid results = results_of(rules, which, true);
    if (results.rows.size() == 1 && results.rows[0][0] == "Any") {
        section.lines.push_back(results.rows[0][1] + '.');
    } else {
        section.grids.push_back(std::move(results));
    }
    section.thrown = written.kind != book::ThrowKind::none;
    return section;
}

ReferenceSection troops_of(const Rules& rules) {
    constexpr std::size_t stats_a_grid = 5;
    ReferenceSection section{"Troops"};
    if (rules.move)
        section.lines.push_back(rules.move->constant() == 0
                                    ? "A unit moves only when a result lets it."
                                    : fmt::format("A unit may move, in inches, {}.", number_in_words(*rules.move)));
    if (rules.slow != Ground{}) section.lines.emplace_back("Woods, towns, rough ground and streams halve a move.");
    for (const book::State& state : rules.book.states)
        section.lines.push_back(
            fmt::format("{}: {}. A unit starts in the first.", key_in_words(state.key), joined(state.values, ", ")));
    for (std::size_t first = 0; first == 0 || first < rules.stats.size(); first += stats_a_grid) {
        const std::size_t end = std::min(rules.stats.size(), first + stats_a_grid);
        Grid& grid = section.grids.emplace_back(Grid{"", {"Type"}});
        if (first == 0) grid.columns.emplace_back("Move");
        for (std::size_t stat = first; stat < end; ++stat) grid.columns.push_back(key_in_words(rules.stats[stat]));
        for (std::size_t type = 0; type < rules.book.types.size(); ++type) {
            const book::Type& written = rules.book.types[type];
            std::vector<std::string>& row =
                grid.rows.emplace_back(1, type_name(written.key) + (written.leader ? " (leader)" : ""));
            if (first == 0) row.push_back(to_text(written.move));
            for (const double value : std::span(rules.type_stats[type]).subspan(first, end - first))
                row.push_back(value == 0 ? "–" : fmt::format("{:g}", value));
        }
    }
    if (!rules.move_modifiers.empty())
        section.grids.emplace_back(modifiers_of(book::ThrowKind::none, rules.move_modifiers, "″")).title = "Moving";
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
        const std::array sentences{
            fmt::format("{} × {}.", card.count, card.title), card.text,
            card.action.empty()
                ? ""
                : fmt::format(
                      "{} for every unit{}.", card.action,
                      who ? ", if " + book::condition_in_words(card.who, *who, book::Scope(rules.book, nullptr)) : ""),
            std::string(card.stop ? "Stop." : "")};
        section.lines.push_back(joined(sentences, " "));
    }
    return section;
}

}  // namespace

Grid chart_of(const Rules& rules, const book::Chart& chart) {
    const auto heading = [&](const book::Chart::Axis& axis, std::size_t place) {
        if (!book::named_headings(rules.book, axis.by).empty()) return key_in_words(axis.headings[place]);
        const double least = printed_number(axis.headings[place]).value_or(0);
        if (place + 1 == axis.headings.size()) return fmt::format("{:g}+", least);
        const double last = printed_number(axis.headings[place + 1]).value_or(0) - 1;
        return last > least && last == rounded_down(last) ? fmt::format("{:g} to {:g}", least, last)
                                                          : fmt::format("{:g}", least);
    };
    const auto by = [](std::string formula) {
        for (const auto& [name, words] :
             {std::pair{"unit.", "its "}, {"target.", "target's "}, {"all.", "all "}, {"_", " "}, {"*", "×"}}) {
            for (std::size_t at = 0; (at = formula.find(name)) != std::string::npos;)
                formula.replace(at, std::string_view(name).size(), words);
        }
        return formula;
    };
    Grid grid{book::chart_name(key_in_words(chart.key)) +
                  (chart.columns.by.empty() ? "" : ", with " + by(chart.columns.by) + " across"),
              {capitalized(by(chart.rows.by))}};
    for (std::size_t column = 0; column < chart.cells[0].size(); ++column)
        grid.columns.push_back(chart.columns.by.empty() ? "Gives" : heading(chart.columns, column));
    for (const std::vector<std::string>& cells : chart.cells) {
        grid.rows.push_back({heading(chart.rows, grid.rows.size())});
        grid.rows.back().insert(grid.rows.back().end(), cells.begin(), cells.end());
    }
    return grid;
}

std::string effects_in_words(const Rules& rules, const BoundEffects& effects) {
    std::vector<std::string> parts;
    parts.reserve(effects.amounts.size() + 2);
    for (const book::BoundAmount& amount : effects.amounts) parts.push_back(amount_in_words(rules, amount));
    if (effects.leaves) parts.emplace_back("leaves the field");
    if (effects.then) parts.push_back("then " + rules.book.actions[*effects.then].name);
    return joined(parts, ", ");
}

std::string change_in_words(book::ThrowKind kind, const book::BoundModifier& modifier, const std::string& amount) {
    const bool pool = kind == book::ThrowKind::pool;
    const auto on = static_cast<std::size_t>(modifier.on);
    if (modifier.by)
        return amount + std::array{pool ? " to hit" : "", amount == "+1" || amount == "−1" ? " die" : " dice",
                                   " to wound", " to save", pool ? " hits" : ""}[on];
    return fmt::format("half{}, rounded {}",
                       std::array{pool ? " each die" : "", " the dice", " each die to wound", " each die to save",
                                  pool ? " the hits" : ""}[on],
                       modifier.how == Adjustment::How::halve_up ? "up" : "down");
}

std::string throw_in_words(const Rules& rules, BookAction which) {
    const book::Action& written = rules.book.actions[which];
    const BoundAction& action = rules.actions[which];
    const auto& numbers = action.numbers;
    const std::string die = 'd' + number_in_words(*numbers.sides);
    const std::optional<int> count = numbers.dice->constant();
    std::string dice =
        count ? fmt::format("{}{}", *count, die) : fmt::format("as many {} as {}", die, number_in_words(*numbers.dice));
    if (written.kind == book::ThrowKind::pool) return pool_in_words(written, action, dice);
    if (numbers.times) dice += " × " + number_in_words(*numbers.times);
    if (count == 0) dice = "0";
    for (const book::Phrasing& term : numbers.add ? numbers.add->terms : std::vector<book::Phrasing>())
        dice += (term.sign < 0 ? " − " : " + ") + number_in_words(term);
    if (count == 0)
        return numbers.add ? fmt::format("No dice are thrown. The score is {}.", dice) : "No dice are thrown.";
    return written.is_two_sided()
               ? fmt::format("Each side throws {}. The score is the attacker's total less the defender's.", dice)
               : fmt::format("Throw {}.", dice);
}

Grid results_of(const Rules& rules, BookAction which, bool with_effects) {
    const BoundAction& action = rules.actions[which];
    const bool has_target = action.reach.has_value();
    Grid grid{
        "",
        {std::ranges::any_of(action.rows, [](const auto& row) { return row.when.has_value(); }) ? "When" : "Score",
         "Result"}};
    for (const book::BoundRow& row : action.rows) {
        std::vector<std::string> choices;
        for (const book::BoundConsequence& choice : row.choose) {
            const std::string effects = consequence_in_words(rules, choice, has_target);
            choices.push_back(choice.label + (effects.empty() ? "" : " (" + effects + ')'));
        }
        const std::array effects{
            consequence_in_words(rules, row, has_target), choices.empty() ? "" : "choose " + joined(choices, " or "),
            std::string(row.again ? "throw again" : ""), std::string(row.ends_turn ? "the turn ends" : "")};
        const std::array parts{rules.book.actions[which].result[grid.rows.size()].say, joined(effects, "; ")};
        grid.rows.push_back(
            {capitalized(row.span), capitalized(with_effects || parts[0].empty() ? joined(parts, ": ") : parts[0])});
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
    std::set<std::size_t> printed;
    for (BookAction which = 0; which < rules.actions.size(); ++which) {
        sections.push_back(section_of(rules, which));
        for (const std::size_t chart : rules.actions[which].charts) {
            if (printed.insert(chart).second)
                sections.back().grids.push_back(chart_of(rules, rules.book.charts[chart]));
        }
    }
    for (std::size_t chart = 0; chart < rules.book.charts.size(); ++chart) {
        if (!printed.contains(chart))
            sections[sections.size() - rules.actions.size() - 1].grids.push_back(
                chart_of(rules, rules.book.charts[chart]));
    }
    if (!rules.tracks.empty()) sections.push_back(tracks_of(rules));
    for (std::size_t deck = 0; deck < rules.decks.size(); ++deck)
        sections.push_back(section_of(rules, rules.book.decks[deck], rules.decks[deck]));
    sections.push_back({"The end", {ending_in_words(rules, rules.last_bound)}});
    return sections;
}

}  // namespace adjutant::club
