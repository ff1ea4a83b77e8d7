// One form for a question, which the desk and the phones' page both draw.
#include <gmock/gmock.h>

#include "core/desk/keyboard.h"
#include "core/phone/battle_site.h"
#include "core/phone/state.h"
#include "core/play/questions/typed_entry.h"
#include "tests/support/small_book.h"

namespace adjutant::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// The umpire's phone.
class Phone {
public:
    explicit Phone(Session& session)
        : site_(phone::battle_site(session, {[this] { return "t" + std::to_string(++count_); }})) {
        path_ = '/' + site_->seating().invitations().front().token + '/';
    }

    phone::Json question() {
        site_->forget_states();
        return phone::Json::parse(site_->answer({"GET", path_ + "state"}).body)["questions"].at(0);
    }

    /// The refusal, if there is one.
    std::string type(const phone::Json& key, const char* entry, const char* typed) {
        const phone::Json body{{"id", std::to_string(++count_)},
                               {"step", question()["step"]},
                               {"key", key},
                               {"entry", entry},
                               {"typed", typed}};
        return phone::Json::parse(site_->answer({"POST", path_ + "answer", {}, body.dump()}).body).value("error", "");
    }

private:
    int count_ = 0;
    std::unique_ptr<phone::Site> site_;
    std::string path_;
};

TEST(Form, AQuestionThatIsAddedInOnePlaceIsMetOnTheDeskAndOnThePage) {
    Table table(fought_by(small_book(action("Volley", R"(reach = 12
ask = { drums = "Are the drums beating?" }
pool = { dice = "3 + drums", sides = 20, hit_on = 11 }
result = [{ from = 1, say = "hit", target = { hits = "score" } }])"))));
    table.skip_to("fight");
    ASSERT_TRUE(Game(table.session).submit(umpire_seat(), {commands::Enter{"12 volley 52", {}}}).accepted());
    table.desk.catch_up();
    Phone page(table.session);
    const phone::Json asked = page.question();
    EXPECT_EQ(asked["title"], table.prompt().title);
    EXPECT_EQ(asked["detail"], table.prompt().detail);
    ASSERT_EQ(asked["facts"].size(), table.prompt().facts.size());
    EXPECT_THAT(table.prompt().facts, Contains(::testing::Field(&KeyHint::label, HasSubstr("drums beating"))));
    for (std::size_t i = 0; i < asked["facts"].size(); ++i)
        EXPECT_EQ(asked["facts"][i]["label"], table.prompt().facts[i].label);

    EXPECT_THAT(page.type(asked["key"], "dice", "0 5 5"), HasSubstr("20 sides cannot show 0"));
    EXPECT_EQ(page.type(asked["key"], "dice", "20.05.11"), "");
    EXPECT_THAT(table.log(), HasSubstr("2 hits from 3 dice (20 5 11)"));
}

TEST(Form, TooManyDigitsForOneDieAreRefusedAsOneNumber) {
    EXPECT_EQ(read_faces({"150", true}, 1, 100).why, "A die of 100 sides cannot show 150.");
}

TEST(Form, ABidIsAButtonOnBoth) {
    Table table(skirmish("napoleonic", unit(11, "cavalry"), unit(51, "line")));
    table.skip_to("close").keys("11_n");
    const phone::Json asked = Phone(table.session).question();
    ASSERT_EQ(table.prompt().counts.size(), 11U);
    for (std::size_t i = 0; i < 11; ++i) EXPECT_EQ(asked["buttons"][i]["label"], table.prompt().counts[i].name);
    table.keys("7").keys(std::string(table.prompt().counts[5].presses));
    EXPECT_EQ(table.prompt().form.at(1).value, "11: 500");
}

TEST(Form, ThePageCanChangeAFactThatIsANumber) {
    Table table(skirmish("civil-war", unit(11, "infantry") + unit(12, "infantry"), unit(51, "infantry")));
    table.enter("next");
    ASSERT_TRUE(Game(table.session).submit(umpire_seat(), {commands::Enter{"12 test anyway", {}}}).accepted());
    Phone page(table.session);
    EXPECT_EQ(page.type(page.question()["facts"].at(0)["key"], "length", "20"), "");
    EXPECT_THAT(page.question()["detail"].get<std::string>(), HasSubstr("needs 60"));
}

}  // namespace
}  // namespace adjutant::testing
