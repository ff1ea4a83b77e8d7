#include "core/phone/lobby.h"

#include <algorithm>

namespace adjutant::phone {

Lobby::Lobby(Session& session, NewToken new_token) : Seating(session, std::move(new_token)), session_(session) {}

std::vector<Invitation> Lobby::seats() const {
    const Battle& battle = session_.battle();
    std::vector<Invitation> seats;
    for (const Brigade& brigade : battle.brigades) {
        const auto is_his = [&](const Invitation& each) {
            return each.seat.brigades && std::ranges::count(*each.seat.brigades, brigade.id) > 0;
        };
        if (!brigade.player.empty() && std::ranges::none_of(seats, is_his))
            seats.push_back(
                {brigade.player, player_seat(battle, brigade.side, brigade.player), battle[brigade.side].name});
    }
    return usual_seats({battle.sides.first.name, battle.sides.second.name}, std::move(seats));
}

std::pair<Moment, std::size_t> Lobby::turn() const {
    std::size_t cards = 0;
    for (const Deck& deck : session_.battle().decks) cards += deck.drawn.size();
    return {moment_of(session_.battle()), cards};
}

void Lobby::say_finished(const Seat& seat, bool finished) {
    finished_.erase(seat.name);
    if (finished) finished_[seat.name] = turn();
}

void Lobby::follow_play() {
    std::erase_if(finished_, [now = turn()](const auto& said) { return said.second != now; });
}

bool Lobby::has_finished(const Seat& seat) const {
    const auto said = finished_.find(seat.name);
    return said != finished_.end() && said->second == turn();
}

bool Lobby::has_finished(Side side) const {
    const Battle& battle = session_.battle();
    const auto is_done = [&](const Brigade& brigade) {
        return brigade.side != side || brigade.computer ||
               (!brigade.player.empty() && has_finished(player_seat(battle, side, brigade.player)));
    };
    return battle[side].computer || has_finished(side_seat(side)) || std::ranges::all_of(battle.brigades, is_done);
}

std::vector<std::string> Lobby::finished() const {
    std::vector<std::string> names;
    for (const Invitation& each : seats()) {
        if (has_finished(each.seat)) names.push_back(each.name);
    }
    return names;
}

}  // namespace adjutant::phone
