#pragma once

#include "core/engine/throws.h"

namespace adjutant {

/// What a throw or a decision is for, and whose it is.
struct Why {
    Side side = Side::first;
    Phrase what;
    std::optional<UnitId> unit;  ///< Its player is the one asked.
    const char* detail = "";
    bool secret = false;
};

enum class Winner : std::uint8_t { attacker, defender, nobody };

/// Asks for outcomes, not faces, so that the same rule serves the desk, the computer and the odds.
/// Make one request in a statement: compilers order a call's arguments differently.
class Chance {
public:
    virtual ~Chance() = default;
    virtual Outcome resolve(const Why& why, const Throw& what) = 0;

    bool test(const Why& why, Test test) { return resolve(why, test).first == 1; }
    int hits(const Why& why, Pool pool) { return resolve(why, pool).first; }
    std::size_t band(const Why& why, std::vector<Band> bands) {
        return static_cast<std::size_t>(resolve(why, Bands{std::move(bands)}).first);
    }
    CardId draw(const Why& why, Pile pile) { return CardId(resolve(why, std::move(pile)).first); }
};

}  // namespace adjutant
