#pragma once

#include "core/army/rows.h"

// One line of a list that was typed or posted as text, apart from the lines round it.
namespace adjutant::army {

inline constexpr std::size_t longest_line = 1'000;

struct TextLine {
    std::size_t indent = 0;  ///< A bullet counts as two spaces.
    std::size_t rank = 0;    ///< Of a Markdown or wiki heading, from 1 for the highest.
    bool stressed = false;   ///< All in bold, or ending in a colon.
    std::string text;        ///< Without its margin and marks, and with a tab for each wide gap.
};

TextLine text_line(std::string_view raw);

/// Without the emphasis and links of Markdown, a wiki or a forum.
std::string without_markup(std::string text);

/// Its name, once its size and grade have been taken out.
UnitRow unit_in(const std::string& text);

/// "1st Foot (620), 2nd Foot (580)" is two. After a formation's name they need no sizes.
std::vector<UnitRow> units_in(const std::string& text, bool after_formation);

}  // namespace adjutant::army
