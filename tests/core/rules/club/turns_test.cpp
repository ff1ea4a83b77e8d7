// Activation, moves that a result allows, and reactions.
#include <gmock/gmock.h>

#include "core/engine/sequence.h"
#include "core/opponent/simulate/simulate.h"
#include "core/play/game/automatic_steps.h"
#include "tests/support/club_table.h"
#include "tests/support/replay.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string sure_shot = action("Snipe", "role = 'fire'\nreach = 30\ntarget = { hits = '1 - target.is_down' }") +
                              "[state.stance]\nvalues = ['up', 'down']\n";

/// Its first phase is one of activations.
struct Turns : Table {
    explicit Turns(const char* activation, const std::string& rest = sure_shot)
        : Table(fought_by(book_of(activation, rest))) {
        enter("next");
    }

    static std::string book_of(const char* activation, const std::string& rest) {
        std::string book = small_book(rest, fmt::format("activation = {{ phase = 'Fight', {} }}", activation));
        return book.replace(book.find("\"Move\", "), 8, "");
    }
    Menu menu() const { return menu_of(battle(), session.rules()); }
    std::string_view phase() const { return session.rules().declaration().phases[battle().phase].name; }
};

TEST(Activation, TheSidesAlternateInOnePhaseOfTheBound) {
    Turns table("order = 'alternate'");
    EXPECT_THAT(table.refusal("51 snipe 11"), HasSubstr("the turn of"));
    table.enter("12 move 1");
    EXPECT_EQ(table.menu().in_hand, table[12].id);
    EXPECT_THAT(table.refusal("52 snipe 12", side_seat(Side::second)), HasSubstr("still the turn of 12"));
    EXPECT_THAT(table.refusal("next", side_seat(Side::second)), HasSubstr("That is for"));
    table.enter("12 snipe 52");
    EXPECT_THAT(table.refusal("13 snipe 53"), HasSubstr("the turn of"));
    // The game master's next line ends the turn that is in hand.
    table.enter("52 move 1", "13 snipe 53", "53 snipe 13");
    EXPECT_THAT(table.refusal("12 snipe 52"), HasSubstr("has had its turn"));
    // A player's "next" gives up one activation, and not the phase.
    accepted(Game(table.session).submit(side_seat(Side::first), {commands::Enter{"next"}}));
    EXPECT_EQ(table.menu().side, Side::second);
    table.enter("51 snipe 11");
    EXPECT_THAT(table.refusal("11 snipe 51"), HasSubstr("No activation is left"));
    table.enter("next", "next");
    EXPECT_EQ(std::pair(table.battle().active, table.phase()), std::pair(Side::second, std::string_view("Rally")));
    table.enter("next", "12 move back 1");
    EXPECT_EQ(table.battle().bound, 2);
    expect_log_plays_again(table.session);
}

TEST(Activation, TheBagHoldsATokenForEachUnitThatHasNotActed) {
    Turns table("order = 'draw'");
    const auto bag = [&] {
        return std::get<Pile>(Game(table.session).questions_for(umpire_seat()).at(0).request.dice).weights;
    };
    EXPECT_EQ(bag(), (std::vector{3, 3}));
    table.enter("token red", "52 snipe 12");
    EXPECT_EQ(bag(), (std::vector{3, 2}));
    table.keys("2").enter("53 snipe 13", "token red", "51 snipe 11");
    // Only one side is left, so nothing is drawn.
    EXPECT_FALSE(table.menu().leading);
    EXPECT_EQ(table.menu().side, Side::first);
    expect_log_plays_again(table.session);
}

const std::string order_test = action(
    "Order", "must = true\nsum = { dice = 1, sides = 6 }\nresult = [{ to = 2, say = 'fails', ends_turn = true }]");

TEST(Activation, ASideGoesOnUntilARowEndsItsTurn) {
    Turns table("order = 'until_fail'", sure_shot + order_test);
    EXPECT_THAT(table.refusal("12 snipe 52"), HasSubstr("must first take “Order”"));
    table.enter("12 order 5", "12 snipe 52", "13 order 2");
    EXPECT_THAT(table.refusal("11 order 6"), HasSubstr("has had its turn"));
    table.enter("next", "next", "51 order 6");
    EXPECT_EQ(table.phase(), "Fight");
}

TEST(Activation, ABrigadeIsActivatedAsOne) {
    Turns table("order = 'alternate', of = 'brigade'");
    table.enter("12 snipe 52", "13 snipe 53");
    EXPECT_EQ(table.menu().side, Side::first);
    table.keys("N");
    EXPECT_EQ(table.menu().side, Side::second);
    EXPECT_THAT(table.refusal("11 snipe 51"), HasSubstr("has had its turn"));
}

TEST(Activation, UnitsMoveTogetherOnlyOnOneActivation) {
    for (const char* order : {"order = 'alternate'", "order = 'until_fail'"}) {
        Turns table(order);
        EXPECT_THAT(table.refusal("12,13 move 1"), HasSubstr("12 and 13 each need an activation"));
    }
    Turns table("order = 'alternate', of = 'brigade'");
    const Point was = table[13].pose.at;
    EXPECT_NE(table.enter("12,13 move 1")[13].pose.at, was);
}

TEST(Activation, ADragOutOfTurnIsJudgedAsAMove) {
    Turns table("order = 'alternate'");
    const Pose was = table[52].pose;
    table.desk.move_units(std::array{UnitMove{UnitNumber(52), {advanced(was.at, was.facing, inches(1)), was.facing}}});
    EXPECT_EQ(table[52].pose, was);
    EXPECT_THAT(table.prompt().title + table.prompt().detail + table.prompt().warning, HasSubstr("the turn of"));
}

TEST(Activation, AResultLetsAUnitMoveNowAndNoFurther) {
    Table table(fought_by(small_book(action("March", "unit = { move = 3 }"), "move = 0")));
    table.enter("next");
    EXPECT_THAT(table.refusal("12 move 1"), HasSubstr("has no move"));
    table.enter("next", "12 march");
    EXPECT_THAT(table.prompt().title, HasSubstr("12 may move up to 3"));
    EXPECT_THAT(table.refusal("12 move 4"), HasSubstr("3″"));
    table.enter("12 move 3", "13 march").keys("N");
    EXPECT_EQ(table[12].pose.at.y, inches(27));
    EXPECT_THAT(table.log(), HasSubstr("stays where it is"));
    EXPECT_THAT(table.refusal("13 move 1"), HasSubstr("has no move"));
}

std::string reaction(const char* name, const char* on, const char* rest) {
    return action(name, fmt::format("by = 'reaction'\non = '{}'\n{}", on, rest));
}

TEST(Reaction, ItIsOfferedToItsOwnerBeforeTheShotAndIsDeclinedUnlessHeSaysSo) {
    ClubTable table(sure_shot + reaction("Go down", "fired_on", "unit = { stance = 'down' }"));
    const Prompt offer = table.after("12 snipe 52", Pilot::Decides::nothing);
    EXPECT_EQ(offer.side, Side::second);
    EXPECT_THAT(offer.title, HasSubstr("Go down"));
    table.enter("12 snipe 52", "13 snipe 53 react yes");
    EXPECT_EQ(table.hits(52), 1);
    EXPECT_EQ(table.hits(53), 0);
    expect_log_plays_again(table.session);
    // The computer ducks of its own accord.
    table.enter("overrule computer red the-whole-side", "11 snipe 51");
    EXPECT_EQ(table.hits(51), 0);
}

TEST(Reaction, AMoveAndAChargeProvokeOneAndAReactionProvokesNone) {
    const char* shoots = "role = 'fire'\nmust = true\nreach = 4\ntarget = { hits = 1 }";
    Table table(fought_by(small_book(reaction("Ambush", "moved", shoots) + reaction("Return fire", "fired_on", shoots) +
                                     reaction("Closing fire", "charged", "reach = 0\ntarget = { fall_back = 2 }"))));
    table.enter("next", "13 move 0.5");
    EXPECT_THAT(table.log(), Not(HasSubstr("Ambush")));
    table.enter("12 move 5 react yes anyway");
    EXPECT_THAT(table.log(),
                ::testing::AllOf(HasSubstr("Ambush"), HasSubstr("Closing fire"), Not(HasSubstr("Return fire"))));
    EXPECT_FALSE(closer_than(table.battle(), table[12], table[52], slack));
}

TEST(BookOpponent, ItTakesTheOrdersThatLetItMoveAndShootAndSoReachesADecision) {
    const std::string book = small_book(R"(
[track.total]
most = 20
)" + action("Order", "when = 'not(unit.engaged)'\nunit = { move = 'unit.move' }") +
                                            R"(
[[action]]
name = "Strike"
phase = "Rally"
role = "melee"
must = true
reach = 0
sum = { dice = 1, sides = 6, add = "unit.charged" }
result = [{ unit = { total = "score" }, target = { then = "Parry" } }]
[[action]]
name = "Parry"
by = "call"
reach = 0
sum = { dice = 1, sides = 6 }
result = [{ to = "target.total - 1", unit = { leaves = true }, target = { total = -20 } }, { from = "target.total", target = { total = -20, fall_back = 2 } }]
)",
                                        "move = 0");
    const Position start = muster(fought_by(book));
    EXPECT_LE(simulate(start, {.battles = 20, .seed = 1}).draws, 2);
    EXPECT_GE(simulate(start, {.battles = 20, .seed = 1, .random = Side::second}).wins.first, 17);
}

}  // namespace
}  // namespace adjutant::testing
