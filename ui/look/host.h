#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/history/session.h"

class QWidget;

namespace adjutant::ui {

/// What the main window does for the parts that are plugged into it. Its calls report their own errors to the user.
class Host {
public:
    virtual ~Host() = default;

    /// Gives the scenario a new battle file in the documents folder, and plays it.
    virtual void start_battle(const Scenario& scenario) = 0;
    /// A battle file, a scenario file, a built-in key, or a file that an Opener takes.
    virtual void open(const std::filesystem::path& file_or_key) = 0;
    /// Fills the window with `screen`, in place of any battle, until something else is opened or it is closed.
    virtual void show_screen(std::unique_ptr<QWidget> screen) = 0;
    /// Closes the battle or the screen, if there is one.
    virtual void show_start() = 0;
    /// Where its new files go.
    virtual const std::filesystem::path& documents() const = 0;
    /// The battle being played, or null on the start screen.
    virtual const Session* session() const = 0;
    virtual BattleFiles& files() = 0;
    /// A file that does not exist yet in the documents folder, named after `title`. Throws StorageError.
    virtual std::filesystem::path new_file(const std::string& title, const std::string& extension) const = 0;
    /// The parent for any window that the part opens.
    virtual QWidget* widget() = 0;
};

/// A button on the start screen and a line of the menu. An exception from `run` is shown to the user.
struct Entry {
    std::string label;
    std::function<void(Host&)> run;
    bool needs_battle = false;  ///< Only on the menu of a battle.
    std::string about = {};     ///< Makes it a card, above the buttons.
};

/// Opens one more kind of file, from the command line, the Open dialog or the list of recent files.
struct Opener {
    std::string extension;  ///< With its dot.
    std::function<void(Host&, const std::filesystem::path&)> open;
};

struct Plugins {
    std::vector<Entry> entries;
    std::vector<Opener> openers;
};

}  // namespace adjutant::ui
