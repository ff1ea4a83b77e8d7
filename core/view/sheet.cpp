#include "core/view/sheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/book/book_file.h"
#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/engine/script/events.h"
#include "core/engine/script/goals.h"
#include "core/model/obstacles.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

std::string commanders_of(const Battle& battle, const Declaration& rules, Side side, const Brigade* brigade) {
    const Division* division = brigade ? &battle[brigade->division] : nullptr;
    const int rating = division ? division->rating : battle[side].rating;
    const std::array general{division ? division->commander : battle[side].commander,
                             rules.rating_word.empty() ? ""
                                                       : fmt::format("{} {}", rules.rating_word,
                                                                     rating > 0 ? std::to_string(rating) : "____")};
    const std::array parts{brigade && brigade->commander != general[0] ? brigade->commander : "",
                           division ? division->name : "", joined(general, ", ")};
    return joined(parts, " · ");
}

std::vector<Particular> leaders_of(const Battle& battle, const Declaration& rules, Side side, const Brigade* brigade) {
    const Division* division = brigade ? &battle[brigade->division] : nullptr;
    const std::string& general = division ? division->commander : battle[side].commander;
    std::vector<Particular> leaders;
    if (!general.empty() && (!brigade || brigade->commander != general))
        leaders.push_back({division && !division->name.empty() ? division->name : "In command", general});
    if (brigade) leaders.insert(leaders.begin(), {capitalized(rules.brigade_word) + " commander", brigade->commander});
    return leaders;
}

std::optional<Dial> formation_dial(const Declaration& rules, const Unit& unit) {
    const std::vector<Formation>& formations = rules.type(unit.type)->formations;
    if (formations.size() < 2) return std::nullopt;
    Dial dial;
    for (const Formation formation : formations) {
        if (formation == unit.formation) dial.at = count_of(dial.values);
        dial.values.emplace_back(key_of(formation_keys, formation));
    }
    return dial;
}

BrigadeSheet brigade_sheet(const Battle& battle, const RuleSet& rules, std::span<const UnitId> units) {
    const Unit& first = battle[units.front()];
    const Brigade* brigade = first.brigade ? &battle[*first.brigade] : nullptr;
    BrigadeSheet sheet{
        first.side,
        first.brigade,
        brigade ? brigade->name : "Unattached units",
        battle[first.side].name,
        commanders_of(battle, rules.declaration(), first.side, brigade),
        brigade ? brigade->player : "",
        battle.title + (battle.phase == set_up_phase ? ", before set-up" : fmt::format(", bound {}", battle.bound)),
        battle.bound};
    for (const UnitId id : units) {
        const Unit& unit = battle[id];
        UnitSheet& own = sheet.units.emplace_back(rules.describer().sheet(battle, unit));
        own.number = unit.number;
        own.name = unit.name;
        own.symbol = rules.declaration().type(unit.type)->symbol;
        own.has_left = unit.has_left();
        for (Grid& grid : own.grids) {
            if (own.has_left) grid.lit.clear();
        }
        if (unit.grade != Grade::regular)
            own.summary = fmt::format("{} · {}", capitalized(key_of(grade_keys, unit.grade)), own.summary);
        if (!unit.has_left() && !own.formation) own.formation = formation_dial(rules.declaration(), unit);
        if (unit.markers > 0 || !unit.in_view() || unit.stands.total() < unit.full_strength())
            own.now = capitalized(state_of(unit, rules.declaration()));
    }
    sheet.leaders = leaders_of(battle, rules.declaration(), first.side, brigade);
    if (std::ranges::all_of(sheet.units, &UnitSheet::has_left)) sheet.left = "Left the field";
    rules.describer().head_sheet(battle, sheet);
    // By its name, so that a rule book's officers have their portraits too.
    constexpr int most_portraits = 8;
    if (sheet.track && sheet.track->boxes <= most_portraits)
        sheet.track->officers = lowered(sheet.track->label).find("officer") != std::string::npos;
    return sheet;
}

/// "Morale marker penalty: 10 in place of 5." and its line of help.
std::string house_rule_in_words(const Rule& rule) {
    constexpr std::string_view types = "types.";
    constexpr std::string_view like = ".like";
    std::string name = capitalized(std::string_view(rule.key).substr(rule.key.starts_with(types) ? types.size() : 0));
    const bool adds_type = name.ends_with(like);
    std::ranges::replace_if(name, [](char letter) { return letter == '.' || letter == '_'; }, ' ');
    if (adds_type) {
        return fmt::format("{} is a type of the club's own, which starts out like {}.",
                           name.substr(0, name.size() - like.size()), to_text(rule.value));
    }
    return fmt::format("{}: {}, in place of {}. {}", name, to_text(rule.value), to_text(rule.standard), rule.help);
}

ReferenceSection ground_reference(const Battle& battle) {
    ReferenceSection section{"Ground on this table (our defaults)"};
    if (!battle.terrain_index.rivers.empty())
        section.lines.emplace_back("A river is crossed only at a bridge or a ford. A ford is slow ground.");
    if (battle.terrain_index.has_walls) {
        section.lines.push_back(
            fmt::format("A wall is slow ground to cross. A unit that faces a wall within {} counts as in works.",
                        to_text(wall_reach)));
    }
    return section;
}

}  // namespace

std::vector<BrigadeSheet> sheets_of(const Battle& battle, const RuleSet& rules, Viewer viewer) {
    const Battle known = known_to(battle, rules.declaration(), viewer);
    // A side's unattached units come after its brigades.
    std::map<std::tuple<Side, bool, std::optional<BrigadeId>>, std::vector<UnitId>> commands;
    for (const Unit& unit : known.units) commands[{unit.side, !unit.brigade, unit.brigade}].push_back(unit.id);
    std::vector<BrigadeSheet> sheets;
    sheets.reserve(commands.size());
    for (const auto& [command, units] : commands) sheets.push_back(brigade_sheet(known, rules, units));
    return sheets;
}

std::optional<BrigadeSheet> sheet_of(const Battle& battle, const RuleSet& rules, Viewer viewer, UnitNumber unit) {
    const Battle known = known_to(battle, rules.declaration(), viewer);
    const auto id = find_unit(known, unit);
    if (!id) return std::nullopt;
    return brigade_sheet(known, rules, units_where(known, [&](const Unit& each) {
                             return each.side == known[*id].side && each.brigade == known[*id].brigade;
                         }));
}

std::vector<ReferenceSection> throws_of(const Battle& battle, const RuleSet& rules) {
    std::vector<ReferenceSection> sections = rules.describer().reference();
    std::erase_if(sections, [](const ReferenceSection& section) { return !section.thrown; });
    for (ReferenceSection& section : sections) {
        if (!book::is_rule_book(battle.rules)) section.grids.clear();
    }
    return sections;
}

std::vector<ReferenceSection> quick_reference(const Battle& battle, const RuleSet& rules) {
    const Declaration& declared = rules.declaration();
    std::vector<ReferenceSection> sections{{"The half-bound"}};
    for (PhaseId id(1); declared.phases.has(id); ++id.value) {
        sections[0].lines.push_back(
            fmt::format("{}. {}. {}", id.value, declared.phases[id].name, declared.phases[id].help));
    }
    const std::string usual_terms = rules.describer().terms({.last_bound = rules.values().number(last_bound_key)});
    for (ReferenceSection& section : rules.describer().reference()) {
        if (std::erase(section.lines, usual_terms) > 0)
            std::ranges::move(terms_of(battle, rules), std::back_inserter(section.lines));
        sections.push_back(std::move(section));
    }
    if (ReferenceSection ground = ground_reference(battle); !ground.lines.empty())
        sections.push_back(std::move(ground));
    ReferenceSection house{"House rules"};
    for (const Reminder& reminder : battle.reminders) {
        const PhaseId phase = find_phase(declared, reminder.phase).value_or(set_up_phase);
        house.lines.push_back(fmt::format("{}: {}", declared.phases[phase].name, reminder.text));
    }
    for (const Rule& rule : rules.values().rules()) {
        if (rule.house && (rule.value != rule.standard || rule.key.ends_with(".like")))
            house.lines.push_back(house_rule_in_words(rule));
    }
    if (!house.lines.empty()) sections.push_back(std::move(house));
    const char* ours =
        book::is_rule_book(battle.rules)
            ? "The points at the end, and what ground does, are Adjutant's defaults. House rules change them."
            : "Where his report gives no number, the number is Adjutant's own default and not his. "
              "The rule page marks each one.";
    sections.push_back(
        {"Whose rules", {declared.credit.empty() ? ours : fmt::format("{}. {}", declared.credit, ours)}});
    return sections;
}

}  // namespace adjutant
