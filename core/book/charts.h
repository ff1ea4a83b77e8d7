#pragma once

#include "core/book/book.h"

// Changes to a rule book's chart that keep it a grid.
namespace adjutant::book {

/// Has its rows, or else its columns, read by something else, and gives them headings to suit.
void read_chart_by(Book& book, std::size_t chart, bool rows, const std::string& by);

/// Adds or drops cells until there is one under each pair of headings.
void square_up(Chart& chart);

/// Lays what a spreadsheet copied over the grid, whose row and column 0 are the headings, from the cell given. A block
/// that brings headings of its own replaces the whole. Throws InputError for one that is too large.
void paste_cells(Chart& chart, std::string_view copied, std::size_t row, std::size_t column);

}  // namespace adjutant::book
