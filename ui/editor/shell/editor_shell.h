#pragma once

#include <QBoxLayout>
#include <QWidget>

#include "core/text/file_kind.h"
#include "ui/editor/shell/problem_list.h"
#include "ui/editor/shell/recovery_file.h"

class QLabel;
class QMenu;
class QPushButton;
class QScrollArea;

namespace adjutant::ui {
class Host;
}

namespace adjutant::ui::editor {

/// The window of every editor: its opening, saving, undo, recovery and problems, and the pane for its form. An editor
/// adds its own panels, and says how its document is read and checked. It deletes itself when it is closed.
class EditorShell : public QWidget {
public:
    /// In place of what it shows. Throws InputError.
    void open(const std::filesystem::path& file);
    /// Takes up the work of an editor that never closed, if there is any.
    void recover();

protected:
    struct Kind {
        QString name;  ///< Of the window.
        QString noun;  ///< "rule book".
        FileKind file;
        QString filter;
        QString action;     ///< On the main button.
        const char* guide;  ///< The page that Help opens, if there is one.
    };

    EditorShell(QWidget* parent, Kind kind);

    QMenu& new_menu() { return *new_menu_; }
    /// For the editor's own buttons, at the left and at the right of the status.
    QLayout* tools() { return tools_; }
    QLayout* last_tools() { return last_tools_; }
    QScrollArea* form() { return form_; }
    ProblemList* problems() { return problems_; }
    /// Ends an editor's constructor. `panels` holds form() and problems().
    void assemble(UndoHistory& history, QLayout* panels, QSize size);

    /// Asks about unsaved work, and then has `start` put something else into the draft.
    void begin(const std::function<void()>& start);
    const std::filesystem::path& file() const { return file_.path; }
    void forget_file() { file_ = {}; }
    void say(const QString& status);
    /// Saves any changes, among the user's documents if there is no file yet. Returns whether all is saved.
    bool save_for_play(const Host& host);
    /// Makes the main button call `give_back` and close, in place of use(). If that throws, the editor stays open.
    void lend(const QString& caption, std::function<void()> give_back);

    virtual std::string title() const = 0;
    /// Starts the draft over with what `file` holds. Throws InputError.
    virtual void load(const std::string& text, const std::filesystem::path& file) = 0;
    /// What its file would hold.
    virtual std::string file_text() const { return history_->text(); }
    /// Throws InputError if the file would not open again.
    virtual void prepare_to_save() = 0;
    /// Throws InputError if it cannot be played.
    virtual void require_playable() = 0;
    /// What the main button does.
    virtual void use() = 0;
    /// For whatever is selected.
    virtual QWidget* make_form() = 0;
    /// Brings the problems and the editor's own panels up to date.
    virtual void refresh(News news) = 0;

    void closeEvent(QCloseEvent* event) override;

private:
    void follow(News news);
    void keep_safe();
    bool is_saved() const { return digest_of(history_->text()) == saved_; }
    /// Asks what to do with unsaved work. False if the user would rather stay.
    bool settle_unsaved();
    void start_on(EditedFile file, const std::function<void()>& start, const std::optional<QByteArray>& saved = {});
    bool save(std::filesystem::path file);
    bool finish();

    Kind kind_;
    UndoHistory* history_ = nullptr;
    EditedFile file_;
    QByteArray saved_;  ///< The digest of the text as it was opened or last saved.
    RecoveryFile recovery_;
    bool replacing_ = false;  ///< The draft is being started over, and `file_` and `saved_` are not yet its own.
    std::function<void()> give_back_;
    std::string lent_;  ///< The text as whoever takes it back now has it.
    QMenu* new_menu_ = nullptr;
    QHBoxLayout* tools_;
    QHBoxLayout* last_tools_;
    QScrollArea* form_;
    ProblemList* problems_;
    QLabel* status_;
    QPushButton* undo_ = nullptr;
    QPushButton* redo_ = nullptr;
    QPushButton* main_ = nullptr;
};

}  // namespace adjutant::ui::editor
