#include "ui/editor/shell/editor_shell.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QScrollBar>

#include "core/text/errors.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/host.h"
#include "ui/look/manual.h"
#include "ui/look/own_files.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

EditorShell::EditorShell(QWidget* parent, Kind kind)
    : QWidget(parent, Qt::Window),
      kind_(std::move(kind)),
      recovery_(QString(kind_.noun).replace(' ', '_')),
      tools_(new QHBoxLayout),
      last_tools_(new QHBoxLayout),
      form_(new QScrollArea),
      problems_(new ProblemList),
      status_(muted_label()) {
    name_widget(this, kind_.name);
    setAttribute(Qt::WA_DeleteOnClose);
    name_widget(form_, "Form");
    form_->setWidgetResizable(true);
    form_->setBackgroundRole(QPalette::Base);
    name_widget(status_, "Status");
    status_->setAlignment(Qt::AlignCenter);

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    (new QVBoxLayout(this))->addLayout(row);
    new_menu_ = add_menu_button(row, "New");
    const auto choose_file = [this] {
        const auto chosen = ask_what_to_open(this, "Open a " + kind_.noun, kind_.filter);
        if (chosen && settle_unsaved()) attempt(this, "That cannot be opened", [&] { open(*chosen); });
    };
    with_keys(add_button(row, "Open…", choose_file), QKeySequence::Open);
    with_keys(add_button(row, "Save", [this] { save(file_.path); }), QKeySequence::Save);
    add_button(row, "Save as…", [this] { save({}); });
    row->addSpacing(6);
    undo_ = with_keys(add_button(row, "Undo", [this] { history_->undo(); }), QKeySequence::Undo);
    redo_ = with_keys(add_button(row, "Redo", [this] { history_->redo(); }), QKeySequence(Qt::CTRL | Qt::Key_Y));
    row->addSpacing(6);
    row->addLayout(tools_);
    row->addWidget(status_, 1);
    row->addLayout(last_tools_);
    if (kind_.guide != nullptr)
        with_keys(add_button(row, "Help", [this] { open_manual(this, kind_.guide); }), Qt::Key_F1);
    main_ = add_button(row, kind_.action, [this] {
        if (finish() && give_back_) close();
    });
    make_primary(main_);
}

void EditorShell::assemble(UndoHistory& history, QLayout* panels, QSize size) {
    history_ = &history;
    saved_ = digest_of(history.text());
    static_cast<QVBoxLayout*>(layout())->addLayout(panels, 1);
    size_window(this, size);
    history.listen([this](News news) { follow(news); });
    follow(News::changed);
}

void EditorShell::follow(News news) {
    if (replacing_) return;
    if (news != News::typed) {
        // The keyboard stays on the control that it was on, and the form where it was scrolled to.
        const QWidget* focus = QApplication::focusWidget();
        const QString focused = form_->isAncestorOf(focus) ? focus->objectName() : QString();
        const int scrolled = news == News::changed ? form_->verticalScrollBar()->value() : 0;
        replace_page(form_, make_form());
        form_->verticalScrollBar()->setValue(scrolled);
        if (auto* again = focused.isEmpty() ? nullptr : form_->findChild<QWidget*>(focused)) again->setFocus();
    }
    if (news != News::selected) keep_safe();
    refresh(news);
}

void EditorShell::keep_safe() {
    undo_->setEnabled(history_->can_undo());
    redo_->setEnabled(history_->can_redo());
    setWindowTitle(qs(title()) + " – " + kind_.name);
    if (is_saved()) {
        recovery_.discard();
        return say(file_.path.empty() ? QString() : saved_as(file_.path, {}));
    }
    try {
        recovery_.keep(*history_, file_, saved_);
        say("Not saved yet");
    } catch (const StorageError& error) {
        say(qs(error.what()));
    }
}

void EditorShell::say(const QString& status) {
    status_->setText(status);
}

void EditorShell::start_on(EditedFile file, const std::function<void()>& start,
                           const std::optional<QByteArray>& saved) {
    {
        const QScopedValueRollback during(replacing_, true);
        start();
    }
    file_ = std::move(file);
    file_.ours = file_.ours || file_.seen == digest_of(file_text());
    saved_ = saved.value_or(digest_of(history_->text()));
    follow(News::changed);
}

void EditorShell::open(const std::filesystem::path& file) {
    EditedFile opened;
    const Decoded read = opened.read(file);
    start_on(opened, [&] { load(read.text, file); });
    tell_encoding(this, read.note);
}

void EditorShell::begin(const std::function<void()>& start) {
    if (settle_unsaved()) attempt(this, kind_.name, [&] { start_on({}, start); });
}

void EditorShell::recover() {
    attempt(this, "Unsaved work", [this] {
        recovery_.recover([this](const RecoveryFile::Work& work) {
            bool whole = false;
            start_on(work.file, [&] { whole = history_->restore(work.texts, work.now); }, work.saved);
            say(whole ? "Recovered your unsaved work" : "Recovered your unsaved work, but not its last changes");
        });
    });
}

bool EditorShell::save(std::filesystem::path file) {
    std::optional<QString> done;
    attempt(this, "Not saved", [&] {
        prepare_to_save();
        if (file.empty()) {
            const QString name = file_stem(title()) + qs(usual_ending(kind_.file)).remove(".toml");
            file = ask_where_to_save(this, "Save the " + kind_.noun, name, kind_.filter).value_or(file);
            if (file.empty()) return;
        }
        if (file != file_.path) require_replaceable(file, kind_.file);
        done = file_.write(this, file, file_text());
        if (!done) return;
        if (kind_.file != FileKind::theatre) remember_own_file(file);
        saved_ = digest_of(history_->text());
        keep_safe();
        say(*done);
    });
    return done.has_value();
}

bool EditorShell::save_for_play(const Host& host) {
    return is_saved() ||
           save(file_.path.empty() ? host.new_file(title(), std::string(usual_ending(kind_.file))) : file_.path);
}

bool EditorShell::settle_unsaved() {
    return is_saved() || settle_changes(this, kind_.name, "Save the changes to this " + kind_.noun + '?',
                                        [this] { return save(file_.path); });
}

void EditorShell::lend(const QString& caption, std::function<void()> give_back) {
    give_back_ = std::move(give_back);
    lent_ = history_->text();
    main_->setObjectName(caption);
    main_->setText(as_caption(caption));
    setWindowModality(Qt::WindowModal);
}

bool EditorShell::finish() {
    return attempt(this, "Not ready", [this] {
        require_playable();
        if (!give_back_) return use();
        give_back_();
        lent_ = history_->text();
    });
}

void EditorShell::closeEvent(QCloseEvent* event) {
    const auto settle_borrowed = [this] {
        return lent_ == history_->text() ||
               settle_changes(
                   this, kind_.name, "Use the changes that you have made?", [this] { return finish(); }, Keeping::uses);
    };
    event->setAccepted(give_back_ ? settle_borrowed() : settle_unsaved());
    if (event->isAccepted()) recovery_.discard();
}

}  // namespace adjutant::ui::editor
