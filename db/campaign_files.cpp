#include "db/campaign_files.h"

#include "core/text/file_kind.h"
#include "db/battle_tables.h"

namespace adjutant::db {
namespace {

using campaign::FightId;
using campaign::SavedCampaign;

/// From format 2 to format 3, which keeps a campaign's steps in the tables of a battle's, as battle 0. The opening
/// becomes the first step, and each earlier step keeps the whole state that it led to, as its one change.
void keep_steps_as_a_battle_does(Database& database) {
    database.run_script(R"sql(
INSERT INTO battle SELECT 0, 'civil-war', seed, theatre FROM campaign;
INSERT INTO progress (battle, head, steps) SELECT 0, head + 1, steps + 1 FROM campaign_progress;
INSERT INTO step (battle, step, bound, phase, active, order_given, details, id, seat)
SELECT 0, old.step + 1, coalesce(max(turn), 0), '', 'first', '', count(n) + 1, old.step + 1,
       coalesce(orders_of || ' side', 'umpire')
FROM campaign_step AS old LEFT JOIN campaign_news AS news ON news.step = old.step GROUP BY old.step;
INSERT INTO story SELECT 0, step + 1, n, text, secret_of FROM campaign_news;
INSERT INTO change SELECT 0, step + 1, 1, 'format 1', 0, '', 'null', state FROM campaign_step;
DROP TABLE campaign_news;
DROP TABLE campaign_step;
DROP TABLE campaign_progress;
DROP TABLE campaign;
)sql");
}

constexpr std::array<FileFormat::Upgrade, 3> campaign_upgrades{add_seats_and_lines, keep_steps_as_a_battle_does,
                                                               add_netting_and_talk};
// A change to the battle tables or to the stored state adds an upgrade here.
constexpr FileFormat campaign_format{
    .noun = "campaign", .application_id = campaign_file_id, .upgrades = campaign_upgrades};

constexpr const char* campaign_schema =
    "CREATE TABLE campaign_rule (key TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT;";

std::vector<int> battles_from(Database& database, int first) {
    std::vector<int> ids;
    database.each("SELECT id FROM battle WHERE id >= ?", {first}, [&](Row& row) { ids.push_back(row.number()); });
    return ids;
}

SavedCampaign read_campaign(Database& database) {
    SavedCampaign saved{read_battle(database, BattleId(campaign::own_log.value))};
    database.each("SELECT key, value FROM campaign_rule", {}, [&](Row& row) {
        const std::string key = row.text();
        saved.numbers[key] = row.number();
    });
    for (const int id : battles_from(database, 1)) saved.fights[FightId(id)] = read_battle(database, BattleId(id));
    return saved;
}

class CampaignTableJournal final : public campaign::CampaignJournal {
public:
    explicit CampaignTableJournal(std::shared_ptr<Database> database) : database_(std::move(database)) {}

    std::unique_ptr<Journal> journal_for(FightId fight) override {
        return journal_of(database_, BattleId(fight.value));
    }

    void with_fights(FightId step, const SavedBattle* begun, const std::function<void()>& write_step) override {
        database_->write([&] {
            for (const int undone : battles_from(*database_, step.value)) delete_battle(*database_, BattleId(undone));
            if (begun != nullptr) insert_battle(*database_, BattleId(step.value), *begun);
            write_step();
        });
    }

private:
    std::shared_ptr<Database> database_;
};

}  // namespace

std::unique_ptr<campaign::CampaignJournal> SqliteCampaignFiles::create(const std::filesystem::path& file,
                                                                       const SavedCampaign& saved) {
    const auto fill = [&](Database& database) {
        database.run_script(campaign_schema);
        create_battle_tables(database);
        for (const auto& [key, value] : saved.numbers)
            database.run("INSERT INTO campaign_rule VALUES (?, ?)", {key, value});
        insert_battle(database, BattleId(campaign::own_log.value), saved.log);
        for (const auto& [id, battle] : saved.fights) insert_battle(database, BattleId(id.value), battle);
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
