#include "core/report/prose.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/text/sentences.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

template <class T>
void add_once(std::vector<T>& all, const T& one) {
    if (std::ranges::count(all, one) == 0) all.push_back(one);
}

template <class Visit>
void each_event(std::span<const BattleEvent* const> incidents, Visit visit) {
    for (const BattleEvent* incident : incidents) {
        for (const Event& event : incident->events) visit(event);
    }
}

/// "the Union First and Second Brigades" for "the Union First Brigade" and "the Union Second Brigade".
std::vector<std::string> brigades_together(std::vector<std::string> names) {
    constexpr std::string_view ending = " Brigade";
    const auto is_plain = [&](const std::string& name) {
        return name.starts_with("the ") && name.ends_with(ending) && name.size() > 12;
    };
    const auto plain = std::ranges::stable_partition(names, std::not_fn(is_plain));
    if (plain.size() < 2) return names;
    std::string opening = plain.front().substr(0, plain.front().find(' ', 4) + 1);
    const auto shares_it = [&](const std::string& name) {
        return name.starts_with(opening) && name.size() > opening.size() + ending.size();
    };
    if (!std::ranges::all_of(plain, shares_it)) opening = "the ";
    std::vector<std::string> parts;
    for (const std::string& name : plain)
        parts.push_back(name.substr(opening.size(), name.size() - opening.size() - ending.size()));
    names.erase(plain.begin(), plain.end());
    names.push_back(opening + in_series(parts) + " Brigades");
    return names;
}

std::vector<BrigadeId> brigades_that_left(std::span<const BattleEvent* const> incidents) {
    std::vector<BrigadeId> left;
    for (const BattleEvent* incident : incidents) {
        for (const BrigadeId id : incident->left) add_once(left, id);
    }
    return left;
}

}  // namespace

Toll::Toll(std::span<const BattleEvent* const> incidents) {
    // A commander's points outweigh a stand.
    for (const auto& [kind, name] : {std::pair{"officer", "staff officer"},
                                     {"efficiency", "Efficiency Point"},
                                     {"stand_to_zone", "stand"},
                                     {"stand_lost", "stand"}}) {
        each_event(incidents, [&, counted_kind = kind](const Event& event) {
            if (event.kind != counted_kind || event.change >= 0 || event.cause == "no units left") return;
            sides[event.side] -= event.change;
            brigades[{event.side, event.brigade}] -= event.change;
        });
        noun = name;
        if (!brigades.empty()) return;
    }
}

std::string paragraph_of(std::vector<std::string> sentences) {
    for (std::string& sentence : sentences) {
        // A name with an aside brings its own comma, which may meet another, or the stop.
        if (const std::size_t doubled = sentence.find(",,"); doubled != std::string::npos) sentence.erase(doubled, 1);
        if (sentence.ends_with(',')) sentence.pop_back();
        sentence = as_sentence(sentence);
    }
    return joined(sentences, " ");
}

Prose::Prose(const Battle& battle, const Declaration& rules) : battle_(battle), rules_(rules) {
    for (const Unit& each : battle.units) {
        numbered_[each.number] = each.id;
        if (each.hidden) continue;
        names_[each.side].insert(each.name);
        if (each.brigade) names_[each.side].insert(battle[*each.brigade].name);
    }
}

std::string Prose::side(Side whose) const {
    return side_subject(battle_[whose].name);
}

std::string Prose::told_apart(const std::string& name, Side whose) const {
    if (!names_[enemy_of(whose)].contains(name)) return with_article(name);
    const std::string& army = battle_[whose].name;
    return side(whose) == army || name.starts_with("The ") ? with_article(name) + " of " + side(whose)
                                                           : with_article(army + ' ' + name);
}

std::string Prose::unit(UnitId id) const {
    return told_apart(battle_[id].name, battle_[id].side);
}

std::string Prose::brigade(BrigadeId id) const {
    return told_apart(battle_[id].name, battle_[id].side);
}

std::string Prose::introduce(BrigadeId id) {
    const Brigade& own = battle_[id];
    const std::string& general = battle_[own.division].commander;
    const std::string& commander = own.commander.empty() ? general : own.commander;
    const bool plain = with_article(own.name) == "the " + own.name;
    if (!brigades_named_.insert(id).second || commander.empty() || !plain ||
        !commanders_named_.insert(commander).second)
        return brigade(id);
    return commander + "'s " + own.name;
}

std::string Prose::some_of(std::vector<std::string> names, std::string_view noun) const {
    constexpr int most_named = 3;
    const int more = count_of(names) - most_named;
    if (more > 1) names.resize(most_named);
    const std::size_t apart = names.size();
    names = brigades_together(std::move(names));
    if (more > 1) names.push_back(spelled(more, "other " + std::string(noun)));
    // A series within a series would be a muddle.
    if (names.size() == 2 && names.size() < apart + (more > 1 ? 1 : 0)) return names[0] + ", with " + names[1] + ',';
    return in_series(std::move(names));
}

std::string Prose::command_of(UnitId id) {
    return battle_[id].brigade ? introduce(*battle_[id].brigade) : unit(id);
}

std::string Prose::fire(std::span<const BattleEvent* const> incidents) {
    PerSide<std::vector<UnitId>> engaged;
    PerSide<int> volleys;
    PerSide<int> hits;
    std::vector<const BattleEvent*> fired;
    for (const BattleEvent* incident : incidents) {
        if (incident->kind != BattleEvent::Kind::volley) continue;
        fired.push_back(incident);
        ++volleys[incident->side];
        hits[incident->side] += incident->hits;
        for (const UnitId id : {*incident->unit, *incident->target}) add_once(engaged[battle_[id].side], id);
    }
    if (fired.empty()) return {};
    const Toll toll(fired);
    const PerSide<int> harm{hits.first + toll.sides.second, hits.second + toll.sides.first};
    const Side better =
        std::pair(harm.first, volleys.first) >= std::pair(harm.second, volleys.second) ? Side::first : Side::second;
    const Side worse = enemy_of(better);
    if (harm[better] == 0 && fired.size() < incidents.size()) return {};
    const auto commands = [&](Side whose) {
        if (engaged[whose].size() == 1) return unit(engaged[whose].front());
        std::vector<UnitId> firsts;
        std::set<std::optional<BrigadeId>> seen;
        for (const UnitId id : engaged[whose]) {
            if (seen.insert(battle_[id].brigade).second || !battle_[id].brigade) firsts.push_back(id);
        }
        if (firsts.size() > 2) return side(whose);
        std::ranges::sort(firsts);
        std::vector<std::string> names{command_of(firsts.front())};
        if (firsts.size() > 1) names.push_back(command_of(firsts.back()));
        return some_of(std::move(names), "command");
    };
    const std::string one = commands(better);
    const std::string other = commands(worse);
    if (fired.size() == 1 && fired.front()->from_hiding)
        return fmt::format("{} opened fire from hiding on {}", one, other);
    std::map<BrigadeId, int> struck;
    for (const BattleEvent* incident : fired) {
        if (incident->side == better && battle_[*incident->target].brigade)
            struck[*battle_[*incident->target].brigade] += incident->hits + 1;
    }
    const auto worst = std::ranges::max_element(struck, {}, &std::pair<const BrigadeId, int>::second);
    const std::string brunt =
        other == side(worse) && worst != struck.end() && harm[better] > 0
            ? "; " + introduce(worst->first) +
                  std::array{" bore the brunt", " suffered most",
                             " took the worst of it"}[static_cast<std::size_t>(fired.front()->bound) % 3]
            : "";
    if (volleys[worse] == 0 && harm[worse] == 0) {
        return fmt::format("{} {} {}{}{}", one, volleys[better] > 2 ? "kept up a steady fire on" : "fired on", other,
                           harm[better] == 0  ? ", to little effect"
                           : hits[better] > 0 ? ", for " + spelled(hits[better], "hit")
                                              : "",
                           brunt);
    }
    if (harm[better] * 2 <= harm[worse] * 3) return fmt::format("{} traded fire with {}", one, other);
    const std::string tally =
        hits[worse] > 0 ? fmt::format(", by {} to {}", spelled(hits[better], "hit"), spelled(hits[worse])) : "";
    return other == side(worse) ? fmt::format("{} had the better of the shooting{}{}", one, tally, brunt)
                                : fmt::format("{} outshot {}{}", one, other, tally);
}

std::string Prose::melee(const BattleEvent& incident) {
    const Unit& attacker = battle_[*incident.unit];
    const bool horse = rules_.type(attacker.type)->symbol == Symbol::horse;
    const bool unknown = attacker.brigade && !brigades_named_.contains(*attacker.brigade);
    const std::string who = unit(attacker.id) + (unknown ? ", of " + introduce(*attacker.brigade) + ',' : "");
    const std::string whom = unit(*incident.target);
    const std::string odds =
        incident.winners_chance < 0.3
            ? fmt::format(", despite odds of {:.0f} to 1", 1 / std::max(incident.winners_chance, 0.01) - 1)
            : "";
    using Ways = std::array<const char*, 3>;
    constexpr Ways wins{"{0} {2} {1} and won the ground{3}", "{0} fell on {1} and drove them back{3}",
                        "{0} closed with {1} and had the best of it{3}"};
    constexpr Ways losses{"{0} {2} {1}, who threw them back{3}", "{0} went in against {1}, who stood firm{3}",
                          "{0} {2} {1}, who beat them off{3}"};
    constexpr Ways storms{"{0} stormed {4} and drove out {1}{3}", "{0} broke into {4} and threw out {1}{3}",
                          "{0} forced {1} out of {4}{3}"};
    constexpr Ways stands{"{0} tried to storm {4}, but {1} held on{3}", "{0} could not shift {1} from {4}{3}",
                          "{1} held {4} against {0}{3}"};
    const Ways& ways = incident.defences ? (incident.won ? storms : stands) : (incident.won ? wins : losses);
    const std::size_t turn =
        (melees_told_++ + (incident.defences ? 0 : static_cast<std::size_t>(incident.bound))) % ways.size();
    return fmt::format(fmt::runtime(ways[turn]), who, whom, horse ? "charged" : "attacked", odds,
                       incident.defences == TerrainKind::works ? "the works" : "the buildings");
}

std::string Prose::failed_tests(std::span<const BattleEvent* const> incidents) const {
    std::vector<std::string> shaken;
    for (const BattleEvent* incident : incidents) {
        if (incident->wavered) add_once(shaken, unit(*incident->unit));
    }
    if (shaken.empty()) return {};
    const Event* only =
        incidents.size() == 1 && !incidents.front()->events.empty() ? &incidents.front()->events.front() : nullptr;
    return some_of(shaken, "unit") +
           (incidents.front()->bound % 2 == 0 ? " lost heart and fell back" : " wavered and gave ground") +
           (only != nullptr && !only->thrown.empty()
                ? fmt::format(", on a throw of {} against a morale of {}", only->thrown, only->needed)
                : "");
}

std::string Prose::cost(std::span<const BattleEvent* const> incidents) {
    constexpr std::size_t most_named = 3;
    const Toll toll(incidents);
    std::vector<std::pair<std::string, int>> shares;
    for (const auto& [command, loss] : toll.brigades) {
        if (!command.second || toll.brigades.size() > most_named) break;
        shares.emplace_back(brigade(*command.second), loss);
    }
    if (shares.size() < toll.brigades.size()) {
        shares.clear();
        for (const Side whose : both_sides) {
            if (toll.sides[whose] > 0) shares.emplace_back(side(whose), toll.sides[whose]);
        }
    }
    std::ranges::stable_sort(shares, std::greater(), &std::pair<std::string, int>::second);
    std::vector<std::string> parts;
    if (shares.size() > 1 && shares.front().second == shares.back().second) {
        for (const auto& [name, loss] : shares) parts.push_back(name);
        return in_series(parts) + " each lost " + spelled(shares.front().second, toll.noun);
    }
    for (const auto& [name, loss] : shares)
        parts.push_back(parts.empty() ? name + " lost " + spelled(loss, toll.noun) : name + ' ' + spelled(loss));
    if (parts.size() == 2) parts.front() += ',';
    return in_series(std::move(parts));
}

std::vector<std::string> Prose::ruin(std::span<const BattleEvent* const> incidents) {
    const std::vector<BrigadeId> left = brigades_that_left(incidents);
    std::vector<std::string> spent;
    for (const BattleEvent* incident : incidents) {
        for (const BrigadeId id : incident->spent) {
            if (std::ranges::count(left, id) == 0) add_once(spent, brigade(id));
        }
    }
    std::vector<std::string> lost;
    each_event(incidents, [&](const Event& event) {
        if (event.kind == "unit_gone" && event.unit && numbered_.contains(*event.unit) &&
            std::ranges::count(left, event.brigade) == 0)
            add_once(lost, unit(numbered_[*event.unit]));
    });
    std::vector<std::string> sentences{spent.empty() ? "" : "that left " + in_series(spent) + " spent"};
    if (!lost.empty()) sentences.push_back("it was the end of " + some_of(lost, "unit"));
    return sentences;
}

std::string Prose::departures(std::span<const BattleEvent* const> incidents) {
    const std::vector<BrigadeId> left = brigades_that_left(incidents);
    std::vector<std::string> sentences;
    for (const Side whose : both_sides) {
        std::vector<std::string> routed;
        for (const BrigadeId id : left) {
            if (battle_[id].side == whose) routed.push_back(introduce(id));
        }
        if (routed.empty()) continue;
        const std::string names = some_of(routed, rules_.brigade_word);
        sentences.push_back(sentences.empty() ? names + " quit the field" : "so, on the other side, did " + names);
    }
    return paragraph_of(std::move(sentences));
}

std::string Prose::fighting(std::span<const BattleEvent* const> incidents) {
    constexpr int most_told = 3;
    std::vector<std::string> sentences{fire(incidents)};
    std::vector<const BattleEvent*> melees;
    for (const BattleEvent* incident : incidents) {
        if (incident->kind == BattleEvent::Kind::melee) melees.push_back(incident);
    }
    // The storms and the upsets are told, and the rest are counted.
    std::ranges::stable_sort(melees, {}, [](const BattleEvent* incident) {
        return std::pair(!(incident->defences && incident->won), incident->winners_chance >= 0.3);
    });
    const auto told = melees.begin() + (count_of(melees) > most_told + 1 ? most_told : count_of(melees));
    std::ranges::sort(melees.begin(), told, {}, &BattleEvent::step);
    for (auto incident = melees.begin(); incident != told; ++incident) sentences.push_back(melee(**incident));
    if (const auto more = static_cast<int>(melees.end() - told); more > 0) {
        const auto firsts = static_cast<int>(std::count_if(told, melees.end(), [](const BattleEvent* incident) {
            return incident->won == (incident->side == Side::first);
        }));
        const int most = std::max(firsts, more - firsts);
        const std::string better = side(most == firsts ? Side::first : Side::second);
        sentences.push_back(most * 2 == more
                                ? "the two sides shared " + spelled(more, "more melee")
                                : fmt::format("{} won {}{}", better, most < more ? spelled(most) + " of " : "",
                                              spelled(more, "more melee")));
    }
    sentences.push_back(failed_tests(incidents));
    each_event(incidents, [&](const Event& event) {
        if (event.cause == "victory points" && event.unit)
            sentences.push_back(fmt::format("{} spent victory points to strike {}", side(enemy_of(event.side)),
                                            unit(numbered_[*event.unit])));
    });
    sentences.push_back(cost(incidents));
    for (std::string& sentence : ruin(incidents)) sentences.push_back(std::move(sentence));
    std::erase(sentences, "");
    if (const std::string& where = incidents.front()->place.where; !sentences.empty() && !where.empty())
        sentences.front() = where + ", " + sentences.front();
    for (const BattleEvent* incident : incidents) {
        if (incident->kind != BattleEvent::Kind::capture) continue;
        const std::string captor = incident->unit ? command_of(*incident->unit) : side(incident->side);
        const bool whose_is_plain = !incident->unit || captor.find(battle_[incident->side].name) != std::string::npos;
        sentences.push_back(fmt::format("{} {} {}{}", captor, incident->again ? "retook" : "took", incident->place.name,
                                        whose_is_plain ? "" : " for " + side(incident->side)));
    }
    return paragraph_of(std::move(sentences));
}

std::string Prose::recovery(std::span<const BattleEvent* const> incidents) {
    std::vector<std::string> sentences;
    for (const Side whose : both_sides) {
        std::vector<std::string> joined_by;
        std::vector<std::string> steadied;
        std::string rider;
        int officers = 0;
        int returned = 0;
        int died = 0;
        each_event(incidents, [&](const Event& event) {
            if (event.side != whose) return;
            if (event.kind == "officer" && event.cause == "replacement" && event.brigade) {
                add_once(joined_by, with_article(battle_[*event.brigade].name));
                ++officers;
            }
            if (event.kind == "stand_returned") returned += event.change;
            if (event.kind == stand_died) died -= event.change;
            if (event.cause != "marker removed" || !event.unit || !numbered_.contains(*event.unit)) return;
            const Unit& regiment = battle_[numbered_[*event.unit]];
            add_once(steadied, with_article(regiment.name));
            rider = battle_[division_of(battle_, regiment)].commander;
        });
        std::vector<std::string> clauses;
        if (officers > 0)
            clauses.push_back(fmt::format("posted {} to {}", spelled(officers, "reserve officer"),
                                          some_of(joined_by, rules_.brigade_word)));
        if (returned > 0)
            clauses.push_back(fmt::format("got {} back from the {}", spelled(returned, "stand"), rules_.zone));
        if (died > 0)
            clauses.push_back(fmt::format("lost {} in trying to rally", spelled(died, returned > 0 ? "" : "stand")));
        if (!clauses.empty()) sentences.push_back(side(whose) + ' ' + in_series(clauses));
        if (!steadied.empty())
            sentences.push_back(fmt::format("{} rode along the line and steadied {}",
                                            rider.empty() ? "the commander of " + side(whose) : rider,
                                            some_of(steadied, "regiment")));
    }
    return paragraph_of(std::move(sentences));
}

}  // namespace adjutant
