#pragma once

#include "core/campaign/model/state.h"
#include "core/model/viewer.h"

// A campaign as one viewer knows it. A view is built by adding what he may know, and never by hiding the rest.
namespace adjutant::campaign {

class Campaign;

struct ForceView {
    ForceId id;
    int number = 0;  ///< Within its side, from 1.
    std::string name;
    Fate fate = Fate::on_map;
    Square at;
    int stands = 0;
    /// For an enemy, whose square and stands are as they were last seen: the turn in which that was.
    std::optional<int> seen_in;

    // Only for the viewer's own.
    std::optional<Force> whole;  ///< Without what the enemy has seen of it.
    bool fighting = false;
    March orders;
    std::vector<Path> route;  ///< Turn by turn.

    bool on_map() const { return fate == Fate::on_map; }
    bool operator==(const ForceView&) const = default;
};

struct SideView {
    bool sealed = false;
    bool computer = false;
    std::vector<ForceView> forces;
    std::vector<int> strength;  ///< Stands at the opening and after each turn. Empty for an enemy.

    bool operator==(const SideView&) const = default;
};

struct View {
    Viewer viewer = Viewer::everyone();
    int turn = 1;
    int turns_done = 0;
    Stage stage = Stage::orders;
    PerSide<SideView> sides;
    std::vector<Side> towns;
    std::vector<bool> burnt;
    List<MeetingId, Meeting> meetings;  ///< Without the stands that returned to an enemy, or any edited table.
    std::vector<News> news;
    int score = 0;
    std::vector<int> scores;  ///< At the opening and after each turn.
    std::optional<Side> winner;
    std::string verdict;
    bool real_dice = false;
    bool throwing = false;  ///< A step waits for the umpire's dice.
    int stamp = 0;          ///< On its order forms, to tell them from another campaign's.

    /// The turn that the latest dispatch tells of. 0 before the first.
    int dispatch_turn() const { return stage == Stage::orders ? turn - 1 : turn; }
    int battles_fought() const;
    /// Null unless the viewer knows of it.
    const ForceView* force(ForceId id) const;
    bool operator==(const View&) const = default;
};

View view_of(const Campaign& campaign, Viewer viewer);

}  // namespace adjutant::campaign
