#pragma once

#include <functional>
#include <set>

#include "core/history/history.h"
#include "core/play/game/seat.h"

namespace adjutant::phone {

/// A seat that a phone can take, if it knows the token.
struct Invitation {
    std::string name;  ///< As people know it: a side's, a player's, "umpire" or "spectator".
    Seat seat;
    std::string side;  ///< The name of its side, if it has one.
    std::string token;
};

struct Codes {
    /// 128 bits from the system's random source, as text that suits a URL. The file keeps one for each seat.
    std::function<std::string()> fresh;
    /// Makes a seat's token of that, with a secret that stays on the laptop.
    std::function<std::string(const std::string&)> seal = [](const std::string& kept) { return kept; };
};

/// The seats of a battle or a campaign, and their tokens.
class Seating {
public:
    Seating(History& history, Codes codes) : history_(history), codes_(std::move(codes)) {}
    virtual ~Seating() = default;

    /// The umpire's first. Writes a token for any that has none, so it may throw StorageError.
    std::vector<Invitation> invitations();
    std::optional<Invitation> find(std::string_view token) const;
    /// Shuts out every phone that has this seat's token, by giving it another.
    void revoke(const std::string& seat);

    /// The names of those who have asked for the game master, until he clears them.
    std::set<std::string> calling;

protected:
    /// Without their tokens.
    virtual std::vector<Invitation> seats() const = 0;
    /// The umpire's, each side's, `players`, and a spectator's.
    static std::vector<Invitation> usual_seats(const PerSide<std::string>& sides, std::vector<Invitation> players = {});

private:
    std::vector<Invitation> with_tokens() const;

    History& history_;
    Codes codes_;
};

}  // namespace adjutant::phone
