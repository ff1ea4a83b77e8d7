#pragma once

#include <QString>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/model/length.h"

class QDate;
#include "ui/look/measuring.h"

namespace adjutant {
struct Battle;
}

// Text on its way from the core to Qt. Users' names pass through here, and must stay plain text.
namespace adjutant::ui {

QString qs(std::string_view text);

/// At most so many letters, of which the last is "…" if any are missing.
QString abridged(std::string_view name, int most);

/// With its lengths in the measure that is in force.
QString shown(std::string_view text);
QString shown(Length length);

/// For a tooltip, which would otherwise take a name for markup.
QString as_tooltip(const QString& text);

/// For a menu, a tab or a button, which would otherwise take "&" for a shortcut.
QString as_caption(QString text);

/// "68%". Only a certainty reads as 0% or 100%.
QString percent(double chance);

/// "3 May 2026".
QString day_text(QDate day);

QString from_path(const std::filesystem::path& path);
std::filesystem::path to_path(const QString& text);

/// `title` without the characters that some file system refuses.
QString file_stem(std::string_view title);

}  // namespace adjutant::ui
