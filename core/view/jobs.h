#pragma once

#include "core/engine/declaration.h"
#include "core/history/record.h"
#include "core/model/battle.h"

// What is still to be done to the figures and the sheets. A job says where something ends, so a later one on the same
// topic takes its place, and one that leads back to what the table shows is dropped. Only moves add up.
namespace adjutant {

/// All of one unit's jobs, or one job that is no unit's.
struct JobRow {
    std::vector<JobId> jobs;
    Side side = Side::first;
    UnitNumber unit;
    std::string text;  ///< "7 markers in all. Fall back 10″."
    bool secret = false;

    /// With the unit's number.
    std::string whole() const;
    bool operator==(const JobRow&) const = default;
};

/// What takes the table from `before` to `after`. `made` are the moves of the steps between. With `unmade`, history has
/// been wound back, and those moves with it.
std::vector<Job> table_changes(const Battle& before, const Battle& after, const Declaration& rules,
                               std::span<const TableMove> made, std::optional<std::span<const TableMove>> unmade = {});

/// Nets what table_changes() gave into `jobs`, and drops the moves that `now` has left behind.
void add_jobs(std::vector<Job>& jobs, std::vector<Job> more, const Battle& now);

/// The row that was last changed comes last.
std::vector<JobRow> job_rows(std::span<const Job> jobs);

/// "12″ from the west edge and 30″ from the north, facing south".
std::string place_text(Pose pose, Measure measure);

}  // namespace adjutant
