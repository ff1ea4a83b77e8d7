#include "core/phone/lobby.h"

#include <algorithm>

namespace adjutant::phone {
namespace {

/// It takes as long wherever the two differ, so that a token cannot be guessed a letter at a time.
bool is_same_token(std::string_view given, std::string_view real) {
    if (given.size() != real.size() || real.empty()) return false;
    int difference = 0;
    for (std::size_t i = 0; i < real.size(); ++i) difference |= given[i] ^ real[i];
    return difference == 0;
}

}  // namespace

Lobby::Lobby(Session& session, std::function<std::string()> new_token)
    : session_(session), new_token_(std::move(new_token)) {}

std::vector<Invitation> Lobby::seats() const {
    const Battle& battle = session_.battle();
    // A name of its own, so that the desk does not take the steps of the umpire's phone for its own.
    Seat umpire = umpire_seat();
    umpire.name += "'s phone";
    std::vector<Invitation> seats{{"umpire", umpire}};
    for (const Side side : both_sides) seats.push_back({battle[side].name, side_seat(side)});
    for (const Brigade& brigade : battle.brigades) {
        const auto is_his = [&](const Invitation& each) {
            return each.seat.brigades && std::ranges::count(*each.seat.brigades, brigade.id) > 0;
        };
        if (!brigade.player.empty() && std::ranges::none_of(seats, is_his))
            seats.push_back({brigade.player, player_seat(battle, brigade.side, brigade.player)});
    }
    seats.push_back({"spectator", {"spectator"}});
    const std::map<std::string, std::string>& tokens = session_.saved().seat_tokens;
    for (Invitation& each : seats) {
        if (const auto token = tokens.find(each.seat.name); token != tokens.end()) each.token = token->second;
    }
    return seats;
}

std::vector<Invitation> Lobby::invitations() {
    std::vector<Invitation> all = seats();
    std::map<std::string, std::string> tokens = session_.saved().seat_tokens;
    for (Invitation& each : all) {
        if (each.token.empty()) tokens[each.seat.name] = each.token = new_token_();
    }
    if (tokens != session_.saved().seat_tokens) session_.put_seat_tokens(std::move(tokens));
    return all;
}

std::optional<Invitation> Lobby::find(std::string_view token) const {
    for (Invitation& each : seats()) {
        if (is_same_token(token, each.token)) return std::move(each);
    }
    return std::nullopt;
}

void Lobby::revoke(const std::string& seat) {
    std::map<std::string, std::string> tokens = session_.saved().seat_tokens;
    tokens[seat] = new_token_();
    session_.put_seat_tokens(std::move(tokens));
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
