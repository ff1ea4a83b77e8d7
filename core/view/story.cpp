#include "core/view/story.h"

#include <fmt/format.h>

#include "core/engine/activation.h"
#include "core/engine/counter_access.h"
#include "core/engine/sequence.h"
#include "core/text/wording.h"
#include "core/view/jobs.h"
#include "core/view/known.h"

namespace adjutant {

std::string formation_text(Formation formation) {
    const std::string key(key_of(formation_keys, formation));
    return formation <= Formation::square ? "in " + key : key;
}

std::string stands_text(Stands stands, const Declaration& rules) {
    std::vector<std::string> parts;
    for (const StandKind kind : stand_kinds) {
        if (stands[kind] > 0)
            parts.push_back(counted(stands[kind],
                                    rules.mixed_stands ? fmt::format("{} stand", key_of(stand_keys, kind)) : "stand"));
    }
    return joined(parts, ", ");
}

std::string state_of(const Unit& unit, const Declaration& rules) {
    if (unit.presence == Presence::gone) return "gone";
    if (unit.presence == Presence::marched_off) return "marched off";
    std::vector<std::string> parts{stands_text(unit.stands, rules)};
    if (unit.in_zone.total() > 0) parts.push_back(fmt::format("{} in the {}", unit.in_zone.total(), rules.zone));
    if (unit.markers > 0) parts.push_back(counted(unit.markers, "marker"));
    if (unit.on_table() && rules.type(unit.type)->formations.size() > 1)
        parts.push_back(formation_text(unit.formation));
    if (unit.presence == Presence::reserve) parts.emplace_back("not yet on the table");
    if (unit.hidden) parts.emplace_back("hidden");
    return joined(parts, ", ");
}

std::string_view compass(Facing facing) {
    constexpr std::array<std::string_view, 8> points{"north", "north-east", "east", "south-east",
                                                     "south", "south-west", "west", "north-west"};
    return points[static_cast<std::size_t>(facing.turned(22).degrees() / 45)];
}

std::string order_in_words(const Order& order, const Battle& battle, const Declaration& rules) {
    const ActionSpec& spec = rules.actions[order.action];
    if (!order.unit) return std::string(spec.label);
    const Unit& unit = battle[*order.unit];
    if (order.target) return render({"{} {} {}", Named{unit.id}, spec.verb, Named{*order.target}}, battle);
    const std::string named = render({"{}", Named{unit.id}}, battle);
    if (!order.to)
        return spec.verb.empty() ? fmt::format("{}: {}", spec.label, named) : fmt::format("{} {}", named, spec.verb);
    const Length run = distance(unit.pose.at, order.to->at);
    if (run < slack) return fmt::format("{} turns to face {}", named, compass(order.to->facing));
    // Nobody lays figures out to a tenth of an inch.
    const auto rounded = [](Length length) { return inches((length + inches(1) / 2).whole_inches()); };
    return fmt::format(
        "{} moves {} {}, to {}", named, to_text(std::max(inches(1), rounded(run))),
        compass(bearing(unit.pose.at, order.to->at)),
        place_text({{rounded(order.to->at.x), rounded(order.to->at.y)}, order.to->facing}, battle.measure));
}

std::vector<std::string> story_of(const StepRecord& step, Viewer viewer) {
    std::vector<std::string> lines;
    for (const StoryLine& line : step.story) {
        if (viewer.may_see(line.secret_of)) lines.push_back(line.text);
    }
    return lines;
}

std::string line_of(const StepRecord& step, Viewer viewer) {
    if (step.line.empty() || !viewer.may_see(step.line.front().secret_of)) return {};
    std::vector<std::string> parts;
    for (const StoryLine& part : step.line) {
        if (viewer.may_see(part.secret_of)) parts.push_back(part.text);
    }
    return joined(parts, " ");
}

std::vector<WorkingLine> working_of(const StepRecord& step, Viewer viewer) {
    std::vector<WorkingLine> lines;
    for (const WorkingLine& line : step.working) {
        if (viewer.may_see(line.secret_of)) lines.push_back(line);
    }
    return lines;
}

bool is_phase_heading(const StepRecord& step, const std::string& line) {
    return line.starts_with("Bound ") && std::ranges::any_of(step.changes, [](const Change& change) {
               return change.part == "battle" &&
                      (change.field == "phase" || change.field == "bound" || change.field == "active");
           });
}

std::string when_of(const StepRecord& step, const Battle& battle, const RuleSet& rules) {
    const auto phase = rules.declaration().phase(step.phase);
    if (phase == set_up_phase) return "Set-up";
    return fmt::format(
        "Bound {}, {}: {}", step.bound,
        phase && activation::is_shared(rules.declaration(), *phase) ? "both sides" : battle[step.active].name,
        phase ? rules.declaration().phases[*phase].name : step.phase);
}

std::vector<std::string> read_back(const Battle& battle, const RuleSet& rules, Viewer viewer) {
    const Declaration& declared = rules.declaration();
    const Battle known = known_to(battle, declared, viewer);
    std::vector<std::string> lines;
    const auto add = [&](const std::string& title, Side side, std::optional<BrigadeId> brigade,
                         std::vector<std::string> facts) {
        for (const Unit& unit : known.units) {
            if (unit.side != side || unit.brigade != brigade) continue;
            if (unit.markers == 0 && unit.in_view() && unit.stands.total() == unit.full_strength()) continue;
            facts.push_back(fmt::format("{}: {}", unit.number.value, state_of(unit, declared)));
        }
        if (!facts.empty()) lines.push_back(fmt::format("{}. {}.", title, joined(facts, "; ")));
    };
    for (const Side side : both_sides) {
        for (const Brigade& brigade : known.brigades) {
            if (brigade.side != side || is_unseen(brigade)) continue;
            std::vector<std::string> gauges;
            for (const CounterSpec& spec : declared.counters) {
                if (spec.owner != Owner::brigade || spec.shown == Shown::never) continue;
                if (const int value = counter_of(known, spec, brigade.id.value); value != spec.full)
                    gauges.push_back(fmt::format("{} {}", spec.label, value));
            }
            add(brigade.name, side, brigade.id, std::move(gauges));
        }
        add(known[side].name + ", unattached", side, std::nullopt, {});
    }
    lines.emplace_back(lines.empty() ? "Everything is whole." : "Everything else is whole.");
    return lines;
}

std::vector<std::string> what_comes_next(const Battle& battle, const RuleSet& rules, Viewer viewer) {
    const Declaration& declared = rules.declaration();
    const Battle known = known_to(battle, declared, viewer);
    if (known.verdict) return {"The battle is over. " + known.verdict->reason};
    const Menu menu = rules.menu(known);
    const PhaseSpec& phase = declared.phases[known.phase];
    std::vector<std::string> lines{fmt::format("Bound {} of {}, {} active. {}: {}", known.bound, known.last_bound,
                                               known[known.active].name, phase.name, phase.help)};
    const std::string next = menu.leading ? order_in_words(*menu.leading, known, declared) : render(menu.title, known);
    lines.push_back(fmt::format("Next, for {}: {}.", known[menu.side].name, next));
    std::vector<std::string> later;
    for (PhaseId id(known.phase.value + 1); declared.phases.has(id); ++id.value)
        later.emplace_back(declared.phases[id].name);
    later.push_back(fmt::format("the next half-bound ({})", known[enemy_of(known.active)].name));
    lines.push_back("Then: " + joined(later, ", ") + ".");
    return lines;
}

}  // namespace adjutant
