#pragma once

#include <span>

#include "core/campaign/model/state.h"
#include "core/engine/dice/chance.h"

namespace adjutant::campaign {

/// The squares that `orders` take a force through, turn by turn. To leave the map is to enter the row below it.
std::vector<Path> route_of(const Country& country, Square from, March orders);

/// The orders as they are kept. Throws InputError for any that the force cannot be given.
March vetted(const Theatre& theatre, const Force& force, March orders);

/// The rules of the campaign. It changes `state`, and adds to `news` what each side is told.
class TurnRules {
public:
    TurnRules(const Theatre& theatre, Chance& chance, State& state, std::vector<News>& news)
        : theatre_(theatre), country_(theatre.country), chance_(chance), state_(state), news_(news) {}

    /// Fills an empty state.
    void set_up();
    /// Carries out both sides' orders together. The turn ends unless there are battles to fight.
    void march();
    /// Applies the lasting losses and the retreat. The turn ends with its last battle.
    void settle(MeetingId id, const Result& result, Settled how);

    // The umpire's rulings, in rulings.cpp. Each throws InputError for one that would leave no sense in the campaign.
    void move(ForceId id, Square to);
    void set_stands(UnitNumber regiment, int stands);
    /// Of that regiment's brigade.
    void set_officers(UnitNumber regiment, int officers);
    /// The regiments leave their force, to make a new one in its square.
    void split(std::span<const UnitNumber> regiments, const std::string& name, const std::string& commander);
    void join(ForceId id, ForceId into);
    /// `fresh` has its side, name, commander and square. It is given a regiment of each of `types`.
    void reinforce(Force fresh, std::span<const std::string> types);
    void tell(std::optional<Side> secret_of, std::string text);

private:
    Side side_of(ForceId id) const { return state_.forces[id].side; }
    const std::string& name(ForceId id) const { return state_.forces[id].name; }
    /// A throw that is about one force, of which no other has the same `word` in this turn.
    Why why(const char* word, ForceId id, const Phrase& what, const char* detail = "") const;
    /// How many of `dice` succeed, each on `percent`.
    int successes(const Why& why, int dice, int percent);
    std::vector<ForceId> forces_at(Square square, Side side) const;
    bool in_contact(ForceId id) const;
    void show_to_enemy(ForceId id);
    void remove(ForceId id, Fate fate);
    void take_towns();
    void burn_and_rest(ForceId id);
    void look_about(int turn);
    void end_turn();

    // In marching.cpp.
    void halt_before_enemies(List<ForceId, Path>& paths);
    void take_step(List<ForceId, Path>& paths, List<ForceId, int>& steps_taken);
    void report_march(ForceId id, Square from);
    Meeting meeting_at(Square square, const List<ForceId, int>& steps_taken) const;
    void call_neighbours(Meeting& meeting, std::vector<ForceId>& engaged) const;
    void announce(Meeting& meeting);

    // In aftermath.cpp.
    /// Settles the meeting at once if the weaker side refuses battle, or has no hope in one.
    void spare_the_table(MeetingId id);
    void conclude(Meeting& meeting, const Result& result, Settled how);
    int recovery_chance(const Meeting& meeting, Side side) const;
    void recover_stands(const Meeting& meeting, Contingent& part, const Result& result);
    void recover_officers(const Meeting& meeting, Contingent& part);
    std::optional<Square> refuge(Side side, const Path& fled) const;
    void retire(ForceId id, int squares);

    // In rulings.cpp.
    Force& ruled_force(ForceId id);
    ForceId owner_of(UnitNumber regiment) const;
    void require_free_ground(Square square, Side side) const;
    std::string free_brigade_name(Side side, const std::string& wanted) const;
    void add_force(Force force);

    const Theatre& theatre_;
    const Country& country_;
    Chance& chance_;
    State& state_;
    std::vector<News>& news_;
};

}  // namespace adjutant::campaign
