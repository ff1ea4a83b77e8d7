// The page of a rule book's chart: what it is read by, and its grid.
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QTableWidget>

#include "core/book/charts.h"
#include "core/book/editing.h"
#include "core/text/errors.h"
#include "core/text/wording.h"
#include "ui/editor/book/book_page.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

book::Chart::Axis& axis_of(book::Book& rules, std::size_t chart, bool rows) {
    return rows ? rules.charts[chart].rows : rules.charts[chart].columns;
}

std::vector<BookPage::Offer> ways_to_read(book::Book& rules, std::size_t chart, bool rows) {
    const std::string now = axis_of(rules, chart, rows).by;
    std::vector<BookPage::Offer> offers;
    const auto offer = [&](const std::string& caption, const std::string& by) {
        offers.push_back({qs(caption), [=](book::Book& book) { read_chart_by(book, chart, rows, by); }, by == now});
    };
    if (!rows) offer("nothing: it has one column", "");
    for (const auto& [whose, party] : {std::pair{"its ", "unit."}, {"the target's ", "target."}}) {
        offer(whose + std::string("type"), party + std::string("type"));
        for (const book::State& state : rules.states) offer(whose + state.key, party + book::word_for(state.key));
    }
    book::Action any{.reach = "0", .joins = "0"};
    for (const book::Action& action : rules.actions) std::ranges::copy(action.ask, std::back_inserter(any.ask));
    const book::Scope scope(rules, &any);
    for (const book::Scope::Entry& entry : scope.entries()) {
        if (entry.offered && !entry.is_flag && entry.name.is != book::Name::Is::chart) offer(entry.caption, entry.text);
    }
    const bool by_formula = std::ranges::none_of(offers, &BookPage::Offer::chosen);
    offer("a formula", by_formula ? now : "(unit.stands)");
    return offers;
}

QTableWidget* grid_of(const book::Chart& chart) {
    auto* grid = new QTableWidget(count_of(chart.rows.headings) + 1, std::max(1, count_of(chart.columns.headings)) + 1);
    name_widget(grid, "Cells");
    grid->horizontalHeader()->hide();
    grid->verticalHeader()->hide();
    grid->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    grid->horizontalHeader()->setMinimumSectionSize(qRound(56 * look().text_scale));
    const auto at = [](const std::vector<std::string>& texts, int place) {
        return place > 0 && place <= count_of(texts) ? qs(texts[static_cast<std::size_t>(place - 1)]) : QString();
    };
    for (int row = 0; row < grid->rowCount(); ++row) {
        for (int column = 0; column < grid->columnCount(); ++column) {
            auto* cell = new QTableWidgetItem(row == 0      ? at(chart.columns.headings, column)
                                              : column == 0 ? at(chart.rows.headings, row)
                                              : row <= count_of(chart.cells)
                                                  ? at(chart.cells[static_cast<std::size_t>(row - 1)], column)
                                                  : QString());
            cell->setTextAlignment(Qt::AlignCenter);
            cell->setFont(typeface(13 * look().text_scale, row == 0 || column == 0));
            if (row == 0 && (column == 0 || chart.columns.by.empty()))
                cell->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
            grid->setItem(row, column, cell);
        }
    }
    grid->setCurrentCell(1, 1);
    grid->setFixedHeight(grid->verticalHeader()->length() + 24);
    return grid;
}

}  // namespace

void fill_chart_page(BookPage& page, std::size_t index) {
    const book::Chart now = page.book().charts[index];
    page.heading("Chart",
                 "An action reads one cell of it, wherever it can pick a number. A heading that is a number is the "
                 "least of its band.");
    page.field("Name", page.text("Name", "name", now.key, [index](book::Book& book, const std::string& key) {
        rename_chart(book, index, key);
    }));
    for (const bool rows : {true, false}) {
        const QString name = rows ? "Row" : "Column";
        const auto axis = [index, rows](book::Book& book) -> book::Chart::Axis& { return axis_of(book, index, rows); };
        const auto resize = [=](int by) {
            return [=](book::Book& book) {
                std::vector<std::string>& headings = axis(book).headings;
                const std::optional<double> last = headings.empty() ? std::nullopt : printed_number(headings.back());
                headings.resize(static_cast<std::size_t>(std::clamp(count_of(headings) + by, 1, book::most::headings)),
                                last ? std::to_string(rounded_down(*last) + 1) : "");
                square_up(book.charts[index]);
            };
        };
        const std::string& by = (rows ? now.rows : now.columns).by;
        const bool by_formula = ways_to_read(page.book(), index, rows).back().chosen;
        page.row(name + " is by",
                 {page.menu(name + " is by", rows ? "row" : "column",
                            [&page, index, rows] { return ways_to_read(page.book(), index, rows); }),
                  by_formula ? page.text(name + " formula", "", by, members_of(axis)(&book::Chart::Axis::by)) : nullptr,
                  by.empty() ? nullptr : page.button("Add a " + name.toLower(), "+", resize(1)),
                  by.empty() ? nullptr : page.button("Remove the last " + name.toLower(), "−", resize(-1))});
    }
    QTableWidget* grid = grid_of(now);
    QLabel* warning = warning_label();
    const auto lay = [&page, index, warning](const QString& text, int row, int column, bool anew) {
        try {
            page.change(
                [&](book::Book& book) {
                    paste_cells(book.charts[index], text.toStdString(), static_cast<std::size_t>(row),
                                static_cast<std::size_t>(column));
                },
                anew);
        } catch (const InputError& error) {
            warning->setText(qs(error.what()));
        }
    };
    const auto paste = [lay, grid, warning] {
        const QString copied = QApplication::clipboard()->text();
        if (copied.trimmed().isEmpty())
            return warning->setText("Nothing has been copied. Select the cells in the spreadsheet, and copy them.");
        lay(copied, std::max(0, grid->currentRow()), std::max(0, grid->currentColumn()), true);
    };
    QObject::connect(grid, &QTableWidget::itemChanged, grid,
                     [lay](QTableWidgetItem* cell) { lay(cell->text(), cell->row(), cell->column(), false); });
    QObject::connect(new QShortcut(QKeySequence::Paste, grid, nullptr, nullptr, Qt::WidgetShortcut),
                     &QShortcut::activated, grid, paste);
    auto* button = new QPushButton("Paste from a spreadsheet");
    name_widget(button, button->text());
    QObject::connect(button, &QPushButton::clicked, grid, paste);
    page.field("Cells", grid);
    page.row("", {button, narrow(muted_label("With its headings, or from the chosen cell"), 36)});
    page.field("", narrow(warning, 60));
}

}  // namespace adjutant::ui::editor
