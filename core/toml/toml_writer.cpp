#include "core/toml/toml_writer.h"

#include <fmt/core.h>

#include <vector>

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

std::string inline_table(std::span<const std::string> pairs) {
    return pairs.empty() ? "{}" : fmt::format("{{ {} }}", joined(pairs, ", "));
}

}  // namespace adjutant
