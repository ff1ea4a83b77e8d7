#include "core/report/trends.h"

#include <algorithm>
#include <array>
#include <functional>

#include "core/history/session.h"
#include "core/rules/catalogue.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// The sums for one side, or one of its brigades, at one moment.
struct Strength {
    bool covered = false;
    std::string gauge_label;
    int gauge = 0;
    int stands = 0;
    int morale = 0;
    int with_morale = 0;

    void take(const std::vector<UnitView>& units) {
        for (const UnitView& unit : units) {
            if (unit.presence == Presence::gone) continue;
            stands += unit.stands.total();
            if (!unit.morale || unit.presence == Presence::emptied) continue;
            morale += *unit.morale;
            ++with_morale;
        }
    }
};

Strength strength_of(const SideView& side, std::optional<BrigadeId> only) {
    Strength strength{.covered = !only};
    if (!only) strength.take(side.units);
    for (const BrigadeView& brigade : side.brigades) {
        if (only && brigade.id != *only) continue;
        strength.covered = true;
        strength.take(brigade.units);
        if (!brigade.gauge) continue;
        strength.gauge_label = brigade.gauge->label;
        strength.gauge += brigade.gauge->value;
    }
    return strength;
}

}  // namespace

bool Trend::is_flat() const {
    return std::ranges::all_of(both_sides, [this](Side side) {
        return std::ranges::adjacent_find(values[side], std::not_equal_to()) == values[side].end();
    });
}

std::vector<Milestone> milestones_of(const Session& session, Viewer viewer) {
    const std::span<const StepRecord> steps = session.steps();
    const std::string_view set_up = declaration_of(session.rules()).phases[set_up_phase].key;
    std::vector<Milestone> milestones;
    session.replay([&](int head, const Battle& battle) {
        // A milestone is reached when the next step belongs to a later bound.
        int through = steps.empty() || steps.back().phase == set_up ? 0 : steps.back().bound;
        if (head < count_of(steps)) {
            const StepRecord& next = steps[static_cast<std::size_t>(head)];
            through = next.phase == set_up ? -1 : next.bound - 1;
        }
        while (count_of(milestones) <= through) {
            milestones.push_back({count_of(milestones), head, view_of(battle, session.rules(), viewer)});
        }
    });
    return milestones;
}

std::vector<Trend> trends_of(const std::vector<Milestone>& milestones, std::optional<BrigadeId> brigade) {
    Trend gauge;
    Trend stands{"Stands"};
    Trend morale;
    Trend score;
    for (const Milestone& milestone : milestones) {
        if (!brigade) score.title = capitalized(milestone.view.score_label);
        for (const Side side : both_sides) {
            const Strength strength = strength_of(milestone.view.sides[side], brigade);
            if (!strength.covered) continue;
            if (!strength.gauge_label.empty()) gauge.title = capitalized(strength.gauge_label);
            if (strength.with_morale > 0) morale.title = "Mean morale";
            gauge.values[side].push_back(strength.gauge);
            stands.values[side].push_back(strength.stands);
            morale.values[side].push_back(static_cast<double>(strength.morale) / std::max(1, strength.with_morale));
            score.values[side].push_back(milestone.view.sides[side].score);
        }
    }
    std::vector<Trend> trends{gauge, stands, morale, score};
    std::erase_if(trends, [](const Trend& trend) { return trend.title.empty(); });
    return trends;
}

}  // namespace adjutant
