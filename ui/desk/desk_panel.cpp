#include "ui/desk/desk_panel.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>

#include "ui/desk/last_result.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

std::optional<char> desk_key(const QKeyEvent& event) {
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return keys::enter;
    case Qt::Key_Backspace: return keys::backspace;
    case Qt::Key_Escape: return keys::escape;
    default: break;
    }
    if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) return std::nullopt;
    const QString text = event.text();
    if (text.size() != 1 || text.front() < ' ' || text.front() > '~') return std::nullopt;
    return text.front().toLatin1();
}

}  // namespace

DeskPanel::DeskPanel(QWidget* parent)
    : DrawingView("Desk", &Theme::panel, {16, 12, 16, 10}, parent), text_(new QLineEdit(viewport())) {
    setFocusPolicy(Qt::StrongFocus);
    set_least_zoom(0.84);
    text_->setFrame(false);
    text_->hide();
    set_layout([this](QSizeF room) { return lay_out(room); });
}

void DeskPanel::show_prompt(Prompt prompt, const BattleView& view, std::vector<std::string> last_result) {
    if (prompt.on_the_table != prompt_.on_the_table) ticked_.clear();
    if (prompt.wants_text && (!prompt_.wants_text || prompt.title != prompt_.title)) {
        text_->setText(qs(prompt.entry));
        text_->selectAll();
    }
    prompt_ = std::move(prompt);
    view_ = &view;
    last_result_ = std::move(last_result);

    const bool focused = window()->focusWidget() == this || window()->focusWidget() == text_;
    setFocusProxy(prompt_.wants_text ? text_ : nullptr);
    text_->setPlaceholderText(shown(prompt_.placeholder));
    text_->setAccessibleName(shown(prompt_.title));
    if (prompt_.wants_text) text_->show();
    if (focused) setFocus();
    if (!prompt_.wants_text) text_->hide();
    verticalScrollBar()->setValue(0);
    refresh();
    scroll_to("question");
}

Drawing DeskPanel::checklist(double width) {
    const Theme& colors = theme();
    Drawing drawing(width);
    if (prompt_.on_the_table.empty()) return drawing;
    drawing.add(caption_drawing("On the table", width, colors));
    for (std::size_t i = 0; i < prompt_.on_the_table.size(); ++i) {
        const bool done = ticked_.contains(i);
        const double top = drawing.height() + 3;
        const QRectF box(0.5, top + 2.5, 14, 14);
        drawing.box(box, done ? colors.accent : colors.panel, done ? colors.accent : colors.muted, 3);
        if (done) drawing.label(box, "✓", {12, Qt::black, true, Qt::AlignHCenter});
        drawing.text({22, top}, width - 22, shown(prompt_.on_the_table[i].text),
                     {14, done ? colors.muted : colors.ink});
        drawing.spot({{-3, top, width + 6, drawing.height() - top}, "tick " + QString::number(i), [this, i] {
                          if (!ticked_.insert(i).second) ticked_.erase(i);
                          refresh();
                      }});
    }
    return drawing;
}

Drawing DeskPanel::lay_out(QSizeF room) {
    constexpr double gap = 10;
    if (!view_) return Drawing();
    const PerSide<Livery> liveries = liveries_of(*view_);
    std::vector<KeyHint> near_keys;
    std::vector<KeyHint> far_keys;
    if (prompt_.moving && view_->uses_map) {
        near_keys = {{"Arrows", "move 1″"},
                     {"PgUp PgDn", "wheel"},
                     {"Home", "contact"},
                     {"End", "fall back"},
                     {"*", "with its brigade"}};
    }
    for (const KeyHint& hint : prompt_.keys) {
        // The keys that answer or leave this very question stay with it.
        (hint.presses.find_first_of(" /\b\x1b") == 0 ? near_keys : far_keys).push_back(hint);
    }
    const Press press = [this](const std::string& keys) { on_press(keys); };
    const double width = room.width();
    Drawing below(width);
    below.place(question_drawing(prompt_, width + 8, liveries, press, near_keys), {-4, 0});
    below.add(checklist(width), gap + 2);
    const Drawing keys = keys_drawing(far_keys, width, press);

    Drawing drawing = working_drawing(prompt_, width, liveries);
    const auto spare = [&] { return room.height() - drawing.height() - below.height() - keys.height() - 3 * gap - 4; };
    drawing.add(so_far_drawing(prompt_, {width, std::min(spare(), 150.0)}), gap - 2);
    // What is only a help takes what room is left, and never makes the question smaller.
    if (const Drawing plates = candidates_drawing(prompt_, *view_, width, on_pick); plates.height() < spare())
        below.add(plates, gap + 2);
    if (prompt_.so_far.empty()) below.add(last_result_drawing(last_result_, {width, spare() - gap}, 13), gap + 2);
    drawing.add(below, gap);
    // The other keys keep to the foot, where the eye learns to find them.
    drawing.add(keys, std::max(gap + 2, room.height() - drawing.height() - keys.height()));
    return drawing;
}

void DeskPanel::moved() {
    if (!prompt_.wants_text) return;
    text_->setGeometry(spot_area("entry"));
    text_->setFont(typeface(17 * zoom()));
}

void DeskPanel::keyPressEvent(QKeyEvent* event) {
    const std::optional<char> key = desk_key(*event);
    if (prompt_.wants_text) {
        // The text field passes up only the keys that it has no use for.
        if (key == keys::enter) on_text(text_->text().toStdString());
        if (key == keys::escape) on_press({keys::escape});
    } else if (!on_key(*event)) {
        // A key held down must not throw die after die.
        if (!key) return DrawingView::keyPressEvent(event);
        if (!event->isAutoRepeat()) on_press({*key});
    }
}

}  // namespace adjutant::ui
