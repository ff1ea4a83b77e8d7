#include "ui/campaign/campaign_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPrintPreviewDialog>
#include <QPrinter>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

#include "core/text/saving.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/print/page_run.h"
#include "ui/window/reading.h"

namespace adjutant::ui {
namespace {

struct LossBoxes {
    std::map<UnitNumber, QSpinBox*> stands;
    std::map<UnitNumber, QSpinBox*> officers;
};

QSpinBox* add_loss_row(QFormLayout& form, const QString& name, const QString& key, int most) {
    auto* box = new QSpinBox;
    box->setRange(0, most);
    box->setSuffix(" of " + QString::number(most));
    box->setObjectName(key);
    box->setAccessibleName("Lost: " + name);
    form.addRow(plain_label(name), box);
    return box;
}

QLayout* loss_column(const Situation& situation, const campaign::Meeting& meeting, Side side, LossBoxes& boxes) {
    auto* form = new QFormLayout;
    form->setVerticalSpacing(3);
    for (const campaign::Contingent& part : meeting.contingents) {
        if (part.side != side) continue;
        QLabel* heading = plain_label(situation.name(side) + ": " + qs(part.name));
        heading->setFont(typeface(14 * look().text_scale, true));
        form->addRow(heading);
        for (const campaign::Troop& troop : part.troops) {
            const QString number = QString::number(troop.number.value);
            boxes.stands[troop.number] =
                add_loss_row(*form, number + "  " + qs(troop.name), "Lost by " + number, troop.stands);
        }
        for (const campaign::StaffPart& staff : part.staffs) {
            const QString name = "Officers of " + qs(staff.brigade);
            boxes.officers[part.first_of(staff)] = add_loss_row(*form, name, name, staff.officers);
        }
    }
    return form;
}

PageRun dispatch_pages(Document paper, const QString& title, Paper size) {
    PageRun pages(size, title.simplified() + " · Adjutant · After Wally Simon");
    plan_document(pages.pieces(), std::move(paper), pages.width());
    pages.lay_out_rest();
    return pages;
}

void write_paper(const Document& paper, const std::string& text, const QString& title,
                 const std::filesystem::path& file) {
    const QString ending = from_path(file.extension()).toLower();
    if (ending == ".txt") return write_file(file, QByteArray::fromStdString(text + '\n'));
    if (ending == ".html") {
        write_stream(file, OldFile::dropped, [&](std::ostream& page) { write_html(page, paper, title); });
    } else {
        dispatch_pages(paper, title, Paper::a4).save_pdf(file, title);
    }
}

}  // namespace

void open_result_form(QWidget* parent, const Situation& situation, const campaign::Meeting& meeting,
                      const campaign::Result& so_far, std::function<QString(const campaign::Result&)> take) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("Result");
    dialog->setWindowTitle("The battle at " + qs(situation.theatre.country.place(meeting.at)));
    auto* winner = new QComboBox;
    winner->setAccessibleName("Result");
    winner->addItems({situation.name(Side::first) + " victory", situation.name(Side::second) + " victory", "A draw"});
    auto* broke = new QCheckBox("The loser was &forced to withdraw");
    QObject::connect(winner, &QComboBox::currentIndexChanged, broke, [broke](int row) { broke->setEnabled(row < 2); });
    auto* outcome = new QHBoxLayout;
    outcome->addWidget(winner, 1);
    outcome->addWidget(broke, 1);

    LossBoxes boxes;
    auto* sheet = new QWidget;
    auto* columns = new QHBoxLayout(sheet);
    columns->setSpacing(28);
    for (const Side side : both_sides) columns->addLayout(loss_column(situation, meeting, side, boxes), 1);
    for (const auto& [number, lost] : so_far.lost) boxes.stands.at(number)->setValue(lost);
    for (const auto& [number, lost] : so_far.officers) boxes.officers.at(number)->setValue(lost);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidget(sheet);

    auto* buttons = new QHBoxLayout;
    auto* whole = new QVBoxLayout(dialog);
    whole->addLayout(outcome);
    whole->addWidget(plain_label("Stands lost on the table. Do not count those of a regiment that fled.", true));
    whole->addWidget(scroll, 1);
    whole->addLayout(buttons);
    buttons->addStretch();
    add_button(buttons, "Cancel", [dialog] { dialog->reject(); });
    QPushButton* carry = add_button(buttons, "Carry the result back", [=, take = std::move(take)] {
        campaign::Result result{.broke = broke->isChecked()};
        if (winner->currentIndex() < 2) result.winner = static_cast<Side>(winner->currentIndex());
        for (const auto& [number, box] : boxes.stands) result.lost[number] = box->value();
        for (const auto& [number, box] : boxes.officers) result.officers[number] = box->value();
        const QString trouble = take(result);
        trouble.isEmpty() ? dialog->accept() : tell(dialog, "The result was not carried back", trouble);
    });
    editor::make_primary(carry);
    editor::size_window(dialog, {700, std::min(sheet->sizeHint().height() + 130, 660)});
    dialog->open();
}

void open_campaign_rules(QWidget* parent, const campaign::Theatre& theatre) {
    std::vector<Passage> passages;
    for (const auto& [heading, text] : rules_text(theatre)) passages.push_back({qs(heading), qs(text)});
    open_passages(parent, "The campaign's rules", passages);
}

void open_paper_preview(QWidget* parent, const Document& paper, const QString& title) {
    auto* preview = new QPrintPreviewDialog(parent);
    preview->setAttribute(Qt::WA_DeleteOnClose);
    preview->printer()->setFullPage(true);
    QObject::connect(preview, &QPrintPreviewDialog::paintRequested, preview, [paper, title](QPrinter* printer) {
        const bool letter = printer->pageLayout().pageSize().id() == QPageSize::Letter;
        const Paper size = letter ? Paper::letter : Paper::a4;
        printer->setPageLayout({page_size_of(size), QPageLayout::Portrait, {}});
        attempt(nullptr, "Nothing was printed", [&] { dispatch_pages(paper, title, size).paint(*printer); });
    });
    editor::size_window(preview, {900, 700});
    preview->open();
}

void write_dispatch(const Situation& situation, const std::filesystem::path& file) {
    write_paper(dispatch_paper(situation), dispatch_text(situation.theatre, situation.view),
                qs(situation.theatre.title), file);
}

void write_history(const Situation& situation, const std::filesystem::path& file) {
    write_paper(history_paper(situation), sections_text(history_of(situation.theatre, situation.view)),
                qs(situation.theatre.title), file);
}

}  // namespace adjutant::ui
