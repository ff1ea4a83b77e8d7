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
    connect(&timer_, &QTimer::timeout, this, [this] { follow_trial(); });
}

void ProblemList::show_lines(Lines lines, Trial trial) {
    constexpr int pause_in_editing = 600;
    fill(std::move(lines));
    stale_ = true;
    waiting_ = std::move(trial);
    timer_.start(pause_in_editing);
}

void ProblemList::fill(Lines lines) {
    const QSignalBlocker quiet(this);
    clear();
    lines_ = std::move(lines);
    for (const Line& line : lines_)
        (new QListWidgetItem(shown(line.text), this))->setForeground(line.fault ? theme().warning : theme().ink);
}

void ProblemList::follow_trial() {
    if (running_.valid()) {
        if (running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        if (Lines found = running_.get(); !stale_) fill(std::move(found));
    }
    if (!waiting_) return timer_.stop();
    stale_ = false;
    running_ = std::async(std::launch::async, [this, trial = std::exchange(waiting_, {})]() -> Lines {
        try {
            return trial(stale_);
        } catch (const InputError& error) {
            return {{error.what(), true}};
        }
    });
}

}  // namespace adjutant::ui::editor
