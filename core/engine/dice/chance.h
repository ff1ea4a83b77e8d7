#pragma once

#include <functional>

#include "core/engine/dice/throws.h"

namespace adjutant {

/// Whom or what a question is about.
struct Subject {
    enum class Kind : std::uint8_t { nothing, unit, side, brigade, division, terrain };

    Kind kind = Kind::nothing;
    int index = 0;

    constexpr Subject() = default;
    constexpr Subject(UnitId id) : kind(Kind::unit), index(id.value) {}
    constexpr Subject(Side side) : kind(Kind::side), index(static_cast<int>(side)) {}
    constexpr Subject(BrigadeId id) : kind(Kind::brigade), index(id.value) {}
    constexpr Subject(DivisionId id) : kind(Kind::division), index(id.value) {}
    constexpr Subject(TerrainId id) : kind(Kind::terrain), index(id.value) {}

    bool operator==(const Subject&) const = default;
};

/// What a question is known by, whatever its wording and its numbers. Battle files hold it, so never change one.
struct Topic {
    const char* word = "";  ///< Also what a line calls it: "test", "hits", "cover".
    Subject subject;
};

/// What a throw or a decision is for, and whose it is.
struct Why {
    Topic topic;
    Side side = Side::first;
    Phrase what;
    std::optional<UnitId> unit;  ///< Its player is the one asked.
    const char* detail = "";
    bool secret = false;
    bool unasked = false;   ///< The app throws it, since even asking would give a secret away.
    bool if_given = false;  ///< People are not asked for it. Without their answer, its outcome is `not_given`.
};

inline constexpr int not_given = -1;

enum class Winner : std::uint8_t { attacker, defender, nobody };

/// Several throws whose result people can call out without going through them.
struct Tally {
    enum class Of : std::uint8_t {
        hits,
        both_hits,  ///< The hits of the thrower, and then those of his enemy.

    };

    Of of = Of::hits;
    Phrase dice;           ///< What to throw: "2 dice, and 40% for one more".
    bool says_all = true;  ///< Nothing that happens depends on how the result came about.
};

/// Asks for outcomes, not faces, so that the same rule serves the desk, the computer and the odds.
/// Make one request in a statement: compilers order a call's arguments differently.
class Chance {
public:
    using Throws = std::function<Outcome(Chance&)>;
    using Odds = std::function<std::vector<double>()>;

    virtual ~Chance() = default;

    virtual Outcome resolve(const Why& why, const Throw& what) = 0;
    /// `throws` may be run any number of times, or not at all if the table gives their result.
    virtual Outcome add_up(const Why& /*why*/, const Tally& /*what*/, const Throws& throws) { return throws(*this); }
    /// Where only the odds are wanted, a rule that has worked them out may give them in place of its throws. It is told
    /// which of `chances` to follow, or else nothing, and must then throw.
    virtual std::optional<std::size_t> by_odds(const Why& /*why*/, const Odds& /*chances*/) { return std::nullopt; }

    bool test(const Why& why, Test test) { return resolve(why, test).first == 1; }
    int hits(const Why& why, Pool pool) { return resolve(why, pool).first; }
    /// A test whose pass is one hit.
    int shot(const Why& why, int level) { return resolve(why, Test{level, "hits", "misses", true, true}).first; }
    std::size_t band(const Why& why, std::vector<Band> bands) {
        return static_cast<std::size_t>(resolve(why, Bands{std::move(bands)}).first);
    }
    CardId draw(const Why& why, Pile pile) { return CardId(resolve(why, std::move(pile)).first); }
    /// As add_up(), for `throws` that return one number.
    template <class Count>
    int tally(const Why& why, const Tally& what, const Count& throws) {
        return add_up(why, what, [&throws](Chance& chance) { return Outcome{throws(chance)}; }).first;
    }
};

/// Thrown by a Chance or by Players that have no answer yet. The step is run again when there is one.
struct Unanswered {};

/// Calls `ask(part)` for parts that do not depend on each other, so that their questions are open together.
template <class Parts, class AskPart>
void together(const Parts& parts, AskPart ask) {
    bool waiting = false;
    for (const auto& part : parts) {
        try {
            ask(part);
        } catch (const Unanswered&) {
            waiting = true;
        }
    }
    if (waiting) throw Unanswered{};
}

}  // namespace adjutant
