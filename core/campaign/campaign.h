#pragma once

#include "core/campaign/lines/line.h"
#include "core/campaign/storage/journal.h"
#include "core/history/session.h"
#include "core/play/game/command.h"
#include "core/play/game/receipt.h"

namespace adjutant::campaign {

/// What a new campaign file holds. Throws InputError as read_theatre() does.
SavedCampaign begin_campaign(std::string_view toml_text, std::string_view source, std::uint64_t seed);

/// The `phase` of a step that is one of the umpire's rulings.
inline constexpr std::string_view ruling_phase = "ruling";

/// A campaign, its history, its battles and its file. Each change is one step, and is written first: if that throws
/// StorageError, nothing has changed.
class Campaign : public History {
public:
    /// Throws InputError if the history does not hold together. Without a journal the campaign lives in memory.
    explicit Campaign(SavedCampaign saved, std::unique_ptr<CampaignJournal> journal = nullptr);

    const Theatre& theatre() const { return theatre_; }
    const State& state() const { return states().back(); }
    /// How many steps stand, besides the opening.
    int head() const { return cursor() - 1; }
    /// The opening, and each step that stands.
    std::span<const StepRecord> steps() const { return std::span(saved_.steps).first(standing()); }
    /// After each of those.
    std::span<const State> states() const { return std::span(states_).first(standing()); }
    /// With its battles as they now stand.
    SavedCampaign whole() const;
    /// Carries on in another file, which already holds whole().
    void move_to(std::unique_ptr<CampaignJournal> journal);

    /// As Game::submit(). It takes Enter, GoTo with a head for its cursor, and for throws Continue, TakeBack and Drop.
    /// Continue with no answers has the app make every throw that is left. Of `meant`, only the bound counts: the turn.
    Receipt submit(const Seat& seat, const Command& command);
    /// Throws InputError where submit() would not accept it.
    void enter(std::string_view line, const Seat& seat = umpire_seat());
    void go_to(int head);
    /// A side may undo and redo only its own orders, and nobody a step that is a secret from him.
    bool may_go_to(const Seat& seat, int head) const;
    /// The throw that the open step is waiting for. It is the umpire's secret.
    std::optional<Request> question() const;

    /// Whether every side that a player commands has sealed its orders.
    bool ready() const;
    /// Those still to be settled, which may be taken in any order.
    std::vector<MeetingId> open_meetings() const;
    std::optional<MeetingId> next_meeting() const;
    Scenario table_of(MeetingId id) const;
    /// Throws InputError.
    void set_table(MeetingId id, const Scenario& scenario);
    /// The meeting's battle on the table, which is begun if need be. It lasts until the next change to the campaign.
    Session& fight(MeetingId id);
    /// Null if it has none.
    const Session* battle_of(MeetingId id) const;

    /// The computer takes the next step, for each side that has not sealed its orders, and the app throws its dice.
    /// Returns false, doing nothing, once there is a verdict.
    bool play_step();

private:
    /// All that a command changes.
    struct Entry {
        StepId step;
        Update update;
        std::optional<State> after;  ///< With a finished step.
    };

    /// What carrying out a line comes to.
    struct Applied {
        State state;
        std::vector<News> news;
        StoryLine line;
        std::string_view phase;
    };

    class Applier;

    std::size_t standing() const { return static_cast<std::size_t>(cursor()); }
    StepId next_id() const;
    Entry unchanged() const;
    Entry finished(const OpenStep& step, Applied done) const;
    void store(Entry entry, const SavedBattle* begun = nullptr);
    void require_no_throws() const;
    const Meeting& open_meeting(MeetingId id) const;
    std::uint64_t battle_seed(const Meeting& meeting) const;

    // In commands.cpp.
    Entry entry_for(const Seat& seat, const commands::Enter& command) const;
    Entry entry_for(const Seat& seat, const commands::Continue& command) const;
    Entry entry_for(const Seat& seat, const commands::TakeBack& command) const;
    Entry entry_for(const Seat& seat, const commands::Drop& command) const;
    Entry entry_for(const Seat& seat, const commands::GoTo& command) const;
    const OpenStep& throwing(const Seat& seat, StepId step) const;
    /// Runs a step as far as its answers go.
    Entry run(const Seat& seat, const OpenStep& step, bool asks) const;

    // In apply_command.cpp. Throws Unanswered, or InputError.
    Applied carry_out(const Seat& seat, const std::string& line, Chance& chance) const;

    std::unique_ptr<CampaignJournal> file_;
    Theatre theatre_;
    RuleNumbers numbers_;  ///< As its file has them.
    std::vector<State> states_;
    std::map<FightId, Session> fights_;
};

/// Throws InputError, naming the file, for a bad one.
Campaign open_campaign(CampaignFiles& files, const std::filesystem::path& file);
/// As a battle's. None of the campaign's battles may be in use.
bool follow_file(Campaign& campaign, CampaignFiles& files);

}  // namespace adjutant::campaign
