#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/declaration.h"
#include "core/engine/sheet.h"
#include "core/model/viewer.h"
#include "core/scenario/muster.h"

// A battle as one viewer may know it, ready to draw. Nothing here depends on which rules are played.
namespace adjutant {

/// A counter that is shown: staff officers, Efficiency Points, special actions.
struct Gauge {
    std::string key;
    std::string label;
    int value = 0;
    int most = 0;
    bool pips = false;                 ///< Few enough to draw as `most` dots, `value` of them filled.
    std::vector<std::string> holders;  ///< Of a pool that several divisions add up to: those that have any.

    bool operator==(const Gauge&) const = default;
};

struct UnitView {
    UnitNumber number;
    std::string name;
    std::string type;
    Side side = Side::first;
    Symbol symbol = Symbol::foot;
    Formation formation = Formation::line;
    Presence presence = Presence::on_table;
    bool hidden = false;
    Stands stands;
    int stands_in_zone = 0;
    int stands_lost = 0;
    int markers = 0;
    std::optional<Pose> pose;  ///< Only while it is on the map.
    Size size;
    std::string key_number;  ///< Its one most useful number: "70%", or "3/4".
    std::string key_label;   ///< What that is: "morale".
    std::string status;      ///< "has fired", "in reserve", "brigade commander here". May be empty.
    Length allowance;        ///< How far it may still move, or could in a whole move.
    Length range;            ///< 0 if it cannot fire.
    std::optional<int> morale;
    int arc = 45;                                     ///< Degrees either side of its front.
    bool stale = false;                               ///< Its pose is where it last was known to be.
    std::vector<std::pair<std::string, int>> tracks;  ///< A rule book's, by their keys.
    Grade grade = Grade::regular;

    bool operator==(const UnitView&) const = default;
};

struct BrigadeView {
    BrigadeId id;
    std::string name;
    std::string division;
    std::string commander;
    std::string player;
    bool computer = false;
    std::optional<Gauge> gauge;
    std::vector<UnitView> units;

    bool operator==(const BrigadeView&) const = default;
};

/// The stands of one kind from one unit that wait in a zone.
struct WaitingStands {
    UnitNumber unit;
    std::string unit_name;
    StandKind kind = StandKind::infantry;
    Symbol symbol = Symbol::foot;
    int count = 0;
    int untried = 0;  ///< How many of them may be tried now.

    bool operator==(const WaitingStands&) const = default;
};

struct ZoneView {
    std::string name;
    int needs = 0;  ///< What the next attempt needs, or -1 if that differs from unit to unit.
    std::vector<WaitingStands> stands;

    bool operator==(const ZoneView&) const = default;
};

struct SideView {
    std::string name;
    std::string commander;
    std::string rating;  ///< "MC 70", or empty.
    std::string color;
    std::string briefing;  ///< Empty for the enemy.
    Edge baseline = Edge::north;
    bool computer = false;
    bool app_dice = false;
    int score = 0;
    std::string breaks_in;  ///< "2 more brigades", or "at breaking point".
    std::vector<Gauge> pools;
    std::optional<ZoneView> zone;
    std::vector<BrigadeView> brigades;
    std::vector<UnitView> units;  ///< Unattached.

    bool operator==(const SideView&) const = default;
};

struct CardView {
    std::string title;  ///< As in CardSpec. All three are empty when it is face down.
    std::string face;
    std::string effect;
    std::optional<Side> side;
    bool face_down = false;

    bool operator==(const CardView&) const = default;
};

struct DeckView {
    std::string name;
    std::vector<CardView> drawn;  ///< Oldest first.
    int left = 0;
    std::vector<std::string> contents;  ///< "2 × Lull", for what is left, where that is no secret.

    bool operator==(const DeckView&) const = default;
};

struct BattleView {
    std::string title;
    std::string rules;
    std::string rules_name;
    std::string credit;
    std::string briefing;
    std::string victory;  ///< The scenario's words, and then the rules' own terms.
    Size table;
    bool uses_map = true;
    int bound = 1;
    int last_bound = 1;
    Side active = Side::first;
    std::vector<std::string> phases;  ///< Names. The first is set-up.
    PhaseId phase;
    std::string phase_key;
    std::optional<Verdict> verdict;
    std::string score_label;  ///< What the sides' scores count.
    std::vector<Terrain> terrain;
    PerSide<SideView> sides;
    std::vector<DeckView> decks;
    std::vector<Overlay> overlays;
    Measure measure;

    bool operator==(const BattleView&) const = default;
};

BattleView view_of(const Battle& battle, const RuleSet& rules, Viewer viewer);

/// Every unit in the view, side by side and brigade by brigade.
std::vector<const UnitView*> all_units(const BattleView& view);
const UnitView* find_unit(const BattleView& view, UnitNumber number);

/// "spent", "gone" or "to come". Empty for a brigade that is in the fight.
std::string_view state_of(const BrigadeView& brigade);

/// "breaks on losing 2 more brigades", or "at breaking point".
std::string breaking_words(const SideView& side);

}  // namespace adjutant
