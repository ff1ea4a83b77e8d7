#pragma once

#include <QLineEdit>
#include <functional>
#include <string>
#include <vector>

class QStringListModel;

namespace adjutant::ui {

/// Takes a whole action as a line, and offers its next word.
class LineField : public QLineEdit {
public:
    explicit LineField(QWidget* parent);

    std::function<std::vector<std::string>(const std::string& typed)> completions;
    /// Returns whether it was accepted. If not, the line stays, to be mended.
    std::function<bool(const std::string& line)> on_line;
    std::function<void()> on_leave;

protected:
    bool event(QEvent* event) override;

private:
    void offer();
    bool take_key(int key);

    QStringListModel* offered_;
    QCompleter* popup_;
};

}  // namespace adjutant::ui
