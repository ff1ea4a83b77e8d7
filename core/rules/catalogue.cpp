#include "core/rules/catalogue.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/book/book_file.h"
#include "core/model/resources.h"
#include "core/rules/civil_war/civil_war.h"
#include "core/rules/club/club.h"
#include "core/rules/medieval/medieval.h"
#include "core/rules/napoleonic/napoleonic.h"
#include "core/rules/revolution/revolution.h"
#include "core/rules/ww2/ww2.h"
#include "core/text/errors.h"

namespace adjutant {
namespace {

constexpr auto set_keys = std::to_array<std::string_view>({"napoleonic", "civil-war", "revolution", "medieval", "ww2"});
constexpr std::array set_makers{napoleonic::make_rule_set, civil_war::make_rule_set, revolution::make_rule_set,
                                medieval::make_rule_set, ww2::make_rule_set};

}  // namespace

std::span<const std::string_view> rule_set_keys() {
    return set_keys;
}

std::string_view rules_key(std::string_view rules) {
    return book::is_rule_book(rules) ? "club" : rules;
}

std::shared_ptr<const RuleSet> watched_rules(std::string_view book_text, std::function<void(std::size_t)> watcher) {
    return club::make_rule_set(book_text, {}, std::move(watcher));
}

std::shared_ptr<const RuleSet> make_rules(std::string_view key, std::span<const RuleSetting> settings) {
    if (book::is_rule_book(key)) return club::make_rule_set(key, settings);
    const auto* const found = std::ranges::find(set_keys, key);
    if (found == set_keys.end())
        throw InputError(
            fmt::format("There are no rules called \"{}\". Use one of: {}.", key, fmt::join(set_keys, ", ")));
    RuleValues values = RuleValues::parse(fmt::format("{}\n{}", resource(fmt::format("rules/{}.toml", key)).value(),
                                                      resource("rules/common.toml").value()));
    values.lay_over(settings);
    return set_makers[static_cast<std::size_t>(found - set_keys.begin())](values);
}

const Declaration& declaration_of(const RuleSet& rules) {
    return rules.declaration();
}

const RuleValues& values_of(const RuleSet& rules) {
    return rules.values();
}

}  // namespace adjutant
