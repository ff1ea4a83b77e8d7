#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// TOML for people to read. toml++ would sort the keys and print 0.1 as 0.10000000000000001.
namespace adjutant {

/// In quotes, over several lines if it has them.
std::string toml_string(std::string_view text);

/// A dotted key, with quotes round each part that needs them.
std::string toml_key(std::string_view dotted);

/// Keys and headings in the order given. A key is written as it is, so a user's word goes through toml_key().
class TomlWriter {
public:
    /// With its brackets.
    TomlWriter& heading(std::string_view name);
    TomlWriter& required(std::string_view key, std::string_view text) { return raw(key, toml_string(text)); }

    // Each of these leaves out what is empty, false or usual.
    TomlWriter& raw(std::string_view key, std::string_view toml);
    TomlWriter& text(std::string_view key, std::string_view text) { return text.empty() ? *this : required(key, text); }
    TomlWriter& flag(std::string_view key, bool value) { return raw(key, value ? "true" : ""); }
    TomlWriter& number(std::string_view key, std::optional<int> value, std::optional<int> usual = {});
    TomlWriter& table(std::string_view key, const TomlWriter& inner);

    /// An item to a line. They are TOML already.
    TomlWriter& list(std::string_view key, std::span<const std::string> items);

    /// As an inline table.
    std::string on_a_line() const;
    std::string document() const;

private:
    std::vector<std::string> lines_;
};

/// On one line, with each item as `toml_of` writes it.
template <class Items, class Write>
std::string toml_array(const Items& items, Write toml_of) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ", ") + toml_of(item);
    return '[' + text + ']';
}

}  // namespace adjutant
