#include "ui/editor/scenario/scenario_form.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include "ui/editor/scenario/backdrop.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

Form::Form(ScenarioDraft& draft) : draft_(draft), layout_(new QFormLayout) {
    auto* column = new QVBoxLayout(this);
    column->addLayout(layout_);
    column->addStretch(1);
    layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void Form::reshape(const QString& label, const std::function<void(Scenario&)>& change) {
    attempt(window(), label, [&] { draft_.adjust(change); });
}

void Form::row(const QString& label, QWidget* control) {
    layout_->addRow(plain_label(label, label.size() > 18), control);
}

void Form::heading(const QString& text) {
    QLabel* label = heading_label(text);
    if (layout_->rowCount() > 0) label->setContentsMargins(0, 8, 0, 0);
    layout_->addRow(label);
}

void Form::help(const QString& text) {
    layout_->addRow(muted_label(text));
}

void Form::name(const QString& label, const std::string& value, const Setter<std::string>& set) {
    row(label, name_box(label, qs(value), draft_.typing(set)));
}

void Form::prose(const QString& label, const std::string& value, const Setter<std::string>& set) {
    layout_->addRow(plain_label(label));
    layout_->addRow(prose_box(label, qs(value), 6, draft_.typing(set)));
}

void Form::count(const QString& label, int value, int least, int most, const Setter<int>& set) {
    row(label, number_box(label, value, least, most, draft_.typing(set)));
}

void Form::optional_count(const QString& label, std::optional<int> value, int least, int most, const QString& unset,
                          const Setter<std::optional<int>>& set) {
    const auto changed = [least, tell = draft_.typing(set)](int count) {
        tell(count < least ? std::nullopt : std::optional(count));
    };
    QSpinBox* box = number_box(label, value.value_or(least - 1), least - 1, most, changed);
    box->setSpecialValueText(unset);
    row(label, box);
}

void Form::length(const QString& label, Length value, Length least, Length most, const Setter<Length>& set) {
    row(label, length_box(label, value, least, most, draft_.typing(set)));
}

void Form::choice(const QString& label, const QStringList& choices, std::size_t chosen,
                  const Setter<std::size_t>& set) {
    row(label, choice_box(label, choices, static_cast<int>(chosen), [=, this](int index) {
            reshape(label, [&](Scenario& scenario) { set(scenario, static_cast<std::size_t>(index)); });
        }));
}

void Form::tick(const QString& caption, bool value, const Setter<bool>& set) {
    layout_->addRow(tick_box(caption, caption, value, [=, this](bool ticked) {
        reshape(caption, [&](Scenario& scenario) { set(scenario, ticked); });
    }));
}

void Form::flag(const std::string& value, const Setter<std::string>& set) {
    static constexpr QSize largest(480, 480);
    if (!value.empty()) {
        auto* picture = new QLabel;
        picture->setPixmap(QPixmap::fromImage(
            unpacked_picture(value).scaled(largest / 5, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
        layout_->addRow("On its sheets", picture);
        return button("Remove its flag or photograph", [set](Scenario& scenario) { set(scenario, {}); });
    }
    button("A flag or photograph for its sheets…", [this, set](Scenario& scenario) {
        const auto file = ask_what_to_open(this, "A flag or a photograph", "Pictures (*.png *.jpg *.jpeg *.bmp)");
        if (file)
            set(scenario,
                packed_picture(read_backdrop(*file).scaled(largest, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    });
}

void Form::button(const QString& caption, const std::function<void(Scenario&)>& change) {
    auto* line = new QHBoxLayout;
    add_button(line, caption, [=, this] { reshape(caption, change); });
    layout_->addRow(line);
}

QStringList choices_from(std::span<const std::string_view> keys, const QString& first) {
    QStringList choices;
    if (!first.isEmpty()) choices << first;
    for (const std::string_view key : keys) choices << key_as_words(key);
    return choices;
}

}  // namespace adjutant::ui::editor
