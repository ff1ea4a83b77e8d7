#pragma once

#include <filesystem>
#include <vector>

// The scenarios and rule books that the user has written or been sent.
namespace adjutant::ui {

void remember_own_file(const std::filesystem::path& file);

/// The TOML files in `folder`, and those that have been remembered, newest first.
std::vector<std::filesystem::path> own_files(const std::filesystem::path& folder);

}  // namespace adjutant::ui
