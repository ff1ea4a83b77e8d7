#include <fmt/format.h>

#include "core/model/unit.h"
#include "db/battle_schema.h"
#include "db/battle_tables.h"

namespace adjutant::db {
namespace {

void insert_answers(Database& database, const char* sql, BattleId id, int owner, std::span<const Answer> answers) {
    for (int n = 0; const Answer& answer : answers) {
        const std::string numbers = fmt::format("{}", fmt::join(answer.values, " "));
        database.run(sql, {id, owner, ++n, answer.fingerprint, answer.source, numbers, answer.text});
    }
}

void insert_step(Database& database, BattleId id, int number, const StepRecord& step) {
    database.run("INSERT INTO step VALUES (?, ?, ?, ?, ?, ?, ?)",
                 {id, number, step.bound, step.phase, step.active, step.order, rows_of(step)});
    insert_answers(database, "INSERT INTO answer VALUES (?, ?, ?, ?, ?, ?, ?)", id, number, step.answers);
    for (int n = 0; const StoryLine& line : step.story) {
        database.run("INSERT INTO story VALUES (?, ?, ?, ?, ?)", {id, number, ++n, line.text, line.secret_of});
    }
    for (int n = 0; const ThrowRecord& dice : step.throws) {
        database.run("INSERT INTO throw VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     {id, number, ++n, dice.kind, dice.what, dice.side, dice.faces, dice.by_app, dice.secret,
                      dice.score, dice.expected, dice.variance});
    }
    for (int n = 0; const Event& event : step.events) {
        database.run("INSERT INTO event VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     {id, number, ++n, event.kind, event.side, event.brigade, event.unit, event.change, event.cause,
                      event.needed, event.thrown, event.secret});
    }
    for (int n = 0; const TableMove& move : step.moves) {
        database.run("INSERT INTO move VALUES (?, ?, ?, ?, ?)", {id, number, ++n, move.unit, move.text});
    }
    for (int n = 0; const Change& change : step.changes) {
        database.run("INSERT INTO change VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     {id, number, ++n, change.part, change.index, change.field, change.before, change.after});
    }
}

void replace_pending(Database& database, BattleId id, std::span<const PendingStep> pending) {
    database.run("DELETE FROM pending WHERE battle = ?", {id});
    for (int n = 0; const PendingStep& step : pending) {
        database.run("INSERT INTO pending VALUES (?, ?, ?, ?, ?)",
                     {id, ++n, step.order, key_of(standing_keys, step.standing), step.begun_at});
        insert_answers(database, "INSERT INTO pending_answer VALUES (?, ?, ?, ?, ?, ?, ?)", id, n, step.answers);
    }
}

void replace_note(Database& database, BattleId id, const Note& note) {
    database.run("INSERT OR REPLACE INTO note VALUES (?, ?, ?, ?, ?)",
                 {id, note.id, note.bound, note.text, note.picture});
}

class TableJournal final : public Journal {
public:
    TableJournal(std::shared_ptr<Database> database, BattleId id) : database_(std::move(database)), id_(id) {}

    void append(int head, const StepRecord& step, std::span<const PendingStep> pending) override {
        database_->write([&] {
            database_->run("DELETE FROM step WHERE battle = ? AND step >= ?", {id_, head});
            insert_step(*database_, id_, head, step);
            database_->run("UPDATE progress SET head = ?1, steps = ?1 WHERE battle = ?2", {head, id_});
            replace_pending(*database_, id_, pending);
        });
    }

    void stand_at(int head, std::span<const PendingStep> pending) override {
        database_->write([&] {
            database_->run("UPDATE progress SET head = ? WHERE battle = ?", {head, id_});
            replace_pending(*database_, id_, pending);
        });
    }

    void put_note(const Note& note) override {
        database_->write([&] { replace_note(*database_, id_, note); });
    }

    void remove_note(int id) override {
        database_->write([&] { database_->run("DELETE FROM note WHERE battle = ? AND id = ?", {id_, id}); });
    }

    bool has_gone() const override { return database_->has_gone(); }

private:
    std::shared_ptr<Database> database_;
    BattleId id_;
};

}  // namespace

void create_battle_tables(Database& database) {
    database.write([&] { database.run_script(battle_schema); });
}

void insert_battle(Database& database, BattleId id, const SavedBattle& saved) {
    database.write([&] {
        database.run("INSERT INTO battle VALUES (?, ?, ?, ?)",
                     {id, saved.rules, std::to_string(saved.seed), saved.scenario});
        database.run("INSERT INTO progress VALUES (?, ?, ?)", {id, saved.head, count_of(saved.steps)});
        for (int n = 0; const Change& change : saved.opening) {
            database.run("INSERT INTO opening VALUES (?, ?, ?, ?, ?, ?, ?)",
                         {id, ++n, change.part, change.index, change.field, change.before, change.after});
        }
        for (int n = 0; const StepRecord& step : saved.steps) insert_step(database, id, ++n, step);
        replace_pending(database, id, saved.pending);
        for (const Note& note : saved.notes) replace_note(database, id, note);
    });
}

void delete_battle(Database& database, BattleId id) {
    database.write([&] { database.run("DELETE FROM battle WHERE id = ?", {id}); });
}

std::unique_ptr<Journal> journal_of(std::shared_ptr<Database> database, BattleId id) {
    return std::make_unique<TableJournal>(std::move(database), id);
}

}  // namespace adjutant::db
