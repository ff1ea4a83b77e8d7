#pragma once

#include "core/rules/club/scene.h"

namespace adjutant::club {

/// An action's rows, with all that picks one of them worked out but for the throw.
struct RowTable {
    const BoundAction* action = nullptr;
    std::vector<std::pair<int, int>> spans;
    std::vector<Given> known;

    std::optional<std::size_t> row_of(const Thrown& thrown) const;
};

/// An action's throw with its formulas worked out: all that the dice need.
struct Throwing {
    /// Dice that need the same numbers.
    struct Volley {
        Pool pool;
        int odd = 0;  ///< The chance in percent of one more.
        std::optional<int> wound_on;
        std::optional<int> save_on;

        bool operator==(const Volley&) const = default;
    };
    /// One side's pools.
    struct Hand {
        Why why;
        std::optional<UnitId> saver;
        std::vector<Volley> volleys;
        std::vector<Adjustment> on_score;
    };

    int serial = 0;  ///< Of its rules.
    Why why;
    std::vector<Hand> hands;
    Sum sum;                                            ///< Unless there are pools.
    std::vector<std::optional<std::size_t>> line_rows;  ///< For each line of the sum.
    RowTable rows;
};

/// Throws RuleFault.
Throwing throwing_for(const Scene& scene, BookAction which);

/// The pool of one unit of the party, which may be its lead. Throws RuleFault.
Throwing::Volley volley_of(const Scene& scene, BookAction which, const Unit& thrower);

/// From each hand's hits, and what the first notes.
Thrown scored(const Throwing& throwing, Outcome own, Outcome theirs);

/// One throw, or where only the odds are wanted the first that does not simply call for another.
Thrown throw_once(Chance& chance, const Throwing& throwing);
/// Throws again for as long as that is all that a row says.
Thrown throw_to_the_end(Chance& chance, const Throwing& throwing);

struct Share {
    Thrown thrown;
    std::optional<std::size_t> row;
    double chance = 0;
};

/// The chance of each way that throw_to_the_end() can come out, lowest score first. Those that are alike in their score
/// and all that they do are one.
std::shared_ptr<const std::vector<Share>> spread_of(const Throwing& throwing);

/// Whether any throw could do more than call for another.
bool can_end(const Throwing& throwing);

/// Shows how each number of the throw came about.
void show_working(Step& step, const Scene& scene, BookAction which);

}  // namespace adjutant::club
