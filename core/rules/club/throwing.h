#pragma once

#include "core/rules/club/scene.h"

namespace adjutant::club {

/// An action's throw with its formulas worked out: all that the dice need.
struct Throwing {
    /// A run of scores that fall in one row, or in none.
    struct Band {
        int up_to = 0;
        std::optional<std::size_t> row;
    };

    Why why;
    std::optional<Pool> pool;
    std::optional<int> save_on;
    std::optional<UnitId> saver;
    Sum sum;  ///< Unless there is a pool. It has a line for each band.
    std::vector<Band> bands;

    std::size_t band_of(int score) const;
    std::optional<std::size_t> row_of(int score) const { return bands[band_of(score)].row; }
};

/// Throws RuleFault.
Throwing throwing_for(const Scene& scene, BookAction which);

int throw_for_score(Chance& chance, const Throwing& throwing);

struct Share {
    int score = 0;
    double chance = 0;
};

/// The chance of each score that can come up, lowest first.
std::shared_ptr<const std::vector<Share>> spread_of(const Throwing& throwing);

/// Shows how each number of the throw came about.
void show_working(Step& step, const Scene& scene, BookAction which);

}  // namespace adjutant::club
