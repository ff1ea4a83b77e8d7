#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "core/army/workbook.h"

namespace adjutant::army {

/// What a column holds. The first four are a unit's path, from the top down.
enum class Role : std::uint8_t {
    side,
    corps,
    division,
    brigade,
    name,   ///< The only role that several columns may share.
    state,  ///< Follows the name: "19th" and "Indiana".
    type,
    strength,  ///< In men.
    stands,
    figures,
    number,
    commander,
    guns,
    officers,  ///< The brigade's, as is its efficiency.
    efficiency,
    grade,
    rules,  ///< The house rules that make a club's own type.
    none,
};

inline constexpr std::array<std::string_view, 18> role_keys{
    "side",    "corps",  "division",  "brigade", "name",     "state",      "type",  "strength", "stands",
    "figures", "number", "commander", "guns",    "officers", "efficiency", "grade", "rules",    "none"};

/// What a row is. The first four are headings, in the order of the roles.
enum class RowKind : std::uint8_t { side, corps, division, brigade, unit, commander, none };

inline constexpr std::array<std::string_view, 7> row_kind_keys{"side", "corps",     "division", "brigade",
                                                               "unit", "commander", "none"};

/// By the number of the row, from 1.
using RowKinds = std::map<std::size_t, RowKind>;

inline constexpr std::size_t header_search_rows = 100;

/// Where the list is in a workbook.
struct Layout {
    std::size_t sheet = 0;
    std::size_t header_row = 0;  ///< From 1, so also the index of the first row below it. 0 if there is none.
    std::vector<Role> roles;     ///< One for each column.
    std::string unclear;         ///< Why this is no more than a guess, and which option settles it.
    std::vector<std::string> notes;
    bool is_senseless = false;  ///< `unclear` says that it is no army list at all.
    bool as_text = false;       ///< It is read from the sheet's lines, and has no columns.
};

/// What the user has said of it.
struct LayoutHints {
    std::optional<std::string> sheet;
    std::optional<std::size_t> header_row;
    /// A column's header or its letter. An empty one says that no column has the role.
    std::vector<std::pair<Role, std::string>> columns;
    std::string rules;  ///< The key of the rule set, which may have words of its own.
};

/// Throws InputError for a hint that names nothing.
Layout find_layout(const Workbook& book, const LayoutHints& hints = {});

/// How much a row reads like a header: 0 for not at all.
int header_merit(const Cells& row);

/// Empty if there is none.
const Cells& header_of(const Sheet& sheet, std::size_t header_row);

/// The column's header, or else "column C".
std::string column_name(const Sheet& sheet, std::size_t header_row, std::size_t column);

}  // namespace adjutant::army
