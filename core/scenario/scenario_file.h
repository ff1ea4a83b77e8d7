#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <optional>
#include <vector>
#include "core/scenario/scenario.h"

namespace adjutant {

class TomlValue;
class TomlWriter;

struct LoadedScenario {
    Scenario scenario;
    std::string text;       ///< As UTF-8.
    std::string note = {};  ///< As in Decoded, for it and for its rule book.
};

/// Reads a scenario that muster() will accept. Throws InputError, naming `source` and the line. The path of a rule book
/// is from `folder`, and without one is refused. `book_note` gets the note of that file's Decoded.
Scenario read_scenario(std::string_view toml_text, std::string_view source,
                       const std::optional<std::filesystem::path>& folder = {}, std::string* book_note = nullptr);

struct Findings {
    std::vector<std::string> faults;
    std::vector<std::string> warnings;  ///< What can be played but is probably not meant.
};

/// All that is wrong with it, each with its line. Throws InputError for what cannot be read at all.
Findings check_scenario(std::string_view toml_text, std::string_view source,
                        const std::optional<std::filesystem::path>& folder);

/// For the editor: the same, but it lets pass what faults_of() finds in the sides and the terrain.
Scenario read_draft(std::string_view toml_text, std::string_view source);

/// TOML that reads back as the same scenario.
std::string write_scenario(const Scenario& scenario);

/// A club's own set of house rules, as a file of its own holds it.
struct HouseRules {
    std::string rules;
    std::vector<RuleSetting> settings;

    bool operator==(const HouseRules&) const = default;
};

/// Reads such a file, or the house rules of a scenario file. Throws InputError, naming `source` and the line.
HouseRules read_house_rules(std::string_view toml_text, std::string_view source);
std::string write_house_rules(const HouseRules& house_rules);

// What a campaign's map has in common with a scenario.
void write_settings(TomlWriter& out, std::string_view heading, std::span<const RuleSetting> settings);
void write_division(TomlWriter& out, const DivisionPlan& division);
/// Who leads a brigade, and how well.
void write_command(TomlWriter& out, const BrigadePlan& brigade);
/// Each as a table of its own, under `heading`.
void write_units(TomlWriter& out, std::string_view heading, std::span<const UnitPlan> units, Measure measure = {});

/// For readers of other TOML files that hold units. Throws InputError.
UnitPlan read_unit_plan(const TomlValue& table);

std::span<const std::string_view> built_in_scenarios();

/// A built-in key, or else a file. Throws InputError.
LoadedScenario load_scenario(const std::filesystem::path& key_or_file);

}  // namespace adjutant
