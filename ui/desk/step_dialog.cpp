#include "ui/desk/step_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <algorithm>

#include "core/play/game/receipt.h"
#include "core/view/known.h"
#include "core/view/story.h"
#include "ui/desk/amendment_preview.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

}  // namespace

StepDialog::StepDialog(const Session& session, StepId step, Viewer viewer, QWidget* parent)
    : QDialog(parent),
      session_(session),
      viewer_(viewer),
      amendment_{.step = step},
      kind_(new QComboBox(this)),
      fields_(new QWidget(this)),
      line_(new QLineEdit(this)),
      preview_(new AmendmentPreview(amendment_, [this] { try_out(); }, this)) {
    const StepRecord record = explained_step(session, step);
    setObjectName("Step");
    setWindowTitle("Step " + QString::number(step.value) + " · " +
                   qs(when_of(record, session.battle(), session.rules())));
    setAttribute(Qt::WA_DeleteOnClose);
    try {
        edited_ = original_ = form_of(session, step);
    } catch (const Rejection& rejection) {
        why_no_form_ = qs(rejection.what());
    }

    auto* across = new QHBoxLayout;
    across->setSpacing(18);
    across->addWidget(scrolling(make_record(record)), 1);
    across->addWidget(make_form(), 1);
    across->addWidget(scrolling(preview_), 1);
    auto* buttons = new QHBoxLayout;
    add_button(buttons, "Undo all after this step", [this] {
        accept();
        on_go_back();
    });
    buttons->addStretch();
    add_button(buttons, "Close", [this] { reject(); });
    amend_ = add_button(buttons, "Amend", [this] {
        accept();
        on_amend(amendment_);
    });
    amend_->setDefault(true);
    auto* whole = new QVBoxLayout(this);
    whole->addLayout(across, 1);
    whole->addLayout(buttons);
    resize(QSize(1120, 560).boundedTo(parent->window()->size() - QSize(30, 50)));
    choose_kind();
    // The last result is the likeliest to be wrong.
    const auto last = std::find_if(original_.fields.rbegin(), original_.fields.rend(),
                                   [](const Field& field) { return field.in_line; });
    const QList<QWidget*> inputs =
        fields_->findChildren<QWidget*>(last != original_.fields.rend() ? qs(last->word) : "The order");
    if (!inputs.isEmpty()) inputs.back()->setFocus(Qt::TabFocusReason);
}

QWidget* StepDialog::make_record(const StepRecord& record) {
    auto* page = new QWidget;
    auto* lines = new QVBoxLayout(page);
    lines->setContentsMargins(0, 0, 8, 0);
    lines->setSpacing(3);
    const std::vector<WorkingLine> working = working_of(record, viewer_);
    if (!working.empty()) lines->addWidget(heading_label("The sum"));
    for (const WorkingLine& sum : working) {
        auto* row = new QHBoxLayout;
        for (const std::string* text : {&sum.label, &sum.value}) {
            QLabel* label = plain_label(shown(*text), text == &sum.label || text->size() > 16);
            label->setFont(typeface(13 * look().text_scale, sum.total));
            if (text == &sum.value) label->setAlignment(Qt::AlignRight);
            row->addWidget(label, label->wordWrap() ? 1 : 0);
        }
        lines->addLayout(row);
    }
    if (!working.empty()) lines->addSpacing(10);
    lines->addWidget(heading_label("Step " + QString::number(record.id.value) + ": what happened"));
    for (const std::string& line : story_of(record, viewer_)) lines->addWidget(plain_label(shown(line), true));
    lines->addStretch();
    return page;
}

QWidget* StepDialog::make_form() {
    kind_->setObjectName("Kind of amendment");
    kind_->setAccessibleName(kind_->objectName());
    kind_->addItems({"Change this step", "Strike it out", "Put in a forgotten step before it"});
    connect(kind_, &QComboBox::currentIndexChanged, this, [this] { choose_kind(); });

    auto* rows = new QVBoxLayout(fields_);
    rows->setContentsMargins({});
    auto* order = new QLineEdit(qs(original_.order));
    order->setObjectName("The order");
    connect(order, &QLineEdit::textEdited, this, [this](const QString& text) {
        edited_.order = text.toStdString();
        take_fields();
    });
    order->setAccessibleName(order->objectName());
    rows->addWidget(order);
    for (std::size_t i = 0; i < original_.fields.size(); ++i) add_field(*rows, i);

    line_->setObjectName("As a line");
    line_->setToolTip("The whole step as a line, which can be typed instead");
    line_->setAccessibleName(line_->objectName());
    line_->setPlaceholderText("31 fire 73 hits 2");
    connect(line_, &QLineEdit::textEdited, this, [this] { try_out(); });

    auto* page = new QWidget;
    auto* lines = new QVBoxLayout(page);
    lines->setContentsMargins({});
    lines->addWidget(heading_label("What it should have been"));
    lines->addWidget(kind_);
    auto* holder = new QWidget;
    auto* top = new QVBoxLayout(holder);
    top->setContentsMargins({});
    top->addWidget(fields_);
    top->addSpacing(6);
    top->addWidget(line_);
    top->addStretch();
    lines->addWidget(scrolling(holder), 1);

    return page;
}

void StepDialog::add_field(QVBoxLayout& rows, std::size_t index) {
    const Field& field = original_.fields[index];
    if (!viewer_.may_see(field.secret_of) || field.word.starts_with("no-bid")) return;
    const auto take = [this, index](const QString& text) {
        edited_.fields[index].value = text.trimmed().toStdString();
        take_fields();
    };
    QWidget* input = nullptr;
    if (field.choices.empty()) {
        auto* typed = new QLineEdit(qs(field.value));
        connect(typed, &QLineEdit::textEdited, this, take);
        input = typed;
    } else {
        auto* chosen = new QComboBox;
        chosen->setEditable(true);
        chosen->setCompleter(nullptr);
        chosen->setInsertPolicy(QComboBox::NoInsert);
        for (const std::string& choice : field.choices) chosen->addItem(qs(choice));
        chosen->setEditText(qs(field.value));
        connect(chosen, &QComboBox::editTextChanged, this, take);
        input = chosen;
    }
    input->setObjectName(qs(field.word));
    input->setAccessibleName(shown(field.what));
    input->setFixedWidth(qRound(130 * look().text_scale));
    QLabel* label = plain_label(shown(field.what) + (field.word == "hits" ? ": hits" : ""), true);
    label->setIndent(field.within ? 14 : 0);
    auto* row = new QHBoxLayout;
    row->addWidget(label, 1);
    row->addWidget(input);
    rows.addLayout(row);
}

void StepDialog::choose_kind() {
    amendment_.kind = static_cast<Amendment::Kind>(kind_->currentIndex());
    const bool changes = amendment_.kind == Amendment::Kind::replace;
    fields_->setVisible(changes && why_no_form_.isEmpty() &&
                        !line_of(explained_step(session_, amendment_.step), viewer_).empty());
    // The whole line holds the step's secrets, which a form can leave out.
    line_->setVisible(amendment_.kind == Amendment::Kind::insert_before || (changes && viewer_ == Viewer::umpire()));
    line_->clear();
    if (amendment_.kind == Amendment::Kind::insert_before) line_->setFocus();
    changes&& why_no_form_.isEmpty() ? take_fields() : try_out();
}

void StepDialog::take_fields() {
    line_->setText(qs(line_of(edited_, original_)));
    line_->setCursorPosition(0);
    try_out();
}

void StepDialog::try_out() {
    amendment_.line = line_->text().trimmed().toStdString();
    amend_->setEnabled(false);
    if (amendment_.line.empty() && amendment_.kind != Amendment::Kind::strike) {
        const bool inserts = amendment_.kind == Amendment::Kind::insert_before;
        return preview_->say(inserts || why_no_form_.isEmpty() ? "Type the step as a line." : why_no_form_);
    }
    if (may_hide_from(session_.battle(), session_.rules().declaration(), viewer_)) {
        amend_->setEnabled(amendment_.kind != Amendment::Kind::replace ||
                           amendment_.line != line_of(original_, original_));
        return preview_->say(
            "What would follow may depend on a secret, so only the game master's view shows it beforehand. Amend "
            "stores "
            "the change: later steps keep their dice, and the app makes any throw that is newly needed.");
    }
    try {
        const Preview preview = preview_of(session_, amendment_);
        amend_->setEnabled(preview.record.has_value());
        preview.record ? preview_->show_preview(preview, session_, viewer_)
                       : preview_->say(
                             "Change a throw, a result, a target or a fact. Later steps keep their dice, and "
                             "nothing is stored until you press Amend.");
    } catch (const Rejection& rejection) {
        const auto insist = [this] {
            edited_.insists = true;
            line_->setText(line_->text() + " anyway");
            try_out();
        };
        preview_->refuse(shown(rejection.what()),
                         rejection.status == Receipt::Status::queried ? insist : std::function<void()>());
    } catch (const InputError& error) {
        preview_->refuse(shown(error.what()), {});
    }
}

}  // namespace adjutant::ui
