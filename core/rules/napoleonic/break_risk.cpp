#include "core/rules/napoleonic/break_risk.h"

#include <fmt/format.h>

#include <cmath>

#include "core/rules/common/describing.h"
#include "core/rules/napoleonic/officer_risk.h"
#include "core/text/sentences.h"

namespace adjutant::napoleonic {
namespace {

/// A brigade that is on the table, by one of its units.
struct Candidate {
    const Unit* unit = nullptr;
    std::optional<TerrainId> holds;
};

std::map<BrigadeId, Candidate> brigades_on_table(const Battle& battle, const std::function<bool(const Unit&)>& wanted) {
    std::map<BrigadeId, Candidate> brigades;
    for (const Unit& unit : battle.units) {
        if (!unit.brigade || !unit.on_table() || !wanted(unit)) continue;
        Candidate& candidate = brigades.try_emplace(*unit.brigade, Candidate{&unit}).first->second;
        if (!candidate.holds) candidate.holds = objective_held_by(battle, unit);
    }
    return brigades;
}

bool has_vacancy(const Rules& rules, const Brigade& brigade) {
    return brigade[officers] < rules.staff.most;
}

struct OfficerRisks {
    OfficerRisks(const Battle& battle, const Rules& rules, Side side)
        : now(battle, rules, side, 0), helped(battle, rules, side, 1) {}

    OfficerRisk now;
    OfficerRisk helped;
};

/// An officer goes where he takes most off the chance of being spent, which counts half as much again for a brigade
/// that holds an objective. A tie goes to the thinner staff, and then by the player's own priority.
Stake stake_of(const OfficerRisks& risks, const Rules& rules, const Brigade& brigade, bool holds_objective) {
    Stake stake{.risks = {risks.now.chance_spent(brigade)}};
    if (has_vacancy(rules, brigade))
        stake.risks.push_back(std::min(stake.risks[0], risks.helped.chance_spent(brigade)));
    // An estimate never claims a certainty that is still to be thrown for.
    for (double& risk : std::span(stake.risks).subspan(brigade[officers] == 0 ? 1 : 0))
        risk = std::clamp(risk, 0.001, 0.999);
    const auto saved = static_cast<int>(std::lround(stake.risks.front() * 100) - std::lround(stake.risks.back() * 100));
    stake.need = {std::max(saved, 0) * (holds_objective ? 3 : 2), -brigade[officers], -brigade.priority,
                  -brigade.id.value};
    return stake;
}

std::string reason_for(const Battle& battle, const Brigade& brigade, const Stake& stake, const Candidate& candidate) {
    const std::string holds =
        candidate.holds ? fmt::format("it holds {}, and ", place_name(terrain_name(battle, *candidate.holds))) : "";
    if (brigade[officers] == 0)
        return fmt::format("{}he brings it back into the fight, and its chance of being spent again is about {}", holds,
                           percent_text(stake.risks.back()));
    if (stake.need[0] == 0) return "no brigade is in danger yet, and none has a thinner staff";
    return fmt::format("{}he cuts its chance of being spent{} from about {} to {}", holds,
                       stake.decisive ? ", which would break the army," : "", percent_text(stake.risks.front()),
                       percent_text(stake.risks.back()));
}

}  // namespace

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    List<BrigadeId, int> units(battle.brigades.size());
    List<BrigadeId, int> staying(battle.brigades.size());
    for (const Unit& unit : battle.units) {
        if (!unit.brigade || unit.side != side) continue;
        ++units[*unit.brigade];
        if (unit.presence != Presence::gone) ++staying[*unit.brigade];
    }
    int all = 0;
    int out = 0;
    for (const Brigade& brigade : battle.brigades) {
        if (units[brigade.id] == 0) continue;
        ++all;
        if (brigade[officers] == 0 || staying[brigade.id] == 0) ++out;
    }
    return margin_by_share(battle, side, out, all, rules.end.broken_percent, "brigade");
}

const Unit* next_posting(const Battle& battle, const Rules& rules, Scope scope) {
    const std::map<BrigadeId, Candidate> candidates = brigades_on_table(battle, [&](const Unit& unit) {
        const Brigade& brigade = battle[*unit.brigade];
        return scope.includes(battle, unit) && battle[brigade.division][officers_held] > 0 &&
               has_vacancy(rules, brigade);
    });
    if (candidates.size() < 2) return candidates.empty() ? nullptr : candidates.begin()->second.unit;
    const OfficerRisks risks(battle, rules, scope.side);
    std::map<std::array<int, 4>, const Unit*> by_need;
    for (const auto& [id, candidate] : candidates)
        by_need[stake_of(risks, rules, battle[id], candidate.holds.has_value()).need] = candidate.unit;
    return by_need.rbegin()->second;
}

Triage triage_of(const Battle& battle, const Rules& rules, Side side) {
    Triage triage;
    for (const Division& division : battle.divisions) {
        if (division.side == side)
            triage.divisions[division.id] = spelled(division[officers_held], "officer") + " in reserve";
    }
    const std::map<BrigadeId, Candidate> brigades =
        brigades_on_table(battle, [side](const Unit& unit) { return unit.side == side; });
    const OfficerRisks risks(battle, rules, side);
    const bool on_the_brink = margin_of(battle, rules, side).count == 1;
    std::vector<BrigadeId> vacancies;
    for (const auto& [id, candidate] : brigades) {
        Stake& stake = triage.stakes[id] = stake_of(risks, rules, battle[id], candidate.holds.has_value());
        stake.decisive = on_the_brink && battle[id][officers] > 0;
        if (battle[id][officers] == 0) stake.note = "spent";
        if (has_vacancy(rules, battle[id])) vacancies.push_back(id);
    }
    std::ranges::sort(vacancies, std::greater(), [&](BrigadeId id) { return triage.stakes[id].need; });

    std::vector<BrigadeId> postings;
    List<DivisionId, int> served(battle.divisions.size());
    for (const BrigadeId id : vacancies) {
        const DivisionId division = battle[id].division;
        if (battle[division][officers_held] == 0 || served[division]++ > 0) continue;
        triage.stakes[id].advised = true;
        postings.push_back(id);
    }
    if (vacancies.empty()) {
        triage.advice = "Every brigade on the table has its full staff.";
        return triage;
    }
    const Brigade& first = battle[postings.empty() ? vacancies.front() : postings.front()];
    const std::string& division = battle[first.division].name;
    std::string opening = postings.empty()   ? "No officer is free to be posted. The next should go to"
                          : division.empty() ? "Post a reserve officer to"
                                             : fmt::format("Post an officer of {} to", with_article(division));
    if (!postings.empty() && side != battle.active) opening.replace(0, 1, "When the turn comes, p");
    triage.advice = fmt::format("{} {}: {}.", opening, with_article(first.name),
                                reason_for(battle, first, triage.stakes[first.id], brigades.at(first.id)));
    return triage;
}

}  // namespace adjutant::napoleonic
