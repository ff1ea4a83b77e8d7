#include "core/campaign/lines/order_form.h"
#include "core/engine/dice/dice.h"
#include "core/text/errors.h"
#include "tests/support/post.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/valley.h"

namespace adjutant::campaign {
namespace {

using testing::HasSubstr;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

struct ByPost : testing::Test {
    std::string form(Side side = invader) const {
        return order_form(played.theatre(), view_of(played, Viewer::of(side)));
    }
    PostedOrders read(const std::string& letter) const { return read_order_form(letter, played, invader); }
    std::map<ForceId, March> marches(const std::string& letter) const { return read(letter).orders().marches; }
    March first_of(const std::string& letter) const { return marches(letter).at(ForceId(0)); }
    std::string refusal(const std::string& letter) const {
        return message_of<InputError>([&] { marches(letter); });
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
    EXPECT_EQ(posted.orders().marches,
              (std::map<ForceId, March>{{ForceId(0), {.to = at("C7"), .stance = Stance::withdraw}}}));
    EXPECT_THAT(posted.understood(),
                testing::ElementsAre("[1] U C1: To Downton (C7): 3 turns. Will withdraw if outnumbered.",
                                     "[2] U G1, as before: To G3: 2 turns. Will attack."));
    EXPECT_EQ(read(filled_in(form(), {"as before"})).orders().marches.at(ForceId(0)).to, at("C7"));
}

TEST_F(ByPost, AFormReadsTheSameHoweverItIsQuotedAndWrapped) {
    const std::string dispatch = dispatch_text(played.theatre(), view_of(played, Viewer::of(invader)));
    const std::string reply = filled_in(dispatch, {"to Downton via B2, B3, withdraw if outnumbered", "stay, hold"});
    const auto meant = read(reply).orders().marches;
    ASSERT_EQ(meant.size(), 2U);
    Dice dice(7);
    for (int trial = 0; trial < 40; ++trial) {
        std::string letter = reply;
        for (int depth = dice.roll(3); depth > 0; --depth)
            letter =
                as_quoted(letter, std::array{"> ", ">", "| ", "", ">\xC2\xA0"}[dice.any_of(5)], 5 + dice.any_of(70));
        SCOPED_TRACE(letter);
        EXPECT_EQ(marches(as_mailed(letter)), meant);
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
    EXPECT_THAT(refusal(form() + '\n' + as_quoted(stale)), HasSubstr("No orders are filled in"));
    EXPECT_THAT(refusal(stale + '\n' + as_quoted(form())), HasSubstr("for turn 1, and this is turn 2"));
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
             {filled_in(form(), {"to Dowton, hold"}), "Is \"to Downton hold\" meant?"},
             {filled_in(form(), {"to C3 but never attack", "to Z9"}), "\"leave\".\nThe orders for [2]"},
             {filled_in(form(), {"Hold it"}), "Is \"Hold\" meant?"},
             {filled_in(form(), {"to C3", "?"}), "are \"?\""},
             {filled_in(form(), {"to C3\nstay"}), "\"to C3\" and \"stay\". They differ"},
             {filled_in(form(), {"to C3 stay"}), "\"to C3\" and \"stay\". They differ"},
             {filled_in(form(), {"C3\nB2"}), "\"C3\" and \"B2\". They differ"},
             {whole + '\n' + filled_in(form(), {"to B2"}), "\"to C3\" and \"to B2\". They differ"},
             {"[1] Orders: withdraw\n\n" + as_quoted(whole), "if the quoted \"to C3\" still stands"},
             {filled_in(form(), {"", "stay"}) + '\n' + as_quoted(whole), "older copy"},
             {replaced(whole, "\n[1]", "All to B2\n[1]"), "\"All to B2\" is in the form, but under no force"},
             {replaced(whole, "Will attack", "Will hold"), "Will hold"},
             {replaced(whole, "Orders: \n", "Orders:=20\n"), "quoted-printable"},
             {replaced(whole, "to C3", "to C=\r\n3"), "quoted-printable"},
             {replaced(whole, "to C3", "to C3<br>"), "HTML"},
             {"QkVHSU4gT1JE\nRVJTOiBVbmlvbiwgVFVSTjogMQo=", "base64"},
             {"CkJFR0lOIE9SREVSUzogVW5pb24=", "base64"},
             {"CgpCRUdJTiBPUkRFUlM6IFVuaW9u", "base64"},
             {filled_in(form(), {"to Z9"}), "off the map"},
             {filled_in(form(), {"to E4"}), "no way there"},
             {filled_in(form(), {"to C3\n[7] Orders: stay"}), "force [7], and there is none"}}) {
        EXPECT_THAT(refusal(letter), HasSubstr(cause));
    }
}

/// These answer forms as version 1 printed them, with no campaign's number.
TEST_F(ByPost, LettersThatAreAlreadyOutAreReadAsTheyWereMeant) {
    const auto file = [](const char* name) {
        return bytes_of(path_from(ADJUTANT_SOURCE_DIR) / "tests/core/campaign/letters" / name);
    };
    played = Campaign(begin_campaign(file("vale.toml"), "vale.toml", 1));
    for (const auto& [name, second] :
         std::vector<std::pair<const char*, March>>{{"correction-inline.txt", {}},
                                                    {"correction-top.txt", {.stance = Stance::hold}},
                                                    {"order-dropped.txt", {.to = at("E3"), .stance = Stance::hold}},
                                                    {"invisible-mark.txt", {at("E3")}},
                                                    {"wrong-campaign.txt", {at("E3")}}}) {
        EXPECT_EQ(marches(file(name)), (std::map<ForceId, March>{{ForceId(0), {at("B3")}}, {ForceId(1), second}}))
            << name;
    }
    played = Campaign(begin_campaign(shipped_campaign(), "shipped", 1));
    EXPECT_THAT(refusal(file("wrong-campaign.txt")), HasSubstr("another campaign's form"));
}

TEST_F(ByPost, AnotherGameOnTheSameMapIsAnotherCampaign) {
    const std::string letter = filled_in(form(), {"to C3"});
    played = valley({"C1", "G1"}, {"H8"}, {}, 2);
    EXPECT_THAT(refusal(letter), HasSubstr("another campaign's form"));
}

TEST_F(ByPost, AFormIsStillReadAfterOrdersAndRulingsHaveChangedItsForces) {
    const std::string dispatch = dispatch_text(played.theatre(), view_of(played, Viewer::of(invader)));
    played.enter("Union 1 to C7 hold; seal");
    played.enter("move Union 2 to F1");
    const PostedOrders posted = read(filled_in(dispatch, {"to B2"}));
    EXPECT_EQ(posted.orders().marches.at(ForceId(0)).to, at("B2"));
    EXPECT_THAT(posted.asides, testing::IsEmpty());
}

TEST_F(ByPost, WhatLooksLikeAnOrderOutsideTheFormIsShownButNotTheDispatch) {
    const std::string dispatch = dispatch_text(played.theatre(), view_of(played, Viewer::of(invader)));
    for (const std::size_t width : {20U, 45U, 200U}) {
        const PostedOrders posted =
            read("Dear Umpire,\nSend 2 to Dowton\n\n" + as_quoted(filled_in(dispatch, {"to C3"}), "> ", width) +
                 "stay\n\nYours, Fred\nhttp://example.org/?id=20\n");
        EXPECT_THAT(posted.asides, testing::ElementsAre("Send 2 to Dowton", "stay"));
        EXPECT_THAT(posted.understood(), testing::Contains("Outside the form, and not obeyed: \"stay\""));
        EXPECT_EQ(posted.orders().marches.size(), 1U);
    }
}

TEST_F(ByPost, TheRestOfAQuotedLineIsNoCorrectionThoughMailLeavesItUnquoted) {
    const std::string letter = replaced(as_quoted(filled_in(form(), {"to C7 via B2, B3"})), "B2, ", "B2,\n");
    EXPECT_EQ(first_of(letter), (March{.to = at("C7"), .via = {at("B2"), at("B3")}}));
}

TEST_F(ByPost, KnownOrdersInAnyLayoutAreReadRightOrRefusedWithTheCause) {
    const std::vector<std::pair<std::string, March>> known{
        {"to B3", {at("B3")}},
        {"stay", {}},
        {"Stay, hold.", {.stance = Stance::hold}},
        {"E3", {at("E3")}},
        {"march to Downton via B2, B3", {.to = at("C7"), .via = {at("B2"), at("B3")}}},
        {"to Upton and hold there, alone", {.to = at("C2"), .supports = false, .stance = Stance::hold}},
        {"leave, withdraw if outnumbered", {.leaves = true, .stance = Stance::withdraw}}};
    enum Twist : std::uint8_t { none, corrected_within, corrected_above, corrected_below, rival, chatter, twists };
    Dice dice(29);
    const auto one_of = [&](std::initializer_list<const char*> all) {
        return std::string(all.begin()[dice.any_of(all.size())]);
    };
    for (int trial = 0; trial < 300; ++trial) {
        const std::size_t width = 12 + dice.any_of(60);
        const std::string mark = one_of({"> ", ">", "| ", "> > ", ">\u202F", "\uFEFF> "});
        const auto old = [&](const std::string& text) { return as_quoted(text, mark, width); };
        const auto label = [&] {
            return one_of({"Orders: ", "Order: ", "Orders\u202F: ", "ORDERS:", "Or\u00ADders:\u200E ", ""});
        };
        const std::string blank = form();
        std::string above = one_of({"", "Dear Umpire,\n\n"});
        std::string body = old(blank.substr(0, blank.find("[1]")));
        std::string below;
        std::map<ForceId, March> meant;
        std::vector<std::string> quoted;
        for (int force = 0; force < 2; ++force) {
            const std::string number = fmt::format("[{}] ", force + 1);
            std::istringstream printed(blank.substr(blank.find(number)));
            std::array<std::string, 3> lines;
            for (std::string& line : lines) std::getline(printed, line);
            const std::string heading = lines[0];
            for (std::string& line : lines) line = old(line);
            const std::size_t pick = dice.any_of(known.size());
            const auto& [first, march] = known[pick];
            const auto& [second, correction] = known[(pick + 1 + dice.any_of(known.size() - 1)) % known.size()];
            const auto twist = static_cast<Twist>(dice.any_of(twists));
            const bool corrected = twist >= corrected_within && twist <= corrected_below;
            const bool is_new = !corrected && dice.roll(2) == 1;
            const auto write = [&](const std::string& text, bool fresh) {
                const std::string gap = one_of({"", "\n"});
                lines.at(dice.any_of(3)).append(gap).append(fresh ? text + '\n' : old(text));
            };
            write(label() + first, is_new);
            meant[ForceId(force)] = corrected ? correction : march;
            if (twist == corrected_within) write(label() + second, true);
            if (twist == corrected_above || twist == corrected_below) {
                const std::string head = dice.roll(2) == 1 ? number : heading + '\n';
                (twist == corrected_above ? above : below).append(head).append(label()).append(second).append("\n\n");
            }
            if (twist == rival) {
                write("Order: " + second, is_new);
                quoted.insert(quoted.end(), {first, second});
            }
            if (twist == chatter) {
                write("unless it rains", true);
                quoted.emplace_back("unless it rains");
            }
            body += lines[0] + lines[1] + lines[2];
        }
        const std::string letter =
            fmt::format("{}On Monday you wrote:\n{}{}{}Yours, Fred", above, body, old("END OF ORDERS"), below);
        SCOPED_TRACE(letter);
        if (quoted.empty()) {
            ASSERT_EQ(marches(letter), meant);
        }
        for (const std::string& cause : quoted) ASSERT_THAT(refusal(letter), HasSubstr(cause));
    }
}

TEST_F(ByPost, NoNameCanBreakTheForm) {
    std::string text = valley_text({"C1"}, {"H8"});
    text.replace(text.find("U C1"), 4, "[2] Orders: to A1 >");
    text.replace(text.find("Union"), 5, "Nördliche Armee: 1");
    played = Campaign(begin_campaign(text, "valley.toml", 1));
    const PostedOrders posted = read(as_mailed(filled_in(form(), {"to B2"})));
    played.enter(line_of(played.theatre(), played.state(), posted.orders()));
    EXPECT_EQ(force(played, 0).orders.to, at("B2"));
}

TEST_F(ByPost, OnlyTheFirstDispatchCarriesTheRulesTheKeyAndTheRoster) {
    const auto encloses = testing::AllOf(HasSubstr("Winning\n"), HasSubstr("T is a town"), HasSubstr("Union roster"));
    const auto dispatch = [&] { return dispatch_text(played.theatre(), view_of(played, Viewer::of(invader))); };
    EXPECT_THAT(dispatch(), testing::AllOf(encloses, testing::EndsWith(form()), testing::Not(HasSubstr("C H8"))));
    turn(played);
    EXPECT_THAT(dispatch(), testing::AllOf(testing::Not(HasSubstr("Winning\n")), testing::EndsWith(form())));
}

}  // namespace
}  // namespace adjutant::campaign
