#include "core/play/amending/replay.h"

#include <algorithm>

#include "core/engine/overrules/overrules.h"
#include "core/history/changes.h"
#include "core/history/former_rulings.h"
#include "core/play/amending/rerun.h"
#include "core/play/lines/line.h"
#include "core/rules/catalogue.h"

namespace adjutant {
namespace {

/// Writes its line for a battle that stands at `before`, and returns where that leads. If today's rules would not do
/// what the step did, it returns nothing, and any line that the step has stays.
std::optional<Battle> write_anew(StepRecord& step, const Position& before, const Battle& after, std::uint64_t seed) {
    std::optional<Rerun> again = run_again(step, before, seed);
    if (!again) return std::nullopt;
    const auto same_losses = [](const Unit& a, const Unit& b) {
        return a.stands == b.stands && a.markers == b.markers && a.presence == b.presence;
    };
    const bool agrees = std::ranges::equal(again->attempt.battle.units, after.units, same_losses);
    if (!agrees && !step.line.empty()) return std::nullopt;
    if (step.line.empty()) step.working = again->attempt.record.working;
    // An earlier version may have ended a retreat elsewhere.
    Order& order = again->run.order;
    for (const Unit& unit : after.units) {
        if (agrees && unit.on_table() && order.action != actions::setting &&
            again->attempt.battle[unit.id].pose != unit.pose)
            order.numbers.insert(order.numbers.end(), {unit.number.value, unit.pose.at.x.hundredths,
                                                       unit.pose.at.y.hundredths, unit.pose.facing.degrees()});
    }
    if (!final_places(order, after).empty()) again->attempt = attempt(before, seed, again->run);
    step.line = write_line(order, again->attempt, before);
    return agrees ? std::optional(std::move(again->attempt.battle)) : std::nullopt;
}

/// `replayed` is the battle that the lines so far lead to. It may have noted a contact, say, that `before` has not.
void explain(StepRecord& step, const Position& before, const Position& after, Position& replayed, std::uint64_t seed) {
    if (is_amendment(step, before)) {
        step.line = remark_of(step);
        return;
    }
    std::optional<Battle> reached = write_anew(step, replayed, after.battle, seed);
    replayed = reached ? Position{*reached, after.rules} : after;
    if (!step.line.empty()) return;
    const Order order = read_order(step.order, before.battle, before.rules->declaration());
    const bool secret = order.unit && before.battle[*order.unit].hidden;
    step.line = {{write_order(order, before), secret ? std::optional(before.battle[*order.unit].side) : std::nullopt}};
}

std::vector<RuleSetting> house_rules_of(const Battle& battle, bool former) {
    const std::vector<RuleSetting> rulings = former_rulings();
    std::vector<RuleSetting> house;
    std::ranges::copy_if(battle.settings, std::back_inserter(house), [&](const RuleSetting& setting) {
        return setting.house && (std::ranges::count(rulings, setting) > 0) == former;
    });
    return house;
}

bool turns_on_former_rulings(const StepRecord& step, const Position& before, std::uint64_t seed) {
    if ((step.moves.empty() && step.events.empty()) || house_rules_of(before.battle, true).empty()) return false;
    const Run change{.order = house_rules_order(before.battle, house_rules_of(before.battle, false))};
    Position today{attempt(before, seed, change).battle};
    today.rules = make_rules(today.battle.rules, today.battle.settings);
    const std::optional<Rerun> was = run_again(step, before, seed);
    const std::optional<Rerun> now = run_again(step, today, seed);
    return was && (!now || now->attempt.battle.units != was->attempt.battle.units);
}

StepRecord setting_former_rulings(const Position& start) {
    Order order = setting_order(Setting::house_rules, {});
    order.settings = start.battle.settings;
    return {.phase = std::string(start.rules->declaration().phases[start.battle.phase].key),
            .line = {{write_setting(order, start.battle)}},
            .story = {{"The battle was begun under earlier rulings"}}};
}

}  // namespace

std::vector<StoryLine> remark_of(const StepRecord& amendment) {
    const StoryLine first = amendment.story.empty() ? StoryLine{"Amended"} : amendment.story[0];
    return {{std::string(remark_sign) + first.text, first.secret_of}};
}

bool is_amendment(const StepRecord& step, const Position& position) {
    return step.order == order_text({actions::amend}, position.rules->declaration());
}

StepRecord explained(StepRecord step, const Position& before, std::uint64_t seed) {
    Position after = before;
    go_past(after, step);
    Position replayed = before;
    explain(step, before, after, replayed, seed);
    return step;
}

std::vector<StepRecord> explained_steps(const Session& session) {
    const std::uint64_t seed = session.saved().seed;
    std::vector<StepRecord> steps(session.steps().begin(), session.steps().end());
    const Position start = session.position_at(0);
    Position position = start;
    Position replayed = start;
    bool needs_rulings = false;
    for (StepRecord& step : steps) {
        const Position before = position;
        go_past(position, step);
        needs_rulings = needs_rulings || turns_on_former_rulings(step, before, seed);
        explain(step, before, position, replayed, seed);
    }
    if (needs_rulings) steps.insert(steps.begin(), setting_former_rulings(start));
    return steps;
}

}  // namespace adjutant
