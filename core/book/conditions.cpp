#include "core/book/conditions.h"

#include <fmt/format.h>

#include <utility>

#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

using Sign = Clause::Sign;

constexpr std::array<std::string_view, 6> clause_signs{">=", "<=", "!=", ">", "<", "="};

std::size_t comparison_of(const Clause& clause) {
    return static_cast<std::size_t>(clause.sign) - static_cast<std::size_t>(Sign::at_least);
}

std::optional<Clause> clause_in(std::string_view text, const Scope& scope) {
    Clause clause{on_one_line(text)};
    if (clause.name.starts_with("not(") && clause.name.ends_with(')'))
        clause = {on_one_line(clause.name.substr(4, clause.name.size() - 5)), Sign::fails};
    for (std::size_t sign = 0; sign < clause_signs.size() && clause.sign == Sign::holds; ++sign) {
        const std::size_t at = text.find(clause_signs[sign]);
        if (at == std::string_view::npos) continue;
        clause = {on_one_line(text.substr(0, at)), static_cast<Sign>(sign + static_cast<std::size_t>(Sign::at_least)),
                  on_one_line(text.substr(at + clause_signs[sign].size()))};
    }
    const Scope::Entry* entry = scope.find(clause.name);
    const bool plain =
        clause.value.find_first_of("<>=?&|()") == std::string::npos && clause.value.find(" or ") == std::string::npos;
    if (entry == nullptr || !plain || (entry->is_flag && clause.sign > Sign::fails)) return std::nullopt;
    clause.name = std::ranges::find(scope.entries(), entry->name, &Scope::Entry::name)->text;
    return clause;
}

std::string clause_in_words(const Clause& clause, const Scope& scope) {
    const Scope::Entry& entry = *scope.find(clause.name);
    if (entry.is_flag) return clause.sign == Sign::holds ? entry.caption : denial_of(entry);
    const bool has_any = clause.sign == Sign::holds || (clause.sign == Sign::over && clause.value == "0");
    if ((has_any || clause.sign == Sign::fails || (clause.sign == Sign::equals && clause.value == "0")) &&
        entry.caption.starts_with("its "))
        return (has_any ? "it has " : "it has no ") + entry.caption.substr(4);
    if (clause.sign <= Sign::fails) return entry.caption + (has_any ? " is not 0" : " is 0");
    const bool twice = clause.value.starts_with("2 * ");
    const Scope::Entry* other = scope.find(clause.value.substr(twice ? 4 : 0));
    const std::optional<double> number = printed_number(clause.value);
    const bool is_length = entry.name.is == Name::Is::distance || entry.name.is == Name::Is::leader_distance;
    return fmt::format("{} {} {}", entry.caption, comparison_words[comparison_of(clause)],
                       other != nullptr ? (twice ? "twice " : "") + other->caption
                       : number && is_length
                           ? to_text(Length{rounded_down(*number * 100)})
                           : scope.bind(clause.value, "", true, -most::value, most::value).in_words());
}

}  // namespace

std::optional<Condition> condition_in(std::string_view formula, const Scope& scope) {
    Condition condition{.any = formula.find(" and ") == std::string_view::npos &&
                               formula.find(" or ") != std::string_view::npos};
    const std::string_view joint = condition.any ? " or " : " and ";
    while (!formula.empty()) {
        const std::size_t end = std::min(formula.find(joint), formula.size());
        const std::optional<Clause> clause = clause_in(formula.substr(0, end), scope);
        if (!clause) return std::nullopt;
        condition.clauses.push_back(*clause);
        formula.remove_prefix(std::min(formula.size(), end + joint.size()));
    }
    return condition;
}

std::string formula_of(const Condition& condition) {
    std::vector<std::string> parts;
    parts.reserve(condition.clauses.size());
    for (const Clause& clause : condition.clauses) {
        parts.push_back(clause.sign == Sign::holds ? clause.name
                        : clause.sign == Sign::fails
                            ? "not(" + clause.name + ')'
                            : fmt::format("{} {} {}", clause.name, clause_signs[comparison_of(clause)], clause.value));
    }
    return joined(parts, condition.any ? " or " : " and ");
}

std::string denial_of(const Scope::Entry& entry) {
    std::string words = entry.caption;
    if (entry.name.is == Name::Is::fact) return "not " + words;
    if (const std::size_t at = words.find(" has a "); at != std::string::npos) return words.replace(at, 7, " has no ");
    const std::size_t at = std::min(words.find(" is "), words.find(" has "));
    return words.insert(words.find(' ', at + 1), " not");
}

std::string condition_in_words(const std::string& text, const Formula& formula, const Scope& scope) try {
    const std::optional<Condition> condition = condition_in(text, scope);
    if (!condition) return formula.in_words();
    std::vector<std::string> parts;
    parts.reserve(condition->clauses.size());
    // "it is not square and not in contact".
    constexpr std::string_view it_is = "it is ";
    for (bool said = false; const Clause& clause : condition->clauses) {
        const std::string words = clause_in_words(clause, scope);
        const bool again = std::exchange(said, words.starts_with(it_is)) && words.starts_with(it_is);
        const bool would_mislead =
            again && parts.back().find("not ") != std::string::npos && words.find("not ") == std::string::npos;
        parts.push_back(again && !would_mislead ? words.substr(it_is.size()) : words);
    }
    return joined(parts, condition->any ? " or " : " and ");
} catch (const InputError&) {
    return formula.in_words();
}

}  // namespace adjutant::book
