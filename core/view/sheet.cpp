#include "core/view/sheet.h"

#include <fmt/core.h>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

std::string sheet_subtitle(const Battle& battle, const Declaration& rules, Side side, const Brigade* brigade) {
    const Division* division = brigade ? &battle[brigade->division] : nullptr;
    const int rating = division ? division->rating : battle[side].rating;
    const std::array general{division ? division->commander : battle[side].commander,
                             rules.rating_word.empty() ? ""
                                                       : fmt::format("{} {}", rules.rating_word,
                                                                     rating > 0 ? std::to_string(rating) : "____")};
    const std::array parts{battle[side].name,
                           brigade && brigade->commander != general[0] ? brigade->commander : "",
                           division ? division->name : "",
                           joined(general, ", "),
                           brigade && !brigade->player.empty() ? "played by " + brigade->player : "",
                           battle.title,
                           battle.phase == set_up_phase ? "before bound 1" : fmt::format("bound {}", battle.bound)};
    return joined(parts, " · ");
}

BrigadeSheet brigade_sheet(const Battle& battle, const RuleSet& rules, Side side, std::optional<BrigadeId> id) {
    const Brigade* brigade = id ? &battle[*id] : nullptr;
    BrigadeSheet sheet{side, id, brigade ? brigade->name : "Unattached units",
                       sheet_subtitle(battle, rules.declaration(), side, brigade)};
    for (const Unit& unit : battle.units) {
        if (unit.side != side || unit.brigade != id) continue;
        UnitSheet& own = sheet.units.emplace_back(rules.describer().sheet(battle, unit));
        own.number = unit.number;
        own.name = unit.name;
        if (battle.phase != set_up_phase || unit.markers > 0 || !unit.in_view())
            own.now = capitalized(state_of(unit, rules.declaration()));
    }
    rules.describer().head_sheet(battle, sheet);
    return sheet;
}

}  // namespace

std::vector<BrigadeSheet> sheets_of(const Battle& battle, const RuleSet& rules, Viewer viewer) {
    const Battle known = known_to(battle, rules.declaration(), viewer);
    std::vector<BrigadeSheet> sheets;
    for (const Side side : both_sides) {
        for (const Brigade& brigade : known.brigades) {
            if (brigade.side == side) sheets.push_back(brigade_sheet(known, rules, side, brigade.id));
        }
        sheets.push_back(brigade_sheet(known, rules, side, std::nullopt));
    }
    std::erase_if(sheets, [](const BrigadeSheet& sheet) { return sheet.units.empty(); });
    return sheets;
}

std::optional<BrigadeSheet> sheet_of(const Battle& battle, const RuleSet& rules, Viewer viewer, UnitNumber unit) {
    const Battle known = known_to(battle, rules.declaration(), viewer);
    const auto id = find_unit(known, unit);
    if (!id) return std::nullopt;
    return brigade_sheet(known, rules, known[*id].side, known[*id].brigade);
}

std::vector<ReferenceSection> quick_reference(const RuleSet& rules) {
    const Declaration& declared = rules.declaration();
    std::vector<ReferenceSection> sections{{"The half-bound"}};
    for (PhaseId id(1); declared.phases.has(id); ++id.value) {
        sections[0].lines.push_back(
            fmt::format("{}. {}. {}", id.value, declared.phases[id].name, declared.phases[id].help));
    }
    for (ReferenceSection& section : rules.describer().reference()) sections.push_back(std::move(section));
    ReferenceSection house{"House rules"};
    for (const Rule& rule : rules.book().rules()) {
        if (rule.house)
            house.lines.push_back(fmt::format("{} = {}, in place of {}. {}", rule.key, to_text(rule.value),
                                              to_text(rule.standard), rule.help));
    }
    if (!house.lines.empty()) sections.push_back(std::move(house));
    sections.push_back(
        {"Whose rules",
         {fmt::format("{}. Where his report gives no number, the number is Adjutant's own default and not his. "
                      "The rule page marks each one.",
                      declared.credit)}});
    return sections;
}

}  // namespace adjutant
