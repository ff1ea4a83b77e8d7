// The leaf of quick reference.

#include "core/rules/catalogue.h"
#include "ui/look/text.h"
#include "ui/print/table_pages.h"

namespace adjutant::ui {
namespace {

/// A quick reference in two columns, at one size of type.
class Leaf {
public:
    Leaf(const Pager& pager, double size) : width_(pager.width()), column_((pager.width() - gutter) / 2), size_(size) {}

    void take(const ReferenceSection& section) {
        const Theme& colors = paper_theme();
        Drawing piece(column_);
        piece.add(shown(section.title), {size_ + 2, colors.ink, true}, size_ * 0.7);
        piece.line({0, piece.height() + 1}, {column_, piece.height() + 1}, colors.ink, 0.6);
        for (const std::string& line : section.lines) {
            piece.add(shown(line), {size_, colors.ink}, size_ * 0.25);
            // A section stays whole unless it is very long, as a club's own list of house rules may be.
            if (piece.height() > mm(60)) pieces_.push_back(std::exchange(piece, Drawing(column_)));
        }
        for (const Grid& grid : section.grids) {
            if (grid.columns.size() > 7) {
                wide_.push_back(grid_drawing(grid, width_, colors, size_, true));
            } else {
                piece.add(grid_drawing(grid, column_, colors, size_, true), size_ * 0.5);
            }
        }
        if (!section.lines.empty() || piece.height() > size_ * 3) pieces_.push_back(std::move(piece));
    }

    void set(Pager& pager) const {
        for (std::size_t next = 0; next < pieces_.size();) {
            double left = 0;
            for (std::size_t i = next; i < pieces_.size(); ++i) left += pieces_[i].height();
            Drawing spread(width_);
            for (const double x : {0.0, column_ + gutter}) {
                Drawing column(column_);
                while (next < pieces_.size()) {
                    const double added = pieces_[next].height();
                    const bool balanced = x == 0 && column.height() + added / 2 > left / 2;
                    if (column.height() > 0 && (balanced || column.height() + added > pager.room())) break;
                    column.add(pieces_[next++]);
                }
                spread.place(column, {x, 0});
            }
            pager.add(spread);
            if (next < pieces_.size()) pager.turn();
        }
        for (const Drawing& table : wide_) pager.add(table, mm(3));
    }

private:
    static constexpr double gutter = mm(7);

    double width_;
    double column_;
    double size_;
    std::vector<Drawing> pieces_;
    std::vector<Drawing> wide_;
};

void set_leaf(Pager& pager, const RuleSet& rules, const std::vector<ReferenceSection>& sections, double size) {
    const Declaration& declared = declaration_of(rules);
    Drawing heading(pager.width());
    heading.add(qs(declared.name) + ": quick reference", {23, Qt::black, true});
    heading.add(qs(declared.credit), {12, paper_theme().muted});
    heading.line({0, heading.height() + 5}, {pager.width(), heading.height() + 5}, Qt::black, 2);
    pager.turn();
    pager.add(heading);
    Leaf leaf(pager, size);
    for (const ReferenceSection& section : sections) leaf.take(section);
    leaf.set(pager);
}

}  // namespace

void set_quick_reference(Pager& pager, const Battle& battle, const RuleSet& rules) {
    const std::vector<ReferenceSection> sections = quick_reference(battle, rules);
    // The largest type that keeps to one side of the leaf, and failing that to two.
    for (const auto& [size, sides] :
         {std::pair{15, 1}, {14, 1}, {13, 1}, {12, 1}, {11, 1}, {13, 2}, {12, 2}, {11, 2}}) {
        Pager trial = pager.blank();
        set_leaf(trial, rules, sections, size);
        if (trial.pages_begun() <= sides) return set_leaf(pager, rules, sections, size);
    }
    set_leaf(pager, rules, sections, 10);
}

}  // namespace adjutant::ui
