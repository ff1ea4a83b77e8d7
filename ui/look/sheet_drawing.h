#pragma once

#include "ui/look/parts.h"

// Data sheets, laid out alike for the screen and for paper.
namespace adjutant::ui {

/// A track's boxes, each `side` high, in as many rows as `width` needs.
Drawing boxes_drawing(const Track& track, double width, double side, const Theme& colors);

Drawing dial_drawing(const Dial& dial, double type_size, const Theme& colors);

/// The brigade's name over a heavy rule, with its own boxes, tables and notes.
Drawing brigade_heading(const BrigadeSheet& sheet, double width, const Theme& colors);

/// One unit in a frame, with a spot named "unit" and its number.
Drawing unit_drawing(const UnitSheet& unit, double width, const Theme& colors, const Livery& livery, bool lit = false,
                     double least_height = 0);

/// The heading, with what its units have alike, and every unit.
Drawing sheet_drawing(BrigadeSheet sheet, double width, const Theme& colors, const Livery& livery,
                      std::optional<UnitNumber> lit = {});

}  // namespace adjutant::ui
