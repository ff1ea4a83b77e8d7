#include "core/book/scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

using Is = Name::Is;

std::string with_spaces(std::string word) {
    std::ranges::replace(word, '_', ' ');
    return word;
}

}  // namespace

std::vector<std::string> stats_of(const Book& book) {
    std::vector<std::string> stats;
    for (const Type& type : book.types) {
        for (const Stat& stat : type.stats) {
            if (std::ranges::count(stats, stat.name) == 0) stats.push_back(stat.name);
        }
    }
    return stats;
}

std::string label_of(const Track& track) {
    return track.label.empty() ? capitalized(with_spaces(track.key)) : track.label;
}

std::string is_type_name(std::string_view type_key) {
    std::string name = "is_" + key_from(type_key);
    std::ranges::replace(name, '-', '_');
    return name;
}

bool is_taken(std::string_view word) {
    return std::ranges::count(amount_keys, word) > 0 || word == "leaves" || word == "then";
}

int rounded_down(double value) {
    constexpr double hair = 1e-9;
    constexpr double beyond = 10.0 * most::value;
    return static_cast<int>(std::floor(std::clamp(value, -beyond, beyond) + hair));
}

bool Formula::mentions(Is is) const {
    return std::ranges::count(names, is, &Name::is) > 0;
}

std::optional<int> Formula::constant() const {
    const std::optional<double> value = names.empty() ? expression.value({}) : std::nullopt;
    return value ? std::optional(rounded_down(*value)) : std::nullopt;
}

Scope::Scope(const Book& book, const Action* action) : action_(action) {
    const bool has_target = action != nullptr && !action->reach.empty();
    entries_.push_back({"bound", {Is::bound}, "bound"});
    if (action != nullptr) {
        entries_.push_back({"score", {Is::score}, "score"});
        entries_.push_back({"distance", {Is::distance}, "distance"});
        entries_.push_back({"cover", {Is::cover, has_target ? Party::target : Party::unit}, "cover"});
        if (has_target) entries_.push_back({"flank", {Is::flank, Party::target}, "flank"});
        for (std::size_t i = 0; i < action->ask.size(); ++i)
            entries_.push_back({action->ask[i].key, {Is::fact, Party::unit, i}, with_spaces(action->ask[i].key)});
    }
    entries_.push_back({"active", {Is::active}, "active"});
    add_party(book, Party::unit);
    if (has_target) add_party(book, Party::target);
}

void Scope::add_party(const Book& book, Party party) {
    const auto add = [&](const std::string& key, Is is, std::size_t index = 0) {
        const bool own = party == Party::unit;
        const bool is_quality = is == Is::of_type || is >= Is::moved;
        entries_.push_back({(own ? "unit." : "target.") + key,
                            {is, party, index},
                            (own          ? ""
                             : is_quality ? "target "
                                          : "target's ") +
                                with_spaces(key)});
    };
    add("stands", Is::stands);
    for (std::size_t i = 0; i < book.tracks.size(); ++i) add(book.tracks[i].key, Is::track, i);
    const std::vector<std::string> stats = stats_of(book);
    for (std::size_t i = 0; i < stats.size(); ++i) add(stats[i], Is::stat, i);
    add("lost", Is::lost);
    add("in_zone", Is::in_zone);
    add("move", Is::move);
    add("grade", Is::grade);
    add("cover", Is::cover);
    add("moved", Is::moved);
    add("charged", Is::charged);
    add("engaged", Is::engaged);
    for (std::size_t i = 0; i < book.types.size(); ++i) {
        if (const std::string name = is_type_name(book.types[i].key); is_formula_name(name)) add(name, Is::of_type, i);
    }
}

std::vector<std::string> Scope::names() const {
    std::vector<std::string> names;
    for (const Entry& entry : entries_) {
        if (std::ranges::count(names, entry.text) == 0) names.push_back(entry.text);
    }
    return names;
}

Phrasing Scope::phrasing_of(Expression expression, bool has_score) const {
    Phrasing phrasing{std::move(expression)};
    for (const std::string& text : phrasing.expression.names()) {
        const auto entry = std::ranges::find(entries_, text, &Entry::text);
        if (text == "score" && !has_score)
            throw InputError("The score is not known here. Only the effects of a result may name it.");
        if (entry != entries_.end()) {
            phrasing.names.push_back(entry->name);
            phrasing.words.push_back(entry->words);
            continue;
        }
        if ((text.starts_with("target.") || text == "flank") && (action_ == nullptr || action_->reach.empty())) {
            throw InputError(fmt::format("It names \"{}\", and there is no target. {}", excerpt(text),
                                         action_ == nullptr ? "Name only the unit." : "Give the action a reach."));
        }
        const std::vector<std::string> known = names();
        const std::string own = "unit." + text;
        throw InputError(fmt::format("\"{}\" is not a name that it can use. Did you mean \"{}\"?", excerpt(text),
                                     std::ranges::count(known, own) > 0 ? own : nearest_word(text, known)));
    }
    return phrasing;
}

Formula Scope::bind(const std::string& text, const std::string& where, bool has_score, int least, int greatest) const {
    Formula formula{phrasing_of(Expression(text), has_score), {}, least, greatest};
    const std::string range = least == -most::value && greatest != most::value
                                  ? fmt::format("{} at most", greatest)
                                  : fmt::format("from {} to {}", least, greatest);
    if (formula.names.empty()) {
        const std::optional<int> value = formula.constant();
        if (!value) throw InputError("It divides by zero. Change it.");
        if (*value < least || *value > greatest) throw InputError(fmt::format("It must be {}.", range));
    }
    for (Expression::Term& term : formula.expression.terms()) {
        formula.terms.push_back(phrasing_of(std::move(term.expression), has_score));
        formula.terms.back().sign = term.sign;
    }
    formula.complaint = fmt::format("{}: \"{}\" divides by zero here, or is not {} as it must be. Mend the rule book.",
                                    where, text, range);
    return formula;
}

std::vector<std::string> names_in_scope(const Book& book, const Action* action) {
    return Scope(book, action).names();
}

}  // namespace adjutant::book
