#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <vector>

class QGridLayout;
class QHBoxLayout;
class QVBoxLayout;

namespace adjutant::ui {

class DrawingView;

/// A file that was open before.
struct RecentFile {
    QString path;
    QString title;
    QString standing;  ///< How far it had come.
};

/// Newest first, without those that have gone.
std::vector<RecentFile> recent_files();
void remember_file(const RecentFile& file);

/// The last battle to resume, recent ones, and the scenarios.
class StartScreen : public QWidget {
public:
    /// `open` is given a file, or a built-in scenario's key.
    explicit StartScreen(std::function<void(const QString&)> open, QWidget* parent = nullptr);

    /// A button under the recent files.
    void add_entry(const QString& caption, std::function<void()> run);
    /// As add_entry(), for one that should be seen first.
    void add_lead(const QString& caption, const QString& about, std::function<void()> run);
    void add_heading(const QString& text);
    /// Reads the recent files again, and puts the keyboard on the likeliest choice.
    void refresh(const std::vector<std::filesystem::path>& own);
    /// Puts the user's own scenarios and rule books before the built-in ones.
    void show_own(const std::vector<std::filesystem::path>& own);

protected:
    bool event(QEvent* event) override;

private:
    QWidget* own_card(const std::filesystem::path& file);
    void arrange();

    std::function<void(const QString&)> open_;
    DrawingView* masthead_;
    QVBoxLayout* recent_;
    QVBoxLayout* entries_;
    QGridLayout* grid_;
    std::vector<QWidget*> recent_cards_;
    std::vector<QWidget*> scenario_cards_;
    std::vector<QWidget*> own_cards_;
    std::vector<std::pair<std::filesystem::path, std::filesystem::file_time_type>> own_shown_;
};

}  // namespace adjutant::ui
