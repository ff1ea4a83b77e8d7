#include "core/play/amending/amending.h"
#include "core/history/changes.h"

#include <gmock/gmock.h>

#include "core/engine/dice/dice.h"
#include "core/history/changes.h"
#include "core/play/game/automatic_steps.h"
#include "core/view/review.h"
#include "tests/support/every_set.h"

namespace adjutant::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Kind = Amendment::Kind;

/// 51 took one hit, and later passed its test on 70, needing 75.
struct OneHit : ::testing::Test {
    OneHit() {
        table.skip_to("fire").enter("cards 01 01", "card blue all", "11 fire 51 hits 1");
        volley = table.session.steps().back().id;
        table.skip_to("status").enter("card the line wavers", "51 test 70");
        test = table.session.steps().back().id;
    }

    Table& amend(const Amendment& amendment) {
        table.jobs();
        table.desk.amend(amendment);
        return table;
    }

    Table table{skirmish("napoleonic", unit(11, "line") + unit(12, "line"), unit(51, "line") + unit(52, "line"))};
    StepId volley;
    StepId test;
};

TEST_F(OneHit, ThePreviewSaysWhatWouldDifferAndStoresNothing) {
    const SavedBattle before = table.session.saved();
    const Preview preview = preview_of(table.session, {Kind::replace, volley, "11 fire 51 hits 3"});
    ASSERT_EQ(preview.differences.size(), 1U);
    EXPECT_EQ(preview.differences[0].step, test);
    EXPECT_THAT(preview.differences[0].now, Contains(::testing::Field(&StoryLine::text, HasSubstr("an officer"))));
    EXPECT_TRUE(table.session.saved() == before);
}

TEST_F(OneHit, LaterStepsKeepTheirDiceAndTheTableAndTheReviewFollow) {
    EXPECT_THAT(amend({Kind::replace, volley, "11 fire 51 hits 3"}).log(), HasSubstr("threw 70, needed 65"));
    EXPECT_EQ(table.officers_of(51), 3);
    EXPECT_THAT(table.jobs(), Contains(HasSubstr("51: 3 markers in all")));
    const Review review = review_of(table.session, Viewer::umpire());
    EXPECT_EQ(std::ranges::find(review.rows, "Red Brigade", &ReviewRow::name)->series.back(), 3);
}

TEST_F(OneHit, WhatHappenedOnTheTableIsKeptForAllOrForEach) {
    for (const Amendment& amendment : {Amendment{Kind::replace, volley, "11 fire 51 hits 3", true},
                                       Amendment{Kind::replace, volley, "11 fire 51 hits 3", false, {test}}}) {
        EXPECT_EQ(amend(amendment)[51].markers, 3);
        EXPECT_EQ(table.officers_of(51), 4);
        table.desk.undo();
    }
}

TEST_F(OneHit, OneUndoTakesItBackAndRedoBringsItAgain) {
    const Battle before = table.battle();
    const std::string story = table.log();
    const Battle after = amend({Kind::replace, volley, "11 fire 51 hits 3"}).battle();
    EXPECT_TRUE(Session(table.session.saved()).battle() == after);
    EXPECT_TRUE(table.keys("u").battle() == before);
    EXPECT_EQ(table.log(), story);
    EXPECT_TRUE(table.keys("y").battle() == after);
}

TEST_F(OneHit, AStepIsStruckOutAndTheTestThatItCausedLapses) {
    EXPECT_TRUE(preview_of(table.session, {Kind::strike, volley}).differences.back().lapses);
    EXPECT_EQ(amend({Kind::strike, volley})[51].markers, 0);
    EXPECT_EQ(std::ranges::count(table.session.steps(), test, &StepRecord::id), 0);
}

TEST_F(OneHit, AForgottenStepIsPutIn) {
    EXPECT_EQ(amend({Kind::insert_before, volley, "12 fire 51 hits 2"})[51].markers, 3);
    EXPECT_EQ(table.officers_of(51), 3);
}

TEST_F(OneHit, ATargetOrAFactIsChanged) {
    EXPECT_EQ(amend({Kind::replace, volley, "11 fire 52"})[52].markers, 1);
    EXPECT_THAT(table.prompt().list, ElementsAre(::testing::Field(&ListRow::unit, UnitNumber(52))));
    amend({Kind::replace, volley, "11 fire 52 cover woods"});
    EXPECT_THAT(explained_step(table.session, volley).working,
                Contains(::testing::Field(&WorkingLine::label, HasSubstr("In woods"))));
}

TEST_F(OneHit, AThrowThatIsNewlyNeededIsAskedFor) {
    table.enter("card end");
    Amendment amendment{Kind::insert_before, volley, "12 fire 52 hits 2"};
    const Preview preview = preview_of(table.session, amendment);
    ASSERT_EQ(preview.new_throws.size(), 1U);
    EXPECT_EQ(preview.new_throws[0].needs, "needs 70");
    amendment.thrown[preview.new_throws[0].step] = preview.new_throws[0].word + " 99";
    EXPECT_THAT(amend(amendment).log(), HasSubstr("threw 99, needed 70"));
}

TEST_F(OneHit, UndoingAnAmendmentListsTheMovesToMakeAgain) {
    table.skip_to("close").enter("12 melee 52 hits 0-0 winner attacker");
    amend({Kind::replace, table.session.steps().back().id, "12 melee 52 winner defender"}).jobs();
    EXPECT_THAT(table.keys("u").jobs(),
                ::testing::IsSupersetOf({"12: Put it back where it stood.", "52: Fall back 10″."}));
}

TEST_F(OneHit, OnlyTheUmpireAmends) {
    EXPECT_EQ(Game(table.session).submit(side_seat(Side::first), {Amendment{Kind::strike, volley}}).status,
              Receipt::Status::forbidden);
}

class AmendingEverySet : public SetTest {
protected:
    static Session played(std::uint64_t seed) {
        Session session(begin_battle(close_action(), "", seed));
        while (session.head() < 70 && play_step(session)) continue;
        return session;
    }
};

TEST_P(AmendingEverySet, AmendingAStepToWhatItWasChangesNothing) {
    Session session = played(1);
    const SavedBattle before = session.saved();
    for (const StepRecord& step : before.steps) {
        const StepForm form = form_of(session, step.id);
        std::string in_full = form.order;
        for (const Field& field : form.fields) {
            if (field.bare) in_full += ' ' + field.value;
        }
        for (const Field& field : form.fields) {
            if (!field.bare && !field.within) in_full += ' ' + field.word + ' ' + field.value;
        }
        for (const std::string& line : {line_of(form, form), in_full}) {
            EXPECT_EQ(Game(session).submit(umpire_seat(), {Amendment{Kind::replace, step.id, line}}).why, "") << line;
            ASSERT_TRUE(session.saved() == before) << line;
        }
    }
}

/// Takes `step` with the very dice that it had, as a game master who plays the evening again would.
void take_again(Session& session, const StepRecord& step) {
    Run run{step.id, read_order(step.order, session.battle(), session.rules().declaration()), step.answers,
            pilots::nothing};
    const Attempt taken = attempt_anyway(session.position(), session.saved().seed, run);
    ASSERT_TRUE(taken.finished());
    SavedBattle saved = session.saved();
    saved.steps.push_back(record_of(taken, run, session.position()));
    ++saved.cursor;
    session = Session(std::move(saved));
}

TEST_P(AmendingEverySet, AnAmendedBattleIsTheCorrectedOnePlayedFromTheStartWithTheSameDice) {
    int amended = 0;
    for (std::uint64_t seed = 0; seed < 40 && amended < 6; ++seed) {
        Session session = played(seed % 4);
        const std::vector<StepRecord> old(session.steps().begin(), session.steps().end());
        Dice dice(seed);
        const StepRecord& target = old[dice.any_of(old.size() * 2 / 3)];
        const StepForm form = form_of(session, target.id);
        StepForm edited = form;
        for (Field& field : edited.fields) {
            if (field.in_line && !field.choices.empty()) field.value = field.choices[dice.any_of(field.choices.size())];
        }
        const Amendment amendment{target.throws.empty() ? Kind::strike : Kind::replace, target.id,
                                  line_of(edited, form)};
        if (!Game(session).submit(umpire_seat(), {amendment}).accepted() || session.cursor() == count_of(old)) continue;
        ++amended;
        SCOPED_TRACE(amendment.line);

        Session afresh(begin_battle(close_action(), "", seed % 4));
        Table by_lines(close_action(), 99);
        for (const StepRecord& step : session.steps().first(session.steps().size() - 1)) {
            const auto was = std::ranges::find(old, step.id, &StepRecord::id);
            for (const Answer& answer : step.id == target.id ? std::vector<Answer>() : step.answers) {
                const auto same = std::ranges::find(was->answers, answer.key, &Answer::key);
                const bool same_dice = same != was->answers.end() && same->source == Source::app &&
                                       same->values.size() == answer.values.size() && !answer.key.starts_with("card");
                if (same_dice) EXPECT_EQ(answer.values, same->values) << answer.key;
            }
            take_again(afresh, step);
            by_lines.enter(line_of(step, Viewer::umpire()));
        }
        EXPECT_TRUE(afresh.battle() == session.battle());
        EXPECT_TRUE(by_lines.battle() == session.battle());
    }
    EXPECT_EQ(amended, 6);
}

INSTANTIATE_TEST_SUITE_P(Play, AmendingEverySet, every_set());

TEST(Amending, StoresOnlyTheStepsThatComeOutOtherwise) {
    Table table(skirmish("napoleonic", unit(31, "line"), unit(73, "line") + unit(74, "line")));
    table.enter("73 correct markers 1", "74 correct markers 1", "73 correct markers 3", "74 correct markers 2");
    for (const char* line : {"73 correct markers 2", "73 correct markers 4"})
        accepted(Game(table.session).submit(umpire_seat(), {Amendment{Amendment::Kind::replace, StepId(1), line}}));
    std::vector<bool> kept;
    for (const StepRecord& step : read_steps(steps_text(table.session.saved().steps.back().retold)))
        kept.push_back(step.stands_as_it_was());
    EXPECT_EQ(kept, (std::vector{false, true, false, true, true}));
    EXPECT_TRUE(std::ranges::equal(Session(table.session.saved()).steps(), table.session.steps()));

    SavedBattle damaged = table.session.saved();
    damaged.steps.back().retold[1].id = StepId(99);
    EXPECT_THROW(Session{damaged}, InputError);
}

}  // namespace
}  // namespace adjutant::testing
