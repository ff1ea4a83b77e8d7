#pragma once

#include <map>

#include "tests/support/small_book.h"

namespace adjutant::testing {

/// A battle by a small book, at its Fight phase.
class ClubTable : public Table {
public:
    explicit ClubTable(const std::string& rest, std::string_view top = {}) : Table(fought_by(small_book(rest, top))) {
        enter("next", "next");
    }
    int hits(int number) const { return counter(Owner::unit, "track.hits", (*this)[number].id.value); }
};

inline std::vector<ScoreChance> odds_of(const Scenario& scenario, const char* name, OddsQuery asked,
                                        std::vector<Stat> given = {}) {
    asked.action = name;
    asked.given = std::move(given);
    const OddsReport report = exact_odds(muster(scenario), asked);
    EXPECT_FALSE(report.estimate);
    return report.scores;
}

inline std::map<int, double> scores_of(const Scenario& scenario, const char* name, int unit, int target,
                                       std::vector<Stat> given = {}) {
    const OddsQuery asked = target == 0 ? query(OddsKind::action, {unit}) : query(OddsKind::action, {unit}, {target});
    std::map<int, double> scores;
    for (const ScoreChance& each : odds_of(scenario, name, asked, std::move(given))) scores[each.score] += each.chance;
    return scores;
}

inline void expect_scores(const std::map<int, double>& scores, int least, const std::vector<double>& ways, double all,
                          int stride = 1) {
    ASSERT_EQ(scores.size(), ways.size());
    for (const double count : ways) {
        EXPECT_NEAR(scores.at(least), count / all, 1e-12) << least;
        least += stride;
    }
}

}  // namespace adjutant::testing
