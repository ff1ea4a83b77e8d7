#include "ui/look/text.h"

#include <QDate>
#include <QDir>
#include <QRegularExpression>
#include <algorithm>

#include "core/text/sentences.h"

namespace adjutant::ui {

QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString shown(std::string_view text) {
    return qs(in_measure(text, measure_in_force(), spared_names()));
}

QString shown(Length length) {
    return qs(in_measure(to_text(length, measure_in_force()), measure_in_force()));
}

QString abridged(std::string_view name, int most) {
    const std::u32string letters = qs(name).toStdU32String();
    return std::ssize(letters) <= most ? qs(name) : QString::fromUcs4(letters.data(), most - 1).trimmed() + "…";
}

QString as_tooltip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString as_caption(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

QString percent(double chance) {
    return qs(percent_text(chance));
}

QString day_text(QDate day) {
    return day.toString("d MMMM yyyy");
}

QString from_path(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.u16string());
}

std::filesystem::path to_path(const QString& text) {
    return {QDir::toNativeSeparators(text).toStdU16String()};
}

QString file_stem(std::string_view title) {
    static const QRegularExpression refused(R"([\\/:*?"<>|\x00-\x1f]|^[. ]+)");
    QString stem = qs(title).replace(refused, " ").simplified().left(60);
    if (!stem.isEmpty() && stem.back().isHighSurrogate()) stem.chop(1);
    return stem.isEmpty() ? "Battle" : stem;
}

}  // namespace adjutant::ui
