#pragma once

#include "core/army/rows.h"

// An order of battle as books print it and wargamers post it: a line for each formation, and its parts below it.
namespace adjutant::army {

enum class TextForm : std::uint8_t {
    list,
    table,    ///< It has a header, or cells.
    aligned,  ///< A table whose columns are lined up with spaces.
};

TextForm form_of(std::span<const std::string> lines);

struct TextList {
    std::vector<UnitRow> rows;  ///< Headings and units, each with its whole path. One line may give several.
    std::string unclear;        ///< If most of it makes no sense as troops.
};

TextList read_text_list(std::span<const std::string> lines, const RowKinds& said, RowNotes& notes);

}  // namespace adjutant::army
