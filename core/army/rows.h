#pragma once

#include <map>
#include <span>

#include "core/army/layout.h"

namespace adjutant::army {

/// Side, corps, division and brigade. Any may be empty.
using Path = std::array<std::string, 4>;

inline constexpr std::size_t path_levels = std::tuple_size_v<Path>;

inline constexpr std::size_t longest_cell = 240;

/// One row of the order of battle.
struct UnitRow {
    std::size_t row = 0;  ///< From 1.
    RowKind kind = RowKind::unit;
    bool lone = false;  ///< It has nothing but a name, a path and perhaps a commander.
    Path path;
    std::string name;
    std::string type;
    std::string strength;
    std::string guns;
    std::string stands;
    std::string figures;
    std::string number;
    std::string commander;
    std::string officers;
    std::string efficiency;
    std::string grade;
    std::string rules;
    Path commanders = {};  ///< Of each formation in its path, where a row of its own names one.

    bool is_sized() const { return !(strength.empty() && guns.empty() && stands.empty() && figures.empty()); }
};

/// What was assumed, with like notes gathered: `Rows 4, 9 ("many", "few"): ...`.
class RowNotes {
public:
    void add(std::size_t row, std::string_view text, const std::string& example = {});
    /// In the order of their first rows.
    std::vector<std::string> lines() const;
    /// All that is said of each row.
    std::map<std::size_t, std::string> by_row() const;

private:
    struct Gathered {
        std::vector<std::size_t> rows;
        std::vector<std::string> examples;
    };

    std::map<std::string, Gathered> notes_;
};

bool repeats_header(const Sheet& sheet, const Layout& layout, std::size_t row);

/// The rows below the header, each with the path that its columns give. A row that only fills in the path is a heading,
/// and any other is a unit for now, or else what is `said`. One that is left out gets a note, unless `said` has it.
std::vector<UnitRow> read_rows(const Sheet& sheet, const Layout& layout, const RowKinds& said, RowNotes& notes);

}  // namespace adjutant::army
