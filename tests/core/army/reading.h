#pragma once

#include <string>
#include <string_view>

#include "core/army/army_list.h"
#include "core/scenario/muster.h"
#include "core/text/wording.h"

namespace adjutant::army {

inline const std::string clean_list =
    "Side,Brigade,Name,Type,Strength\n"
    "French,Foy,6e Légère,Light infantry,1200\n"
    "French,Foy,39e Ligne,Line,600\n"
    "French,Colbert,3e Hussards,Light cavalry,300\n"
    "British,Hill,Ross's Troop,Horse artillery,300\n";

inline const std::string clean_reading =
    "French/Foy: 6e Légère light 4, 39e Ligne line 2\n"
    "French/Colbert: 3e Hussards cavalry 1\n"
    "British/Hill: Ross's Troop artillery 1\n";

inline ImportedList imported(std::string_view bytes, const LayoutHints& hints = {},
                             const ImportOptions& options = {.rules = "napoleonic", .men_per_stand = 300}) {
    const Workbook book = read_workbook(bytes, "list");
    const Layout layout = find_layout(book, hints);
    return layout.unclear.empty() ? import_list(book, layout, options) : ImportedList{.unclear = layout.unclear};
}

/// A line for each brigade, with each unit's name, type and stands.
inline std::string reading_of(const ImportedList& list) {
    if (!list.unclear.empty()) return list.unclear;
    const Battle battle = muster(list.scenario).battle;
    std::string text;
    for (const Brigade& brigade : battle.brigades) {
        std::vector<std::string> units;
        for (const Unit& unit : battle.units) {
            if (unit.brigade == brigade.id)
                units.push_back(unit.name + ' ' + unit.type + ' ' + std::to_string(unit.stands.total()));
        }
        text += battle[brigade.side].name + '/' + brigade.name + ": " + joined(units, ", ") + '\n';
    }
    return text;
}

inline std::string notes_of(const ImportedList& list) {
    return joined(list.notes, "\n");
}

inline std::string everywhere(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

}  // namespace adjutant::army
