#pragma once

#include "ui/look/parts.h"

// Data sheets, laid out alike for the screen and for paper.
namespace adjutant::ui {

/// The brigade's name over a heavy rule, with its own boxes, tables and notes.
Drawing brigade_heading(const BrigadeSheet& sheet, double width, const Theme& colors);

/// One unit in a frame, with a spot named "unit" and its number.
Drawing unit_drawing(const UnitSheet& unit, double width, const Theme& colors, const Livery& livery, bool lit = false);

/// The heading and every unit.
Drawing sheet_drawing(const BrigadeSheet& sheet, double width, const Theme& colors, const Livery& livery,
                      std::optional<UnitNumber> lit = {});

}  // namespace adjutant::ui
