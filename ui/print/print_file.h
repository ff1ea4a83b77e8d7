#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/history/session.h"
#include "core/model/viewer.h"

namespace adjutant::ui {

enum class Printout : std::uint8_t { sheets, rules, cards, labels, map, pack, state, report, review };

/// For from_key() and key_of().
inline constexpr std::array<std::string_view, 9> printout_keys{"sheets", "rules", "cards",  "labels", "map",
                                                               "pack",   "state", "report", "review"};

enum class Paper : std::uint8_t { a4, letter };

inline constexpr std::array<std::string_view, 2> paper_keys{"a4", "letter"};

struct PrintRequest {
    Printout what = Printout::sheets;
    Paper paper = Paper::a4;
    Viewer viewer = Viewer::umpire();
    bool fresh = false;             ///< Sheets as they stood before set-up, and not as they stand now.
    std::vector<UnitNumber> units;  ///< The sheets and labels wanted. Empty for all.
};

/// Writes a PDF, or one self-contained page if `out` ends in ".html". Needs no display. Writes a whole file or none.
/// Throws InputError if there is nothing of that kind to print, and StorageError if the file cannot be written.
void print_file(const Session& session, const PrintRequest& request, const std::filesystem::path& out);

}  // namespace adjutant::ui
