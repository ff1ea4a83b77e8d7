#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <benchmark/benchmark.h>

#include <QApplication>
#include <QChartView>
#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>
#include <fstream>
#include <iostream>

#include "core/view/story.h"
#include "tests/benchmarks/battle_window.h"
#include "ui/look/look.h"
#include "ui/window/battle_screen.h"

namespace adjutant::benchmarks {
namespace {

/// The one timed key finishes a step, which is written and drawn.
void key_at_step(benchmark::State& state) {
    BattleFile battle(1, 100, static_cast<int>(state.range(0)));
    ui::MainWindow window(battle.files);
    window.open(battle.path);
    show(window);

    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        const int head = window.session()->head();
        press(window, "c11m");
        state.ResumeTiming();
        press(window, head % 2 == 0 ? "+" : "0");
        if (window.session()->head() != head + 1) state.SkipWithError("The key did not finish a step.");
    }
}
BENCHMARK(key_at_step)->Arg(100)->Arg(10'000)->Iterations(100)->UseRealTime()->Unit(benchmark::kMillisecond);

/// A volley about 200 steps back gets another number of hits, which is written and drawn.
void amend_200_steps_back(benchmark::State& state) {
    BattleFile battle(1, 400, 0);
    ui::MainWindow window(battle.files);
    window.open(battle.path);
    show(window);
    const std::span<const StepRecord> early = window.session()->steps().first(400 - 200);
    const auto volley = std::find_if(early.rbegin(), early.rend(), [](const StepRecord& step) {
        return line_of(step, Viewer::umpire()).find(" fire ") != std::string::npos;
    });
    state.counters["steps_back"] = static_cast<double>(200 + (volley - early.rbegin()));
    const std::string line = line_of(*volley, Viewer::umpire());
    const Amendment amendment{Amendment::Kind::replace, volley->id,
                              line.substr(0, line.find(" hits")) + " hits 5 anyway"};
    ui::BattleScreen& screen = *window.battle();
    for ([[maybe_unused]] auto iteration : state) {
        screen.act([&] { screen.desk().amend(amendment); });
        QApplication::processEvents();
        state.PauseTiming();
        if (window.session()->cursor() != 401) throw std::runtime_error("Nothing was amended.");
        screen.act([&] { screen.desk().go_to(400); });
        QApplication::processEvents();
        state.ResumeTiming();
    }
}
BENCHMARK(amend_200_steps_back)->Iterations(20)->UseRealTime()->Unit(benchmark::kMillisecond);

void bare_commit_and_repaint(benchmark::State& state) {
    BattleFile battle(1, 100, 100);
    ui::MainWindow window(battle.files);
    window.open(battle.path);
    show(window);
    SQLite::Database bare(battle.folder.filePath("bare.db").toStdString(),
                          SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    bare.exec("CREATE TABLE answer (value INTEGER)");
    const QList<QWidget*> panels = window.findChildren<QWidget*>();
    for ([[maybe_unused]] auto iteration : state) {
        SQLite::Transaction transaction(bare);
        bare.exec("INSERT INTO answer VALUES (1)");
        transaction.commit();
        // Updating the window alone would pass over its opaque panels.
        for (QWidget* panel : panels) panel->update();
        QApplication::processEvents();
    }
}
BENCHMARK(bare_commit_and_repaint)->Iterations(100)->UseRealTime()->Unit(benchmark::kMillisecond);

/// A new process, until its window is drawn. With no copies of the battle it is an empty Qt Charts window.
void launch_with_copies(benchmark::State& state) {
    const int copies = static_cast<int>(state.range(0));
    const BattleFile battle(std::max(1, copies), 600, 0);
    for ([[maybe_unused]] auto iteration : state) {
        QProcess child;
        child.start(QApplication::applicationFilePath(),
                    {"--show", copies == 0 ? "" : QString::fromStdString(battle.path.string())});
        if (!child.waitForFinished() || child.exitCode() != 0) state.SkipWithError("The window did not open.");
        state.counters["peak_megabytes"] = child.readAllStandardOutput().toDouble() / 1024;
    }
}
BENCHMARK(launch_with_copies)->Arg(0)->Arg(1)->Arg(11)->Iterations(10)->UseRealTime()->Unit(benchmark::kMillisecond);

[[noreturn]] void show_and_report(QWidget& window) {
    show(window);
    // Not getrusage(), whose peak a child inherits from its parent.
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    status >> word;
    std::cout << word << std::flush;
    std::_Exit(0);
}

int run(int argc, char** argv) {
    const QApplication application(argc, argv);
    const bool child = argc == 3 && std::string_view(argv[1]) == "--show";
    if (child && *argv[2] == '\0') {
        QChartView empty;
        show_and_report(empty);
    }
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    ui::set_look({});
    if (child) {
        db::SqliteBattleFiles files;
        ui::MainWindow window(files);
        window.open(argv[2]);
        if (window.session() == nullptr) return 1;
        show_and_report(window);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}

}  // namespace
}  // namespace adjutant::benchmarks

int main(int argc, char** argv) try {
    return adjutant::benchmarks::run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
