#pragma once

#include "ui/editor/scenario/scenario_draft.h"
#include "ui/editor/shell/editor_shell.h"

namespace adjutant::ui::editor {

class DrawingBoard;

/// The scenario editor.
class ScenarioWindow final : public EditorShell {
public:
    ScenarioWindow(Host& host, Scenario scenario);

    const Scenario& scenario() const { return draft_.scenario(); }

    /// Shows it over `borrower`, and makes the main button give the scenario to `take` in place of starting a battle.
    /// What `check` throws is listed as a problem, and with no `check` only the armies matter.
    void hand_back(QWidget* borrower, const QString& caption, std::function<void(const Scenario&)> check,
                   std::function<void(const Scenario&)> take);

private:
    // In scenario_panels.cpp.
    void add_tools();
    QWidget* outline_panel();
    QWidget* map_panel();

    std::string title() const override { return scenario().title; }
    void load(const std::string& text, const std::filesystem::path& file) override;
    void prepare_to_save() override;
    void require_playable() override;
    void use() override;
    QWidget* make_form() override;
    void refresh(News news) override;

    void start_with(Scenario scenario);
    void show_problems();
    QImage picture() const;
    /// Puts a picture that is a file of its own into the scenario, so that there is one file to send.
    void take_picture_in();
    /// Throws InputError, having selected the part at fault.
    void require_sound();
    void export_list();

    Host& host_;
    ScenarioDraft draft_;
    std::string backdrop_;
    std::function<void(const Scenario&)> check_;
    bool only_armies_ = false;
    DrawingBoard* board_ = nullptr;
};

}  // namespace adjutant::ui::editor
