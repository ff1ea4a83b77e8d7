#include "ui/window/table_tab.h"

#include <QHeaderView>
#include <algorithm>

#include "ui/map/map_overview.h"

namespace adjutant::ui {

TableTab::TableTab(const Session& session, const Desk& desk, QWidget* parent)
    : QWidget(parent),
      map_(new MapBoard(desk, this)),
      overview_(new MapOverview(*map_, this)),
      trays_(new DrawingView("Cards and zones", &Theme::ground, {1, 0, 12, 0}, this)),
      log_caption_(new DrawingView("Heading of the log", &Theme::ground, {3, 0, 0, 0}, this)),
      log_(new LogView(session, this)) {
    trays_->set_least_zoom(0.6);
    trays_->set_layout([this](QSizeF room) { return trays_drawing(map_->view(), room.width(), on_try_stand); });
    log_caption_->set_layout([this](QSizeF room) {
        Drawing drawing = caption_drawing("Log", room.width(), theme());
        const Type type{11, log_->hasFocus() ? theme().ink : theme().muted, log_->hasFocus(), Qt::AlignRight};
        const QString hint = log_->hasFocus() ? "↑ ↓ choose · Enter opens · Esc" : "Ctrl+L to open or amend a step";
        drawing.label({36, 0, room.width() - 36, drawing.height()}, hint, type);
        return drawing;
    });
    log_->on_focus = [this] { log_caption_->refresh(); };
}

void TableTab::refresh(BattleView view, Viewer viewer) {
    map_->refresh(std::move(view));
    arrange();
    trays_->refresh();
    log_->refresh(viewer);
}

void TableTab::set_zoom(double zoom) {
    zoom_ = zoom;
    map_->set_type_size(12 * zoom);
    trays_->set_zoom(zoom);
    log_caption_->set_zoom(zoom);
    log_->set_zoom(zoom);
    arrange();
}

void TableTab::arrange() {
    const BattleView& view = map_->view();
    const int gap = qRound(12 * zoom_);
    const int caption = qRound(17 * zoom_);
    const int least_strip = std::min(qRound(156 * zoom_), height() * 2 / 5);
    QRect trays(0, 0, width(), has_trays(view) ? qRound(170 * zoom_) : 0);
    QRect log = rect().adjusted(0, trays.height(), 0, 0);
    if (view.uses_map) {
        const double shape = view.table.depth.in_inches() / std::max(view.table.width.in_inches(), 1.0);
        const int for_map =
            std::min(std::max(qRound(width() * shape) + 2, height() * 3 / 5), height() - least_strip - gap);
        map_->setGeometry(0, 0, width(), for_map);
        overview_->setGeometry(0, for_map + 4, width(),
                               map_->is_too_big() ? std::min(qRound(52 * zoom_), height() / 10) : 0);
        const int below = (map_->is_too_big() ? overview_->geometry().bottom() - 4 : for_map) + gap;
        trays = {0, below,
                 std::min(qRound(trays_width(view) * zoom_),
                          std::max(width() * 2 / 5, std::min(width() * 62 / 100, width() - qRound(300 * zoom_)))),
                 height() - below};
        log = rect().adjusted(trays.width(), trays.top(), 0, 0);
    }
    map_->setVisible(view.uses_map);
    overview_->setVisible(view.uses_map && map_->is_too_big());
    trays_->setVisible(has_trays(view));
    trays_->setGeometry(trays);
    log_caption_->setGeometry(log.left(), log.top(), log.width(), caption);
    log_->setGeometry(
        log.adjusted(0, caption, 0, -((log.height() - caption) % log_->verticalHeader()->defaultSectionSize())));
}

void TableTab::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

}  // namespace adjutant::ui
