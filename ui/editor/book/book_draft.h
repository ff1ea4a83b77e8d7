#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/book/book.h"

namespace adjutant::ui::editor {

/// The rule book being written, with its selection, its problems and its undo.
class BookDraft {
public:
    explicit BookDraft(book::Book book) { start_over(std::move(book)); }

    const book::Book& book() const { return now_.book; }
    const book::Place& selected() const { return now_.selected; }
    const std::vector<book::Problem>& problems() const { return problems_; }

    /// `reshaped` is false if a value was typed into the page, which already shows it.
    std::function<void(bool reshaped)> on_change;

    void start_over(book::Book book);
    void select(const book::Place& place);
    /// One step of undo. `change` returns what to select.
    void edit(const std::function<book::Place(book::Book&)>& change);
    /// A run of changes by one control is one step of undo. Each is made to the book as it was before the run, so a
    /// name that is half typed never leaves its mark.
    void type(const void* control, const std::function<void(book::Book&)>& change);

    bool can_undo() const { return !past_.empty(); }
    bool can_redo() const { return !future_.empty(); }
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

private:
    struct State {
        book::Book book;
        book::Place selected;
    };

    void travel(std::vector<State>& from, std::vector<State>& to);
    void announce(bool reshaped);

    State now_;
    std::vector<State> past_;
    std::vector<State> future_;
    std::vector<book::Problem> problems_;
    const void* typing_ = nullptr;
};

}  // namespace adjutant::ui::editor
