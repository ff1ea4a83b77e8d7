#pragma once

#include "ui/look/parts.h"
#include "ui/print/print_file.h"

class QPageSize;

namespace adjutant::ui {

inline constexpr double page_margin = mm(10);

/// Flows drawings down one page after another, inside the margins and above a footer.
class Pager {
public:
    explicit Pager(Paper paper);

    /// Another for the same paper, with nothing on it.
    Pager blank() const { return Pager(paper_); }

    double width() const { return size_.width(); }
    double height() const { return size_.height(); }
    /// The height left on this page.
    double room() const { return height() - pages_.back().height(); }

    /// Goes to an empty page.
    void turn();
    /// Turns unless there is so much room.
    void need(double room);
    /// Turns first if it does not fit. What is taller than a page is made smaller.
    void add(const Drawing& drawing, double gap = 0);
    /// May break between lines.
    void add(const QString& text, const Type& type, double gap = 0);
    /// May break between rows, and repeats its heading.
    void add(const Grid& table, const Columns& columns, double gap);

    /// How many have anything on them.
    int pages_begun() const { return count_of(pages_) - (pages_.back().height() > 0 ? 0 : 1); }
    /// From 1, over its footer.
    Drawing page(int number, const QString& footer, const QString& folio) const;

private:
    Paper paper_;
    QSizeF size_;
    std::vector<Drawing> pages_;
};

/// A printout as the things to be set on its pages, in order. Each is quick.
using Pieces = std::vector<std::function<void(Pager&)>>;

Drawing scaled(Drawing drawing, double factor);

QPageSize page_size_of(Paper paper);

}  // namespace adjutant::ui
