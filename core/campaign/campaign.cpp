#include "core/campaign/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/campaign/rules/battlefield.h"
#include "core/campaign/rules/thrower.h"
#include "core/campaign/rules/turn.h"
#include "core/campaign/storage/stored_state.h"
#include "core/engine/dice/dice.h"
#include "core/play/game/game.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"

namespace adjutant::campaign {
namespace {

StepRecord record_of(const State& before, const State& after, const std::vector<News>& news) {
    StepRecord record{.bound = news.empty() ? before.turn : news.front().turn};
    for (const News& line : news) record.story.push_back({line.text, line.secret_of});
    record.changes = changes_between(before, after);
    return record;
}

}  // namespace

SavedCampaign begin_campaign(std::string_view toml_text, std::string_view source, std::uint64_t seed) {
    const Theatre theatre = read_theatre(toml_text, source);
    State state;
    std::vector<News> news;
    Thrower dice(theatre, seed, 0);
    TurnRules(theatre, dice, state, news).set_up();
    StepRecord opening = record_of({}, state, news);
    opening.id = StepId(1);
    opening.seat = automatic_seat().name;
    return {{.rules = theatre.armies.rules,
             .scenario = std::string(toml_text),
             .seed = seed,
             .steps = {opening},
             .cursor = 1},
            theatre.numbers};
}

Campaign open_campaign(CampaignFiles& files, const std::filesystem::path& file) {
    OpenedCampaign opened = files.open(file);
    try {
        return Campaign(std::move(opened.saved), std::move(opened.journal));
    } catch (const InputError& error) {
        std::string_view cause = error.what();
        if (cause.ends_with('.')) cause.remove_suffix(1);
        throw InputError(
            fmt::format("{} cannot be read as a campaign: {}. It has been left as it is. Try an earlier copy.",
                        path_text(file), cause));
    }
}

bool follow_file(Campaign& campaign, CampaignFiles& files) {
    const std::optional<std::filesystem::path> file = campaign.changed_file();
    if (file) campaign = open_campaign(files, *file);
    return file.has_value();
}

Campaign::Campaign(SavedCampaign saved, std::unique_ptr<CampaignJournal> journal)
    : History(std::move(saved.log), nullptr),
      theatre_(read_theatre(saved_.scenario, "its map", KeptRules{saved.numbers, saved_.rules})),
      numbers_(std::move(saved.numbers)) {
    if (cursor() < 1 || cursor() > count_of(saved_.steps) || open().size() > 1)
        throw InputError("it stands at a step that it does not have");
    for (auto& [id, battle] : saved.fights) fights_.emplace(id, std::move(battle));
    for (const StepRecord& record : saved_.steps) {
        const FightId step(states_.size());
        states_.push_back(state_after(states_.empty() ? State() : states_.back(), record.changes, theatre_));
        for (const Meeting& meeting : states_.back().meetings) {
            if (meeting.fight && (*meeting.fight > step || !fights_.contains(*meeting.fight)))
                throw InputError("one of its battles is missing");
        }
    }
    move_to(std::move(journal));
}

SavedCampaign Campaign::whole() const {
    SavedCampaign all{saved_, numbers_};
    for (const auto& [id, session] : fights_) all.fights[id] = session.saved();
    return all;
}

void Campaign::move_to(std::unique_ptr<CampaignJournal> journal) {
    file_ = std::move(journal);
    continue_in(file_ ? file_->journal_for(own_log) : nullptr);
    for (auto& [id, session] : fights_) session.continue_in(file_ ? file_->journal_for(id) : nullptr);
}

StepId Campaign::next_id() const {
    return StepId(std::ranges::max_element(saved_.steps, {}, &StepRecord::id)->id.value + 1);
}

Campaign::Entry Campaign::unchanged() const {
    return {.update = {.cursor = cursor(), .open = open()}};
}

Campaign::Entry Campaign::finished(const OpenStep& step, Applied done) const {
    if (done.state == state() && done.news.empty()) return unchanged();
    StepRecord record = record_of(state(), done.state, done.news);
    record.phase = done.phase;
    record.order = step.order;
    record.id = step.id;
    record.seat = step.seat;
    record.line = {std::move(done.line)};
    return {step.id, {.cursor = cursor() + 1, .step = std::move(record)}, std::move(done.state)};
}

void Campaign::store(Entry entry, const SavedBattle* begun) {
    Update& update = entry.update;
    if (!update.step && !update.accepted && update.cursor == cursor() && update.open == open()) return;
    const FightId step(update.cursor - 1);
    if (file_ && update.step) {
        file_->with_fights(step, begun, [&] { write(update); });
    } else {
        write(update);
    }
    if (entry.after) {
        states_.resize(step.index());
        states_.push_back(std::move(*entry.after));
        fights_.erase(fights_.lower_bound(step), fights_.end());
    }
    if (begun != nullptr) fights_.try_emplace(step, *begun, file_ ? file_->journal_for(step) : nullptr);
    keep(std::move(update));
}

void Campaign::enter(std::string_view line, const Seat& seat) {
    accepted(submit(seat, {commands::Enter{std::string(line)}}));
}

void Campaign::go_to(int head) {
    accepted(submit(umpire_seat(), {commands::GoTo{std::clamp(head, 0, count_of(saved_.steps) - 1)}}));
}

void Campaign::require_no_throws() const {
    if (!open().empty()) throw InputError("The umpire has dice to throw first.");
}

bool Campaign::ready() const {
    return state().stage == Stage::orders &&
           std::ranges::all_of(both_sides, [&](Side side) { return state().sealed[side] || state().computer[side]; });
}

std::vector<MeetingId> Campaign::open_meetings() const {
    std::vector<MeetingId> ids = ids_of(state().meetings);
    std::erase_if(ids, [this](MeetingId id) { return !state().meetings[id].open(); });
    return ids;
}

std::optional<MeetingId> Campaign::next_meeting() const {
    const std::vector<MeetingId> ids = open_meetings();
    return ids.empty() ? std::nullopt : std::optional(ids.front());
}

const Meeting& Campaign::open_meeting(MeetingId id) const {
    if (!state().meetings.has(id) || !state().meetings[id].open())
        throw InputError("That battle has been settled already. Undo to change its result.");
    return state().meetings[id];
}

std::uint64_t Campaign::battle_seed(const Meeting& meeting) const {
    Dice dice(saved_.seed, stream_for(meeting.turn, "battle " + name_of(meeting.at)));
    return static_cast<std::uint64_t>(dice.roll(std::numeric_limits<int>::max()));
}

Scenario Campaign::table_of(MeetingId id) const {
    return scenario_for(theatre_, state(), open_meeting(id), saved_.seed);
}

void Campaign::set_table(MeetingId id, const Scenario& scenario) {
    require_no_throws();
    if (open_meeting(id).fight) throw InputError("That battle has begun. Undo its beginning to change the table.");
    Applied done{.state = state(), .line = {"the table at " + name_of(open_meeting(id).at) + " is edited"}};
    Meeting& meeting = done.state.meetings[id];
    meeting.table = write_scenario(scenario);
    require_same_troops(theatre_, meeting, scenario_for(theatre_, done.state, meeting, saved_.seed));
    store(finished({next_id(), umpire_seat().name}, std::move(done)));
}

Session& Campaign::fight(MeetingId id) {
    require_no_throws();
    if (!open_meeting(id).fight) {
        const Scenario scenario = table_of(id);
        const SavedBattle battle = begin_battle(scenario, write_scenario(scenario), battle_seed(open_meeting(id)));
        Applied done{.state = state(), .line = {"the battle at " + name_of(open_meeting(id).at) + " begins"}};
        done.state.meetings[id].fight = FightId(head() + 1);
        done.state.meetings[id].table.clear();
        store(finished({next_id(), umpire_seat().name}, std::move(done)), &battle);
    }
    return fights_.at(*state().meetings[id].fight);
}

const Session* Campaign::battle_of(MeetingId id) const {
    const std::optional<FightId> fight = state().meetings[id].fight;
    return fight ? &fights_.at(*fight) : nullptr;
}

bool Campaign::play_step() {
    if (!open().empty()) {
        accepted(submit(computer_seat(), {commands::Continue{open().front().id}}));
        return true;
    }
    if (state().stage == Stage::finished) return false;
    const std::optional<MeetingId> meeting = next_meeting();
    const std::string line = meeting ? line_of(theatre_, state(), {*meeting, Settled::by_computer}) : "next anyway";
    store(run(computer_seat(), {next_id(), computer_seat().name, line}, false));
    return true;
}

}  // namespace adjutant::campaign
