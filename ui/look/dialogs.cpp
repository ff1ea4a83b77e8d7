#include "ui/look/dialogs.h"

#include <QFileDialog>
#include <QLabel>
#include <QLayout>
#include <QMessageBox>
#include <QPushButton>
#include <QSaveFile>
#include <QStandardPaths>

#include "core/text/errors.h"
#include "ui/look/text.h"

namespace adjutant::ui {

QLabel* plain_label(const QString& text, bool wrap) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(wrap);
    label->setText(text);
    return label;
}

QPushButton* add_button(QLayout* layout, const QString& caption, std::function<void()> click) {
    auto* button = new QPushButton(as_caption(caption));
    button->setObjectName(caption);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(click));
    layout->addWidget(button);
    return button;
}

void tell(QWidget* parent, const QString& title, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, {}, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(message);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool attempt(QWidget* parent, const QString& title, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        tell(parent, title, qs(error.what()));
        return false;
    }
}

bool confirm(QWidget* parent, const QString& question, const QString& caption) {
    QMessageBox box(QMessageBox::Warning, "Adjutant", {}, QMessageBox::Yes | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    box.button(QMessageBox::Yes)->setText(caption);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

bool may_close_without_file(QWidget* parent, const QString& noun, const std::function<bool()>& save) {
    QMessageBox box(QMessageBox::Warning, "Adjutant",
                    "This " + noun + "'s file has been removed or moved. If you close it now, it may be lost.",
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.button(QMessageBox::Save)->setText("Save elsewhere…");
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

std::filesystem::path documents_folder() {
    return to_path(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) / "Adjutant";
}

std::optional<std::filesystem::path> ask_where_to_save(QWidget* parent, const QString& title, const QString& name,
                                                       const QString& filters, Replacing replacing) {
    QFileDialog dialog(parent, title, from_path(documents_folder()), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite, replacing == Replacing::refused);
    dialog.selectFile(name);
    const auto end_with = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0));
    };
    end_with(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, end_with);
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return std::nullopt;
    return to_path(dialog.selectedFiles().front());
}

void write_file(const std::filesystem::path& file, const QByteArray& bytes) {
    QSaveFile out(from_path(file));
    if (out.open(QIODevice::WriteOnly) && out.write(bytes) == bytes.size() && out.commit()) return;
    throw StorageError(("Cannot write " + from_path(file) + ": " + out.errorString() +
                        ". Choose a folder that exists, has room and is yours to write in.")
                           .toStdString());
}

}  // namespace adjutant::ui
