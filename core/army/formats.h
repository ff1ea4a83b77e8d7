#pragma once

#include "core/army/workbook.h"

// The readers behind read_workbook().
namespace adjutant::army {

/// Gathers cells, and refuses a workbook as soon as it passes a limit.
class WorkbookBuilder {
public:
    explicit WorkbookBuilder(std::string_view source) : book_{.source = std::string(source)} {}

    const std::string& source() const { return book_.source; }
    void begin_sheet(std::string_view name);
    void put(std::size_t row, std::size_t column, std::string_view text);
    void note(std::string text) { book_.notes.push_back(std::move(text)); }
    /// Throws an InputError that begins with the file's name.
    [[noreturn]] void refuse(std::string_view fault) const;
    Workbook finish();

private:
    Workbook book_;
    std::size_t cells_ = 0;
    std::size_t bytes_ = 0;
};

/// The bytes as UTF-8, with a note if the encoding had to be guessed.
std::string text_in(std::string_view bytes, std::string_view encoding, WorkbookBuilder& builder);
void read_separated(std::string text, WorkbookBuilder& builder);
void read_zipped(std::string_view bytes, WorkbookBuilder& builder);

}  // namespace adjutant::army
