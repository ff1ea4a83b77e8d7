#pragma once

#include "core/campaign/state.h"

namespace adjutant::campaign {

/// What a throw is for. Dice are keyed on this, the turn and a subject, and never on how many throws or orders went
/// before, so that undo does not throw again and no throw depends on a secret.
enum class Purpose : std::uint8_t { sighting, orders, table, battle, recovery };

std::uint64_t stream_for(Purpose purpose, int turn, int subject);
/// A square as the subject of a throw.
int subject_of(Square square);

/// The squares that `orders` take a force through, turn by turn. To leave the map is to enter the row below it.
std::vector<Path> route_of(const Country& country, Square from, const March& orders);

/// The rules of the campaign. It changes `state`, and adds to `news` what each side is told.
class TurnRules {
public:
    TurnRules(const Theatre& theatre, std::uint64_t seed, State& state, std::vector<News>& news)
        : theatre_(theatre), country_(theatre.country), seed_(seed), state_(state), news_(news) {}

    /// Fills an empty state.
    void set_up();
    /// Carries out both sides' orders together. The turn ends unless forces have met.
    void march();
    /// Applies the lasting losses and the retreat. The turn ends with its last battle.
    void settle(MeetingId id, const Result& result, Settled how);

private:
    Side side_of(ForceId id) const { return theatre_.forces[id].side; }
    const std::string& name(ForceId id) const { return theatre_.forces[id].name; }
    std::vector<ForceId> forces_at(Square square, Side side) const;
    bool in_contact(ForceId id) const;
    void tell(std::optional<Side> secret_of, std::string text);
    void show_to_enemy(ForceId id);
    void remove(ForceId id, Fate fate);
    void take_towns();
    void burn_and_rest(ForceId id);
    void look_about(int turn);
    void end_turn();

    // In marching.cpp.
    void take_step(List<ForceId, Path>& paths, List<ForceId, int>& steps_taken);
    void report_march(ForceId id, Square from);
    Meeting meeting_at(Square square, const List<ForceId, int>& steps_taken) const;
    void call_neighbours(Meeting& meeting, std::vector<ForceId>& engaged) const;
    void announce(Meeting& meeting);

    // In aftermath.cpp.
    void recover(const Meeting& meeting, Contingent& part);
    std::optional<Square> refuge(Side side, const Path& fled) const;
    void retire(ForceId id, int squares);

    const Theatre& theatre_;
    const Country& country_;
    std::uint64_t seed_;
    State& state_;
    std::vector<News>& news_;
};

int score_of(const Theatre& theatre, const State& state);

/// Who won, and what made up the score. The campaign must be finished.
std::string verdict_of(const Theatre& theatre, const State& state);

}  // namespace adjutant::campaign
