// The data sheets, the quick reference and the review.
#include <fmt/format.h>

#include "core/rules/common/describing.h"
#include "core/rules/ww2/break_risk.h"
#include "core/text/wording.h"

namespace adjutant::ww2 {
namespace {

int full_strength(const Unit& unit, StandKind kind) {
    return unit.stands[kind] + unit.in_zone[kind] + unit.lost[kind];
}

class Sheets final : public ZoneDescriber {
public:
    explicit Sheets(const Rules& rules) : ZoneDescriber("Repaired"), rules_(rules) {}

    UnitProfile profile(const Battle& battle, const Unit& unit) const override {
        const std::array<std::string, 2> status{unit[moved] != 0 ? "has moved" : "",
                                                unit[fought] != 0 ? "has fought" : ""};
        return {.status = joined(status, ", "),
                .range = longest_range(battle, rules_, unit),
                .key_number = fmt::format("{}%", firepower(rules_, unit.stands)),
                .key_label = "to hit"};
    }

    UnitSheet sheet(const Battle& battle, const Unit& unit) const override {
        UnitSheet sheet{.summary = fmt::format("{} · {}", type_name(unit.type), counted(unit.full_strength(), "stand")),
                        .tracks_title = "Stands: cross off while in the zone",
                        .particulars = {{"Moves", to_text(rules_.move.distance)}}};
        std::vector<StandKind> kinds;
        for (const StandKind kind : stand_kinds) {
            const int full = full_strength(unit, kind);
            if (full == 0) continue;
            kinds.push_back(kind);
            const std::string name(key_of(stand_keys, kind));
            sheet.particulars.push_back({capitalized(name) + " range", to_text(rules_.weapon(kind).range)});
            sheet.tracks.push_back(
                {capitalized(name), full, full - unit.stands[kind],
                 std::vector(static_cast<std::size_t>(full), std::to_string(rules_.weapon(kind).chance))});
        }
        sheet.particulars.push_back({"Repair", fmt::format("d100, {} or lower", zone_needs(battle, unit))});
        if (kinds.size() == 1) sheet.grids.push_back(plain_grid(battle, unit, kinds[0]));
        if (kinds.size() > 1) sheet.grids.push_back(mixed_grid(battle, unit, kinds[0], kinds[1]));
        if (kinds.size() > 1)
            sheet.notes.push_back(fmt::format(
                "Only stands in range count. Take {} off against a town, woods, walls or works, before firing back at "
                "{}%. A hit takes a stand at random.",
                rules_.fire.cover_penalty, rules_.fire.return_percent));
        if (full_strength(unit, StandKind::artillery) > 0)
            sheet.notes.emplace_back(
                "Guns also fire in the enemy's half-bound. From a ridge they reach whatever they can see.");
        note_grade(sheet, rules_.common, unit, "on its throws to support and to repair");
        return sheet;
    }

    void head_sheet(const Battle& /*battle*/, BrigadeSheet& sheet) const override {
        sheet.hat = Hat::peaked;
        sheet.notes.push_back(
            fmt::format("One special action buys: fire, a close assault, a support (on {}), a repair (on {}), another "
                        "{} move, or a reserve.",
                        rules_.support.chance, rules_.repair_chance, to_text(rules_.move.distance)));
    }

    std::vector<ReferenceSection> reference() const override {
        Grid weapons{"", {"Stand", "Adds to the chance", "Range"}};
        for (const StandKind kind : stand_kinds)
            weapons.rows.push_back({capitalized(key_of(stand_keys, kind)), std::to_string(rules_.weapon(kind).chance),
                                    to_text(rules_.weapon(kind).range)});
        const auto& fewer = rules_.actions.fewer;
        std::vector<ReferenceSection> sections{
            {"Movement",
             {fmt::format("{} a move, halved in woods. A town holds {}.", to_text(rules_.move.distance),
                          counted(rules_.move.town_holds, "battalion"))}},
            {"Special actions",
             {fmt::format("Battalions on the table or in reserve, less {}, {} or {}, {}. It is at least {}.", fewer[0],
                          fewer[1], fewer[2], thirds_text(rules_.common), rules_.actions.least),
              "In one phase a battalion fires or assaults once and takes one extra move.", zone_rule(),
              fmt::format("A reserve comes on at its baseline and moves. A contact that is not paid for pulls back {}.",
                          to_text(rules_.move.pull_back))}},
            {"Fire",
             {fmt::format("Add up the stands in range. Take {} off against a town, woods, walls or works. The least "
                          "chance is {}.",
                          rules_.fire.cover_penalty, rules_.fire.least),
              "A hit sends one stand, at random, to the Repair Zone. Guns on a ridge reach whatever they can see.",
              fmt::format("The target fires back at once at {}% of its chance, after its loss. Nobody replies to "
                          "defensive artillery.",
                          rules_.fire.return_percent)},
             {weapons}},
            {"Close assault",
             {fmt::format(
                  "One support a side, from within {}, joins on {} or lower on d100. The attacker's costs an action.",
                  to_text(rules_.support.reach), rules_.support.chance),
              "Every battalion fires once at its full chance, all at the same time. Hits fall on the lead battalion "
              "first.",
              "Contest: d10 × (surviving stands + stands that the enemy lost). Throw a tie again.",
              fmt::format("The losing lead sends one more stand to the zone, and retreats {} with its support.",
                          to_text(rules_.common.fall_back))}},
            {"Victory points",
             {fmt::format("Score {} for each enemy stand sent to the zone. Spend {} to name a battalion: all "
                          "of it goes, or {} stands, or {}, {}.",
                          rules_.victory_points.stand, rules_.victory_points.cost, rules_.victory_points.middle,
                          rules_.victory_points.worst, thirds_text(rules_.common))}},
            {"The end", {ending(rules_.common.last_bound)}}};
        return marked_as_thrown(std::move(sections), {"Fire", "Close assault"});
    }

    std::string terms(const Battle& battle) const override { return ending(battle.last_bound); }
    std::string score_label() const override { return "Key towns held"; }
    int score(const Battle& battle, Side side) const override { return objectives_held(battle, side); }
    std::string arrival(const Battle& battle, const Unit& unit) const override {
        return Describer::arrival(battle, unit) + ", for a special action";
    }
    Triage triage(const Battle& battle, Side side) const override { return triage_of(battle, rules_, side); }
    Margin margin(const Battle& battle, Side side) const override { return margin_of(battle, rules_, side); }
    int zone_needs(const Battle& /*battle*/, const Unit& unit) const override {
        return rules_.repair_chance + rules_.common.for_grade(unit);
    }
    std::string zone_rule() const {
        return fmt::format(
            "Repair: one stand rejoins on {}, or else waits. Each has one try a phase. An empty "
            "battalion re-forms at its baseline.",
            rules_.repair_chance);
    }
    int untried(const Unit& unit, StandKind kind) const override {
        return std::max(0, unit.in_zone[kind] - unit[tried(kind)]);
    }

private:
    static constexpr int most_columns = 10;

    std::string breaking_terms() const override {
        return fmt::format("A side with more than {}% of its stands in the zone after its own half-bound withdraws.",
                           rules_.withdraw_percent);
    }

    std::string ending(int last_bound) const {
        return fmt::format(
            "The attacker wins by holding every key town at the end of a bound. After bound {}, holding some is a draw "
            "and none a defeat. {}",
            last_bound, breaking_terms());
    }

    Grid plain_grid(const Battle& battle, const Unit& unit, StandKind kind) const {
        const int full = std::min(full_strength(unit, kind), most_columns);
        Grid grid{"To hit: throw d100, this or lower",
                  numbered_columns(capitalized(key_of(stand_keys, kind)) + " stands", full, 1)};
        const auto row = [&](const char* heading, bool sheltered, bool reply) {
            grid.rows.push_back(grid_row(heading, full, 1, [&](int count) {
                Stands stands;
                stands[kind] = count;
                return chance_to_hit(rules_, stands, {.sheltered = sheltered, .reply = reply});
            }));
        };
        row("Fire or assault", false, false);
        row("At cover", true, false);
        row("Firing back", false, true);
        row("Back, at cover", true, true);
        light(grid, battle, 0, full - unit.stands[kind] + 1);
        return grid;
    }

    Grid mixed_grid(const Battle& battle, const Unit& unit, StandKind across, StandKind down) const {
        const int columns = std::min(full_strength(unit, across), most_columns);
        const int rows = std::min(full_strength(unit, down), most_columns);
        Grid grid{"To hit / firing back: throw d100, this or lower",
                  numbered_columns(capitalized(key_of(stand_keys, across)) + " stands", columns, 0)};
        Stands stands = unit.stands;
        for (stands[down] = rows; stands[down] >= 0; --stands[down]) {
            std::vector<std::string>& row =
                grid.rows.emplace_back(1, fmt::format("{} {}", stands[down], key_of(stand_keys, down)));
            for (stands[across] = columns; stands[across] >= 0; --stands[across]) {
                row.push_back(stands.total() == 0 ? ""
                                                  : fmt::format("{} / {}", chance_to_hit(rules_, stands, {}),
                                                                chance_to_hit(rules_, stands, {.reply = true})));
            }
        }
        light(grid, battle, rows - unit.stands[down], columns - unit.stands[across] + 1);
        return grid;
    }

    const Rules& rules_;
};

}  // namespace

std::unique_ptr<Describer> make_describer(const Rules& rules) {
    return std::make_unique<Sheets>(rules);
}

}  // namespace adjutant::ww2
