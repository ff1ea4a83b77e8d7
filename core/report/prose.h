#pragma once

#include <map>
#include <set>
#include <span>

#include "core/engine/declaration.h"
#include "core/report/battle_events.h"

namespace adjutant {

/// "two staff officers", or "12 Efficiency Points and one stand".
std::string loss_in_words(const Loss& loss);

/// Puts facts into sentences, and says nothing that they do not hold. It names a commander once, and takes its turns
/// of phrase in rotation, so a report has one. Every verb is in the past tense and the active voice, which suits a
/// name of either number.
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
    std::string brigades(std::span<const BrigadeId> ids);
    /// Up to three of the names, and how many more there are.
    std::string some_of(std::vector<std::string> names, std::string_view noun) const;

    /// The next sentence names its place, wherever the last was.
    void begin_paragraph() { scene_.clear(); }
    /// Volleys that told, each of one side at one place.
    std::string fire(std::span<const BattleEvent> volleys);
    /// Volleys of which none told.
    std::string idle_fire(std::span<const BattleEvent> volleys);
    /// With all its numbers, if it is `great`.
    std::string melee(const BattleEvent& facts, bool great);
    /// Failed tests, a capture, or whatever else cost somebody something.
    std::string incident(const BattleEvent& facts);
    /// Officers posted, stands brought back and commanders' rides, with any unit whose last stand failed to rally.
    std::string recovery(std::span<const BattleEvent> all);

private:
    std::string told_apart(const std::string& name, Side whose) const;
    std::string units(std::span<const UnitId> ids) const;
    /// As units(), but many are known by their brigades or their side.
    std::string troops(std::span<const UnitId> ids);
    /// "at Puy, ", unless that is where the last thing happened.
    std::string scene(const Landmark& place);
    std::string in_turn(std::span<const char* const> ways);
    std::string volley(const BattleEvent& facts);
    std::vector<std::string> melee_numbers(const BattleEvent& facts) const;
    std::string cost(const BattleEvent& facts) const;
    std::string with_ruin(std::vector<std::string> sentences, const BattleEvent& facts);

    const Battle& battle_;
    const Declaration& rules_;
    PerSide<std::set<std::string>> names_;
    std::map<UnitNumber, UnitId> numbered_;
    std::set<std::string> commanders_named_;
    std::map<const char*, std::size_t> turns_;
    std::string scene_;
};

/// The sentences that are not empty, each with its capital and its stop.
std::string paragraph_of(std::vector<std::string> sentences);

}  // namespace adjutant
