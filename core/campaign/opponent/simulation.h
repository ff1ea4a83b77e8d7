#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/model/ids.h"

namespace adjutant::campaign {

/// Sums over campaigns that the computer played on both sides.
struct Balance {
    int campaigns = 0;
    PerSide<int> wins;
    long long score = 0;
    long long battles = 0;
    long long routs = 0;  ///< Battles whose loser was forced to withdraw.
    long long refused = 0;
    long long overrun = 0;

    int draws() const { return campaigns - wins.first - wins.second; }
    double mean(long long sum) const { return static_cast<double>(sum) / campaigns; }
};

/// Plays `count` campaigns, with seeds from `first_seed`, on every core. `progress` is told how many are done, on any
/// thread but one at a time. Throws InputError as read_theatre() does.
Balance simulate_campaigns(std::string_view toml_text, std::string_view source, std::uint64_t first_seed, int count,
                           const std::function<void(int done)>& progress = {});

}  // namespace adjutant::campaign
