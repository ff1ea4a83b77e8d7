#include "db/database.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <random>

#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "db/disk.h"

namespace adjutant::db {
namespace {

constexpr int patience_ms = 5'000;
constexpr int longest_value = 64 << 20;

/// Random, and not a count, so that two copies of one file that have each gone on can be told apart.
std::int64_t fresh_revision() {
    thread_local std::mt19937_64 generator = [] {
        std::random_device device;
        std::seed_seq seed{device(), device(), device(), device()};
        return std::mt19937_64(seed);
    }();
    return static_cast<std::int64_t>(generator() >> 1U);
}

std::string cause_of(const SQLite::Exception& error) {
    switch (error.getErrorCode() & 0xFF) {
    case SQLITE_FULL: return "the disk is full";
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_CANTOPEN: return "it or its folder is read-only, is not there, or is held by another program";
    case SQLITE_BUSY:
    case SQLITE_LOCKED: return "another program is holding it";
    case SQLITE_IOERR: return "the disk is full, has failed or was taken out";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return "it is cut off or damaged";
    default: return fmt::format("SQLite reports \"{}\"", excerpt(error.what()));
    }
}

/// Files are passed around, so run nothing that one brings with it.
void distrust(SQLite::Database& sqlite) {
    for (const int option :
         {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        sqlite3_db_config(sqlite.getHandle(), option, 0, nullptr);
    sqlite3_limit(sqlite.getHandle(), SQLITE_LIMIT_LENGTH, longest_value);
}

struct Binder {
    SQLite::Statement& statement;
    int position = 0;

    void operator()(std::monostate /*none*/) const { statement.bind(position); }
    void operator()(std::int64_t number) const { statement.bind(position, number); }
    void operator()(double number) const { statement.bind(position, number); }
    void operator()(std::string_view text) const { statement.bind(position, std::string(text)); }
    void operator()(std::span<const std::uint8_t> bytes) const {
        // A null pointer would be bound as NULL.
        statement.bind(position, bytes.empty() ? static_cast<const void*>("") : bytes.data(), count_of(bytes));
    }
};

}  // namespace

Database::Database(const std::filesystem::path& on_disk, const std::filesystem::path& known_as, std::string_view noun,
                   bool fresh)
    : file_(std::filesystem::absolute(known_as)), noun_(noun) {
    connect(on_disk, fresh);
}

void Database::connect(const std::filesystem::path& on_disk, bool fresh) {
    statements_.clear();
    // An absolute path cannot be mistaken for ":memory:" or a URI.
    sqlite_ =
        std::make_unique<SQLite::Database>(path_text(std::filesystem::absolute(on_disk)),
                                           SQLite::OPEN_READWRITE | (fresh ? SQLite::OPEN_CREATE : 0), patience_ms);
    distrust(*sqlite_);
    // EXTRA also syncs the folder once the journal is deleted, which is the moment of commit.
    run_script(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON");
}

Database::~Database() = default;

std::shared_ptr<Database> Database::create(const std::filesystem::path& file, const FileFormat& format,
                                           const std::function<void(Database&)>& fill) {
    clear_name(file);
    try {
        const ScratchFile scratch(file);
        const std::int64_t revision = fresh_revision();
        {
            Database draft(scratch.path(), file, format.noun, true);
            draft.run_script("PRAGMA journal_mode = MEMORY");
            draft.transact("BEGIN IMMEDIATE", [&] {
                draft.sqlite_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                                format.application_id, format.version()));
                draft.run_script("CREATE TABLE file (revision INTEGER NOT NULL, written_by TEXT NOT NULL) STRICT");
                draft.run("INSERT INTO file VALUES (?, ?)", {revision, ADJUTANT_VERSION});
                fill(draft);
            });
        }
        scratch.publish_as(file);
        std::shared_ptr<Database> database(new Database(file, file, format.noun, false));
        database->revision_ = revision;
        return database;
    } catch (const SQLite::Exception& error) {
        throw StorageError(
            fmt::format("{} could not be made: {}. Choose another folder.", path_text(file), cause_of(error)));
    }
}

std::shared_ptr<Database> Database::open(const std::filesystem::path& file, const FileFormat& format) {
    require_header(file, format.application_id, format.noun);
    std::shared_ptr<Database> database;
    try {
        database.reset(new Database(file, file, format.noun, false));
    } catch (const SQLite::Exception& error) {
        throw InputError(fmt::format("{} cannot be opened: {}. Try a copy of it.", path_text(file), cause_of(error)));
    }
    database->read([&] { database->version_ = database->checked_version(format); });
    database->upgrades_due_.assign(format.upgrades.begin() + (database->version_ - 1), format.upgrades.end());
    if (!database->upgrades_due_.empty()) database->read_from_copy();
    return database;
}

int Database::checked_version(const FileFormat& format) {
    const std::int64_t version = single("PRAGMA user_version");
    if (version > format.version()) {
        throw InputError(fmt::format(
            "{} is in {} format {}, and Adjutant {} reads up to format {}. Open it with a newer version of Adjutant.",
            path_text(file_), noun_, version, ADJUTANT_VERSION, format.version()));
    }
    if (version < 1) throw Damage("it has no format number");
    // SQLite reads the missing end of a last page as zeros.
    const std::int64_t pages = single("PRAGMA page_count");
    const auto expected = static_cast<std::uintmax_t>(pages * single("PRAGMA page_size"));
    std::error_code error;
    if (std::filesystem::file_size(file_, error) < expected) throw Damage("it is cut off");
    each("PRAGMA quick_check(1)", {}, [](Row& row) {
        if (row.text() != "ok") throw Damage("its pages do not hold together");
    });
    revision_ = single("SELECT revision FROM file");
    return static_cast<int>(version);
}

SQLite::Database& Database::connection() const {
    return upgraded_copy_ ? *upgraded_copy_ : *sqlite_;
}

void Database::run_upgrades() {
    for (const FileFormat::Upgrade step : upgrades_due_) step(*this);
    connection().exec(fmt::format("PRAGMA user_version = {}", version_ + count_of(upgrades_due_)));
}

void Database::read_from_copy() {
    auto copy = std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
    distrust(*copy);
    read([&] {
        revision_ = single("SELECT revision FROM file");
        SQLite::Backup(*copy, *sqlite_).executeStep();
    });
    statements_.clear();
    upgraded_copy_ = std::move(copy);
    read([&] { run_upgrades(); });
}

void Database::back_up() {
    try {
        const ScratchFile scratch(file_);
        sqlite_->backup(path_text(scratch.path()).c_str(), SQLite::Database::Save);
        scratch.publish_as(backup_name(file_, version_));
    } catch (const SQLite::Exception& error) {
        throw StorageError(
            fmt::format("{} needs an upgrade, but no backup could be made: {}. Copy it to another folder.",
                        path_text(file_), cause_of(error)));
    }
}

bool Database::in_transaction() const {
    return sqlite3_get_autocommit(connection().getHandle()) == 0;
}

void Database::transact(const char* begin, const std::function<void()>& work) {
    // A file copied over this one can have the same change counter, which is all that SQLite trusts its cache by.
    sqlite3_db_release_memory(sqlite_->getHandle());
    run(begin);
    try {
        work();
        run("COMMIT");
    } catch (...) {
        for (const auto& entry : statements_) entry.second->tryReset();
        connection().tryExec("ROLLBACK");
        throw;
    }
}

void Database::refuse_write(std::string_view cause) const {
    throw StorageError(fmt::format("{} could not be written: {}. Put that right, or save a copy of the {} elsewhere.",
                                   path_text(file_), cause, noun_));
}

bool Database::has_gone() const {
    int moved = 0;
    sqlite3_file_control(sqlite_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    // Only Unix answers that. Windows lets no open file be moved, but its stick can still be pulled out.
    std::error_code error;
    return moved != 0 || !std::filesystem::exists(file_, error);
}

std::optional<std::filesystem::path> Database::changed_file() const try {
    std::error_code error;
    if (has_gone()) return std::filesystem::exists(file_, error) ? std::optional(file_) : std::nullopt;
    sqlite3_db_release_memory(sqlite_->getHandle());
    const std::int64_t revision = sqlite_->execAndGet("SELECT revision FROM file").getInt64();
    return revision != revision_ ? std::optional(file_) : std::nullopt;
} catch (const SQLite::Exception&) {
    // The next write says what is wrong.
    return std::nullopt;
}

void Database::require_same_file() {
    if (has_gone()) refuse_write("it has been removed, moved or replaced");
    if (is_marked_read_only(file_)) refuse_write("it is read-only");
}

void Database::write(const std::function<void()>& work) {
    if (in_transaction()) {
        work();
        return;
    }
    require_same_file();
    if (upgraded_copy_) {
        back_up();
        statements_.clear();
        upgraded_copy_.reset();
    }
    const std::int64_t next = fresh_revision();
    try {
        // On Windows it was opened only for reading if another program had it open, as one that syncs a folder may.
        for (int tries = 0; tries < 20 && sqlite3_db_readonly(sqlite_->getHandle(), "main") == 1; ++tries) {
            sqlite3_sleep(100);
            connect(file_, false);
        }
        transact("BEGIN IMMEDIATE", [&] {
            if (single("SELECT revision FROM file") != revision_) {
                throw StorageError(
                    fmt::format("{} has been changed by another copy of Adjutant. Open it again, or save a copy of "
                                "this {} elsewhere.",
                                path_text(file_), noun_));
            }
            run("UPDATE file SET revision = ?, written_by = ?", {next, ADJUTANT_VERSION});
            if (!upgrades_due_.empty()) run_upgrades();
            work();
        });
    } catch (const SQLite::Exception& error) {
        refuse_write(cause_of(error));
    } catch (const Damage& damage) {
        refuse_write(damage.what());
    }
    revision_ = next;
    upgrades_due_.clear();
}

void Database::read(const std::function<void()>& work) {
    const auto refuse = [this](std::string_view cause) {
        throw InputError(fmt::format("{} cannot be read as a {}: {}. It has been left as it is. Try an earlier copy.",
                                     path_text(file_), noun_, cause));
    };
    if (in_transaction()) {
        work();
        return;
    }
    try {
        transact("BEGIN", work);
    } catch (const SQLite::Exception& error) {
        refuse(cause_of(error));
    } catch (const Damage& damage) {
        refuse(damage.what());
    }
}

SQLite::Statement& Database::prepared(const char* sql, Values values) {
    auto found = statements_.find(sql);
    if (found == statements_.end())
        found = statements_.emplace(sql, std::make_unique<SQLite::Statement>(connection(), sql)).first;
    SQLite::Statement& statement = *found->second;
    statement.tryReset();
    int position = 0;
    for (const Value& value : values) std::visit(Binder{statement, ++position}, value.held);
    return statement;
}

void Database::run_script(const char* sql) {
    connection().exec(sql);
}

void Database::run(const char* sql, Values values) {
    prepared(sql, values).exec();
}

void Database::each(const char* sql, Values values, const std::function<void(Row&)>& visit) {
    SQLite::Statement& statement = prepared(sql, values);
    while (statement.executeStep()) {
        Row row(statement);
        visit(row);
    }
}

std::int64_t Database::single(const char* sql) {
    std::optional<std::int64_t> value;
    each(sql, {}, [&](Row& row) { value = row.wide(); });
    if (!value) throw Damage("a row is missing");
    return *value;
}

}  // namespace adjutant::db
