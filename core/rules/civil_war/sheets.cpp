// The data sheets, the quick reference and the review.
#include <fmt/format.h>

#include "core/rules/civil_war/break_risk.h"
#include "core/rules/common/describing.h"
#include "core/text/wording.h"

namespace adjutant::civil_war {
namespace {

class Sheets final : public Describer {
public:
    explicit Sheets(const Rules& rules) : rules_(rules) {}

    UnitProfile profile(const Battle& battle, const Unit& unit) const override {
        const bool commands = unit.brigade && commanders_regiment(battle, rules_, battle[*unit.brigade]) == &unit;
        const bool acting = battle.phase == phases::move && unit.side == battle.active && unit[actions_used] > 0;
        const std::array<std::string, 3> status{commands ? "with the brigade commander" : "",
                                                acting ? counted(actions_left(battle, unit), "action") + " left" : "",
                                                unit[fought] != 0 ? "has fought" : ""};
        return {morale_level(battle, rules_, unit), joined(status, ", "),
                rules_.can_fire(unit) ? rules_.types.of(unit).fire.range : Length{}, 45};
    }

    UnitSheet sheet(const Battle& battle, const Unit& unit) const override {
        constexpr int most_columns = 10;
        const Type& type = rules_.types.of(unit);
        const int full = unit.full_strength();
        const int each = rules_.fire.markers_a_stand;
        const std::string move = type.arm == Arm::cavalry
                                     ? fmt::format("{}, or {} on foot", to_text(type.mounted_move), to_text(type.move))
                                     : to_text(type.move) + (type.arm == Arm::artillery ? ", limbered" : "");
        UnitSheet sheet{
            .summary = fmt::format("{} · {}", type_name(type.key), counted(full, "stand")),
            .tracks_title = fmt::format("Markers: {} remove a stand", each),
            .particulars = {{"Moves, an action", move},
                            {fmt::format("Fire: a marker for each {}", rules_.fire.block), "d100 for the rest"},
                            {fmt::format("Melee: a d10 for each {}", rules_.melee.block), "d100 for the rest"},
                            {"Morale", "d100, its level or lower"}}};
        sheet.tracks.push_back({.label = "Taken",
                                .boxes = full * each,
                                .crossed = std::min(full * each, hits_taken(unit)),
                                .group = each});
        const int most = std::clamp(full, 1, most_columns);
        Grid& grid = sheet.grids.emplace_back(Grid{type_name(type.key) + ": morale, and points for fire and melee",
                                                   numbered_columns("Stands left", most, 1)});
        grid.rows.push_back(
            grid_row("Morale", most, 1, [&](int stands) { return morale_level(rules_, unit, full - stands, 0, {}); }));
        for (const Length band : type.fire.bands()) {
            grid.rows.push_back(grid_row("Fire, to " + to_text(band), most, 1, [&](int stands) {
                return fire_points(rules_, type, stands, 1, band, false);
            }));
        }
        grid.rows.push_back(grid_row(type.arm == Arm::cavalry ? "Melee, on foot" : "Melee", most, 1,
                                     [&](int stands) { return stands * type.melee; }));
        if (type.arm == Arm::cavalry)
            grid.rows.push_back(
                grid_row("Melee, mounted", most, 1, [&](int stands) { return stands * type.mounted_melee; }));
        light(grid, battle, 0, most - unit.stands.total() + 1);
        note_grade(sheet, rules_.common, unit, "on morale, which its table includes");
        return sheet;
    }

    void head_sheet(const Battle& battle, BrigadeSheet& sheet) const override {
        sheet.hat = Hat::kepi;
        sheet.grids.push_back(flight_odds());
        sheet.notes.push_back(
            fmt::format("Morale: take off {} a marker, and {} an inch to the brigade commander. Fire is for each "
                        "action: {} is a marker.",
                        rules_.morale.marker_penalty, rules_.morale.inch_penalty, rules_.fire.block));
        if (!sheet.brigade) return;
        const Brigade& brigade = battle[*sheet.brigade];
        light(sheet.grids.back(), battle, 0, battle[brigade.division][stands_lost] - rules_.flight.from_stand + 1);
        if (const Unit* regiment = commanders_regiment(battle, rules_, brigade))
            sheet.notes.push_back(render({"The brigade commander is with {}.", Named{regiment->id}}, battle));
    }

    std::vector<ReferenceSection> reference() const override {
        Grid forces{"", {"Type", "Move an action", "Melee a stand", "Fire a stand and action"}};
        for (const Type& type : rules_.types) {
            if (type.arm == Arm::cavalry)
                forces.rows.push_back({type_name(type.key) + ", mounted", to_text(type.mounted_move),
                                       std::to_string(type.mounted_melee), "none"});
            forces.rows.push_back({type_name(type.key) + (type.arm == Arm::cavalry ? ", on foot" : ""),
                                   to_text(type.move), std::to_string(type.melee), firepower_text(type.fire)});
        }
        const auto& radius = rules_.melee.radius;
        const auto& ride = rules_.ride.length;
        std::vector<ReferenceSection> sections{
            {"Set-up",
             {fmt::format("d100 against the rating. Up to half: up to {} hidden. Up to the rating: all present. Up to "
                          "{} over: one brigade late. Worse: two.",
                          rules_.set_up.hidden, rules_.set_up.one_late),
              fmt::format("From bound {} a late brigade tests the rating to come on. A hidden regiment shows itself by "
                          "moving, firing, failing a test, or to an enemy within {}.",
                          rules_.set_up.arrive_from, to_text(rules_.set_up.show_within))}},
            {"Move and fire",
             {fmt::format("{}, {} or {} actions, {}. Stop {} short of the enemy. Rough ground halves a move, and "
                          "a change of formation takes an action.",
                          rules_.actions[0], rules_.actions[1], rules_.actions[2], thirds_text(rules_.common),
                          to_text(rules_.stop_short)),
              fmt::format("Add a unit's fire over its actions, {}% against cover. Each {} is a marker, and the rest "
                          "the chance of another. {} markers remove a stand.",
                          rules_.fire.cover_percent, rules_.fire.block, rules_.fire.markers_a_stand)},
             {forces}},
            {"Melee",
             {fmt::format(
                  "Each lead unit fires for one action on {} or lower on d100, unless mounted or taken in the rear.",
                  rules_.melee.volley_chance),
              fmt::format("Combat radius: {}, {} or {}, {}. Every unit within it of either lead unit fights.",
                          to_text(radius[0]), to_text(radius[1]), to_text(radius[2]), thirds_text(rules_.common)),
              fmt::format("Each {} melee points is a Hit Die; a stand holding cover counts {} more. Throw one against "
                          "one: the higher scores a marker. A spare die scores unless a blocking die beats it.",
                          rules_.melee.block, rules_.melee.cover_bonus),
              fmt::format("Contest: d10 × (surviving stands + hits inflicted). The losers fall back {}, and their lead "
                          "unit takes a marker.",
                          to_text(rules_.common.fall_back))}},
            {"The Rally Phase",
             {fmt::format("The commander rides {}, {} or {}. At each regiment he tests his rating to remove a marker, "
                          "then {} less, and so on. A failure adds one.",
                          to_text(ride[0]), to_text(ride[1]), to_text(ride[2]), rules_.ride.ladder),
              fmt::format("Then name {} to test, or terrain features. Level: {} − {} a missing stand − {} a marker − "
                          "{} an inch to the brigade commander. A failure is a marker, and falls back.",
                          counted(rules_.morale.named, "enemy unit"), rules_.morale.base, rules_.morale.stand_penalty,
                          rules_.morale.marker_penalty, rules_.morale.inch_penalty)}},
            {"The end",
             {"When a regiment flees, it is the one with the lowest morale.", ending(rules_.common.last_bound)},
             {flight_odds()}}};
        return marked_as_thrown(std::move(sections), {"Move and fire", "Melee"});
    }

    std::string terms(const Battle& battle) const override { return ending(battle.last_bound); }
    std::string score_label() const override { return "Enemy stands lost"; }
    int score(const Battle& battle, Side side) const override { return stands_lost_by(battle, enemy_of(side)); }
    std::string arrival(const Battle& battle, const Unit& unit) const override {
        if (!unit.brigade) return Describer::arrival(battle, unit);
        const int due = battle[*unit.brigade].arrives;
        return fmt::format("from bound {}, on passing a test of its commander's rating",
                           due > 0 ? due : rules_.set_up.arrive_from);
    }
    Triage triage(const Battle& battle, Side side) const override { return triage_of(battle, rules_, side); }
    Margin margin(const Battle& battle, Side side) const override { return margin_of(battle, rules_, side); }

    ReviewSpec review() const override {
        return {"Rides and losses",
                "These rules have no officer casualties. They have the division commander's rides, and each brigade's "
                "stands.",
                "Stands with the brigade",
                "Stands lost or fled",
                {"Stands left", "Lost to fire", "Lost in melee", "Lost otherwise", "Fled", "Markers removed",
                 "Rallies failed"},
                {"stand_lost", "ride", "unit_gone"},
                true,
                {"Its weakest fails a test", "With a marker off"},
                "The chances are exact, for a test taken where the regiment stands."};
    }
    int hits_taken(const Unit& unit) const override {
        return unit.lost.total() * rules_.fire.markers_a_stand + unit.markers;
    }
    int standing(const Battle& battle, const Brigade& brigade) const override {
        return count_stands(battle, brigade).present;
    }
    int losses(const Battle& battle, const Brigade& brigade) const override {
        return count_stands(battle, brigade).missing();
    }

    std::vector<std::string> review_cells(const Battle& battle, const Brigade& brigade,
                                          std::span<const Event> events) const override {
        const StandCount count = count_stands(battle, brigade);
        const int to_fire = -total_change(events, "stand_lost", "fire");
        const int in_melee =
            -total_change(events, "stand_lost", "melee") - total_change(events, "stand_lost", "lost melee");
        const auto times = [&](const char* cause) {
            return static_cast<int>(std::ranges::count(events, cause, &Event::cause));
        };
        std::vector<std::string> cells;
        for (const int number :
             {count.present, to_fire, in_melee, -total_change(events, "stand_lost") - to_fire - in_melee, count.fled,
              times("marker removed"), times("marker added")}) {
            cells.push_back(std::to_string(number));
        }
        return cells;
    }

    std::vector<Overlay> overlays(const Battle& battle) const override {
        std::vector<Overlay> overlays;
        for (const Brigade& brigade : battle.brigades) {
            const Unit* regiment = commanders_regiment(battle, rules_, brigade);
            if (regiment != nullptr && regiment->placed)
                overlays.push_back({Overlay::Shape::flag, brigade.side, {shape_of(battle, *regiment)[3]}});
        }
        for (const Division& division : battle.divisions) {
            const std::optional<Point> general = general_of(battle, division);
            if (!general) continue;
            const Length left{division[ride_left]};
            if (division[riding] == 0) {
                overlays.push_back({Overlay::Shape::route, division.side, {*general}});
                continue;
            }
            overlays.push_back({Overlay::Shape::reach, division.side, {*general}, left + rules_.ride.reach});
            overlays.push_back({Overlay::Shape::route,
                                division.side,
                                division.route.empty() ? std::vector{*general} : division.route,
                                {},
                                to_text(left) + " left"});
        }
        return overlays;
    }

private:
    std::string breaking_terms() const override {
        return fmt::format("A commander may withdraw, and must when {}% of his regiments are gone.",
                           rules_.withdraw_percent);
    }

    std::string ending(int last_bound) const {
        return fmt::format(
            "{} Otherwise, after bound {}, the side that holds the objective wins, and failing that the one with fewer "
            "stands lost.",
            breaking_terms(), last_bound);
    }

    Grid flight_odds() const {
        const int first = rules_.flight.from_stand;
        constexpr int shown = 8;
        return {"The division crumbles: throw d100",
                numbered_columns("Stand lost", first, first + shown - 1),
                {grid_row("A regiment flees on", first, first + shown - 1,
                          [&](int lost) { return std::min(100, flight_chance(rules_, lost)); })}};
    }

    const Rules& rules_;
};

}  // namespace

std::unique_ptr<Describer> make_describer(const Rules& rules) {
    return std::make_unique<Sheets>(rules);
}

}  // namespace adjutant::civil_war
