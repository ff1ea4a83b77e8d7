#pragma once

#include <array>
#include <cstddef>

namespace adjutant {

/// How many a rule set may keep on each kind of owner.
inline constexpr std::size_t counter_slots = 24;

/// Names one of the numbers that a rule set keeps on every `Owner`. The set declares what each means.
template <class Owner>
struct Counter {
    std::size_t slot = 0;
};

template <class Owner>
struct Counters {
    std::array<int, counter_slots> slots{};

    int& operator[](Counter<Owner> counter) { return slots[counter.slot]; }
    int operator[](Counter<Owner> counter) const { return slots[counter.slot]; }
    bool operator==(const Counters&) const = default;
};

}  // namespace adjutant
