// Starts Qt, and opens the window.
#include <QGuiApplication>
#include <QtGlobal>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "app/arguments.h"
#include "app/commands.h"
#include "core/text/text_file.h"
#include "db/battle_files.h"
#include "db/campaign_files.h"
#include "ui/campaign/campaigns.h"
#include "ui/club/club.h"
#include "ui/editor/entry_points.h"
#include "ui/window/launch.h"

namespace adjutant::app {
namespace {

/// Without one, Qt aborts.
bool has_display() {
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

/// Qt aborts if it cannot reach the display that is named, and has no other way to say so.
void say_qt_message(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type == QtFatalMsg && QGuiApplication::screens().isEmpty()) {
        std::fputs(
            "The display could not be reached. Check that it is running, and that Qt's plugin for it is "
            "installed: qt6-qpa-plugins for X11, or qt6-wayland.\n",
            stderr);
        std::_Exit(EXIT_FAILURE);
    }
    std::fprintf(stderr, "%s\n", qUtf8Printable(qFormatLogMessage(type, context, message)));
}

ui::Plugins plugins(campaign::CampaignFiles& campaigns) {
    ui::Plugins all{.entries = ui::editor_entries()};
    ui::plug_in_rule_books(all);
    ui::plug_in_campaigns(all, campaigns);
    ui::plug_in_club(all);
    return all;
}

}  // namespace

int open_window(char* program_name, const std::optional<std::string>& file_or_scenario) {
    if (!has_display()) {
        throw std::runtime_error(
            "There is no display for the window. Run this on a desktop, or use a command from \"adjutant --help\".");
    }
    // Before 6.5, Qt tries only X11 unless a desktop session tells it otherwise.
    if (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") && qEnvironmentVariableIsEmpty("DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "wayland");
    qInstallMessageHandler(say_qt_message);
    int argc = 1;
    std::array<char*, 2> argv{program_name, nullptr};
    db::SqliteBattleFiles files;
    db::SqliteCampaignFiles campaigns;
    const auto to_open = file_or_scenario ? std::optional(path_from(*file_or_scenario)) : std::nullopt;
    return ui::run_window(argc, argv.data(), files, to_open, plugins(campaigns));
}

}  // namespace adjutant::app
