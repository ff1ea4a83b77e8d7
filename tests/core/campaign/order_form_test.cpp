#include "core/campaign/lines/order_form.h"
#include "core/engine/dice/dice.h"
#include "core/text/errors.h"
#include "tests/support/post.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/valley.h"

namespace adjutant::campaign {
namespace {

struct ByPost : testing::Test {
    std::string form(Side side = invader) const {
        return order_form(played.theatre(), view_of(played, Viewer::of(side)));
    }
    PostedOrders read(const std::string& letter) const {
        return read_order_form(letter, played.theatre(), played.state(), invader);
    }
    March first_of(const std::string& letter) const { return read(letter).orders.marches.at(ForceId(0)); }
    std::string refusal(const std::string& letter) const {
        return message_of<InputError>([&] { read(letter); });
    }

    Campaign played = valley({"C1", "G1"}, {"H8"});
};

TEST_F(ByPost, AnOrderMayBeWordedAsPeopleWriteIt) {
    const Square c7 = at("C7");
    for (const auto& [words, meant] : std::vector<std::pair<std::string, March>>{
             {"C7", {c7}},
             {"March to Downton (C7), please.", {c7}},
             {"to c7 via B2, B3", {.to = c7, .via = {at("B2"), at("B3")}}},
             {"via Upton to C7; withdraw if outnumbered", {.to = c7, .via = {at("C2")}, .stance = Stance::withdraw}},
             {"B2 -> B3, then C7", {.to = c7, .via = {at("B2"), at("B3")}}},
             {"Attack C7, but withdraw if outnumbered", {.to = c7, .stance = Stance::withdraw}},
             {"HOLD", {.stance = Stance::hold}},
             {"to C7 and hold there, alone", {.to = c7, .supports = false, .stance = Stance::hold}},
             {"to C7, then off the south edge", {.leaves = true, .via = {c7}}},
             {"stay put", {}}}) {
        EXPECT_EQ(first_of(filled_in(form(), {words})), meant) << words;
    }
}

TEST_F(ByPost, WhatIsLeftUnsaidStands) {
    played.enter("Union 1 to C7 hold; 2 to G3");
    const PostedOrders posted = read(filled_in(form(), {"withdraw"}));
    EXPECT_EQ(posted.orders.marches,
              (std::map<ForceId, March>{{ForceId(0), {.to = at("C7"), .stance = Stance::withdraw}}}));
    EXPECT_THAT(posted.understood,
                testing::ElementsAre("[1] U C1: To Downton (C7): 3 turns. Will withdraw if outnumbered.",
                                     "[2] U G1, as before: To G3: 2 turns. Will attack."));
    EXPECT_EQ(read(filled_in(form(), {"as before"})).orders.marches.at(ForceId(0)).to, at("C7"));
}

TEST_F(ByPost, AFormReadsTheSameHoweverItIsQuotedAndWrapped) {
    const std::string dispatch = dispatch_text(played.theatre(), view_of(played, Viewer::of(invader)));
    const std::string reply = filled_in(dispatch, {"to Downton via B2, B3, withdraw if outnumbered", "stay, hold"});
    const auto meant = read(reply).orders.marches;
    ASSERT_EQ(meant.size(), 2U);
    Dice dice(7);
    for (int trial = 0; trial < 40; ++trial) {
        std::string letter = reply;
        for (int depth = dice.roll(3); depth > 0; --depth)
            letter =
                as_quoted(letter, std::array{"> ", ">", "| ", "", ">\xC2\xA0"}[dice.any_of(5)], 5 + dice.any_of(70));
        EXPECT_EQ(read(as_mailed(letter)).orders.marches, meant) << letter;
    }
}

TEST_F(ByPost, AReplyMayStandUnderTheQuotedLineOrAboveOlderCopies) {
    std::string between = as_quoted(form());
    between.insert(between.find("Orders: \r\n") + 10, "\r\nto C3\r\n\r\n");
    EXPECT_EQ(first_of(between).to, at("C3"));

    const std::string stale = filled_in(form(), {"to A1"});
    turn(played);
    const std::string fresh = filled_in(form(), {"to B2"});
    EXPECT_EQ(first_of(fresh + '\n' + as_quoted(form() + '\n' + as_quoted(stale))).to, at("B2"));
    EXPECT_EQ(first_of(as_quoted(form()) + fresh).to, at("B2"));
    EXPECT_THAT(refusal(form() + '\n' + as_quoted(stale)), testing::HasSubstr("No orders are filled in"));
    EXPECT_THAT(refusal(stale + '\n' + as_quoted(form())), testing::HasSubstr("for turn 1, and this is turn 2"));
}

TEST_F(ByPost, WhatCannotBeTrustedIsRefusedWithItsCause) {
    const std::string whole = filled_in(form(), {"to C3"});
    for (const auto& [letter, cause] : std::vector<std::pair<std::string, std::string>>{
             {"Dear Sir, 1 to C3", "no order form"},
             {whole.substr(0, whole.find("[2]")), "cut short"},
             {form(defender), "the Confederate side's form"},
             {filled_in(form(), {"", "do not attack"}), "[2] U G1 are \"do not attack\". \"do\" is not understood"},
             {"1 to C3, please.\n" + form(), "No orders are filled in"},
             {filled_in(form(), {"to C3 attack hold"}), "either attacks or holds"},
             {filled_in(form(), {"leave Downton alone"}), "only to march off"},
             {filled_in(form(), {"to Z9", "to Dowton"}), "another.\nThe orders for [2]"},
             {filled_in(form(), {"to Z9"}), "off the map"},
             {filled_in(form(), {"to E4"}), "no way there"},
             {filled_in(form(), {"to C3\n[7] Orders: stay"}), "force [7], and there is none"}}) {
        EXPECT_THAT(refusal(letter), testing::HasSubstr(cause));
    }
}

TEST_F(ByPost, NoNameCanBreakTheForm) {
    std::string text = valley_text({"C1"}, {"H8"});
    text.replace(text.find("U C1"), 4, "[2] Orders: to A1 >");
    text.replace(text.find("Union"), 5, "Nördliche Armee: 1");
    played = Campaign(begin_campaign(text, "valley.toml", 1));
    const PostedOrders posted = read(as_mailed(filled_in(form(), {"to B2"})));
    played.enter(line_of(played.theatre(), played.state(), posted.orders));
    EXPECT_EQ(force(played, 0).orders.to, at("B2"));
}

TEST_F(ByPost, OnlyTheFirstDispatchCarriesTheRulesTheKeyAndTheRoster) {
    const auto encloses = testing::AllOf(testing::HasSubstr("Winning\n"), testing::HasSubstr("T is a town"),
                                         testing::HasSubstr("Union roster"));
    const auto dispatch = [&] { return dispatch_text(played.theatre(), view_of(played, Viewer::of(invader))); };
    EXPECT_THAT(dispatch(),
                testing::AllOf(encloses, testing::EndsWith(form()), testing::Not(testing::HasSubstr("C H8"))));
    turn(played);
    EXPECT_THAT(dispatch(), testing::AllOf(testing::Not(testing::HasSubstr("Winning\n")), testing::EndsWith(form())));
}

}  // namespace
}  // namespace adjutant::campaign
