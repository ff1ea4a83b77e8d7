#include <gmock/gmock.h>

#include <map>
#include <set>

#include "core/engine/dice/dice.h"
#include "core/engine/sequence.h"
#include "core/opponent/commander.h"
#include "core/opponent/simulate/random_player.h"
#include "tests/support/every_set.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;
using Status = Receipt::Status;

/// Both pairs have closed, so two melees are due.
struct TwoFights : ::testing::Test {
    TwoFights() { table.skip_to("close").enter("11 close 51", "12 close 52", "next"); }

    StepId begin(const Seat& seat, const char* line) {
        return accepted(game.submit(seat, {commands::Enter{line, {}}}));
    }
    Question asked(const Seat& seat, StepId step) const {
        const std::vector<Question> all = game.questions_for(seat);
        const auto found = std::ranges::find(all, step, &Question::step);
        return found != all.end() ? *found : throw std::logic_error(seat.name + " is asked nothing there.");
    }

    Table table{skirmish("napoleonic", unit(11, "line") + unit(12, "line"), unit(51, "line") + unit(52, "line"))};
    Game game{table.session};
    Seat blue = side_seat(Side::first);
    Seat red = side_seat(Side::second);
};

TEST_F(TwoFights, TwoDesksOnOneSessionLoseNoStep) {
    Desk other(table.session);
    table.keys("\n\n1");
    other.catch_up();
    for (const char key : std::string_view("q\n\n2")) other.press(key);
    table.desk.catch_up();
    ASSERT_EQ(table.session.open().size(), 2U);
    table.enter("11 melee 51 hits 1-0 winner attacker", "12 melee 52 hits 2-0 winner attacker");
    EXPECT_EQ(std::pair(table[51].markers, table[52].markers), std::pair(1, 2));
    EXPECT_TRUE(table.session.open().empty());
}

TEST_F(TwoFights, APhaseChangeNeverDropsAnOpenStepInSilence) {
    const StepId melee = begin(blue, "11 melee 51");
    EXPECT_THAT(table.refusal("next"), HasSubstr("11"));
    EXPECT_THAT(table.enter("next anyway").log(), HasSubstr("Left open"));
    EXPECT_EQ(table.session.open().at(0).id, melee);
}

TEST_F(TwoFights, NoSeatDropsAnothersStep) {
    const StepId melee = begin(blue, "11 melee 51");
    for (const Seat& seat : {red, umpire_seat()})
        EXPECT_EQ(game.submit(seat, {commands::Drop{melee}}).status, Status::forbidden);
    EXPECT_EQ(game.submit(blue, {commands::GoTo{0}}).status, Status::forbidden);
    EXPECT_TRUE(game.submit(blue, {commands::Drop{melee}}).accepted());
}

TEST_F(TwoFights, BothSidesBidAtOnceAndNeitherSeesTheOthers) {
    const StepId melee = begin(blue, "11 melee 51");
    for (const Seat& seat : {blue, red}) {
        const Request supports = asked(seat, melee).request;
        if (supports.word == "with") accepted(game.submit(seat, {commands::Continue{melee, {{supports.key}}}}));
    }
    const Request blues = asked(blue, melee).request;
    const Request reds = asked(red, melee).request;
    ASSERT_EQ(std::pair(blues.secret_of, reds.secret_of), std::pair(blue.viewer.side(), red.viewer.side()));
    EXPECT_FALSE(game.submit(blue, {commands::Continue{melee, {{reds.key, Source::player, *reds.likely}}}}).accepted());
    accepted(game.submit(red, {commands::Continue{melee, {{reds.key, Source::player, *reds.likely}}}}));
    for (const Settled& settled : asked(blue, melee).settled) EXPECT_NE(settled.request.secret_of, Side::second);
}

/// Several seats, each of which makes commands from what it last saw, and a network that delays and repeats them.
class Crowd {
public:
    Crowd(const Scenario& scenario, std::uint64_t seed) : session(begin_battle(scenario, "", seed)), dice_(seed) {}

    void stir() {
        if (dice_.roll(100) <= 45 || sent_.empty()) return make_command(seats_[dice_.any_of(seats_.size())]);
        constexpr std::size_t recent = 6;
        const auto& [seat, command] =
            sent_[dice_.roll(10) == 1 ? dice_.any_of(sent_.size())
                                      : sent_.size() - 1 - dice_.any_of(std::min(recent, sent_.size()))];
        deliver(seat, command);
    }

    Session session;
    std::set<StepId> begun;
    int repeats = 0;
    int stale = 0;
    std::size_t most_open = 0;

private:
    void make_command(const Seat& seat) {
        const std::vector<Question> asked = Game(session).questions_for(seat);
        Command command{.token = std::to_string(sent_.size()), .meant = moment_of(session.battle())};
        if (!asked.empty() && dice_.roll(3) > 1) {
            const Question& question = asked[dice_.any_of(asked.size())];
            const Request& request = question.request;
            std::vector<Answer> answers;
            if (question.kind == Question::Kind::request)
                answers.push_back({request.key, request.is_throw() ? Source::app : Source::player, request.advised});
            command.what = commands::Continue{question.step, answers};
            if (question.step == StepId())
                command.what = commands::Begin{question.order, answers, {}, question.occurrence};
        } else if (!session.battle().verdict) {
            const Battle& battle = session.battle();
            const Menu menu = menu_of(battle, session.rules());
            command.what = commands::Begin{dice_.roll(2) == 1 ? random_order(battle, session.rules(), menu, dice_)
                                                              : computer_order(battle, session.rules(), menu).order};
        }
        sent_.emplace_back(seat, std::move(command));
    }

    void deliver(const Seat& seat, const Command& command) {
        const SavedBattle& saved = session.saved();
        const std::tuple before(saved.cursor, saved.open, saved.jobs);
        const Receipt receipt = Game(session).submit(seat, command);
        const auto first = accepted_.find(command.token);
        if (first != accepted_.end()) {
            ++repeats;
            EXPECT_TRUE(receipt.accepted() && receipt.step == first->second);
        }
        if (first != accepted_.end() || !receipt.accepted()) {
            stale += receipt.status == Status::stale ? 1 : 0;
            EXPECT_TRUE(std::tuple(saved.cursor, saved.open, saved.jobs) == before);
            return;
        }
        accepted_[command.token] = receipt.step;
        begun.insert(receipt.step);
        most_open = std::max(most_open, saved.open.size());
    }

    Dice dice_;
    std::array<Seat, 3> seats_{umpire_seat(), side_seat(Side::first), side_seat(Side::second)};
    std::vector<std::pair<Seat, Command>> sent_;
    std::map<std::string, StepId> accepted_;
};

class SeatsOfEverySet : public SetTest {};

TEST_P(SeatsOfEverySet, InAnyOrderWithRepeatsAndStaleCommandsNoStepIsLostOrTakenTwice) {
    std::size_t most_open = 0;
    for (std::uint64_t seed = 0; seed < (most_open > 1 ? 6 : 24); ++seed) {
        SCOPED_TRACE(seed);
        Crowd crowd(close_action(), seed);
        for (int turns = 0; turns < 700 && !HasFailure(); ++turns) crowd.stir();
        const Session& session = crowd.session;
        std::multiset<StepId> kept;
        for (const StepRecord& step : session.steps()) kept.insert(step.id);
        for (const OpenStep& step : session.open()) kept.insert(step.id);
        EXPECT_THAT(kept, ::testing::ElementsAreArray(crowd.begun));
        EXPECT_TRUE(session.head() > 10 && crowd.repeats > 20 && crowd.stale > 20) << session.head();
        EXPECT_TRUE(Session(session.saved()).battle() == session.battle());

        // One person, taking the same steps one after another, plays the same battle.
        Table alone(close_action(), seed);
        for (const StepRecord& step : session.steps()) alone.enter(line_of(step, Viewer::umpire()));
        EXPECT_TRUE(alone.battle() == session.battle());
        most_open = std::max(most_open, crowd.most_open);
    }
    EXPECT_GT(most_open, 1U);
}

INSTANTIATE_TEST_SUITE_P(Play, SeatsOfEverySet, every_set());

}  // namespace
}  // namespace adjutant::testing
