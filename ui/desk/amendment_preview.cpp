#include "ui/desk/amendment_preview.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <algorithm>

#include "core/view/jobs.h"
#include "core/view/story.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"
#include "ui/look/typed_key.h"

namespace adjutant::ui {

AmendmentPreview::AmendmentPreview(Amendment& amendment, std::function<void()> changed, QWidget* parent)
    : QWidget(parent), amendment_(amendment), changed_(std::move(changed)) {
    setObjectName("What would change");
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 8, 0);
}

void AmendmentPreview::clear() {
    if (page_ != nullptr) {
        // One of its own boxes may be what asked for this.
        page_->hide();
        page_->deleteLater();
    }
    page_ = new QWidget(this);
    lines_ = new QVBoxLayout(page_);
    lines_->setContentsMargins({});
    lines_->setSpacing(3);
    lines_->setAlignment(Qt::AlignTop);
    lines_->addWidget(heading_label(objectName()));
    layout()->addWidget(page_);
    page_->show();
}

void AmendmentPreview::say(const QString& text) {
    clear();
    lines_->addWidget(plain_label(text, true));
}

void AmendmentPreview::refuse(const QString& why, const std::function<void()>& insist) {
    say(why);
    if (insist) add_button(lines_, "It happened anyway", insist);
    if (thrown_.empty()) return;
    add_button(lines_, "Forget the new throws", [this] {
        thrown_.clear();
        amendment_.thrown.clear();
        changed_();
    });
}

void AmendmentPreview::add_lines(const QString& prefix, std::span<const StoryLine> lines, Viewer viewer, bool faint) {
    for (const StoryLine& line : lines) {
        if (!viewer.may_see(line.secret_of)) continue;
        QLabel* label = plain_label(prefix + shown(line.text), true);
        if (faint) label->setForegroundRole(QPalette::PlaceholderText);
        lines_->addWidget(label);
    }
}

void AmendmentPreview::add_box(const QString& name, const QString& caption, bool on,
                               const std::function<void(bool)>& turn) {
    auto* box = new QCheckBox(caption);
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setChecked(on);
    connect(box, &QCheckBox::clicked, this, [this, turn, name](bool now) {
        turn(now);
        changed_();
        if (auto* again = page_->findChild<QCheckBox*>(name)) again->setFocus();
    });
    lines_->addWidget(box);
}

void AmendmentPreview::add_difference(const Difference& difference, const Session& session, Viewer viewer) {
    const StepId id = difference.step;
    const std::string line = viewer == Viewer::umpire()
                                 ? difference.line
                                 : line_of(*std::ranges::find(session.steps(), id, &StepRecord::id), viewer);
    if (line.empty()) return;
    const QString step = "Step " + QString::number(id.value);
    lines_->addSpacing(8);
    QLabel* title = plain_label(step + ": " + qs(line), true);
    title->setFont(typeface(13 * look().text_scale, true));
    lines_->addWidget(title);
    add_lines(difference.kept ? "Kept: " : "Was: ", difference.was, viewer, !difference.kept);
    add_lines(difference.kept ? "By the dice: " : "Now: ", difference.now, viewer, difference.kept);
    if (!difference.can_keep || amendment_.keep_all) return;
    add_box("Keep " + step.toLower(), "Keep what happened on the table", difference.kept,
            [this, id](bool on) { on ? void(amendment_.keep.insert(id)) : void(amendment_.keep.erase(id)); });
}

void AmendmentPreview::add_throw(const NewThrow& wanted) {
    const std::pair key(wanted.step, wanted.word);
    auto* field = new QLineEdit(thrown_.contains(key) ? thrown_.at(key) : QString());
    field->setObjectName("New throw: " + qs(wanted.word));
    field->setAccessibleName(shown(wanted.what));
    field->setPlaceholderText("the app: " + qs(wanted.value));
    field->setFixedWidth(qRound(130 * look().text_scale));
    connect(field, &QLineEdit::editingFinished, this, [this, key, field] {
        if (!field->isModified()) return;
        field->setModified(false);
        thrown_[key] = field->text().trimmed();
        amendment_.thrown.clear();
        for (const auto& [whose, value] : thrown_) {
            if (!value.isEmpty()) amendment_.thrown[whose.first] += ' ' + whose.second + ' ' + value.toStdString();
        }
        changed_();
    });
    field->installEventFilter(this);
    auto* row = new QHBoxLayout;
    row->addWidget(plain_label(shown(wanted.what + (wanted.needs.empty() ? "" : ": " + wanted.needs)), true), 1);
    row->addWidget(field);
    lines_->addLayout(row);
}

/// Enter in a throw's field shows what the throw leads to, and does not yet store the amendment.
bool AmendmentPreview::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || typed_key(*static_cast<QKeyEvent*>(event)) != '\n') return false;
    static_cast<QLineEdit*>(watched)->clearFocus();
    return true;
}

void AmendmentPreview::show_preview(const Preview& preview, const Session& session, Viewer viewer) {
    clear();
    add_lines({}, preview.story, viewer);
    const auto section = [this](const QString& title) {
        lines_->addSpacing(10);
        lines_->addWidget(heading_label(title));
    };
    if (std::ranges::any_of(preview.new_throws, [&](const NewThrow& each) { return viewer.may_see(each.secret_of); }))
        section("New throws: type each, or the app's stands");
    for (const NewThrow& wanted : preview.new_throws) {
        if (viewer.may_see(wanted.secret_of)) add_throw(wanted);
    }

    lines_->addSpacing(8);
    if (preview.differences.empty()) lines_->addWidget(plain_label("No later step comes out otherwise.", true));
    if (preview.differences.size() > 1 || amendment_.keep_all)
        add_box("Keep all", "Keep all that happened on the table", amendment_.keep_all,
                [this](bool on) { amendment_.keep_all = on; });
    for (const Difference& difference : preview.differences) add_difference(difference, session, viewer);
    if (!preview.on_the_table.empty()) section("Then, on the table");
    for (const JobRow& row : job_rows(preview.on_the_table)) {
        if (!row.secret || viewer.knows(row.side)) lines_->addWidget(plain_label(shown(row.whole()), true));
    }
}

}  // namespace adjutant::ui
