#pragma once

#include <toml++/toml.h>

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/engine/unit_plan.h"
#include "core/model/length.h"
#include "core/model/limits.h"
#include "core/model/rule_value.h"
#include "core/model/unit.h"

// Strict reading of users' TOML. Every fault is an InputError that names the file and the line.
namespace adjutant {

/// Parses UTF-8, first refusing text so deep or so dense that parsing it would be unsafe.
toml::table parse_toml(std::string_view text, std::string_view source);

/// `Did you mean "x"?`, with all of `valid` where they are few.
std::string did_you_mean(std::string_view word, std::span<const std::string> valid);

/// One value of a document, which must outlive it.
class TomlValue {
public:
    TomlValue(const toml::node& node, std::string_view key, std::string_view source)
        : node_(&node), key_(key), source_(source) {}

    const toml::node& node() const { return *node_; }
    std::string_view key() const { return key_; }
    std::string_view source() const { return source_; }
    [[noreturn]] void refuse(std::string_view fault) const;
    /// Refuses it as `"key" must be <wanted>`.
    [[noreturn]] void must_be(std::string_view wanted) const;

    bool flag() const;
    int number(int least, int most) const;
    /// A table of named numbers, whole or not.
    std::vector<Stat> stats() const;
    /// Whole or not.
    Length length(Length least, Length most, Measure measure = {}) const;
    /// Any amount of text, over any number of lines.
    std::string prose() const;
    /// One short line.
    std::string name() const;
    /// Its position among `words`.
    std::size_t choice(std::span<const std::string_view> words) const;
    /// `example` shows how such a list is written.
    std::vector<TomlValue> list(int most, std::string_view example) const;

    /// A table's values, in the order of the file.
    std::vector<TomlValue> entries() const;
    /// Requires a table that has no other keys than these.
    void allow(std::initializer_list<std::string_view> keys) const;
    std::optional<TomlValue> find(std::string_view key) const;
    TomlValue operator[](std::string_view required_key) const;

    // For keys that may be left out.
    bool flag_at(std::string_view key) const;
    std::optional<int> number_at(std::string_view key, int least, int most) const;
    std::string prose_at(std::string_view key) const;
    std::string name_at(std::string_view key) const;
    std::vector<TomlValue> list_at(std::string_view key, int most, std::string_view example) const;

private:
    const toml::table& table() const;

    const toml::node* node_;
    std::string_view key_;
    std::string_view source_;
};

/// Adds every value below `table`, by its dotted key after `prefix`.
void read_settings(const TomlValue& table, const std::string& prefix, std::vector<RuleSetting>& settings);

/// A count, or a mix such as `{ tank = 2, infantry = 1 }`.
std::optional<StandsPlan> read_stands(const std::optional<TomlValue>& value);

}  // namespace adjutant
