#include "ui/look/own_files.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <algorithm>

#include "ui/look/text.h"

namespace adjutant::ui {

void remember_own_file(const std::filesystem::path& file) {
    constexpr int most = 30;
    QStringList paths = QSettings().value("own").toStringList();
    paths.prepend(QFileInfo(from_path(file)).canonicalFilePath());
    paths.removeDuplicates();
    QSettings().setValue("own", paths.mid(0, most));
}

std::vector<std::filesystem::path> own_files(const std::filesystem::path& folder) {
    QFileInfoList found = QDir(from_path(folder)).entryInfoList({"*.toml"}, QDir::Files);
    // A copy that was kept on saving has the same title as the file beside it.
    static const QRegularExpression kept_copy(R"( \(replaced( \d+)?\)\.toml$)");
    found.removeIf([](const QFileInfo& file) { return file.fileName().contains(kept_copy); });
    for (const QString& path : QSettings().value("own").toStringList()) {
        if (const QFileInfo file(path); file.isFile() && !found.contains(file)) found << file;
    }
    std::ranges::stable_sort(found, std::greater(), [](const QFileInfo& file) { return file.lastModified(); });
    std::vector<std::filesystem::path> files;
    for (const QFileInfo& file : found) files.push_back(to_path(file.absoluteFilePath()));
    return files;
}

}  // namespace adjutant::ui
