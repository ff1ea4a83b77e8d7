#include "core/book/chains.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "core/text/wording.h"

namespace adjutant::book {
namespace {

/// The links are the actions, and then each track's being full and its being empty.
class Chains {
public:
    explicit Chains(const BoundBook& bound) : bound_(bound), next_(bound.actions.size() + 2 * bound.tracks.size()) {
        for (std::size_t action = 0; action < bound.actions.size(); ++action) {
            for (const BoundRow& row : bound.actions[action].rows) {
                row.each_consequence([&](const BoundConsequence& each) {
                    join(action, each.unit);
                    join(action, each.target);
                });
            }
        }
        for (std::size_t track = 0; track < bound.tracks.size(); ++track) {
            join(end_of(track, true), bound.tracks[track].full);
            join(end_of(track, false), bound.tracks[track].empty);
        }
        // An end of a track cannot be reached twice unless what it sets off moves the track back, nor for ever if it
        // costs a stand each time.
        std::vector<std::size_t> spent;
        for (std::size_t track = 0; track < bound.tracks.size(); ++track) {
            for (const bool full : {true, false}) {
                if (way(end_of(track, full), end_of(track, !full)).empty() ||
                    wears_out(full ? bound.tracks[track].full : bound.tracks[track].empty))
                    spent.push_back(end_of(track, full));
            }
        }
        for (const std::size_t link : spent) next_[link].clear();
    }

    std::vector<Problem> problems() const {
        std::vector<Problem> found;
        std::vector<bool> told(next_.size());
        for (std::size_t link = 0; link < next_.size(); ++link) {
            const std::vector<std::size_t> ring = told[link] ? std::vector<std::size_t>() : way(link, link);
            if (ring.empty()) continue;
            std::vector<std::string> names{name_of(link)};
            for (const std::size_t each : ring) {
                told[each] = true;
                names.push_back(name_of(each));
            }
            found.push_back({is_action(link) ? Place{Part::action, link, "result"} : Place{Part::track, track_of(link)},
                             fmt::format("This chain could go on for ever: {}. Take one \"then\" out of it.",
                                         joined(names, ", then "))});
        }
        return found;
    }

private:
    bool is_action(std::size_t link) const { return link < bound_.actions.size(); }
    std::size_t track_of(std::size_t link) const { return (link - bound_.actions.size()) / 2; }
    std::size_t end_of(std::size_t track, bool full) const {
        return bound_.actions.size() + 2 * track + (full ? 0 : 1);
    }

    std::string name_of(std::size_t link) const {
        if (is_action(link)) return bound_.book.actions[link].name;
        return bound_.tracks[track_of(link)].label + (link == end_of(track_of(link), true) ? " full" : " empty");
    }

    static bool wears_out(const BoundEffects& effects) {
        return effects.leaves || std::ranges::any_of(effects.amounts, [](const BoundAmount& amount) {
                   const int count = amount.formula.constant().value_or(0);
                   return (amount.does == Does::stands && count < 0) || (amount.does == Does::to_zone && count > 0);
               });
    }

    void join(std::size_t link, const BoundEffects& effects) {
        if (effects.then) next_[link].push_back(*effects.then);
        if (wears_out(effects)) return;
        for (const BoundAmount& amount : effects.amounts) {
            if (amount.does != Does::track) continue;
            const std::optional<int> count = amount.formula.constant();
            if (count.value_or(1) > 0) next_[link].push_back(end_of(amount.track, true));
            if (count.value_or(-1) < 0) next_[link].push_back(end_of(amount.track, false));
        }
    }

    /// The links after `from` on the shortest way to `to`, or none.
    std::vector<std::size_t> way(std::size_t from, std::size_t to) const {
        std::map<std::size_t, std::size_t> reached_from;
        for (std::deque<std::size_t> open{from}; !open.empty() && !reached_from.contains(to); open.pop_front()) {
            for (const std::size_t link : next_[open.front()]) {
                if (reached_from.emplace(link, open.front()).second) open.push_back(link);
            }
        }
        if (!reached_from.contains(to)) return {};
        std::vector<std::size_t> links{to};
        while (reached_from[links.back()] != from) links.push_back(reached_from[links.back()]);
        std::ranges::reverse(links);
        return links;
    }

    const BoundBook& bound_;
    std::vector<std::vector<std::size_t>> next_;
};

}  // namespace

std::vector<Problem> endless_chains(const BoundBook& bound) {
    return Chains(bound).problems();
}

}  // namespace adjutant::book
