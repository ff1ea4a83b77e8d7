#include "core/phone/seating.h"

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

std::vector<Invitation> Seating::usual_seats(const PerSide<std::string>& sides, std::vector<Invitation> players) {
    std::vector<Invitation> seats{{"umpire", umpires_phone_seat()}};
    for (const Side side : both_sides) seats.push_back({sides[side], side_seat(side), sides[side]});
    for (Invitation& player : players) seats.push_back(std::move(player));
    seats.push_back({"spectator", {"spectator"}});
    return seats;
}

std::vector<Invitation> Seating::with_tokens() const {
    std::vector<Invitation> all = seats();
    const std::map<std::string, std::string>& tokens = history_.saved().seat_tokens;
    for (Invitation& each : all) {
        if (const auto token = tokens.find(each.seat.name); token != tokens.end())
            each.token = codes_.seal(token->second);
    }
    return all;
}

std::vector<Invitation> Seating::invitations() {
    std::map<std::string, std::string> tokens = history_.saved().seat_tokens;
    for (const Invitation& each : seats()) {
        if (!tokens.contains(each.seat.name)) tokens[each.seat.name] = codes_.fresh();
    }
    if (tokens != history_.saved().seat_tokens) history_.put_seat_tokens(std::move(tokens));
    return with_tokens();
}

std::optional<Invitation> Seating::find(std::string_view token) const {
    for (Invitation& each : with_tokens()) {
        if (is_same_token(token, each.token)) return std::move(each);
    }
    return std::nullopt;
}

void Seating::revoke(const std::string& seat) {
    std::map<std::string, std::string> tokens = history_.saved().seat_tokens;
    tokens[seat] = codes_.fresh();
    history_.put_seat_tokens(std::move(tokens));
}

}  // namespace adjutant::phone
