#pragma once

#include <gtest/gtest.h>

#include <QProcess>
#include <QXmlStreamReader>

#include "tests/support/scratch_folder.h"
#include "ui/look/text.h"
#include "ui/print/print_job.h"

namespace adjutant::ui {

inline QString unspaced(const QString& text) {
    return text.simplified().remove(' ');
}

/// A PDF as a reader finds it.
struct ReadBack {
    std::vector<QSizeF> pages;  ///< In points.
    QString text;               ///< Without spaces, so that a name is found however it was wrapped.
    QStringList by_page;        ///< Likewise.
    QStringList outside;        ///< The words that stray into a margin of 10 mm.

    qsizetype count(const std::string& words) const { return text.count(unspaced(qs(words))); }
    bool has(const std::string& words) const { return text.contains(unspaced(qs(words))); }
};

inline QByteArray pdf_to_text(const std::filesystem::path& file, const QString& mode) {
    QProcess reader;
    reader.start("pdftotext", {mode, from_path(file), "-"});
    if (!reader.waitForFinished(120'000) || reader.exitCode() != 0)
        throw std::runtime_error("pdftotext, from poppler-utils, failed.");
    return reader.readAllStandardOutput();
}

inline ReadBack printed(const Session& session, const PrintRequest& request) {
    constexpr double margin = 10 * 72 / 25.4 - 1;
    const ScratchFolder folder;
    const std::filesystem::path file = folder / "søn.pdf";
    print_file(session, request, file);
    const QString raw = pdf_to_text(file, "-raw");
    ReadBack read{.text = unspaced(raw)};
    for (const QString& page : raw.split('\f')) read.by_page << unspaced(page);
    QXmlStreamReader xml(pdf_to_text(file, "-bbox"));
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) continue;
        const auto number = [&xml](const char* name) { return xml.attributes().value(name).toDouble(); };
        if (xml.name() == u"page") read.pages.emplace_back(number("width"), number("height"));
        if (xml.name() != u"word") continue;
        const QRectF box(QPointF(number("xMin"), number("yMin")), QPointF(number("xMax"), number("yMax")));
        if (!QRectF({}, read.pages.back()).adjusted(margin, margin, -margin, -margin).contains(box))
            read.outside << xml.readElementText();
    }
    EXPECT_FALSE(xml.hasError());
    return read;
}

inline int pages_in(const Session& session, const PrintRequest& request) {
    PrintJob job(session, request);
    job.lay_out_rest();
    return job.page_count();
}

}  // namespace adjutant::ui
