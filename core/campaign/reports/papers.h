#pragma once

#include <span>

#include "core/campaign/model/view.h"
#include "core/engine/sheet.h"

// What a campaign puts on paper, for a letter and for a printed page alike.
namespace adjutant::campaign {

struct Section {
    std::string heading;
    std::vector<std::string> paragraphs;
    std::vector<Grid> grids;
};

/// As plain text, with its lines short enough for mail.
std::string sections_text(std::span<const Section> sections);

// In dispatch.cpp.
/// What the first dispatch carries besides its news: the rules, the map's key and the roster. Later ones, nothing.
std::vector<Section> enclosures_of(const Theatre& theatre, const View& view);
std::string force_line(const Theatre& theatre, const ForceView& force);
/// The latest dispatch as a letter. A side's ends with its order form, while orders are wanted.
std::string dispatch_text(const Theatre& theatre, const View& view);

// In records.cpp.
/// One force's regiments, each with its number and its record.
Grid roster_of(const View& view, const Force& force);
/// "General Hale: 2 battles, 1 won and 1 lost".
std::string commander_record(const View& view, const ForceView& force);
/// The campaign so far, turn by turn, and then the record of each commander and regiment.
std::vector<Section> history_of(const Theatre& theatre, const View& view);

/// One step, as a viewer may know it.
struct LogEntry {
    int turn = 0;
    std::string line;
    std::vector<std::string> throws;  ///< Only for the umpire.
};

/// Steps that an earlier format stored have no line, and are said in words.
std::vector<LogEntry> log_of(const Campaign& campaign, Viewer viewer);

}  // namespace adjutant::campaign
