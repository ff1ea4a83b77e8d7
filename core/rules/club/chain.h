#pragma once

#include <deque>
#include <map>

#include "core/rules/club/throwing.h"

namespace adjutant::club {

/// What came of an action, with all that it set off.
struct Upshot {
    Share last;  ///< The action's own last throw.
    Winner winner = Winner::nobody;
    bool harmed = false;               ///< The unit that acted.
    int stands = 0;                    ///< Taken off the target, to the zone or for good.
    std::vector<int> boxes;            ///< Of harm to the target, by track.
    std::array<std::string, 2> fates;  ///< What became of the unit and of its target, if that was asked for.
};

enum class Following : std::uint8_t { own_throws, everything, everything_in_words };

/// Plays the action on a copy of the battle, for its odds. No counter moves: falling back adds to the distance that is
/// given. Nobody reacts, and a choice is made for the best. Throws RuleFault.
Upshot try_action(const Scene& scene, BookAction which, Chance& chance, Following following = Following::everything);

/// One action, its results, and all that they set off.
class Chain {
public:
    struct Call {
        BookAction which = 0;
        UnitId unit;
        std::optional<UnitId> target;
    };

    /// A reaction provokes no other.
    Chain(Step& step, const Rules& rules, bool provokes)
        : step_(step), battle_(step.battle()), rules_(rules), provokes_(provokes) {}

    void run(const Order& order);
    void run(const Call& call);
    Upshot suppose(const Scene& scene, BookAction which, Following following);

private:
    struct Supposed {
        Call call;
        const Parties* parties = nullptr;
        std::vector<Given> given;
    };

    /// The first melee of the chain.
    struct Fight {
        UnitId attacker;
        UnitId defender;
        double lead = 0;  ///< The attacker's, as it began.
        bool decided = false;
    };

    void answer_calls();
    std::vector<Given> supposed_for(const Call& call) const;
    bool in_supposed_reach(const Call& call) const;
    double worth_now(UnitId id);
    double lead_now();
    void decide(Winner winner);
    void follow_fight(const Scene& scene, BookAction which, const Share& share);
    bool outlasts_reaction(const Call& call, bool from_map);
    Parties parties_for(const Scene& scene, BookAction which, bool from_map);
    void take(const Call& call, bool from_map, bool insisted);
    /// Returns whether it is to be thrown again.
    bool throw_for(const Scene& scene, BookAction which);
    std::string fate_of(const Unit& before);

    // effects.cpp
    void take_row(const Scene& scene, const book::BoundRow& row);
    void apply(const book::BoundConsequence& effects, const Scene& scene);
    void apply(const BoundEffects& effects, std::span<const int> counts, Unit& unit, const Unit* enemy);
    void give_ground(Unit& unit, const Unit* enemy, int count);
    void follow_up(const BoundEffects& effects, std::span<const int> counts, Unit& unit, const Unit* enemy,
                   bool was_in_contact);
    void count_link();
    void bring_back(Unit& unit, int count);
    void add_stands(Unit& unit, int wanted);
    void change_state(Unit& unit, std::size_t state, int value);
    void mark(std::size_t track, int count, Unit& unit, const Unit* enemy);
    void reach_end(std::size_t track, bool full, Unit& unit, const Unit* enemy);

    Step& step_;
    Battle& battle_;
    const Rules& rules_;
    bool provokes_;
    std::deque<Call> calls_;
    std::optional<Supposed> supposed_;
    std::optional<Fight> fight_;
    std::map<UnitId, int> retreats_;
    Upshot upshot_;
    const char* cause_ = "";
    int links_ = 0;
    bool widened_ = false;
    bool charge_met_ = false;  ///< Its target has had the chance to react to being charged.
    bool evaded_ = false;
};

}  // namespace adjutant::club
