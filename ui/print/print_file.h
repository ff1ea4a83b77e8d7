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

/// A brigade to a page, a side to a page, or a card for each unit.
enum class SheetSize : std::uint8_t { brigade, side, card };

inline constexpr std::array<std::string_view, 3> sheet_size_keys{"brigade", "side", "card"};

enum class PrintStyle : std::uint8_t { colour, plain };

inline constexpr std::array<std::string_view, 2> print_style_keys{"colour", "plain"};

/// The address at which a phone takes a seat.
struct SeatCode {
    Side side = Side::first;
    std::string name;
    std::string url;
};

struct PrintRequest {
    Printout what = Printout::sheets;
    Paper paper = Paper::a4;
    Viewer viewer = Viewer::umpire();
    bool fresh = false;             ///< Sheets as they stood before set-up, and not as they stand now.
    std::vector<UnitNumber> units;  ///< The sheets and labels wanted. Empty for all.
    SheetSize size = SheetSize::brigade;
    bool only_changed = false;    ///< Only the sheets that have changed since they were last printed.
    std::string date;             ///< When the battle was played, for the report.
    std::vector<SeatCode> codes;  ///< For the briefings.
    PrintStyle style = PrintStyle::colour;
    bool one_sided = false;  ///< Without the blank pages that keep readers' leaves apart.
};

/// The day of the last step, in words. A battle of format 1 does not record it, and gives the day on which `file` last
/// changed. Empty if nothing has been played.
std::string day_played(const Session& session, const std::filesystem::path& file = {});

/// Writes a PDF, or one self-contained page if `out` ends in ".html", or Markdown and a folder of pictures if in
/// ".md". Needs no display. Writes a whole file or none. What it replaces is kept, unless that is a PDF of ours, and it
/// returns where.
/// Throws InputError if there is nothing of that kind to print, and StorageError if the file cannot be written.
std::optional<std::filesystem::path> print_file(const Session& session, const PrintRequest& request,
                                                const std::filesystem::path& out);

}  // namespace adjutant::ui
