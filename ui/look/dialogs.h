#pragma once

#include <QString>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

class QByteArray;
class QLabel;
class QLayout;
class QPushButton;
class QWidget;

namespace adjutant::ui {

/// A label that never takes its text for markup.
QLabel* plain_label(const QString& text = {}, bool wrap = false);

/// Heads a part of a form.
QLabel* heading_label(const QString& text);

/// Adds a button that leaves the keyboard where it is when it is clicked.
QPushButton* add_button(QLayout* layout, const QString& caption, std::function<void()> click);

/// Shows a message over `parent`, and returns at once.
void tell(QWidget* parent, const QString& title, const QString& message);

/// Runs `work`. If that throws, tells the user why under `title`, and returns false.
bool attempt(QWidget* parent, const QString& title, const std::function<void()>& work);

/// Asks whether to do something that loses work, and waits. `caption` is on the button that does it.
bool confirm(QWidget* parent, const QString& question, const QString& caption);

enum class Keeping : std::uint8_t { saves, uses };

/// Asks what is to become of changes, and waits. Returns whether they were discarded, or else `keep` kept them.
bool settle_changes(QWidget* parent, const QString& title, const QString& question, const std::function<bool()>& keep,
                    Keeping keeping = Keeping::saves);

/// Asks before closing a battle or campaign whose file has gone. `save` returns whether it saved it elsewhere.
bool may_close_without_file(QWidget* parent, const QString& noun, const std::function<bool()>& save);

/// Where new files go: the Adjutant folder in the user's documents.
std::filesystem::path documents_folder();

/// Asks for a file. `filter` is as "Pictures (*.png *.jpg)", and all files are offered too. It starts in the documents
/// folder unless given another.
std::optional<std::filesystem::path> ask_what_to_open(QWidget* parent, const QString& title, QString filter,
                                                      std::filesystem::path folder = {});

enum class Replacing : std::uint8_t { confirmed, refused };

/// Asks where to save. `filters` is as "PDF (*.pdf);;Web page (*.html)", and gives the name its ending.
std::optional<std::filesystem::path> ask_where_to_save(QWidget* parent, const QString& title, const QString& name,
                                                       const QString& filters,
                                                       Replacing replacing = Replacing::confirmed);

/// Writes the whole file or none of it. Throws StorageError.
void write_file(const std::filesystem::path& file, const QByteArray& bytes);

/// "Saved as ford.toml", and where the file that it replaced is `kept`.
QString saved_as(const std::filesystem::path& file, const std::optional<std::filesystem::path>& kept);

/// Shows the note of a Decoded, if it has one.
void tell_encoding(QWidget* parent, const std::string& note);

}  // namespace adjutant::ui
