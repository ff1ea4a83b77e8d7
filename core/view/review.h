#pragma once

#include <string>
#include <vector>

#include "core/history/record.h"
#include "core/model/viewer.h"

namespace adjutant {

class Session;

/// An event, and when it happened.
struct DatedEvent {
    int step = 0;  ///< From 1.
    int bound = 0;
    std::string phase;  ///< Its key.
    Event event;

    bool operator==(const DatedEvent&) const = default;
};

struct ReviewEntry {
    int step = 0;
    std::vector<std::string> cells;

    bool operator==(const ReviewEntry&) const = default;
};

struct ReviewRow {
    Side side = Side::first;
    std::string side_name;
    BrigadeId brigade;  ///< For a side's unattached units, an id past the battle's own.
    std::string name;
    int priority = 0;
    std::vector<std::string> cells;
    std::vector<ReviewEntry> entries;  ///< Each loss or gain, oldest first.
    std::vector<int> series;           ///< The charted value at the start, and at the end of each bound so far.
    bool can_post = false;             ///< A reserve officer is waiting, and this brigade has room for him.

    bool operator==(const ReviewRow&) const = default;
};

/// The officer review, or whatever the rules have in its place.
struct Review {
    std::string title;
    std::string summary;  ///< A sentence or two to head it.
    std::vector<std::string> columns;
    std::vector<std::string> entry_columns;
    std::string series_title;
    bool posts_officers = false;
    std::vector<ReviewRow> rows;  ///< Worst first.

    bool operator==(const Review&) const = default;
};

std::vector<DatedEvent> events_of(const Session& session, Viewer viewer);
Review review_of(const Session& session, Viewer viewer);

}  // namespace adjutant
