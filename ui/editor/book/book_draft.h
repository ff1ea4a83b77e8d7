#pragma once

#include "core/book/book_file.h"
#include "core/book/bound_book.h"
#include "ui/editor/shell/draft.h"

namespace adjutant::ui::editor {

/// The rule book being written, and its problems.
class BookDraft final : public Draft<book::Book, book::Place> {
public:
    explicit BookDraft(book::Book book) { start_over(std::move(book)); }

    const book::Book& book() const { return document(); }
    const std::vector<book::Problem>& problems() const { return problems_; }

    /// Selects the part that `place` is in.
    void turn_to(const book::Place& place) { select({place.part, place.index}); }

private:
    std::string write(const book::Book& book) const override { return write_book(book); }
    book::Book read(const std::string& text) const override { return book::read_leniently(text, "Unsaved work").book; }
    void prepare(const book::Book& book) override { problems_ = book::problems_of(book); }

    std::vector<book::Problem> problems_;
};

}  // namespace adjutant::ui::editor
