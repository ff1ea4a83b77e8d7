#pragma once

#include "core/campaign/journal.h"
#include "core/history/session.h"

namespace adjutant::campaign {

/// What a new campaign file holds. Throws InputError as read_theatre() does.
SavedCampaign begin_campaign(std::string_view toml_text, std::string_view source, std::uint64_t seed);

/// A campaign, its history, its battles and its file. Each change is one step, and is written first: if it throws,
/// nothing has changed. One that the rules or the stage do not allow throws InputError.
class Campaign {
public:
    /// Throws InputError if the history does not hold together. Without a journal the campaign lives in memory.
    explicit Campaign(SavedCampaign saved, std::unique_ptr<CampaignJournal> journal = nullptr);

    const Theatre& theatre() const { return theatre_; }
    const State& state() const { return states().back(); }
    /// At the opening, and after each step that stands.
    std::span<const State> states() const { return std::span(states_).first(static_cast<std::size_t>(head()) + 1); }
    /// Every step, with those that can be redone.
    const std::vector<Record>& records() const { return saved_.steps; }
    int head() const { return saved_.head; }
    /// With its battles as they now stand.
    SavedCampaign saved() const;

    /// Undoes or redoes until `head` steps stand, as far as there are any.
    void go_to(int head);
    bool file_has_gone() const { return journal_ && journal_->has_gone(); }
    /// Carries on in another file, which already holds saved().
    void continue_in(std::unique_ptr<CampaignJournal> journal);

    /// It unseals the side's orders.
    void give_orders(ForceId force, const March& orders);
    /// Gives all of a side's forces the orders that the computer would.
    void suggest_orders(Side side);
    void seal_orders(Side side);
    void set_computer(Side side, bool computer);
    /// Whether every side that a player commands has sealed its orders.
    bool ready() const;
    void resolve_turn();

    /// Those still to be settled, which may be taken in any order.
    std::vector<MeetingId> open_meetings() const;
    std::optional<MeetingId> next_meeting() const;
    Scenario table_of(MeetingId id) const;
    void set_table(MeetingId id, const Scenario& scenario);
    /// The meeting's battle on the table, which is begun if need be. It lasts until the next change to the campaign.
    Session& fight(MeetingId id);
    /// Null if it has none.
    const Session* battle_of(MeetingId id) const;
    /// Settles a meeting by the verdict of its battle on the table.
    void carry_back(MeetingId id);
    /// From where its battle stands, if that has begun.
    void settle_by_computer(MeetingId id);
    void settle_as_typed(MeetingId id, const Result& result);

    /// The computer takes the next step, for each side that has not sealed its orders. Returns false, doing nothing,
    /// once there is a verdict.
    bool play_step();

private:
    void commit(std::optional<Side> by, State after, std::vector<News> news = {},
                const std::map<FightId, SavedBattle>& fights = {});
    State taking_orders() const;
    const Meeting& open_meeting(MeetingId id) const;
    void advise(State& state, Side side) const;
    void march(PerSide<bool> by_computer);
    void settle(MeetingId id, const Result& result, Settled how);
    std::uint64_t battle_seed(const Meeting& meeting) const;

    SavedCampaign saved_;  ///< Its battles are in `fights_`.
    std::unique_ptr<CampaignJournal> journal_;
    Theatre theatre_;
    std::vector<State> states_;
    std::map<FightId, Session> fights_;
};

/// Throws InputError, naming the file, for a bad one.
Campaign open_campaign(CampaignFiles& files, const std::filesystem::path& file);

}  // namespace adjutant::campaign
