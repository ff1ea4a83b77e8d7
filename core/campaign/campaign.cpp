#include "core/campaign/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/campaign/battlefield.h"
#include "core/campaign/strategy.h"
#include "core/campaign/turn.h"
#include "core/engine/dice.h"
#include "core/opponent/simulate.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"

namespace adjutant::campaign {

SavedCampaign begin_campaign(std::string_view toml_text, std::string_view source, std::uint64_t seed) {
    const Theatre theatre = read_theatre(toml_text, source);
    State state;
    std::vector<News> news;
    TurnRules(theatre, seed, state, news).set_up();
    return {std::string(toml_text), theatre.numbers, seed, {{{}, state_text(state), std::move(news)}}};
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

Campaign::Campaign(SavedCampaign saved, std::unique_ptr<CampaignJournal> journal)
    : saved_(std::move(saved)), theatre_(read_theatre(saved_.theatre, "its map", saved_.numbers)) {
    if (head() < 0 || head() >= count_of(saved_.steps)) throw InputError("it stands at a step that it does not have");
    for (auto& [id, battle] : std::exchange(saved_.fights, {})) fights_.emplace(id, std::move(battle));
    for (const Record& record : saved_.steps) {
        const FightId step(states_.size());
        for (const Meeting& meeting : states_.emplace_back(read_state(record.state, theatre_)).meetings) {
            if (meeting.fight && (*meeting.fight > step || !fights_.contains(*meeting.fight)))
                throw InputError("one of its battles is missing");
        }
    }
    continue_in(std::move(journal));
}

SavedCampaign Campaign::saved() const {
    SavedCampaign whole = saved_;
    for (const auto& [id, session] : fights_) whole.fights[id] = session.saved();
    return whole;
}

void Campaign::continue_in(std::unique_ptr<CampaignJournal> journal) {
    journal_ = std::move(journal);
    for (auto& [id, session] : fights_) session.continue_in(journal_ ? journal_->journal_for(id) : nullptr);
}

void Campaign::go_to(int head) {
    head = std::clamp(head, 0, count_of(saved_.steps) - 1);
    if (head == saved_.head) return;
    if (journal_) journal_->stand_at(head);
    saved_.head = head;
}

void Campaign::commit(std::optional<Side> by, State after, std::vector<News> news,
                      const std::map<FightId, SavedBattle>& fights) {
    if (after == state()) return;
    const FightId step(head() + 1);
    Record record{by, state_text(after), std::move(news)};
    if (journal_) journal_->append(step.value, record, fights);
    saved_.steps.resize(step.index());
    saved_.steps.push_back(std::move(record));
    states_.resize(step.index());
    states_.push_back(std::move(after));
    saved_.head = step.value;
    fights_.erase(fights_.lower_bound(step), fights_.end());
    for (const auto& [id, battle] : fights) {
        Session& session = fights_.try_emplace(id, battle).first->second;
        if (journal_) session.continue_in(journal_->journal_for(id));
    }
}

State Campaign::taking_orders() const {
    if (state().stage == Stage::finished) throw InputError("The campaign is over. Undo to play on.");
    if (state().stage == Stage::battles) throw InputError("Forces have met. Settle their battles first.");
    return state();
}

void Campaign::give_orders(ForceId force, const March& orders) {
    State after = taking_orders();
    if (!after.forces.has(force) || !after.forces[force].on_map())
        throw InputError("That force is not on the map. Choose another.");
    const Country& country = theatre_.country;
    const Side side = theatre_.forces[force].side;
    const Square from = after.forces[force].at;
    if (orders.to && !country.holds(*orders.to)) throw InputError("That square is off the map. Choose another.");
    if (orders.leaves && side != invader)
        throw InputError(fmt::format("Only {} forces may leave the map. Choose a square.", theatre_.names[invader]));
    if (orders.leaves ? !country.way_south(from) : !country.turns_between(from, orders.to.value_or(from)))
        throw InputError("There is no way there: a river is crossed only by a road. Choose another square.");
    March& given = after.forces[force].orders = orders;
    if (given.leaves || given.to == from) given.to.reset();
    after.sealed[side] = false;
    commit(side, std::move(after));
}

void Campaign::advise(State& state, Side side) const {
    for (const auto& [force, orders] : computer_orders(theatre_, view_of(*this, Viewer::of(side)), saved_.seed))
        state.forces[force].orders = orders;
}

void Campaign::suggest_orders(Side side) {
    State after = taking_orders();
    advise(after, side);
    after.sealed[side] = false;
    commit(side, std::move(after));
}

void Campaign::seal_orders(Side side) {
    State after = taking_orders();
    after.sealed[side] = true;
    commit(side, std::move(after));
}

void Campaign::set_computer(Side side, bool computer) {
    State after = state();
    after.computer[side] = computer;
    commit({}, std::move(after));
}

bool Campaign::ready() const {
    return state().stage == Stage::orders &&
           std::ranges::all_of(both_sides, [&](Side side) { return state().sealed[side] || state().computer[side]; });
}

void Campaign::march(PerSide<bool> by_computer) {
    State after = taking_orders();
    for (const Side side : both_sides) {
        if (by_computer[side] && !after.sealed[side]) advise(after, side);
    }
    std::vector<News> news;
    TurnRules(theatre_, saved_.seed, after, news).march();
    commit({}, std::move(after), std::move(news));
}

void Campaign::resolve_turn() {
    if (state().stage == Stage::orders && !ready())
        throw InputError("A side has not sealed its orders. Seal them, or let the computer command it.");
    march(state().computer);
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
    Dice dice(saved_.seed, stream_for(Purpose::battle, meeting.turn, subject_of(meeting.at)));
    return static_cast<std::uint64_t>(dice.roll(std::numeric_limits<int>::max()));
}

Scenario Campaign::table_of(MeetingId id) const {
    return scenario_for(theatre_, open_meeting(id), saved_.seed);
}

void Campaign::set_table(MeetingId id, const Scenario& scenario) {
    if (open_meeting(id).fight) throw InputError("That battle has begun. Undo its beginning to change the table.");
    State after = state();
    after.meetings[id].table = write_scenario(scenario);
    require_same_troops(theatre_, after.meetings[id], scenario_for(theatre_, after.meetings[id], saved_.seed));
    commit({}, std::move(after));
}

Session& Campaign::fight(MeetingId id) {
    if (!open_meeting(id).fight) {
        const Scenario scenario = table_of(id);
        const FightId step(head() + 1);
        State after = state();
        after.meetings[id].fight = step;
        after.meetings[id].table.clear();
        SavedBattle battle = begin_battle(scenario, write_scenario(scenario), battle_seed(after.meetings[id]));
        commit({}, std::move(after), {}, {{step, std::move(battle)}});
    }
    return fights_.at(*state().meetings[id].fight);
}

const Session* Campaign::battle_of(MeetingId id) const {
    const std::optional<FightId> fight = state().meetings[id].fight;
    return fight ? &fights_.at(*fight) : nullptr;
}

void Campaign::settle(MeetingId id, const Result& result, Settled how) {
    State after = state();
    std::vector<News> news;
    TurnRules(theatre_, saved_.seed, after, news).settle(id, result, how);
    commit({}, std::move(after), std::move(news));
}

void Campaign::carry_back(MeetingId id) {
    const Meeting& meeting = open_meeting(id);
    const Session* session = battle_of(id);
    if (session == nullptr || !session->battle().verdict)
        throw InputError("That battle has no verdict yet. Fight it out, or type in its result.");
    settle(id, result_of(meeting, session->battle()), Settled::on_table);
}

void Campaign::settle_by_computer(MeetingId id) {
    const Meeting& meeting = open_meeting(id);
    const Session* session = battle_of(id);
    if (session != nullptr && session->battle().verdict) return carry_back(id);
    Position position = session != nullptr ? session->position() : muster(table_of(id));
    play_out(position.battle, *position.rules, battle_seed(meeting));
    settle(id, result_of(meeting, position.battle), Settled::by_computer);
}

void Campaign::settle_as_typed(MeetingId id, const Result& result) {
    std::map<UnitNumber, int> brought;
    for (const Contingent& part : open_meeting(id).contingents) {
        for (const Troop& troop : part.troops) brought[troop.number] = troop.stands;
    }
    for (const auto& [number, lost] : result.lost) {
        if (lost >= 0 && lost <= brought[number]) continue;
        throw InputError(fmt::format("Unit {} brought {} stands, and cannot have lost {}. Correct its losses.",
                                     number.value, brought[number], lost));
    }
    settle(id, result, Settled::typed);
}

bool Campaign::play_step() {
    if (state().stage == Stage::finished) return false;
    const std::optional<MeetingId> meeting = next_meeting();
    meeting ? settle_by_computer(*meeting) : march({true, true});
    return true;
}

}  // namespace adjutant::campaign
