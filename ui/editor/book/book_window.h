#pragma once

#include "ui/editor/book/book_draft.h"
#include "ui/editor/shell/editor_shell.h"

namespace adjutant::ui::editor {

class BookPage;
class OddsPanel;

/// The form in which a rule book is written.
class BookWindow final : public EditorShell {
public:
    using Take = std::function<void(const std::string& book_text)>;

    /// Starts on the questions for a new book. The main button gives a sound book to `make_scenario`.
    BookWindow(QWidget* parent, Take make_scenario);
    /// For the book of a battle or a scenario, which the main button gives back if it has changed.
    BookWindow(QWidget* parent, const book::Book& book, const QString& caption, Take take);

    const book::Book& book() const { return draft_.book(); }

private:
    BookWindow(QWidget* parent, book::Book book, Take take);

    std::string title() const override { return book().title; }
    void load(const std::string& text, const std::filesystem::path& file) override;
    void prepare_to_save() override;
    void require_playable() override;
    void use() override { take_(file_text()); }
    QWidget* make_form() override;
    void refresh(News news) override;

    QWidget* outline_panel();
    void show_outline();
    void show_problems();

    BookDraft draft_;
    Take take_;
    std::vector<book::Place> places_;  ///< Of the lines of the outline.
    book::Place paged_;
    BookPage* page_ = nullptr;
    OddsPanel* odds_;
    QListWidget* outline_;
    std::vector<QPushButton*> part_buttons_;
};

}  // namespace adjutant::ui::editor
