#include <benchmark/benchmark.h>

#include <QApplication>
#include <QLabel>
#include <QTemporaryDir>
#include <map>

#include "core/play/game/automatic_steps.h"
#include "tests/benchmarks/battles.h"
#include "ui/print/print_dialog.h"

namespace adjutant::benchmarks {
namespace {

/// Played once, however many printouts are made of it.
const Session& battle_of_size(std::int64_t copies, std::int64_t bounds) {
    static std::map<std::pair<std::int64_t, std::int64_t>, Session> battles;
    if (const auto found = battles.find({copies, bounds}); found != battles.end()) return found->second;
    Session& session =
        battles.try_emplace({copies, bounds}, begin_battle(puerco_gordo(static_cast<int>(copies)), "", 1))
            .first->second;
    while (session.battle().bound <= bounds && play_step(session)) {
    }
    return session;
}

void print_copies(benchmark::State& state, ui::Printout what, ui::SheetSize size) {
    const Session& session = battle_of_size(state.range(0), state.range(1));
    const QTemporaryDir folder;
    const std::filesystem::path file = folder.filePath("pages.pdf").toStdString();
    for ([[maybe_unused]] auto _ : state) ui::print_file(session, {.what = what, .size = size}, file);
    state.counters["bytes"] = static_cast<double>(std::filesystem::file_size(file));
}

/// From Ctrl+P to the first page on the screen, which is the longest that the window is busy.
void open_print_dialog(benchmark::State& state) {
    const Session& session = battle_of_size(state.range(0), 0);
    for ([[maybe_unused]] auto _ : state) {
        ui::PrintDialog dialog(session, Viewer::umpire(), ui::Printout::sheets, nullptr);
        dialog.show();
        while (dialog.findChild<QLabel*>("Pages")->text().isEmpty()) QApplication::processEvents();
        dialog.repaint();
    }
}
BENCHMARK(open_print_dialog)->Arg(1)->Arg(100)->Unit(benchmark::kMillisecond);

[[maybe_unused]] const bool printouts_registered = [] {
    const auto add = [](std::string_view name, ui::Printout what, ui::SheetSize size) {
        benchmark::RegisterBenchmark(("print_" + std::string(name)).c_str(), print_copies, what, size)
            ->ArgNames({"copies", "bounds"})
            ->Args({1, 2})
            ->Args({10, 2})
            ->Args({10, 0})
            ->Args({100, 0})
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
    };
    for (const std::string_view key : ui::printout_keys) add(key, *from_key<ui::Printout>(ui::printout_keys, key), {});
    add("sheets_by_side", ui::Printout::sheets, ui::SheetSize::side);
    add("sheets_as_cards", ui::Printout::sheets, ui::SheetSize::card);
    return true;
}();

}  // namespace
}  // namespace adjutant::benchmarks
