#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::army {

inline constexpr std::size_t most_rows = 100'000;
inline constexpr std::size_t most_columns = 1'000;
inline constexpr std::size_t most_cells = 3'000'000;
inline constexpr std::size_t most_unzipped_bytes = std::size_t{128} << 20U;

/// Each cell as one trimmed line of UTF-8. A row ends at its last cell that is not blank.
using Cells = std::vector<std::string>;

/// Something that the file's format says of a cell, and that the user should hear if its column is used.
struct CellNote {
    std::size_t row = 0;  ///< From 1.
    std::size_t column = 0;
    std::string_view text;
    std::string example;
};

struct Sheet {
    std::string name;
    bool hidden = false;
    std::vector<Cells> rows;            ///< Blank rows are kept, so that rows are numbered as the user sees them.
    std::vector<std::string> lines;     ///< Of a text that is no table, as they were typed.
    std::set<std::size_t> hidden_rows;  ///< From 1.
    std::vector<CellNote> notes;
};

struct Workbook {
    std::string source;
    std::vector<Sheet> sheets;  ///< At least one, and none is blank.
    std::vector<std::string> notes;
};

/// XLSX, ODS, separated text or a list typed as text, told apart by their contents. `encoding` overrides the guess for
/// text. Throws InputError.
Workbook read_workbook(std::string_view bytes, std::string_view source, std::string_view encoding = {});
Workbook load_workbook(const std::filesystem::path& file, std::string_view encoding = {});

/// "A" for 0, "AA" for 26.
std::string column_letters(std::size_t column);
/// The column that the capitals at the start of "AB12" name, if there are one to three.
std::optional<std::size_t> column_from(std::string_view letters);

}  // namespace adjutant::army
