#pragma once

#include <optional>
#include <set>

#include "core/campaign/model/country.h"
#include "core/campaign/model/rule_numbers.h"
#include "core/model/battle.h"
#include "core/scenario/scenario.h"

namespace adjutant::campaign {

/// The Union, which comes from the north edge and scores the points.
inline constexpr Side invader = Side::first;
/// The Confederates, who start with every town.
inline constexpr Side defender = Side::second;

inline constexpr int longest_edge = 26;

/// All that never changes in a campaign.
struct Theatre {
    std::string title;
    std::string briefing;
    Country country;
    /// The rules of its battles, and the two sides. Each division is a force, and each unit has its number for life.
    Scenario armies;
    PerSide<std::vector<Square>> starts;  ///< By division.
    RuleNumbers house;                    ///< The campaign's numbers that its TOML changes.
    RuleNumbers numbers;                  ///< All of them, for its file to keep.
    Rules rules;
    std::string book_note;  ///< As in Decoded, for a rule book that was read from another file.

    const std::string& name(Side side) const { return armies.sides[side].name; }
    /// A battle with nothing in it but the sides' names, for what is worded or chosen as it is in a battle.
    Battle named() const { return {.sides = {{.name = name(invader)}, {.name = name(defender)}}}; }
};

/// What a campaign's file keeps beside its TOML, so that nothing outside the file can change the game.
struct KeptRules {
    RuleNumbers numbers;
    std::string battle_rules;
};

/// Reads a campaign's TOML. Throws InputError, naming `source` and the line. A rule book's path is from `source`.
Theatre read_theatre(std::string_view toml_text, std::string_view source, const std::optional<KeptRules>& kept = {});

/// All that read_theatre() would refuse, and not only the first of it.
std::vector<std::string> faults_in(std::string_view toml_text, std::string_view source);

/// TOML that reads back as the same theatre, if that is sound.
std::string write_theatre(const Theatre& theatre);

/// The TOML of the campaign that comes with the program.
std::string_view shipped_campaign();

// In armies.cpp.

/// The next number for a regiment of `side`, in armies that began with these many regiments. Each side has a range of
/// its own, so that a number tells nothing of the enemy's.
UnitNumber free_number(const std::set<UnitNumber>& taken, Side side, PerSide<int> regiments);
PerSide<int> regiments_in(const Scenario& armies);
/// Gives a number to each regiment that has none.
void number_regiments(Scenario& armies);

/// Takes the rules and the sides of any scenario. Each division becomes a force, and starts where the force of its name
/// did. What is in no division or brigade is put into one.
void take_armies(Theatre& theatre, Scenario armies);

}  // namespace adjutant::campaign
