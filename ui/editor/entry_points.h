#pragma once

#include <vector>

#include "ui/look/host.h"

namespace adjutant::ui {

/// The ways into the scenario editor, from the start screen and from a battle.
std::vector<Entry> editor_entries();

/// The ways into the form for rule books, from the start screen and from a file.
void plug_in_rule_books(Plugins& plugins);

/// Opens the form on the book of a battle or a scenario. If `take` throws, the form shows why and stays open.
void edit_rule_book(QWidget* parent, const std::string& book_text, const std::string& caption,
                    std::function<void(const std::string& book_text)> take);

}  // namespace adjutant::ui
