#pragma once

#include <QListWidget>
#include <QTimer>

#include "ui/look/background_task.h"

namespace adjutant::ui::editor {

/// What is wrong with the document, or that nothing is. A click on a line goes to the part at fault.
class ProblemList final : public QListWidget {
public:
    struct Line {
        std::string text;
        bool fault = false;  ///< It cannot be played until this is put right.
        std::function<void()> go_to = {};
    };
    using Lines = std::vector<Line>;
    /// Runs on another thread, and may give up once it is `stale`. An InputError is listed as a fault.
    using Trial = std::function<Lines(const std::atomic<bool>& stale)>;

    ProblemList();

    /// Shows `lines` now, and after a pause in the editing whatever `trial` finds.
    void show_lines(Lines lines, Trial trial = {});

private:
    void fill(Lines lines);
    void start_trial();

    Lines lines_;
    Trial waiting_;
    QTimer pause_;
    BackgroundTask task_;
};

}  // namespace adjutant::ui::editor
