#include "ui/window/launch.h"

#include <QApplication>
#include <QIcon>
#include <QScreen>
#include <QSettings>

#include "ui/look/look.h"
#include "ui/window/main_window.h"

namespace adjutant::ui {

int run_window(int& argc, char** argv, BattleFiles& files, const std::optional<std::filesystem::path>& open,
               const Plugins& plugins) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Adjutant");
    QApplication::setApplicationName("Adjutant");
    QApplication::setApplicationVersion(ADJUTANT_VERSION);
    QApplication::setDesktopFileName("adjutant");
    QApplication::setWindowIcon(QIcon(":/resources/icons/adjutant.svg"));
    set_look(remembered_look());

    MainWindow window(files, plugins);
    if (!window.restoreGeometry(QSettings().value("window").toByteArray())) {
        window.resize(window.size().boundedTo(window.screen()->availableSize()));
        window.setWindowState(Qt::WindowMaximized);
    }
    if (open) window.open(*open);
    window.show();
    const int status = QApplication::exec();
    QSettings().setValue("window", window.saveGeometry());
    return status;
}

}  // namespace adjutant::ui
