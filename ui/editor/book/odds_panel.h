#pragma once

#include <QWidget>
#include <map>

#include "core/book/scope.h"
#include "core/odds/query.h"
#include "ui/editor/book/book_draft.h"

class QChartView;
class QLabel;
class QScrollArea;

namespace adjutant::ui::editor {

/// Charts the exact odds of the selected action, for units and circumstances that the user chooses.
class OddsPanel final : public QWidget {
public:
    explicit OddsPanel(const BookDraft& draft);

    /// Call it whenever the draft has changed.
    void refresh();

private:
    /// Something that bears on the action, which the user may set.
    struct Lever {
        std::string name;
        std::string caption;
        int least = 0;
        int most = 1;
        std::optional<int> usual = 0;       ///< Without one, it is left to the unit.
        std::vector<std::string> values{};  ///< Of a state, whose name is then only "unit." or "target.".

        bool operator==(const Lever&) const = default;
    };

    const book::Action& action() const { return draft_.book().actions[draft_.selected().index]; }
    std::optional<Lever> lever_for(const book::Name& name, const book::Scope& scope) const;
    std::vector<Lever> levers() const;
    std::optional<int> value_of(const Lever& lever) const;
    void lay_out_levers();
    void show_odds();
    void chart(const std::vector<ScoreChance>& scores);

    const BookDraft& draft_;
    std::vector<Lever> levers_;
    QStringList type_names_;
    bool has_target_ = false;
    std::optional<std::size_t> charted_;  ///< The action that the choices below were made for.
    PerSide<int> types_;                  ///< The unit's first.
    std::map<std::string, int> chosen_;
    QChartView* chart_;
    QLabel* shares_;
    QLabel* fates_;
    QLabel* note_;
    QScrollArea* controls_;
};

}  // namespace adjutant::ui::editor
