// The data sheets, the quick reference and the review.
#include <fmt/format.h>

#include <numeric>

#include "core/rules/common/describing.h"
#include "core/rules/medieval/break_risk.h"
#include "core/text/wording.h"

namespace adjutant::medieval {
namespace {

/// Short enough to head a narrow column: "Pike", "MaA", "HC".
std::string initials(std::string_view key) {
    constexpr std::size_t letters = 4;
    if (key.find('-') == std::string_view::npos)
        return capitalized(key.size() > letters + 1 ? key.substr(0, letters) : key);
    if (key == "men-at-arms") return "MaA";
    std::string short_name;
    for (std::size_t start = 0; start < key.size(); start = std::min(key.find('-', start), key.size()) + 1)
        short_name += capitalized(key.substr(start, 1));
    return short_name;
}

class Sheets final : public Describer {
public:
    explicit Sheets(const Rules& rules) : rules_(rules) {}

    UnitProfile profile(const Battle& battle, const Unit& unit) const override {
        const auto other = unit_in(unit[foe]);
        const bool has_order = unit.brigade && battle[*unit.brigade][ordered] != 0;
        const std::array<std::string, 3> status{other ? render({"attacks {}", *other}, battle) : "",
                                                unit[tests_due] != 0 ? "must test" : "",
                                                unit[shot] != 0    ? "has shot"
                                                : unit[moved] != 0 ? "has moved"
                                                : has_order        ? "ordered"
                                                                   : ""};
        if (rules_.is_missile(unit)) return {.status = joined(status, ", "), .range = rules_.missile.range, .arc = 45};
        return {morale_level(battle, rules_, unit), joined(status, ", "), {}, 45};
    }

    UnitSheet sheet(const Battle& /*battle*/, const Unit& unit) const override {
        const Type& type = rules_.types.of(unit);
        UnitSheet sheet{.summary = fmt::format("{} · {}", type_name(type.key), counted(unit.full_strength(), "stand")),
                        .tracks_title = "Stands",
                        .particulars = {{"Moves", to_text(type.move)}}};
        if (type.arm == Arm::missile) {
            sheet.particulars.push_back({"Shoots to " + to_text(rules_.missile.range),
                                         fmt::format("d100, {} or lower", rules_.missile.chance)});
        } else {
            sheet.particulars.push_back({"Morale", fmt::format("d100, {} + points left", rules_.morale.base)});
        }
        sheet.tracks.push_back({"Lost in melee", unit.full_strength(), unit.lost.total()});
        Grid row = chart_one_rows(rules_, std::array{rules_.place_of(unit)});
        row.title = "To strike: throw d100, this or lower";
        row.rows[0][0] = type_name(type.key);
        row.columns[0] = "Against";
        sheet.grids.push_back(std::move(row));
        if (type.arm == Arm::missile) sheet.notes.push_back(missile_rule());
        note_grade(sheet, rules_.common, unit, "on the morale level of its division");
        return sheet;
    }

    void head_sheet(const Battle& battle, BrigadeSheet& sheet) const override {
        sheet.hat = Hat::helm;
        if (!sheet.brigade) return;
        const Brigade& division = battle[*sheet.brigade];
        const int full = std::min(most_efficiency, std::max(division[full_efficiency], division[efficiency]));
        sheet.track = {.label = "Efficiency Points, with the morale level under each",
                       .boxes = full,
                       .crossed = full - division[efficiency],
                       .group = 10};
        for (int points = full; points > 0; --points) {
            sheet.track->inside.push_back(std::to_string(points));
            sheet.track->under.push_back(std::to_string(rules_.morale.base + points));
        }
        sheet.notes.push_back(
            fmt::format("Morale is {} + the points left. At none the division leaves the field.", rules_.morale.base));
        sheet.grids.push_back(chart_two_grid(rules_));
    }

    std::vector<ReferenceSection> reference() const override {
        std::vector<int> every_row(rules_.types.size());
        std::iota(every_row.begin(), every_row.end(), 0);
        std::vector<std::string> moves;
        for (const Type& type : rules_.types) {
            const std::string name = type_name(type.key);
            const std::string heading = initials(type.key);
            moves.push_back(
                fmt::format("{}{} {}", name, heading == name ? "" : " (" + heading + ')', to_text(type.move)));
        }
        const auto& pool = rules_.command_points;
        const auto& cost = rules_.command_cost;
        std::vector<ReferenceSection> sections{
            {"Command and movement",
             {fmt::format("A pool is {}, {} or {}, {}. Order at most one division a point, and then dice each "
                          "cost: {}, {} or {}.",
                          pool[0], pool[1], pool[2], thirds_text(rules_.common), cost[0], cost[1], cost[2]),
              "Both sides dice again when both pools are empty, or the active side has sat out a half-bound with none.",
              joined(moves, ", ") + ". Rough ground halves a move."}},
            {"Missiles and morale",
             {missile_rule(), fmt::format("A hit costs {} Efficiency Points and a d100 test, at {} + the commander's "
                                          "points. A failure falls back {} and costs {} more.",
                                          rules_.missile.cost, rules_.morale.base, to_text(rules_.common.fall_back),
                                          rules_.morale.cost)}},
            {"Melee",
             {fmt::format(
                  "Each side tests on d100 to strike. A flank or rear, or defending walls or woods, moves {} from the "
                  "enemy's chance to one's own.",
                  rules_.melee.advantage),
              "The attacker wins a second d100 on its chance to strike plus what the defender has just lost. The loser "
              "falls back "
              "and loses a stand.",
              "At 0 Efficiency Points the whole division leaves the field."},
             {chart_one_rows(rules_, every_row), chart_two_grid(rules_)}},
            {"The end", {ending(rules_.common.last_bound)}}};
        return marked_as_thrown(std::move(sections), {"Missiles and morale", "Melee"});
    }

    std::string terms(const Battle& battle) const override { return ending(battle.last_bound); }
    std::string score_label() const override { return "Score"; }
    int score(const Battle& battle, Side side) const override { return score_of(battle, rules_, side); }
    Triage triage(const Battle& battle, Side side) const override { return triage_of(battle, rules_, side); }
    Margin margin(const Battle& battle, Side side) const override { return margin_of(battle, rules_, side); }

    ReviewSpec review() const override {
        return {"Commanders' Efficiency",
                "Losses come off the division commander's Efficiency Points, which set his units' morale. At zero his "
                "division leaves.",
                "Efficiency Points",
                "Efficiency Points lost",
                {"Points left", "Morale", "Lost to missiles", "Lost to tests", "Lost in melee", "Lost otherwise",
                 "Stands lost"},
                {"efficiency", "stand_lost"},
                false,
                {"Leaves in its next melee", "Within three melees"},
                "The chances are estimates. They are exact by the two charts for the melee named, but another may come "
                "first."};
    }
    int standing(const Battle& /*battle*/, const Brigade& division) const override { return division[efficiency]; }
    int losses(const Battle& /*battle*/, const Brigade& division) const override {
        return std::max(0, division[full_efficiency] - division[efficiency]);
    }

    std::vector<std::string> review_cells(const Battle& battle, const Brigade& division,
                                          std::span<const Event> events) const override {
        const auto lost = [&](std::string_view cause) { return -total_change(events, "efficiency", cause); };
        return {std::to_string(division[efficiency]),
                division[efficiency] > 0 ? fmt::format("{}%", rules_.morale.base + division[efficiency]) : "gone",
                std::to_string(lost("missiles")),
                std::to_string(lost("failed test")),
                std::to_string(lost("melee")),
                std::to_string(lost("no units left") + lost("correction")),
                std::to_string(count_stands(battle, division).lost)};
    }

    std::vector<Overlay> overlays(const Battle& battle) const override { return links_between(battle, foe); }

private:
    std::string missile_rule() const {
        return fmt::format(
            "A missile unit may run up {0}, shoot to {1} on {2} ({3} at armour or cover), and run back {0} on {4}. A "
            "hit or a lost melee removes it.",
            to_text(rules_.missile.advance), to_text(rules_.missile.range), rules_.missile.chance,
            rules_.missile.chance - rules_.missile.penalty, rules_.missile.run_back);
    }

    std::string breaking_terms() const override {
        return fmt::format("A side loses when {}% of its divisions are gone.", rules_.end.lost_percent);
    }

    std::string ending(int last_bound) const {
        return fmt::format(
            "{} Otherwise, after bound {}, each scores the enemy's Efficiency Points lost, and {} for the objective.",
            breaking_terms(), last_bound, rules_.end.objective_points);
    }

    const Rules& rules_;
};

}  // namespace

Grid chart_one_rows(const Rules& rules, std::span<const int> rows) {
    Grid chart{"Chart 1: the row strikes the column", {""}};
    for (const Type& type : rules.types) chart.columns.push_back(initials(type.key));
    for (const int row : rows) {
        const Type& type = rules.types[static_cast<std::size_t>(row)];
        chart.rows.push_back(grid_row(initials(type.key), 0, count_of(type.strikes) - 1,
                                      [&](int column) { return type.strikes[static_cast<std::size_t>(column)]; }));
    }
    return chart;
}

Grid chart_two_grid(const Rules& rules) {
    const auto& chart = rules.losses;
    const auto a_stand = [](int points) { return fmt::format("{} a stand", points); };
    return {"Chart 2: points lost, by the enemy's stands",
            {"Who strikes", "Attacker", "Defender"},
            {{"Both", a_stand(chart.both_strike), a_stand(chart.both_strike)},
             {"Attacker", std::to_string(chart.attacker_pays), a_stand(chart.attacker_alone)},
             {"Defender", a_stand(chart.defender_alone), std::to_string(chart.defender_pays)},
             {"Neither", std::to_string(chart.neither), std::to_string(chart.neither)}}};
}

std::unique_ptr<Describer> make_describer(const Rules& rules) {
    return std::make_unique<Sheets>(rules);
}

}  // namespace adjutant::medieval
