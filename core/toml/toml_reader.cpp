#include "core/toml/toml_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include <cmath>
#include "core/model/ids.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

constexpr int deepest_toml = 16;
constexpr int most_toml_values = 600'000;

[[noreturn]] void refuse_line(std::string_view source, std::size_t line, std::string_view fault) {
    throw InputError(fmt::format("{}, line {}: {}", source, std::max(line, std::size_t{1}), fault));
}

/// The position of the last character of the string that opens at `start`.
std::size_t string_end(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const std::string triple(3, quote);
    const bool multiline = text.substr(start).starts_with(triple);
    for (std::size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
        if (text[i] == '\\' && quote == '"') {
            ++i;
        } else if (!multiline && (text[i] == quote || text[i] == '\n')) {
            return i;
        } else if (multiline && text.substr(i).starts_with(triple)) {
            return std::min(text.find_first_not_of(quote, i), text.size()) - 1;
        }
    }
    return text.size();
}

/// toml++ has no limit on keys or values, overflows the stack on a long dotted key, and spends some 100 bytes on each
/// value.
void check_bulk(std::string_view text, std::string_view source) {
    int depth = 0;
    int dots = 0;
    int values = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        switch (text[i]) {
        case '#': i = std::min(text.find('\n', i), text.size()) - 1; break;
        case '"':
        case '\'': i = string_end(text, i); break;
        case '[':
        case '{': ++depth, ++values; break;
        case ']':
        case '}': depth = std::max(depth - 1, 0); break;
        case '.': ++dots, ++values; break;
        case ',':
        case '=': dots = 0, ++values; break;
        case '\n': dots = 0; break;
        default: break;
        }
        const bool too_deep = depth > deepest_toml || dots > deepest_toml;
        if (!too_deep && values <= most_toml_values) continue;
        refuse_line(source, 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, i), '\n')),
                    too_deep
                        ? fmt::format("This is nested more than {} deep. Check its brackets and dots.", deepest_toml)
                        : fmt::format("The file passes the limit of {} values here. Split it or simplify it.",
                                      with_commas(most_toml_values)));
    }
}

std::string_view line_of(std::string_view text, std::size_t number) {
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

std::string_view cure_for(std::string_view line) {
    for (const std::string_view curly : {"“", "”", "‘", "’", "„"}) {
        if (line.find(curly) != std::string_view::npos) return "Put text in straight quotes, not curly ones.";
    }
    if (line.find("\u00A0") != std::string_view::npos) return "Replace the line's no-break spaces with plain ones.";
    return "Write each line as key = value, with text in quotes.";
}

bool is_control(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == '\x7F';
}

}  // namespace

toml::table parse_toml(std::string_view text, std::string_view source) {
    if (text.find_first_not_of(" \t\n") == std::string::npos) {
        throw InputError(fmt::format("{} is empty. Check that it is the right file.", source));
    }
    check_bulk(text, source);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        refuse_line(source, line,
                    fmt::format("This is not valid TOML ({}). {}", error.description(), cure_for(line_of(text, line))));
    }
}

std::string did_you_mean(std::string_view word, std::span<const std::string> valid) {
    constexpr std::size_t most_listed = 14;
    std::string hint = fmt::format("Did you mean \"{}\"?", nearest_word(word, valid));
    if (valid.size() < 2 || valid.size() > most_listed) return hint;
    return fmt::format("{} The choices are: {}.", hint, joined(valid, ", "));
}

void TomlValue::refuse(std::string_view fault) const {
    refuse_line(source_, node_->source().begin.line, fault);
}

void TomlValue::must_be(std::string_view wanted) const {
    refuse(fmt::format("\"{}\" must be {}.", excerpt(key_), wanted));
}

bool TomlValue::flag() const {
    if (!node_->is_boolean()) must_be("true or false, without quotes");
    return node_->as_boolean()->get();
}

int TomlValue::number(int least, int most) const {
    const auto* whole = node_->as_integer();
    if (whole == nullptr || whole->get() < least || whole->get() > most) {
        must_be(
            fmt::format("a whole number from {} to {}{}", least, most, node_->is_string() ? ", without quotes" : ""));
    }
    return static_cast<int>(whole->get());
}

std::vector<Stat> TomlValue::stats() const {
    std::vector<Stat> stats;
    for (const TomlValue& entry : entries()) {
        const auto value = entry.node_->is_number() ? entry.node_->value<double>()
                                                    : printed_number(entry.node_->value_or(std::string_view()));
        if (!value || !(std::abs(*value) <= limits::stat_size))
            entry.must_be(fmt::format("a number from -{0} to {0}", limits::stat_size));
        stats.push_back({std::string(entry.key_), *value});
    }
    if (count_of(stats) > limits::stats) must_be(fmt::format("{} numbers at most", limits::stats));
    return stats;
}

Length TomlValue::length(Length least, Length most, Measure measure) const {
    const std::optional<double> measured = node_->is_number() ? node_->value<double>() : std::nullopt;
    const double give = measure.of(Length{1}) / 2;
    if (measured && *measured > measure.of(least) - give && *measured < measure.of(most) + give)
        return measure.length(*measured);
    must_be(fmt::format("a number of {} from {} to {}", measure.metric ? "centimetres" : "inches",
                        number_in(least, measure), number_in(most, measure)));
}

std::string TomlValue::prose() const {
    if (!node_->is_string()) must_be("text in quotes");
    const std::string& text = node_->as_string()->get();
    if (std::ranges::any_of(text, [](char letter) { return is_control(letter) && letter != '\n' && letter != '\t'; })) {
        must_be("plain text, with no control characters");
    }
    return text;
}

std::string TomlValue::name() const {
    std::string text = prose();
    if (text.size() > limits::name_bytes || text.find('\n') != std::string::npos) {
        must_be(fmt::format("one line of {} bytes at most", with_commas(limits::name_bytes)));
    }
    return text;
}

std::size_t TomlValue::choice(std::span<const std::string_view> words) const {
    const std::string word = name();
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
        const std::vector<std::string> valid(words.begin(), words.end());
        refuse(fmt::format("\"{}\" cannot be \"{}\". {}", key_, excerpt(word), did_you_mean(word, valid)));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::vector<TomlValue> TomlValue::list(int most, std::string_view example) const {
    const toml::array* array = node_->as_array();
    if (array == nullptr) must_be(fmt::format("a list, written as {}", example));
    if (count_of(*array) > most) must_be(fmt::format("a list of {} at most", with_commas(most)));
    std::vector<TomlValue> values;
    values.reserve(array->size());
    for (const toml::node& node : *array) values.emplace_back(node, key_, source_);
    return values;
}

const toml::table& TomlValue::table() const {
    if (!node_->is_table()) must_be("a table of keys and values");
    return *node_->as_table();
}

std::vector<TomlValue> TomlValue::entries() const {
    std::vector<TomlValue> values;
    for (const auto& [key, node] : table()) values.emplace_back(node, key.str(), source_);
    std::ranges::sort(values, [](const TomlValue& a, const TomlValue& b) {
        return a.node_->source().begin < b.node_->source().begin;
    });
    return values;
}

void TomlValue::allow(std::initializer_list<std::string_view> keys) const {
    for (const TomlValue& entry : entries()) {
        if (std::ranges::find(keys, entry.key_) != keys.end()) continue;
        const std::vector<std::string> valid(keys.begin(), keys.end());
        entry.refuse(
            fmt::format("\"{}\" is not a key of a {}. {}", excerpt(entry.key_), key_, did_you_mean(entry.key_, valid)));
    }
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
    const auto found = table().find(key);
    if (found == table().end()) return std::nullopt;
    return TomlValue(found->second, found->first.str(), source_);
}

TomlValue TomlValue::operator[](std::string_view required_key) const {
    const std::optional<TomlValue> value = find(required_key);
    if (!value) refuse(fmt::format("This {} has no \"{}\". Add it.", key_, required_key));
    return *value;
}

bool TomlValue::flag_at(std::string_view key) const {
    const std::optional<TomlValue> value = find(key);
    return value && value->flag();
}

std::optional<int> TomlValue::number_at(std::string_view key, int least, int most) const {
    const std::optional<TomlValue> value = find(key);
    return value ? std::optional(value->number(least, most)) : std::nullopt;
}

std::string TomlValue::prose_at(std::string_view key) const {
    const std::optional<TomlValue> value = find(key);
    return value ? value->prose() : std::string();
}

std::string TomlValue::name_at(std::string_view key) const {
    const std::optional<TomlValue> value = find(key);
    return value ? value->name() : std::string();
}

std::vector<TomlValue> TomlValue::list_at(std::string_view key, int most, std::string_view example) const {
    const std::optional<TomlValue> value = find(key);
    return value ? value->list(most, example) : std::vector<TomlValue>();
}

void read_settings(const TomlValue& table, const std::string& prefix, std::vector<RuleSetting>& settings) {
    constexpr int most_house_rules = 5'000;
    constexpr int largest_house_value = 1'000'000;
    for (const TomlValue& entry : table.entries()) {
        const std::string key = prefix + std::string(entry.key());
        if (count_of(settings) == most_house_rules || key.size() > limits::name_bytes) {
            entry.refuse("There are more house rules, or longer names, than any rule set has. Remove some.");
        }
        const toml::node& node = entry.node();
        if (node.is_table()) {
            read_settings(entry, key + '.', settings);
        } else if (node.is_integer()) {
            settings.push_back({key, entry.number(-largest_house_value, largest_house_value)});
        } else if (node.is_floating_point()) {
            settings.push_back({key, entry.length(-inches(largest_house_value), inches(largest_house_value))});
        } else if (node.is_boolean()) {
            settings.push_back({key, entry.flag()});
        } else if (node.is_string()) {
            settings.push_back({key, entry.name()});
        } else {
            entry.must_be("a number, true or false, or a word in quotes");
        }
    }
}

std::optional<StandsPlan> read_stands(const std::optional<TomlValue>& value) {
    if (!value) return std::nullopt;
    if (!value->node().is_table()) return value->number(0, limits::stands);
    value->allow({stand_keys[0], stand_keys[1], stand_keys[2]});
    Stands stands;
    for (const StandKind kind : stand_kinds) {
        stands[kind] = value->number_at(key_of(stand_keys, kind), 0, limits::stands).value_or(0);
    }
    if (stands.total() > limits::stands) value->must_be(fmt::format("{} at most in all", limits::stands));
    return stands;
}

}  // namespace adjutant
