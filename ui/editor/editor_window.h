#pragma once

#include <QWidget>

#include "ui/editor/draft.h"
#include "ui/editor/safe_copy.h"

class QLabel;
class QListWidget;
class QPushButton;
class QScrollArea;

namespace adjutant::ui {
class Host;
}

namespace adjutant::ui::editor {

class DrawingBoard;

/// The scenario editor. It deletes itself when it is closed.
class EditorWindow final : public QWidget {
public:
    EditorWindow(Host& host, SafeCopy::Work work);
    /// Carries on with work that `safe_copy` has recovered.
    EditorWindow(Host& host, SafeCopy::Work work, std::unique_ptr<SafeCopy> safe_copy);

    const Scenario& scenario() const { return draft_.scenario(); }

    /// Makes the main button give the scenario to `take`, in place of starting a battle. What `check` throws is listed
    /// as a problem, and with no `check` only the armies matter. If `take` throws, the user is told and the editor
    /// stays open.
    void hand_back(const QString& caption, std::function<void(const Scenario&)> check,
                   std::function<void(const Scenario&)> take);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QLayout* tool_row();
    QWidget* outline_panel();
    QWidget* map_panel();
    void refresh(Draft::News news);
    void show_problems();
    void show_backdrop();
    QImage picture() const;
    /// Puts a picture that is a file of its own into the scenario, so that there is one file to send.
    void take_picture_in();
    void keep_safe();

    /// Asks what to do with unsaved work. False if the user would rather stay.
    bool settle_unsaved();
    /// As settle_unsaved(), for a scenario that is to be handed back.
    bool settle_borrowed();
    void begin(const std::function<SafeCopy::Work()>& make);
    bool save(bool ask_where);
    /// Throws InputError, having selected the part at fault.
    void require_sound();
    void require_playable();
    void import_list();
    void export_list();
    void edit_house_rules();
    void start_battle();
    bool give_back();

    Host& host_;
    Draft draft_;
    std::optional<std::filesystem::path> file_;
    std::optional<Scenario> saved_;  ///< As it was opened or last saved. Nothing for recovered work.
    std::unique_ptr<SafeCopy> safe_copy_;
    std::vector<Problem> problems_;
    std::string backdrop_;
    std::function<void(const Scenario&)> check_;
    std::function<void(const Scenario&)> take_;
    std::optional<Scenario> lent_;  ///< As whoever takes it back now has it.
    DrawingBoard* board_ = nullptr;
    QScrollArea* form_ = nullptr;
    QListWidget* problem_list_ = nullptr;
    QLabel* status_ = nullptr;
    QPushButton* undo_ = nullptr;
    QPushButton* redo_ = nullptr;
};

}  // namespace adjutant::ui::editor
