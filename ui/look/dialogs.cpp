#include "ui/look/dialogs.h"

#include <QFileDialog>
#include <QLabel>
#include <QLayout>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/text/saving.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

/// Each with its dot.
QStringList endings_in(const QString& filters) {
    static const QRegularExpression pattern(R"(\*(\.\w+))");
    QStringList endings;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(filters)) endings += match.captured(1);
    return endings;
}

}  // namespace

QLabel* plain_label(const QString& text, bool wrap) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(wrap);
    label->setText(text);
    return label;
}

QLabel* heading_label(const QString& text) {
    QLabel* label = plain_label(text);
    label->setFont(typeface(15 * look().text_scale, true));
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

bool settle_changes(QWidget* parent, const QString& title, const QString& question, const std::function<bool()>& keep,
                    Keeping keeping) {
    const auto yes = keeping == Keeping::saves ? QMessageBox::Save : QMessageBox::Yes;
    const int answer =
        QMessageBox(QMessageBox::Question, title, question, yes | QMessageBox::Discard | QMessageBox::Cancel, parent)
            .exec();
    return answer == QMessageBox::Discard || (answer == yes && keep());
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

std::optional<std::filesystem::path> ask_what_to_open(QWidget* parent, const QString& title, QString filter,
                                                      std::filesystem::path folder) {
    // Cameras write capitals, and GNOME's dialog minds the case.
    for (const QString& ending : endings_in(filter)) filter.insert(filter.lastIndexOf(')'), " *" + ending.toUpper());
    if (folder.empty()) folder = documents_folder();
    const QDir start(from_path(folder));
    const QString name = QFileDialog::getOpenFileName(parent, title, start.exists() ? start.path() : QDir::homePath(),
                                                      filter + ";;All files (*)");
    return name.isEmpty() ? std::nullopt : std::optional(to_path(name));
}

std::optional<std::filesystem::path> ask_where_to_save(QWidget* parent, const QString& title, const QString& name,
                                                       const QString& filters, Replacing replacing) {
    const QStringList endings = endings_in(filters);
    QDir().mkpath(from_path(documents_folder()));
    QFileDialog dialog(parent, title, from_path(documents_folder()), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite, replacing == Replacing::refused);
    dialog.selectFile(endings.size() == 1 ? name + endings.front() : name);
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return std::nullopt;
    // Not setDefaultSuffix(), which GNOME's dialog ignores, and which takes " Jean" for the ending of "Mont St. Jean".
    QString file = dialog.selectedFiles().front();
    if (std::ranges::any_of(endings, [&](const QString& ending) { return file.endsWith(ending, Qt::CaseInsensitive); }))
        return to_path(file);
    file += endings_in(dialog.selectedNameFilter()).value(0, endings.front());
    if (replacing == Replacing::confirmed && QFileInfo::exists(file) &&
        !confirm(parent, QFileInfo(file).fileName() + " already exists. Replace it?", "Replace"))
        return std::nullopt;
    return to_path(file);
}

void write_file(const std::filesystem::path& file, const QByteArray& bytes) {
    write_bytes(file, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

QString saved_as(const std::filesystem::path& file, const std::optional<std::filesystem::path>& kept) {
    return "Saved as " + from_path(file.filename()) +
           (kept ? ". What it replaced is kept as " + from_path(kept->filename()) : QString());
}

void tell_encoding(QWidget* parent, const std::string& note) {
    if (!note.empty()) tell(parent, "The file is not Unicode", QString::fromStdString(note));
}

}  // namespace adjutant::ui
