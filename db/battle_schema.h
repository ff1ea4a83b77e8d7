#pragma once

#include <array>
#include <string_view>

#include "core/history/record.h"

namespace adjutant::db {

/// The `details` of a step's row.
inline int rows_of(const StepRecord& step) {
    return count_of(step.answers) + count_of(step.story) + count_of(step.throws) + count_of(step.events) +
           count_of(step.moves) + count_of(step.changes) + count_of(step.line) + count_of(step.working);
}

/// Format 1. What changes at every answer is kept apart from the long scenario text, which SQLite would write again.
inline constexpr const char* battle_schema = R"sql(
CREATE TABLE battle (
    id INTEGER PRIMARY KEY, rules TEXT NOT NULL, seed TEXT NOT NULL, scenario TEXT NOT NULL
) STRICT;
CREATE TABLE progress (
    battle INTEGER PRIMARY KEY REFERENCES battle ON DELETE CASCADE, head INTEGER NOT NULL, steps INTEGER NOT NULL
) STRICT;
CREATE TABLE opening (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, position INTEGER NOT NULL,
    part TEXT NOT NULL, item INTEGER NOT NULL, field TEXT NOT NULL, before TEXT NOT NULL, after TEXT NOT NULL,
    PRIMARY KEY (battle, position)
) STRICT, WITHOUT ROWID;
CREATE TABLE step (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, step INTEGER NOT NULL,
    bound INTEGER NOT NULL, phase TEXT NOT NULL, active TEXT NOT NULL, order_given TEXT NOT NULL,
    details INTEGER NOT NULL, -- How many rows of the next six tables are this step's.
    PRIMARY KEY (battle, step)
) STRICT, WITHOUT ROWID;
CREATE TABLE answer (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL,
    fingerprint TEXT NOT NULL, source TEXT NOT NULL, numbers TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE story (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL,
    text TEXT NOT NULL, secret_of TEXT,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE throw (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL,
    kind TEXT NOT NULL, what TEXT NOT NULL, side TEXT NOT NULL, faces TEXT NOT NULL, by_app INTEGER NOT NULL,
    secret INTEGER NOT NULL, score INTEGER NOT NULL, expected REAL NOT NULL, variance REAL NOT NULL,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE event (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL,
    kind TEXT NOT NULL, side TEXT NOT NULL, brigade INTEGER, unit INTEGER, change INTEGER NOT NULL,
    cause TEXT NOT NULL, needed TEXT NOT NULL, thrown TEXT NOT NULL, secret INTEGER NOT NULL,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE move (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL,
    unit INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE change (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL,
    part TEXT NOT NULL, item INTEGER NOT NULL, field TEXT NOT NULL, before TEXT NOT NULL, after TEXT NOT NULL,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE pending (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, pending INTEGER NOT NULL,
    order_given TEXT NOT NULL, standing TEXT NOT NULL, begun_at INTEGER NOT NULL,
    PRIMARY KEY (battle, pending)
) STRICT, WITHOUT ROWID;
CREATE TABLE pending_answer (
    battle INTEGER NOT NULL, pending INTEGER NOT NULL, position INTEGER NOT NULL,
    fingerprint TEXT NOT NULL, source TEXT NOT NULL, numbers TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (battle, pending, position), FOREIGN KEY (battle, pending) REFERENCES pending ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE note (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, id INTEGER NOT NULL,
    bound INTEGER NOT NULL, text TEXT NOT NULL, picture BLOB NOT NULL,
    PRIMARY KEY (battle, id)
) STRICT;
)sql";

/// From format 1 to format 2. A new file is made by both scripts in turn, so that it is like one that was upgraded.
inline constexpr const char* battle_schema_2 = R"sql(
ALTER TABLE progress ADD played_on TEXT NOT NULL DEFAULT '';
ALTER TABLE step ADD id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE step ADD seat TEXT NOT NULL DEFAULT 'umpire';
ALTER TABLE step ADD amends_after INTEGER;
ALTER TABLE step ADD retold TEXT NOT NULL DEFAULT '';
UPDATE step SET id = step;
ALTER TABLE answer RENAME fingerprint TO question;
ALTER TABLE answer ADD seat TEXT NOT NULL DEFAULT 'umpire';
CREATE TABLE line (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL, text TEXT NOT NULL, secret_of TEXT,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE working (
    battle INTEGER NOT NULL, step INTEGER NOT NULL, position INTEGER NOT NULL,
    label TEXT NOT NULL, value TEXT NOT NULL, total INTEGER NOT NULL, secret_of TEXT,
    PRIMARY KEY (battle, step, position), FOREIGN KEY (battle, step) REFERENCES step ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
ALTER TABLE pending ADD id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pending ADD seat TEXT NOT NULL DEFAULT 'umpire';
ALTER TABLE pending ADD notice TEXT NOT NULL DEFAULT '';
UPDATE pending SET id = pending + (SELECT steps FROM progress WHERE progress.battle = pending.battle);
ALTER TABLE pending_answer RENAME fingerprint TO question;
ALTER TABLE pending_answer ADD seat TEXT NOT NULL DEFAULT 'umpire';
CREATE TABLE job (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, id INTEGER NOT NULL,
    side TEXT NOT NULL, text TEXT NOT NULL, secret INTEGER NOT NULL, brigade INTEGER,
    PRIMARY KEY (battle, id)
) STRICT, WITHOUT ROWID;
CREATE TABLE seat (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, name TEXT NOT NULL, token TEXT NOT NULL,
    PRIMARY KEY (battle, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE accepted (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, position INTEGER NOT NULL,
    seat TEXT NOT NULL, token TEXT NOT NULL, step INTEGER NOT NULL,
    PRIMARY KEY (battle, position)
) STRICT, WITHOUT ROWID;
)sql";

/// What format 3 adds.
inline constexpr const char* battle_schema_3 = R"sql(
ALTER TABLE job ADD unit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE job ADD topic TEXT NOT NULL DEFAULT '';
ALTER TABLE job ADD was TEXT NOT NULL DEFAULT '';
ALTER TABLE progress ADD untold TEXT NOT NULL DEFAULT '';
CREATE TABLE finished (
    battle INTEGER NOT NULL REFERENCES battle ON DELETE CASCADE, seat TEXT NOT NULL, turn TEXT NOT NULL,
    PRIMARY KEY (battle, seat)
) STRICT, WITHOUT ROWID;
)sql";

}  // namespace adjutant::db
