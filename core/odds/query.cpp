#include "core/odds/query.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/book/book_file.h"
#include "core/engine/odds_case.h"
#include "core/engine/rule_set.h"
#include "core/odds/enumerate.h"
#include "core/text/errors.h"

namespace adjutant {
namespace {

UnitId unit_numbered(const Battle& battle, UnitNumber number) {
    const auto id = find_unit(battle, number);
    if (!id)
        throw InputError(fmt::format("There is no unit {}. The show command lists the units' numbers.", number.value));
    if (battle[*id].stands.total() == 0)
        throw InputError(fmt::format("Unit {} has no stands left. Name another.", number.value));
    return *id;
}

std::vector<UnitId> one_sides_units(const Battle& battle, std::span<const UnitNumber> numbers) {
    std::vector<UnitId> ids;
    for (const UnitNumber number : numbers) {
        const UnitId id = unit_numbered(battle, number);
        if (std::ranges::count(ids, id) != 0)
            throw InputError(fmt::format("Unit {} is named twice. Name it once.", number.value));
        if (!ids.empty() && battle[id].side != battle[ids[0]].side) {
            throw InputError(fmt::format("Units {} and {} are enemies. Put them in different lists.", numbers[0].value,
                                         number.value));
        }
        ids.push_back(id);
    }
    return ids;
}

Ground ground_named(const std::string& word) {
    if (word == "open" || word == "none") return {};
    if (word == "cover") return {TerrainKind::woods};
    if (word == "house" || word == "buildings") return {TerrainKind::town};
    if (word == "walls") return {TerrainKind::works};
    if (const auto kind = from_key<TerrainKind>(terrain_keys, word)) return {*kind};
    throw InputError(fmt::format("\"{}\" is not a kind of cover. Use open, woods, town or works.", word));
}

OddsCase case_of(const Battle& battle, const OddsQuery& query) {
    OddsCase odds{query.kind,
                  one_sides_units(battle, query.units),
                  one_sides_units(battle, query.targets),
                  query.distance,
                  {},
                  query.actions,
                  query.return_fire,
                  {},
                  {query.attacker_card, query.defender_card},
                  query.action,
                  query.given,
                  query.told};
    if (query.kind == OddsKind::action && !book::is_rule_book(battle.rules))
        throw InputError("Only a club's own rules have actions by name. Ask these for fire, melee or morale.");
    const bool has_targets = query.kind == OddsKind::action ? !query.targets.empty() : query.kind != OddsKind::morale;
    if (odds.units.empty() || (has_targets && odds.targets.empty()))
        throw InputError("A unit is missing. Name one on each side.");
    if (query.distance && *query.distance < Length{})
        throw InputError("A distance cannot be below zero. Give it in inches.");
    for (const auto& [number, points] : query.commits) odds.commits.emplace_back(unit_numbered(battle, number), points);
    if (!has_targets) return odds;

    const Unit& unit = battle[odds.units[0]];
    const Unit& target = battle[odds.targets[0]];
    if (unit.side == target.side) {
        throw InputError(fmt::format("Units {} and {} are on the same side. Name an enemy.", unit.number.value,
                                     target.number.value));
    }
    odds.ground = query.cover ? ground_named(*query.cover) : ground_of(battle, target);
    if (!odds.distance) odds.distance = mapped(battle, unit, target) ? gap(battle, unit, target) : Length{};
    return odds;
}

OddsReport report_of(OddsKind kind, const Experiment& experiment, const Distribution& results) {
    OddsReport report{.level = experiment.level, .estimate = results.estimate};
    if (kind == OddsKind::fire) {
        report.hits = results.chance;
        for (int count = 0; experiment.result && count < count_of(report.hits); ++count)
            report.counted.push_back(experiment.result(count).second);
    } else if (kind == OddsKind::action) {
        for (int place = 0; place < count_of(results.chance); ++place) {
            auto [score, result] = experiment.result(place);
            if (results.of(place) > 0) report.scores.push_back({score, results.of(place), std::move(result)});
        }
        std::ranges::sort(report.scores, {}, [](const ScoreChance& each) { return std::tie(each.score, each.result); });
    } else if (kind == OddsKind::morale) {
        report.passes = results.of(1);
    } else {
        report.attacker_wins = results.of(static_cast<int>(Winner::attacker));
        report.defender_wins = results.of(static_cast<int>(Winner::defender));
    }
    if (experiment.points) {
        report.attacker_points = experiment.points->first;
        report.defender_points = experiment.points->second;
    }
    return report;
}

}  // namespace

OddsReport exact_odds(const Position& position, const OddsQuery& query) {
    const Experiment experiment = position.rules->experiment(position.battle, case_of(position.battle, query));
    OddsReport report = report_of(query.kind, experiment, enumerate(experiment.trial, query.budget));
    if (book::is_rule_book(position.battle.rules)) report.level = static_cast<int>(std::lround(report.passes * 100));
    return report;
}

OddsReport tried_odds(const Position& position, const OddsQuery& query, int trials, std::uint64_t seed) {
    if (trials < 1) throw InputError("The number of trials must be 1 or more.");
    const Experiment experiment = position.rules->experiment(position.battle, case_of(position.battle, query));
    OddsReport report = report_of(query.kind, experiment, sample(experiment.trial, trials, seed));
    // Results that never came up are listed too, so that the two lists line up.
    if (query.kind == OddsKind::fire) {
        OddsReport exact = exact_odds(position, query);
        report.hits.resize(std::max(report.hits.size(), exact.hits.size()));
        if (exact.counted.size() > report.counted.size()) report.counted = std::move(exact.counted);
    }
    if (query.kind == OddsKind::morale) report.level = exact_odds(position, query).level;
    return report;
}

}  // namespace adjutant
