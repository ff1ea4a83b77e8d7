#include "ui/desk/desk_panel.h"

#include <QKeyEvent>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <algorithm>

#include "core/text/wording.h"
#include "ui/look/text.h"
#include "ui/look/typed_key.h"

namespace adjutant::ui {
namespace {

constexpr double desk_margin = 16;
/// More units to pick from than this go under the question, if there is room.
constexpr std::size_t most_in_card = 16;

/// The keys that answer or leave this very question stay with it.
bool stays_with_question(const KeyHint& hint) {
    return hint.presses.find_first_of(" /\x1b") == 0 || hint.presses == "D";
}

}  // namespace

DeskPanel::DeskPanel(QWidget* parent)
    : QWidget(parent),
      scroller_(new QScrollArea(this)),
      body_(new Column),
      card_(new Column(body_)),
      entry_(new QLineEdit(card_)),
      foot_(new Column(this)),
      line_(new LineField(foot_)) {
    setObjectName("Desk");
    setAccessibleName("Desk");
    setFocusPolicy(Qt::ClickFocus);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    scroller_->setWidget(body_);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->viewport()->setBackgroundRole(QPalette::Base);
    body_->setAutoFillBackground(false);
    card_->make_card();
    card_->setObjectName("Question");
    entry_->setObjectName("Entry");
    entry_->installEventFilter(this);
    // Keys never reach the field, so only a paste or a screen reader changes its text.
    connect(entry_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (prompt_.wants_text || text == qs(prompt_.entry)) return;
        on_press(std::string(prompt_.entry.size(), keys::backspace) + text.toStdString());
    });
    line_->on_leave = [this] { setFocus(); };
}

void DeskPanel::show_prompt(Prompt prompt, const BattleView& view, std::vector<std::string> last_result) {
    const bool is_new =
        prompt.result != prompt_.result || prompt.title != prompt_.title || prompt.heading != prompt_.heading;
    const bool is_news = is_new || prompt.warning != prompt_.warning;
    prompt_ = std::move(prompt);
    view_ = &view;
    last_result_ = std::move(last_result);
    all_jobs_ = all_jobs_ && !is_new;
    if (is_new || !prompt_.wants_text) entry_->setText(qs(prompt_.entry));
    if (is_new && prompt_.wants_text) entry_->selectAll();

    const bool had_focus = window()->focusWidget() == this || window()->focusWidget() == entry_;
    if (had_focus && !has_entry()) setFocus();
    lay_out();
    if (had_focus && has_entry()) entry_->setFocus();
    if (is_news) announce();
}

void DeskPanel::announce() {
    QStringList words{shown(prompt_.warning), shown(prompt_.heading), shown(prompt_.title), shown(prompt_.detail)};
    words.removeAll({});
    announce_question(*card_, words.join('\n'));
    entry_->setAccessibleName(shown(prompt_.entry_label));
    entry_->setAccessibleDescription(card_->accessibleName());
}

void DeskPanel::set_zoom(double zoom) {
    zoom_ = zoom;
    lay_out();
}

void DeskPanel::fill_foot() {
    std::vector<KeyHint> far_keys = prompt_.keys;
    std::erase_if(far_keys, [this](const KeyHint& hint) {
        return stays_with_question(hint) || std::ranges::count(fixed_keys, hint.presses, &KeyHint::presses) > 0;
    });
    foot_->begin(width() / zoom_, zoom_, {desk_margin, 4, desk_margin, 6});
    add_keys(*foot_, far_keys, KeyRank::other, on_press, 0);
    std::vector<ButtonFace> faces;
    for (const KeyHint& hint : fixed_keys) {
        const double wide = foot_->share(count_of(fixed_keys));
        Drawing drawing(wide);
        const QRectF box(1, 1, wide - 2, 34);
        drawing.box(box, theme().panel, blend(theme().rule, theme().muted, 0.5), 6);
        drawing.label(box, qs(hint.label),
                      {13, hint.presses.empty() ? theme().rule : theme().ink, false, Qt::AlignHCenter});
        drawing.skip(1);
        faces.push_back({qs(hint.label), std::move(drawing), nullptr, "Key: " + qs(hint.name)});
        if (!hint.presses.empty()) faces.back().click = [this, keys = hint.presses] { on_press(keys); };
    }
    foot_->buttons(std::move(faces), 2);
    line_->setFont(typeface(13 * zoom_));
    foot_->field(*line_, 24, 4);
    foot_->end();
    foot_->move(0, height() - foot_->height());
}

void DeskPanel::lay_out() {
    if (view_ == nullptr || !isVisible()) return;
    fill_foot();
    scroller_->resize(width(), foot_->y());

    // What does not fit first loses the details of its working, then shrinks, and only then scrolls.
    for (const auto& [share, terse] :
         {std::pair{1.0, false}, {0.92, false}, {0.92, true}, {0.84, true}, {0.76, true}}) {
        if (fill_body(QSizeF(scroller_->size()) / (zoom_ * share), zoom_ * share, terse || all_jobs_) || all_jobs_)
            break;
    }
    if (afterword) body_->picture(afterword(body_->room()), 10);
    body_->end();
    if (prompt_.result) return scroller_->verticalScrollBar()->setValue(0);
    if (all_jobs_) return;
    scroller_->verticalScrollBar()->setValue(std::min(card_->y(), card_->geometry().bottom() - scroller_->height()));
}

void DeskPanel::fill_entry(double zoom) {
    const Theme& colors = theme();
    const QColor edge = prompt_.side ? legible(liveries_of(*view_)[*prompt_.side].color, colors) : colors.accent;
    const QString sheet = "QLineEdit { border: 2px solid " + edge.name() + "; border-radius: 6px; padding: 0 8px; }";
    if (entry_->styleSheet() != sheet) entry_->setStyleSheet(sheet);
    entry_->setFont(typeface((prompt_.wants_text || prompt_.entry.empty() ? 16 : 21) * zoom, !prompt_.entry.empty()));
    entry_->setPlaceholderText(shown(prompt_.placeholder));
    card_->field(*entry_, 36, 8, shown(prompt_.entry_label));
}

bool DeskPanel::offers_units() const {
    constexpr std::size_t most = 32;
    return prompt_.candidates.size() <= most && prompt_.advice.empty() && prompt_.list.empty();
}

void DeskPanel::fill_card(double width, double zoom) {
    const Theme& colors = theme();
    card_->begin(width, zoom, {12, 9, 12, 10});
    card_->text(shown(prompt_.title), {18, colors.ink, true});
    card_->text(shown(prompt_.detail), {13, colors.ink}, 2);
    card_->text(shown(prompt_.advice), {14, colors.ink, true}, 6);
    add_list(*card_, prompt_.list, *view_, on_pick, on_press);
    add_keys(*card_, prompt_.facts, KeyRank::other, on_press, 6);
    if (has_entry()) fill_entry(zoom);
    if (offers_units() && prompt_.candidates.size() <= most_in_card)
        add_candidates(*card_, prompt_.candidates, *view_, on_pick);
    const bool is_numbered = prompt_.choices.size() > 9 && prompt_.choices.front().name == "1";
    add_counts(*card_, prompt_.counts, on_press);
    if (!prompt_.entry_label.empty() && !prompt_.wants_text && !prompt_.wants_unit && prompt_.counts.empty() &&
        !is_numbered)
        add_keypad(*card_, prompt_, on_press);
    const bool names_units = prompt_.wants_unit && prompt_.entry.ends_with(',');
    const std::string typed = names_units ? "These: " + prompt_.entry.substr(0, prompt_.entry.size() - 1) : "";
    std::vector<KeyHint> choices = prompt_.choices;
    if (names_units && std::ranges::count(choices, "Enter", &KeyHint::name) == 0)
        choices.push_back({"Enter", "", {keys::enter}});
    add_keys(*card_, choices, KeyRank::answer, on_press, 6, typed);
    if (prompt_.wants_text)
        card_->buttons({key_face("Enter", "That is it", card_->room(), KeyRank::likely_answer,
                                 [this] { on_text(entry_->text().toStdString()); })},
                       6);
    if (prompt_.moving && view_->uses_map)
        card_->text(shown("The arrow keys move it 1″, < and > wheel it, and * takes its brigade along."),
                    {12, colors.muted}, 4);
    std::vector<KeyHint> near_keys;
    std::ranges::copy_if(prompt_.keys, std::back_inserter(near_keys), stays_with_question);
    add_keys(*card_, near_keys, KeyRank::other, on_press, 4);
    card_->end();
}

/// The newest that go in, and a button for the rest. One job may reach as far as `last_limit`.
void DeskPanel::add_table_jobs(double limit, double last_limit) {
    constexpr std::size_t most = 12;
    const std::span<const JobRow> jobs = prompt_.on_the_table;
    const auto add_last = [&](std::size_t count) {
        body_->caption("On the table", 10);
        add_jobs(*body_, jobs.last(count), *view_, on_tick);
        std::vector<ButtonFace> faces;
        if (count == jobs.size()) {
            faces.push_back(key_face("K", "All done", body_->room(), KeyRank::other, [this] { on_press("K"); }));
        } else {
            // No click ticks off a job that has not been seen.
            JobRow seen;
            for (const JobRow& row : jobs.last(count))
                seen.jobs.insert(seen.jobs.end(), row.jobs.begin(), row.jobs.end());
            if (count > 0)
                faces.push_back(
                    key_face({}, "These are done", body_->room(), KeyRank::other, [this, seen] { on_tick(seen); }));
            const QString earlier =
                qs(counted(count_of(jobs) - static_cast<int>(count), count > 0 ? "earlier job" : "job"));
            faces.push_back(key_face({}, earlier, body_->room(), KeyRank::other, [this] {
                all_jobs_ = true;
                lay_out();
                scroller_->verticalScrollBar()->setValue(card_->geometry().bottom());
            }));
        }
        body_->buttons(std::move(faces), 3);
    };
    if (jobs.empty()) return;
    if (all_jobs_) return add_last(jobs.size());
    // No job is lower than this, so a longer list need not be tried.
    const auto could_fit = static_cast<std::size_t>(std::max(0.0, (limit - body_->reach() - 58) / 26));
    std::size_t count = std::clamp<std::size_t>(could_fit, 1, std::min(most, jobs.size()));
    while (count > 1 && !body_->if_it_fits(limit, [&] { add_last(count); })) --count;
    if (count == 1 && !body_->if_it_fits(last_limit, [&] { add_last(1); })) add_last(0);
}

bool DeskPanel::fill_result(QSizeF room) {
    Column& body = *body_;
    add_result(body, *prompt_.result, *view_);
    const auto open_step = [this, step = prompt_.result->step] { on_open_step(step); };
    add_keys(body, prompt_.choices, KeyRank::answer, on_press, 8);
    body.buttons({key_face({}, "Show the whole sum", body.room(), KeyRank::other, open_step, body.room())}, 2);
    if (add_guide) add_guide(body);
    if (!prompt_.on_the_table.empty()) body.caption("On the table", 10);
    // Those of the fight come first.
    const std::vector<JobRow> newest(prompt_.on_the_table.rbegin(), prompt_.on_the_table.rend());
    add_jobs(body, newest, *view_, on_tick);
    body.text(shown(prompt_.notice), {13, theme().ink, true}, 6);
    return body.reach() <= room.height();
}

bool DeskPanel::fill_body(QSizeF room, double zoom, bool terse) {
    constexpr double bleed = 5;
    const Theme& colors = theme();
    Column& body = *body_;
    body.begin(room.width(), zoom, {desk_margin, 10, desk_margin, 2});
    if (prompt_.result) return fill_result(room);
    add_cards(body, prompt_, terse);
    add_working(body, prompt_, liveries_of(*view_), terse);
    add_form(body, prompt_.form);
    add_story(body, prompt_.so_far, !prompt_.form.empty() ? (terse ? 0 : 1) : terse ? 1 : 4);
    fill_card(body.room() + 2 * bleed, zoom);
    body.field(*card_, card_->reach(), 8, {}, bleed);
    // Notices come under the buttons, and take only room that is left, so that no button moves.
    const double before_notices = body.reach();
    body.text(shown(prompt_.warning), {13, colors.warning, true}, 6);
    body.text(shown(prompt_.notice), {13, colors.ink, true}, 6);
    for (const std::string& notice : prompt_.notices) body.text(shown(notice), {13, colors.warning, true}, 4);
    const double for_notices = body.reach() - before_notices;
    if (add_guide) add_guide(body);
    if (!prompt_.orders.empty()) body.caption("Its orders", 10);
    add_orders(body, prompt_.orders);
    if (!prompt_.fights.empty()) body.caption("Other fights", 10);
    add_keys(body, prompt_.fights, KeyRank::other, on_press, 2);
    for (const std::string& line : prompt_.read_back) body.text(shown(line), {13, colors.ink}, 5);

    // What is only a help takes what room is left, and never makes the question smaller.
    const double limit = room.height() - 1;
    constexpr double for_a_notice = 40;
    const double for_a_job = prompt_.on_the_table.empty() ? 0 : 76;
    const bool fits = body.reach() - for_notices + std::max(for_a_notice, for_a_job) <= limit;
    if (offers_units() && prompt_.candidates.size() > most_in_card)
        body.if_it_fits(limit, [&] { add_candidates(body, prompt_.candidates, *view_, on_pick); });
    const bool tells_result = !last_result_.empty() && !prompt_.under_way;
    add_table_jobs(limit - (tells_result ? 110 : 0), limit);
    for (const std::size_t lines : {9U, 4U, 2U, 0U}) {
        if (!tells_result || body.if_it_fits(limit, [&] {
                body.caption("Last result", 10);
                body.text(shown(last_result_.front()), {13, colors.ink, true}, 1);
                add_story(body, std::span(last_result_).subspan(1), lines);
            }))
            break;
    }
    return fits;
}

bool DeskPanel::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) lay_out();
    // A focus proxy would do this too, but would send Tab round in a circle.
    if (event->type() == QEvent::FocusIn && has_entry()) entry_->setFocus();
    return QWidget::event(event);
}

bool DeskPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (prompt_.wants_text) return false;
    // The field would otherwise keep Ctrl+Z and its like for itself.
    if (event->type() == QEvent::ShortcutOverride) return true;
    if (event->type() != QEvent::KeyPress) return false;
    auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab) return false;
    keyPressEvent(key);
    event->accept();
    return true;
}

/// A number leaves the box once it is taken or refused. The Backspaces meant for its digits must undo nothing else.
bool DeskPanel::only_rubs_out(char key) {
    if (key == keys::backspace && prompt_.entry.empty()) {
        const bool was_refused = has_entry() && !prompt_.warning.empty();
        ++backspaces_;
        return was_refused || (backspaces_ > 1 && backspaces_ <= digits_typed_);
    }
    digits_typed_ = key >= '0' && key <= '9' ? std::ssize(prompt_.entry) + 1 : 0;
    backspaces_ = 0;
    return false;
}

void DeskPanel::keyPressEvent(QKeyEvent* event) {
    const std::optional<char> key = typed_key(*event);
    if (prompt_.wants_text) {
        // The text field passes up only the keys that it has no use for.
        if (key == keys::enter) on_text(entry_->text().toStdString());
        if (key == keys::escape) on_press({keys::escape});
    } else if (key == ':') {
        line_->setFocus();
    } else if (!on_key(*event) && key && !event->isAutoRepeat()) {
        // A key held down must not throw die after die.
        if (!only_rubs_out(*key)) on_press({*key});
    }
}

}  // namespace adjutant::ui
