#pragma once

#include <map>
#include <set>

#include "core/army/layout.h"
#include "core/scenario/scenario.h"

namespace adjutant::army {

struct ImportOptions {
    std::string rules;
    std::vector<RuleSetting> house_rules;
    std::optional<int> men_per_stand;
    std::map<std::string, std::string> types;  ///< From the list's word, in lower case, to a type.
    std::map<std::string, std::string> sides;  ///< From the list's word, in lower case, to a side's name.
    std::set<std::size_t> left_out;            ///< Positions in ImportedList::groups.
    RowKinds rows = {};                        ///< What the user has said of any row.
};

/// A word of the list, and what it was taken for.
struct WordReading {
    std::string word;
    std::string taken_as;
};

/// A brigade of the list, or a side's unattached units.
struct Group {
    std::string side;
    std::string name;
    int units = 0;
};

/// What became of a row.
struct RowReading {
    std::size_t row = 0;  ///< From 1.
    std::string text;
    RowKind kind = RowKind::none;
    bool is_header = false;
    std::string made;  ///< "42nd Foot: line, 2 stands, in Highland".
    std::string why;   ///< What was assumed. Never empty for one that is left out.

    /// "unit", "commander", "heading", "header" or "left out".
    std::string_view as() const;
};

struct ImportedList {
    Scenario scenario;    ///< Without a title or positions.
    std::string unclear;  ///< Why there is no scenario, and which option settles it.
    std::vector<std::string> notes;
    std::vector<WordReading> types;
    std::vector<WordReading> sides;
    std::vector<Group> groups;
    std::vector<RowReading> rows = {};  ///< Every row that is not blank, and twice if it is a heading and a unit.
    int men_per_stand = 0;              ///< 0 if the list gives no strengths in men.
};

/// Throws InputError for bad options.
ImportedList import_list(const Workbook& book, const Layout& layout, const ImportOptions& options);

/// The order of battle as a CSV file that import_list() reads back. Throws InputError as muster() does.
std::string export_list(const Scenario& scenario);

}  // namespace adjutant::army
