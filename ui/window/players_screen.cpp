#include "ui/window/players_screen.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QScreen>

#include "core/play/game/last_result.h"
#include "ui/desk/last_result.h"
#include "ui/desk/odds_drawing.h"
#include "ui/desk/ribbon.h"
#include "ui/desk/standing.h"
#include "ui/desk/trays.h"
#include "ui/look/text.h"
#include "ui/map/map_canvas.h"

namespace adjutant::ui {

PlayersScreen::PlayersScreen(const QScreen& laptop)
    : map_(new MapCanvas(this)),
      ribbon_(new DrawingView("Phase", &Theme::ribbon, {16, 0, 16, 0}, this)),
      score_(new DrawingView("Score", &Theme::ground, {8, 5, 8, 0}, this)),
      brigades_(new DrawingView("Brigades", &Theme::panel, {0, 6, 2, 4}, this)),
      trays_(new DrawingView("Cards and zones", &Theme::ground, {12, 6, 12, 0}, this)),
      news_(new DrawingView("Last result", &Theme::panel, {14, 10, 14, 10}, this)) {
    setWindowTitle("Players' screen (F fills the screen)");
    setObjectName("Players' screen");
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_QuitOnClose, false);
    setAttribute(Qt::WA_ShowWithoutActivating);
    map_->setAttribute(Qt::WA_TransparentForMouseEvents);
    map_->keep_legible();
    ribbon_->set_layout([this](QSizeF room) { return ribbon_drawing(map_->view(), room); });
    trays_->set_layout([this](QSizeF room) { return trays_drawing(map_->view(), room.width()); });
    news_->set_layout([this](QSizeF room) { return news(room.width()); });
    score_->set_layout([this](QSizeF room) { return score_drawing(map_->view(), room); });
    brigades_->set_layout([this](QSizeF room) { return brigades_drawing(map_->view(), room.width()); });
    brigades_->set_least_zoom(0.5);
    trays_->set_least_zoom(0.5);
    news_->set_least_zoom(0.5);
    resize(laptop.availableSize() * 0.8);
    for (const QScreen* other : QGuiApplication::screens()) {
        if (other == &laptop) continue;
        setGeometry(other->geometry());
        setWindowState(Qt::WindowFullScreen);
        break;
    }
}

void PlayersScreen::refresh(const Session& session, const Desk& desk) {
    use_measure_of(session.battle(), this);
    prompt_ = desk.public_prompt();
    last_result_ = prompt_.so_far.empty() ? last_result(session, Viewer::everyone(), session.head()) : prompt_.so_far;
    BattleView view = view_of(session.battle(), session.rules(), Viewer::everyone());
    view.overlays.insert(view.overlays.end(), prompt_.overlays.begin(), prompt_.overlays.end());
    map_->show_view(std::move(view));
    arrange();
    if (const UnitView* unit = prompt_.involved.empty() ? nullptr : find_unit(map_->view(), prompt_.involved.front());
        unit && unit->pose) {
        map_->reveal(unit->pose->at);
    }
    for (DrawingView* part : {ribbon_, score_, brigades_, trays_, news_}) part->refresh();
}

Drawing PlayersScreen::news(double width) const {
    const Theme& colors = theme();
    Drawing drawing(width);
    drawing.add(caption_drawing(shown(prompt_.section), width, colors));
    if (!prompt_.cards.empty()) drawing.add("Card: " + shown(prompt_.cards.back().title), {14, colors.ink});
    drawing.add(shown(prompt_.heading), {15, colors.ink, true});
    Drawing question(width - 12);
    question.add(shown(prompt_.title), {19, colors.ink, true});
    // How to call a unit is for the typist alone.
    if (!prompt_.wants_unit) question.add(shown(prompt_.detail), {13, colors.ink}, 2);
    const double top = drawing.height() + 6;
    drawing.box({0, top, 4, question.height()}, colors.accent);
    drawing.place(question, {12, top});
    for (const ListRow& row : prompt_.list)
        drawing.add(QString::number(row.unit.value) + ' ' + qs(row.name) + ": " + qs(row.needs), {14, colors.ink, true},
                    3);
    if (prompt_.odds) drawing.add(odds_drawing(*prompt_.odds, width, liveries_of(map_->view())), 8);
    drawing.add(last_result_drawing(last_result_, {width, 170}, 15), 14);
    if (!prompt_.on_the_table.empty()) drawing.add(caption_drawing("On the table", width, colors), 14);
    constexpr std::size_t most_jobs = 6;
    for (const JobRow& row : std::span(prompt_.on_the_table).last(std::min(most_jobs, prompt_.on_the_table.size())))
        drawing.add(shown(row.whole()), {15, colors.ink}, 3);
    return drawing;
}

void PlayersScreen::arrange() {
    // It is laid out as if 800 by 450, and enlarged to fit.
    const double zoom = std::max(0.5, std::min(width() / 800.0, height() / 450.0));
    const BattleView& view = map_->view();
    const int top = qRound(44 * zoom);
    const int left = width() * (view.uses_map ? 19 : 25) / 100;
    const int split = view.uses_map ? width() * 73 / 100 : has_trays(view) ? width() * 58 / 100 : left;
    const int below = top + qRound(28 * zoom);
    const int for_trays = !has_trays(view) ? 0 : view.uses_map ? qRound(118 * zoom) : height() - below;
    ribbon_->setGeometry(0, 0, width(), top);
    brigades_->setGeometry(0, top, left, height() - top);
    score_->setGeometry(left, top, width() - left, below - top);
    map_->setGeometry(QRect(left, below, split - left, height() - below - for_trays).adjusted(10, 6, -10, -4));
    trays_->setGeometry(left, height() - for_trays, split - left, for_trays);
    news_->setGeometry(split, below + 4, width() - split, height() - below - 4);
    score_->set_zoom(zoom);
    brigades_->set_zoom(zoom * (view.uses_map ? 0.78 : 1));
    map_->setVisible(view.uses_map);
    trays_->setVisible(for_trays > 0);
    map_->set_type_size(9 * zoom);
    ribbon_->set_zoom(zoom * 0.9);
    trays_->set_zoom(zoom * (view.uses_map ? 0.78 : 1));
    news_->set_zoom(zoom * (view.uses_map ? 1.05 : 1.3));
}

void PlayersScreen::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void PlayersScreen::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_F11 || event->key() == Qt::Key_F) setWindowState(windowState() ^ Qt::WindowFullScreen);
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_F7) close();
}

void PlayersScreen::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setWindowState(windowState() ^ Qt::WindowFullScreen);
}

}  // namespace adjutant::ui
