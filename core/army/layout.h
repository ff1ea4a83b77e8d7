#pragma once

#include <array>
#include <cstdint>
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
    none,
};

inline constexpr std::array<std::string_view, 13> role_keys{"side",   "corps",     "division", "brigade", "name",
                                                            "state",  "type",      "strength", "stands",  "figures",
                                                            "number", "commander", "none"};

inline constexpr std::size_t header_search_rows = 100;

/// Where the list is in a workbook.
struct Layout {
    std::size_t sheet = 0;
    std::size_t header_row = 0;  ///< From 1, so also the index of the first row below it. 0 if there is none.
    std::vector<Role> roles;     ///< One for each column.
    std::string unclear;         ///< Why this is no more than a guess, and which option settles it.
    std::vector<std::string> notes;
};

/// What the user has said of it.
struct LayoutHints {
    std::optional<std::string> sheet;
    std::optional<std::size_t> header_row;
    /// A column's header or its letter. An empty one says that no column has the role.
    std::vector<std::pair<Role, std::string>> columns;
};

/// Throws InputError for a hint that names nothing.
Layout find_layout(const Workbook& book, const LayoutHints& hints = {});

/// How much a row reads like a header: 0 for not at all.
int header_merit(const Cells& row);

/// The column's header, or else "column C".
std::string column_name(const Sheet& sheet, std::size_t header_row, std::size_t column);

}  // namespace adjutant::army
