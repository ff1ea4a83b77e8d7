#include "ui/editor/shell/problem_list.h"

#include <utility>

#include "core/text/errors.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

ProblemList::ProblemList() {
    name_widget(this, "Problems");
    setWordWrap(true);
    setFixedHeight(qRound(76 * look().text_scale));
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row < 0) return;
        if (const auto go_to = lines_[static_cast<std::size_t>(row)].go_to) go_to();
    });
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, [this] { start_trial(); });
}

void ProblemList::show_lines(Lines lines, Trial trial) {
    constexpr int pause_in_editing = 600;
    fill(std::move(lines));
    task_.cancel();
    waiting_ = std::move(trial);
    pause_.start(pause_in_editing);
}

void ProblemList::fill(Lines lines) {
    const QSignalBlocker quiet(this);
    clear();
    lines_ = std::move(lines);
    for (const Line& line : lines_)
        (new QListWidgetItem(shown(line.text), this))->setForeground(line.fault ? theme().warning : theme().ink);
}

void ProblemList::start_trial() {
    if (!waiting_ || task_.running() || pause_.isActive()) return;
    const auto work = [this, trial = std::exchange(waiting_, {})]() -> Lines {
        try {
            return trial(task_.cancelled());
        } catch (const InputError& error) {
            return {{error.what(), true}};
        }
    };
    task_.start(work, [this](const std::shared_future<Lines>& found) {
        task_.cancelled() ? start_trial() : fill(found.get());
    });
}

}  // namespace adjutant::ui::editor
