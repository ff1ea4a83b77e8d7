// Two battles that differ in one secret are sent the same commands, and the other seats must hear the same.
#include <gmock/gmock.h>

#include "core/engine/dice/dice.h"
#include "core/phone/battle_site.h"
#include "core/phone/state.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using phone::Json;

class Served {
public:
    explicit Served(const SavedBattle& saved)
        : session(saved), site_(phone::battle_site(session, {[this] { return "t" + std::to_string(++count_); }})) {
        for (const phone::Invitation& each : site_->seating().invitations()) paths_[each.name] = '/' + each.token + '/';
    }

    std::string get(const std::string& seat, const std::string& route, std::map<std::string, std::string> query = {}) {
        const phone::Reply reply = site_->answer({"GET", paths_.at(seat) + route, std::move(query)});
        return std::to_string(reply.status) + reply.body;
    }
    Json state(const std::string& seat) { return Json::parse(get(seat, "state").substr(3)); }
    std::string post(const std::string& seat, const std::string& route, Json body) {
        body["id"] = std::to_string(++count_);
        const phone::Reply reply = site_->answer({"POST", paths_.at(seat) + route, {}, body.dump()});
        site_->play_on();
        return std::to_string(reply.status) + reply.body;
    }
    bool awaits_a_secret() {
        return std::ranges::any_of(state("umpire")["questions"],
                                   [](const Json& each) { return each["secret"].get<bool>(); });
    }

    Session session;

private:
    int count_ = 0;
    std::unique_ptr<phone::Site> site_;
    std::map<std::string, std::string> paths_;
};

/// Something that a player might send to any route, whether or not he may.
std::pair<std::string, Json> any_command(const Json& state, std::span<const char* const> lines, Dice& dice) {
    const auto any = [&](const auto& list) { return list[dice.any_of(list.size())]; };
    Json body{{"moment", state["moment"]}, {"step", ""}, {"key", ""}, {"source", "player"}, {"values", {100}}};
    if (!state["questions"].empty()) {
        const Json question = any(state["questions"]);
        const Json controls = !question["facts"].empty() && dice.roll(3) == 1 ? any(question["facts"]) : question;
        body.update({{"step", question["step"]}, {"key", controls["key"]}});
        if (!controls["buttons"].empty()) body.update(any(controls["buttons"]));
        if (dice.roll(5) == 1) body["key"] = any(std::array{"bid 51", "no-bid 51", "hits 51", "with 51", "from 11"});
    }
    body.update({{"line", any(lines)},
                 {"action", any(std::array{"move", "fire", "melee", "place"})},
                 {"unit", any(std::array{11, 12, 51, 52})},
                 {"target", any(std::array{51, 52})},
                 {"to", {{"x", 40 + dice.roll(9)}, {"y", 10 + dice.roll(9)}, {"facing", 180}}}});
    const std::string route = any(std::array{"answer", "answer", "enter", "enter", "enter", "take-back", "take-back",
                                             "cancel", "begin", "finish", "tick", "call"});
    if (route == "take-back" && dice.roll(2) == 1) body.erase("step");
    return {route, body};
}

std::vector<Answer> answers_in(const Session& session) {
    std::vector<Answer> all;
    for (const StepRecord& step : session.steps()) all.insert(all.end(), step.answers.begin(), step.answers.end());
    for (const OpenStep& step : session.open()) all.insert(all.end(), step.answers.begin(), step.answers.end());
    return all;
}

struct Twins {
    Served one;
    Served other;

    void expect_alike() {
        for (const char* seat : {"Blue", "Ann", "spectator"}) {
            for (const char* route : {"state", "sheets", "log"})
                ASSERT_EQ(one.get(seat, route), other.get(seat, route)) << seat;
            const std::map<std::string, std::string> query{
                {"action", "fire"},
                {"unit", "11"},
                {"order", R"({"action": "move", "unit": 11, "to": {"x": 30, "y": 40, "facing": 180}})"}};
            for (const char* route : {"targets", "move"})
                ASSERT_EQ(one.get(seat, route, query), other.get(seat, route, query));
        }
    }

    /// Returns the status.
    std::string stir(std::span<const char* const> lines, Dice& dice) {
        const std::string seat = std::array{"Blue", "Ann", "Ann", "spectator"}[dice.any_of(4)];
        const auto [route, body] = any_command(one.state(seat), lines, dice);
        std::vector<Answer> others = answers_in(one.session);
        const std::string name = seat == "Ann" ? "first side: Ann" : "first side";
        std::erase_if(others, [&](const Answer& each) { return each.seat == name || each.source == Source::computer; });
        const std::string reply = one.post(seat, route, body);
        EXPECT_EQ(reply, other.post(seat, route, body)) << seat << ' ' << route << body;
        const std::vector<Answer> now = answers_in(one.session);
        for (const Answer& answer : others)
            EXPECT_GT(std::ranges::count(now, answer), 0) << answer.key << ' ' << route << body;
        return reply.substr(0, 3);
    }
};

constexpr std::array melee_lines{"11 melee 51 hits 0-99",
                                 "11 melee 51 bid 51 0",
                                 "11 melee 51 hits 0-5 winner defender",
                                 "11 melee 51,52",
                                 "11 melee 51 bid 100",
                                 "11 melee 51 bid 9900",
                                 "11 melee 51 from flank",
                                 "11 melee 51 bid 51 300 anyway",
                                 "51 melee 11",
                                 "next"};

/// The melee has begun, and Red has sealed this bid, or has said that he has nothing to bid.
SavedBattle sealed_melee(int reserve, int bid) {
    const std::string reserves = "reserves = { against_cavalry = ";
    Table table(skirmish("napoleonic", unit(11, "cavalry", reserves + "500 }"),
                         unit(51, "cavalry", reserves + std::to_string(reserve) + " }")));
    table.enter("overrule player blue \"Blue Brigade\" \"Ann\"", "set map off")
        .skip_to("close")
        .enter("11 close 51", "next");
    Served served(table.session.saved());
    const Json asked = served.state("Red")["questions"].at(0);
    EXPECT_THAT(served.post("Red", "answer",
                            {{"step", asked["step"]}, {"key", asked["key"]}, {"source", "player"}, {"values", {bid}}}),
                ::testing::StartsWith("200"));
    return served.session.saved();
}

TEST(PhoneSecrets, NothingDependsOnASealedBidUntilBothAreSealed) {
    const SavedBattle low = sealed_melee(900, 0);
    const SavedBattle high = sealed_melee(900, 900);
    std::set<std::string> statuses;
    for (std::uint64_t seed = 0; seed < 25 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Twins twins{Served(low), Served(high)};
        for (int sent = 0; sent < 12 && twins.one.awaits_a_secret(); ++sent) {
            twins.expect_alike();
            statuses.insert(twins.stir(melee_lines, dice));
        }
    }
    EXPECT_THAT(statuses, ::testing::ElementsAre("200", "400", "403", "409"));
}

TEST(PhoneSecrets, NothingEverShowsWhetherTheEnemyHadAReserve) {
    const SavedBattle with = sealed_melee(900, 0);
    const SavedBattle without = sealed_melee(0, 0);
    for (std::uint64_t seed = 0; seed < 10 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Twins twins{Served(with), Served(without)};
        for (int sent = 0; sent < 15 && !HasFailure(); ++sent) {
            twins.stir(melee_lines, dice);
            twins.expect_alike();
        }
    }
}

SavedBattle lurking(int x, bool set_up) {
    Table table(skirmish(
        "civil-war", unit(11, "infantry", at(45, 8, 180)) + unit(12, "infantry", at(55, 8, 180)),
        unit(51, "infantry", at(50, 45, 0)) + unit(52, "infantry", at(x, 55, 0) + (set_up ? "hidden = true" : "")),
        terrain("woods", 2, 50, 100, 59)));
    table.enter("overrule player blue \"Blue Brigade\" \"Ann\"");
    if (set_up) table.skip_to("move").enter("actions 3");
    return table.session.saved();
}

TEST(PhoneSecrets, NothingShowsWhereAHiddenRegimentIs) {
    constexpr std::array lines{"11 move 4",  "12 move 3 left 10", "11 fire 51",
                               "11 fire 52", "52 move 2",         "11 melee 52"};
    for (std::uint64_t seed = 0; seed < 3 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Twins twins{Served(lurking(6, true)), Served(lurking(95, true))};
        for (int sent = 0; sent < 25 && !HasFailure(); ++sent) {
            twins.stir(lines, dice);
            twins.expect_alike();
        }
    }
}

TEST(PhoneSecrets, ADeploymentIsWithheldUntilItsSetUpIsDone) {
    Twins twins{Served(lurking(6, false)), Served(lurking(95, false))};
    twins.expect_alike();
    EXPECT_NE(twins.one.get("Red", "state"), twins.other.get("Red", "state"));
}

}  // namespace
}  // namespace adjutant::testing
