// The data sheets, the quick reference and the review.
#include <fmt/format.h>

#include "core/rules/common/describing.h"
#include "core/rules/napoleonic/break_risk.h"
#include "core/text/wording.h"

namespace adjutant::napoleonic {
namespace {

constexpr int markers_shown = 6;

std::string dice_text(int points, int block, int sides) {
    const int share = points % block * 100 / block;
    if (points < block) return fmt::format("{}% for a d{}", share, sides);
    return fmt::format("{} d{}", points / block, sides) + (share > 0 ? fmt::format(", {}% for one more", share) : "");
}

class Sheets final : public Describer {
public:
    explicit Sheets(const Rules& rules) : rules_(rules) {}

    UnitProfile profile(const Battle& battle, const Unit& unit) const override {
        const auto other = unit_in(unit[foe]);
        const std::array<std::string, 4> status{
            is_spent(battle, unit) ? "spent" : "", other ? render({"closed with {}", *other}, battle) : "",
            unit[must_test] != 0 ? "must test" : "", unit[fired] != 0 ? "has fired" : ""};
        return {morale_level(battle, rules_, unit), joined(status, ", "), rules_.types.of(unit).fire.range,
                unit.formation == Formation::square ? 180 : 45};
    }

    UnitSheet sheet(const Battle& battle, const Unit& unit) const override {
        const Type& type = rules_.types.of(unit);
        const int sides = rules_.casualty_die.sides;
        UnitSheet sheet{.summary = fmt::format("{} · {} · {}", type_name(type.key),
                                               counted(unit.stands.total(), "stand"), counted(unit.figures, "figure")),
                        .particulars = {{"Moves", fmt::format("{} × {}", rules_.move.actions, to_text(type.move))},
                                        {"Melee points", fmt::format("{} × officers", unit.figures * type.melee)}}};
        for (const Length band : type.fire.close > 0 ? type.fire.bands() : std::vector<Length>()) {
            sheet.particulars.push_back(
                {"Fire to " + to_text(band), dice_text(unit.figures * type.fire.at(band), rules_.fire.block, sides)});
        }
        sheet.particulars.push_back(
            {"Casualty Dice", fmt::format("d{}, hit on 1–{}", sides, rules_.casualty_die.hits_on)});
        if (!unit.reserves.empty()) sheet.tracks_title = "Reserve Combat Points left: 100 a box";
        for (const ReserveLine& line : unit.reserves) {
            Track& track = sheet.tracks.emplace_back(
                Track{std::string(situations[static_cast<std::size_t>(situation_of(line))].label), line.points / 100,
                      line.points / 100 - line.left() / 100});
            for (int box = track.boxes; box > 0; --box) track.inside.push_back(std::to_string(box * 100));
        }
        const int most = unit.brigade ? most_staff(battle[*unit.brigade]) : 0;
        Grid& morale =
            sheet.grids.emplace_back(Grid{.title = "Morale: throw d100, this or lower",
                                          .columns = numbered_columns("Markers on the unit", 0, markers_shown),
                                          .common = true});
        const int staff = officers_of(battle, unit);
        for (int row = most; row >= 0; --row) {
            morale.rows.push_back(grid_row(
                counted(row, "officer") + (row == 0 && unit.brigade ? ": spent" : ""), 0, markers_shown,
                [&](int markers) { return morale_level(rules_, row, markers) + rules_.common.for_grade(unit); }));
        }
        light(morale, battle, most - staff, unit.markers + 1);
        note_grade(sheet, rules_.common, unit, "on morale, which its table includes");
        return sheet;
    }

    void head_sheet(const Battle& battle, BrigadeSheet& sheet) const override {
        sheet.hat = Hat::bicorne;
        if (!sheet.brigade) return;
        const Brigade& brigade = battle[*sheet.brigade];
        const int most = most_staff(brigade);
        sheet.track = {"Staff officers", most, most - brigade[officers]};
        for (int staff = most; staff > 0; --staff)
            sheet.track->under.push_back(fmt::format("melee × {}", multiplier(rules_, staff)));
        sheet.notes = {"A failed test or a lost melee costs an officer. " + spent_in_words()};
        if (rules_.staff.reserve_officers == 0) return;
        const Division& division = battle[brigade.division];
        const int fewest = std::max(0, division[officers_held] - 4);
        sheet.pool = {division.name.empty() ? "Reserve officers" : "Reserve officers of " + division.name,
                      {},
                      division[officers_held] - fewest};
        for (int held = fewest; held <= fewest + 6; ++held) sheet.pool->values.push_back(std::to_string(held));
    }

    std::vector<ReferenceSection> reference() const override {
        Grid forces{"", {"Type", "Move an action", "Melee a figure", "Fire a figure"}};
        for (const Type& type : rules_.types)
            forces.rows.push_back(
                {type_name(type.key), to_text(type.move), std::to_string(type.melee), firepower_text(type.fire)});
        const auto& cards = rules_.fire.cards;
        std::vector<ReferenceSection> sections{
            {"Movement",
             {fmt::format("{} a unit. Stop {} short of any enemy.", counted(rules_.move.actions, "action"),
                          to_text(rules_.move.stop_short)),
              "A change of formation, or a turn of over 45°, takes an action. Squares stand still.",
              "Woods, towns and streams halve a move. Woods do not slow light infantry."},
             {forces}},
            {"Fire",
             {fmt::format("Each side throws d100: up to half its MC gives {} cards, up to its MC {}, above it {}.",
                          cards[0], cards[1], cards[2]),
              fmt::format(
                  "Each {} points is a d{}, and the rest is the chance of another. A column or square fires {}%.",
                  rules_.fire.block, rules_.casualty_die.sides, rules_.fire.column_percent),
              fmt::format("A die hits on 1 to {}; in woods 1 to {}; in a town or works 1 to {}. A hit is a marker.",
                          rules_.casualty_die.hits_on, rules_.fire.woods_hits_on, rules_.fire.town_hits_on)}},
            {"Melee",
             {fmt::format(
                  "Supports, attacker first: test the MC on d100 to march {}, {} lower each throw, until one fails.",
                  to_text(rules_.melee.support_march), rules_.melee.support_ladder),
              "Combat Points: figures × points × staff officers, plus reserves bid in secret from one line a unit.",
              fmt::format(
                  "Each {} is a Casualty Die. Cover does not count. Markers go on the lead unit first, then in turn.",
                  rules_.melee.block),
              "Contest: d10 × (own stands + all markers on the enemy). Throw a tie again.",
              fmt::format(
                  "The losers fall back {}, beaten guns are lost, and the lead unit's brigade loses an officer.",
                  to_text(rules_.common.fall_back))}},
            {"Morale and officers",
             {fmt::format("Level: {} + {} a staff officer − {} a marker. Pass on the level or lower on d100.",
                          rules_.morale.base, rules_.morale.officer_bonus, rules_.morale.marker_penalty),
              fmt::format("A unit that fails falls back {}, and its brigade loses an officer.",
                          to_text(rules_.common.fall_back)),
              fmt::format("Each active division tests its MC for a reserve officer. A staff never exceeds {}.",
                          rules_.staff.most),
              spent_in_words()}},
            {"The end", {ending(rules_.common.last_bound)}}};
        return marked_as_thrown(std::move(sections), {"Fire", "Melee"});
    }

    std::string terms(const Battle& battle) const override { return ending(battle.last_bound); }
    std::string score_label() const override { return "Score"; }
    int score(const Battle& battle, Side side) const override { return score_of(battle, rules_, side); }
    Triage triage(const Battle& battle, Side side) const override { return triage_of(battle, rules_, side); }
    Margin margin(const Battle& battle, Side side) const override { return margin_of(battle, rules_, side); }

    ReviewSpec review() const override {
        return {
            "Officer review",
            "Staff officers set a brigade's morale and multiply its melee points. Morale is that of an unmarked unit.",
            "Staff officers",
            "Officers lost",
            {"Staff", "Lost to tests", "Lost to melees", "Corrected", "Replaced", "Now", "One fewer", "One more"},
            {"officer"},
            false,
            {"Spent by its next half-bound", "With one officer more"},
            "The chances are estimates. They take the dice, the morale levels and the decks from the rules, and guess "
            "who will fire and close."};
    }
    std::string staff_worth(int staff) const override {
        return fmt::format("morale {}, melee ×{}", morale_level(rules_, staff, 0), multiplier(rules_, staff));
    }
    int standing(const Battle& /*battle*/, const Brigade& brigade) const override { return brigade[officers]; }
    int losses(const Battle& /*battle*/, const Brigade& brigade) const override { return brigade[officers_lost]; }

    std::vector<std::string> review_cells(const Battle& battle, const Brigade& brigade,
                                          std::span<const Event> events) const override {
        const int staff = brigade[officers];
        const bool gone = count_stands(battle, brigade).present == 0;
        const auto with = [&](int count) -> std::string {
            if (gone) return count == staff ? "gone" : "";
            if (count < 0) return "leaves";
            if (count > most_staff(brigade)) return "full";
            return fmt::format("{}% ×{}{}", morale_level(rules_, count, 0), multiplier(rules_, count),
                               count == 0 ? " spent" : "");
        };
        const auto change = [&](std::string_view cause, int sign) {
            return std::to_string(sign * total_change(events, "officer", cause));
        };
        return {std::to_string(staff),    change("failed test", -1),
                change("lost melee", -1), change("correction", 1),
                change("replacement", 1), with(staff),
                with(staff - 1),          with(staff + 1)};
    }

    std::vector<Overlay> overlays(const Battle& battle) const override { return links_between(battle, foe); }

    std::optional<int> cards_in_play(const Battle& battle, DeckId deck) const override {
        if (deck != fire_deck) return std::nullopt;
        return cards_in_fire_deck(battle, Side::first) + cards_in_fire_deck(battle, Side::second) +
               battle.decks[deck].left[end_of_fire.index()];
    }

private:
    std::string spent_in_words() const {
        return fmt::format(
            "A brigade with no officers is spent: it may not advance or close, and if a unit of it fails a test or "
            "loses a melee, {} leaves the field.",
            rules_.staff.spent_brigade_leaves ? "the whole brigade" : "that unit");
    }

    int most_staff(const Brigade& brigade) const { return std::max(rules_.staff.most, brigade[officers]); }
    std::string breaking_terms() const override {
        return fmt::format("A side loses when {}% of its brigades are spent or gone at the end of a bound.",
                           rules_.end.broken_percent);
    }
    std::string ending(int last_bound) const {
        return fmt::format("{} Otherwise, after bound {}, {}", breaking_terms(), last_bound, scoring_terms());
    }

    std::string scoring_terms() const {
        return fmt::format("score {} for each objective held and {} for each enemy officer lost.",
                           rules_.end.objective_points, rules_.end.officer_points);
    }

    const Rules& rules_;
};

}  // namespace

std::unique_ptr<Describer> make_describer(const Rules& rules) {
    return std::make_unique<Sheets>(rules);
}

}  // namespace adjutant::napoleonic
