#pragma once

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

#include "core/play/game/automatic_steps.h"
#include "db/battle_files.h"
#include "tests/benchmarks/battles.h"
#include "ui/window/main_window.h"

namespace adjutant::benchmarks {

inline constexpr QSize laptop(1366, 768);

/// A battle file that has been played for `played` steps, and then corrected until it has `steps`.
class BattleFile {
public:
    BattleFile(int copies, int played, int steps) {
        Session session(begin_battle(puerco_gordo(copies), "", 1));
        while (session.head() < played && play_step(session)) {
        }
        while (session.head() < steps)
            Game(session).enter(session.head() % 2 == 0 ? "11 correct markers 1" : "11 correct markers 0");
        files.create(path, session.saved());
    }

    QTemporaryDir folder;
    std::filesystem::path path = folder.filePath("battle.battle").toStdString();
    db::SqliteBattleFiles files;
};

inline void show(QWidget& window) {
    window.resize(laptop);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window)) throw std::runtime_error("The window did not appear.");
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) throw std::runtime_error("The window did not get the keyboard.");
    QApplication::processEvents();
}

inline void press(QWidget& window, const char* keys) {
    for (const char key : std::string_view(keys)) QTest::keyClick(window.focusWidget(), key);
    QApplication::processEvents();
}

}  // namespace adjutant::benchmarks
