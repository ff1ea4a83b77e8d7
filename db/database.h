#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <vector>

#include "db/row.h"

namespace SQLite {
class Database;
}

namespace adjutant::db {

class Database;

/// A kind of file, and how its older formats are brought up to date.
struct FileFormat {
    using Upgrade = void (*)(Database&);

    std::string_view noun;  ///< "battle", for messages.
    std::int32_t application_id = 0;
    std::span<const Upgrade> upgrades;  ///< The first turns format 1 into format 2, and so on.

    int version() const { return count_of(upgrades) + 1; }
};

/// One open SQLite file, and the promises that battle and campaign files share.
///
/// No lock is held between transactions, so a crash leaves none. Instead each write replaces the file's revision, and
/// is refused unless it finds the revision that this connection last saw.
class Database {
public:
    using Values = std::initializer_list<Value>;

    /// Makes a whole new file or none, with `fill` as its one transaction. Throws InputError if the file exists, and
    /// otherwise StorageError.
    static std::shared_ptr<Database> create(const std::filesystem::path& file, const FileFormat& format,
                                            const std::function<void(Database&)>& fill);

    /// Throws InputError for a foreign, cut-off, damaged or newer file, and leaves it as it was. An older one is
    /// read from an upgraded copy in memory, until the first write copies it to a backup and upgrades it.
    static std::shared_ptr<Database> open(const std::filesystem::path& file, const FileFormat& format);

    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    /// Runs `work` as one transaction, which is on disk on return. Otherwise it throws StorageError, or what `work`
    /// threw, and nothing is written. Within another write it is part of that one.
    void write(const std::function<void()>& work);
    /// Runs `work` on one unchanging state of the file. Throws InputError for damage. It must not write.
    void read(const std::function<void()>& work);

    /// Whether the file has been removed, moved or replaced since it was opened.
    bool has_gone() const;
    /// The file, if another program has written to it or put another in its place.
    std::optional<std::filesystem::path> changed_file() const;

    // For use within write() and read(). `sql` is a literal: users' text goes in `values`.
    void run_script(const char* sql);
    void run(const char* sql, Values values = {});
    void each(const char* sql, Values values, const std::function<void(Row&)>& visit);

private:
    Database(const std::filesystem::path& on_disk, const std::filesystem::path& known_as, std::string_view noun,
             bool fresh);

    void connect(const std::filesystem::path& on_disk, bool fresh);
    SQLite::Statement& prepared(const char* sql, Values values);
    std::int64_t single(const char* sql);
    bool in_transaction() const;
    void transact(const char* begin, const std::function<void()>& work);
    void require_same_file();
    int checked_version(const FileFormat& format);
    void run_upgrades();
    void read_from_copy();
    void back_up();
    SQLite::Database& connection() const;
    [[noreturn]] void refuse_write(std::string_view cause) const;

    std::filesystem::path file_;
    std::string noun_;
    std::unique_ptr<SQLite::Database> sqlite_;
    std::unique_ptr<SQLite::Database> upgraded_copy_;
    std::vector<FileFormat::Upgrade> upgrades_due_;
    int version_ = 0;
    std::map<std::string, std::unique_ptr<SQLite::Statement>, std::less<>> statements_;
    std::optional<std::int64_t> revision_;
};

}  // namespace adjutant::db
