#include "core/engine/rule_values.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <stdexcept>

#include "core/model/ids.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

constexpr std::string_view types_prefix = "types.";
constexpr std::string_view like_suffix = ".like";
constexpr int most_added_types = 40;
constexpr std::size_t longest_type_key = 40;

struct PlacedRule {
    toml::source_position place;
    Rule rule;
};

[[noreturn]] void refuse_rule(const toml::node& node, std::string_view key, std::string_view fault) {
    throw InputError(fmt::format("Line {} of the rules, \"{}\": {}.", node.source().begin.line, key, fault));
}

template <class T>
T rule_field(const toml::node& node, std::string_view key) {
    if (!node.is<T>()) refuse_rule(node, key, "a field has the wrong type");
    return *node.value<T>();
}

RuleValue standard_value(const toml::node& node, std::string_view key) {
    if (node.is_integer()) return static_cast<int>(rule_field<std::int64_t>(node, key));
    if (node.is_boolean()) return rule_field<bool>(node, key);
    if (node.is_floating_point()) return inches(rule_field<double>(node, key));
    return rule_field<std::string>(node, key);
}

Origin origin_from(const toml::node& node, std::string_view key) {
    const auto letter = rule_field<std::string>(node, key);
    if (letter == "A") return Origin::author;
    if (letter == "R") return Origin::ruling;
    if (letter != "D") refuse_rule(node, key, "the origin must be A, R or D");
    return Origin::ours;
}

/// `value` as `rule` keeps it.
RuleValue checked_for(const Rule& rule, RuleValue value) {
    const auto refuse = [&](const std::string& wanted) {
        throw InputError(fmt::format("The rule \"{}\" must be {}.", rule.key, wanted));
    };
    const int* whole = std::get_if<int>(&value);
    const bool in_range = whole != nullptr && *whole >= rule.least && *whole <= rule.most;
    if (std::holds_alternative<int>(rule.standard)) {
        if (!in_range) refuse(fmt::format("a whole number from {} to {}", rule.least, rule.most));
    } else if (std::holds_alternative<Length>(rule.standard)) {
        if (in_range) return inches(*whole);
        const Length* length = std::get_if<Length>(&value);
        if (length == nullptr || *length < inches(rule.least) || *length > inches(rule.most)) {
            refuse(fmt::format("a length from {} to {} inches", rule.least, rule.most));
        }
    } else if (std::holds_alternative<bool>(rule.standard)) {
        if (!std::holds_alternative<bool>(value)) refuse("true or false");
    } else {
        const std::string* word = std::get_if<std::string>(&value);
        if (rule.choices.empty()) {
            if (word == nullptr) refuse("text in quotes");
        } else if (word == nullptr || std::ranges::find(rule.choices, *word) == rule.choices.end()) {
            refuse(fmt::format("one of \"{}\"", joined(rule.choices, "\", \"")));
        }
    }
    return value;
}

Rule rule_from(const toml::table& line, const std::string& key) {
    if (!line.contains("origin") || !line.contains("help")) refuse_rule(line, key, "it needs an origin and help");
    Rule rule{.key = key};
    for (const auto& [field, node] : line) {
        if (field == "value") {
            rule.standard = standard_value(node, key);
        } else if (field == "origin") {
            rule.origin = origin_from(node, key);
        } else if (field == "help") {
            rule.help = rule_field<std::string>(node, key);
        } else if (field == "min") {
            rule.least = static_cast<int>(rule_field<std::int64_t>(node, key));
        } else if (field == "max") {
            rule.most = static_cast<int>(rule_field<std::int64_t>(node, key));
        } else if (field == "choices" && node.is_array()) {
            for (const toml::node& word : *node.as_array()) rule.choices.push_back(rule_field<std::string>(word, key));
        } else {
            refuse_rule(node, key, fmt::format("\"{}\" is not a field of a rule", field.str()));
        }
    }
    rule.value = checked_for(rule, rule.standard);
    return rule;
}

void gather_rules(const toml::table& table, const std::string& prefix, std::vector<PlacedRule>& found) {
    for (const auto& [name, node] : table) {
        const std::string key = prefix + std::string(name.str());
        const toml::table* inner = node.as_table();
        if (inner == nullptr) refuse_rule(node, key, "write it as { value = ..., origin = ..., help = ... }");
        if (const toml::node* value = inner->get("value"); value != nullptr && !value->is_table()) {
            found.push_back({node.source().begin, rule_from(*inner, key)});
        } else {
            gather_rules(*inner, key + '.', found);
        }
    }
}

/// The NEW of "types.NEW.like", and nothing for any other key.
std::string_view type_added_by(std::string_view key) {
    if (key.size() <= types_prefix.size() + like_suffix.size()) return {};
    if (!key.starts_with(types_prefix) || !key.ends_with(like_suffix)) return {};
    const std::string_view name =
        key.substr(types_prefix.size(), key.size() - types_prefix.size() - like_suffix.size());
    return name.find('.') == std::string_view::npos ? name : std::string_view();
}

void add_type(std::vector<Rule>& rules, const RuleSetting& like) {
    const auto& model = std::get<std::string>(like.value);
    const std::string name(type_added_by(like.key));
    const auto copy_as = [&rules](Rule copy, std::string key) {
        copy.key = std::move(key);
        copy.value = copy.standard;
        copy.origin = Origin::ours;  // The author never gave a value for this type.
        copy.house = false;
        rules.push_back(std::move(copy));
    };
    rules.push_back({.key = like.key,
                     .value = model,
                     .standard = model,
                     .help = "The type that this one was copied from.",
                     .choices = {model},
                     .house = true});
    const std::string model_prefix = fmt::format("{}{}.", types_prefix, model);
    // Each loop runs over a copy, because it adds to the rules.
    for (const Rule& rule : std::vector(rules)) {
        if (!rule.key.starts_with(model_prefix) || !type_added_by(rule.key).empty()) continue;
        copy_as(rule, fmt::format("{}{}.{}", types_prefix, name, rule.key.substr(model_prefix.size())));
    }
    const std::string cell_suffix = ".strikes." + model;
    for (const Rule& rule : std::vector(rules)) {
        if (!rule.key.starts_with(types_prefix) || !rule.key.ends_with(cell_suffix)) continue;
        copy_as(rule, rule.key.substr(0, rule.key.size() - model.size()) + name);
    }
}

template <class T>
const T& typed_value(const RuleValues& values, std::string_view key) {
    const Rule* rule = values.find(key);
    const T* value = rule == nullptr ? nullptr : std::get_if<T>(&rule->value);
    if (value == nullptr) throw std::logic_error(fmt::format("The rules have no \"{}\" of the type asked for.", key));
    return *value;
}

/// The first of `likes` whose model is among `types`: one added type may be like another.
auto next_type_to_add(const std::vector<RuleSetting>& likes, const std::vector<std::string>& types) {
    const auto ready = std::ranges::find_if(likes, [&](const RuleSetting& like) {
        const std::string* model = std::get_if<std::string>(&like.value);
        return model != nullptr && std::ranges::find(types, *model) != types.end();
    });
    if (ready == likes.end()) {
        throw InputError(
            fmt::format("The rule \"{}\" must be one of \"{}\".", likes.front().key, joined(types, "\", \"")));
    }
    const std::string_view name = type_added_by(ready->key);
    if (std::ranges::find(types, name) != types.end()) {
        throw InputError(fmt::format("\"{}\" adds a type that exists already. Give it another name.", ready->key));
    }
    if (name.size() > longest_type_key) {
        throw InputError(fmt::format("\"{}\": keep a type's name to {} letters.", ready->key, longest_type_key));
    }
    return ready;
}

}  // namespace

RuleValues RuleValues::parse(std::string_view toml_text) {
    std::vector<PlacedRule> found;
    try {
        gather_rules(toml::parse(toml_text), "", found);
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("Line {} of the rules: {}.", error.source().begin.line, error.description()));
    }
    // toml++ keeps a table sorted by key.
    std::ranges::sort(found, [](const PlacedRule& a, const PlacedRule& b) { return a.place < b.place; });
    RuleValues values;
    for (PlacedRule& placed : found) values.rules_.push_back(std::move(placed.rule));
    return values;
}

void RuleValues::lay_over(std::span<const RuleSetting> settings) {
    RuleValues values = *this;
    std::vector<RuleSetting> likes;
    for (const RuleSetting& setting : settings) {
        if (!type_added_by(setting.key).empty() && find(setting.key) == nullptr) likes.push_back(setting);
    }
    if (count_of(likes) > most_added_types) {
        throw InputError(fmt::format("House rules may add {} unit types at most. Remove some.", most_added_types));
    }
    while (!likes.empty()) {
        const auto like = next_type_to_add(likes, values.names_under("types"));
        add_type(values.rules_, *like);
        likes.erase(like);
    }
    for (const RuleSetting& setting : settings) {
        const auto rule = std::ranges::find(values.rules_, setting.key, &Rule::key);
        if (rule == values.rules_.end()) {
            std::vector<std::string> keys;
            keys.reserve(values.rules_.size());
            for (const Rule& known : values.rules_) keys.push_back(known.key);
            throw InputError(fmt::format("There is no rule \"{}\". Did you mean \"{}\"?", setting.key,
                                         nearest_word(setting.key, keys)));
        }
        rule->value = checked_for(*rule, setting.value);
        rule->house = setting.house;
    }
    *this = std::move(values);
}

std::vector<RuleSetting> RuleValues::settings() const {
    std::vector<RuleSetting> all;
    all.reserve(rules_.size());
    for (const Rule& rule : rules_) all.push_back({rule.key, rule.value, rule.house});
    return all;
}

const Rule* RuleValues::find(std::string_view key) const {
    const auto found = std::ranges::find(rules_, key, &Rule::key);
    return found == rules_.end() ? nullptr : &*found;
}

int RuleValues::number(std::string_view key) const {
    return typed_value<int>(*this, key);
}

bool RuleValues::flag(std::string_view key) const {
    return typed_value<bool>(*this, key);
}

Length RuleValues::length(std::string_view key) const {
    return typed_value<Length>(*this, key);
}

const std::string& RuleValues::word(std::string_view key) const {
    return typed_value<std::string>(*this, key);
}

std::vector<std::string> RuleValues::names_under(std::string_view prefix) const {
    const std::string start = std::string(prefix) + '.';
    std::vector<std::string> names;
    for (const Rule& rule : rules_) {
        if (!rule.key.starts_with(start)) continue;
        std::string name = rule.key.substr(start.size(), rule.key.find('.', start.size()) - start.size());
        if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
    }
    return names;
}

bool RuleValues::is_length(std::string_view key) const {
    const std::string_view field = key.substr(std::min(key.rfind('.'), key.size()));
    return std::ranges::any_of(rules_, [&](const Rule& rule) {
        const bool is_alike = key.starts_with("types.") && rule.key.starts_with("types.") && rule.key.ends_with(field);
        return (rule.key == key || is_alike) && std::holds_alternative<Length>(rule.standard);
    });
}

std::optional<Length> as_length(const RuleValue& value) {
    if (const int* number = std::get_if<int>(&value)) return inches(*number);
    const Length* length = std::get_if<Length>(&value);
    return length != nullptr ? std::optional(*length) : std::nullopt;
}

std::string to_text(const RuleValue& value) {
    if (const int* number = std::get_if<int>(&value)) return with_commas(*number);
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "no";
    if (const Length* length = std::get_if<Length>(&value)) return to_text(*length);
    return std::get<std::string>(value);
}

std::string_view origin_text(const Rule& rule) {
    if (rule.house) return "house rule";
    if (rule.origin == Origin::author) return "Wally Simon";
    return rule.origin == Origin::ruling ? "our ruling" : "our default";
}

}  // namespace adjutant
