#pragma once

#include <QTimer>
#include <QWidget>
#include <atomic>
#include <filesystem>
#include <future>

#include "core/campaign/editing.h"
#include "core/campaign/simulation.h"

class QLabel;
class QListWidget;
class QPushButton;
class QScrollArea;

namespace adjutant::ui {

class DrawingView;
class Host;

/// The editor of a campaign's map and forces. It deletes itself when it is closed.
class TheatreWindow final : public QWidget {
public:
    using Start = std::function<void(const std::string& toml_text)>;

    /// Opens on `file`, or else on unsaved work or a copy of our campaign. Throws InputError.
    TheatreWindow(Host& host, const std::optional<std::filesystem::path>& file, Start start);
    ~TheatreWindow() override { stale_ = true; }

    const campaign::Theatre& theatre() const { return versions_[now_]; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    enum class Pen : std::uint8_t { select, woods, hills, road, river, town, depot, erase };
    using Change = std::function<void(campaign::Theatre&)>;

    // In theatre_panels.cpp.
    QLayout* tool_row();
    QLayout* map_panel();
    QWidget* form();
    void add_names(QLayout* column, campaign::Square square);
    void click_square(campaign::Square square);
    /// Throws InputError if they could not take the field.
    void use_armies(const Scenario& armies);
    void edit_armies();
    void edit_numbers();

    /// One step for undo. Changes to the same `field` in a row are one, and leave the form as it is.
    void edit(const Change& change, const QString& field = {});
    void travel(int steps);
    void refresh(bool with_form);
    void show_problems();
    void follow_trial();
    /// Starts afresh on `file`, or on a copy of our campaign.
    void begin(const std::optional<std::filesystem::path>& file);
    /// Asks what to do with unsaved work. False if the user would rather stay.
    bool settle_unsaved();
    bool save(bool ask_where);
    void start();

    Host& host_;
    Start start_;
    std::vector<campaign::Theatre> versions_;
    std::size_t now_ = 0;
    QString typing_;
    std::string text_;  ///< The TOML of theatre().
    std::string kept_;  ///< As it was opened or last saved.
    std::optional<std::filesystem::path> file_;
    std::vector<std::string> faults_;
    Pen pen_ = Pen::select;
    std::optional<campaign::ForceId> chosen_;
    std::optional<campaign::Square> square_;  ///< The last that was clicked.
    std::string tried_;
    std::optional<campaign::Balance> balance_;
    std::atomic<bool> stale_ = false;  ///< Stops the trial.
    std::future<campaign::Balance> trying_;
    QTimer trial_timer_;
    DrawingView* map_;
    QScrollArea* form_;
    QListWidget* problems_;
    QLabel* status_;
    QPushButton* undo_ = nullptr;
    QPushButton* redo_ = nullptr;
};

}  // namespace adjutant::ui
