#include "core/book/book_file.h"
#include "core/book/bound_book.h"
#include "core/book/charts.h"
#include "core/book/starter.h"

#include <gmock/gmock.h>

#include "core/book/formula.h"
#include "core/book/slips.h"
#include "core/engine/dice/dice.h"
#include "core/opponent/simulate/book_trial.h"
#include "core/text/errors.h"
#include "core/text/saving.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/small_book.h"

namespace adjutant::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> faults_in_book(const std::string& text) {
    return book::read_leniently(text, "club.toml").faults;
}

std::string throwing(std::string_view rows, std::string_view add = "0") {
    return fmt::format("sum = {{ dice = 1, sides = 6, add = \"{}\" }}\nresult = [{}]", add, rows);
}

TEST(Formula, WorksOutArithmeticAsAPersonWritesIt) {
    for (const auto& [text, value] : {std::pair{"2 + a * 4", 14.0},
                                      {"(2 + a) ÷ 2", 2.5},
                                      {"a = 3 ? 10 : 20", 10},
                                      {"a ≥ 4 or not (a)", 0},
                                      {"a > 1 and a != 2", 1},
                                      {"max(1, a − 5, 0) + min(a, 2)", 3},
                                      {"-a + ceil(a / 2)", -1},
                                      {"a - 3 ? 1 / (a - 3) : 7", 7}})
        EXPECT_EQ(book::Expression(text).value(std::array{3.0}), value) << text;
}

TEST(Formula, DecimalsComeOutAsOnPaper) {
    const book::Expression up("ceil(a * (b / 10))");
    const book::Expression down("floor(a * (b / 10))");
    const book::Expression nearest("round(a * (b / 10))");
    const book::Expression same("a * (b / 10) = c / 10 and a * (b / 10) >= c / 10 and not(a * (b / 10) > c / 10)");
    for (int whole = 0; whole <= 120; ++whole) {
        for (int tenths = 1; tenths <= 30; ++tenths) {
            const int product = whole * tenths;
            const std::array values{1.0 * whole, 1.0 * tenths, 1.0 * product};
            ASSERT_EQ(up.value(std::span(values).first(2)), (product + 9) / 10) << whole << ' ' << tenths;
            ASSERT_EQ(down.value(std::span(values).first(2)), product / 10) << whole << ' ' << tenths;
            ASSERT_EQ(nearest.value(std::span(values).first(2)), (product + 5) / 10) << whole << ' ' << tenths;
            ASSERT_EQ(same.value(values), 1) << whole << ' ' << tenths;
        }
    }
    for (const auto& [text, value] : {std::pair{"ceil(50 * 1.1)", 55},
                                      {"floor(90 * 0.7)", 63},
                                      {"3 * 1.2 >= 3.6", 1},
                                      {"0.1 + 0.2 - 0.3 ? 5 : 6", 6},
                                      {"0.1 + 0.2 - 0.3 or 0.1 + 0.2 != 0.3", 0}})
        EXPECT_EQ(book::Expression(text).value({}), value) << text;
}

TEST(Formula, ARunOfComparisonsHoldsOnlyIfEachDoes) {
    for (const auto& [x, value] : {std::pair{6.0, 0}, {6.5, 1}, {12.0, 1}, {13.0, 0}}) {
        for (const char* text :
             {"6 < x <= 12", "12 ≥ x > 6", "max(0, 5 + 1 < x <= 2 * 6 ? 1 : 0)", "1 and 6 < x < 13 <= 13"})
            EXPECT_EQ(book::Expression(text).value(std::array{x}), value) << text << " for " << x;
    }
}

TEST(Formula, AndAndOrStopOnceTheAnswerIsKnown) {
    for (const auto& [text, value] : {std::pair{"a > 0 and 6 / a > 1", 0},
                                      {"a = 0 or 6 / a > 1", 1},
                                      {"a and 6 / a or 2 and 3", 1},
                                      {"1 or a and 1 / a", 1},
                                      {"2 + (a and (6 / a ? 1 : 2)) * 3", 2},
                                      {"a or a ? 7 : a and 1 / a ? 8 : 9", 9}})
        EXPECT_EQ(book::Expression(text).value(std::array{0.0}), value) << text;
    EXPECT_EQ(book::Expression("6 / a > 1 and a > 0").value(std::array{0.0}), std::nullopt);
}

TEST(RuleBookFile, ASlipIsNamedByCheckingButTheBookStillPlays) {
    const std::string book = small_book(
        "[type.horse]\nsymbol = 'horse'\nstands = 2\nmove = 9\nstats = { skil = 3, plumes = 1 }\n" +
        action("Shy",
               throwing("{ unit = { fall_back = -3, hits = 1 } }", "unit.skill + unit.armour + (1 < bound > 2)")) +
        action("Edge",
               throwing("{ to = 3, unit = { fall_back = 1.5 } }, { from = 4, unit = { fall_back = '-unit.move' } }")));
    const book::Slips slips = book::slips_in(book);
    EXPECT_THAT(slips.faults,
                ElementsAre(HasSubstr("\"Shy\", row 1, unit, fall_back: Less than 0"), HasSubstr("\"Edge\", row 2"),
                            AllOf(HasSubstr("\"horse\", stats, skil"), HasSubstr("mean \"skill\""))));
    EXPECT_THAT(slips.warnings,
                ElementsAre(HasSubstr("use brackets"), HasSubstr("rounded down to 1"), HasSubstr("plumes")));
    EXPECT_EQ(try_book(book).faults, slips.faults);
    Table table(fought_by(book));
    EXPECT_THAT(table.enter("next", "next", "11 shy").log(), HasSubstr("11: hits +1"));
    EXPECT_TRUE(Session(table.session.saved()).battle() == table.battle());
    for (const std::string_view key : book::built_in_books()) {
        const book::Slips none = book::slips_in(book::load_book_text(key));
        EXPECT_TRUE(none.faults.empty() && none.warnings.empty()) << key;
    }
}

TEST(Formula, ADivisionByZeroHasNoValueEvenWhereItIsHidden) {
    for (const char* text : {"1 / a", "min(3, 1 / a)", "a / a > 2", "9 ^ 9 ^ (9 + a)"})
        EXPECT_EQ(book::Expression(text).value(std::array{0.0}), std::nullopt) << text;
}

TEST(Formula, ItsTermsAddUpToIt) {
    for (const char* text :
         {"-a + 2 * -b - (a - b) / 2", "a - -b + 1", "a + b > 2 ? a - 1 : b", "min(a - 1, b) - a ^ 2"}) {
        const auto value_of = [](const book::Expression& expression) {
            std::vector<double> values;
            for (const std::string& name : expression.names()) values.push_back(name == "a" ? 5 : 3);
            return expression.value(values).value();
        };
        double sum = 0;
        for (const auto& term : book::Expression(text).terms()) sum += term.sign * value_of(term.expression);
        EXPECT_EQ(sum, value_of(book::Expression(text))) << text;
    }
}

TEST(RuleBookFile, EachProblemIsNamedWithItsLineAndCure) {
    const std::string row = "{ from = 4 }";
    for (const auto& [rest, words] : std::vector<std::pair<std::string, std::string>>{
             {throwing(row, "unit.skil"),
              R"(line 19: Action "A", add: "unit.skil" is not a name that it can use. Did you mean "unit.skill"?)"},
             {throwing(row, "armour"), "Did you mean \"unit.armour\"?"},
             {throwing(row, "target.skill"), "there is no target. Give the action a reach."},
             {throwing(row, "score"), "Only the effects of a result may name it"},
             {throwing(row, "max(1, 2"), "A bracket is not closed."},
             {throwing(row, "2d6"), "\"2d6\" is not a number."},
             {throwing(row, "1, 2"), "A sign is out of place."},
             {throwing(row, "1 / 0"), "It divides by zero."},
             {throwing(row, std::string(501, '1')), "500 characters at most"},
             {throwing("{ from = 2, to = 4 },\n{ from = 4 }"),
              "line 21: Action \"A\", row 2: It overlaps row 1: both have a score of 4."},
             {throwing("{ from = 5, to = 2 }"), "Swap them."},
             {throwing("{ unit = { hit = 1 } }"), "neither a track nor an effect. Did you mean \"hits\"?"},
             {throwing("{ unit = { to_zone = 1 } }"), "Give the zone a name."},
             {throwing("{ target = { hits = 1 } }"), "The action has no target."},
             {throwing("{ unit = { then = \"B\" } }"), "There is no action \"B\"."},
             {throwing("{ to = 1, unit = { then = \"A\" } }"), "could go on for ever: A, then A."},
             {"sum = { dice = 1, sides = 101 }\nresult = [{}]", "sides: It must be from 2 to 100."},
             {"sum = { dice = 51, sides = 6 }\nresult = [{}]", "300 sides in all"},
             {"pool = { dice = 201, sides = 6, hit_on = 4 }\nresult = [{}]", "dice: It must be 200 at most."},
             {"pool = { dice = 2, sides = 6 }\nresult = [{}]", "hit on: It is missing."},
             {"opposed = { dice = 1, sides = 6 }\nresult = [{}]", "An opposed throw needs an enemy."},
             {"sum = { dice = 1, sides = 6 }\npool = { dice = 1, sides = 6, hit_on = 4 }\nresult = [{}]",
              "one throw at most"},
             {"result = [{ again = true }]", "no throw to make again"},
             {"result = [{ ends_turn = true }]", "no turns to end"},
             {"modifiers = [{ add = 1, times = 2 }]\nresult = [{}]", "exactly one of add, times and halve"},
             {"by = 'reaction'\nresult = [{}]", "\"on\""},
             {"rech = 3\n" + throwing(row), "Did you mean \"reach\"?"},
             {"ask = { cover = \"Is it?\" }\n" + throwing(row), "\"cover\" already means something else."}})
        EXPECT_THAT(faults_in_book(small_book(action("A", rest))), ElementsAre(HasSubstr(words))) << rest;
}

TEST(RuleBookFile, AFaultInOnePartDoesNotHideThoseInOthers) {
    const std::string text =
        small_book(action("A", "sum = 3") + action("B", throwing("{}", "luck")) + action("b", throwing("{}")),
                   "move_phase = \"March\"");
    EXPECT_THAT(faults_in_book(text),
                ::testing::UnorderedElementsAre(HasSubstr("must be a table"), HasSubstr("no phase \"March\""),
                                                HasSubstr("\"luck\""), HasSubstr("two called")));
}

TEST(RuleBookFile, ARingThroughATrackIsEndlessOnlyIfTheTrackCanFillAgainAtNoCost) {
    const auto faults = [](std::string_view full) {
        return faults_in_book(small_book(fmt::format("[track.fear]\nmost = 2\nfull = {{ {}then = \"A\" }}\n", full) +
                                         action("A", throwing("{ unit = { fear = 2 } }"))));
    };
    EXPECT_THAT(faults(""), IsEmpty());
    EXPECT_THAT(faults("fear = -2, stands = -1, "), IsEmpty());
    EXPECT_THAT(faults("fear = -2, "), ElementsAre(HasSubstr("A, then Fear full, then A")));
}

TEST(RuleBookFile, TheBuiltInBooksSurviveSavingAndUseEveryAction) {
    for (const std::string_view key : book::built_in_books()) {
        const std::string text = book::load_book_text(key);
        book::Book read = book::read_book(text, key);
        read.title = R"(O'Neil's "''' rules" \ {})";
        read.actions[0].text = "Two\nlines";
        EXPECT_EQ(book::read_book(book::write_book(read), key), read);
        const Scenario holding_it = trial_scenario(book::write_book(read));
        EXPECT_EQ(read_scenario(write_scenario(holding_it), key), holding_it);
        const BookTrial trial = try_book(text);
        EXPECT_THAT(trial.faults, IsEmpty());
        EXPECT_THAT(trial.warnings, IsEmpty());
    }
}

TEST(RuleBookFile, TrialBattlesFindAnActionThatNeverOccursAndAFormulaThatGoesWild) {
    EXPECT_THAT(try_book(small_book(action("Often", throwing("{}", "unit.armour")) +
                                    action("Never", "when = \"unit.skill > 9\"\n" + throwing("{}"))))
                    .warnings,
                ElementsAre(HasSubstr("\"Never\" never occurred")));
    EXPECT_THAT(try_book(small_book(action("Wild", throwing("{}", "6 / unit.armour")))).faults,
                ElementsAre(AllOf(HasSubstr("Action \"Wild\", add"), HasSubstr("divides by zero"))));
}

TEST(RuleBookFile, AnyCutOrChangedBookIsReadOrRefusedWithAMessage) {
    const std::string whole = book::load_book_text("desert-column");
    Dice dice(7);
    int sound = 0;
    for (int tries = 0; tries < 150; ++tries) {
        std::string text = whole;
        const std::size_t from = dice.any_of(whole.size());
        const std::string piece = whole.substr(from, dice.any_of(4));
        const std::size_t place = dice.any_of(text.size());
        text.replace(place, dice.any_of(4), piece);
        try {
            sound += count_of(muster(trial_scenario(text)).battle.units) > 0 ? 1 : 0;
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), HasSubstr(", line "));
        }
    }
    EXPECT_GT(sound, 10);
}

TEST(RuleBookFile, AScenarioTakesItsBookFromItsOwnFolderAndIsSavedWithItInside) {
    const ScratchFolder folder;
    const std::string text = small_book(action("A", throwing("{}")), "# Ours.");
    write_bytes(folder / "ours.rules.toml", text);
    write_bytes(folder / "field.toml",
                skirmish("ours.rules.toml", unit(11, "foot", "stats = { skill = 3.5 }"), unit(51, "gun")));
    const LoadedScenario loaded = load_scenario(folder / "field.toml");
    EXPECT_EQ(loaded.scenario.rules, text);
    std::filesystem::remove(folder / "ours.rules.toml");
    EXPECT_EQ(read_scenario(loaded.text, "saved"), loaded.scenario);
    EXPECT_THAT([&] { load_scenario(folder / "field.toml"); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("line 2: Its rule book cannot be read.")));
    EXPECT_THAT([&] { fought_by(text, "stats = { skil = 1 }"); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("Did you mean \"skill\"?")));
}

TEST(Formula, NumbersMayBeTypedAsRuleBooksPrintThem) {
    const auto value = [](const char* text, std::vector<double> names = {}) {
        return book::Expression(text).value(names);
    };
    EXPECT_EQ(value("4+"), 4);
    EXPECT_EQ(value("0\""), 0);
    EXPECT_EQ(value("12″ − 1½"), 10.5);
    EXPECT_EQ(value("+2 if infantry", {1}), 2);
    EXPECT_EQ(value("5 + 2 if infantry - 1 if distance > 12", {0, 13}), 4);
    EXPECT_THROW(value("2 if distance > 6 + 1"), InputError);
    EXPECT_EQ(printed_number("−1"), -1);
    EXPECT_EQ(printed_number("1,000"), std::nullopt);
}

TEST(RuleBookFile, NamesMayHaveSpacesAndAccents) {
    const book::Book read = book::read_book(R"toml(title = "Ours"
phases = ["Fight"]
[track."Moral ébranlé"]
most = 3
[type.Infantry]
symbol = "foot"
stands = 4
move = '6"'
stats = { "Armour save" = "4+" }
[[action]]
name = "Strike"
phase = "Fight"
reach = '0"'
pool = { dice = "1 + 2 if infantry", sides = 6, hit_on = "4+", save_on = "target.armour_save" }
result = [{ from = "1+", target = { "Moral ébranlé" = "1 + target.moral_ébranlé" } }]
)toml",
                                            "test");
    EXPECT_EQ(read.types[0].stats[0].value, 4);
    EXPECT_EQ(book::read_book(book::write_book(read), "written"), read);
}

TEST(RuleBookFile, ATrackOrAFactOfAnEarlierBookOutranksANewWord) {
    std::vector<book::Problem> none;
    const book::BoundBook bound =
        book::bind_book(book::read_book(small_book("[track.advance]\nmost = 2\n" + action("Token", R"(reach = 0
ask = { rear = "Is it?", own = "Is it its own?" }
sum = { dice = 1, sides = 6, add = "rear + own" }
result = [{ unit = { advance = 1 } }])")),
                                        "test"),
                        none);
    EXPECT_EQ(bound.actions[0].rows[0].unit.amounts[0].does, book::Does::track);
    EXPECT_EQ(std::ranges::count(bound.actions[0].seen, book::Name::Is::fact, &book::Name::is), 2);
}

TEST(RuleBookFile, EveryAnswerToTheFirstQuestionsMakesASoundBookThatShowsThem) {
    for (std::size_t each = 0; each < 72; each += 5) {
        const book::StarterAnswers answers{each % 4, each / 4 % 3, each / 12 % 3, each / 36};
        book::Book made = book::starter_book(answers);
        EXPECT_TRUE(book::problems_of(made).empty()) << each;
        EXPECT_EQ(book::answers_behind(made), answers);
        made.types[0].stands = 5;
        EXPECT_EQ(book::answers_behind(made), std::nullopt);
    }
}

TEST(RuleBookFile, CellsArePastedWithOrWithoutTheirHeadings) {
    book::Chart chart{"fire", {"distance", {"0"}}, {"target.type", {"foot"}}, {{"9"}}};
    book::paste_cells(chart, "\tfoot\tgun\r\n0\"\t4+\t\r\n6\"\t5+\t6\r\n", 1, 1);
    EXPECT_EQ(chart,
              (book::Chart{
                  "fire", {"distance", {"0\"", "6\""}}, {"target.type", {"foot", "gun"}}, {{"4+", "0"}, {"5+", "6"}}}));
    book::paste_cells(chart, "1\n2\n", 1, 2);
    EXPECT_EQ(chart.cells, (std::vector<std::vector<std::string>>{{"4+", "1"}, {"5+", "2"}}));
    EXPECT_THROW(book::paste_cells(chart, "1" + std::string(70, '\t') + "2", 1, 1), InputError);
}

}  // namespace
}  // namespace adjutant::testing
