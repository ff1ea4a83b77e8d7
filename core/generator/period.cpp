#include "core/generator/period.h"

#include "core/book/book_file.h"
#include "core/model/resources.h"
#include "core/rules/catalogue.h"
#include "core/toml/toml_reader.h"

namespace adjutant::generator {

Period period_of(std::string_view rules) {
    constexpr std::string_view path = "words/generator.toml";
    const toml::table file = parse_toml(resource(path).value(), path);
    const TomlValue table = TomlValue(file, "", path)[rules_key(rules)];
    const auto list = [&](std::string_view key) { return table.list_at(key, 100, "[]"); };
    const auto words = [](const std::vector<TomlValue>& values) {
        std::vector<std::string> all;
        all.reserve(values.size());
        for (const TomlValue& value : values) all.push_back(value.node().value_or(std::string()));
        return all;
    };
    Period period{.units = table["units"].number(1, 100),
                  .unattached = table.name_at("unattached"),
                  .starts = words(list("starts")),
                  .ends = words(list("ends")),
                  .heights = words(list("heights")),
                  .woods = words(list("woods")),
                  .rivers = words(list("rivers"))};
    for (const Side side : both_sides) {
        const std::vector<std::string> pair = words(list("sides").at(static_cast<std::size_t>(side)).list(2, "[]"));
        period.sides[side] = {.name = pair.at(0), .color = pair.at(1)};
    }
    for (const TomlValue& troop : list("troops")) {
        const std::vector<std::string> pair = words(troop.list(2, "[]"));
        period.troops.push_back({.name = pair.at(1), .type = pair.at(0)});
    }
    for (const TomlValue& lean : list("leans")) period.leans.push_back(lean.number(-30, 30));
    for (const book::Type& type :
         book::is_rule_book(rules) ? book::read_book(rules, "The rule book").types : std::vector<book::Type>()) {
        if (type.leader) period.leaders.push_back(type.key);
    }
    return period;
}

}  // namespace adjutant::generator
