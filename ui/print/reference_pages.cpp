// The leaf of quick reference.

#include "core/rules/catalogue.h"
#include "ui/look/text.h"
#include "ui/print/table_pages.h"

namespace adjutant::ui {
namespace {

/// A quick reference in two columns, at one size of type.
class Leaf {
public:
    Leaf(const Pager& pager, double size)
        : dress_(pager.look().neutral), width_(pager.width()), column_((pager.width() - gutter) / 2), size_(size) {}

    void take(const ReferenceSection& section) {
        const Theme& colors = dress_.colors;
        Drawing piece(column_);
        piece.add(section_drawing({section.title}, column_, size_, dress_), size_ * 0.6);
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

    const Dress& dress_;
    double width_;
    double column_;
    double size_;
    std::vector<Drawing> pieces_;
    std::vector<Drawing> wide_;
};

void set_leaf(Pager& pager, const RuleSet& rules, const std::vector<ReferenceSection>& sections, double size) {
    const Declaration& declared = declaration_of(rules);
    pager.turn_for("everyone");
    pager.add(
        banner(qs(declared.name) + ": quick reference", qs(declared.credit), {}, pager.width(), pager.look().neutral));
    Leaf leaf(pager, size);
    for (const ReferenceSection& section : sections) leaf.take(section);
    leaf.set(pager);
}

}  // namespace

Drawing section_drawing(const ReferenceSection& section, double width, double size, const Dress& dress) {
    Drawing drawing(width);
    drawing.add(shown(section.title), serif(size * 1.5, dress.ink()));
    drawing.line({0, drawing.height()}, {width, drawing.height()}, dress.colors.accent, 0.8);
    for (const std::string& line : section.lines) drawing.add(shown(line), {size, dress.colors.ink}, size * 0.2);
    for (const Grid& grid : section.grids) drawing.add(grid_drawing(grid, width, dress.colors, size, true));
    return drawing;
}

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
