#pragma once

#include <string>
#include <string_view>

#include "core/army/workbook.h"

// The readers behind read_workbook().
namespace adjutant::army {

class Package;

/// Gathers cells, and refuses a workbook as soon as it passes a limit. Rows and columns count from 0.
class WorkbookBuilder {
public:
    explicit WorkbookBuilder(std::string_view source) : book_{.source = std::string(source)} {}

    Sheet& begin_sheet(std::string_view name, bool hidden = false);
    void put(std::size_t row, std::size_t column, std::string_view text);
    /// A number as the file stores it, which has no thousands separators.
    void put_number(std::size_t row, std::size_t column, std::string_view digits);
    void put_date(std::size_t row, std::size_t column, std::string_view date);
    void put_error(std::size_t row, std::size_t column, std::string_view error);
    // Each of these comes after the cells that it concerns.
    void put_lines(std::vector<std::string> lines);
    /// The cell is merged with those below it, and holds for each of their rows that is not blank.
    void merge_down(std::size_t row, std::size_t column, std::size_t rows);
    void hide_row(std::size_t row);
    void note(std::string text) { book_.notes.push_back(std::move(text)); }
    /// Throws an InputError that begins with the file's name.
    [[noreturn]] void refuse(std::string_view fault) const;
    Workbook finish();

private:
    void require_within(std::size_t count, std::size_t most, std::string_view what) const;

    Workbook book_;
    std::size_t cells_ = 0;
    std::size_t bytes_ = 0;
};

/// Only in a table is a stray quotation mark a fault.
void read_separated(std::string_view text, bool is_table, WorkbookBuilder& builder);

// Each of these returns false, and puts nothing, if it is given another kind of file.
bool read_xlsx(const Package& package, WorkbookBuilder& builder);
bool read_ods(const Package& package, WorkbookBuilder& builder);

}  // namespace adjutant::army
