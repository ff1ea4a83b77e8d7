#include "db/campaign_files.h"

#include <charconv>

#include "db/battle_tables.h"

namespace adjutant::db {
namespace {

using campaign::FightId;
using campaign::Record;
using campaign::SavedCampaign;

constexpr std::array<FileFormat::Upgrade, 1> campaign_upgrades{add_seats_and_lines};
// The id spells "ADJC". A change to these tables, to the battle tables or to the stored state adds an upgrade here.
constexpr FileFormat campaign_format{.noun = "campaign", .application_id = 0x41444A43, .upgrades = campaign_upgrades};
constexpr int most_campaign_steps = 100'000;

constexpr const char* campaign_schema = R"(
CREATE TABLE campaign (seed TEXT NOT NULL, theatre TEXT NOT NULL) STRICT;
CREATE TABLE campaign_progress (head INTEGER NOT NULL, steps INTEGER NOT NULL) STRICT;
CREATE TABLE campaign_rule (key TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT;
CREATE TABLE campaign_step (step INTEGER PRIMARY KEY, orders_of TEXT, state TEXT NOT NULL) STRICT;
CREATE TABLE campaign_news (
    step INTEGER NOT NULL REFERENCES campaign_step ON DELETE CASCADE,
    n INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    secret_of TEXT,
    text TEXT NOT NULL,
    PRIMARY KEY (step, n)
) STRICT, WITHOUT ROWID;
)";

void insert_record(Database& database, int step, const Record& record) {
    database.run("INSERT INTO campaign_step VALUES (?, ?, ?)", {step, record.by, record.state});
    for (int n = 0; const campaign::News& line : record.news) {
        database.run("INSERT INTO campaign_news VALUES (?, ?, ?, ?, ?)",
                     {step, ++n, line.turn, line.secret_of, line.text});
    }
}

void replace_fights(Database& database, const std::map<FightId, SavedBattle>& fights) {
    for (const auto& [id, battle] : fights) {
        delete_battle(database, BattleId(id.value));
        insert_battle(database, BattleId(id.value), battle);
    }
}

std::optional<Side> side_or_none(Row& row) {
    return row.skip_null() ? std::nullopt : std::optional(row.side());
}

void read_records(Database& database, SavedCampaign& saved) {
    database.each("SELECT step, orders_of, state FROM campaign_step ORDER BY step", {}, [&](Row& row) {
        if (row.number(0, most_campaign_steps) != count_of(saved.steps)) throw Damage("a step is missing");
        saved.steps.push_back({side_or_none(row), row.text()});
    });
    database.each("SELECT step, turn, secret_of, text FROM campaign_news ORDER BY step, n", {}, [&](Row& row) {
        Record& record = saved.steps[static_cast<std::size_t>(row.number(0, count_of(saved.steps) - 1))];
        record.news.push_back({row.number(0), side_or_none(row), row.text()});
    });
}

SavedCampaign read_campaign(Database& database) {
    SavedCampaign saved;
    database.each("SELECT seed, theatre FROM campaign", {}, [&](Row& row) {
        const std::string seed = row.text();
        if (std::from_chars(seed.data(), seed.data() + seed.size(), saved.seed).ec != std::errc())
            throw Damage("its seed is not a number");
        saved.theatre = row.text();
    });
    database.each("SELECT key, value FROM campaign_rule", {}, [&](Row& row) {
        const std::string key = row.text();
        saved.numbers[key] = row.number();
    });
    read_records(database, saved);
    std::optional<int> steps;
    database.each("SELECT head, steps FROM campaign_progress", {}, [&](Row& row) {
        saved.head = row.number();
        steps = row.number();
    });
    if (steps != count_of(saved.steps) - 1) throw Damage("a step is missing");
    std::vector<int> ids;
    database.each("SELECT id FROM battle", {}, [&](Row& row) { ids.push_back(row.number(1, *steps)); });
    for (const int id : ids) saved.fights[FightId(id)] = read_battle(database, BattleId(id));
    return saved;
}

class CampaignTableJournal final : public campaign::CampaignJournal {
public:
    explicit CampaignTableJournal(std::shared_ptr<Database> database) : database_(std::move(database)) {}

    void append(int head, const Record& record, const std::map<FightId, SavedBattle>& fights) override {
        database_->write([&] {
            database_->run("DELETE FROM campaign_step WHERE step >= ?", {head});
            database_->run("DELETE FROM battle WHERE id >= ?", {head});
            insert_record(*database_, head, record);
            replace_fights(*database_, fights);
            database_->run("UPDATE campaign_progress SET head = ?1, steps = ?1", {head});
        });
    }

    void stand_at(int head) override {
        database_->write([&] { database_->run("UPDATE campaign_progress SET head = ?", {head}); });
    }

    std::unique_ptr<Journal> journal_for(FightId fight) override {
        return journal_of(database_, BattleId(fight.value));
    }

    bool has_gone() const override { return database_->has_gone(); }

private:
    std::shared_ptr<Database> database_;
};

}  // namespace

std::unique_ptr<campaign::CampaignJournal> SqliteCampaignFiles::create(const std::filesystem::path& file,
                                                                       const SavedCampaign& saved) {
    const auto fill = [&](Database& database) {
        database.run_script(campaign_schema);
        create_battle_tables(database);
        database.run("INSERT INTO campaign VALUES (?, ?)", {std::to_string(saved.seed), saved.theatre});
        database.run("INSERT INTO campaign_progress VALUES (?, ?)", {saved.head, count_of(saved.steps) - 1});
        for (const auto& [key, value] : saved.numbers)
            database.run("INSERT INTO campaign_rule VALUES (?, ?)", {key, value});
        for (int step = 0; const Record& record : saved.steps) insert_record(database, step++, record);
        replace_fights(database, saved.fights);
    };
    return std::make_unique<CampaignTableJournal>(Database::create(file, campaign_format, fill));
}

campaign::OpenedCampaign SqliteCampaignFiles::open(const std::filesystem::path& file) {
    std::shared_ptr<Database> database = Database::open(file, campaign_format);
    SavedCampaign saved;
    database->read([&] { saved = read_campaign(*database); });
    return {std::move(saved), std::make_unique<CampaignTableJournal>(std::move(database))};
}

}  // namespace adjutant::db
