#pragma once

#include <QTimer>
#include <QWidget>
#include <filesystem>
#include <future>
#include <optional>

#include "core/opponent/book_trial.h"
#include "ui/editor/book/book_draft.h"

class QLabel;
class QListWidget;
class QPushButton;
class QScrollArea;

namespace adjutant::ui::editor {

class BookPage;
class OddsPanel;

/// The form in which a rule book is written. It deletes itself when it is closed.
class BookWindow final : public QWidget {
public:
    /// What its main button does with a sound book. If `take` throws, the user is told and the form stays open.
    struct Use {
        QString caption;
        std::function<void(const std::string& book_text)> take;
        bool borrowed = false;  ///< The book is a battle's or a scenario's, and the form closes on giving it back.
    };

    BookWindow(QWidget* parent, book::Book book, Use use, std::optional<std::filesystem::path> file = {});

    const book::Book& book() const { return draft_.book(); }

    /// Takes up the work of a form that was never closed, if there is any.
    void recover();

    /// Throws InputError for a file that could not be shown whole.
    static book::Book read(const std::filesystem::path& key_or_file);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QLayout* tool_row();
    QWidget* outline_panel();
    void refresh(bool reshaped);
    void show_outline();
    void show_problems();
    void follow_trial();

    /// Asks what to do with unsaved work. False if the user would rather stay.
    bool settle_unsaved();
    void begin(const std::function<book::Book()>& make, std::optional<std::filesystem::path> file = {});
    bool save(bool ask_where);
    bool use();

    BookDraft draft_;
    Use use_;
    std::optional<std::filesystem::path> file_;
    book::Book kept_;  ///< As it was opened, or last saved or given back.
    std::optional<book::Book> lent_;
    std::vector<book::Place> places_;  ///< Of the lines of the outline.
    book::Place paged_;
    std::optional<book::Book> tried_;
    std::future<BookTrial> trying_;
    std::optional<BookTrial> trial_;
    QTimer trial_timer_;
    BookPage* page_ = nullptr;
    QScrollArea* form_;
    OddsPanel* odds_;
    QListWidget* outline_;
    QListWidget* problems_;
    QLabel* status_;
    QPushButton* undo_ = nullptr;
    QPushButton* redo_ = nullptr;
    std::vector<QPushButton*> part_buttons_;
};

}  // namespace adjutant::ui::editor
