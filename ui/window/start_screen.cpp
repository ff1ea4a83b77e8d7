#include "ui/window/start_screen.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QIcon>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QSettings>

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/text_file.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/text.h"
#include "ui/map/map_painter.h"

namespace adjutant::ui {
namespace {

constexpr int most_recent = 6;

/// A button that shows a drawing.
class StartCard : public QAbstractButton {
public:
    StartCard(const QString& name, DrawingView::Layout layout) : layout_(std::move(layout)) {
        setAccessibleName(name);
        setObjectName(name);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::StrongFocus);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& colors = theme();
        const bool lit = hasFocus() || underMouse();
        const QRectF whole({}, QSizeF(size()) / look().text_scale);
        Drawing drawing;
        drawing.box(whole.adjusted(1, 1, -1, -1), hasFocus() ? colors.card : colors.panel,
                    lit ? colors.accent : colors.rule, 9, lit ? 2 : 1);
        drawing.place(layout_(whole.size().shrunkBy({12, 10, 12, 10})), {12, 10});
        QPainter painter(this);
        painter.scale(look().text_scale, look().text_scale);
        drawing.paint(painter);
    }

    void keyPressEvent(QKeyEvent* event) override {
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? click()
                                                                        : QAbstractButton::keyPressEvent(event);
    }

private:
    DrawingView::Layout layout_;
};

/// As many whole sentences from the start as go into `room`.
QString opening_of(const QString& text, const Type& type, QSizeF room) {
    QString opening = text.section("\n\n", 0, 0).simplified();
    const auto too_long = [&] {
        return static_cast<double>(type.wrap(opening, room.width()).size()) * type.line_height() > room.height();
    };
    while (too_long() && opening.contains(". ")) opening.truncate(opening.lastIndexOf(". ") + 1);
    return opening;
}

Drawing scenario_card(const BattleView& view, QSizeF room, const QString& whose = {}) {
    const Theme& colors = theme();
    Drawing drawing(room.width());
    const double shape = view.table.depth.in_inches() / view.table.width.in_inches();
    drawing.painting({0, 2, room.width(), std::min(room.width() * shape, room.height() * 0.56)},
                     [&view](QPainter& painter, const QRectF& area) {
                         paint_map(painter, area, view, {.colors = screen_colors(), .type_size = 0});
                     });
    drawing.add(qs(view.title), Type{16, colors.ink, true}.fitted(qs(view.title), room.width()), 6);
    drawing.add(whose + qs(view.rules_name).toUpper() + " · " + QString::number(all_units(view).size()) + " UNITS",
                {10, colors.muted, true});
    const Type type{12, colors.ink};
    const QSizeF left(room.width(), room.height() - drawing.height());
    const QString opening = opening_of(shown(view.briefing), type, left);
    drawing.add(opening, type.fitted(opening, left), 4);
    return drawing;
}

Drawing book_card(const Declaration& rules, QSizeF room) {
    const Theme& colors = theme();
    Drawing drawing(room.width());
    drawing.add(qs(rules.name), Type{22, colors.ink, true}.fitted(qs(rules.name), room.width()), 4);
    drawing.add("YOUR OWN RULE BOOK", {10, colors.muted, true});
    QStringList phases;
    for (PhaseId id(1); rules.phases.has(id); ++id.value)
        phases << QString::number(id.value) + ". " + qs(rules.phases[id].name);
    const QString text = phases.join('\n') + "\n\nOpen it to change it, or to write a scenario for it.";
    drawing.add(text, Type{13, colors.ink}.fitted(text, {room.width(), room.height() - drawing.height() - 10}), 10);
    return drawing;
}

/// Its folder and its name, if another has the same title.
QString distinction_of(const RecentFile& file, const std::vector<RecentFile>& all) {
    if (std::ranges::count(all, file.title, &RecentFile::title) < 2) return {};
    const QFileInfo place(file.path);
    return place.dir().dirName() + " › " + place.completeBaseName();
}

Drawing recent_card(const RecentFile& file, bool last, const QString& distinction, double width) {
    const Theme& colors = theme();
    const auto elided = [width](const QString& text, const Type& type, Qt::TextElideMode mode = Qt::ElideRight) {
        return QFontMetricsF(typeface(type.size, type.bold)).elidedText(text.simplified(), mode, width - 1);
    };
    const Type title{last ? 18.0 : 13.0, colors.ink, true};
    const Type small{last ? 12.0 : 11.0, colors.muted};
    Drawing drawing(width);
    if (last) drawing.add(caption_drawing("Resume", width, colors));
    drawing.text({0, last ? drawing.height() : -3}, width, elided(file.title, title), title);
    drawing.add(elided(file.standing, small), small);
    if (!distinction.isEmpty()) drawing.add(elided(distinction, small, Qt::ElideMiddle), small);
    return drawing;
}

}  // namespace

std::vector<RecentFile> recent_files() {
    std::vector<RecentFile> files;
    for (const QVariant& entry : QSettings().value("recent").toList()) {
        const QStringList parts = entry.toStringList();
        if (parts.size() == 3 && QFileInfo::exists(parts[0])) files.push_back({parts[0], parts[1], parts[2]});
    }
    return files;
}

void remember_file(const RecentFile& file) {
    QVariantList list{QVariant(QStringList{file.path, file.title, file.standing})};
    for (const RecentFile& other : recent_files()) {
        if (other.path != file.path && list.size() < most_recent)
            list.append(QVariant(QStringList{other.path, other.title, other.standing}));
    }
    QSettings().setValue("recent", list);
}

StartScreen::StartScreen(std::function<void(const QString&)> open, QWidget* parent)
    : QWidget(parent),
      open_(std::move(open)),
      masthead_(new DrawingView("Adjutant", &Theme::ribbon, {20, 0, 20, 0})),
      recent_(new QVBoxLayout),
      entries_(new QVBoxLayout),
      grid_(new QGridLayout) {
    masthead_->set_layout([](QSizeF room) {
        Drawing drawing(room.width());
        drawing.painting({-4, room.height() / 2 - 26, 52, 52}, [](QPainter& painter, const QRectF& area) {
            QIcon(":/resources/icons/adjutant.svg").paint(&painter, area.toRect());
        });
        drawing.label({54, room.height() / 2 - 25, 300, 30}, "Adjutant", {24, QRgb{0xf4f2ec}, true});
        drawing.label(
            {54, room.height() / 2 + 5, room.width() - 54, 18},
            "The game master's assistant for Wally Simon's miniature wargames. Choose a scenario to start a battle.",
            {13, QRgb{0xa3abb8}});
        return drawing;
    });
    for (const std::string_view key : built_in_scenarios()) {
        const Position position = muster(load_scenario(key).scenario);
        const BattleView view = view_of(position.battle, *position.rules, Viewer::everyone());
        auto* card = new StartCard(qs(view.title), [view](QSizeF room) { return scenario_card(view, room); });
        card->setAccessibleDescription(qs(view.briefing));
        card->setToolTip(as_tooltip(shown(view.briefing)));
        connect(card, &QAbstractButton::clicked, this, [this, key] { open_(qs(key)); });
        scenario_cards_.push_back(card);
    }
    auto* left = new QVBoxLayout;
    left->setSpacing(6);
    left->addLayout(recent_);
    left->addLayout(entries_);
    left->addStretch(1);
    grid_->setSpacing(12);
    auto* page = new QWidget;
    auto* across = new QHBoxLayout(page);
    across->setContentsMargins(18, 14, 18, 14);
    across->setSpacing(18);
    across->addLayout(left, 2);
    across->addLayout(grid_, 8);
    auto* scroll = new QScrollArea;
    scroll->setWidget(page);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addWidget(masthead_);
    whole->addWidget(scroll, 1);
    arrange();
}

void StartScreen::add_entry(const QString& caption, std::function<void()> run) {
    add_button(entries_, caption, std::move(run));
}

void StartScreen::add_lead(const QString& caption, const QString& about, std::function<void()> run) {
    auto* card = new StartCard(caption, [caption, about](QSizeF room) {
        Drawing drawing(room.width());
        const QSizeF for_caption(room.width(), room.height() - 36);
        drawing.add(caption, Type{16, theme().ink, true}.fitted(caption, for_caption));
        drawing.add(about, Type{12, theme().muted}.fitted(about, {room.width(), room.height() - drawing.height()}), 2);
        return drawing;
    });
    card->setFixedHeight(qRound((caption.size() > 24 ? 104 : 80) * look().text_scale));
    connect(card, &QAbstractButton::clicked, this, std::move(run));
    entries_->addWidget(card);
}

void StartScreen::add_heading(const QString& text) {
    entries_->addSpacing(10);
    entries_->addWidget(heading_label(text));
}

QWidget* StartScreen::own_card(const std::filesystem::path& file) try {
    StartCard* card = nullptr;
    if (kind_of(file) == FileKind::rule_book) {
        const std::shared_ptr<const RuleSet> rules = make_rules(read_text(file).text);
        card = new StartCard("Your own: " + qs(declaration_of(*rules).name),
                             [rules](QSizeF room) { return book_card(declaration_of(*rules), room); });
    } else {
        const Position position = muster(load_scenario(file).scenario);
        const BattleView view = view_of(position.battle, *position.rules, Viewer::everyone());
        card = new StartCard("Your own: " + qs(view.title),
                             [view](QSizeF room) { return scenario_card(view, room, "YOUR OWN · "); });
    }
    card->setToolTip(as_tooltip(from_path(file)));
    connect(card, &QAbstractButton::clicked, this, [this, file] { open_(from_path(file)); });
    return card;
} catch (const InputError&) {
    // It is some other file, or one that "Open a file" will explain.
    return nullptr;
}

void StartScreen::show_own(const std::vector<std::filesystem::path>& own) {
    constexpr std::size_t most_own = 12;
    decltype(own_shown_) now;
    std::error_code error;
    for (const std::filesystem::path& file : own) now.emplace_back(file, last_write_time(file, error));
    if (std::exchange(own_shown_, now) == now) return;
    for (QWidget* card : std::exchange(own_cards_, {})) {
        card->hide();
        card->deleteLater();
    }
    for (const std::filesystem::path& file : own) {
        if (QWidget* card = own_cards_.size() < most_own ? own_card(file) : nullptr) own_cards_.push_back(card);
    }
    arrange();
    for (QWidget* card : own_cards_) card->show();
}

void StartScreen::refresh(const std::vector<std::filesystem::path>& own) {
    show_own(own);
    for (QWidget* card : std::exchange(recent_cards_, {})) {
        card->hide();
        card->deleteLater();
    }
    const std::vector<RecentFile> recent = recent_files();
    for (const RecentFile& file : recent) {
        const bool last = recent_cards_.empty();
        const QString distinction = distinction_of(file, recent);
        auto* card = new StartCard((last ? "Resume " : "Open ") + file.title,
                                   [=](QSizeF room) { return recent_card(file, last, distinction, room.width()); });
        card->setAccessibleDescription(distinction);
        card->setToolTip(as_tooltip(file.path));
        connect(card, &QAbstractButton::clicked, this, [this, path = file.path] { open_(path); });
        recent_->addWidget(card);
        // Not left to the layout, which shows it too late for it to take the focus at launch.
        card->show();
        recent_cards_.push_back(card);
    }
    arrange();
    const std::vector<QWidget*>& likeliest = !recent_cards_.empty() ? recent_cards_
                                             : !own_cards_.empty()  ? own_cards_
                                                                    : scenario_cards_;
    if (!likeliest.empty()) likeliest.front()->setFocus();
}

void StartScreen::arrange() {
    use_measure(look().measure, window());
    const double scale = look().text_scale;
    const int across = width() >= 1100 * scale ? 3 : 2;
    masthead_->set_zoom(scale);
    masthead_->setFixedHeight(qRound(68 * scale));
    std::vector<QWidget*> cards = own_cards_;
    cards.insert(cards.end(), scenario_cards_.begin(), scenario_cards_.end());
    for (int index = 0; QWidget * card : cards) {
        card->setMinimumSize(qRound(200 * scale), qRound(280 * scale));
        grid_->removeWidget(card);
        grid_->addWidget(card, index / across, index % across);
        ++index;
    }
    for (QWidget* card : recent_cards_) {
        const int more = card->accessibleDescription().isEmpty() ? 0 : 16;
        card->setFixedHeight(qRound(((card == recent_cards_.front() ? 78 : 48) + more) * scale));
    }
}

bool StartScreen::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == look_changed) arrange();
    return QWidget::event(event);
}

}  // namespace adjutant::ui
