#pragma once

#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {

/// What a side's units can expect until its next half-bound, when their markers come off and officers may be posted.
/// The dice, the morale levels and the decks are the rules' own. Who will fire on whom, and who will close, are
/// guesses, so its chances are estimates. It reads nothing that is secret, and is cheap enough for the computer.
class OfficerRisk {
public:
    /// With `more`, it is the risks of any one brigade that is given so many more officers.
    OfficerRisk(const Battle& battle, const Rules& rules, Side side, int more);

    /// The chance that the brigade is spent by then.
    double chance_spent(const Brigade& brigade) const;

private:
    /// The chance of each number of markers. The last stands for any more.
    using Markers = std::array<double, 10>;
    /// The chance of each number of officers left.
    using Staffs = std::array<double, most_officers + 2>;
    /// How many units are expected at each morale level, in steps of five: with no marker, with one, and with more.
    using Levels = std::array<std::array<double, 32>, 3>;

    struct Prospect {
        Markers markers{};
        double beaten = 0;  ///< The chance that it leads a melee and loses.
    };
    /// The Status cards that may yet be drawn, by whom they make test.
    struct Cards {
        int for_marked = 0;
        int for_mauled = 0;
        int for_three = 0;
        int for_thinnest = 0;
        int picks = 0;  ///< How many units the enemy may name.
        int marked_picks = 0;
        int ends = 1;
    };
    struct Half {
        Side active = Side::first;
        PhaseId from;
        bool under_way = false;
        List<UnitId, Prospect> prospects;
        Levels levels{};
        double marked = 0;  ///< How many units are expected to have a marker.
        Cards cards;
    };
    /// Where a brigade's untested units stand among their side's.
    struct Ranking {
        std::vector<UnitId> units;
        Levels levels{};
        Levels below{};
        double share_of_thinnest = 0;  ///< Each one's chance of being named as from the thinnest staff.
        double share_of_whims = 0;     ///< And of being named on the enemy's whim.
    };
    /// One way for a Status phase to go.
    struct Draw {
        double share = 0;       ///< Of the deck.
        int all_test_from = 0;  ///< Every unit with so many markers tests.
    };

    std::span<const UnitId> members_of(const Brigade& brigade) const;
    void foresee(Half half);
    bool may_move() const;
    bool is_shaken(const Unit& unit) const;
    double exposure(const Unit& unit) const;
    void expect_fire(Half& half) const;
    void expect_melees(Half& half) const;
    void count_levels(Levels& levels, const Half& half, UnitId unit, int staff, double weight) const;
    Cards cards_to_come(const Half& half) const;
    Ranking rank(const Half& half, const Brigade& brigade, int staff) const;
    void take_tests(Staffs& staffs, const Half& half, const Ranking& ranking, int staff, Draw draw) const;
    Staffs after_status(const Staffs& before, const Half& half, const Brigade& brigade, int staff) const;

    const Battle& battle_;
    const Rules& rules_;
    Side side_;
    int more_;
    std::vector<UnitId> own_;  ///< In the order of their brigades.
    std::vector<UnitId> enemies_;
    std::vector<Half> halves_;
    std::array<int, most_officers + 2> units_by_staff_{};
};

}  // namespace adjutant::napoleonic
