#include "core/view/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/engine/counter_access.h"
#include "core/engine/phrase.h"
#include "core/model/field.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

// A move's `was` is its half-bound, and that of one which is unmade is the move.
constexpr const char* a_move = "move";
constexpr const char* a_move_unmade = "unmove";
constexpr const char* no_markers = "no markers";
constexpr const char* it_stands = "it stands ";
constexpr const char* taken_off = "take it off the table";

bool is_move(const Job& job) {
    return job.topic == a_move || job.topic == a_move_unmade;
}

std::string where_its_stands_are(const Unit& unit, const Declaration& rules) {
    const std::string on_table = unit.in_view() ? stands_text(unit.stands, rules) : "";
    if (rules.zone.empty()) return on_table.empty() ? "" : on_table + " left";
    const std::string waiting = unit.in_zone.total() > 0 ? stands_text(unit.in_zone, rules) : "none";
    return fmt::format("{}{} in the {}", on_table.empty() ? "" : on_table + " on the table, and ", waiting, rules.zone);
}

/// Each topic, with what the table should show of it.
std::array<std::pair<const char*, std::string>, 4> looks_of(const Unit& unit, const Declaration& rules) {
    const int markers = unit.in_view() ? unit.markers : 0;
    std::vector<std::string> states;
    if (unit.in_view() && rules.type(unit.type)->formations.size() > 1)
        states.push_back(formation_text(unit.formation));
    for (const CounterSpec& state : rules.counters) {
        if (state.values.empty() || !unit.in_view()) continue;
        const std::string& value = state.values[static_cast<std::size_t>(unit.counters.slots[state.slot])];
        states.push_back(from_key<Formation>(formation_keys, value) ? formation_text(unit.formation) : value);
    }
    return {{{"presence", unit.in_view() ? "put it on the table" : taken_off},
             {"markers", markers > 0 ? counted(markers, "marker") + " in all" : no_markers},
             {"stands", where_its_stands_are(unit, rules)},
             {"formation", !states.empty() ? "now " + joined(states, ", ") : ""}}};
}

/// What is spent is crossed off as it is bid, so only what comes back is listed.
void reserve_changes(const Unit& before, const Unit& after, const Declaration& rules, std::vector<Job>& jobs) {
    for (std::size_t i = 0; i < std::min(before.reserves.size(), after.reserves.size()); ++i) {
        const ReserveLine& line = after.reserves[i];
        if (before.reserves[i].spent <= line.spent) continue;
        const auto situation = std::ranges::find(rules.situations, line.situation, &SituationSpec::key);
        jobs.push_back({{},
                        after.side,
                        fmt::format("restore “{}” to {}", situation->label, with_commas(line.left())),
                        true,
                        after.brigade,
                        after.number,
                        a_move});
    }
}

void brigade_changes(const Battle& before, const Battle& after, const Declaration& rules, std::vector<Job>& jobs) {
    for (const CounterSpec& spec : rules.counters) {
        if (spec.owner != Owner::brigade || spec.shown == Shown::never) continue;
        for (const Brigade& brigade : after.brigades) {
            const int was = counter_of(before, spec, brigade.id.value);
            const int now = counter_of(after, spec, brigade.id.value);
            const auto text = [&](int left) { return render({"{}: {} now {}", brigade.id, spec.label, left}, after); };
            if (was != now)
                jobs.push_back({{}, brigade.side, text(now), false, brigade.id, {}, std::string(spec.key), text(was)});
        }
    }
}

}  // namespace

std::string JobRow::whole() const {
    return unit == UnitNumber() ? text : fmt::format("{}: {}", unit.value, text);
}

std::string place_text(Pose pose, Measure measure) {
    return fmt::format("{} from the west edge and {} from the north, facing {}", to_text(pose.at.x, measure),
                       to_text(pose.at.y, measure), compass(pose.facing));
}

std::vector<Job> table_changes(const Battle& before, const Battle& after, const Declaration& rules,
                               std::span<const TableMove> made, std::optional<std::span<const TableMove>> unmade) {
    std::vector<Job> jobs;
    const Unit absent{.presence = Presence::gone};
    for (UnitId id; before.units.has(id) || after.units.has(id); ++id.value) {
        const Unit& was = before.units.has(id) ? before[id] : absent;
        const Unit& now = after.units.has(id) ? after[id] : absent;
        const Unit& unit = after.units.has(id) ? now : was;
        const auto is_its = [&](const TableMove& move) { return move.unit == unit.number; };
        if ((was.hidden && now.hidden) || (was == now && !unmade && std::ranges::none_of(made, is_its))) continue;
        const auto add = [&](const char* topic, std::string text, std::string old = {}) {
            jobs.push_back(
                {{}, unit.side, std::move(text), now.hidden, unit.brigade, unit.number, topic, std::move(old)});
        };
        const auto old = looks_of(was, rules);
        for (std::size_t i = 0; const auto& [topic, text] : looks_of(now, rules)) {
            const std::string& shown = old[i++].second;
            if (text != shown) add(topic, text, !unmade && text == no_markers ? "" : shown);
        }
        if (unmade) reserve_changes(was, now, rules, jobs);
        const std::string place = believed(after, now) ? place_text(now.pose, after.measure) : "";
        // Where the map can say where it ends up, the moves on the way there do not matter.
        const std::string put_back = place.empty() ? "put it back where it stood" : it_stands + place;
        bool is_put_back = false;
        for (const TableMove& move : unmade.value_or(std::span<const TableMove>()) | std::views::filter(is_its)) {
            add(a_move_unmade, put_back, move.text);
            is_put_back = true;
        }
        const bool was_moved = unmade && was.pose != now.pose && !is_put_back && std::ranges::none_of(made, is_its);
        if (now.in_view() && !place.empty() && (was_moved || !was.in_view())) add(a_move, put_back);
        for (const TableMove& move : made | std::views::filter(is_its)) add(a_move, move.text);
    }
    for (const TableMove& move : made) {
        if (move.unit == UnitNumber()) jobs.push_back({.side = before.active, .text = move.text, .topic = a_move});
    }
    brigade_changes(before, after, rules, jobs);
    return jobs;
}

void add_jobs(std::vector<Job>& jobs, std::vector<Job> more, const Battle& now) {
    const std::string this_half = std::to_string(half_bound_of(now));
    const std::string last_half = std::to_string(half_bound_of(now) - 1);
    // By now it has been made, or the figures have gone on without it.
    std::erase_if(jobs, [&](const Job& job) { return is_move(job) && job.was != this_half && job.was != last_half; });
    int last_id = jobs.empty() ? 0 : jobs.back().id.value;
    for (Job& job : more) {
        const bool unmakes = job.topic == a_move_unmade;
        const auto is_same = [&](const Job& old) {
            if (old.unit != job.unit || old.brigade != job.brigade) return false;
            return unmakes ? old.topic == a_move && old.text == job.was : old.topic == job.topic && job.topic != a_move;
        };
        if (const auto old = std::ranges::find_if(jobs, is_same); old != jobs.end()) {
            // Markers are often put down and never ticked off, so play that takes up the last always makes a job.
            const bool is_lasting = job.text == no_markers && job.was.empty();
            job.was = old->was;
            jobs.erase(old);
            if (unmakes || (job.text == job.was && !is_lasting)) continue;
        }
        if (is_move(job)) job.was = this_half;
        job.id = JobId(++last_id);
        jobs.push_back(std::move(job));
    }
    // A move that is dragged on the map makes no job, so a place that is the last word on a unit must follow it.
    std::set<UnitNumber> met;
    for (Job& job : std::views::reverse(jobs)) {
        if (!is_move(job) || !met.insert(job.unit).second || !job.text.starts_with(it_stands)) continue;
        const std::optional<UnitId> id = find_unit(now, job.unit);
        if (id && now[*id].in_view() && believed(now, now[*id]))
            job.text = it_stands + place_text(now[*id].pose, now.measure);
    }
}

std::vector<JobRow> job_rows(std::span<const Job> jobs) {
    std::vector<std::vector<const Job*>> groups;
    std::map<std::pair<UnitNumber, bool>, std::size_t> group_of;
    for (const Job& job : std::views::reverse(jobs)) {
        const std::size_t group = job.unit == UnitNumber()
                                      ? groups.size()
                                      : group_of.try_emplace({job.unit, job.secret}, groups.size()).first->second;
        if (group == groups.size()) groups.emplace_back();
        groups[group].insert(groups[group].begin(), &job);
    }
    std::vector<JobRow> rows;
    for (std::vector<const Job*>& group : std::views::reverse(groups)) {
        std::ranges::stable_partition(group, [](const Job* job) { return !is_move(*job); });
        const bool leaves = std::ranges::count(group, taken_off, &Job::text) > 0;
        JobRow row{.side = group[0]->side, .unit = group[0]->unit, .secret = group[0]->secret};
        std::vector<std::string> sentences;
        for (const Job* job : group) {
            row.jobs.push_back(job->id);
            const std::string sentence = capitalized(job->text) + (job->text.ends_with('.') ? "" : ".");
            const bool matters = !leaves || job->text == taken_off || job->topic == "stands";
            const bool is_said = job->topic == a_move_unmade && std::ranges::count(sentences, sentence) > 0;
            if (matters && !is_said && !job->text.empty()) sentences.push_back(sentence);
        }
        row.text = joined(sentences, " ");
        if (!row.text.empty()) rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace adjutant
