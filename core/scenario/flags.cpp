#include "core/scenario/flags.h"

#include "core/toml/toml_reader.h"

namespace adjutant {

std::string read_flag(const TomlValue& table) {
    constexpr const char* base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \r\n";
    std::string flag = table.prose_at("flag");
    const bool is_picture =
        (flag.starts_with("/9j/") || flag.starts_with("iVBORw0KGg")) && flag.find_first_not_of(base64) == flag.npos;
    if (!flag.empty() && !is_picture) table["flag"].must_be("a JPEG or PNG picture in Base64, as the editor writes it");
    return flag;
}

Flags flags_of(std::string_view scenario_text, const Battle& battle) {
    constexpr std::string_view source = "The battle's scenario";
    Flags flags;
    if (scenario_text.find("flag") == std::string_view::npos) return flags;
    const toml::table document = parse_toml(scenario_text, source);
    UnitId next;
    Side side = Side::first;
    for (const TomlValue& army : TomlValue(document, {}, source).list_at("side", 2, {})) {
        flags.sides[std::exchange(side, Side::second)] = read_flag(army);
        // In the order in which they are mustered.
        std::vector<TomlValue> owners = army.list_at("brigade", limits::brigades, {});
        owners.push_back(army);
        for (const TomlValue& owner : owners) {
            for (const TomlValue& unit : owner.list_at("unit", limits::units, {})) {
                if (unit.find("flag") && battle.units.has(next)) flags.units[battle[next].number] = read_flag(unit);
                ++next.value;
            }
        }
    }
    return flags;
}

}  // namespace adjutant
