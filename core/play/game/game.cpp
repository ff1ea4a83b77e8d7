#include "core/play/game/game.h"

#include <algorithm>

#include "core/play/game/transaction.h"

namespace adjutant {

Receipt Game::submit(const Seat& seat, const Command& command) {
    return submit_once(session_, seat, command.token, [&] {
        if (command.meant && command.meant != moment_of(session_.battle()))
            throw Rejection(Receipt::Status::stale, "The battle has moved on.");
        Transaction transaction(session_, seat);
        const StepId step = std::visit(transaction, command.what);
        Update& update = transaction.update;
        if (!command.token.empty()) update.accepted = {seat.name, command.token, step};
        const SavedBattle& saved = session_.saved();
        if (transaction.after || update.accepted || update.open != saved.open || update.jobs != saved.jobs ||
            update.talk != saved.talk)
            session_.store(std::move(update), std::move(transaction.after));
        return step;
    });
}

StepId Game::enter(std::string_view line) {
    return accepted(submit(umpire_seat(), {commands::Enter{std::string(line)}}));
}

void Game::go_to(int cursor) {
    accepted(submit(umpire_seat(), {commands::GoTo{cursor}}));
}

StepId accepted(const Receipt& receipt) {
    if (!receipt.accepted()) throw Rejection(receipt.status, receipt.why);
    return receipt.step;
}

}  // namespace adjutant
