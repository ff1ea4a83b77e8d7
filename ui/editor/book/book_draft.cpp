#include "ui/editor/book/book_draft.h"

#include <utility>

#include "core/book/bound_book.h"

namespace adjutant::ui::editor {

void BookDraft::start_over(book::Book book) {
    now_ = {std::move(book), {}};
    past_.clear();
    future_.clear();
    announce(true);
}

void BookDraft::select(const book::Place& place) {
    const book::Place part{place.part, place.index};
    if (std::exchange(now_.selected, part) != part) announce(true);
}

void BookDraft::edit(const std::function<book::Place(book::Book&)>& change) {
    past_.push_back(now_);
    future_.clear();
    now_.selected = change(now_.book);
    announce(true);
}

void BookDraft::type(const void* control, const std::function<void(book::Book&)>& change) {
    if (std::exchange(typing_, control) == control) {
        now_ = past_.back();
    } else {
        past_.push_back(now_);
    }
    future_.clear();
    change(now_.book);
    announce(false);
}

void BookDraft::travel(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(now_, std::move(from.back())));
    from.pop_back();
    announce(true);
}

void BookDraft::announce(bool reshaped) {
    if (reshaped) typing_ = nullptr;
    problems_ = book::problems_of(now_.book);
    if (on_change) on_change(reshaped);
}

}  // namespace adjutant::ui::editor
