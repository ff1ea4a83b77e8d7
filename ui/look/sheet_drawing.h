#pragma once

#include "ui/look/ornaments.h"

// Data sheets, laid out alike for the screen and for paper.
namespace adjutant::ui {

/// A track's boxes, each `side` high and at least `breadth` wide, in as many rows as `width` needs.
Drawing boxes_drawing(const Track& track, double width, double side, const Dress& dress, double breadth = 0);

/// A portrait for each staff officer, each `side` wide, with those that are missing struck out.
Drawing staff_drawing(const Track& staff, Hat hat, double width, double side, const Dress& dress);

/// The parts and then the tables, side by side as far as they go, with the notes beside them if there is room.
Drawing tables_drawing(std::vector<Drawing> parts, const std::vector<Grid>& grids,
                       const std::vector<std::string>& notes, double width, const Dress& dress);

Drawing dial_drawing(const Dial& dial, double type_size, const Theme& colors);

/// The brigade's name under its flag, with its officers, its own boxes, and its tables and notes.
Drawing brigade_heading(const BrigadeSheet& sheet, double width, const Dress& dress);

/// One unit in a frame, with a spot named "unit" and its number. One that has left is a single line.
Drawing unit_drawing(const UnitSheet& unit, double width, const Dress& dress, bool lit = false,
                     double least_height = 0);

/// The heading and every unit. With `compact`, whatever tables its units have alike are drawn once.
Drawing sheet_drawing(BrigadeSheet sheet, double width, const Dress& dress, bool compact,
                      std::optional<UnitNumber> lit = {});

}  // namespace adjutant::ui
