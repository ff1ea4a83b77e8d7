// Makes a battle's tables, and writes to them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/history/changes.h"
#include "core/model/unit.h"
#include "db/battle_schema.h"
#include "db/battle_tables.h"

namespace adjutant::db {
namespace {

void insert_answers(Database& database, const char* sql, BattleId id, int owner, std::span<const Answer> answers) {
    for (int n = 0; const Answer& answer : answers) {
        const std::string numbers = fmt::format("{}", fmt::join(answer.values, " "));
        database.run(
            sql, {id, owner, ++n, answer.key, key_of(source_keys, answer.source), numbers, answer.text, answer.seat});
    }
}

void insert_step(Database& database, BattleId id, int number, const StepRecord& step) {
    const std::string retold = step.amends_after ? steps_text(step.retold) : "";
    database.run("INSERT INTO step VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {id, number, step.bound, step.phase, step.active, step.order, rows_of(step), step.id, step.seat,
                  step.amends_after, retold});
    for (int n = 0; const StoryLine& part : step.line) {
        database.run("INSERT INTO line VALUES (?, ?, ?, ?, ?)", {id, number, ++n, part.text, part.secret_of});
    }
    for (int n = 0; const WorkingLine& line : step.working) {
        database.run("INSERT INTO working VALUES (?, ?, ?, ?, ?, ?, ?)",
                     {id, number, ++n, line.label, line.value, line.total, line.secret_of});
    }
    insert_answers(database, "INSERT INTO answer VALUES (?, ?, ?, ?, ?, ?, ?, ?)", id, number, step.answers);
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

void replace_open(Database& database, BattleId id, std::span<const OpenStep> open) {
    database.run("DELETE FROM pending WHERE battle = ?", {id});
    for (int n = 0; const OpenStep& step : open) {
        database.run("INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     {id, ++n, step.order, step.set_aside ? "set_aside" : "interrupted", step.answered_at, step.id,
                      step.seat, step.notice});
        insert_answers(database, "INSERT INTO pending_answer VALUES (?, ?, ?, ?, ?, ?, ?, ?)", id, n, step.answers);
    }
}

void replace_jobs(Database& database, BattleId id, std::span<const Job> jobs) {
    database.run("DELETE FROM job WHERE battle = ?", {id});
    for (const Job& job : jobs)
        database.run("INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     {id, job.id, job.side, job.text, job.secret, job.brigade, job.unit, job.topic, job.was});
}

void replace_talk(Database& database, BattleId id, const TableTalk& talk) {
    database.run("UPDATE progress SET untold = ? WHERE battle = ?", {talk.untold, id});
    database.run("DELETE FROM finished WHERE battle = ?", {id});
    for (const auto& [seat, turn] : talk.finished)
        database.run("INSERT INTO finished VALUES (?, ?, ?)", {id, seat, turn});
}

void add_accepted(Database& database, BattleId id, const Accepted& command) {
    database.run(
        "INSERT INTO accepted SELECT ?1, coalesce(max(position), 0) + 1, ?2, ?3, ?4 FROM accepted WHERE battle = ?1",
        {id, command.seat, command.token, command.step});
    database.run(
        "DELETE FROM accepted WHERE battle = ?1 AND position <= (SELECT max(position) FROM accepted WHERE battle = ?1) "
        "- ?2",
        {id, accepted_kept});
}

void replace_seats(Database& database, BattleId id, const std::map<std::string, std::string>& tokens) {
    database.run("DELETE FROM seat WHERE battle = ?", {id});
    for (const auto& [name, token] : tokens) database.run("INSERT INTO seat VALUES (?, ?, ?)", {id, name, token});
}

void replace_note(Database& database, BattleId id, const Note& note) {
    database.run("INSERT OR REPLACE INTO note VALUES (?, ?, ?, ?, ?)",
                 {id, note.id, note.bound, note.text, note.picture});
}

class TableJournal final : public Journal {
public:
    TableJournal(std::shared_ptr<Database> database, BattleId id) : database_(std::move(database)), id_(id) {}

    void write(const Update& update) override {
        database_->write([&] {
            if (update.step) {
                database_->run("DELETE FROM step WHERE battle = ? AND step >= ?", {id_, update.cursor});
                insert_step(*database_, id_, update.cursor, *update.step);
                database_->run("UPDATE progress SET steps = ? WHERE battle = ?", {update.cursor, id_});
            }
            database_->run("UPDATE progress SET head = ?, played_on = ? WHERE battle = ?",
                           {update.cursor, update.played_on, id_});
            replace_open(*database_, id_, update.open);
            replace_jobs(*database_, id_, update.jobs);
            replace_talk(*database_, id_, update.talk);
            if (update.accepted) add_accepted(*database_, id_, *update.accepted);
        });
    }

    void put_note(const Note& note) override {
        database_->write([&] { replace_note(*database_, id_, note); });
    }

    void remove_note(int id) override {
        database_->write([&] { database_->run("DELETE FROM note WHERE battle = ? AND id = ?", {id_, id}); });
    }

    void put_seat_tokens(const std::map<std::string, std::string>& tokens) override {
        database_->write([&] { replace_seats(*database_, id_, tokens); });
    }

    bool has_gone() const override { return database_->has_gone(); }
    std::optional<std::filesystem::path> changed_file() const override { return database_->changed_file(); }

private:
    std::shared_ptr<Database> database_;
    BattleId id_;
};

}  // namespace

void create_battle_tables(Database& database) {
    database.write([&] {
        database.run_script(battle_schema);
        add_seats_and_lines(database);
        add_netting_and_talk(database);
    });
}

void add_seats_and_lines(Database& database) {
    database.run_script(battle_schema_2);
}

void add_netting_and_talk(Database& database) {
    database.run_script(battle_schema_3);
}

void insert_battle(Database& database, BattleId id, const SavedBattle& saved) {
    database.write([&] {
        database.run("INSERT INTO battle VALUES (?, ?, ?, ?)",
                     {id, saved.rules, std::to_string(saved.seed), saved.scenario});
        database.run("INSERT INTO progress VALUES (?, ?, ?, ?, '')",
                     {id, saved.cursor, count_of(saved.steps), saved.played_on});
        for (int n = 0; const Change& change : saved.opening) {
            database.run("INSERT INTO opening VALUES (?, ?, ?, ?, ?, ?, ?)",
                         {id, ++n, change.part, change.index, change.field, change.before, change.after});
        }
        for (int n = 0; const StepRecord& step : saved.steps) insert_step(database, id, ++n, step);
        replace_open(database, id, saved.open);
        replace_jobs(database, id, saved.jobs);
        replace_talk(database, id, saved.talk);
        replace_seats(database, id, saved.seat_tokens);
        for (const Accepted& command : saved.accepted) add_accepted(database, id, command);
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
