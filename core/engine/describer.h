#pragma once

#include <map>
#include <memory>
#include <span>

#include "core/engine/event.h"
#include "core/engine/sheet.h"
#include "core/model/battle.h"
#include "core/text/wording.h"

namespace adjutant {

struct UnitProfile {
    std::optional<int> morale;
    std::string status;
    Length range;
    int arc = 180;
    std::string key_number;  ///< What to show in place of morale.
    std::string key_label;
    int markers = 0;                                  ///< Drawn on the map besides any that the unit has.
    std::vector<std::pair<std::string, int>> tracks;  ///< A rule book's, by their keys.
};

/// The further loss that would break a side. It is 0 or less for one that will break when it is next judged.
struct Margin {
    int count = 0;
    const char* noun = "";  ///< "brigade", "stand".
};

struct ReviewSpec {
    std::string title;
    std::string summary;
    std::string series_title;
    std::string loss_label;
    std::vector<std::string> columns;
    std::vector<std::string_view> kinds;  ///< The events that a row opens to.
    bool counts_unattached = false;
    std::vector<std::string> risk_columns;
    std::string method;  ///< How the risks are found, and whether they are estimates.
};

/// What a brigade stands to lose.
struct Stake {
    std::array<int, 4> need{};  ///< The greatest is first in the review, and is the first that the computer helps.
    std::vector<double> risks;  ///< For as many of ReviewSpec::risk_columns as apply.
    std::string note;
    bool decisive = false;  ///< Its loss would break the army.
    bool advised = false;
};

/// Where one side's help should go.
struct Triage {
    std::map<std::optional<BrigadeId>, Stake> stakes;  ///< For those still in the fight. Unattached units have no id.
    std::map<DivisionId, std::string> divisions;       ///< What each holds, or faces.
    std::string advice;
};

/// How a rule set shows a battle. It is only ever given what the viewer may know: see known_to().
class Describer {
public:
    virtual ~Describer() = default;

    virtual UnitProfile profile(const Battle& battle, const Unit& unit) const = 0;
    virtual UnitSheet sheet(const Battle& battle, const Unit& unit) const = 0;
    /// Adds what belongs to the brigade as a whole.
    virtual void head_sheet(const Battle& battle, BrigadeSheet& sheet) const = 0;
    virtual std::vector<ReferenceSection> reference() const = 0;

    virtual std::string terms(const Battle& battle) const = 0;
    /// The part of the terms that holds whatever a scenario's goals are.
    virtual std::string breaking_terms() const { return "A side that breaks loses."; }
    virtual std::string score_label() const = 0;
    virtual int score(const Battle& battle, Side side) const = 0;
    virtual Margin margin(const Battle& battle, Side side) const = 0;
    /// "2 more brigades", or "at breaking point".
    std::string breaks_in(const Battle& battle, Side side) const {
        if (!battle.armies_break) return "never breaks";
        const auto [count, noun] = margin(battle, side);
        return count > 0 ? counted(count, std::string("more ") + noun) : "at breaking point";
    }

    virtual ReviewSpec review() const = 0;
    virtual Triage triage(const Battle& battle, Side side) const = 0;
    /// The value that the review charts.
    virtual int standing(const Battle& battle, const Brigade& brigade) const = 0;
    /// What a simulation counts as the brigade's losses.
    virtual int losses(const Battle& battle, const Brigade& brigade) const = 0;
    virtual std::vector<std::string> review_cells(const Battle& battle, const Brigade& brigade,
                                                  std::span<const Event> events) const = 0;

    /// The hits that it bears, with those that have become a lost stand.
    virtual int hits_taken(const Unit& unit) const { return unit.markers; }
    /// What so many staff officers are worth to a brigade: "morale 60, melee ×2".
    virtual std::string staff_worth(int /*officers*/) const { return {}; }

    /// When a unit in reserve may come on, and on what terms.
    virtual std::string arrival(const Battle& battle, const Unit& unit) const {
        const int bound = unit.brigade ? battle[*unit.brigade].arrives : 0;
        return bound > 1 ? "from bound " + std::to_string(bound) : "in any bound";
    }
    virtual std::vector<Overlay> overlays(const Battle& /*battle*/) const { return {}; }
    /// How many cards lie in the deck on the table, where that is not all that are unseen.
    virtual std::optional<int> cards_in_play(const Battle& /*battle*/, DeckId /*deck*/) const { return std::nullopt; }
    /// What the next attempt for one of the unit's stands in its zone needs.
    virtual int zone_needs(const Battle& /*battle*/, const Unit& /*unit*/) const { return 0; }
    virtual int untried(const Unit& unit, StandKind kind) const { return unit.in_zone[kind]; }
};

}  // namespace adjutant
