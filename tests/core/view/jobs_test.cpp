#include <gmock/gmock.h>

#include <regex>

#include "core/engine/dice/dice.h"
#include "core/engine/sequence.h"
#include "core/opponent/commander.h"
#include "tests/support/every_set.h"

namespace adjutant::testing {
namespace {

/// What a player has on the table for one unit.
struct Figures {
    bool there = false;
    int markers = 0;
    int stands = 0;
    int in_zone = 0;
    std::string formation;

    bool operator==(const Figures&) const = default;
};

Figures figures_of(const Unit& unit) {
    if (!unit.in_view()) return {.in_zone = unit.in_zone.total()};
    return {true, unit.markers, unit.stands.total(), unit.in_zone.total(),
            std::string(key_of(formation_keys, unit.formation))};
}

int stands_in(const std::string& words) {
    static const std::regex count(R"((\d+) (\w+ )?stand)");
    int total = 0;
    for (std::sregex_iterator each(words.begin(), words.end(), count); each != std::sregex_iterator(); ++each)
        total += std::stoi((*each)[1]);
    return total;
}

/// Does what the row says, knowing only its words.
void carry_out(const std::string& row, Figures& figures, const std::string& first_formation) {
    static const std::regex markers(R"((\d+) markers? in all)");
    static const std::regex stands(R"(([^.]*stands?) (left|on the table))");
    static const std::regex zone(R"((?:^|\. |, and )((?:(?!, and )[^.])*) in the )");
    static const std::regex formation(R"(Now (?:in )?(\w+)\.)");
    std::smatch found;
    if (row.find("Put it on the table") != std::string::npos) figures = {true, 0, 0, figures.in_zone, first_formation};
    if (row.find("No markers") != std::string::npos) figures.markers = 0;
    if (std::regex_search(row, found, markers)) figures.markers = std::stoi(found[1]);
    if (std::regex_search(row, found, stands)) figures.stands = stands_in(found[1]);
    if (std::regex_search(row, found, zone)) figures.in_zone = stands_in(found[1]);
    if (std::regex_search(row, found, formation)) figures.formation = found[1];
    if (row.find("Take it off the table") != std::string::npos) figures = {.in_zone = figures.in_zone};
}

class JobsOfEverySet : public SetTest {};

TEST_P(JobsOfEverySet, CarriedOutNowAndThenThroughUndoAndRedoGiveTheTrueState) {
    int rows_done = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Session session(begin_battle(close_action(), "", seed));
        Game game(session);
        Dice dice(seed);
        std::map<UnitNumber, Figures> on_table;
        for (const Unit& unit : session.battle().units) on_table[unit.number] = figures_of(unit);
        for (int turn = 0; turn < 90 && !session.battle().verdict; ++turn) {
            const Battle& battle = session.battle();
            const Order order = computer_order(battle, session.rules(), menu_of(battle, session.rules())).order;
            accepted(game.submit(umpire_seat(), {commands::Begin{order, {}, pilots::finish}}));
            if (dice.roll(6) == 1) game.go_to(session.cursor() - dice.roll(4));
            if (dice.roll(12) == 1) game.go_to(session.cursor() + 2);
            if (dice.roll(8) > 1) continue;
            std::set<UnitNumber> listed;
            for (const JobRow& row : job_rows(session.saved().jobs)) {
                accepted(game.submit(umpire_seat(), {commands::Tick{row.jobs}}));
                if (row.unit == UnitNumber() || row.secret) continue;
                EXPECT_TRUE(listed.insert(row.unit).second);
                const Unit& unit = battle[find_unit(battle, row.unit).value()];
                const Formation first = session.rules().declaration().type(unit.type)->formations.at(0);
                carry_out(row.text, on_table[row.unit], std::string(key_of(formation_keys, first)));
                ++rows_done;
            }
            for (const Unit& unit : battle.units)
                ASSERT_TRUE(on_table[unit.number] == figures_of(unit)) << unit.number.value;
        }
    }
    EXPECT_GT(rows_done, 10);
}

TEST_P(JobsOfEverySet, ThatGiveAPlaceFollowAUnitThatIsMovedAgain) {
    const Session session(begin_battle(close_action(), "", 1));
    const Battle& before = session.battle();
    Battle after = before;
    Unit& unit = after[UnitId(0)];
    unit.pose.at.x = unit.pose.at.x + inches(3);
    std::vector<Job> jobs;
    add_jobs(jobs, table_changes(after, before, session.rules().declaration(), {}, std::span<const TableMove>()),
             before);
    ASSERT_EQ(jobs.size(), 1U);
    add_jobs(jobs, {}, after);
    EXPECT_EQ(jobs.at(0).text, "it stands " + place_text(unit.pose, after.measure));
}

TEST_P(JobsOfEverySet, SayToTakeUpAMarkerThatWasNeverTickedOff) {
    const Session session(begin_battle(close_action(), "", 1));
    const Battle& clean = session.battle();
    Battle marked = clean;
    marked[UnitId(0)].markers = 1;
    std::vector<Job> jobs;
    add_jobs(jobs, table_changes(clean, marked, session.rules().declaration(), {}), marked);
    add_jobs(jobs, table_changes(marked, clean, session.rules().declaration(), {}), clean);
    EXPECT_EQ(job_rows(jobs).at(0).text, "No markers.");
}

INSTANTIATE_TEST_SUITE_P(View, JobsOfEverySet, every_set());

}  // namespace
}  // namespace adjutant::testing
