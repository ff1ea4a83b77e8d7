#include "core/campaign/desk/desk.h"
#include "core/campaign/desk/phone_site.h"
#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/valley.h"

namespace adjutant::campaign {
namespace {

struct Umpire : testing::Test {
    Receipt::Status status_of(const std::string& line, const Seat& seat = umpire_seat()) {
        return played.submit(seat, {commands::Enter{line}}).status;
    }
    void press(Desk& desk, std::string_view keys) {
        for (const char key : keys) desk.press(key);
        EXPECT_EQ(desk.prompt().warning, "");
    }

    Campaign played = valley({"A1", "H1"}, {"C1", "H8"});
};

TEST_F(Umpire, EachRulingIsALoggedStepThatOnlyItsSideHearsOf) {
    const State start = played.state();
    const View enemys = view_of(played, Viewer::of(defender));
    const std::vector<std::string> lines{"move Union 2 to G1",
                                         "stands 11 2",
                                         "stands 12 6",
                                         "split 14 \"Rearguard\" \"Major Fox\"",
                                         "reinforce Union G1 \"Reserve\" 2 infantry 1 artillery",
                                         "join Union 3 4",
                                         "tell Union \"Rain is coming.\""};
    for (const std::string& line : lines) played.enter(line);
    EXPECT_EQ(force(played, 1).at, at("G1"));
    EXPECT_EQ(force(played, 0).strength(), 8);
    EXPECT_EQ(force(played, 4).fate, Fate::joined);
    EXPECT_EQ(force(played, 5).strength(), 14);
    EXPECT_NE(force(played, 5).regiment(UnitNumber(14)), nullptr);
    EXPECT_NE(force(played, 5).regiment(UnitNumber(17)), nullptr);
    expect_stands_accounted_for(played);
    EXPECT_THAT(news_for(played, Viewer::of(invader)), testing::HasSubstr("Rain is coming."));
    EXPECT_EQ(log_of(played, Viewer::of(invader)).size(), lines.size());
    EXPECT_TRUE(log_of(played, Viewer::of(defender)).empty());
    EXPECT_TRUE(view_of(played, Viewer::of(defender)) == enemys);
    EXPECT_EQ(Campaign(played.whole()).state(), played.state());
    EXPECT_FALSE(played.may_go_to(side_seat(invader), played.head() - 1));
    played.go_to(0);
    EXPECT_EQ(played.state(), start);
}

TEST_F(Umpire, ARulingMadeWhileOrdersAreInThePostIsToldAgainInTheNextDispatch) {
    played.enter("tell Union \"A spy reports.\"");
    const auto dispatch = [&](Side side) { return dispatch_text(played.theatre(), view_of(played, Viewer::of(side))); };
    turn(played);
    EXPECT_THAT(dispatch(invader), testing::HasSubstr("Before the march: A spy reports."));
    EXPECT_THAT(dispatch(defender), testing::Not(testing::HasSubstr("spy")));
    turn(played);
    EXPECT_THAT(dispatch(invader), testing::Not(testing::HasSubstr("spy")));
}

TEST_F(Umpire, ARulingThatMakesNoSenseChangesNothing) {
    const SavedCampaign before = played.whole();
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"move Union 1 C1", "The enemy is at C1"},
             {"move Union 1 E4", "in a river"},
             {"move Union 9 B1", "no force 9"},
             {"stands 11 -1", "from 0 to"},
             {"stands 40 1", "no regiment 40"},
             {"officers 11 1", "count no officers"},
             {"split 11 12 \"All\"", "needs a stand"},
             {"split 11 13 \"Two\"", "one force at a time"},
             {"split 11 \"u h1\"", "already"},
             {"join Union 1 2", "Move it there first"},
             {"reinforce Union B1 \"New\" 2 tanks", "infantry, cavalry, artillery"},
             {"tell Union", "in quotes"},
             {"overrule 1", "threw no dice"},
             {"battle C1 drawn", "No battle is waiting"}}) {
        EXPECT_THAT(message_of<InputError>([&, line = line] { played.enter(line); }), testing::HasSubstr(cause))
            << line;
    }
    EXPECT_TRUE(played.whole() == before);
}

TEST_F(Umpire, AloneMayDoAnythingButGiveOrders) {
    for (const char* line :
         {"next", "move Union 1 B1", "Confederate seal", "Union computer on", "dice real", "throw 5"})
        EXPECT_EQ(status_of(line, side_seat(invader)), Receipt::Status::forbidden) << line;
    EXPECT_EQ(status_of("Union seal", {"spectator"}), Receipt::Status::forbidden);
    EXPECT_EQ(status_of("move Union 1 C1", umpire_seat(Viewer::everyone())), Receipt::Status::forbidden);
    EXPECT_EQ(status_of("1 to B1 seal", side_seat(invader)), Receipt::Status::accepted);
}

TEST_F(Umpire, ThrowsRealDiceForSightingsAndForStandsThatReturn) {
    played.enter("dice real");
    turn(played);
    EXPECT_EQ(played.question().value().what, "Scouts look for U A1");
    EXPECT_EQ(status_of("Union 1 to B1"), Receipt::Status::refused);
    EXPECT_NE(status_of("throw 101"), Receipt::Status::accepted);
    played.enter("throw 70");
    played.enter("throw 71");
    EXPECT_THAT(news_for(played, Viewer::of(defender)), testing::HasSubstr("Scouts report U A1"));
    EXPECT_THAT(news_for(played, Viewer::of(invader)), testing::Not(testing::HasSubstr("Scouts")));

    turn(played, {{0, "B1"}, {2, "B1"}});
    played.enter("battle B1 winner Union lost 11 3");
    EXPECT_NE(status_of("throw 4"), Receipt::Status::accepted);
    played.enter("throw 1");
    EXPECT_EQ(force(played, 0).strength(), 6);
}

TEST_F(Umpire, OverrulesOneThrowAndTheOthersStand) {
    turn(played);
    const std::vector<Answer> thrown = played.steps().back().answers;
    const int head = played.head();
    for (const bool seen : {true, false}) {
        played.enter("overrule 2");
        played.enter(seen ? "throw pass" : "throw fail");
        EXPECT_EQ(news_for(played, Viewer::of(invader)).find("Scouts report C C1") != std::string::npos, seen);
        EXPECT_EQ(played.steps().back().answers.front(), thrown.front());
        EXPECT_EQ(played.head(), head);
    }
    EXPECT_THAT(log_of(played, Viewer::umpire()).back().throws.at(1), testing::EndsWith("(overruled)"));
    const State overruled = played.state();
    played.enter("overrule 1");
    played.submit(umpire_seat(), {commands::Drop{played.open().front().id}});
    EXPECT_EQ(played.state(), overruled);
}

TEST_F(Umpire, HasItAllOnTheDesk) {
    Desk desk(played, {});
    press(desk, "1*,B2A3");
    EXPECT_EQ(force(played, 0).orders, (March{.to = at("A3"), .via = {at("B2")}, .stance = Stance::hold}));
    press(desk, " !0OP11");
    desk.submit_text("Scouts");
    desk.submit_text("12");
    EXPECT_EQ(force(played, 4).name, "Scouts");
    press(desk, "OR2");
    desk.pick_square(at("A8"));
    desk.submit_text("Militia");
    desk.submit_text("2 dragons");
    EXPECT_THAT(desk.prompt().warning, testing::HasSubstr("not understood"));
    desk.submit_text("2 cavalry");
    EXPECT_EQ(force(played, 5).at, at("A8"));

    press(desk, "OD2!\n");
    EXPECT_EQ(desk.prompt().title, "The umpire has dice to throw");
    press(desk, "0");
    EXPECT_THAT(desk.prompt().title, testing::StartsWith("Scouts look for"));
    press(desk, "99");
    EXPECT_EQ(played.state().turn, 2);
    EXPECT_EQ(played.steps().back().answers.front().values, std::vector{99});
}

TEST_F(Umpire, ServesEachPhoneOnlyItsOwnAndTakesAnOrderOnce) {
    int tokens = 0;
    const auto site = campaign_site(played, {[&] { return "token" + std::to_string(++tokens); }});
    const std::vector<phone::Invitation> seats = site->seating().invitations();
    const auto state_of = [&](std::size_t seat) {
        return site->answer({"GET", '/' + seats[seat].token + "/state"}).body;
    };
    const auto post = [&](std::size_t seat, const std::string& body) {
        return site->answer({"POST", '/' + seats[seat].token + "/enter", {}, body}).status;
    };
    const std::string enemys = state_of(2);
    const std::string order = R"({"id": "a", "line": "2 to F2 hold", "turn": 1})";
    EXPECT_EQ(post(1, order), 200);
    EXPECT_EQ(post(1, R"({"id": "b", "line": "2 to G2"})"), 200);
    EXPECT_EQ(post(1, order), 200);
    EXPECT_EQ(force(played, 1).orders.to, at("G2"));
    EXPECT_EQ(state_of(2), enemys);
    EXPECT_THAT(state_of(1), testing::AllOf(testing::HasSubstr("To G2"), testing::Not(testing::HasSubstr("C H8"))));
    EXPECT_EQ(post(2, R"({"id": "c", "line": "Union seal"})"), 403);
    EXPECT_EQ(post(1, R"({"id": "d", "line": "seal", "turn": 2})"), 409);
    EXPECT_EQ(post(1, R"({"id": "e", "line": "2 dance"})"), 400);
}

}  // namespace
}  // namespace adjutant::campaign
