#include "core/campaign/opponent/simulation.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "core/campaign/campaign.h"

namespace adjutant::campaign {
namespace {

void add_to(Balance& balance, const State& end) {
    ++balance.campaigns;
    if (end.winner) ++balance.wins[*end.winner];
    balance.score += end.score;
    balance.battles += end.battles_fought();
    balance.routs += std::ranges::count_if(end.meetings, [](const Meeting& met) { return met.fought() && met.broke; });
    balance.refused += std::ranges::count(end.meetings, Settled::refused, &Meeting::settled);
    balance.overrun += std::ranges::count(end.meetings, Settled::overrun, &Meeting::settled);
}

}  // namespace

Balance simulate_campaigns(std::string_view toml_text, std::string_view source, std::uint64_t first_seed, int count,
                           const std::function<void(int done)>& progress) {
    Balance balance;
    std::mutex adding;
    std::atomic<int> begun = 0;
    const auto play = [&] {
        for (int next = begun++; next < count; next = begun++) {
            Campaign played(begin_campaign(toml_text, source, first_seed + static_cast<std::uint64_t>(next)));
            while (played.play_step()) continue;
            const std::scoped_lock lock(adding);
            add_to(balance, played.state());
            if (progress) progress(balance.campaigns);
        }
    };
    std::vector<std::future<void>> players(std::max(1U, std::thread::hardware_concurrency()));
    for (std::future<void>& player : players) player = std::async(std::launch::async, play);
    for (std::future<void>& player : players) player.get();
    return balance;
}

}  // namespace adjutant::campaign
