#pragma once

#include <string>

#include "core/book/book.h"

// Changes to a rule book that reach beyond one field.
namespace adjutant::book {

/// The least that can be played: one type of unit, which can only move.
Book blank_book();

std::size_t parts_in(const Book& book, Part part);

/// Adds one that is sound as it stands, and returns its place.
Place add_part(Book& book, Part part);
/// Adds a copy under another name at the end of its list.
Place duplicate_part(Book& book, const Place& place);
/// Returns the place of a neighbour.
Place remove_part(Book& book, const Place& place);
Place move_part_up(Book& book, const Place& place);

void add_phase(Book& book);
/// To every type, as 0.
void add_stat(Book& book);
void remove_stat(Book& book, const std::string& name);
void set_stat(Type& type, const std::string& name, double value);
/// Keeps the numbers that both kinds have.
void change_throw(Action& action, ThrowKind kind);
void add_fact(Action& action);
/// It takes the scores above the last row's.
void add_row(Action& action);

// Each of these changes every mention too.
void rename_phase(Book& book, std::size_t index, const std::string& name);
void rename_track(Book& book, std::size_t index, const std::string& key);
void rename_state(Book& book, std::size_t index, const std::string& key);
void rename_value(Book& book, std::size_t state, std::size_t index, const std::string& name);
void rename_chart(Book& book, std::size_t index, const std::string& key);
void rename_type(Book& book, std::size_t index, const std::string& key);
void rename_stat(Book& book, const std::string& old, const std::string& name);
void rename_action(Book& book, std::size_t index, const std::string& name);
void rename_fact(Action& action, std::size_t index, const std::string& key);

}  // namespace adjutant::book
