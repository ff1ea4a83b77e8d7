// What must hold after every step of whole battles, played at random and by the computer, under all five rule sets.
#include <gmock/gmock.h>

#include <set>

#include "core/engine/dice/dice.h"
#include "core/engine/sequence.h"
#include "core/engine/sheet.h"
#include "core/model/placement.h"
#include "core/opponent/commander.h"
#include "core/opponent/simulate/random_player.h"
#include "core/scenario/muster.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/generated.h"

namespace adjutant {
namespace {

/// Plays one battle, and keeps what is said of each unit in the step in hand.
class Onlooker final : Chance, Players, Narrator {
public:
    Onlooker(const Position& start, std::uint64_t seed, bool random)
        : battle_(start.battle), rules_(*start.rules), dice_(seed), random_(random) {}

    void watch() {
        Step step(battle_, *this, *this, this);
        while (!battle_.verdict && !::testing::Test::HasFailure()) {
            const Menu menu = menu_of(battle_, rules_);
            const Order order =
                random_ ? random_order(battle_, rules_, menu, dice_) : computer_order(battle_, rules_, menu).order;
            const List<UnitId, Unit> before = battle_.units;
            const Side active = battle_.active;
            said_ = List<UnitId, std::string>(before.size());
            story_.clear();
            expect_attacker_has_moved(order);
            carry_out(step, rules_, order);
            for (const Unit& was : before) {
                if (was == battle_[was.id]) continue;
                expect_logged(was, battle_[was.id]);
                expect_clear(was, battle_[was.id]);
            }
            if (battle_.active == active) continue;
            movers_.clear();
            expect_one_garrison();
        }
    }

    std::vector<Length> fall_backs;

private:
    void expect_logged(const Unit& was, const Unit& now) const {
        const auto expect = [&](bool changed, const char* words) {
            if (changed) EXPECT_THAT(said_[now.id], ::testing::ContainsRegex(words)) << now.name << '\n' << story_;
        };
        const bool left = was.presence != now.presence;
        expect(was.markers != now.markers, "marker");
        expect(was.stands != now.stands || was.in_zone != now.in_zone || was.lost != now.lost, "stand");
        expect(was.formation != now.formation, "forms|is now");
        expect(was.reserves != now.reserves, "commits");
        expect(was.hidden != now.hidden && !left, "is hidden|shows itself");
        expect(left,
               "comes on|Late|gone|leaves|destroyed|flees|its guns|marches off|scattered|shot down|no stands "
               "left|rallies");
        // A counter that grows is eased clear of its neighbours, by less than anybody would measure.
        expect(was.pose.facing != now.pose.facing || !within(was.pose.at, now.pose.at, inches(1)),
               "moves|advances|turns|pivot|(fall|run|pull)s back|closes|attacks|assaults|comes|marches|the "
               "ground|shifts|is "
               "hidden");
    }

    void expect_clear(const Unit& was, const Unit& now) {
        if (!now.in_view()) return;
        EXPECT_FALSE(stands_on_another(battle_, now)) << now.name << '\n' << story_;
        if (said_[now.id].find("moves") != std::string::npos) movers_.insert(now.id);
        if (!::testing::Value(said_[now.id], ::testing::ContainsRegex("(fall|run|pull)s back"))) return;
        EXPECT_EQ(enemy_near(battle_, now, now.pose, slack + Length{1}), nullptr) << now.name << '\n' << story_;
        movers_.erase(now.id);
        if (said_[now.id].find("falls back") != std::string::npos)
            fall_backs.push_back(distance(was.pose.at, now.pose.at));
    }

    /// In the other sets an attack is itself a move, or must be paid for at once.
    void expect_attacker_has_moved(const Order& order) const {
        const bool by_contact = battle_.rules == "medieval" || battle_.rules == "revolution";
        if (by_contact && order.action == rules_.declaration().action("melee"))
            EXPECT_TRUE(movers_.contains(*order.unit)) << battle_[*order.unit].name;
    }

    void expect_one_garrison() const {
        for (const Unit& unit : battle_.units) {
            if (battle_.rules == "ww2" && unit.in_view())
                EXPECT_FALSE(full_town_at(battle_, unit, unit.pose.at, 1)) << unit.name << '\n' << story_;
        }
    }

    void tell(const Phrase& line, std::optional<Side> /*secret_of*/) override {
        std::vector<UnitId> named;
        story_ += render(line, battle_, named) + '\n';
        for (const UnitId id : named) said_[id] += std::string(line.pattern) + ' ' + render(line, battle_) + '\n';
    }
    Outcome resolve(const Why& why, const Throw& what) override {
        tell(why.what, {});
        return dice_.resolve(why, what);
    }
    Reply ask(const Why& why, const Ask& question) override {
        if (question.nature == Ask::Nature::result) return {.in_detail = true};
        const bool decides = random_ && question.nature == Ask::Nature::decision;
        return decides ? random_reply(question, dice_) : ComputerPlayers(battle_, rules_).ask(why, question);
    }
    void begin(const char* /*topic*/, const Phrase& /*heading*/, std::span<const UnitId> /*involved*/) override {}
    void work(const Phrase& /*label*/, const Phrase& /*value*/, bool /*total*/) override {}
    void chart(Grid /*grid*/) override {}
    void draw(Overlay /*overlay*/) override {}
    void forecast(Forecast /*forecast*/) override {}
    void move(std::optional<UnitId> /*unit*/, const Phrase& /*how*/) override {}
    void record(const Happening& /*happening*/) override {}

    Battle battle_;
    const RuleSet& rules_;
    Dice dice_;
    bool random_;
    List<UnitId, std::string> said_;
    std::string story_;
    std::set<UnitId> movers_;  ///< In this half-bound.
};

class WholeBattles : public ::testing::TestWithParam<const char*> {};

TEST_P(WholeBattles, NoUnitsOverlapLosersEndOutOfContactAndEveryChangeIsInTheLog) {
    constexpr std::uint64_t battles = 6;
    const Position start = muster(load_scenario(GetParam()).scenario);
    std::vector<Length> runs;
    for (std::uint64_t seed = 0; seed < (runs.size() > 10 ? battles : 200) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Onlooker onlooker(start, seed, seed % 3 == 0);
        onlooker.watch();
        runs.insert(runs.end(), onlooker.fall_backs.begin(), onlooker.fall_backs.end());
    }
    EXPECT_GT(runs.size(), 10U);
    EXPECT_THAT(runs, ::testing::Each(::testing::Ge(inches(1))));
}

TEST_P(WholeBattles, TheSameHoldsInEachKindOfGeneratedBattle) {
    const std::string rules = load_scenario(GetParam()).scenario.rules;
    for (int seed = 0; seed < 5 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Position start = muster(generator::generate(testing::quick_wishes(rules, seed)).scenario);
        for (const bool random : {true, false}) Onlooker(start, static_cast<std::uint64_t>(seed), random).watch();
    }
}

INSTANTIATE_TEST_SUITE_P(Rules, WholeBattles,
                         ::testing::Values("puerco-gordo-club", "easton", "crumpton", "abbey-of-puy", "simgrad",
                                           "harnby-moor", "kassar-wells", "plain-of-lykos", "essen-mill",
                                           "ferme-du-bois"));

}  // namespace
}  // namespace adjutant
