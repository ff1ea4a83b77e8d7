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
    Side active = Side::first;

    bool operator==(const DatedEvent&) const = default;
};

struct ReviewEntry {
    int step = 0;
    std::vector<std::string> cells;
    std::string text;  ///< The cells as one line.

    bool operator==(const ReviewEntry&) const = default;
};

/// A brigade at the end of a half-bound, and how many times in it that it lost or gained.
struct HalfBound {
    int standing = 0;
    int losses = 0;
    int gains = 0;

    bool operator==(const HalfBound&) const = default;
};

struct ReviewRow {
    Side side = Side::first;
    std::string side_name;
    BrigadeId brigade;  ///< For a side's unattached units, an id past the battle's own.
    DivisionId division;
    std::string name;
    int priority = 0;
    std::vector<std::string> cells;
    std::vector<ReviewEntry> entries;  ///< Each loss or gain, oldest first.
    std::vector<int> series;           ///< The charted value at the start, and at the end of each bound so far.
    std::vector<HalfBound> course;     ///< The start, and then each half-bound so far.
    std::vector<std::string> stakes;   ///< "holds The Ridge", "3 markers".
    std::vector<double> risks;         ///< For as many of Review::risk_columns as apply.
    bool decisive = false;             ///< Its loss would break the army.
    bool advised = false;              ///< It should be helped, or spared, next.
    bool gone = false;
    bool can_post = false;  ///< A reserve officer is waiting, and this brigade has room for him.

    int standing() const { return course.back().standing; }
    bool operator==(const ReviewRow&) const = default;
};

struct ReviewDivision {
    DivisionId id;
    Side side = Side::first;
    std::string name;  ///< Empty for the one that the side's own commander leads.
    std::string commander;
    std::string note;  ///< "two officers in reserve".

    bool operator==(const ReviewDivision&) const = default;
};

struct ReviewSide {
    std::string name;
    std::string breaks_in;
    std::string advice;  ///< Empty once the battle is over.

    bool operator==(const ReviewSide&) const = default;
};

/// The officer review, or whatever the rules have in its place.
struct Review {
    std::string title;
    std::string summary;  ///< A sentence or two to head it.
    std::vector<std::string> columns;
    std::vector<std::string> entry_columns;
    std::string series_title;
    bool posts_officers = false;
    std::vector<std::string> risk_columns;  ///< None once the battle is over.
    std::string method;                     ///< How the risks are found.
    PerSide<ReviewSide> sides;
    std::vector<ReviewDivision> divisions;  ///< Those that have a row, side by side.
    std::vector<ReviewRow> rows;            ///< The neediest first, and those that have gone last.

    bool operator==(const Review&) const = default;
};

std::vector<DatedEvent> events_of(const Session& session, Viewer viewer);
Review review_of(const Session& session, Viewer viewer);

}  // namespace adjutant
