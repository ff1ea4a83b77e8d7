#include "core/history/history.h"

#include <fmt/chrono.h>

#include <ctime>

namespace adjutant {
namespace {

std::string today() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
#ifdef _WIN32
    localtime_s(&local, &now);
#else
    localtime_r(&now, &local);
#endif
    return fmt::format("{:%F}", local);
}

}  // namespace

std::optional<StepId> History::accepted_as(const std::string& seat, const std::string& token) const {
    for (const Accepted& earlier : saved_.accepted) {
        if (earlier.token == token && earlier.seat == seat) return earlier.step;
    }
    return std::nullopt;
}

void History::put_seat_tokens(std::map<std::string, std::string> tokens) {
    if (journal_) journal_->put_seat_tokens(tokens);
    saved_.seat_tokens = std::move(tokens);
}

void History::write(Update& update) const {
    update.played_on = update.step ? today() : saved_.played_on;
    if (journal_) journal_->write(update);
}

void History::keep(Update update) {
    saved_.cursor = update.cursor;
    if (update.step) {
        saved_.steps.resize(static_cast<std::size_t>(update.cursor - 1));
        saved_.steps.push_back(std::move(*update.step));
    }
    saved_.open = std::move(update.open);
    saved_.jobs = std::move(update.jobs);
    saved_.talk = std::move(update.talk);
    saved_.played_on = std::move(update.played_on);
    if (update.accepted) saved_.accepted.push_back(std::move(*update.accepted));
    if (count_of(saved_.accepted) > accepted_kept) saved_.accepted.erase(saved_.accepted.begin());
}

}  // namespace adjutant
