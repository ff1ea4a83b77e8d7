#pragma once

#include <QImage>
#include <filesystem>
#include <string>

// The picture that a scenario's terrain is drawn over.
namespace adjutant::ui::editor {

/// Made small enough to keep in a scenario. Throws InputError.
QImage read_backdrop(const std::filesystem::path& file);

/// As Scenario::picture holds it.
std::string packed_picture(const QImage& picture);
/// Throws InputError.
QImage unpacked_picture(const std::string& text);

}  // namespace adjutant::ui::editor
