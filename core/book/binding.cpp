// Looks up every name in a rule book, and says what is wrong with it.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/book/bound_book.h"
#include "core/book/chains.h"
#include "core/book/scope.h"
#include "core/model/limits.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::book {
namespace {

/// Words that a line already has a use for.
constexpr auto common_verbs =
    std::to_array<std::string_view>({"next", "give-up", "correct", "overrule", "place", "setting", "set", "amend",
                                     "move", "enter", "card", "anyway", "set-up"});

/// Words that a line gives to an action's other questions.
constexpr auto common_clauses = std::to_array<std::string_view>(
    {"score", "distance", "cover",  "flank", "bound",   "range",   "hits",  "saves", "dice", "throw", "test",
     "rally", "winner",   "anyway", "moved", "charged", "engaged", "stays", "with",  "card", "cards", "formation"});

std::string own_key(std::string_view name) {
    const std::string key = key_from(name);
    return std::ranges::count(common_verbs, key) > 0 ? key + "-action" : key;
}

std::string span_in_words(const std::optional<Formula>& from, const std::optional<Formula>& to) {
    if (from && to) return from->in_words() + (from->in_words() == to->in_words() ? "" : " to " + to->in_words());
    return from ? from->in_words() + " or more" : to ? to->in_words() + " or less" : "any";
}

class Binder {
public:
    Binder(Book book, std::vector<Problem>& problems)
        : bound_{std::move(book)}, book_(bound_.book), problems_(problems) {}

    BoundBook bind() {
        if (!within_limits()) return std::move(bound_);
        const Scope scope(book_, nullptr);
        bind_top(scope);
        for_each(Part::type, "Type", book_.types, &Type::key, [&](const Type& type) { bind_type(type); });
        for_each(Part::track, "Track", book_.tracks, &Track::key,
                 [&](const Track& track) { bind_track(track, scope); });
        for_each(Part::action, "Action", book_.actions, &Action::name, [&](const Action& each) { bind_action(each); });
        for_each(Part::deck, "Deck", book_.decks, &Deck::name, [&](const Deck& deck) { bind_deck(deck, scope); });
        for (const std::size_t action : called_) bound_.actions[action].called = true;
        std::ranges::move(endless_chains(bound_), std::back_inserter(problems_));
        return std::move(bound_);
    }

private:
    /// A key below the part in hand, as the file has it and as a person would say it.
    struct Key {
        std::string path;
        std::string words;

        Key(const char* key) : path(key), words(key) { std::ranges::replace(words, '_', ' '); }
        Key(std::string in_file, std::string said) : path(std::move(in_file)), words(std::move(said)) {}
        Key operator/(const std::string& key) const { return {path + '.' + key, words + ", " + excerpt(key)}; }
    };

    std::string where(const Key& key) const { return joined(std::array{subject_, key.words}, ", "); }

    void report(const Key& key, const std::string& text) {
        problems_.push_back({{place_.part, place_.index, key.path}, capitalized(where(key)) + ": " + text});
    }

    bool limit(const Key& key, std::size_t count, int most_allowed) {
        const bool within = count <= static_cast<std::size_t>(most_allowed);
        if (!within) report(key, fmt::format("There may be {} at most. Remove some.", most_allowed));
        return within;
    }

    bool within_limits() {
        return limit({"track", "tracks"}, book_.tracks.size(), most::tracks) &&
               limit({"type", "types"}, book_.types.size(), most::types) &&
               limit({"type", "stats"}, stats_of(book_).size(), limits::stats) &&
               limit({"action", "actions"}, book_.actions.size(), most::actions) &&
               limit({"deck", "decks"}, book_.decks.size(), most::decks);
    }

    /// `others` are the keys of those before it.
    void check_name(const Key& key, const std::string& name, std::set<std::string>& others) {
        const std::string word = key_from(name);
        if (word.find_first_not_of("0123456789-") == std::string::npos) {
            report(key, "It needs a name with a letter in it.");
        } else if (name.size() > most::name_bytes) {
            report(key, fmt::format("A name is {} letters at most. Shorten it.", most::name_bytes));
        } else if (!others.insert(own_key(name)).second) {
            report(key, fmt::format("There are two called \"{}\". Rename one.", name));
        }
    }

    void check_word(const Key& key, const std::string& word, bool taken) {
        if (!is_formula_name(word) || word.size() > most::name_bytes) {
            report(key, "A formula could not name this. Use one word of plain letters, digits and _.");
        } else if (taken) {
            report(key, fmt::format("\"{}\" already means something else. Choose another word.", word));
        }
    }

    template <class T, class Bind>
    void for_each(Part part, const char* noun, const std::vector<T>& all, std::string T::* name, Bind bind_one) {
        std::set<std::string> names;
        for (std::size_t index = 0; index < all.size(); ++index) {
            place_ = {part, index};
            subject_ = fmt::format("{} \"{}\"", noun, excerpt(all[index].*name));
            check_name({"name", ""}, all[index].*name, names);
            bind_one(all[index]);
        }
    }

    std::optional<std::size_t> look_up(const Key& key, const std::string& name, const std::vector<std::string>& names,
                                       const char* noun) {
        const auto found = std::ranges::find(names, key_from(name), key_from);
        if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
        report(key, fmt::format("There is no {} \"{}\". {}", noun, excerpt(name),
                                names.empty() ? "Add it." : did_you_mean(name, names)));
        return std::nullopt;
    }

    std::size_t phase(const Key& key, const std::string& name) {
        return look_up(key, name, book_.phases, "phase").value_or(0);
    }

    std::optional<std::size_t> call(const Key& key, const std::string& name, bool has_target) {
        if (name.empty()) return std::nullopt;
        std::vector<std::string> names;
        std::ranges::transform(book_.actions, std::back_inserter(names), &Action::name);
        const std::optional<std::size_t> action = look_up(key, name, names, "action");
        if (!action) return action;
        called_.push_back(*action);
        if (!has_target && !book_.actions[*action].reach.empty())
            report(key,
                   fmt::format("\"{}\" has a reach, and there is no target here. Call an action without one.", name));
        return action;
    }

    std::optional<Formula> formula(const Key& key, const std::string& text, const Scope& scope, bool has_score = false,
                                   int least = -most::value, int greatest = most::value) try {
        if (text.empty()) return std::nullopt;
        return scope.bind(text, capitalized(where(key)), has_score, least, greatest);
    } catch (const InputError& error) {
        report(key, error.what());
        return std::nullopt;
    }

    BoundEffects effects(const Key& key, const Effects& given, const Scope& scope, bool in_result, bool has_target) {
        BoundEffects bound{.leaves = given.leaves, .then = call(key / "then", given.then, has_target)};
        std::vector<std::string> known;
        std::ranges::transform(book_.tracks, std::back_inserter(known), &Track::key);
        std::ranges::remove_copy(std::vector<std::string>(amount_keys.begin(), amount_keys.end()),
                                 std::back_inserter(known), "");
        for (const Amount& amount : given.amounts) {
            const Key own = key / amount.of;
            const auto found = std::ranges::find(known, amount.of);
            if (found == known.end()) {
                report(own, "This is neither a track nor an effect. " + did_you_mean(amount.of, known));
                continue;
            }
            const Does does = from_key<Does>(amount_keys, amount.of).value_or(Does::track);
            if ((does == Does::to_zone || does == Does::from_zone) && book_.zone.empty())
                report(own, "These rules have no zone. Give the zone a name.");
            if (std::ranges::count(given.amounts, amount.of, &Amount::of) > 1)
                report(own, "It is given twice. Remove one.");
            if (amount.formula.empty()) report(own, "It has no amount. Give a number or a formula.");
            if (auto count = formula(own, amount.formula, scope, in_result, -most::value,
                                     does == Does::fall_back ? most::inches : most::value))
                bound.amounts.push_back({does, static_cast<std::size_t>(found - known.begin()), std::move(*count)});
        }
        std::ranges::stable_sort(bound.amounts, {}, &BoundAmount::does);
        return bound;
    }

    void bind_top(const Scope& scope) {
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
        if (!book_.move_phase.empty()) bound_.move_phase = phase("move_phase", book_.move_phase);
        bound_.move = formula("move", book_.move, scope, false, -most::value, most::inches);
        bound_.stats = stats_of(book_);
    }

    void bind_type(const Type& type) {
        std::vector<double>& values = bound_.type_stats.emplace_back(bound_.stats.size());
        for (const Stat& stat : type.stats) {
            check_word(Key("stats") / stat.name, stat.name,
                       stat.name == "stands" || std::ranges::count(book_.tracks, stat.name, &Track::key) > 0 ||
                           std::ranges::count(type.stats, stat.name, &Stat::name) > 1);
            values[static_cast<std::size_t>(std::ranges::find(bound_.stats, stat.name) - bound_.stats.begin())] =
                stat.value;
        }
    }

    void bind_track(const Track& track, const Scope& scope) {
        check_word({"", ""}, track.key, is_taken(track.key));
        if (track.start > track.most)
            report("start", fmt::format("It has only {}. Lower it.", counted(track.most, "box", "boxes")));
        BoundTrack& bound = bound_.tracks.emplace_back(BoundTrack{label_of(track)});
        if (!track.clears.empty()) bound.clears = phase("clears", track.clears);
        bound.full = effects("full", track.full, scope, false, false);
        bound.empty = effects("empty", track.empty, scope, false, false);
    }

    void bind_throw(const Action& action, BoundAction& bound, const Scope& scope) {
        const bool pool = action.kind == ThrowKind::pool;
        const auto one = [&](const char* name, bool required, const std::string& text, std::optional<Formula>& number) {
            const Key key{fmt::format("{}.{}", key_of(throw_keys, action.kind), name), Key(name).words};
            if (required && text.empty()) report(key, "It is missing. Give a number or a formula.");
            const auto [least, greatest] = key.words == "dice"
                                               ? std::pair(-most::value, pool ? most::pool_dice : most::added_pips / 2)
                                           : key.words == "sides" ? std::pair(2, most::sides)
                                           : key.words == "times" ? std::pair(-most::times, most::times)
                                                                  : std::pair(-most::value, most::value);
            number = formula(key, text, scope, false, least, greatest);
        };
        each_number(action.kind, one, action.numbers, bound.numbers);
        const auto constant = [](const std::optional<Formula>& number) {
            return number ? number->constant() : std::nullopt;
        };
        const Key key{std::string(key_of(throw_keys, action.kind)), "dice"};
        if (constant(bound.numbers.dice).value_or(0) < 0) report(key, "There cannot be fewer than none. Raise it.");
        if (!pool &&
            constant(bound.numbers.dice).value_or(0) * constant(bound.numbers.sides).value_or(2) > most::added_pips)
            report(key, fmt::format("Dice that are added up may have {} sides in all. Throw fewer.", most::added_pips));
        if (action.kind == ThrowKind::opposed && action.reach.empty())
            report("reach", "An opposed throw needs an enemy. Give the action a reach: 0 for contact.");
    }

    void bind_rows(const Action& action, BoundAction& bound, const Scope& scope) {
        if (action.result.empty()) report("result", "It has no row. Add one.");
        if (!limit({"result", "rows"}, action.result.size(), most::rows)) return;
        const bool has_target = !action.reach.empty();
        std::vector<std::pair<int, int>> spans;
        for (const Row& row : action.result) {
            const Key key{fmt::format("result[{}]", spans.size()), fmt::format("row {}", spans.size() + 1)};
            BoundRow& own = bound.rows.emplace_back(
                BoundRow{formula(key / "from", row.from, scope), formula(key / "to", row.to, scope),
                         effects(key / "unit", row.unit, scope, true, has_target),
                         effects(key / "target", row.target, scope, true, has_target)});
            own.span = span_in_words(own.from, own.to);
            own.label = row.say.empty() ? "score " + own.span : row.say;
            if (!has_target && row.target != Effects{})
                report(key / "target", "The action has no target. Give it a reach, or put these effects on the unit.");

            // Where a bound is a formula, the earlier row takes a score that two of them claim.
            const auto from = row.from.empty() ? -most::value : own.from ? own.from->constant() : std::nullopt;
            const auto to = row.to.empty() ? most::value : own.to ? own.to->constant() : std::nullopt;
            if (from && to && *from > *to)
                report(key, fmt::format("It runs from {} down to {}. Swap them.", *from, *to));
            const std::pair span = from && to ? std::pair(*from, *to) : std::pair(1, 0);
            for (std::size_t earlier = 0; earlier < spans.size(); ++earlier) {
                const int least = std::max(span.first, spans[earlier].first);
                const int greatest = std::min(span.second, spans[earlier].second);
                if (least > greatest) continue;
                report(key, fmt::format("It overlaps row {}: both have a score of {}. Change where one begins or ends.",
                                        earlier + 1, least != -most::value ? least : std::min(greatest, 0)));
            }
            spans.push_back(span);
        }
    }

    static void list_what_is_seen(ThrowKind kind, BoundAction& bound) {
        const auto note = [&](const Formula& formula, bool both) {
            for (Name name : formula.names) {
                for (int turn = 0; name.is_seen() && turn < (both ? 2 : 1); ++turn) {
                    if (std::ranges::count(bound.seen, name) == 0) bound.seen.push_back(name);
                    if (name.is != Name::Is::distance) name.party = other_than(name.party);
                }
            }
        };
        const auto note_any = [&](const std::optional<Formula>& formula, bool both = false) {
            if (formula) note(*formula, both);
        };
        note_any(bound.when);
        each_number(
            kind,
            [&](const char* /*key*/, bool /*required*/, const auto& number) {
                note_any(number, kind == ThrowKind::opposed);
            },
            bound.numbers);
        for (const BoundRow& row : bound.rows) {
            note_any(row.from);
            note_any(row.to);
            for (const Party party : {Party::unit, Party::target}) {
                for (const BoundAmount& amount : row.on(party).amounts) note(amount.formula, false);
            }
        }
        // A line's "cover yes" answers the first such question, which should be about the target.
        std::ranges::stable_sort(bound.seen, {}, [](const Name& name) {
            return std::pair(name.is, name.party == (name.is <= Name::Is::flank ? Party::unit : Party::target));
        });
    }

    void bind_action(const Action& action) {
        const Scope scope(book_, &action);
        BoundAction& bound =
            bound_.actions.emplace_back(BoundAction{own_key(action.name), phase("phase", action.phase)});
        limit({"phase", "actions in its phase"},
              static_cast<std::size_t>(std::ranges::count(bound_.actions, bound.phase, &BoundAction::phase)),
              most::actions_a_phase);
        limit({"ask", "facts"}, action.ask.size(), most::facts);
        for (const Fact& fact : action.ask) {
            const Key key = Key("ask", "fact") / fact.key;
            check_word(key, fact.key,
                       std::ranges::count(common_clauses, fact.key) > 0 ||
                           std::ranges::count(action.ask, fact.key, &Fact::key) > 1);
            if (fact.question.empty()) report(key, "It has no question. Write what the desk should ask.");
        }
        if (action.reach.empty() && (action.role == Role::fire || action.role == Role::melee))
            report("reach", "Fire and melee need a target. Give the action a reach: 0 for contact.");
        if (action.must && action.by == TakenBy::call)
            report("must", "It is taken only when it is called for, so it cannot also be compulsory. Choose one.");
        bound.reach = formula("reach", action.reach, scope, false, -most::value, limits::table_inches);
        bound.when = formula("when", action.when, scope);
        bind_throw(action, bound, scope);
        bind_rows(action, bound, scope);
        list_what_is_seen(action.kind, bound);
    }

    void bind_deck(const Deck& deck, const Scope& scope) {
        BoundDeck& bound = bound_.decks.emplace_back(BoundDeck{phase("phase", deck.phase)});
        if (deck.cards.empty()) report("cards", "It has no card. Add one.");
        limit("cards", deck.cards.size(), most::cards);
        for (const Card& card : deck.cards) {
            const Key key{fmt::format("cards[{}]", bound.cards.size()), fmt::format("card {}", bound.cards.size() + 1)};
            if (card.title.empty()) report(key, "It has no title. Give it one.");
            if (card.action.empty() && !card.who.empty())
                report(key / "who", "It says who, and not what they do. Give the card an action.");
            bound.cards.push_back({call(key / "action", card.action, false), formula(key / "who", card.who, scope)});
        }
    }

    BoundBook bound_;
    const Book& book_;
    std::vector<Problem>& problems_;
    Place place_;
    std::string subject_;
    std::vector<std::size_t> called_;
};

}  // namespace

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
