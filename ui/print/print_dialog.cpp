#include "ui/print/print_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPrintDialog>
#include <QPrintPreviewWidget>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QTreeWidget>

#include "core/text/errors.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/print/pager.h"
#include "ui/print/pages.h"

namespace adjutant::ui {
namespace {

/// In the order of Printout.
constexpr std::array<const char*, printout_keys.size()> printout_names{"Data sheets",
                                                                       "Quick reference",
                                                                       "Cards and mats",
                                                                       "Labels for the bases",
                                                                       "Set-up map and briefings",
                                                                       "The whole pack",
                                                                       "The battle as it stands",
                                                                       "After-action report",
                                                                       "Review by brigade"};

}  // namespace

Paper chosen_paper() {
    const QLocale::Territory land = QLocale::system().territory();
    const bool letter_is_usual = land == QLocale::UnitedStates || land == QLocale::Canada || land == QLocale::Mexico;
    return QSettings().value("print/letter", letter_is_usual).toBool() ? Paper::letter : Paper::a4;
}

PrintDialog::PrintDialog(const Session& session, Viewer viewer, Printout what, QWidget* parent)
    : QDialog(parent),
      session_(session),
      viewers_{viewer},
      what_(new QListWidget),
      whose_(new QComboBox),
      paper_(new QComboBox),
      fresh_(new QCheckBox("Fresh sheets, as before set-up")),
      units_(new QTreeWidget),
      count_(plain_label({}, true)),
      preview_(new QPrintPreviewWidget(&printer_)) {
    setWindowTitle("Print");
    setAttribute(Qt::WA_DeleteOnClose);
    if (viewer == Viewer::umpire())
        viewers_.insert(viewers_.end(), {Viewer::of(Side::first), Viewer::of(Side::second)});
    if (viewer != Viewer::everyone()) viewers_.push_back(Viewer::everyone());
    printer_.setFullPage(true);
    preview_->setAccessibleName("Preview");
    count_->setObjectName("Pages");

    auto* buttons = new QHBoxLayout;
    add_button(buttons, "−", [this] { preview_->zoomOut(1 / 1.25); })->setAccessibleName("Zoom out");
    add_button(buttons, "+", [this] { preview_->zoomIn(1.25); })->setAccessibleName("Zoom in");
    buttons->addWidget(count_, 1);
    add_button(buttons, "Close", [this] { close(); });
    add_button(buttons, "Save as a file…", [this] { save(); });
    add_button(buttons, "Print…", [this] { print(); })->setDefault(true);
    auto* right = new QVBoxLayout;
    right->addWidget(preview_, 1);
    right->addLayout(buttons);
    auto* whole = new QHBoxLayout(this);
    whole->addLayout(make_choices(what), 2);
    whole->addLayout(right, 5);

    // Ticking a brigade ticks each of its units, and one preview serves for them all.
    settle_.setSingleShot(true);
    connect(&settle_, &QTimer::timeout, this, &PrintDialog::lay_out);
    const auto changed = [this] { settle_.start(0); };
    connect(what_, &QListWidget::currentRowChanged, this, changed);
    connect(paper_, &QComboBox::currentIndexChanged, this, changed);
    connect(fresh_, &QCheckBox::toggled, this, changed);
    connect(units_, &QTreeWidget::itemChanged, this, changed);
    connect(whose_, &QComboBox::currentIndexChanged, this, &PrintDialog::list_units);
    connect(preview_, &QPrintPreviewWidget::paintRequested, this,
            [this](QPrinter* printer) { paint_pages(pages_, *printer); });
    list_units();
    resize(QSize(1080, 700).boundedTo(screen()->availableSize() * 0.94));
}

QLayout* PrintDialog::make_choices(Printout what) {
    for (const char* name : printout_names) what_->addItem(name);
    what_->setCurrentRow(static_cast<int>(what));
    what_->setAccessibleName("What to print");
    what_->setFixedHeight(what_->sizeHintForRow(0) * what_->count() + 6);
    for (const Viewer viewer : viewers_) {
        const std::optional<Side> side = viewer.side();
        whose_->addItem(side                         ? qs(session_.battle()[*side].name)
                        : viewer == Viewer::umpire() ? "The game master"
                                                     : "Everyone: no secrets");
    }
    whose_->setAccessibleName("For");
    whose_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    paper_->addItems({"A4", "Letter"});
    paper_->setCurrentIndex(static_cast<int>(chosen_paper()));
    units_->setHeaderHidden(true);
    units_->setAccessibleName("Units to print");
    units_->setMinimumHeight(40);

    auto* form = new QFormLayout;
    form->addRow("For", whose_);
    form->addRow("Paper", paper_);
    auto* column = new QVBoxLayout;
    column->addWidget(what_);
    column->addLayout(form);
    column->addWidget(fresh_);
    column->addWidget(units_, 1);
    return column;
}

void PrintDialog::list_units() {
    const QSignalBlocker quiet(units_);
    units_->clear();
    const auto add = [](QTreeWidgetItem* parent, const QString& name) {
        auto* item = new QTreeWidgetItem(parent, {name});
        item->setFlags(item->flags() | Qt::ItemIsAutoTristate);
        item->setCheckState(0, Qt::Checked);
        return item;
    };
    const auto add_units = [&add](QTreeWidgetItem* parent, const std::vector<UnitView>& units) {
        for (const UnitView& unit : units) {
            add(parent, QString::number(unit.number.value) + ' ' + qs(unit.name))
                ->setData(0, Qt::UserRole, unit.number.value);
        }
    };
    const BattleView view = view_of(session_.battle(), session_.rules(), request().viewer);
    for (const Side side : both_sides) {
        QTreeWidgetItem* army = add(units_->invisibleRootItem(), qs(view.sides[side].name));
        for (const BrigadeView& brigade : view.sides[side].brigades)
            add_units(add(army, qs(brigade.name)), brigade.units);
        add_units(army, view.sides[side].units);
        army->setExpanded(true);
    }
    settle_.start(0);
}

PrintRequest PrintDialog::request() const {
    PrintRequest request{static_cast<Printout>(what_->currentRow()), static_cast<Paper>(paper_->currentIndex()),
                         viewers_[static_cast<std::size_t>(whose_->currentIndex())], fresh_->isChecked()};
    for (QTreeWidgetItemIterator item(units_, QTreeWidgetItemIterator::Checked); *item; ++item) {
        if (const QVariant number = (*item)->data(0, Qt::UserRole); number.isValid())
            request.units.emplace_back(number.toInt());
    }
    // An empty list would mean all of them.
    if (request.units.empty()) request.units.emplace_back(-1);
    return request;
}

void PrintDialog::lay_out() {
    const PrintRequest wanted = request();
    const bool has_sheets = wanted.what == Printout::sheets || wanted.what == Printout::pack;
    fresh_->setEnabled(has_sheets);
    units_->setEnabled(has_sheets || wanted.what == Printout::labels);
    QSettings().setValue("print/letter", wanted.paper == Paper::letter);
    try {
        pages_ = pages_of(session_, wanted);
        count_->setText(QString::number(pages_.size()) + (pages_.size() == 1 ? " page" : " pages"));
    } catch (const InputError& error) {
        pages_.clear();
        count_->setText(qs(error.what()));
    }
    printer_.setPageSize(page_size_of(wanted.paper));
    preview_->updatePreview();
    preview_->setCurrentPage(1);
    preview_->fitToWidth();
}

void PrintDialog::print() {
    if (pages_.empty()) return;
    printer_.setDocName(qs(session_.battle().title));
    QPrintDialog dialog(&printer_, this);
    dialog.setMinMax(1, count_of(pages_));
    if (dialog.exec() != QDialog::Accepted) return;
    // The printer's own dialog may have changed the paper.
    const QPageSize::PageSizeId size = printer_.pageLayout().pageSize().id();
    if (size == QPageSize::A4 || size == QPageSize::Letter) paper_->setCurrentIndex(size == QPageSize::A4 ? 0 : 1);
    printer_.setPageOrientation(QPageLayout::Portrait);
    if (!paint_pages(pages_of(session_, request()), printer_, printer_.fromPage(), printer_.toPage())) {
        tell(this, "Nothing was printed",
             "The printer did not take the pages. Check that it is on, or save them as a file.");
    }
}

void PrintDialog::save() {
    const PrintRequest wanted = request();
    const QString name = file_stem(session_.battle().title) + ' ' + qs(key_of(printout_keys, wanted.what));
    const QString kinds = is_running_text(wanted.what) ? "PDF (*.pdf);;Web page (*.html)" : "PDF (*.pdf)";
    const auto file = ask_where_to_save(this, "Save the pages", name, kinds);
    if (file && attempt(this, "The pages were not saved", [&] { print_file(session_, wanted, *file); })) {
        count_->setText("Saved as " + from_path(file->filename()));
    }
}

}  // namespace adjutant::ui
