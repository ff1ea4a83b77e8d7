#include "ui/editor/army/import_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>
#include <QSpinBox>
#include <QTableWidget>
#include <algorithm>

#include "core/text/errors.h"
#include "core/text/wording.h"
#include "ui/editor/scenario/scenario_form.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 8> code_pages{{{"Unicode or Western", ""},
                                                                         {"Central European", "Windows-1250"},
                                                                         {"Cyrillic", "Windows-1251"},
                                                                         {"Greek", "Windows-1253"},
                                                                         {"Turkish", "Windows-1254"},
                                                                         {"Baltic", "Windows-1257"},
                                                                         {"Old Macintosh", "macintosh"},
                                                                         {"MS-DOS", "cp850"}}};

/// The columns beside the list: one for each RowKind, and then what was made of the row.
constexpr std::array reading_columns{"Side", "Corps",   "Div.", "Brigade",
                                     "Unit", "General", "Omit", "What was made of it"};
constexpr int made_column = static_cast<int>(army::row_kind_keys.size());

/// Without the sentence that names a command-line option, since the dialog has a control for each.
QString without_options(const std::string& note) {
    static const QRegularExpression advice(R"((?<=\.) ([^.]* )?--\w[^.]*\.)");
    return qs(note).remove(advice);
}

QLayout* titled(const QString& title, QWidget* widget) {
    auto* column = new QVBoxLayout;
    name_widget(widget, title);
    column->addWidget(heading_label(title));
    column->addWidget(widget);
    return column;
}

bool has_no_units(const SidePlan& side) {
    return side.brigades.empty() && side.units.empty();
}

}  // namespace

ImportDialog::ImportDialog(QWidget* parent, ScenarioDraft& draft)
    : QDialog(parent),
      draft_(draft),
      options_{.rules = draft.scenario().rules, .house_rules = draft.scenario().house_rules},
      cells_(new QTableWidget),
      readings_(new QTableWidget(0, count_of(reading_columns))),
      words_(new QScrollArea),
      groups_(new QListWidget),
      notes_(new QPlainTextEdit),
      source_(muted_label("CSV, TSV, XLSX, ODS or text, or whatever you have copied.")),
      warning_(warning_label()) {
    name_widget(this, "Import");
    setWindowTitle("Import an army list: " + qs(draft.rules().name));
    setAttribute(Qt::WA_DeleteOnClose);
    size_window(this, {1280, 700});
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(source_row());
    layout->addLayout(tables_row(), 5);
    layout->addLayout(kind_row());
    layout->addLayout(reading_row(), 2);
    layout->addWidget(warning_);
    layout->addLayout(button_row());
    warning_->hide();
}

QLayout* ImportDialog::source_row() {
    auto* row = new QHBoxLayout;
    add_button(row, "Choose a file…", [this] {
        const auto file = ask_what_to_open(this, "An army list", "Army lists (*.csv *.tsv *.txt *.md *.xlsx *.ods)");
        if (file) load_file(*file);
    });
    const auto paste = [this] {
        encoding_->setEnabled(false);
        load([] {
            const QString text = QApplication::clipboard()->text();
            if (text.trimmed().isEmpty()) throw InputError("There is nothing to paste. Copy the list first.");
            return army::read_workbook(text.toStdString(), "The clipboard", "UTF-8");
        });
    };
    add_button(row, "Paste", paste);
    connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, this, paste);
    source_->setWordWrap(false);
    source_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(source_, 1);
    const auto sheet_name = [this] { return sheet_->currentText().toStdString(); };
    sheet_ = choice_box("Sheet", {}, -1, [=, this](int /*index*/) { find_columns({.sheet = sheet_name()}); });
    header_row_ = number_box("Header row", 0, 0, 0, [=, this](int header) {
        find_columns({.sheet = sheet_name(), .header_row = static_cast<std::size_t>(header)});
    });
    header_row_->setSpecialValueText("none");
    scale_ = number_box("Men to a stand", 1, 1, 100'000, [this](int men) {
        options_.men_per_stand = men;
        read_list(false);
    });
    for (QWidget* control : std::initializer_list<QWidget*>{sheet_, header_row_, scale_}) {
        row->addWidget(plain_label(control->accessibleName()));
        row->addWidget(control);
        control->setEnabled(false);
    }
    return row;
}

QLayout* ImportDialog::tables_row() {
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    name_widget(cells_, "Cells");
    name_widget(readings_, "Readings");
    for (const auto& [table, other] : {std::pair(cells_, readings_), std::pair(readings_, cells_)}) {
        table->setEditTriggers(QAbstractItemView::NoEditTriggers);
        table->setTabKeyNavigation(false);
        table->setWordWrap(false);
        table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
        table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
        connect(table->verticalScrollBar(), &QScrollBar::valueChanged, other->verticalScrollBar(),
                &QScrollBar::setValue);
        row->addWidget(table, table == cells_ ? 2 : 3);
    }
    cells_->setSelectionBehavior(QAbstractItemView::SelectRows);
    cells_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    cells_->horizontalHeader()->setDefaultSectionSize(96);
    readings_->setSelectionMode(QAbstractItemView::NoSelection);
    readings_->setHorizontalHeaderLabels({reading_columns.begin(), reading_columns.end()});
    readings_->verticalHeader()->hide();
    readings_->resizeColumnsToContents();
    readings_->horizontalHeader()->moveSection(made_column, 0);
    readings_->horizontalHeader()->setSectionResizeMode(made_column, QHeaderView::Stretch);
    connect(readings_, &QTableWidget::cellClicked, this, [this](int line, int column) {
        const QTableWidgetItem* item = readings_->item(line, column);
        if (item == nullptr || column == made_column) return;
        options_.rows[row_at(line)] = static_cast<army::RowKind>(column);
        read_list(true);
    });
    return row;
}

std::size_t ImportDialog::row_at(int line) const {
    return static_cast<std::size_t>(first_row_->value() + line - 1);
}

QLayout* ImportDialog::kind_row() {
    auto* row = new QHBoxLayout;
    kind_ = choice_box("The selected rows are",
                       {"As guessed", "A side's heading", "A corps' heading", "A division's heading",
                        "A brigade's heading", "Units", "Commanders", "Left out"},
                       0, [this](int choice) { set_kind(choice); });
    kind_->setMinimumContentsLength(18);
    first_row_ = number_box("Show from row", 1, 1, 1, [this](int /*row*/) {
        show_cells();
        show_readings();
    });
    QStringList alphabets;
    for (const auto& [alphabet, encoding] : code_pages) alphabets << alphabet;
    encoding_ = choice_box("Text is", alphabets, 0, [this](int /*index*/) { load_file(file_); });
    encoding_->setMinimumContentsLength(16);
    for (QWidget* control : std::initializer_list<QWidget*>{kind_, encoding_, first_row_}) {
        row->addWidget(plain_label(control->accessibleName()));
        row->addWidget(control);
        control->setEnabled(false);
    }
    row->insertStretch(2);
    connect(cells_, &QTableWidget::itemSelectionChanged, this, [this] {
        const QModelIndexList chosen = cells_->selectionModel()->selectedRows();
        kind_->setEnabled(!chosen.empty());
        if (chosen.empty()) return;
        const auto said = options_.rows.find(row_at(chosen[0].row()));
        const QSignalBlocker quiet(kind_);
        kind_->setCurrentIndex(said == options_.rows.end() ? 0 : static_cast<int>(said->second) + 1);
    });
    return row;
}

void ImportDialog::set_kind(int choice) {
    for (const QModelIndex& line : cells_->selectionModel()->selectedRows()) {
        if (line.row() == 0) continue;
        const std::size_t row = row_at(line.row());
        options_.rows.erase(row);
        if (choice > 0) options_.rows[row] = static_cast<army::RowKind>(choice - 1);
    }
    read_list(true);
}

void ImportDialog::show_readings() {
    readings_->clearContents();
    readings_->setRowCount(cells_->rowCount());
    readings_->setRowHidden(0, layout_.as_text);
    for (const army::RowReading& reading : list_.rows) {
        const int line = static_cast<int>(reading.row) - first_row_->value() + 1;
        if (line < 1 || line >= readings_->rowCount()) continue;
        if (readings_->item(line, made_column) == nullptr) readings_->setItem(line, made_column, new QTableWidgetItem);
        QTableWidgetItem& made = *readings_->item(line, made_column);
        const QString why = without_options(reading.why);
        const QString words = reading.is_header ? "The header" : reading.made.empty() ? why : qs(reading.made);
        made.setText(made.text().isEmpty() ? words : made.text() + " › " + words);
        made.setToolTip(as_tooltip(reading.made.empty() ? made.text() : made.text() + '\n' + why));
        if (reading.as() == "left out") made.setForeground(theme().warning);
        // Rows down to the header are settled by "Header row".
        for (int kind = 0; kind < made_column && reading.row > layout_.header_row; ++kind) {
            const bool chosen = kind == static_cast<int>(reading.kind);
            if (!chosen && readings_->item(line, kind) != nullptr) continue;
            auto* mark = new QTableWidgetItem(chosen ? "●" : "○");
            mark->setTextAlignment(Qt::AlignCenter);
            mark->setForeground(chosen ? theme().ink : theme().muted);
            mark->setData(Qt::AccessibleTextRole, chosen ? "chosen" : "not chosen");
            if (chosen) mark->setBackground(theme().lit);
            readings_->setItem(line, kind, mark);
        }
    }
}

QLayout* ImportDialog::reading_row() {
    auto* row = new QHBoxLayout;
    words_->setWidgetResizable(true);
    words_->setBackgroundRole(QPalette::Base);
    notes_->setReadOnly(true);
    connect(groups_, &QListWidget::itemChanged, this, [this] { read_list(false); });
    row->addLayout(titled("What its words mean", words_), 3);
    row->addLayout(titled("Brigades wanted", groups_), 3);
    row->addLayout(titled("What was assumed", notes_), 4);
    return row;
}

QLayout* ImportDialog::button_row() {
    auto* row = new QHBoxLayout;
    add_button(row, "All brigades", [this] { tick_all(Qt::Checked); });
    add_button(row, "No brigades", [this] { tick_all(Qt::Unchecked); });
    row->addStretch();
    const PerSide<SidePlan>& sides = draft_.scenario().sides;
    destination_ = choice_box(
        "Destination", {"In place of both sides", "Add to " + qs(sides.first.name), "Add to " + qs(sides.second.name)},
        0, [](int /*index*/) {});
    destination_->setMinimumContentsLength(20);
    row->addWidget(destination_);
    add_button(row, "Cancel", [this] { reject(); });
    import_ = add_button(row, "Import the units", [this] {
        if (attempt(this, "Import", [this] { take_units(); })) accept();
    });
    make_primary(import_);
    import_->setEnabled(false);
    return row;
}

void ImportDialog::load_file(const std::filesystem::path& file) {
    const QSignalBlocker quiet(encoding_);
    if (file != file_) encoding_->setCurrentIndex(0);
    file_ = file;
    encoding_->setEnabled(true);
    load([&] {
        return army::load_workbook(file, code_pages[static_cast<std::size_t>(encoding_->currentIndex())].second);
    });
}

void ImportDialog::load(const std::function<army::Workbook()>& read) {
    if (!attempt(this, "Import", [&] { values_ = read(); })) return;
    source_->setText(qs(values_.source));
    options_.men_per_stand.reset();
    {
        const QSignalBlocker quiet(sheet_);
        sheet_->clear();
        for (const army::Sheet& sheet : values_.sheets) sheet_->addItem(qs(sheet.name));
    }
    sheet_->setEnabled(values_.sheets.size() > 1);
    header_row_->setEnabled(true);
    find_columns({});
    // A list of one side joins the scenario, and a list of two takes it over.
    const PerSide<SidePlan>& sides = draft_.scenario().sides;
    const Side likely = draft_.selected().side.value_or(
        has_no_units(sides.second) && !has_no_units(sides.first) ? Side::second : Side::first);
    destination_->setCurrentIndex(list_.sides.size() > 1 ? 0 : 1 + static_cast<int>(likely));
}

void ImportDialog::find_columns(army::LayoutHints hints) {
    hints.rules = options_.rules;
    options_.rows.clear();
    layout_ = army::find_layout(values_, hints);
    const QSignalBlocker quiet_sheet(sheet_);
    const QSignalBlocker quiet_row(header_row_);
    sheet_->setCurrentIndex(static_cast<int>(layout_.sheet));
    header_row_->setMaximum(count_of(values_.sheets[layout_.sheet].rows));
    header_row_->setValue(static_cast<int>(layout_.header_row));
    const QSignalBlocker quiet_first(first_row_);
    first_row_->setMaximum(header_row_->maximum());
    first_row_->setValue(layout_.header_row <= army::header_search_rows ? 1 : header_row_->value());
    first_row_->setEnabled(true);
    show_cells();
    read_list(true);
}

void ImportDialog::set_role(std::size_t column, army::Role role) {
    for (std::size_t other = 0; other < layout_.roles.size(); ++other) {
        if (other == column || layout_.roles[other] != role || role == army::Role::name) continue;
        layout_.roles[other] = army::Role::none;
        if (auto* box = qobject_cast<QComboBox*>(cells_->cellWidget(0, static_cast<int>(other)))) {
            const QSignalBlocker quiet(box);
            box->setCurrentIndex(static_cast<int>(army::Role::none));
        }
    }
    layout_.roles[column] = role;
    layout_.unclear.clear();
    layout_.is_senseless = false;
    read_list(true);
}

void ImportDialog::show_cells() {
    constexpr std::size_t rows_shown = 200;
    const army::Sheet& sheet = values_.sheets[layout_.sheet];
    const auto first = static_cast<std::size_t>(first_row_->value() - 1);
    const std::size_t end = std::min(sheet.rows.size(), first + rows_shown);
    cells_->clear();
    cells_->setColumnCount(layout_.as_text ? 1 : count_of(layout_.roles));
    cells_->horizontalHeader()->setStretchLastSection(layout_.as_text);
    cells_->setRowCount(static_cast<int>(end - first + 1));
    cells_->setRowHidden(0, layout_.as_text);
    QStringList roles = choices_from(army::role_keys);
    roles.last() = "—";
    QStringList letters;
    for (std::size_t column = 0; column < layout_.roles.size(); ++column) {
        letters << qs(army::column_letters(column));
        cells_->setCellWidget(
            0, static_cast<int>(column),
            choice_box("Column " + letters.last(), roles, static_cast<int>(layout_.roles[column]),
                       [this, column](int role) { set_role(column, static_cast<army::Role>(role)); }));
    }
    QStringList numbers{"Holds"};
    for (std::size_t row = first; row < end; ++row) {
        numbers << QString::number(row + 1);
        for (int column = 0;
             const std::string& text : layout_.as_text ? army::Cells{sheet.lines[row]} : sheet.rows[row]) {
            auto* item = new QTableWidgetItem(qs(text).replace('\t', "      "));
            item->setToolTip(as_tooltip(item->text()));
            if (row + 1 == layout_.header_row) item->setBackground(theme().lit);
            cells_->setItem(static_cast<int>(row - first + 1), column++, item);
        }
    }
    cells_->setHorizontalHeaderLabels(layout_.as_text ? QStringList{"As it was written"} : letters);
    cells_->setVerticalHeaderLabels(numbers);
}

void ImportDialog::read_list(bool afresh) {
    if (values_.sheets.empty()) return;
    options_.left_out.clear();
    for (int row = 0; row < groups_->count() && !afresh; ++row) {
        if (groups_->item(row)->checkState() == Qt::Unchecked) options_.left_out.insert(static_cast<std::size_t>(row));
    }
    const std::size_t sides_before = std::exchange(list_, army::import_list(values_, layout_, options_)).sides.size();
    if (sides_before < 2 && list_.sides.size() > 1) destination_->setCurrentIndex(0);
    if (afresh) show_words();
    show_readings();
    show_groups();
    QStringList notes;
    for (const std::string& note : list_.notes) notes << "• " + without_options(note);
    notes_->setPlainText(notes.join('\n'));
    const QSignalBlocker quiet(scale_);
    scale_->setEnabled(list_.men_per_stand > 0);
    if (!options_.men_per_stand) scale_->setValue(list_.men_per_stand);
    const auto has = [this](army::Role role) { return std::ranges::count(layout_.roles, role) > 0; };
    const bool named = layout_.as_text || has(army::Role::name) || (has(army::Role::type) && layout_.unclear.empty());
    warning_->setText(
        !named && !layout_.is_senseless
            ? "Choose \"Name\" above the column that holds the units' names."
            : without_options(list_.unclear.empty() || layout_.is_senseless ? layout_.unclear : list_.unclear));
    warning_->setHidden(warning_->text().isEmpty());
    int units = 0;
    for (std::size_t i = 0; i < list_.groups.size(); ++i)
        units += options_.left_out.contains(i) ? 0 : list_.groups[i].units;
    import_->setText("Import " + qs(counted(units, "unit")));
    import_->setEnabled(named && !layout_.is_senseless && list_.unclear.empty());
}

void ImportDialog::show_words() {
    constexpr std::size_t most_shown = 100;
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    QStringList types;
    for (const TypeSpec& type : draft_.rules().types) types << qs(type.key);
    for (const army::WordReading& side : std::span(list_.sides).first(std::min(list_.sides.size(), most_shown))) {
        form->addRow(plain_label("Side: " + qs(side.word), true),
                     name_box("Side " + qs(side.word), qs(side.taken_as),
                              [this, word = lowered(side.word)](const std::string& name) {
                                  options_.sides[word] = name;
                                  read_list(false);
                              }));
    }
    for (const army::WordReading& type : std::span(list_.types).first(std::min(list_.types.size(), most_shown))) {
        form->addRow(plain_label("Type: " + qs(type.word), true),
                     choice_box("Type " + qs(type.word), types, static_cast<int>(types.indexOf(qs(type.taken_as))),
                                [this, types, word = lowered(type.word)](int index) {
                                    options_.types[word] = types[index].toStdString();
                                    read_list(false);
                                }));
    }
    replace_page(words_, page);
}

void ImportDialog::show_groups() {
    const QSignalBlocker quiet(groups_);
    while (groups_->count() > count_of(list_.groups)) delete groups_->item(groups_->count() - 1);
    for (std::size_t i = 0; i < list_.groups.size(); ++i) {
        const army::Group& group = list_.groups[i];
        const int row = static_cast<int>(i);
        QListWidgetItem* item = row < groups_->count() ? groups_->item(row) : new QListWidgetItem(groups_);
        item->setText(qs(group.side + ": " + group.name + ", " + counted(group.units, "unit")));
        item->setCheckState(options_.left_out.contains(i) ? Qt::Unchecked : Qt::Checked);
    }
}

void ImportDialog::tick_all(Qt::CheckState state) {
    const QSignalBlocker quiet(groups_);
    for (int row = 0; row < groups_->count(); ++row) groups_->item(row)->setCheckState(state);
    read_list(false);
}

void ImportDialog::take_units() {
    draft_.edit([this](Scenario& scenario) {
        scenario.house_rules = list_.scenario.house_rules;
        if (destination_->currentIndex() == 0) {
            for (const Side side : both_sides) {
                SidePlan& plan = scenario.sides[side];
                const SidePlan& listed = list_.scenario.sides[side];
                plan.name = listed.name;
                if (!listed.commander.empty()) plan.commander = listed.commander;
                plan.divisions = listed.divisions;
                plan.brigades = listed.brigades;
                plan.units = listed.units;
            }
            deploy_armies(scenario);
            return Place{};
        }
        const auto to = static_cast<Side>(destination_->currentIndex() - 1);
        for (const Side side : both_sides) reinforce(scenario, to, list_.scenario.sides[side]);
        return Place{.side = to};
    });
}

}  // namespace adjutant::ui::editor
