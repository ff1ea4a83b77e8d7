#pragma once

#include "ui/campaign/situation.h"

class QWidget;

namespace adjutant::ui {

/// Asks how a battle ended, starting from the losses `so_far`, and returns at once. `take` returns what went wrong, if
/// anything, and the form then stays open.
void open_result_form(QWidget* parent, const Situation& situation, const campaign::Meeting& meeting,
                      const campaign::Result& so_far, std::function<QString(const campaign::Result&)> take);

void open_campaign_rules(QWidget* parent, const campaign::Theatre& theatre);

/// Previews the viewer's latest dispatch for printing, and returns at once.
void open_dispatch_preview(QWidget* parent, const Situation& situation);

/// As a PDF, or as a web page or plain text if the name ends so. Throws StorageError.
void write_dispatch(const Situation& situation, const std::filesystem::path& file);

}  // namespace adjutant::ui
