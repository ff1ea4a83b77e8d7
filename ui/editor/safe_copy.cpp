#include "ui/editor/safe_copy.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>

#include "core/model/limits.h"
#include "core/scenario/editing.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

/// The copy's first line is a comment that holds the scenario's own file.
constexpr std::string_view file_comment = "# ";

QDir drafts_folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/drafts"};
}

}  // namespace

SafeCopy::SafeCopy() = default;
SafeCopy::~SafeCopy() = default;

bool SafeCopy::claim(const std::filesystem::path& path) {
    auto lock = std::make_unique<QLockFile>(from_path(path) + ".lock");
    // Then a lock is stale only when its program has gone, however old it is.
    lock->setStaleLockTime(0);
    if (!lock->tryLock()) return false;
    lock_ = std::move(lock);
    path_ = path;
    return true;
}

std::optional<SafeCopy::Work> SafeCopy::recover() {
    for (const QFileInfo& left : drafts_folder().entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        if (!claim(to_path(left.filePath()))) continue;
        try {
            const std::string text = read_bytes(path_, limits::text_bytes);
            Work work{read_draft(text, path_text(path_)), {}};
            muster_draft(work.scenario);
            const QByteArray file = qs(text).section('\n', 0, 0).mid(file_comment.size()).toUtf8();
            if (!file.isEmpty()) work.file = to_path(QUrl::fromPercentEncoding(file));
            return work;
        } catch (const InputError&) {
            // It stays where it is, for a version of the program that can read it.
            lock_.reset();
        }
    }
    return std::nullopt;
}

void SafeCopy::keep(const Work& work) {
    if (!lock_) {
        const QDir folder = drafts_folder();
        const QString name = QUuid::createUuid().toString(QUuid::Id128) + ".toml";
        if (!folder.mkpath(".") || !claim(to_path(folder.filePath(name)))) {
            throw StorageError("No safety copy can be kept in " + folder.path().toStdString() +
                               ". Save your work often.");
        }
    }
    const std::string file = work.file ? QUrl::toPercentEncoding(from_path(*work.file), "/").toStdString() : "";
    write_file(path_,
               QByteArray::fromStdString(std::string(file_comment) + file + '\n' + write_scenario(work.scenario)));
}

void SafeCopy::discard() {
    std::error_code error;
    if (lock_) std::filesystem::remove(path_, error);
    lock_.reset();
}

}  // namespace adjutant::ui::editor
