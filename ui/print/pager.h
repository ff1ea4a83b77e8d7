#pragma once

#include "ui/look/ornaments.h"
#include "ui/print/print_file.h"

class QPageSize;

namespace adjutant::ui {

inline constexpr double page_margin = mm(10);

/// How a printout looks. Unless it is told otherwise, it is plain.
struct PaperLook {
    Dress neutral;
    PerSide<Dress> sides;
    bool one_sided = false;  ///< No page is left blank to keep readers' leaves apart.

    const Dress& of(std::optional<Side> side) const { return side ? sides[*side] : neutral; }
};

PaperLook paper_look(const Session& session, const PrintRequest& request);

/// Flows drawings down one page after another, inside the margins and above a footer.
class Pager {
public:
    Pager(Paper paper, PaperLook look);

    /// Another for the same paper, with nothing on it.
    Pager blank() const { return {paper_, look_}; }
    const PaperLook& look() const { return look_; }
    const Theme& colors() const { return look_.neutral.colors; }

    double width() const { return size_.width(); }
    double height() const { return size_.height(); }
    /// The height left on this page.
    double room() const { return height() - pages_.back().height(); }

    /// Goes to an empty page.
    void turn();
    /// Goes to an empty page, and to a new leaf if what came before was for another reader.
    void turn_for(const QString& reader);
    /// Turns unless there is so much room.
    void need(double room);
    /// Turns first if it does not fit. What is taller than a page is made smaller.
    void add(const Drawing& drawing, double gap = 0);
    /// May break between lines, but leaves no fewer than two on either page.
    void add(const QString& text, const Type& type, double gap = 0);
    /// May break between rows, and repeats its heading.
    void add(const Grid& table, const Columns& columns, double gap);

    /// How many have anything on them.
    int pages_begun() const { return count_of(pages_) - (pages_.back().height() > 0 ? 0 : 1); }
    /// From 1, over its footer.
    Drawing page(int number, const QString& footer, const QString& folio) const;

private:
    Paper paper_;
    PaperLook look_;
    QString reader_;
    QSizeF size_;
    std::vector<Drawing> pages_;
};

/// For turn_for(): a side, or one of its players.
inline QString reader_of(Side side, const std::string& player = {}) {
    return QString::number(static_cast<int>(side)) + QString::fromStdString(player);
}

/// A printout as the things to be set on its pages, in order. Each is quick.
using Pieces = std::vector<std::function<void(Pager&)>>;

Drawing scaled(Drawing drawing, double factor);

/// Drawn at the largest of the factors that fits the room, or at none.
template <class Draw>
std::optional<Drawing> fitted_to(QSizeF room, std::initializer_list<double> factors, Draw draw) {
    for (const double factor : factors) {
        Drawing whole = draw(room.width() / factor);
        if (whole.height() * factor <= room.height()) return scaled(std::move(whole), factor);
    }
    return std::nullopt;
}

QPageSize page_size_of(Paper paper);

}  // namespace adjutant::ui
