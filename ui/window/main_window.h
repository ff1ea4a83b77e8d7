#pragma once

#include <QWidget>
#include <memory>

#include "ui/window/launch.h"

class QStackedLayout;

namespace adjutant::ui {

class BattleScreen;
class StartScreen;

/// The start screen, or one battle. Each battle gets a new screen, so that nothing is carried from one to the next.
class MainWindow : public QWidget, public Host {
public:
    explicit MainWindow(BattleFiles& files, Plugins plugins = {}, std::filesystem::path folder = {});
    ~MainWindow() override;

    void start_battle(const Scenario& scenario) override;
    void open(const std::filesystem::path& file_or_key) override;
    void show_screen(std::unique_ptr<QWidget> screen) override;
    void show_start() override;
    const std::filesystem::path& documents() const override { return folder_; }
    const Session* session() const override { return session_.get(); }
    BattleFiles& files() override { return files_; }
    std::filesystem::path new_file(const std::string& title, const std::string& extension) const override;
    QWidget* widget() override { return this; }

    /// Null on the start screen.
    BattleScreen* battle() const { return battle_.get(); }
    const std::filesystem::path& file() const { return file_; }

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void begin(const Scenario& scenario, std::string text, bool guided = false);
    void begin_guided();
    void play(std::unique_ptr<Session> session, const std::filesystem::path& file);
    /// Lets the screen that is showing refuse to be closed.
    bool may_leave();
    void close_battle();
    void remember();
    void offer_open();
    void run(const Entry& entry);
    /// From the event loop, so that `work` may destroy the screen that asked for it.
    std::function<void()> later(std::function<void()> work);

    BattleFiles& files_;
    Plugins plugins_;
    std::filesystem::path folder_;
    std::filesystem::path file_;
    std::unique_ptr<Session> session_;
    std::unique_ptr<BattleScreen> battle_;
    std::unique_ptr<QWidget> guest_;
    QStackedLayout* stack_;
    StartScreen* start_ = nullptr;
};

}  // namespace adjutant::ui
