#include "core/history/plan_numbers.h"

namespace adjutant {
namespace {

constexpr std::size_t numbers_a_task = 7;
/// In place of a duty, it marks the intent that goes with the task before it.
constexpr int intent_mark = duty_keys.size();

}  // namespace

std::vector<int> plan_numbers(const Order& order) {
    std::vector<int> numbers = order.numbers;
    const auto add = [&](UnitId unit, int kind, int object, int time, Pose pose) {
        numbers.insert(numbers.end(), {unit.value, kind, object, time, pose.at.x.hundredths, pose.at.y.hundredths,
                                       pose.facing.degrees()});
    };
    for (const auto& [unit, task] : order.plan) {
        add(unit, static_cast<int>(task.duty), task.ground ? task.ground->value : -1, task.presses_in, task.post);
        if (!task.intent) continue;
        const Move& move = task.intent->move;
        add(unit, intent_mark, move.target ? move.target->value : -1, task.intent->half_bound, move.to);
    }
    return numbers;
}

void read_plan_numbers(Order& order) {
    for (std::size_t at = 1; at + numbers_a_task <= order.numbers.size(); at += numbers_a_task) {
        const std::span<const int> row = std::span(order.numbers).subspan(at);
        const Pose pose{{{row[4]}, {row[5]}}, Facing(row[6])};
        if (row[1] >= 0 && row[1] < intent_mark) {
            const auto ground = row[2] < 0 ? std::nullopt : std::optional(TerrainId(row[2]));
            order.plan.push_back({UnitId(row[0]), {static_cast<Duty>(row[1]), pose, ground, row[3]}});
        } else if (row[1] == intent_mark && !order.plan.empty()) {
            const auto target = row[2] < 0 ? std::nullopt : std::optional(UnitId(row[2]));
            order.plan.back().task.intent = Intent{row[3], {}, {pose, target}};
        }
    }
    order.numbers.resize(1);
}

}  // namespace adjutant
