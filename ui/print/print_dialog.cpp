#include "ui/print/print_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QElapsedTimer>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPrintDialog>
#include <QPrintEngine>
#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QTreeWidget>

#include "core/text/errors.h"
#include "core/text/wording.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/print/page_preview.h"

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

std::vector<int> take_page_choice(QPrinter& printer, int count) {
    const QPageRanges ranges = printer.pageRanges();
    std::vector<int> numbers;
    for (int number = 1; number <= count; ++number) {
        if (ranges.isEmpty() || ranges.contains(number)) numbers.push_back(number);
    }
    if (printer.pageOrder() == QPrinter::LastPageFirst) std::ranges::reverse(numbers);
    // Qt hands the ranges to CUPS as well, which would choose again among the pages that we had chosen.
    constexpr auto cups_options = static_cast<QPrintEngine::PrintEnginePropertyKey>(0xfe00);
    QStringList options = printer.printEngine()->property(cups_options).toStringList();
    if (const qsizetype at = options.indexOf("page-ranges"); at >= 0) {
        options.remove(at, 2);
        printer.printEngine()->setProperty(cups_options, options);
    }
    return numbers;
}

PrintDialog::PrintDialog(const Session& session, Viewer viewer, Printout what, QWidget* parent,
                         std::vector<SeatCode> codes)
    : QDialog(parent),
      session_(session),
      codes_(std::move(codes)),
      viewers_{viewer},
      form_(new QFormLayout),
      what_(new QListWidget),
      whose_(new QComboBox),
      paper_(new QComboBox),
      size_(new QComboBox),
      date_(new QLineEdit(qs(day_played(session)))),
      fresh_(new QCheckBox("Fresh sheets, as before set-up")),
      changed_(new QCheckBox("Only those changed since last printed")),
      plain_(new QCheckBox("Black and white, sparing of ink")),
      one_sided_(new QCheckBox("One-sided printer: no blank backs")),
      units_(new QTreeWidget),
      count_(plain_label({}, true)),
      progress_(new QProgressBar),
      preview_(new PagePreview) {
    setWindowTitle("Print");
    setAttribute(Qt::WA_DeleteOnClose);
    if (viewer == Viewer::umpire())
        viewers_.insert(viewers_.end(), {Viewer::of(Side::first), Viewer::of(Side::second)});
    if (viewer != Viewer::everyone()) viewers_.push_back(Viewer::everyone());
    progress_->setAccessibleName("Pages laid out");
    count_->setObjectName("Pages");

    auto* buttons = new QHBoxLayout;
    add_button(buttons, "−", [this] { preview_->zoom_by(1 / 1.25); })->setAccessibleName("Zoom out");
    add_button(buttons, "+", [this] { preview_->zoom_by(1.25); })->setAccessibleName("Zoom in");
    buttons->addWidget(count_, 1);
    buttons->addWidget(progress_, 1);
    stop_ = add_button(buttons, "Stop", [this] {
        worker_.stop();
        show_count();
    });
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
    connect(&settle_, &QTimer::timeout, this, &PrintDialog::start_job);
    connect(&worker_, &QTimer::timeout, this, &PrintDialog::continue_job);
    const auto changed = [this] { settle_.start(0); };
    connect(what_, &QListWidget::currentRowChanged, this, changed);
    for (const QComboBox* choice : {paper_, size_}) connect(choice, &QComboBox::currentIndexChanged, this, changed);
    for (const QCheckBox* choice : {fresh_, changed_, plain_, one_sided_})
        connect(choice, &QCheckBox::toggled, this, changed);
    connect(date_, &QLineEdit::textEdited, this, [this] { settle_.start(400); });
    connect(units_, &QTreeWidget::itemChanged, this, changed);
    connect(whose_, &QComboBox::currentIndexChanged, this, &PrintDialog::list_units);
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

    size_->addItems({"A brigade to a page", "A side to a page", "A card for each unit"});
    size_->setCurrentIndex(std::clamp(QSettings().value("print/size").toInt(), 0, size_->count() - 1));
    size_->setObjectName("Size");
    changed_->setObjectName("Changed");
    plain_->setChecked(QSettings().value("print/plain").toBool());

    form_->addRow("For", whose_);
    form_->addRow("Paper", paper_);
    form_->addRow("Size", size_);
    form_->addRow("Played on", date_);
    for (QCheckBox* choice : {plain_, one_sided_, fresh_, changed_}) form_->addRow(choice);
    auto* column = new QVBoxLayout;
    column->addWidget(what_);
    column->addLayout(form_);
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
            add(parent, qs(numbered_name(unit.number.value, unit.name)))->setData(0, Qt::UserRole, unit.number.value);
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
    request.size = static_cast<SheetSize>(size_->currentIndex());
    request.codes = codes_;
    request.style = plain_->isChecked() ? PrintStyle::plain : PrintStyle::colour;
    request.one_sided = one_sided_->isChecked();
    request.only_changed = changed_->isChecked();
    request.date = date_->text().simplified().toStdString();
    // An empty list would mean all of them.
    if (request.units.empty()) request.units.emplace_back(-1);
    return request;
}

void PrintDialog::start_job() {
    const PrintRequest wanted = request();
    const bool has_sheets = wanted.what == Printout::sheets || wanted.what == Printout::pack;
    for (QWidget* choice : std::initializer_list<QWidget*>{size_, fresh_, changed_})
        form_->setRowVisible(choice, has_sheets);
    form_->setRowVisible(date_, wanted.what == Printout::report);
    units_->setEnabled(has_sheets || wanted.what == Printout::labels);
    QSettings().setValue("print/letter", wanted.paper == Paper::letter);
    QSettings().setValue("print/plain", plain_->isChecked());
    QSettings().setValue("print/size", size_->currentIndex());
    settle_.stop();
    worker_.stop();
    preview_->show_job(nullptr);
    job_.reset();
    try {
        job_ = std::make_unique<PrintJob>(session_, wanted);
    } catch (const InputError& error) {
        count_->setText(qs(error.what()));
        show_count();
        return;
    }
    preview_->show_job(job_.get());
    worker_.start(0);
    continue_job();
}

void PrintDialog::continue_job() {
    constexpr int milliseconds_at_a_time = 40;
    QElapsedTimer spent;
    spent.start();
    while (!job_->laid_out() && !spent.hasExpired(milliseconds_at_a_time)) job_->lay_out_piece();
    if (job_->laid_out()) worker_.stop();
    show_count();
}

void PrintDialog::show_count() {
    progress_->setVisible(worker_.isActive());
    stop_->setVisible(worker_.isActive());
    if (!job_) return;
    progress_->setValue(qRound(job_->share_laid_out() * 100));
    count_->setText(qs(counted(job_->page_count(), "page")) + (job_->laid_out() ? "" : " so far"));
    preview_->catch_up();
}

bool PrintDialog::with_progress(const QString& failure, const std::function<bool(const PrintProgress&)>& work) {
    constexpr int steps = 1000;
    worker_.stop();
    QProgressDialog box("Drawing the pages…", "Cancel", 0, steps + 1, this);
    box.setWindowModality(Qt::WindowModal);
    box.setMinimumDuration(400);
    bool finished = false;
    attempt(this, failure, [&] {
        finished = work([&box](double done) {
            box.setValue(qRound(done * steps));
            return !box.wasCanceled();
        });
    });
    show_count();
    return finished;
}

void PrintDialog::print() {
    constexpr const char* failure = "Nothing was printed";
    const auto lay_out = [this](const PrintProgress& progress) { return job_->lay_out_rest(progress); };
    if (settle_.isActive()) start_job();
    if (!job_ || !with_progress(failure, lay_out)) return;
    QPrinter printer(QPrinter::HighResolution);
#ifdef Q_OS_WIN
    // With no printer, Qt would not open the dialog, and would say nothing.
    if (printer.outputFormat() != QPrinter::NativeFormat)
        return tell(this, failure, "Windows has no printer. Add one, or save the pages as a PDF file.");
#endif
    printer.setFullPage(true);
    printer.setPageSize(page_size_of(job_->request().paper));
    printer.setDocName(qs(session_.battle().title));
    QPrintDialog dialog(&printer, this);
    dialog.setMinMax(1, job_->page_count());
    if (dialog.exec() != QDialog::Accepted) return;
    // The printer's own dialog may have changed the paper.
    const QPageSize::PageSizeId size = printer.pageLayout().pageSize().id();
    if (size == QPageSize::A4 || size == QPageSize::Letter) paper_->setCurrentIndex(size == QPageSize::A4 ? 0 : 1);
    if (printer.duplex() != QPrinter::DuplexNone) one_sided_->setChecked(false);
    if (settle_.isActive()) start_job();
    if (!job_ || !with_progress(failure, lay_out)) return;
    printer.setPageOrientation(QPageLayout::Portrait);
    const std::vector<int> numbers = take_page_choice(printer, job_->page_count());
    if (numbers.empty())
        return tell(this, failure,
                    "There are only " + qs(counted(job_->page_count(), "page")) + ". Choose among them.");
    const bool printed = with_progress(failure, [&](const PrintProgress& progress) {
        return job_->paint(printer, numbers, [&](double done) {
            const bool goes_on = progress(done);
            if (!goes_on) printer.abort();
            return goes_on;
        });
    });
    if (printed && count_of(numbers) == job_->page_count()) job_->note_printed();
}

void PrintDialog::save() {
    if (settle_.isActive()) start_job();
    if (!job_) return;
    const Printout what = job_->request().what;
    const QString name = file_stem(session_.battle().title) + ' ' + qs(key_of(printout_keys, what));
    const QString kinds = is_running_text(what) ? "PDF (*.pdf);;Web page (*.html);;Markdown (*.md)" : "PDF (*.pdf)";
    const auto file = ask_where_to_save(this, "Save the pages", name, kinds);
    if (file && with_progress("The pages were not saved",
                              [&](const PrintProgress& progress) { return job_->save(*file, progress); }))
        count_->setText(saved_as(*file, job_->kept()));
}

}  // namespace adjutant::ui
