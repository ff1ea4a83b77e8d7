#pragma once

#include <cstddef>

/// Bounds on what a file or a correction may hold. They lie far above real use and keep all arithmetic in range.
namespace adjutant::limits {

inline constexpr std::size_t name_bytes = 1000;
inline constexpr int units = 10'000;
inline constexpr int brigades = 10'000;
inline constexpr int terrain_features = 2'000;
inline constexpr int outline_points = 1'000;
inline constexpr int unit_number = 99'999;
inline constexpr int stands = 99;
inline constexpr int figures = 999;
inline constexpr int markers = 999;
inline constexpr int reserve_points = 20'000;
inline constexpr int table_inches = 2'400;
inline constexpr int base_inches = 12;
inline constexpr int bounds = 999;
inline constexpr int script_parts = 100;
inline constexpr int goal_points = 9'999;
inline constexpr int club_cards = 10;
inline constexpr int card_copies = 20;
inline constexpr int dice = 5'000;
inline constexpr int noted_dice = 40;  ///< In a pool where a die is more than a hit or a miss.
inline constexpr int paired_dice = 300;
inline constexpr int stats = 40;
inline constexpr int stat_size = 10'000;

}  // namespace adjutant::limits
