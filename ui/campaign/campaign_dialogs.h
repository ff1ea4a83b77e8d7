#pragma once

#include "ui/campaign/situation_pages.h"

class QWidget;

namespace adjutant::ui {

/// Asks how a battle ended, starting from the losses `so_far`, and returns at once. `take` returns what went wrong, if
/// anything, and the form then stays open.
void open_result_form(QWidget* parent, const Situation& situation, const campaign::Meeting& meeting,
                      const campaign::Result& so_far, std::function<QString(const campaign::Result&)> take);

void open_campaign_rules(QWidget* parent, const campaign::Theatre& theatre);

/// Previews a dispatch or the history for printing, and returns at once.
void open_paper_preview(QWidget* parent, const Document& paper, const QString& title);

// As a PDF, or as a web page or plain text if the name ends so. Each throws StorageError.
void write_dispatch(const Situation& situation, const std::filesystem::path& file);
void write_history(const Situation& situation, const std::filesystem::path& file);

}  // namespace adjutant::ui
