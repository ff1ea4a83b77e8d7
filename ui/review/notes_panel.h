#pragma once

#include <QWidget>
#include <filesystem>

#include "core/history/session.h"
#include "ui/look/drawing_view.h"

class QComboBox;
class QLineEdit;

namespace adjutant::ui {

/// Runs something that writes to the battle, and tells the game master if it fails. Returns whether it was done.
using Act = std::function<bool(const std::function<void()>&)>;

/// The game master's own words and photographs, for the report.
class NotesPanel : public QWidget {
public:
    NotesPanel(Session& session, Act act, QWidget* parent = nullptr);

    void refresh();
    /// Keeps the picture, made small enough for a battle file, with whatever has been typed as its caption.
    /// Throws InputError.
    void add_photograph(const std::filesystem::path& file);

private:
    Drawing lay_out(double width);
    void keep(std::vector<std::uint8_t> picture);

    Session& session_;
    Act act_;
    std::optional<Note> editing_;
    QComboBox* when_;
    QLineEdit* words_;
    DrawingView* list_;
};

}  // namespace adjutant::ui
