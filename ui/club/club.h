#pragma once

#include "ui/look/host.h"
#include "ui/print/print_file.h"

class QBoxLayout;
class QString;

namespace adjutant::ui {

/// The ways to Tonight's game and to the club's record.
void plug_in_club(Plugins& plugins);

std::unique_ptr<QWidget> tonight_screen(Host& host);
std::unique_ptr<QWidget> record_screen(Host& host);

// What the two screens share.

/// Gives `screen` its title and the way back, in a row that it returns, at the top of a column that is its layout.
QBoxLayout* head_screen(QWidget& screen, Host& host, const QString& title);

/// From the event loop, because `work` may destroy the screen that asked for it.
void leave_screen(Host& host, std::function<void()> work);

/// The print dialog, for a battle that is not being played.
void offer_printing(QWidget* parent, SavedBattle saved, Printout what, bool with_secrets);

}  // namespace adjutant::ui
