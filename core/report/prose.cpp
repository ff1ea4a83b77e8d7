#include "core/report/prose.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text/sentences.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// Without repeats, in the order in which they first come.
template <class T>
std::vector<T> each_once(std::span<const T> all) {
    std::vector<T> distinct;
    std::set<T> seen;
    std::ranges::copy_if(all, std::back_inserter(distinct), [&](const T& one) { return seen.insert(one).second; });
    return distinct;
}

BattleEvent as_one(std::span<const BattleEvent> all) {
    BattleEvent whole = all.front();
    for (const BattleEvent& later : all.subspan(1)) whole.absorb(later);
    return whole;
}

}  // namespace

std::string loss_in_words(const Loss& loss) {
    std::vector<std::string> parts;
    for (const auto& [count, noun] :
         {std::pair{loss.officers, "staff officer"}, {loss.points, "Efficiency Point"}, {loss.stands, "stand"}}) {
        if (count > 0) parts.push_back(spelled(count, noun));
    }
    return in_series(std::move(parts));
}

std::string paragraph_of(std::vector<std::string> sentences) {
    for (std::string& sentence : sentences) {
        // A name with an aside brings its own comma, which may meet another, or the stop.
        for (const char* clash : {",,", ",;"}) {
            for (std::size_t at = 0; (at = sentence.find(clash, at)) != std::string::npos;) sentence.erase(at, 1);
        }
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
    const std::string& commander = own.commander.empty() ? battle_[own.division].commander : own.commander;
    const bool plain = with_article(own.name) == "the " + own.name;
    if (commander.empty() || !plain || !commanders_named_.insert(commander).second) return brigade(id);
    return commander + "'s " + own.name;
}

std::string Prose::some_of(std::vector<std::string> names, std::string_view noun) const {
    constexpr int most_named = 3;
    const int more = count_of(names) - most_named;
    if (more > 1) names.resize(most_named);
    if (more > 1) names.push_back(spelled(more, "other " + std::string(noun)));
    return in_series(std::move(names));
}

std::string Prose::units(std::span<const UnitId> ids) const {
    std::vector<std::string> names;
    for (const UnitId id : each_once(ids)) names.push_back(unit(id));
    return some_of(std::move(names), "unit");
}

std::string Prose::brigades(std::span<const BrigadeId> ids) {
    std::vector<std::string> names;
    for (const BrigadeId id : each_once(ids)) names.push_back(introduce(id));
    return some_of(std::move(names), rules_.brigade_word);
}

std::string Prose::troops(std::span<const UnitId> ids) {
    const std::vector<UnitId> all = each_once(ids);
    if (all.size() <= 2) return units(all);
    const Unit& first = battle_[all.front()];
    const bool together = std::ranges::all_of(all, [&](UnitId id) { return battle_[id].brigade == first.brigade; });
    return spelled(count_of(all), "unit") + " of " +
           (together && first.brigade ? introduce(*first.brigade) : side(first.side));
}

std::string Prose::scene(const Landmark& place) {
    return std::exchange(scene_, place.where) == place.where || place.where.empty() ? "" : place.where + ", ";
}

std::string Prose::in_turn(std::span<const char* const> ways) {
    return ways[turns_[ways.front()]++ % ways.size()];
}

std::string Prose::cost(const BattleEvent& facts) const {
    constexpr std::size_t most_named = 3;
    std::map<std::pair<Side, std::optional<BrigadeId>>, Loss> commands;
    PerSide<Loss> sides;
    for (const Event& event : facts.events) {
        commands[{event.side, event.brigade}].take(event);
        sides[event.side].take(event);
    }
    std::erase_if(commands, [](const auto& each) { return !each.second.any(); });
    std::vector<std::pair<std::string, Loss>> shares;
    for (const auto& [command, loss] : commands) {
        if (command.second && commands.size() <= most_named) shares.emplace_back(brigade(*command.second), loss);
    }
    if (shares.size() < commands.size()) {
        shares = {{side(Side::first), sides.first}, {side(Side::second), sides.second}};
        std::erase_if(shares, [](const auto& each) { return !each.second.any(); });
    }
    const auto has = [&](const char* kind) { return std::ranges::count(facts.events, kind, &Event::kind) > 0; };
    const std::string zone = has("stand_to_zone") && !has("stand_lost") ? " to the " + std::string(rules_.zone) : "";
    std::string text;
    for (const auto& [name, loss] : shares) {
        const char* link = &name == &shares.back().first ? ", and " : ", ";
        const bool elided = !text.empty() && loss == Loss{loss.officers} && shares[0].second.officers > 0;
        const std::string words = elided ? spelled(loss.officers) : loss_in_words(loss);
        text +=
            text.empty() ? fmt::format("{} lost {}{}", name, words, zone) : fmt::format("{}{} {}", link, name, words);
    }
    return text;
}

std::string Prose::with_ruin(std::vector<std::string> sentences, const BattleEvent& facts) {
    const auto has_left = [&](std::optional<BrigadeId> id) { return std::ranges::count(facts.left, id) > 0; };
    if (!facts.spent.empty()) sentences.push_back("that left " + brigades(facts.spent) + " spent");
    if (!facts.emptied.empty()) sentences.push_back(units(facts.emptied) + " had no stand left on the table");
    std::vector<UnitId> lost;
    std::ranges::copy_if(facts.gone, std::back_inserter(lost),
                         [&](UnitId id) { return !has_left(battle_[id].brigade); });
    const bool fled = std::ranges::any_of(facts.events, [](const Event& event) {
        return event.kind == "unit_gone" && !event.cause.starts_with("is ") && event.cause != "loses its guns";
    });
    static constexpr std::array ends{"that was the end of {}", "that finished {}", "nothing remained of {}"};
    static constexpr std::array flights{"the battle saw no more of {}", "{} took no further part",
                                        "{} went from the field"};
    const bool failed_alone = facts.kind == BattleEvent::Kind::failed_test && lost == facts.units[facts.side] &&
                              facts.units[enemy_of(facts.side)].empty() && cost(facts).empty();
    if (failed_alone && fled) {
        sentences.front() += ", and left the field";
    } else if (!lost.empty()) {
        sentences.push_back(fmt::format(fmt::runtime(in_turn(fled ? flights : ends)), units(lost)));
    }
    if (!facts.left.empty()) {
        const char* link = battle_[facts.left.front()].side == facts.winner ? "even so" : "with that";
        sentences.push_back(fmt::format("{}, the last of {} left the field", link, brigades(facts.left)));
    }
    return paragraph_of(std::move(sentences));
}

std::string Prose::volley(const BattleEvent& facts) {
    const Side enemy = enemy_of(facts.side);
    const std::string firers = troops(facts.units[facts.side]) + (facts.from_hiding ? ", from hiding," : "");
    const std::string targets = troops(facts.units[enemy]);
    PerSide<Loss> losses;
    for (const Event& event : facts.events) losses[event.side].take(event);
    const Loss& loss = losses[enemy];
    static constexpr std::array scores{"{0} scored {2} on {1}", "{0} fired on {1}, for {2}", "{1} took {2} from {0}"};
    std::string text;
    if (const int hits = facts.hits[facts.side]; hits > 0) {
        text = fmt::format(fmt::runtime(in_turn(scores)), firers, targets, spelled(hits, "hit"));
        if (loss.any()) text += ", which removed " + loss_in_words(loss);
    } else if (loss.stands > 0 && std::ranges::count(facts.events, "stand_lost", &Event::kind) == 0) {
        text = fmt::format("fire from {} on {} sent {} to the {}", firers, targets, loss_in_words(loss), rules_.zone);
    } else {
        text = fmt::format("fire from {} told on {}{}", firers, targets,
                           loss.any() ? ", at a cost of " + loss_in_words(loss) : "");
    }
    return losses[facts.side].any() ? text + ", though the firers lost " + loss_in_words(losses[facts.side]) : text;
}

std::string Prose::fire(std::span<const BattleEvent> volleys) {
    std::vector<std::string> clauses;
    for (const BattleEvent& facts : volleys) {
        const std::string where = scene(facts.place);
        clauses.push_back(where + volley(facts));
    }
    const BattleEvent all = as_one(volleys);
    return with_ruin({joined(clauses, "; "), all.driven.empty() ? "" : units(all.driven) + " fell back"}, all);
}

std::string Prose::idle_fire(std::span<const BattleEvent> volleys) {
    static constexpr std::array ways{"to no effect", "and did no harm", "in vain"};
    const BattleEvent all = as_one(volleys);
    const std::string firers = troops(all.units[all.side]);
    const bool one_sided = std::ranges::count(volleys, all.side, &BattleEvent::side) == std::ssize(volleys);
    return as_sentence((one_sided ? firers + " fired " : "both sides fired ") + in_turn(ways));
}

std::vector<std::string> Prose::melee_numbers(const BattleEvent& facts) const {
    std::vector<std::string> sentences;
    std::optional<Side> subject;
    for (const auto& [counts, pattern, noun] : {std::tuple{facts.reserves, "committed {} against {}", "reserve point"},
                                                {facts.hits, "scored {} to {}", "hit"}}) {
        const Side more = counts[facts.side] >= counts[enemy_of(facts.side)] ? facts.side : enemy_of(facts.side);
        const int fewer = counts[enemy_of(more)];
        if (counts[more] == 0) continue;
        const std::string deed =
            fmt::format(fmt::runtime(pattern), spelled(counts[more], noun), fewer > 0 ? spelled(fewer) : "none");
        if (std::exchange(subject, more) == more) {
            sentences.back() += ", and " + deed;
        } else {
            sentences.push_back(side(more) + ' ' + deed);
        }
    }
    return sentences;
}

std::string Prose::melee(const BattleEvent& facts, bool great) {
    const Side defender = enemy_of(facts.side);
    const auto party = [&](Side whose) {
        std::vector<std::string> others;
        for (const UnitId id : std::span(facts.units[whose]).subspan(1)) others.push_back(unit(id));
        return unit(facts.lead(whose)) + (others.empty() ? "" : ", supported by " + in_series(others) + ',');
    };
    const bool won = facts.winner == facts.side;
    const std::string where = facts.defences == facts.place.name ? scene({}) : scene(facts.place);
    const std::string within = facts.defences.empty() ? "" : " in " + facts.defences;
    std::vector<std::string> sentences = melee_numbers(facts);
    if (!great || (sentences.empty() && !facts.stormed() && !facts.is_upset())) {
        static constexpr std::array wins{"{0} beat {1}{2}", "{0} got the better of {1}{2}",
                                         "{0} closed with {1}{2} and won", "{0} overcame {1}{2}"};
        static constexpr std::array losses{"{1}{2} beat off {0}", "{1}{2} stood firm against {0}",
                                           "{0} attacked {1}{2} and lost", "{1}{2} repulsed {0}"};
        const std::string fight =
            fmt::format(fmt::runtime(in_turn(won ? wins : losses)), party(facts.side), party(defender), within);
        return with_ruin({where + joined(std::array{fight, cost(facts)}, "; ")}, facts);
    }
    const bool horse = rules_.type(battle_[facts.lead(facts.side)].type)->symbol == Symbol::horse;
    sentences.insert(sentences.begin(), fmt::format("{}{} {} {}{}", where, party(facts.side),
                                                    horse ? "charged" : "attacked", party(defender), within));
    static constexpr std::array carried{"the attack went home", "the attackers won", "the attack prevailed"};
    static constexpr std::array failed{"the attack failed", "the defenders won", "the defence held"};
    std::string outcome =
        facts.stormed() ? "the defenders lost their hold on " + facts.defences : in_turn(won ? carried : failed);
    if (facts.is_upset())
        outcome += fmt::format(", although the last throw was {:.0f} to 1 on {}",
                               1 / std::max(facts.winners_chance, 0.01) - 1, side(won ? defender : facts.side));
    if (!facts.driven.empty()) outcome += ", and " + units(facts.driven) + " fell back";
    sentences.insert(sentences.end(), {outcome, cost(facts)});
    return with_ruin(std::move(sentences), facts);
}

std::string Prose::incident(const BattleEvent& facts) {
    if (facts.kind == BattleEvent::Kind::capture) {
        const std::vector<UnitId>& inside = facts.units[facts.side];
        return as_sentence(fmt::format("{} {} {}{}", side(facts.side), facts.again ? "retook" : "took",
                                       facts.place.name, inside.empty() ? "" : ", with " + units(inside)));
    }
    std::string what = facts.driven.empty() ? "" : units(facts.driven) + " fell back";
    if (facts.kind == BattleEvent::Kind::failed_test) {
        static constexpr std::array ways{"lost heart", "wavered",   "faltered", "flinched",
                                         "gave way",   "hung back", "recoiled", "proved unsteady"};
        std::vector<std::string> shaken;
        for (const Side whose : both_sides) {
            if (!facts.units[whose].empty()) shaken.push_back(troops(facts.units[whose]));
        }
        what = shaken[0] + ' ' + in_turn(ways) + (shaken.size() > 1 ? ", and so did " + shaken[1] : "");
    }
    for (const Event& event : facts.events) {
        if (event.cause == "victory points" && event.unit && numbered_.contains(*event.unit))
            what = side(enemy_of(event.side)) + " spent victory points to strike " + unit(numbered_[*event.unit]);
        if (event.cause == "failed rally") what = "an attempt to rally went wrong";
        if (event.cause == "correction") what = "the game master corrected the record";
    }
    return with_ruin({joined(std::array{what, cost(facts)}, "; ")}, facts);
}

std::string Prose::recovery(std::span<const BattleEvent> all) {
    const BattleEvent whole = as_one(all);
    std::vector<std::string> sentences;
    for (const Side whose : both_sides) {
        std::vector<BrigadeId> joined_by;
        std::vector<UnitId> steadied;
        int returned = 0;
        int died = 0;
        for (const Event& event : whole.events) {
            if (event.side != whose) continue;
            if (event.cause == "replacement" && event.brigade) joined_by.push_back(*event.brigade);
            if (event.kind == "stand_returned") returned += event.change;
            if (event.kind == stand_died) died -= event.change;
            if (event.cause == "marker removed" && event.unit && numbered_.contains(*event.unit))
                steadied.push_back(numbered_[*event.unit]);
        }
        std::vector<std::string> clauses;
        if (!joined_by.empty())
            clauses.push_back(
                fmt::format("posted {} to {}", spelled(count_of(joined_by), "reserve officer"), brigades(joined_by)));
        if (returned > 0) clauses.push_back(fmt::format("got {} back", spelled(returned, "stand")));
        if (died > 0)
            clauses.push_back(
                fmt::format("lost {} for good in trying to rally", spelled(died, returned > 0 ? "" : "stand")));
        if (!steadied.empty()) clauses.push_back("had a commander ride out and steady " + units(steadied));
        if (!clauses.empty()) sentences.push_back(side(whose) + ' ' + in_series(clauses));
    }
    return with_ruin(std::move(sentences), whole);
}

}  // namespace adjutant
