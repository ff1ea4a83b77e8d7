#pragma once

#include <QString>

#include "core/campaign/lines/posted_orders.h"

class QWidget;

namespace adjutant::ui {

/// Shows what a letter says for each force, for the umpire to put right and seal, and returns at once. `seal` returns
/// what went wrong, if anything, and the window then stays open.
void open_letter(QWidget* parent, const campaign::Theatre& theatre, const campaign::State& state,
                 campaign::PostedOrders posted, std::function<QString(const campaign::PostedOrders&)> seal);

}  // namespace adjutant::ui
