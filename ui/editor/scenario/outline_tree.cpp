#include "ui/editor/scenario/outline_tree.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <algorithm>
#include <utility>

#include "core/engine/script/goals.h"
#include "core/text/wording.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

QString terrain_line(const Terrain& terrain) {
    const std::string kind = capitalized(key_of(terrain_keys, terrain.kind));
    return qs(terrain.name.empty() ? kind : terrain.name) + (terrain.objective ? " ★" : "");
}

QString script_line(const Battle& battle, const Goal& goal) {
    return "Goal: " + qs(battle[goal.side].name) + ", " + qs(goal_in_words(battle, goal)).simplified();
}

QString script_line(const Battle& /*battle*/, const ScriptEvent& event) {
    return "Event, bound " + QString::number(event.bound) + ": " + qs(event.text).simplified();
}

QString script_line(const Battle& /*battle*/, const Reminder& reminder) {
    return "Reminder: " + qs(reminder.text).simplified();
}

QString script_line(const Battle& /*battle*/, const ClubCard& card) {
    return "Card: " + qs(card.title);
}

QString unit_line(const UnitPlan& plan, const Unit& unit) {
    return QString::number(plan.number.value_or(unit.number).value) + "  " + qs(plan.name) +
           (plan.grade ? " (" + qs(key_of(grade_keys, *plan.grade)) + ")" : "") + (plan.hidden ? " (hidden)" : "") +
           (plan.reserve ? " (reserve)" : "");
}

}  // namespace

OutlineTree::OutlineTree(ScenarioDraft& draft) : draft_(draft) {
    name_widget(this, "Outline");
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (const std::optional<Place> place = place_of(item)) draft_.select(*place);
    });
    draft.listen([this](News news) { refresh(news); });
    refresh(News::changed);
}

std::vector<OutlineTree::Line> OutlineTree::lines_now() const {
    const Scenario& scenario = draft_.scenario();
    std::vector<Line> lines{{{}, {}, qs(scenario.title)}};
    auto unit = draft_.battle().units.begin();
    const auto add_units = [&](Place place, std::size_t parent) {
        for (std::size_t i = 0; const UnitPlan& plan : units_at(scenario, place)) {
            place.unit = i++;
            lines.push_back({place, parent, unit_line(plan, *unit++)});
        }
    };
    for (const ScriptKind kind : {ScriptKind::goal, ScriptKind::event, ScriptKind::reminder, ScriptKind::card}) {
        with_script_list(scenario, kind, [&](const auto& list) {
            for (std::size_t i = 0; i < list.size(); ++i)
                lines.push_back({{.script = {{kind, i}}}, 0, script_line(draft_.battle(), list[i])});
        });
    }
    for (std::size_t i = 0; i < scenario.terrain.size(); ++i)
        lines.push_back({{.terrain = i}, 0, terrain_line(scenario.terrain[i])});
    for (const Side side : both_sides) {
        const SidePlan& plan = scenario.sides[side];
        const std::size_t top = lines.size();
        lines.push_back({{.side = side}, {}, qs(plan.name)});
        for (std::size_t i = 0; i < plan.divisions.size(); ++i) {
            lines.push_back({{.side = side, .division = i}, top, qs(plan.divisions[i].name)});
        }
        for (std::size_t i = 0; i < plan.brigades.size(); ++i) {
            const BrigadePlan& brigade = plan.brigades[i];
            const auto division = std::ranges::find(plan.divisions, brigade.division, &DivisionPlan::name);
            const auto below_top = division == plan.divisions.end() ? 0 : division - plan.divisions.begin() + 1;
            lines.push_back({{.side = side, .brigade = i},
                             top + static_cast<std::size_t>(below_top),
                             qs(brigade.name) + (brigade.late ? " (late)" : "")});
            add_units(lines.back().place, lines.size() - 1);
        }
        add_units({.side = side}, top);
    }
    return lines;
}

void OutlineTree::rebuild(std::vector<Line> lines) {
    const int scrolled = verticalScrollBar()->value();
    std::vector<Place> folded;
    for (const Line& line : lines_) {
        if (line.item->childCount() > 0 && !line.item->isExpanded()) folded.push_back(line.place);
    }
    clear();
    lines_ = std::move(lines);
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        Line& line = lines_[i];
        line.item = line.parent ? new QTreeWidgetItem(lines_[*line.parent].item) : new QTreeWidgetItem(this);
        line.item->setText(0, line.text);
        line.item->setData(0, Qt::UserRole, static_cast<qulonglong>(i));
        if (line.place.unit || line.place.terrain || line.place.script) continue;
        QFont bold = font();
        bold.setBold(true);
        line.item->setFont(0, bold);
        line.item->setExpanded(std::ranges::count(folded, line.place) == 0);
    }
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void OutlineTree::refresh(News news) {
    const QSignalBlocker quiet(this);
    if (news != News::selected) {
        std::vector<Line> lines = lines_now();
        const auto same_part = [](const Line& a, const Line& b) { return a.place == b.place && a.parent == b.parent; };
        if (std::ranges::equal(lines, lines_, same_part)) {
            for (std::size_t i = 0; i < lines.size(); ++i) lines_[i].item->setText(0, lines[i].text);
        } else {
            rebuild(std::move(lines));
        }
    }
    const auto selected = std::ranges::find(lines_, draft_.selected(), &Line::place);
    if (selected != lines_.end()) setCurrentItem(selected->item);
}

std::optional<Place> OutlineTree::place_of(const QTreeWidgetItem* item) const {
    if (item == nullptr) return std::nullopt;
    return lines_[item->data(0, Qt::UserRole).toULongLong()].place;
}

void OutlineTree::mousePressEvent(QMouseEvent* event) {
    QTreeWidget::mousePressEvent(event);
    held_ = event->button() == Qt::LeftButton ? place_of(itemAt(event->pos())) : std::nullopt;
    if (held_ && !held_->unit && !held_->brigade) held_.reset();
}

void OutlineTree::mouseMoveEvent(QMouseEvent* event) {
    if (!held_ || !event->buttons().testFlag(Qt::LeftButton)) return;
    constexpr int edge = 12;
    const int y = event->pos().y();
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (y < edge                          ? -1
                                                                  : y > viewport()->height() - edge ? 1
                                                                                                    : 0));
    const QTreeWidgetItem* item = itemAt(event->pos());
    const std::optional<Place> onto = place_of(item);
    target_ = onto && onto->side && onto != held_ ? visualItemRect(item) : QRect();
    viewport()->update();
}

void OutlineTree::mouseReleaseEvent(QMouseEvent* event) {
    QTreeWidget::mouseReleaseEvent(event);
    const std::optional<Place> from = std::exchange(held_, {});
    const std::optional<Place> onto = place_of(itemAt(event->pos()));
    const bool dragged = std::exchange(target_, {}).isValid();
    viewport()->update();
    if (from && onto && dragged) draft_.edit([&](Scenario& scenario) { return move_part(scenario, *from, *onto); });
}

void OutlineTree::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (!target_.isValid()) return;
    QPainter painter(viewport());
    painter.setPen(QPen(theme().accent, 2));
    painter.drawRoundedRect(target_.adjusted(1, 1, -1, -1), 3, 3);
}

}  // namespace adjutant::ui::editor
