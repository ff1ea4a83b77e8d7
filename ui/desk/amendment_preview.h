#pragma once

#include <QWidget>
#include <functional>

#include "core/play/amending/amending.h"

class QVBoxLayout;

namespace adjutant::ui {

/// What an amendment would change. It takes the game master's say on each later step, and his newly needed throws.
class AmendmentPreview : public QWidget {
public:
    /// It writes to `amendment`, and then calls `changed`.
    AmendmentPreview(Amendment& amendment, std::function<void()> changed, QWidget* parent);

    void show_preview(const Preview& preview, const Session& session, Viewer viewer);
    void say(const QString& text);
    /// With `insist`, it offers that.
    void refuse(const QString& why, const std::function<void()>& insist);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void clear();
    void add_lines(const QString& prefix, std::span<const StoryLine> lines, Viewer viewer, bool faint = false);
    void add_difference(const Difference& difference, const Session& session, Viewer viewer);
    void add_throw(const NewThrow& wanted);
    void add_box(const QString& name, const QString& caption, bool on, const std::function<void(bool)>& turn);

    Amendment& amendment_;
    std::function<void()> changed_;
    std::map<std::pair<StepId, std::string>, QString> thrown_;
    QWidget* page_ = nullptr;
    QVBoxLayout* lines_ = nullptr;
};

}  // namespace adjutant::ui
