// Each seat answers only for itself, and takes back only what nothing hangs on.
#include <gmock/gmock.h>

#include "core/play/game/authority.h"
#include "core/play/game/finishing.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Status = Receipt::Status;

/// Ann and Bob against Cat and Dan, a brigade each, and a battery that is Bob's and one that is anybody's.
std::string four_players() {
    const auto brigade = [](const char* player, int number) {
        return fmt::format("[[side.brigade]]\nname = \"{0}'s\"\nplayer = \"{0}\"\n{1}", player,
                           unit(number, "cavalry", "reserves = { against_cavalry = 900 }"));
    };
    const auto guns = [](int number, const char* more) {
        return fmt::format("[[side.unit]]\nnumber = {}\nname = \"Guns\"\ntype = \"artillery\"\n{}\n", number, more);
    };
    return "title = \"Four\"\nrules = \"napoleonic\"\n[[side]]\nname = \"Blue\"\nrating = 70\n" + brigade("Ann", 11) +
           brigade("Bob", 21) + guns(31, "player = \"Bob\"") + guns(32, "") +
           "[[side]]\nname = \"Red\"\nrating = 70\n" + brigade("Cat", 51) + brigade("Dan", 61);
}

struct FourSeats : ::testing::Test {
    FourSeats() { table.enter("set map off"); }

    Receipt says(const Seat& seat, const char* line) { return game.submit(seat, {commands::Enter{line}}); }
    std::vector<std::string> words_asked(const Seat& seat) const {
        std::vector<std::string> words;
        for (const Question& question : game.questions_for(seat)) words.push_back(question.request.word);
        return words;
    }
    Receipt answers(const Seat& seat, std::vector<int> values, Source source = Source::player) {
        const Question asked = game.questions_for(seat).at(0);
        const Answer answer{asked.request.key, source, std::move(values)};
        return asked.step == StepId()
                   ? game.submit(seat, {commands::Begin{asked.order, {answer}, {}, asked.occurrence}})
                   : game.submit(seat, {commands::Continue{asked.step, {answer}}});
    }
    void to_the_bids() {
        table.skip_to("close").enter("11 close 51", "next");
        accepted(answers(ann, {}));
        accepted(answers(cat, {}));
    }
    StepId open_step() const { return table.session.open().at(0).id; }

    Table table{four_players()};
    Game game{table.session};
    Seat ann = player_seat(table.battle(), Side::first, "Ann");
    Seat bob = player_seat(table.battle(), Side::first, "Bob");
    Seat cat = player_seat(table.battle(), Side::second, "Cat");
    Seat dan = player_seat(table.battle(), Side::second, "Dan");
};

TEST_F(FourSeats, AUnitOutsideAnyBrigadeIsItsPlayersOrElseAnyonesOfItsSide) {
    EXPECT_TRUE(bob.commands(table[31]) && bob.commands(table[32]) && ann.commands(table[32]));
    EXPECT_FALSE(ann.commands(table[31]) || cat.commands(table[32]));
}

TEST_F(FourSeats, OnlyThoseInAFightAreAskedItsContest) {
    to_the_bids();
    for (const Seat& seat : {ann, cat}) accepted(answers(seat, {0}));
    for (const Seat& seat : {ann, cat}) accepted(answers(seat, {1, 0}, Source::outcome));
    ASSERT_THAT(words_asked(cat), ::testing::ElementsAre("winner"));
    EXPECT_TRUE(words_asked(bob).empty() && words_asked(dan).empty());
    const Answer won{game.questions_for(ann).at(0).request.key, Source::outcome, {1, 0}};
    EXPECT_EQ(game.submit(bob, {commands::Continue{open_step(), {won}}}).status, Status::forbidden);
}

TEST_F(FourSeats, EachSidesLineGivesOnlyItsOwnBid) {
    table.skip_to("close").enter("11 close 51", "next");
    ASSERT_EQ(says(ann, "11 melee 51 bid 500").why, "");
    EXPECT_THAT(words_asked(cat), ::testing::ElementsAre("with"));
    EXPECT_EQ(says(ann, "11 melee 51 bid 51 0").status, Status::malformed);
    ASSERT_EQ(says(cat, "11 melee 51 bid 300 hits 1-1 winner defender").why, "");
    EXPECT_THAT(table.log(), ::testing::AllOf(HasSubstr("commits 500"), HasSubstr("commits 300")));
}

TEST_F(FourSeats, AMisspeltBidSealsNothing) {
    to_the_bids();
    EXPECT_THAT(table.refusal("11 melee 51 bdi 500", ann), HasSubstr("bdi"));
}

TEST_F(FourSeats, TheComputerAnswersASidesLineAtOnce) {
    table.enter("set computer red on").skip_to("close").enter("11 close 51", "next");
    ASSERT_EQ(says(ann, "11 melee 51 bid 500").why, "");
    EXPECT_TRUE(table.session.open().empty());
}

TEST_F(FourSeats, AFactCannotBeChangedOnceTheBidsAreShown) {
    to_the_bids();
    for (const Seat& seat : {ann, cat}) accepted(answers(seat, {100}));
    const std::vector<Settled> settled = game.questions_for(ann).at(0).settled;
    const auto aspect =
        std::ranges::find_if(settled, [](const Settled& each) { return each.request.nature == Ask::Nature::fact; });
    ASSERT_NE(aspect, settled.end());
    EXPECT_EQ(game.submit(ann, {commands::Continue{open_step(), {{aspect->request.key, Source::player, {1}}}}}).status,
              Status::forbidden);
}

TEST_F(FourSeats, TheAppsDiceStandUnlessTheGameMasterTakesThemBackAndThenTheLogSaysSo) {
    to_the_bids();
    for (const Seat& seat : {ann, cat}) accepted(answers(seat, {0}));
    accepted(answers(ann, {}, Source::app));
    EXPECT_EQ(game.submit(ann, {commands::TakeBack{open_step()}}).status, Status::forbidden);
    EXPECT_EQ(game.submit(ann, {commands::Drop{open_step()}}).status, Status::forbidden);
    accepted(game.submit(umpire_seat(), {commands::TakeBack{open_step()}}));
    EXPECT_THAT(table.enter("11 melee 51").log(), HasSubstr("the game master took back"));
}

TEST_F(FourSeats, ASideWhoseDiceAndCardsAreTheAppsCannotNameThem) {
    table.skip_to("fire").enter("cards 01 01", "set dice blue app", "set cards app");
    EXPECT_EQ(says(side_seat(Side::first), "card blue all").status, Status::forbidden);
    table.enter("card blue all");
    EXPECT_EQ(says(bob, "31 fire 51 hits 1").status, Status::forbidden);
    EXPECT_EQ(says(bob, "31 fire 51").why, "");
    EXPECT_FALSE(to_take_back(table.session, bob));
}

TEST_F(FourSeats, AStepIsTakenBackFromUnderOthersUntilOneBuildsOnIt) {
    table.skip_to("fire").enter("cards 01 01", "card blue all");
    accepted(says(bob, "31 fire 51 hits 1"));
    accepted(says(ann, "32 fire 61 hits 1"));
    accepted(game.submit(bob, {commands::TakeBack{to_take_back(table.session, bob).value().step}}));
    EXPECT_EQ(std::pair(table[51].markers, table[61].markers), std::pair(0, 1));
    accepted(answers(bob, {0, 0}, Source::outcome));
    EXPECT_TRUE(Session(table.session.saved()).battle() == table.battle());

    table.enter("61 correct markers 3");
    EXPECT_FALSE(to_take_back(table.session, ann));
}

TEST_F(FourSeats, ACloseIsTakenBackAndLeavesNoJob) {
    table.skip_to("close");
    accepted(says(ann, "11 close 51"));
    accepted(game.submit(ann, {commands::TakeBack{to_take_back(table.session, ann).value().step}}));
    EXPECT_THAT(table.log(), Not(HasSubstr("closes")));
    EXPECT_TRUE(table.session.saved().jobs.empty());
}

TEST_F(FourSeats, OnePlayersNextSaysOnlyThatHeHasFinished) {
    table.skip_to("move");
    const Moment moving = moment_of(table.battle());
    accepted(says(ann, "next"));
    const Session reopened(table.session.saved());
    EXPECT_TRUE(moment_of(table.battle()) == moving && has_finished(reopened.saved().talk, reopened.battle(), ann));
    accepted(says(bob, "next"));
    EXPECT_FALSE(moment_of(table.battle()) == moving);
    accepted(game.submit(bob, {commands::TakeBack{to_take_back(table.session, bob).value().step}}));
    EXPECT_TRUE(moment_of(table.battle()) == moving && has_finished(table.session.saved().talk, table.battle(), ann));
}

TEST_F(FourSeats, AStepOfTheGameMastersPhoneBlocksNoUndo) {
    table.skip_to("close");
    accepted(game.submit(umpires_phone_seat(), {commands::Enter{"11 melee 51", {}}}));
    EXPECT_EQ(game.submit(umpire_seat(), {commands::GoTo{0}}).why, "");
}

TEST(Hiding, ItsOwnerPlacesAHiddenRegimentInCoverOfHisOwnHalf) {
    Table table(skirmish("civil-war", unit(11, "infantry", at(45, 8, 180)),
                         unit(51, "infantry", at(50, 45, 0)) + unit(52, "infantry", at(10, 55, 0) + "hidden = true"),
                         terrain("woods", 2, 50, 100, 59) + terrain("woods", 2, 2, 20, 12)));
    const Seat red = side_seat(Side::second);
    for (const char* line : {"52 place to 10,8", "52 place to 50,40", "51 place to 60,55"})
        EXPECT_NE(table.refusal(line, red), "");
    accepted(Game(table.session).submit(red, {commands::Enter{"52 place to 80,55"}}));
    EXPECT_EQ(table[52].pose.at.x, inches(80));
}

}  // namespace
}  // namespace adjutant::testing
