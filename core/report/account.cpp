#include "core/report/account.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/history/changes.h"
#include "core/history/session.h"
#include "core/model/geometry.h"
#include "core/rules/catalogue.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// "the 24th Foot", but "Razza's Knights".
std::string with_article(const std::string& name) {
    if (name.starts_with("The ")) return 't' + name.substr(1);
    const bool definite = name.find("'s ") != std::string::npos || name.find("’s ") != std::string::npos;
    return definite ? name : "the " + name;
}

/// "a", "a and b", "a, b and c".
std::string in_series(std::vector<std::string> parts) {
    if (parts.size() < 2) return parts.empty() ? "" : parts.front();
    const std::string last = parts.back();
    parts.pop_back();
    return joined(parts, ", ") + " and " + last;
}

std::string as_sentence(const std::string& text) {
    return text.empty() || text.ends_with('.') || text.ends_with('!') ? capitalized(text) : capitalized(text) + '.';
}

/// What befell one side over some steps.
struct Fortunes {
    int hits = 0;
    int officers_lost = 0;
    int officers_joined = 0;
    int efficiency_lost = 0;
    int stands_lost = 0;
    int to_zone = 0;
    int returned = 0;
    int melees_won = 0;
    std::vector<UnitNumber> victors;
    std::vector<UnitNumber> gone;
    std::map<BrigadeId, int> suffered;

    void take(const Event& event) {
        const int size = std::abs(event.change);
        int loss = 0;
        if (event.kind == "officer" && event.change > 0) officers_joined += size;
        if (event.kind == "officer" && event.change < 0) officers_lost += loss = size;
        if (event.kind == "efficiency" && event.change < 0) efficiency_lost += loss = size;
        if (event.kind == "stand_lost") stands_lost += loss = size;
        if (event.kind == "stand_to_zone") to_zone += loss = size;
        if (event.kind == "stand_returned") returned += size;
        if (event.kind == "melee_won") ++melees_won;
        if (event.kind == "melee_won" && event.unit && std::ranges::count(victors, *event.unit) == 0)
            victors.push_back(*event.unit);
        if (event.kind == "unit_gone" && event.unit) gone.push_back(*event.unit);
        if (loss > 0 && event.brigade) suffered[*event.brigade] += loss;
    }
};

PerSide<Fortunes> fortunes_of(std::span<const StepRecord> steps, Viewer viewer) {
    PerSide<Fortunes> fortunes;
    for (const StepRecord& step : steps) {
        for (const Event& event : step.events) {
            if (!event.secret || viewer.knows(event.side)) fortunes[event.side].take(event);
        }
        for (const ThrowRecord& thrown : step.throws) {
            if (thrown.kind == "hits" && (!thrown.secret || viewer.knows(thrown.side)))
                fortunes[thrown.side].hits += thrown.score;
        }
    }
    return fortunes;
}

/// The winner's chance in the step's contest, if that was an upset.
std::optional<double> upset_in(const StepRecord& step) {
    for (const ThrowRecord& thrown : step.throws) {
        const double chance = thrown.score > 0 ? thrown.expected : 1 - thrown.expected;
        if (thrown.kind == "contest" && !thrown.secret && chance < 0.3) return chance;
    }
    return std::nullopt;
}

/// Turns a side's fortunes into sentences.
class Narrator {
public:
    explicit Narrator(const Session& session) : battle_(session.battle()), rules_(declaration_of(session.rules())) {}

    std::string subject(Side side) const { return side_subject(battle_[side].name); }

    std::string melees(const PerSide<Fortunes>& fortunes) const {
        const int all = fortunes.first.melees_won + fortunes.second.melees_won;
        if (all == 0) return {};
        const Side better = fortunes.first.melees_won >= fortunes.second.melees_won ? Side::first : Side::second;
        const int won = fortunes[better].melees_won;
        if (won == 1 && all == 2) return "The two sides came to grips twice, and won a melee each.";
        if (won * 2 == all) return fmt::format("The two sides came to grips {} times, and shared the honours.", all);
        const std::string which = all == 1     ? "the one melee"
                                  : all == 2   ? "both melees"
                                  : won == all ? fmt::format("all {} melees", all)
                                               : fmt::format("of {} melees, {}", all, won);
        const std::string leaders = in_series(unit_names(fortunes[better].victors));
        return as_sentence(
            fmt::format("{} went to {}{}", which, subject(better), leaders.empty() ? "" : ", led by " + leaders));
    }

    /// For rules in which a hit is not counted in dice.
    std::string volleys(std::span<const StepRecord> steps) const {
        PerSide<int> fired;
        for (const StepRecord& step : steps) {
            const Order order = read_order(step.order, battle_, rules_);
            if (order.action == rules_.fire_action && order.unit) ++fired[battle_[*order.unit].side];
        }
        const Side busier = fired.first >= fired.second ? Side::first : Side::second;
        if (fired[busier] == 0) return {};
        const int replies = fired[enemy_of(busier)];
        return as_sentence(fmt::format("{} loosed {}, and {} {}", subject(busier), counted(fired[busier], "volley"),
                                       subject(enemy_of(busier)), replies == 0 ? "none" : std::to_string(replies)));
    }

    /// With `where`, it names the brigade that suffered most.
    std::string losses(Side side, const Fortunes& own, bool where) const {
        std::vector<std::string> lost;
        if (own.officers_lost > 0) lost.push_back(counted(own.officers_lost, "staff officer"));
        if (own.efficiency_lost > 0) lost.push_back(counted(own.efficiency_lost, "Efficiency Point"));
        if (own.stands_lost > 0)
            lost.push_back(counted(own.stands_lost, "stand") + (rules_.zone.empty() ? "" : " for good"));
        std::vector<std::string> deeds;
        if (own.to_zone > 0)
            deeds.push_back(fmt::format("sent {} to the {}", counted(own.to_zone, "stand"), rules_.zone));
        if (own.returned > 0)
            deeds.push_back(fmt::format(
                "got {} back", own.to_zone > 0 ? std::to_string(own.returned) : counted(own.returned, "stand")));
        if (!lost.empty()) deeds.push_back("lost " + in_series(lost));
        if (own.officers_joined > 0) deeds.push_back("posted " + counted(own.officers_joined, "reserve officer"));
        if (deeds.empty()) return {};
        const std::optional<BrigadeId> worst = where ? worst_hit(own) : std::nullopt;
        return as_sentence(subject(side) + ' ' + in_series(deeds) +
                           (worst ? ", with " + with_article(battle_[*worst].name) + " hardest hit" : ""));
    }

    std::string departures(const Fortunes& own) const {
        std::vector<UnitNumber> alone = own.gone;
        std::vector<std::string> names;
        for (const Brigade& brigade :
             alone.size() > 1 ? std::span<const Brigade>(battle_.brigades) : std::span<const Brigade>()) {
            const std::vector<UnitId> members =
                units_where(battle_, [&](const Unit& unit) { return unit.brigade == brigade.id; });
            const auto went = [&](UnitId unit) { return std::ranges::count(alone, battle_[unit].number) > 0; };
            if (members.size() < 2 || !std::ranges::all_of(members, went)) continue;
            names.push_back("the whole of " + with_article(brigade.name));
            for (const UnitId unit : members) std::erase(alone, battle_[unit].number);
        }
        for (std::string& name : unit_names(alone)) names.push_back(std::move(name));
        return names.empty() ? "" : as_sentence(in_series(names) + " left the field");
    }

    /// What the step was, where its order and its throws make that plain.
    std::string deed(const StepRecord& step, const PerSide<Fortunes>& fortunes) const {
        const Order order = read_order(step.order, battle_, rules_);
        if (!order.unit || order.action.value < actions::first_own || battle_[*order.unit].hidden) return {};
        const Unit& unit = battle_[*order.unit];
        const std::string who = fmt::format("{} ({})", with_article(unit.name), battle_[unit.side].name);
        if (!order.target) {
            const bool failed =
                !step.throws.empty() && step.throws.front().kind == "test" && step.throws.front().score == 0;
            return failed ? as_sentence(who + " failed a test") : "";
        }
        const std::string whom = with_article(battle_[*order.target].name);
        if (fortunes.first.melees_won + fortunes.second.melees_won == 0) return as_sentence(who + " engaged " + whom);
        const bool won = fortunes[unit.side].melees_won > 0;
        std::string text = fmt::format("{} attacked {} and {}", who, whom, won ? "won" : "was thrown back");
        if (const std::optional<double> upset = upset_in(step)) {
            text += fmt::format(" against the odds: the victors had only {} in 100 at the last throw",
                                counted(std::max(1, static_cast<int>(std::lround(*upset * 100))), "chance"));
        }
        return as_sentence(text);
    }

private:
    std::optional<BrigadeId> worst_hit(const Fortunes& own) const {
        int all = 0;
        for (const auto& [brigade, loss] : own.suffered) all += loss;
        for (const auto& [brigade, loss] : own.suffered) {
            if (loss > 2 && loss * 2 > all && battle_.brigades.has(brigade)) return brigade;
        }
        return std::nullopt;
    }

    std::vector<std::string> unit_names(const std::vector<UnitNumber>& numbers) const {
        const int most_named = count_of(numbers) > 4 ? 3 : 4;
        std::vector<std::string> names;
        for (const UnitNumber number : numbers) {
            const std::optional<UnitId> unit = find_unit(battle_, number);
            if (unit && count_of(names) < most_named) names.push_back(with_article(battle_[*unit].name));
        }
        if (count_of(numbers) > most_named) names.push_back(counted(count_of(numbers) - most_named, "other unit"));
        return names;
    }

    const Battle& battle_;
    const Declaration& rules_;
};

/// How far, on average, the side's units moved away from their baseline.
Length mean_advance(const BattleView& before, const BattleView& after, Side side) {
    std::map<UnitNumber, Point> starts;
    for (const UnitView* unit : all_units(before)) {
        if (unit->side == side && unit->pose) starts[unit->number] = unit->pose->at;
    }
    double sum = 0;
    int count = 0;
    for (const UnitView* unit : all_units(after)) {
        const auto start = starts.find(unit->number);
        if (start == starts.end() || !unit->pose) continue;
        sum += relative_to({start->second, facing_from(after.sides[side].baseline)}, unit->pose->at).y.in_inches();
        ++count;
    }
    return inches(static_cast<int>(std::lround(sum / std::max(count, 1))));
}

std::string manoeuvres(const BattleView& before, const BattleView& after) {
    if (!before.uses_map || !after.uses_map) return {};
    std::vector<std::string> clauses;
    for (const Side side : both_sides) {
        const Length advance = mean_advance(before, after, side);
        const std::string subject = side_subject(after.sides[side].name);
        if (advance >= inches(2)) clauses.push_back(fmt::format("{} advanced about {}", subject, to_text(advance)));
        if (advance <= inches(-2))
            clauses.push_back(fmt::format("{} gave up about {} of ground", subject, to_text(-advance)));
    }
    return as_sentence(joined(clauses, ", while "));
}

std::vector<std::string> captures(const BattleView& before, const BattleView& after) {
    std::vector<std::string> sentences;
    for (std::size_t i = 0; i < std::min(before.terrain.size(), after.terrain.size()); ++i) {
        const Terrain& place = after.terrain[i];
        const std::optional<Side> was = before.terrain[i].held_by;
        if (!place.objective || !place.held_by || place.held_by == was) continue;
        sentences.push_back(
            as_sentence(fmt::format("{} {} {}", side_subject(after.sides[*place.held_by].name),
                                    was ? "captured" : "occupied", place.name.empty() ? "the objective" : place.name)));
    }
    return sentences;
}

std::string paragraph_of(std::vector<std::string> sentences) {
    std::erase(sentences, "");
    return joined(sentences, " ");
}

/// Says "They" where the sentence before was about the same side, and no other.
void shorten_repeats(std::vector<std::string>& sentences, const std::string& subject, const std::string& enemy) {
    const std::string opening = capitalized(subject) + ' ';
    bool in_mind = false;
    for (std::string& sentence : sentences) {
        const bool same = sentence.starts_with(opening);
        if (same && in_mind) sentence.replace(0, opening.size(), "They ");
        in_mind = same && sentence.find(enemy) == std::string::npos;
    }
}

double weight_of(const StepRecord& step, Viewer viewer) {
    static const std::map<std::string, double> of_each{{"objective", 6},   {"unit_gone", 3},  {"melee_won", 2},
                                                       {"officer", 2},     {"stand_lost", 1}, {"stand_to_zone", 1},
                                                       {"efficiency", 0.2}};
    double weight = upset_in(step) ? 3 : 0;
    for (const Event& event : step.events) {
        const auto found = of_each.find(event.kind);
        const bool gain = event.change > 0 && (event.kind == "officer" || event.kind == "efficiency");
        if (found == of_each.end() || gain || (event.secret && !viewer.knows(event.side))) continue;
        weight += found->second * std::max(1, std::abs(event.change));
    }
    return weight;
}

}  // namespace

std::string verdict_account(const BattleView& view) {
    if (!view.verdict) {
        if (view.phase == set_up_phase) return "The battle has not begun.";
        return fmt::format("The battle is undecided, in bound {} of {}.", view.bound, view.last_bound);
    }
    const std::optional<Side> winner = view.verdict->winner;
    const std::string outcome = winner ? side_subject(view.sides[*winner].name) + " won" : "the battle was drawn";
    return paragraph_of(
        {as_sentence(fmt::format("{} in bound {}", outcome, view.bound)), as_sentence(view.verdict->reason)});
}

std::string bound_account(const Session& session, const Milestone& before, const Milestone& after, Viewer viewer) {
    const std::span<const StepRecord> steps = session.steps().subspan(
        static_cast<std::size_t>(before.step), static_cast<std::size_t>(after.step - before.step));
    const PerSide<Fortunes> fortunes = fortunes_of(steps, viewer);
    const Narrator narrator(session);
    std::vector<std::string> sentences{manoeuvres(before.view, after.view)};
    if (const Side better = fortunes.first.hits >= fortunes.second.hits ? Side::first : Side::second;
        fortunes[better].hits > 0) {
        const int replies = fortunes[enemy_of(better)].hits;
        sentences.push_back(as_sentence(fmt::format("{} scored {} and took {}", narrator.subject(better),
                                                    counted(fortunes[better].hits, "hit"),
                                                    replies == 0 ? "none" : std::to_string(replies))));
    } else {
        sentences.push_back(narrator.volleys(steps));
    }
    sentences.push_back(narrator.melees(fortunes));
    for (const Side side : both_sides) {
        sentences.push_back(narrator.losses(side, fortunes[side], true));
        sentences.push_back(narrator.departures(fortunes[side]));
    }
    for (std::string& capture : captures(before.view, after.view)) sentences.push_back(std::move(capture));
    std::erase(sentences, "");
    for (const Side side : both_sides)
        shorten_repeats(sentences, narrator.subject(side), narrator.subject(enemy_of(side)));
    const std::string account = paragraph_of(sentences);
    return account.empty() ? "The bound passed quietly." : account;
}

std::vector<TurningPoint> turning_points(const Session& session, Viewer viewer) {
    constexpr std::size_t most = 5;
    constexpr double least_weight = 3;
    const std::span<const StepRecord> steps = session.steps();
    std::vector<std::pair<double, std::size_t>> weighed;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const double weight = weight_of(steps[i], viewer);
        if (weight >= least_weight && !story_of(steps[i], viewer).empty()) weighed.emplace_back(-weight, i);
    }
    std::ranges::sort(weighed);
    weighed.resize(std::min(weighed.size(), most));
    std::ranges::sort(weighed, {}, &std::pair<double, std::size_t>::second);

    const Narrator narrator(session);
    std::vector<TurningPoint> points;
    for (const auto& [weight, index] : weighed) {
        const StepRecord& step = steps[index];
        const PerSide<Fortunes> fortunes = fortunes_of(steps.subspan(index, 1), viewer);
        std::vector<std::string> sentences{narrator.deed(step, fortunes)};
        for (const Side side : both_sides) {
            sentences.push_back(narrator.losses(side, fortunes[side], false));
            sentences.push_back(narrator.departures(fortunes[side]));
        }
        for (const Event& event : step.events) {
            if (event.kind != "objective" || event.secret) continue;
            sentences.push_back(as_sentence(narrator.subject(event.side) + " took " +
                                            (event.cause.empty() ? "an objective" : event.cause)));
        }
        points.push_back(
            {static_cast<int>(index) + 1, when_of(step, session.battle(), session.rules()), paragraph_of(sentences)});
    }
    return points;
}

}  // namespace adjutant
