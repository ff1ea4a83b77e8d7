// The report's facts against the log and the battle itself, neither of which it reads.
#include <gmock/gmock.h>

#include <set>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/history/session.h"
#include "core/play/game/automatic_steps.h"
#include "core/report/account.h"
#include "core/report/luck.h"
#include "core/report/prose.h"
#include "core/report/service_record.h"
#include "core/scenario/scenario_file.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"
#include "core/view/sheet.h"

namespace adjutant {
namespace {

using testing::HasSubstr;

/// A battle that the computer has played, with its log and its state after every step.
class Witness {
public:
    Witness(const char* key, std::uint64_t seed) : session(begin_battle(load_scenario(key).scenario, {}, seed)) {
        while (play_step(session)) {
        }
        session.replay([this](int /*head*/, const Battle& battle) { after_.push_back(battle); });
        account = account_of(session, milestones_of(session, Viewer::umpire()), Viewer::umpire());
    }

    const Battle& after(int step) const { return after_[static_cast<std::size_t>(step)]; }
    const StepRecord& step(int number) const { return session.steps()[static_cast<std::size_t>(number - 1)]; }

    /// The sum of the number that follows `verb` in those lines of the steps that begin with a unit of `side`.
    int sum(const std::set<int>& steps, Side side, const std::string& verb) const {
        int total = 0;
        for (const int number : steps) {
            for (const StoryLine& line : step(number).story) {
                const std::size_t at = line.text.find(' ' + verb + ' ');
                if (at == std::string::npos || std::isdigit(static_cast<unsigned char>(line.text[0])) == 0) continue;
                std::string rest = line.text.substr(at + verb.size() + 2);
                std::erase(rest, ',');
                const Battle& battle = session.battle();
                if (battle[*find_unit(battle, UnitNumber(std::stoi(line.text)))].side == side && rest[0] <= '9')
                    total += std::stoi(rest);
            }
        }
        return total;
    }

    /// How many stands went off the side's units in the steps.
    int stands_off(const std::set<int>& steps, Side side) const {
        int total = 0;
        for (const int number : steps) {
            for (const Unit& unit : after(number).units) {
                if (unit.side == side)
                    total += std::max(0, after(number - 1)[unit.id].stands.total() - unit.stands.total());
            }
        }
        return total;
    }

    int log_lines(const std::string& words) const {
        int count = 0;
        for (const StepRecord& each : session.steps()) {
            for (const StoryLine& line : each.story) count += line.text.find(words) != std::string::npos ? 1 : 0;
        }
        return count;
    }

    Session session;
    Account account;

private:
    std::vector<Battle> after_;
};

void check_fight(const Witness& witness, const BattleEvent& facts, const std::string& text) {
    const Battle& battle = witness.session.battle();
    const std::set steps(facts.steps.begin(), facts.steps.end());
    const bool markers = witness.session.rules().declaration().uses_markers;
    for (const Side side : both_sides) {
        if (facts.winner) {
            EXPECT_EQ(facts.reserves[side], witness.sum(steps, side, "commits"));
            for (const UnitId id : facts.units[side]) EXPECT_THAT(lowered(text), HasSubstr(lowered(battle[id].name)));
        }
        if (facts.hits[side] > 0 || (markers && !facts.winner && side == facts.side)) {
            EXPECT_EQ(facts.hits[side], witness.sum(steps, enemy_of(side), "takes"));
        }
    }
    if (facts.winner) {
        for (const UnitId id : facts.driven) EXPECT_TRUE(battle[id].side != facts.winner || !markers);
        return;
    }
    if (facts.hits[facts.side] > 0) {
        EXPECT_THAT(text, HasSubstr(spelled(facts.hits[facts.side], "hit")));
    }
    Loss loss;
    for (const Event& event : facts.events) {
        if (event.side != facts.side) loss.take(event);
    }
    EXPECT_EQ(loss.stands, witness.stands_off(steps, enemy_of(facts.side)));
    EXPECT_THAT(text, HasSubstr(loss_in_words(loss)));
    // Whoever is said to have been harmed is not as he was.
    for (const UnitId id : facts.told ? facts.units[enemy_of(facts.side)] : std::vector<UnitId>()) {
        EXPECT_TRUE(std::ranges::any_of(
            steps, [&](int step) { return witness.after(step)[id] != witness.after(step - 1)[id]; }));
    }
}

class TheReport : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(EachSet, TheReport,
                         testing::Values("puerco-gordo-club", "simgrad", "hallams-bridge", "easton", "abbey-of-puy",
                                         "harnby-moor"));

TEST_P(TheReport, AgreesWithTheHistoryOverManySeeds) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        SCOPED_TRACE(seed);
        const Witness witness(GetParam(), seed);
        const Battle& battle = witness.session.battle();
        std::string story;
        std::set<int> told;
        int last = 0;
        for (const BoundAccount& bound : witness.account.bounds) {
            story += joined(bound.paragraphs, " ") + ' ';
            for (const auto& [facts, text] : bound.fighting) {
                SCOPED_TRACE(text);
                const int before = last;
                for (const BattleEvent& each : facts) {
                    EXPECT_GE(std::ranges::min(each.steps), before);
                    last = std::max(last, std::ranges::max(each.steps));
                    told.insert(each.steps.begin(), each.steps.end());
                    if (each.is_fight()) check_fight(witness, each, text);
                    for (const UnitId id : each.gone) EXPECT_TRUE(witness.after(last)[id].has_left());
                    if (each.kind != BattleEvent::Kind::failed_test) continue;
                    for (const int step : each.steps) EXPECT_GT(witness.step(step).throws.size(), 0U);
                }
            }
        }
        // Nothing that took a stand or an officer is passed over.
        for (int step = 1; step <= witness.session.head(); ++step) {
            const bool costly =
                witness.stands_off({step}, Side::first) + witness.stands_off({step}, Side::second) > 0 ||
                std::ranges::any_of(witness.step(step).story,
                                    [](const StoryLine& line) { return line.text.starts_with("That costs"); });
            EXPECT_TRUE(!costly || told.contains(step)) << witness.step(step).story.front().text;
        }
        EXPECT_THAT(story,
                    testing::Not(testing::ContainsRegex("  |,,|,\\.|,;| ,|the [Tt]he |[{}]|'s [A-Za-z ]+, of ")));
        for (const TurningPoint& point : witness.account.turning_points) {
            for (std::size_t from = 0, stop = 0; (stop = point.text.find('.', from)) != std::string::npos;
                 from = stop + 2)
                EXPECT_THAT(story, testing::Not(HasSubstr(point.text.substr(from, stop - from))));
        }
        int tests = 0;
        for (const Side side : both_sides) {
            for (const Fortune& kind : luck_of(witness.session.steps(), side, Viewer::umpire()).kinds)
                tests += kind.label == "Morale tests" ? kind.throws : 0;
            const BattleView view = view_of(battle, witness.session.rules(), Viewer::umpire());
            int stands = 0;
            int present = 0;
            for (const Unit& unit : battle.units) {
                stands += unit.side == side ? unit.full_strength() : 0;
                present += unit.side == side && unit.presence != Presence::gone ? unit.stands.total() : 0;
            }
            if (!view.sides[side].brigades.front().gauge) {
                EXPECT_THAT(witness.account.summary,
                            HasSubstr(std::to_string(stands - present) + " of " + counted(stands, "stand")));
            }
        }
        EXPECT_EQ(tests, witness.log_lines("tests morale: threw"));
    }
}

TEST(ServiceRecord, EveryOfficerLostIsInTheLogWithTheStaffThatWasLeft) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Witness witness("puerco-gordo-club", seed);
        std::vector<std::string> logged;
        for (const StepRecord& step : witness.session.steps()) {
            for (const StoryLine& line : step.story) {
                if (line.text.starts_with("That costs")) logged.push_back(std::to_string(step.bound) + line.text);
            }
        }
        std::vector<std::string> recorded;
        std::map<std::pair<BrigadeId, int>, int> last_lost;
        for (const OfficerChange& change :
             officer_changes(witness.session, battle_events_of(witness.session, Viewer::umpire()))) {
            if (!change.lost) continue;
            last_lost[{change.brigade, change.staff}] = change.bound;
            recorded.push_back(std::to_string(change.bound) + "That costs " +
                               witness.session.battle()[change.brigade].name +
                               (change.staff > 0 ? " an officer: " + std::to_string(change.staff) + " left"
                                                 : " the last officer: the brigade is spent"));
        }
        EXPECT_EQ(recorded, logged);

        std::vector<BrigadeSheet> sheets =
            sheets_of(witness.session.battle(), witness.session.rules(), Viewer::umpire());
        add_service(sheets, witness.session, Viewer::umpire());
        for (const BrigadeSheet& sheet : sheets) {
            for (int box = 0; box < sheet.track->crossed; ++box) {
                const auto lost = last_lost.find({*sheet.brigade, sheet.track->boxes - box - 1});
                if (lost == last_lost.end()) continue;
                EXPECT_EQ(sheet.track->fates.at(static_cast<std::size_t>(box)),
                          "lost: bound " + std::to_string(lost->second));
            }
        }
    }
}

}  // namespace
}  // namespace adjutant
