#include "ui/editor/shell/recovery_file.h"

#include <QDataStream>
#include <QDir>
#include <QLockFile>
#include <QSettings>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>

#include "core/text/errors.h"
#include "core/text/saving.h"
#include "ui/look/text.h"

// A file is this mark, a digest of the rest, and then a QDataStream. Each version is stored as the part in which it
// differs from the one before, so that a picture is written once.
namespace adjutant::ui::editor {
namespace {

constexpr std::string_view recovery_mark = "Adjutant's unsaved work 2\n";

QDir drafts_folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/drafts"};
}

/// Release 1 kept only the latest text, under a comment that names its file.
RecoveryFile::Work release_1_work(const std::string& text) {
    const QByteArray file = qs(text).section('\n', 0, 0).mid(2).toUtf8();
    return {.texts = {text}, .file = {to_path(QUrl::fromPercentEncoding(file))}};
}

RecoveryFile::Work work_in(const std::string& bytes) {
    if (bytes.starts_with("# ")) return release_1_work(bytes);
    const std::string damaged = "The unsaved work is damaged.";
    const auto start = std::min(bytes.size(), recovery_mark.size() + static_cast<std::size_t>(digest_of({}).size()));
    const std::string body = bytes.substr(start);
    if (!bytes.starts_with(std::string(recovery_mark) + digest_of(body).toStdString())) throw InputError(damaged);
    QDataStream in(QByteArray::fromStdString(body));
    in.setVersion(QDataStream::Qt_6_0);
    RecoveryFile::Work work;
    QString file;
    quint64 now = 0;
    in >> file >> work.file.seen >> work.file.ours >> work.saved >> now;
    work.file.path = to_path(file);
    work.now = now;
    for (std::string text; !in.atEnd();) {
        quint64 same_start = 0;
        quint64 same_end = 0;
        QByteArray middle;
        in >> same_start >> same_end >> middle;
        if (same_start > text.size() || same_end > text.size() - same_start) throw InputError(damaged);
        work.texts.push_back(text.replace(same_start, text.size() - same_start - same_end, middle.toStdString()));
    }
    return work;
}

}  // namespace

RecoveryFile::RecoveryFile(QString kind) : kind_(std::move(kind)) {}
RecoveryFile::~RecoveryFile() = default;

bool RecoveryFile::claim(const QString& path) {
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    // Then a lock is stale only when its program has gone, however old it is.
    lock->setStaleLockTime(0);
    if (!lock->tryLock()) return false;
    lock_ = std::move(lock);
    path_ = to_path(path);
    return true;
}

void RecoveryFile::claim_new_name() {
    const QDir folder = drafts_folder();
    if (!folder.mkpath(".") || !claim(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + '.' + kind_)))
        throw StorageError("No safety copy can be kept in " + folder.path().toStdString() + ". Save your work often.");
}

/// Release 1 kept an unsaved rule book or campaign among the settings.
void RecoveryFile::adopt_release_1_setting() {
    const QString key = "unsaved_" + kind_;
    const QString text = QSettings().value(key).toString();
    if (text.isEmpty()) return;
    claim_new_name();
    write_bytes(path_, "# \n" + text.toStdString());
    lock_.reset();
    QSettings().remove(key);
}

void RecoveryFile::recover(const std::function<void(const Work&)>& take) {
    adopt_release_1_setting();
    QStringList names{"*." + kind_};
    if (kind_ == "scenario") names << "*.toml";
    for (const QFileInfo& left : drafts_folder().entryInfoList(names, QDir::Files, QDir::Time)) {
        if (!claim(left.filePath())) continue;
        try {
            return take(work_in(read_bytes(path_, 2 * UndoHistory::most_bytes)));
        } catch (const InputError&) {
            lock_.reset();
        }
    }
}

void RecoveryFile::keep(const UndoHistory& history, const EditedFile& file, const QByteArray& saved) {
    if (!lock_) claim_new_name();
    QByteArray packed;
    QDataStream out(&packed, QIODevice::WriteOnly);
    out.setVersion(QDataStream::Qt_6_0);
    out << from_path(file.path) << file.seen << file.ours << saved << quint64{history.now()};
    for (const UndoHistory::Version& version : history.versions()) {
        const std::size_t length = version.text.size() - version.same_start - version.same_end;
        out << quint64{version.same_start} << quint64{version.same_end}
            << QByteArray::fromStdString(version.text.substr(version.same_start, length));
    }
    const std::string body = packed.toStdString();
    write_bytes(path_, std::string(recovery_mark) + digest_of(body).toStdString() + body);
}

void RecoveryFile::discard() {
    std::error_code error;
    if (lock_) std::filesystem::remove(path_, error);
    lock_.reset();
}

}  // namespace adjutant::ui::editor
