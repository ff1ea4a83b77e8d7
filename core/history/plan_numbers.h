#pragma once

#include <span>

#include "core/engine/order.h"

// A veteran's plan as a run of numbers, which is how a line gives it and how format 2 stored it.
namespace adjutant {

/// The side, and then seven numbers for each task and for each intent.
std::vector<int> plan_numbers(const Order& order);

/// Moves the tasks that follow the side in the order's numbers into its plan.
void read_plan_numbers(Order& order);

}  // namespace adjutant
