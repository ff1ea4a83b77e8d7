#pragma once

#include "core/view/review.h"
#include "ui/look/parts.h"

namespace adjutant::ui {

/// The most that any brigade has had, so that their charts can share a scale.
int highest_standing(const Review& review);

/// One brigade by half-bound, with a ▼ for each loss and a ▲ for each gain. Given the room, it numbers its axes.
Drawing course_chart(std::span<const HalfBound> course, int top, QSizeF size, const QColor& color, const Theme& colors);

/// The chart in words: "4, 4, 3, 1".
QString course_in_words(std::span<const HalfBound> course);

}  // namespace adjutant::ui
