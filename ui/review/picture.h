#pragma once

#include <QByteArray>
#include <filesystem>

#include "ui/review/charts.h"

class QWidget;

// Maps and charts as files.
namespace adjutant::ui {

/// The whole table, or only `part` of it, in inches. A `gridded` one is for measuring from.
Drawing map_picture(const BattleView& view, double width, bool in_color = true, const QRectF& part = {},
                    bool gridded = false);

/// Each mark that is on the maps of these views, with what it means.
Drawing marks_key(std::span<const BattleView> views, double width, bool in_color);

/// The part of the table that holds every unit and overlay, in inches. Empty if that is most of it.
QRectF occupied_part(const BattleView& view);

/// A table too big for one map with numbers on it, cut into parts that are not, and without those that are
/// empty. None for any other table.
std::vector<QRectF> legible_parts(const BattleView& view);

/// The chart over a key to its lines.
Drawing chart_picture(const LineChart& chart, QSizeF size);

/// Which line is whose.
Drawing chart_key(const std::vector<ChartLine>& lines, double width, const Theme& colors);

QByteArray png_of(const Drawing& picture);
QByteArray svg_of(const Drawing& picture);

/// As SVG if the name ends so, and otherwise as PNG. Throws StorageError.
void save_picture(const Drawing& picture, const std::filesystem::path& file);

/// Asks where to save it, and reports any failure.
void offer_to_save(QWidget* parent, const Drawing& picture, const QString& name);

}  // namespace adjutant::ui
