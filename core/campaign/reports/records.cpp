// A record is read from the meetings, so that undo and overruling keep it true.
#include <fmt/format.h>

#include <algorithm>

#include "core/campaign/campaign.h"
#include "core/campaign/reports/papers.h"
#include "core/campaign/reports/wording.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

struct ServiceRecord {
    int battles = 0;
    int won = 0;
    int lost = 0;
    int fallen = 0;
    int fled = 0;

    void add(const Meeting& meeting, Side side) {
        if (!meeting.fought()) return;
        ++battles;
        won += meeting.winner == side ? 1 : 0;
        lost += meeting.winner == enemy_of(side) ? 1 : 0;
    }
};

ServiceRecord service_of(const View& view, UnitNumber regiment) {
    ServiceRecord record;
    for (const Meeting& meeting : view.meetings) {
        for (const Contingent& part : meeting.contingents) {
            const auto troop = std::ranges::find(part.troops, regiment, &Troop::regiment);
            if (troop == part.troops.end()) continue;
            record.add(meeting, part.side);
            record.fallen += troop->lost;
            record.fled += troop->fled ? 1 : 0;
        }
    }
    return record;
}

std::string service_text(const ServiceRecord& record) {
    std::vector<std::string> parts;
    if (record.battles > 0) parts.push_back(fmt::format("won {} of {}", record.won, record.battles));
    if (record.fallen > 0) parts.push_back(counted(record.fallen, "stand") + " fell");
    if (record.fled > 0) parts.push_back(record.fled == 1 ? "fled" : fmt::format("fled {} times", record.fled));
    return joined(parts, ", ");
}

Grid meetings_grid(const Theatre& theatre, const View& view) {
    Grid grid{.columns = {"Turn", "Where", theatre.name(invader), theatre.name(defender), "Result"}};
    for (const Meeting& meeting : view.meetings) {
        const auto part = [&](Side side) {
            const int officers = meeting.officers_lost(side);
            return fmt::format("lost {} of {} stands{}", meeting.total(side, &Troop::lost),
                               meeting.total(side, &Troop::stands),
                               officers > 0 ? " and " + counted(officers, "officer") : "");
        };
        const std::string outcome = outcome_of(theatre, meeting);
        grid.rows.push_back({std::to_string(meeting.turn), capitalized(theatre.country.place(meeting.at)),
                             part(invader), part(defender), outcome});
    }
    return grid;
}

}  // namespace

Grid roster_of(const View& view, const Force& force) {
    Grid grid{fmt::format("[{}] {}{}", force.number, force.name, force.commander.empty() ? "" : ", " + force.commander),
              {"No.", "Regiment", "Brigade", "Type", "Stands"}};
    const bool has_served = std::ranges::any_of(view.meetings, [](const Meeting& meeting) { return !meeting.open(); });
    if (!force.staffs.empty()) grid.columns.emplace_back("Officers");
    if (has_served) grid.columns.emplace_back("Record");
    for (const Regiment& each : force.regiments) {
        grid.rows.push_back({std::to_string(each.number.value), each.name, each.brigade, each.type,
                             fmt::format("{} of {}", each.stands.total(), each.full.total())});
        const Staff* staff = force.staff(each.brigade);
        if (!force.staffs.empty())
            grid.rows.back().push_back(staff == nullptr ? "" : fmt::format("{} of {}", staff->officers, staff->full));
        if (has_served) grid.rows.back().push_back(service_text(service_of(view, each.number)));
    }
    return grid;
}

std::string commander_record(const View& view, const ForceView& force) {
    ServiceRecord record;
    int refused = 0;
    for (const Meeting& meeting : view.meetings) {
        const auto part = std::ranges::find(meeting.contingents, force.id, &Contingent::force);
        if (part == meeting.contingents.end()) continue;
        record.add(meeting, part->side);
        refused += meeting.settled == Settled::refused && meeting.winner != part->side ? 1 : 0;
    }
    const std::string& who = force.whole && !force.whole->commander.empty() ? force.whole->commander : force.name;
    return fmt::format("{}: {}{}.", who,
                       record.battles == 0 ? "no battles"
                                           : fmt::format("{}, {} won and {} lost", counted(record.battles, "battle"),
                                                         record.won, record.lost),
                       refused == 0 ? "" : fmt::format(", and {} refused", refused));
}

std::vector<Section> history_of(const Theatre& theatre, const View& view) {
    std::vector<Section> sections{{theatre.title + ": a history", {score_text(theatre, view)}}};
    if (!view.meetings.empty()) sections.push_back({"The meetings", {}, {meetings_grid(theatre, view)}});
    View once = view;
    std::erase_if(once.news, [](const News& line) { return line.again; });
    for (int turn = 0; turn <= view.dispatch_turn(); ++turn)
        sections.push_back(
            {turn == 0 ? "Before turn 1" : fmt::format("Turn {}", turn), dispatch_lines(theatre, once, turn)});
    for (const Side side : both_sides) {
        if (!view.viewer.knows(side)) continue;
        Section& records = sections.emplace_back(Section{theatre.name(side) + " commanders and regiments"});
        for (const ForceView& force : view.sides[side].forces) {
            records.paragraphs.push_back(commander_record(view, force) +
                                         (force.on_map() ? "" : ' ' + doing_text(theatre, force) + '.'));
            if (!force.whole->regiments.empty()) records.grids.push_back(roster_of(view, *force.whole));
        }
    }
    return sections;
}

std::vector<LogEntry> log_of(const Campaign& campaign, Viewer viewer) {
    std::vector<LogEntry> log;
    for (std::size_t i = 1; i < campaign.steps().size(); ++i) {
        const StepRecord& step = campaign.steps()[i];
        const State& before = campaign.states()[i - 1];
        const auto is_secret = [&](Side side) {
            return !viewer.knows(side) &&
                   (step.seat == side_seat(side).name || (!step.line.empty() && step.line.front().secret_of == side));
        };
        if (std::ranges::any_of(both_sides, is_secret)) continue;
        log.push_back({before.turn, step.line.empty()
                                        ? step_text(campaign.theatre(), step, before, campaign.states()[i])
                                        : step.line.front().text});
        if (viewer != Viewer::umpire()) continue;
        for (std::size_t n = 0; const WorkingLine& line : step.working) {
            const bool overruled =
                !before.real_dice && n < step.answers.size() && step.answers[n].source != Source::app;
            ++n;
            log.back().throws.push_back(line.label + ": " + line.value + (overruled ? " (overruled)" : ""));
        }
    }
    return log;
}

}  // namespace adjutant::campaign
