// The data sheets, the quick reference and the review.
#include <fmt/format.h>

#include <algorithm>

#include "core/engine/rule_fault.h"
#include "core/rules/club/result_worth.h"
#include "core/rules/common/describing.h"
#include "core/rules/common/fights.h"
#include "core/rules/common/verdicts.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"

namespace adjutant::club {
namespace {

int units_out(const Battle& battle, Side side) {
    return static_cast<int>(std::ranges::count_if(battle.units, [side](const Unit& unit) {
        return unit.side == side && (unit.presence == Presence::gone || unit.presence == Presence::emptied);
    }));
}

class Sheets final : public ZoneDescriber {
public:
    explicit Sheets(const Rules& rules) : ZoneDescriber("Brought back"), rules_(rules) {
        for (std::size_t track = 0; track < rules.tracks.size(); ++track) {
            if (rules.book.tracks[track].of == book::Keeper::unit) own_tracks_.push_back(track);
        }
        const auto gravity = [&](std::size_t track) {
            const book::Track& written = rules.book.tracks[track];
            const double worth = rules.per_track[track].box_worth;
            return worth < 0 ? -worth * (written.most - written.start) : worth * written.start;
        };
        for (const std::size_t track : own_tracks_) {
            if (gravity(track) > (gravest_ ? gravity(*gravest_) : 0)) gravest_ = track;
        }
    }

    UnitProfile profile(const Battle& battle, const Unit& unit) const override {
        UnitProfile profile{.range = range_of(battle, unit), .arc = rules_.all_round ? 180 : 45};
        std::vector<std::string> status;
        for (const std::size_t track : own_tracks_) {
            const int value = *track_of(battle, rules_, track, unit);
            profile.tracks.emplace_back(rules_.book.tracks[track].key, value);
            if (value != rules_.book.tracks[track].start)
                status.push_back(fmt::format("{} {}", rules_.per_track[track].noun, value));
        }
        for (std::size_t state = 0; state < rules_.per_state.size(); ++state) {
            if (const Dial dial = dial_of(unit, state); dial.at > 0)
                status.push_back(dial.values[static_cast<std::size_t>(dial.at)]);
        }
        if (gravest_) {
            const int value = *track_of(battle, rules_, *gravest_, unit);
            profile.key_number = fmt::format("{}/{}", value, rules_.book.tracks[*gravest_].most);
            profile.key_label = rules_.per_track[*gravest_].noun;
            if (rules_.per_track[*gravest_].box_worth < 0) profile.markers = std::min(value, book::most::boxes);
        }
        const bool has_moved = unit[moved] != 0 && unit.side == battle.active;
        const activation::Stage stage =
            rules_.activates(battle) ? activation::stage_of(unit) : activation::Stage::waiting;
        status.emplace_back(unit[called] != 0                     ? "must throw"
                            : unit[may_move] > 0                  ? "may move"
                            : stage == activation::Stage::in_hand ? "its turn"
                            : stage == activation::Stage::spent   ? "has had its turn"
                            : unit[acted] != 0                    ? "has acted"
                            : has_moved                           ? "has moved"
                                                                  : "");
        profile.status = joined(status, ", ");
        return profile;
    }

    UnitSheet sheet(const Battle& battle, const Unit& unit) const override {
        constexpr std::size_t stats_a_grid = 6;
        const book::Type& type = rules_.book.types[rules_.type_of(unit)];
        const int full = unit.full_strength();
        UnitSheet sheet{.summary = fmt::format("{} · {} · moves {}", type_name(type.key), counted(full, "stand"),
                                               to_text(type.move))};
        for (const std::size_t track : own_tracks_) {
            sheet.tracks.push_back(boxes_of(track, *track_of(battle, rules_, track, unit)));
            for (const bool is_full : {true, false}) {
                const std::string effects =
                    effects_in_words(rules_, is_full ? rules_.tracks[track].full : rules_.tracks[track].empty);
                if (!effects.empty())
                    sheet.notes.push_back(
                        fmt::format("{} {}: {}.", rules_.tracks[track].label, is_full ? "full" : "empty", effects));
            }
        }
        for (std::size_t state = 0; state < rules_.per_state.size(); ++state) {
            const Dial dial = dial_of(unit, state);
            if (state == 0) {
                sheet.formation = dial;
            } else {
                sheet.notes.push_back(
                    fmt::format("{}: {}.", dial.label, dial.values[static_cast<std::size_t>(dial.at)]));
            }
        }
        if (!rules_.book.zone.empty())
            sheet.tracks.push_back({"In the " + rules_.book.zone, full, unit.in_zone.total()});
        sheet.tracks.push_back({"Stands lost", full, unit.lost.total()});
        const Scene scene{battle, rules_, unit};
        const std::string whose = unit.stats.empty() ? type_name(type.key) : unit.name;
        for (std::size_t stat = 0, shown = 0; stat < rules_.stats.size(); ++stat) {
            const double value = scene.value({Name::Is::stat, Party::unit, stat});
            if (value == 0) continue;
            if (shown++ % stats_a_grid == 0) sheet.grids.push_back({"", {""}, {{whose}}});
            sheet.grids.back().columns.push_back(key_in_words(rules_.stats[stat]));
            sheet.grids.back().rows[0].push_back(fmt::format("{:g}", value));
        }
        // Its own row of each chart that is read by its type.
        for (const book::Chart& chart : rules_.book.charts) {
            const auto row = std::ranges::find(chart.rows.headings, book::key_from(type.key), book::key_from);
            if (chart.rows.by != "unit.type" || row == chart.rows.headings.end() || chart.cells[0].size() > 8) continue;
            Grid& grid = sheet.grids.emplace_back(chart_of(rules_, chart));
            grid.rows = {std::vector(grid.rows[static_cast<std::size_t>(row - chart.rows.headings.begin())])};
        }
        return sheet;
    }

    void head_sheet(const Battle& battle, BrigadeSheet& sheet) const override {
        for (std::size_t track = 0; track < rules_.tracks.size(); ++track) {
            const book::Track& written = rules_.book.tracks[track];
            const bool of_side = written.of == book::Keeper::side;
            if (written.of == book::Keeper::unit || (!of_side && !sheet.brigade)) continue;
            const std::size_t slot = rules_.per_track[track].slot;
            const int value =
                of_side ? battle[sheet.side].counters.slots[slot] : battle[*sheet.brigade].counters.slots[slot];
            if (!of_side && !sheet.track) {
                sheet.track = boxes_of(track, value);
            } else {
                sheet.notes.push_back(fmt::format("{}, for the {}: {} of {}.", rules_.tracks[track].label,
                                                  key_of(book::keeper_keys, written.of), value, written.most));
            }
        }
        // Players want the table that they throw on most, beside their units.
        if (rules_.morale_test)
            sheet.grids.emplace_back(results_of(rules_, *rules_.morale_test, false)).title =
                rules_.book.actions[*rules_.morale_test].name;
    }

    std::vector<ReferenceSection> reference() const override { return reference_of(rules_); }
    std::string breaking_terms() const override { return breaking_in_words(rules_); }
    std::string terms(const Battle& battle) const override { return ending_in_words(rules_, battle.last_bound); }
    std::string score_label() const override { return "Points"; }
    int score(const Battle& battle, Side side) const override { return points_of(battle, rules_, side); }
    Margin margin(const Battle& battle, Side side) const override { return margin_of(battle, rules_, side); }
    std::vector<Overlay> overlays(const Battle& battle) const override { return links_between(battle, foe); }

    ReviewSpec review() const override {
        ReviewSpec spec = ZoneDescriber::review();
        spec.summary =
            "A brigade's losses are its stands, whether they were lost one by one or went with their unit. "
            "In its list, a unit that goes is one entry.";
        if (rules_.book.zone.empty()) spec.columns = {"Stands left", "Lost", "Fled", "Units gone"};
        spec.kinds.emplace_back("unit_gone");
        if (!rules_.morale_test) return spec;
        spec.risk_columns = {"That unit fails " + rules_.book.actions[*rules_.morale_test].name};
        spec.method = "The chances are exact, for a test taken now with every question answered no.";
        return spec;
    }

    std::vector<std::string> review_cells(const Battle& battle, const Brigade& brigade,
                                          std::span<const Event> events) const override {
        if (!rules_.book.zone.empty()) return ZoneDescriber::review_cells(battle, brigade, events);
        const StandCount count = count_stands(battle, brigade);
        const std::vector<UnitId> gone = units_where(
            battle, [&](const Unit& unit) { return unit.brigade == brigade.id && unit.presence == Presence::gone; });
        return {std::to_string(count.present), std::to_string(count.lost), std::to_string(count.fled),
                std::to_string(gone.size())};
    }

    Triage triage(const Battle& battle, Side side) const override {
        Triage triage = triage_by_stands(battle, side);
        std::map<std::optional<BrigadeId>, const Unit*> worst;
        for (const Unit& unit : battle.units) {
            if (unit.side != side || !unit.on_table() || harm_to(battle, unit) == 0) continue;
            const Unit*& kept = worst[unit.brigade];
            if (kept == nullptr || harm_to(battle, unit) > harm_to(battle, *kept)) kept = &unit;
        }
        const Unit* first = nullptr;
        for (const auto& [brigade, unit] : worst) {
            Stake& stake = triage.stakes[brigade];
            stake.need[0] = harm_to(battle, *unit);
            stake.note = "worst off: " + unit->name;
            if (const std::optional<double> risk = chance_of_failing_test(battle, *unit)) stake.risks = {*risk};
            if (first == nullptr || stake.need > triage.stakes[first->brigade].need) first = unit;
        }
        triage.advice = "No unit on the table has been hurt.";
        if (first == nullptr) return triage;
        triage.stakes[first->brigade].advised = true;
        triage.advice =
            fmt::format("Look to {} first: it is the worst off, with {} of {} left.", with_article(first->name),
                        spelled(first->stands.total(), "stand"), spelled(first->full_strength()));
        return triage;
    }

private:
    Dial dial_of(const Unit& unit, std::size_t state) const {
        return {rules_.per_state[state].label, rules_.book.states[state].values,
                unit.counters.slots[rules_.per_state[state].slot]};
    }

    /// A track that starts full is crossed off as it is spent.
    Track boxes_of(std::size_t track, int value) const {
        const book::Track& written = rules_.book.tracks[track];
        const bool runs_down = written.start == written.most;
        const int marked = std::min(value, written.most);
        Track boxes{rules_.tracks[track].label, written.most, runs_down ? written.most - marked : marked};
        for (int box = 1; box <= written.most; ++box)
            boxes.inside.push_back(std::to_string(runs_down ? written.most + 1 - box : box));
        return boxes;
    }

    /// The longest reach of the actions that are open to it, taking it for its own target where one is named.
    Length range_of(const Battle& battle, const Unit& unit) const {
        const Scene scene{battle, rules_, unit, &unit};
        int furthest = 0;
        for (BookAction which = 0; which < rules_.actions.size(); ++which) {
            const std::optional<Formula>& reach = rules_.actions[which].reach;
            if (reach && rules_.book.actions[which].is_ordered() && !check_means(battle, rules_, which, unit, nullptr))
                furthest = std::max(furthest, scene.number(*reach).value_or(0));
        }
        return inches(furthest);
    }

    int harm_to(const Battle& battle, const Unit& unit) const {
        double harm = 100.0 * (unit.lost.total() + unit.in_zone.total()) / std::max(1, unit.full_strength());
        for (const std::size_t track : own_tracks_) {
            const int change = *track_of(battle, rules_, track, unit) - rules_.book.tracks[track].start;
            harm -= std::min(0.0, change * rules_.per_track[track].box_worth);
        }
        return static_cast<int>(std::min(harm, 1000.0));
    }

    std::optional<double> chance_of_failing_test(const Battle& battle, const Unit& unit) const try {
        if (!rules_.morale_test) return std::nullopt;
        const Scene scene{battle, rules_, unit};
        const Throwing throwing = throwing_for(scene, *rules_.morale_test);
        const auto shares = spread_of(throwing);
        double risk = 0;
        for (const Share& share : *shares)
            risk += passes(scene, *rules_.morale_test, throwing, share) ? 0 : share.chance;
        return risk;
    } catch (const RuleFault&) {
        return std::nullopt;
    }

    const Rules& rules_;
    std::vector<std::size_t> own_tracks_;
    std::optional<std::size_t> gravest_;  ///< The track on which a unit has most to lose.
};

}  // namespace

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    const auto all = static_cast<int>(std::ranges::count(battle.units, side, &Unit::side));
    return margin_by_share(battle, side, units_out(battle, side), all, rules.break_percent, "unit");
}

int points_of(const Battle& battle, const Rules& rules, Side side) {
    return rules.objective_points * objectives_held(battle, side) +
           rules.unit_points * units_out(battle, enemy_of(side));
}

std::unique_ptr<Describer> make_describer(const Rules& rules) {
    return std::make_unique<Sheets>(rules);
}

}  // namespace adjutant::club
