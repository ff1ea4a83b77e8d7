#include "core/toml/toml_writer.h"

#include <fmt/format.h>

#include "core/text/wording.h"

namespace adjutant {

std::string toml_string(std::string_view text) {
    const bool multiline = text.find('\n') != std::string_view::npos;
    std::string quoted = multiline ? "\"\"\"\n" : "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') quoted += '\\';
        if ((byte < ' ' && letter != '\n') || byte == 0x7F) {
            quoted += fmt::format("\\u{:04X}", byte);
        } else {
            quoted += letter;
        }
    }
    return quoted + (multiline ? "\"\"\"" : "\"");
}

std::string toml_key(std::string_view dotted) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= dotted.size();) {
        const std::string_view part = dotted.substr(start, dotted.find('.', start) - start);
        const bool bare = !part.empty() && lowered(part).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") ==
                                               std::string::npos;
        parts.push_back(bare ? std::string(part) : toml_string(part));
        start += part.size() + 1;
    }
    return joined(parts, ".");
}

TomlWriter& TomlWriter::heading(std::string_view name) {
    lines_.push_back(fmt::format("\n{}", name));
    return *this;
}

TomlWriter& TomlWriter::raw(std::string_view key, std::string_view toml) {
    if (!toml.empty()) lines_.push_back(fmt::format("{} = {}", key, toml));
    return *this;
}

TomlWriter& TomlWriter::number(std::string_view key, std::optional<int> value, std::optional<int> usual) {
    return value && value != usual ? raw(key, std::to_string(*value)) : *this;
}

TomlWriter& TomlWriter::table(std::string_view key, const TomlWriter& inner) {
    return inner.lines_.empty() ? *this : raw(key, inner.on_a_line());
}

TomlWriter& TomlWriter::list(std::string_view key, std::span<const std::string> items) {
    std::string lines;
    for (const std::string& item : items) lines += fmt::format("  {},\n", item);
    return raw(key, fmt::format("[\n{}]", lines));
}

std::string TomlWriter::on_a_line() const {
    return lines_.empty() ? "{}" : fmt::format("{{ {} }}", joined(lines_, ", "));
}

std::string TomlWriter::document() const {
    return joined(lines_, "\n") + '\n';
}

}  // namespace adjutant
