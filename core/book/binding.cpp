// Binds all of a rule book but its actions.
#include <fmt/format.h>

#include <algorithm>

#include "core/book/binder.h"
#include "core/book/chains.h"
#include "core/book/conditions.h"
#include "core/model/limits.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::book {

std::string own_key(std::string_view name) {
    constexpr auto common_verbs =
        std::to_array<std::string_view>({"next", "give-up", "correct", "overrule", "place", "setting", "set", "amend",
                                         "move", "enter", "card", "anyway", "set-up"});
    const std::string key = key_from(name);
    return std::ranges::count(common_verbs, key) > 0 ? key + "-action" : key;
}

Binder::Key Binder::Key::operator/(const std::string& key) const {
    return {path + '.' + key, words + ", " + excerpt(key)};
}

Binder::Key Binder::Key::item(const std::string& list, const std::string& noun, std::size_t index) {
    return {fmt::format("{}[{}]", list, index), fmt::format("{} {}", noun, index + 1)};
}

template <class T, class Bind>
void Binder::for_each(Part part, const char* noun, const std::vector<T>& all, std::string T::* name, Bind bind_one) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < all.size(); ++index) {
        place_ = {part, index};
        subject_ = fmt::format("{} \"{}\"", noun, excerpt(all[index].*name));
        check_name({"name", ""}, all[index].*name, names);
        bind_one(all[index]);
    }
}

BoundBook Binder::bind() {
    if (!limit({"track", "tracks and states"}, book_.tracks.size() + book_.states.size(), most::tracks) ||
        !limit({"type", "types"}, book_.types.size(), most::types) ||
        !limit({"type", "stats"}, stats_of(book_).size(), limits::stats) ||
        !limit({"action", "actions"}, book_.actions.size(), most::actions) ||
        !limit({"chart", "charts"}, book_.charts.size(), most::charts) ||
        !limit({"deck", "decks"}, book_.decks.size(), most::decks))
        return std::move(bound_);
    const Scope scope(book_, nullptr);
    bind_top(scope);
    for_each(Part::type, "Type", book_.types, &Type::key, [&](const Type& type) { bind_type(type); });
    for_each(Part::state, "State", book_.states, &State::key, [&](const State& state) { check_state(state); });
    for_each(Part::chart, "Chart", book_.charts, &Chart::key, [&](const Chart& chart) { check_chart(chart); });
    for_each(Part::track, "Track", book_.tracks, &Track::key, [&](const Track& track) { bind_track(track, scope); });
    for_each(Part::action, "Action", book_.actions, &Action::name, [&](const Action& each) { bind_action(each); });
    for_each(Part::deck, "Deck", book_.decks, &Deck::name, [&](const Deck& deck) { bind_deck(deck, scope); });
    for (const std::size_t action : called_) bound_.actions[action].called = true;
    std::ranges::move(endless_chains(bound_), std::back_inserter(problems_));
    return std::move(bound_);
}

std::string Binder::where(const Key& key) const {
    return joined(std::array{subject_, key.words}, ", ");
}

void Binder::report(const Key& key, const std::string& text) {
    problems_.push_back({{place_.part, place_.index, key.path}, capitalized(where(key)) + ": " + text});
}

bool Binder::limit(const Key& key, std::size_t count, int most_allowed) {
    const bool within = count <= static_cast<std::size_t>(most_allowed);
    if (!within) report(key, fmt::format("There may be {} at most. Remove some.", most_allowed));
    return within;
}

void Binder::check_name(const Key& key, const std::string& name, std::set<std::string>& others) {
    const std::string word = key_from(name);
    if (word.find_first_not_of("0123456789-") == std::string::npos) {
        report(key, "It needs a name with a letter in it.");
    } else if (name.size() > most::name_bytes) {
        report(key, fmt::format("A name is {} letters at most. Shorten it.", most::name_bytes));
    } else if (!others.insert(own_key(name)).second) {
        report(key, fmt::format("There are two called \"{}\". Rename one.", name));
    }
}

void Binder::check_word(const Key& key, const std::string& name, bool taken) {
    if (!is_formula_name('_' + word_for(name)) || word_for(name).empty() || name.size() > most::name_bytes) {
        report(key, fmt::format("It needs a name of letters and digits, {} at most.", most::name_bytes));
    } else if (taken) {
        report(key, fmt::format("\"{}\" already means something else. Choose another word.", name));
    }
}

std::optional<std::size_t> Binder::look_up(const Key& key, const std::string& name,
                                           const std::vector<std::string>& names, const char* noun) {
    const auto found = std::ranges::find(names, key_from(name), key_from);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    report(key, fmt::format("There is no {} \"{}\". {}", noun, excerpt(name),
                            names.empty() ? "Add it." : did_you_mean(name, names)));
    return std::nullopt;
}

std::size_t Binder::phase(const Key& key, const std::string& name) {
    return look_up(key, name, book_.phases, "phase").value_or(0);
}

std::optional<std::size_t> Binder::call(const Key& key, const std::string& name, bool has_target) {
    if (name.empty()) return std::nullopt;
    std::vector<std::string> names;
    std::ranges::transform(book_.actions, std::back_inserter(names), &Action::name);
    const std::optional<std::size_t> action = look_up(key, name, names, "action");
    if (!action) return action;
    called_.push_back(*action);
    if (!has_target && !book_.actions[*action].reach.empty())
        report(key, fmt::format("\"{}\" has a reach, and there is no target here. Call an action without one.", name));
    return action;
}

std::optional<Formula> Binder::formula(const Key& key, const std::string& text, const Scope& scope, bool has_score,
                                       int least, int greatest) try {
    if (text.empty()) return std::nullopt;
    Formula bound = scope.bind(text, capitalized(where(key)), has_score, least, greatest);
    for (const Name& name : bound.needs) {
        met_.push_back(name);
        if (name.is == Name::Is::stat) bound_.named.push_back(bound_.stats[name.index]);
    }
    for (const std::string& name : bound.expression.names()) {
        const Name& found = scope.find(name)->name;
        if (found.is != Name::Is::chart) continue;
        bound_.named.push_back("chart." + book_.charts[found.index].key);
        if (place_.part == Part::action) bound_.actions.back().charts.push_back(found.index);
    }
    if (bound.expression.mixes_comparisons()) bound_.runs.push_back(capitalized(where(key)));
    return bound;
} catch (const InputError& error) {
    report(key, error.what());
    return std::nullopt;
}

std::optional<BoundAmount> Binder::amount(const Key& key, const Amount& given, const Scope& scope, bool in_result) {
    std::vector<std::string> known;
    std::ranges::transform(book_.tracks, std::back_inserter(known), &Track::key);
    std::ranges::transform(book_.states, std::back_inserter(known), &State::key);
    const std::size_t own = known.size();
    std::ranges::remove_copy(std::vector<std::string>(amount_keys.begin(), amount_keys.end()),
                             std::back_inserter(known), "");
    auto place = static_cast<std::size_t>(std::ranges::find(known, word_for(given.of), word_for) - known.begin());
    if (place == known.size()) {
        report(key, "This is neither a track nor an effect. " + did_you_mean(given.of, known));
        return std::nullopt;
    }
    const Does does = place < book_.tracks.size() ? Does::track
                      : place < own               ? Does::state
                                                  : *from_key<Does>(amount_keys, known[place]);
    std::string text = given.formula;
    if (does == Does::state) {
        place -= book_.tracks.size();
        text = std::to_string(look_up(key, text, book_.states[place].values, "value").value_or(0));
    }
    if ((does == Does::to_zone || does == Does::from_zone) && book_.zone.empty())
        report(key, "These rules have no zone. Give the zone a name.");
    if (text.empty()) report(key, "It has no amount. Give a number or a formula.");
    const bool is_length = does == Does::fall_back || does == Does::move || does == Does::advance;
    std::optional<Formula> count =
        formula(key, text, scope, in_result, -most::value, is_length ? most::inches : most::value);
    return count ? std::optional(BoundAmount{does, place, std::move(*count)}) : std::nullopt;
}

BoundEffects Binder::effects(const Key& key, const Effects& given, const Scope& scope, bool in_result,
                             bool has_target) {
    BoundEffects bound{.leaves = given.leaves, .then = call(key / "then", given.then, has_target)};
    for (const Amount& each : given.amounts) {
        if (std::ranges::count(given.amounts, each.of, &Amount::of) > 1)
            report(key / each.of, "It is given twice. Remove one.");
        if (std::optional<BoundAmount> one = amount(key / each.of, each, scope, in_result))
            bound.amounts.push_back(std::move(*one));
    }
    std::ranges::stable_sort(bound.amounts, {}, &BoundAmount::does);
    return bound;
}

std::vector<BoundModifier> Binder::modifiers(const char* list, std::span<const Modifier> given, const Scope& scope) {
    std::vector<BoundModifier> bound;
    if (!limit(list, given.size(), most::modifiers)) return bound;
    for (const Modifier& each : given) {
        const Key key = Key::item(list, "modifier", bound.size());
        const bool times = each.how == Adjustment::How::times;
        if (each.by.empty() && !each.halves()) report(key, "It has no amount. Give a number.");
        BoundModifier& own = bound.emplace_back(
            BoundModifier{formula(key / "if", each.when, scope), formula(key / "per", each.per, scope),
                          formula(key / (times ? "times" : "add"), each.halves() ? "" : each.by, scope, false,
                                  times ? 0 : -most::value, times ? most::sides : most::value),
                          each.how, each.on, each.say});
        const std::array terms{own.when ? "if " + condition_in_words(each.when, *own.when, scope) : "",
                               own.per ? "for each of " + own.per->in_words() : ""};
        if (own.label.empty()) own.label = capitalized(own.when || own.per ? joined(terms, ", ") : "always");
    }
    return bound;
}

void Binder::bind_top(const Scope& scope) {
    if (book_.title.empty()) report("title", "The rules have no title. Give them one.");
    if (book_.phases.empty()) report("phases", "There is no phase. Add one.");
    if (book_.types.empty()) report({"type", "types"}, "There is no type of unit. Add one.");
    limit("phases", book_.phases.size(), most::phases);
    std::set<std::string> names;
    for (const std::string& name : book_.phases) {
        check_name("phases", name, names);
        const std::string key = key_from(name);
        bound_.phase_keys.push_back(key == "set-up" ? key + "-phase" : key);
    }
    bound_.stats = stats_of(book_);
    if (!book_.activation.phase.empty())
        bound_.activation_phase = bound_.move_phase = phase({"activation.phase", "who acts"}, book_.activation.phase);
    if (!book_.move_phase.empty()) bound_.move_phase = phase("move_phase", book_.move_phase);
    bound_.move = formula("move", book_.move, scope, false, -most::value, most::inches);
    bound_.move_modifiers = modifiers("move_modifiers", book_.move_modifiers, scope);
}

void Binder::bind_type(const Type& type) {
    std::vector<double>& values = bound_.type_stats.emplace_back(bound_.stats.size());
    for (const Stat& stat : type.stats) {
        check_word(Key("stats") / stat.name, stat.name,
                   word_for(stat.name) == "stands" ||
                       std::ranges::count(book_.tracks, word_for(stat.name),
                                          [](const Track& track) { return word_for(track.key); }) > 0 ||
                       std::ranges::count(type.stats, stat.name, &Stat::name) > 1 ||
                       std::ranges::count(bound_.stats, word_for(stat.name), word_for) > 1);
        values[static_cast<std::size_t>(std::ranges::find(bound_.stats, stat.name) - bound_.stats.begin())] =
            stat.value;
    }
}

void Binder::bind_track(const Track& track, const Scope& scope) {
    check_word({"", ""}, track.key, is_taken(word_for(track.key)));
    if (track.start > track.most)
        report("start", fmt::format("It has only {}. Lower it.", counted(track.most, "box", "boxes")));
    BoundTrack& bound = bound_.tracks.emplace_back(BoundTrack{label_of(track)});
    if (!track.clears.empty()) bound.clears = phase("clears", track.clears);
    bound.full = effects("full", track.full, scope, false, false);
    bound.empty = effects("empty", track.empty, scope, false, false);
}

void Binder::check_state(const State& state) {
    const std::string word = word_for(state.key);
    check_word({"", ""}, state.key,
               is_taken(word) || word == "type" ||
                   std::ranges::count(book_.tracks, word, [](const Track& track) { return word_for(track.key); }) > 0);
    if (state.values.size() < 2) report("values", "It needs two at least. Add another.");
    limit("values", state.values.size(), most::values);
    std::set<std::string> names;
    for (const Type& type : book_.types) names.insert(own_key(type.key));
    for (const State* other = book_.states.data(); other != &state; ++other)
        std::ranges::transform(other->values, std::inserter(names, names.end()), own_key);
    for (const std::string& value : state.values) check_name("values", value, names);
}

void Binder::check_axis(const Key& key, const Chart::Axis& axis) {
    if (axis.headings.empty()) report(key, "There are none. Add one.");
    limit(key, axis.headings.size(), most::headings);
    const std::vector<std::string> known = named_headings(book_, axis.by);
    std::set<std::string> names;
    std::optional<double> last;
    for (const std::string& heading : axis.headings) {
        if (!known.empty()) {
            if (look_up(key, heading, known, "type or value")) check_name(key, heading, names);
            continue;
        }
        const std::optional<double> least = printed_number(heading);
        if (!least || least <= last)
            return report(
                key, fmt::format("\"{}\" cannot be a heading here. Give the least number of each band, lowest first.",
                                 excerpt(heading)));
        last = least;
    }
}

void Binder::check_chart(const Chart& chart) {
    check_word({"", ""}, chart.key, false);
    if (chart.rows.by.empty()) report("row", "It does not say what picks the row. Choose something.");
    check_axis("rows", chart.rows);
    const bool one_column = chart.columns.by.empty();
    if (!one_column) check_axis("columns", chart.columns);
    const std::size_t width = one_column ? 1 : chart.columns.headings.size();
    if (chart.cells.size() != chart.rows.headings.size() ||
        std::ranges::any_of(chart.cells, [&](const auto& row) { return row.size() != width; }))
        return report("cells",
                      fmt::format("Its headings call for {} of {}.", counted(count_of(chart.rows.headings), "row"),
                                  counted(static_cast<int>(width), "cell")));
    for (int row = 1; const std::vector<std::string>& cells : chart.cells) {
        const auto odd = std::ranges::find_if(cells, [](const std::string& cell) {
            return std::abs(printed_number(cell).value_or(most::value + 1)) > most::value;
        });
        if (odd != cells.end())
            return report("cells", fmt::format("Row {}, column {} has \"{}\". Give a number.", row,
                                               odd - cells.begin() + 1, excerpt(*odd)));
        ++row;
    }
}

void Binder::bind_deck(const Deck& deck, const Scope& scope) {
    BoundDeck& bound = bound_.decks.emplace_back(BoundDeck{phase("phase", deck.phase)});
    if (deck.cards.empty()) report("cards", "It has no card. Add one.");
    limit("cards", deck.cards.size(), most::cards);
    for (const Card& card : deck.cards) {
        const Key key = Key::item("cards", "card", bound.cards.size());
        if (card.title.empty()) report(key, "It has no title. Give it one.");
        if (card.action.empty() && !card.who.empty())
            report(key / "who", "It says who, and not what they do. Give the card an action.");
        bound.cards.push_back({call(key / "action", card.action, false), formula(key / "who", card.who, scope)});
    }
}

std::string key_from(std::string_view name) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    std::string key;
    bool parted = false;
    for (const char letter : lowered(name)) {
        if (!is_digit(letter) && (letter < 'a' || letter > 'z') && static_cast<unsigned char>(letter) < 128) {
            parted = parted || letter != '\'';
            continue;
        }
        // A line parts "flak88" into a word and a number.
        if (!key.empty() && (parted || is_digit(letter) != is_digit(key.back()))) key += '-';
        key += letter;
        parted = false;
    }
    return key;
}

BoundBook bind_book(Book book, std::vector<Problem>& problems) {
    return Binder(std::move(book), problems).bind();
}

std::vector<Problem> problems_of(const Book& book) {
    std::vector<Problem> problems;
    bind_book(book, problems);
    return problems;
}

}  // namespace adjutant::book
