#include "ui/editor/shell/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollArea>
#include <QShortcut>
#include <QSpinBox>
#include <QToolTip>
#include <QValidator>
#include <QWheelEvent>

#include "core/model/limits.h"
#include "core/text/wording.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

/// Scrolling a form must not change whichever value passes under the pointer.
template <class Control>
class Unwheeled final : public Control {
public:
    explicit Unwheeled(const QString& name) {
        name_widget(this, name);
        this->setFocusPolicy(Qt::StrongFocus);
        if constexpr (std::is_base_of_v<QAbstractSpinBox, Control>)
            this->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Refuses a key or a paste whole, where a maximum length would cut it short.
class NameValidator final : public QValidator {
public:
    using QValidator::QValidator;

    State validate(QString& text, int& /*cursor*/) const override {
        static const QRegularExpression control(R"([\x00-\x08\x0A-\x1F\x7F])");
        return text.contains(control) || text.toStdString().size() > limits::name_bytes ? Invalid : Acceptable;
    }
};

}  // namespace

void name_widget(QWidget* widget, const QString& name) {
    widget->setObjectName(name);
    widget->setAccessibleName(name);
}

QLineEdit* name_box(const QString& name, const QString& text, std::function<void(const std::string&)> changed) {
    auto* box = new QLineEdit;
    name_widget(box, name);
    box->setValidator(new NameValidator(box));
    QObject::connect(box, &QLineEdit::inputRejected, box, [box] {
        QToolTip::showText(box->mapToGlobal(box->rect().bottomLeft()),
                           qs("That was not taken: this holds one line of plain text, of " +
                              with_commas(limits::name_bytes) + " bytes at most."),
                           box);
    });
    box->setText(text);
    box->setCursorPosition(0);
    QObject::connect(box, &QLineEdit::textEdited, box,
                     [changed = std::move(changed)](const QString& typed) { changed(typed.trimmed().toStdString()); });
    return box;
}

QWidget* prose_box(const QString& name, const QString& text, int lines,
                   std::function<void(const std::string&)> changed) {
    auto* box = new QPlainTextEdit(text);
    name_widget(box, name);
    box->setTabChangesFocus(true);
    box->setFixedHeight(box->fontMetrics().lineSpacing() * lines);
    QObject::connect(box, &QPlainTextEdit::textChanged, box, [box, changed = std::move(changed)] {
        static const QRegularExpression control(R"([\x00-\x08\x0B-\x1F\x7F])");
        changed(box->toPlainText().remove(control).toStdString());
    });
    return box;
}

QSpinBox* number_box(const QString& name, int value, int least, int most, std::function<void(int)> changed) {
    auto* box = new Unwheeled<QSpinBox>(name);
    box->setRange(least, std::max(most, value));
    box->setValue(value);
    QObject::connect(box, &QSpinBox::valueChanged, box, std::move(changed));
    return box;
}

std::vector<Measure> measures_with(Measure own) {
    std::vector<Measure> measures{{}, in_centimetres, {2'000, true}, {1'000, true}, {667}, {500}};
    if (std::ranges::count(measures, own) == 0) measures.push_back(own);
    return measures;
}

QStringList measure_names(std::span<const Measure> measures) {
    QStringList names;
    for (const Measure each : measures)
        names << (each.metric ? "Centimetres: " : "Inches: ") + qs(to_text(each)) + " to an inch of the rules";
    names[0] = "Inches";
    return names;
}

QDoubleSpinBox* length_box(const QString& name, Length value, Length least, Length most,
                           std::function<void(Length)> changed) {
    const Measure measure = measure_in_force();
    auto* box = new Unwheeled<QDoubleSpinBox>(name);
    box->setSuffix(qs(measure.mark()));
    box->setRange(measure.of(least), measure.of(most));
    box->setValue(qs(number_in(value, measure)).toDouble());
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [=, changed = std::move(changed)](double measured) {
        changed(std::clamp(measure.length(measured), least, most));
    });
    return box;
}

QComboBox* choice_box(const QString& name, const QStringList& choices, int chosen, std::function<void(int)> changed) {
    auto* box = new Unwheeled<QComboBox>(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    box->addItems(choices);
    box->setCurrentIndex(chosen);
    QObject::connect(box, &QComboBox::currentIndexChanged, box, std::move(changed));
    return box;
}

QWidget* tick_box(const QString& name, const QString& caption, bool ticked, std::function<void(bool)> changed) {
    auto* box = new QCheckBox(as_caption(caption));
    name_widget(box, name);
    box->setChecked(ticked);
    QObject::connect(box, &QCheckBox::toggled, box, std::move(changed));
    return box;
}

void size_window(QWidget* window, QSize wanted) {
    constexpr QSize frame(6, 36);
    window->resize((wanted * look().text_scale).boundedTo(window->screen()->availableSize() - frame));
}

QMenu* add_menu_button(QLayout* layout, const QString& caption) {
    QPushButton* button = add_button(layout, caption, [] {});
    button->setMenu(new QMenu(button));
    button->setStyleSheet(
        "QPushButton { padding-right: 22px; } "
        "QPushButton::menu-indicator { subcontrol-position: center right; right: 6px; }");
    return button->menu();
}

QPushButton* with_keys(QPushButton* button, const QKeySequence& keys) {
    QObject::connect(new QShortcut(keys, button), &QShortcut::activated, button, &QPushButton::click);
    button->setToolTip(keys.toString(QKeySequence::NativeText));
    return button;
}

void make_primary(QPushButton* button) {
    button->setDefault(true);
    // Not in the theme, whose bold for a default button would be drawn but not measured.
    button->setStyleSheet("font-weight: bold");
}

QLabel* heading_label(const QString& text) {
    QLabel* label = plain_label(text, true);
    label->setFont(typeface(14 * look().text_scale, true));
    return label;
}

QLabel* muted_label(const QString& text) {
    QLabel* label = plain_label(text, true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* warning_label() {
    QLabel* label = plain_label({}, true);
    label->setStyleSheet("color: " + theme().warning.name());
    name_widget(label, "Warning");
    return label;
}

void replace_page(QScrollArea* area, QWidget* page) {
    if (QWidget* old = area->takeWidget()) {
        // A control that loses the focus would otherwise report to a part that may no longer exist.
        for (QObject* control : old->findChildren<QObject*>()) control->blockSignals(true);
        old->deleteLater();
    }
    area->setWidget(page);
}

QString key_as_words(std::string_view key) {
    return qs(key_in_words(key));
}

}  // namespace adjutant::ui::editor
