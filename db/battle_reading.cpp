// Reads a battle from its tables. A braced list is evaluated from left to right, so a row is read in order.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/history/changes.h"
#include "core/model/limits.h"
#include "core/text/errors.h"
#include "db/battle_schema.h"
#include "db/battle_tables.h"

// A braced list is evaluated from left to right, so each record below reads its row's columns in order.
namespace adjutant::db {
namespace {

constexpr int largest_count = 1'000'000;

template <class Number>
Number number_from(std::string_view digits) {
    Number number{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size()) throw Damage("a number in it cannot be read");
    return number;
}

std::vector<int> numbers_from(std::string_view text) {
    std::vector<int> numbers;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(' '));
        numbers.push_back(number_from<int>(word));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return numbers;
}

Answer answer_from(Row& row) {
    return {row.text(), static_cast<Source>(row.choice(source_keys)), numbers_from(row.text()), row.text(), row.text()};
}

StoryLine story_from(Row& row) {
    return {row.text(), row.skip_null() ? std::nullopt : std::optional(row.side())};
}

WorkingLine working_from(Row& row) {
    return {row.text(), row.text(), row.flag(), row.skip_null() ? std::nullopt : std::optional(row.side())};
}

StepId id_from(Row& row) {
    return StepId(row.number(1, largest_count));
}

std::vector<StepRecord> retold_from(Row& row) try { return read_steps(row.text()); } catch (const InputError& error) {
    throw Damage(error.what());
}

ThrowRecord throw_from(Row& row) {
    return {row.text(),
            row.text(),
            row.side(),
            row.text(),
            row.flag(),
            row.flag(),
            row.number(-largest_count, largest_count),
            row.real(),
            row.real()};
}

Event event_from(Row& row) {
    return {row.text(),
            row.side(),
            row.skip_null() ? std::nullopt : std::optional(BrigadeId(row.number(0, 2 * limits::brigades))),
            row.skip_null() ? std::nullopt : std::optional(UnitNumber(row.number(0, limits::unit_number))),
            row.number(-largest_count, largest_count),
            row.text(),
            row.text(),
            row.text(),
            row.flag()};
}

TableMove move_from(Row& row) {
    return {UnitNumber(row.number(0, limits::unit_number)), row.text()};
}

Change change_from(Row& row) {
    return {row.text(), row.number(), row.text(), row.text(), row.text()};
}

/// Reads the position of a row that is about to join `list`.
template <class Record>
void require_next(Row& row, const std::vector<Record>& list, std::string_view what) {
    if (row.number() != count_of(list) + 1) throw Damage(fmt::format("{} {} is missing", what, list.size() + 1));
}

/// Shares out rows of (owner, position, ...) among the `list` of each of `owners`.
template <class Owner, class Record>
void read_details(Database& database, const char* sql, BattleId id, std::vector<Owner>& owners,
                  std::vector<Record> Owner::* list, Record (*record_from)(Row&)) {
    database.each(sql, {id}, [&](Row& row) {
        std::vector<Record>& records = owners[static_cast<std::size_t>(row.number(1, count_of(owners)) - 1)].*list;
        require_next(row, records, "in one step, row");
        records.push_back(record_from(row));
    });
}

std::vector<StepRecord> read_stored_steps(Database& database, BattleId id) {
    std::vector<StepRecord> steps;
    std::vector<int> details;
    database.each(
        "SELECT step, bound, phase, active, order_given, id, seat, details, amends_after, retold FROM step WHERE "
        "battle = ? ORDER BY step",
        {id}, [&](Row& row) {
            require_next(row, steps, "step");
            steps.push_back(
                {row.number(0, limits::bounds + 1), row.text(), row.side(), row.text(), id_from(row), row.text()});
            details.push_back(row.number(0));
            if (row.skip_null()) return;
            steps.back().amends_after = row.number(0);
            steps.back().retold = retold_from(row);
        });
    read_details(database, "SELECT step, position, text, secret_of FROM line WHERE battle = ? ORDER BY step, position",
                 id, steps, &StepRecord::line, story_from);
    read_details(
        database,
        "SELECT step, position, label, value, total, secret_of FROM working WHERE battle = ? ORDER BY step, position",
        id, steps, &StepRecord::working, working_from);
    read_details(database,
                 "SELECT step, position, question, source, numbers, text, seat FROM answer "
                 "WHERE battle = ? ORDER BY step, position",
                 id, steps, &StepRecord::answers, answer_from);
    read_details(database, "SELECT step, position, text, secret_of FROM story WHERE battle = ? ORDER BY step, position",
                 id, steps, &StepRecord::story, story_from);
    read_details(database,
                 "SELECT step, position, kind, what, side, faces, by_app, secret, score, expected, variance "
                 "FROM throw WHERE battle = ? ORDER BY step, position",
                 id, steps, &StepRecord::throws, throw_from);
    read_details(database,
                 "SELECT step, position, kind, side, brigade, unit, change, cause, needed, thrown, secret "
                 "FROM event WHERE battle = ? ORDER BY step, position",
                 id, steps, &StepRecord::events, event_from);
    read_details(database, "SELECT step, position, unit, text FROM move WHERE battle = ? ORDER BY step, position", id,
                 steps, &StepRecord::moves, move_from);
    read_details(database,
                 "SELECT step, position, part, item, field, before, after FROM change "
                 "WHERE battle = ? ORDER BY step, position",
                 id, steps, &StepRecord::changes, change_from);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (rows_of(steps[i]) != details[i]) throw Damage(fmt::format("part of step {} is missing", i + 1));
    }
    return steps;
}

std::vector<OpenStep> read_open(Database& database, BattleId id) {
    // Format 1 marked the step in hand, which is now the last that is not set aside.
    constexpr std::array<std::string_view, 3> standings{"set_aside", "interrupted", "in_hand"};
    std::vector<OpenStep> open;
    std::optional<std::size_t> in_hand;
    database.each(
        "SELECT pending, standing, id, seat, order_given, begun_at, notice FROM pending WHERE battle = ? ORDER BY "
        "pending",
        {id}, [&](Row& row) {
            require_next(row, open, "unfinished step");
            const std::size_t standing = row.choice(standings);
            if (standing == 2) in_hand = open.size();
            open.push_back({id_from(row), row.text(), row.text(), {}, standing == 0, row.number(0), row.text()});
        });
    read_details(database,
                 "SELECT pending, position, question, source, numbers, text, seat FROM pending_answer "
                 "WHERE battle = ? ORDER BY pending, position",
                 id, open, &OpenStep::answers, answer_from);
    if (in_hand) std::ranges::rotate(std::span(open).subspan(*in_hand), std::span(open).subspan(*in_hand).begin() + 1);
    return open;
}

}  // namespace

SavedBattle read_battle(Database& database, BattleId id) {
    SavedBattle saved;
    database.read([&] {
        std::optional<int> steps;
        database.each(
            "SELECT rules, seed, scenario, steps, head, played_on FROM battle JOIN progress ON battle = id WHERE id = "
            "?",
            {id}, [&](Row& row) {
                saved.rules = row.text();
                saved.seed = number_from<std::uint64_t>(row.text());
                saved.scenario = row.text();
                steps = row.number(0);
                saved.cursor = row.number(0, *steps);
                saved.played_on = row.text();
            });
        if (!steps) throw Damage("the battle is missing from it");
        database.each(
            "SELECT position, part, item, field, before, after FROM opening WHERE battle = ? ORDER BY position", {id},
            [&](Row& row) {
                require_next(row, saved.opening, "in the opening, row");
                saved.opening.push_back(change_from(row));
            });
        saved.steps = read_stored_steps(database, id);
        if (count_of(saved.steps) != *steps) {
            throw Damage(fmt::format("it should hold {} steps and holds {}", *steps, saved.steps.size()));
        }
        saved.open = read_open(database, id);
        database.each(
            "SELECT id, side, text, secret, coalesce(brigade, -1), unit, topic, was FROM job WHERE battle = ? ORDER BY "
            "id",
            {id}, [&](Row& row) {
                saved.jobs.push_back({JobId(row.number(1, 1'000 * largest_count)), row.side(), row.text(), row.flag()});
                if (const int brigade = row.number(-1); brigade >= 0) saved.jobs.back().brigade = BrigadeId(brigade);
                saved.jobs.back().unit = UnitNumber(row.number(0));
                saved.jobs.back().topic = row.text();
                saved.jobs.back().was = row.text();
            });
        database.each("SELECT untold FROM progress WHERE battle = ?", {id},
                      [&](Row& row) { saved.talk.untold = row.text(); });
        database.each("SELECT seat, turn FROM finished WHERE battle = ?", {id}, [&](Row& row) {
            std::string seat = row.text();
            saved.talk.finished[std::move(seat)] = row.text();
        });
        database.each("SELECT seat, token, step FROM accepted WHERE battle = ? ORDER BY position", {id},
                      [&](Row& row) { saved.accepted.push_back({row.text(), row.text(), StepId(row.number(0))}); });
        database.each("SELECT name, token FROM seat WHERE battle = ?", {id}, [&](Row& row) {
            std::string name = row.text();
            saved.seat_tokens[std::move(name)] = row.text();
        });
        database.each("SELECT id, bound, text, picture FROM note WHERE battle = ? ORDER BY id", {id}, [&](Row& row) {
            saved.notes.push_back(
                {row.number(0, largest_count), row.number(0, limits::bounds + 1), row.text(), row.bytes()});
        });
    });
    return saved;
}

}  // namespace adjutant::db
