// The data sheets, the quick reference and the review.
#include <fmt/format.h>

#include "core/rules/common/describing.h"
#include "core/rules/revolution/break_risk.h"
#include "core/text/wording.h"

namespace adjutant::revolution {
namespace {

class Sheets final : public ZoneDescriber {
public:
    explicit Sheets(const Rules& rules) : ZoneDescriber("Rallied"), rules_(rules) {}

    UnitProfile profile(const Battle& battle, const Unit& unit) const override {
        const auto other = unit_in(unit[foe]);
        const std::array<std::string, 3> status{other ? render({"in contact with {}", *other}, battle) : "",
                                                unit[hit] != 0 ? "must test" : "",
                                                unit[fired] != 0   ? "has fired"
                                                : unit[moved] != 0 ? "has moved"
                                                                   : ""};
        return {morale_level(rules_, unit, stands_missing(unit)), joined(status, ", "),
                rules_.types.of(unit).fire.range, ground_of(battle, unit).has(TerrainKind::town) ? 180 : 0};
    }

    UnitSheet sheet(const Battle& battle, const Unit& unit) const override {
        constexpr int most_columns = 10;
        const Type& type = rules_.types.of(unit);
        const int full = unit.full_strength();
        const char* again = type.arm == Arm::cavalry     ? ", twice a bound"
                            : type.arm == Arm::artillery ? ", or fires"
                                                         : "";
        const std::string melee =
            type.arm == Arm::cavalry     ? fmt::format("+{} against exposed foot", rules_.melee.cavalry_bonus)
            : type.arm == Arm::artillery ? fmt::format("−{} on each", rules_.melee.column_penalty)
                                         : fmt::format("−{} in column", rules_.melee.column_penalty);
        UnitSheet sheet{.summary = fmt::format("{} · {}", type_name(type.key), counted(full, "stand")),
                        .tracks_title = "Stands",
                        .particulars = {{"Moves", to_text(type.move) + again},
                                        {"Melee: a d10 a stand", melee},
                                        {type.fire.close > 0 ? "Fire and morale" : "Morale", "d100, by the table"}}};
        sheet.tracks = {{"In the Rally Zone", full, unit.in_zone.total()}, {"Lost for good", full, unit.lost.total()}};
        const int most = std::clamp(full, 1, most_columns);
        Grid& grid = sheet.grids.emplace_back(
            Grid{type_name(type.key) + ": d100, this or lower", numbered_columns("Stands with it", most, 1)});
        grid.rows.push_back(
            grid_row("Morale", most, 1, [&](int stands) { return morale_level(rules_, unit, full - stands); }));
        for (const Length band : type.fire.close > 0 ? type.fire.bands() : std::vector<Length>()) {
            for (const bool cover : {false, true}) {
                grid.rows.push_back(grid_row(cover ? "at cover" : "Hit, to " + to_text(band), most, 1, [&](int stands) {
                    return chance_to_hit(rules_, type, stands, band, false, cover);
                }));
            }
        }
        light(grid, battle, 0, most - unit.stands.total() + 1);
        note_grade(sheet, rules_.common, unit, "on control tests, and on morale, which its table includes");
        return sheet;
    }

    void head_sheet(const Battle& /*battle*/, BrigadeSheet& sheet) const override {
        sheet.hat = Hat::tricorne;
        sheet.grids.push_back(control_tests());
    }

    std::vector<ReferenceSection> reference() const override {
        Grid forces{"", {"Type", "Move", "Chance to hit, a stand"}};
        for (const Type& type : rules_.types)
            forces.rows.push_back({type_name(type.key), to_text(type.move), firepower_text(type.fire)});
        std::vector<ReferenceSection> sections{
            {"Movement",
             {fmt::format("A change of formation takes {}% of the move. A house holds {}, is rough ground to "
                          "enter, and fires all round.",
                          rules_.move.formation_percent, counted(rules_.move.house_holds, "regiment")),
              "Cavalry moves in both half-bounds. Guns move or fire."},
             {forces, control_tests()}},
            {"Fire and morale",
             {rules_.fire.simultaneous ? "Both sides fire at once."
                                       : fmt::format("The other side fires first, and {} reply.",
                                                     counted(rules_.fire.replies, "active unit")),
              fmt::format("One d100 a unit, needing its fire or lower. That is {} less after a pivot, {}% as much "
                          "against cover, and never under {}. A column fires {}.",
                          rules_.fire.pivot_penalty, rules_.fire.cover_percent, rules_.fire.least,
                          counted(rules_.fire.column_stands, "stand")),
              "A hit sends a stand to the Rally Zone. Units in contact neither fire nor are fired on.",
              fmt::format("A unit that was hit tests at {} − {} a missing stand, and falls back {} if it fails.",
                          rules_.morale.base, rules_.morale.stand_penalty, to_text(rules_.common.fall_back))}},
            {"Melee",
             {"Stands pair off, a d10 each, and the higher wins the pair. Spare stands go round the pairs, and the "
              "best die counts.",
              fmt::format("+{} for cavalry against infantry, but not into houses or woods. +{} for holding cover "
                          "or attacking a flank. −{} for a column or gunners.",
                          rules_.melee.cavalry_bonus, rules_.melee.ground_bonus, rules_.melee.column_penalty),
              "A side may play its card in one melee, and it adds to every die there.",
              "The loser sends a stand to the zone for each pair of the margin, and falls back. Throw a drawn "
              "melee again."}},
            {"Rally", {zone_rule()}},
            {"The end", {ending(rules_.common.last_bound)}}};
        return marked_as_thrown(std::move(sections), {"Fire and morale", "Melee", "Rally"});
    }

    std::string terms(const Battle& battle) const override { return ending(battle.last_bound); }
    std::string score_label() const override { return "Objectives held"; }
    int score(const Battle& battle, Side side) const override { return objectives_held(battle, side); }
    ReviewSpec review() const override {
        ReviewSpec spec = ZoneDescriber::review();
        spec.risk_columns = {"That unit fails a test", "With a stand back"};
        spec.method = "The chances are exact.";
        return spec;
    }
    Triage triage(const Battle& battle, Side side) const override { return triage_of(battle, rules_, side); }
    Margin margin(const Battle& battle, Side side) const override { return margin_of(battle, rules_, side); }
    int zone_needs(const Battle& battle, const Unit& unit) const override {
        return rally_level(battle, rules_, unit.side);
    }
    std::string zone_rule() const {
        return fmt::format(
            "A stand rejoins on {} or lower on d100, and is lost for good if it fails. Each further attempt by the "
            "side is {} lower. Stop when you like.",
            rules_.rally.chance, rules_.rally.ladder);
    }
    std::vector<Overlay> overlays(const Battle& battle) const override { return links_between(battle, foe); }

private:
    std::string breaking_terms() const override {
        return fmt::format("A side breaks when, after the rally, more than {}% of its stands are dead or in the zone.",
                           rules_.break_percent);
    }

    std::string ending(int last_bound) const {
        return fmt::format("{} Otherwise the side that holds the objective after bound {} wins.", breaking_terms(),
                           last_bound);
    }

    Grid control_tests() const {
        return {fmt::format("Control tests: throw d100, {} or lower", rules_.control),
                {"To", "On failure"},
                {{"Change formation", "stays as it was, and halts"},
                 {"Cross rough ground", "stops at once"},
                 {"Wheel, unless in column", "does not move"},
                 {"Pivot to fire", "neither turns nor fires"}}};
    }

    const Rules& rules_;
};

}  // namespace

std::unique_ptr<Describer> make_describer(const Rules& rules) {
    return std::make_unique<Sheets>(rules);
}

}  // namespace adjutant::revolution
