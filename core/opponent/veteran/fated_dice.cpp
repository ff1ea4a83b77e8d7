#include "core/opponent/veteran/fated_dice.h"

#include <string_view>

namespace adjutant {
namespace {

/// 2^64 over the golden ratio. Its multiples are as evenly spread as any can be.
constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

std::uint64_t mixed(std::uint64_t key, int with) {
    key = (key ^ static_cast<std::uint64_t>(with)) * golden;
    return (key ^ (key >> 29U)) * golden;
}

}  // namespace

Outcome FatedDice::resolve(const Why& why, const Throw& what) {
    if (const auto certain = foregone(what)) return *certain;
    std::uint64_t key = 1;
    for (const char letter : std::string_view(why.topic.word)) key = key * 131 + static_cast<unsigned char>(letter);
    for (const int part : {start_, half_bound_of(battle_), why.topic.subject.index, static_cast<int>(why.side)})
        key = mixed(key, part);
    key = mixed(key, times_thrown_[(key >> 32U) % times_thrown_.size()]++);

    return throw_dice(what, faces_, [&](int sides) {
        key = mixed(key, 1);
        const std::uint64_t fraction = (key + golden * static_cast<std::uint64_t>(round_)) >> 32U;
        return 1 + static_cast<int>(fraction * static_cast<std::uint64_t>(sides) >> 32U);
    });
}

}  // namespace adjutant
