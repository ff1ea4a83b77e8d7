#pragma once

#include <map>

#include "core/army/layout.h"

namespace adjutant::army {

/// Side, corps, division and brigade. Any may be empty.
using Path = std::array<std::string, 4>;

/// One row that names a unit.
struct UnitRow {
    std::size_t row = 0;  ///< From 1.
    Path path;
    std::string name;
    std::string type;
    std::string strength;
    std::string stands;
    std::string figures;
    std::string number;
    std::string commander;
};

/// What was assumed, with like notes gathered: "Rows 4, 9: ...".
class RowNotes {
public:
    void add(std::size_t row, const std::string& text) { rows_[text].push_back(row); }
    /// In the order of their first rows.
    std::vector<std::string> lines() const;

private:
    std::map<std::string, std::vector<std::size_t>> rows_;
};

/// The units below the header, each with its whole path. Every row that is passed over gets a note.
std::vector<UnitRow> unit_rows(const Sheet& sheet, const Layout& layout, RowNotes& notes);

}  // namespace adjutant::army
