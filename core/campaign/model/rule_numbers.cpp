#include "core/campaign/model/rule_numbers.h"

#include <algorithm>

#include "core/model/resources.h"
#include "core/text/errors.h"

namespace adjutant::campaign {

RuleValues rule_values(const RuleNumbers& numbers) {
    static const RuleValues defaults = RuleValues::parse(*resource("campaigns/rules.toml"));
    RuleValues values = defaults;
    for (const auto& [key, value] : numbers) values.lay_over(std::array{RuleSetting{key, value}});
    return values;
}

RuleNumbers numbers_for_new(const RuleNumbers& house) {
    const RuleValues values = rule_values(house);
    RuleNumbers numbers;
    for (const Rule& rule : values.rules()) numbers[rule.key] = values.number(rule.key);
    // A file that gives only one of the two scores has no quarrel with our default for the other.
    if (!house.contains("end.draw")) numbers["end.draw"] = std::min(numbers["end.draw"], numbers["end.win"]);
    if (!house.contains("end.win")) numbers["end.win"] = std::max(numbers["end.draw"], numbers["end.win"]);
    return numbers;
}

RuleNumbers numbers_for_begun(RuleNumbers kept) {
    for (const char* key :
         {"withdraw.outnumbered", "battle.gives_up", "overrun.odds", "score.battle", "score.destroyed"})
        kept.try_emplace(key, 0);
    kept.try_emplace("recovery.routed", 100);
    return numbers_for_new(kept);
}

Rules rules_from(const RuleNumbers& numbers) {
    const RuleValues values = rule_values(numbers);
    if (values.number("end.draw") > values.number("end.win"))
        throw InputError("end.draw is above end.win. Lower the one or raise the other.");
    return {.sight = {values.number("sight.one"), values.number("sight.two"), values.number("sight.three")},
            .outnumbered = values.number("withdraw.outnumbered"),
            .stragglers = values.number("withdraw.stragglers"),
            .neighbour_bound = values.number("battle.neighbour_bound"),
            .gives_up = values.number("battle.gives_up"),
            .hopeless = values.number("overrun.odds"),
            .overrun_loses = values.number("overrun.loses"),
            .overrun_costs = values.number("overrun.costs"),
            .winner_recovers = values.number("recovery.winner"),
            .loser_recovers = values.number("recovery.loser"),
            .routed_recovers = std::min(values.number("recovery.routed"), values.number("recovery.loser")),
            .draw_recovers = values.number("recovery.draw"),
            .rest = values.number("recovery.rest"),
            .beaten_retires = values.number("retreat.beaten"),
            .broken_retires = values.number("retreat.broken"),
            .depot_points = values.number("score.depot"),
            .town_points = values.number("score.town"),
            .exit_points = values.number("score.exit"),
            .battle_points = values.number("score.battle"),
            .destroyed_points = values.number("score.destroyed"),
            .turns = values.number("end.turns"),
            .win = values.number("end.win"),
            .draw = values.number("end.draw")};
}

}  // namespace adjutant::campaign
