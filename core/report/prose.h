#pragma once

#include <map>
#include <set>
#include <span>

#include "core/engine/declaration.h"
#include "core/report/battle_events.h"

namespace adjutant {

/// What incidents cost, in whatever the rules count: staff officers, Efficiency Points or stands.
struct Toll {
    explicit Toll(std::span<const BattleEvent* const> incidents);

    std::string noun = "stand";
    PerSide<int> sides;
    std::map<std::pair<Side, std::optional<BrigadeId>>, int> brigades;
};

/// Puts incidents into sentences. It names a brigade's commander once, so a passage should have one of its own. Every
/// verb is in the past tense and the active voice, which suits a name of either number.
class Prose {
public:
    Prose(const Battle& battle, const Declaration& rules);

    /// "the French".
    std::string side(Side whose) const;
    /// "the 24th Foot", or "the British Foot Battery" if the enemy has one too.
    std::string unit(UnitId id) const;
    std::string brigade(BrigadeId id) const;
    /// As brigade(), but "General Haub's Cavalry Brigade" if he has not been named yet.
    std::string introduce(BrigadeId id);
    /// Up to three of the names, and how many more there are.
    std::string some_of(std::vector<std::string> names, std::string_view noun) const;

    /// The fighting at one place, with what it cost. Empty if nothing came of it.
    std::string fighting(std::span<const BattleEvent* const> incidents);
    /// The brigades that quit the field. It follows all the fighting, since one may have fought in several places.
    std::string departures(std::span<const BattleEvent* const> incidents);
    /// Officers posted, stands brought back and commanders' rides.
    std::string recovery(std::span<const BattleEvent* const> incidents);

private:
    std::string told_apart(const std::string& name, Side whose) const;
    std::string command_of(UnitId id);
    std::string fire(std::span<const BattleEvent* const> incidents);
    std::string melee(const BattleEvent& incident);
    std::string failed_tests(std::span<const BattleEvent* const> incidents) const;
    std::string cost(std::span<const BattleEvent* const> incidents);
    std::vector<std::string> ruin(std::span<const BattleEvent* const> incidents);

    const Battle& battle_;
    const Declaration& rules_;
    PerSide<std::set<std::string>> names_;
    std::map<UnitNumber, UnitId> numbered_;
    std::set<std::string> commanders_named_;
    std::set<BrigadeId> brigades_named_;
    std::size_t melees_told_ = 0;
};

/// The sentences that are not empty, each with its capital and its stop.
std::string paragraph_of(std::vector<std::string> sentences);

}  // namespace adjutant
