#include "ui/phone/seat_codes.h"

#include <QDir>
#include <QMessageAuthenticationCode>
#include <QRandomGenerator>
#include <QSaveFile>
#include <QStandardPaths>
#include <array>

#include "core/text/errors.h"

namespace adjutant::ui {
namespace {

constexpr int code_bytes = 16;

std::string random_code() {
    std::array<quint32, code_bytes / 4> bits{};
    QRandomGenerator::system()->generate(bits.begin(), bits.end());
    return QByteArray(reinterpret_cast<const char*>(bits.data()), sizeof bits).toHex().toStdString();
}

QByteArray laptop_secret() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/Adjutant");
    QFile kept(folder.filePath("phone-secret"));
    if (kept.open(QIODevice::ReadOnly) && kept.size() > 0) return kept.readAll();
    const QByteArray secret = QByteArray::fromStdString(random_code());
    QSaveFile made(kept.fileName());
    if (folder.mkpath(".") && made.open(QIODevice::WriteOnly) &&
        made.setPermissions(QFile::ReadOwner | QFile::WriteOwner) && made.write(secret) == secret.size() &&
        made.commit())
        return secret;
    throw StorageError(QString("The secret behind the phones' codes cannot be kept in %1. Let Adjutant write there.")
                           .arg(folder.path())
                           .toStdString());
}

}  // namespace

phone::Codes laptop_codes() {
    return {random_code, [secret = laptop_secret()](const std::string& kept) {
                return QMessageAuthenticationCode::hash(QByteArray::fromStdString(kept), secret,
                                                        QCryptographicHash::Sha256)
                    .left(code_bytes)
                    .toHex()
                    .toStdString();
            }};
}

}  // namespace adjutant::ui
